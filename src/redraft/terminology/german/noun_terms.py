"""Finding a German noun term in a draft, and putting it in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from redraft.segment import Change, Gender, Span
from redraft.terminology.german import compounds, nouns
from redraft.terminology.german.clauses import may_be_subject
from redraft.terminology.german.declension import ADJECTIVE_ENDINGS, Case, Slot, adjective_ending, split_ending
from redraft.terminology.german.noun_phrases import NounPhrase, readings_before
from redraft.terminology.german.nouns import Noun
from redraft.terminology.german.pronouns import distant_choices, has_relative_clause, partitive_choices
from redraft.terminology.german.tagging import Sentence
from redraft.terminology.language import Repair, Site
from redraft.terminology.words import capitalise, fold, has_inner_capital, longest_first, occurrences, rest_of_word

_SHARED_HEAD = re.compile(r"(\w+)-(?:,| und| oder| bzw\.) (?=(?:\w+-,? (?:und |oder )?)*(\w+))")
_SHARED_MODIFIER = re.compile(r"(\w+)(?:,| und| oder| bzw\.) -(\w+)")
_RARER_READING = 2.0
_OTHER_NUMBER = 6.0
_SECOND_SUBJECT = 5.0


@dataclass(frozen=True)
class NounTerm:
    """Adjective stems, a head noun as the glossary spells it, and a tail that never changes ("Stand der Technik").

    `readings` are the paradigms that the head may have, the likeliest first.
    """

    head: str
    readings: tuple[Noun, ...]
    adjectives: tuple[str, ...] = ()
    tail: str = ""
    gender_is_known: bool = True

    def _spell(self, form: str, ending: str = "") -> str:
        """The whole term, with the glossary's capitals on a lower-case form of its head."""
        head = "".join(
            letter.upper() if self.head[index : index + 1].isupper() else letter for index, letter in enumerate(form)
        )
        return " ".join([*(stem + ending for stem in self.adjectives), head]) + self.tail

    @cached_property
    def _surfaces(self) -> frozenset[str]:
        forms = {form for noun in self.readings for form in noun.all_forms()} | {fold(self.head)}
        endings = ADJECTIVE_ENDINGS if self.adjectives else ("",)
        surfaces = {fold(self._spell(form, ending)) for form in forms for ending in endings}
        return frozenset(surfaces | {s.replace(" ", "-") for s in surfaces} | {s.replace("ß", "ss") for s in surfaces})

    @cached_property
    def _modifiers(self) -> frozenset[str]:
        """The forms that may stand before the head of a compound."""
        if self.adjectives or self.tail:
            return frozenset()
        head = fold(self.head).replace(" ", "-")
        return frozenset([head + "s", head + "n", head + "en", *(noun.modifier or head for noun in self.readings)])

    def find(self, sentence: Sentence) -> list[Span]:
        found = [
            span
            for surface in self._surfaces | self._modifiers
            for span in occurrences(surface, sentence.folded)
            if self._stands_at(sentence, span)
        ]
        return longest_first([*found, *self._in_ellipses(sentence.folded)])

    def _stands_at(self, sentence: Sentence, span: Span) -> bool:
        surface, written = span.of(sentence.folded), span.of(sentence.text)
        left, right = rest_of_word(sentence.folded, span)
        if has_inner_capital(self.head) and not written.isupper() and not has_inner_capital(written):
            return False
        if left and (self.adjectives or not compounds.may_precede(left, surface)):
            return False
        if right:
            return compounds.may_follow(right)
        if surface not in self._surfaces:
            return sentence.folded[span.end : span.end + 1] == "-"
        # "das Leben" is not "wir leben".
        return bool(left) or not written.islower() or self.head.islower() or sentence.text[span.start - 1] == "-"

    def _in_ellipses(self, text: str) -> Iterator[Span]:
        """Find "Eingang" in "Ein- und Ausgang", and "Tischbein" in "Tischplatte und -bein"."""
        if "-" not in text:
            return
        for match in _SHARED_HEAD.finditer(text):
            rests = [surface[len(match[1]) :] for surface in self._surfaces if surface.startswith(match[1])]
            if any(len(rest) > 2 and match[2].endswith(rest) for rest in rests):
                yield Span(*match.span(1))
        for match in _SHARED_MODIFIER.finditer(text):
            rests = [surface[: -len(match[2])] for surface in self._surfaces if surface.endswith(match[2])]
            if any(len(rest) > 2 and match[1].startswith(rest) for rest in rests):
                yield Span(*match.span(2))

    def repairs(self, sentence: Sentence, site: Site) -> list[Repair]:
        indices = sentence.indices(site.span)
        noun_indices = [
            index
            for index in indices
            if sentence.is_noun(index) or (site.untranslated and not sentence.tag(index).startswith("ADJ"))
        ]
        left, right = rest_of_word(sentence.text, site.span)
        if len(indices) > 1 and (left or (right and noun_indices[:-1])):
            return []
        if right or sentence.text[site.span.end : site.span.end + 1] in ("-", "‑"):
            return self._as_modifier(sentence, site.span)
        if indices[-1] not in noun_indices:
            return []
        # The head ends the first run of nouns: "Liste" in "neue Liste der Namen".
        head = next(index for index in noun_indices if index + 1 not in noun_indices)
        return list(self.in_place_of(sentence, site, head))

    def _needs_hyphen(self) -> bool:
        return not self.head.isalpha() or has_inner_capital(self.head) or not self.readings[0].modifier

    def _attach(self, sentence: Sentence, span: Span, text: str) -> str | None:
        """The text as it continues whatever precedes the span in the same word."""
        before = sentence.text[span.start - 1 : span.start]
        if before != "-" and not before.isalnum():
            starts_sentence = sentence.opens(sentence.index_at(span.start)) and sentence.text[span.start].isupper()
            return capitalise(text) if starts_sentence and not has_inner_capital(text.split()[0]) else text
        if self.adjectives or self.tail:
            return None
        text = text.replace(" ", "-")
        if before == "-":
            # "Tischplatte und -bein" continues the word before.
            return text.lower() if sentence.text[span.start].islower() and not self._needs_hyphen() else text
        return "-" + text if self._needs_hyphen() else text.lower()

    def _as_modifier(self, sentence: Sentence, span: Span) -> list[Repair]:
        if self.adjectives or self.tail:
            return []
        text = self._spell(self.readings[0].modifier or fold(self.head)).replace(" ", "-")
        if (attached := self._attach(sentence, span, text)) is None:
            return []
        following = sentence.text[span.end]
        index = sentence.index_at(span.end)
        rest = sentence.text[span.end + 1 : sentence.words[index].span.end]
        if (
            following == "-"
            and rest.isalpha()
            and rest.istitle()
            and attached.endswith("s")
            and fold(self.head)[-1] != "s"
        ):
            # A linking s joins without a hyphen.
            return [Repair((Change(Span(span.start, span.end + 2), attached + rest[0].lower()),))]
        if sentence.word(index).islower() and following.isalpha() and not self._needs_hyphen():
            return [Repair((Change(span, attached.lower()),))]
        if following.isalnum() and self._needs_hyphen():
            return [Repair((Change(Span(span.start, span.end + 1), f"{attached}-{following.upper()}"),))]
        return [Repair((Change(span, attached),))]

    def in_place_of(self, sentence: Sentence, site: Site, head: int) -> Iterator[Repair]:
        """Replace the noun phrase's words at the site, of which `head` is the noun that the rest agree with."""
        indices = sentence.indices(site.span)
        old_word = sentence.lower(head)
        old_readings = nouns.analyse(old_word)
        own = [
            index
            for index in range(indices[0], head)
            if sentence.tag(index) == "ADJ(A)" and not sentence.is_noun(index)
        ]
        endings = [ending for index in own if (ending := split_ending(sentence.lower(index))[1])]
        for phrase, old in _analyses(sentence, indices[0], old_word, old_readings, endings):
            old_gender = next((noun.gender for noun in old_readings if noun.gender), None)
            for rank, noun in enumerate(self.readings):
                for new, penalty in _new_slots(old, noun, site, old_readings):
                    if not (changes := self._declined(phrase, site.span, noun, new, indices[-1])):
                        continue
                    choices = distant_choices(phrase, indices[-1], old, new)
                    if old.gender is None and new.gender is None:
                        choices = partitive_choices(phrase, old_gender, noun.gender)
                    penalty += _SECOND_SUBJECT * (
                        old.case is Case.NOMINATIVE and not may_be_subject(sentence, phrase.first, old.gender is None)
                    )
                    # An unknown word, such as an acronym, most likely has the gender of the word that it replaces.
                    is_rarer = rank > 0 if self.gender_is_known else noun.gender is not (old.gender or old_gender)
                    yield Repair(changes, phrase.penalty + penalty + _RARER_READING * is_rarer, choices)

    def _declined(self, phrase: NounPhrase, span: Span, noun: Noun, slot: Slot, last: int) -> tuple[Change, ...]:
        sentence = phrase.sentence
        ending = adjective_ending(phrase.determiner, slot)
        is_bare = not (phrase.has_determiner or phrase.adjectives or self.adjectives or noun.adjectival)
        # A weak noun drops its ending where nothing else shows the case: "von Mensch zu Mensch".
        form = noun.lemma if is_bare and slot.gender else noun.forms(slot, ending)[0]
        text = self._attach(sentence, span, self._spell(form, ending))
        if text is None:
            return ()
        changes = phrase.decline(slot, contract=not has_relative_clause(sentence, last))
        if (
            phrase.has_determiner
            and not (phrase.determiner and phrase.determiner.form(slot))
            and sentence.word(phrase.first)[0].isupper()
        ):
            if phrase.adjectives:
                return ()
            text = capitalise(text)
        return (*changes, Change(span, text))


def _analyses(
    sentence: Sentence, start: int, word: str, readings: tuple[Noun, ...], endings: list[str]
) -> list[tuple[NounPhrase, Slot]]:
    """The ways to read the draft's noun phrase. Its gender may be one that the lexicon does not expect."""
    for group in readings_before(sentence, start):
        for trusted in (readings, ()):
            found = [(phrase, slot) for phrase in group for slot in phrase.slots(word, trusted, endings)]
            if found and (trusted or not readings):
                return found
            if found and len(group) == 1 and sentence.tag(group[0].first) not in ("PRELS", "PDS", "PPER", "PTKVZ"):
                plural = any(word in noun.plurals or word[:-1] in noun.plurals for noun in readings)
                singular = any(word == noun.lemma or word in noun.genitives for noun in readings if noun.gender)
                if found := [(phrase, slot) for phrase, slot in found if (singular if slot.gender else plural)]:
                    return found
    return [
        (NounPhrase(sentence, start, penalty=2.0), Slot(Case.NOMINATIVE, gender)) for gender in (Gender.NEUTER, None)
    ]


def _new_slots(old: Slot, noun: Noun, site: Site, old_readings: tuple[Noun, ...]) -> Iterator[tuple[Slot, float]]:
    """The term keeps the draft's case and, where it can, its number. The source's number settles doubts."""
    was_plural = old.gender is None
    against_source = _OTHER_NUMBER * (was_plural != site.plural)
    has_plural = bool(noun.plurals) or noun.adjectival
    if noun.gender is None or (was_plural and has_plural):
        yield Slot(old.case, None), against_source
    else:
        yield Slot(old.case, noun.gender), against_source
    # "die Kosten" and "die Daten" say nothing about the number of the term that replaces them.
    if was_plural and has_plural and noun.gender and not site.plural and not any(n.gender for n in old_readings):
        yield Slot(old.case, noun.gender), _OTHER_NUMBER
