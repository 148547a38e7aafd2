"""Putting a noun term in: its case and number come from the place, and what agreed with the old noun follows."""

from collections.abc import Iterator

from redraft.core.ports import Site
from redraft.core.stand_ins import PLACEHOLDER
from redraft.core.trees import Tree
from redraft.languages.agreement.brackets import bracket_after, bracketed, remove_bracket
from redraft.languages.agreement.evidence import surprise
from redraft.languages.agreement.nouns import NounRepairs, Proposal
from redraft.languages.agreement.paradigms import Features, Form, only
from redraft.languages.agreement.terms import InflectingTerm, Spelled, with_capitals_of
from redraft.languages.agreement.wording import Wording
from redraft.languages.slavic.lexicon.forms import INHERENT, NOUNS, is_attribute, is_infinitive
from redraft.languages.slavic.lexicon.frames import Frame
from redraft.languages.slavic.lexicon.paradigms import SlavicParadigms
from redraft.languages.slavic.lexicon.terms import Term
from redraft.languages.slavic.reading.cases import CaseReader, Reading, Syntax
from redraft.languages.slavic.reading.counting import COUNTED, Size, in_genitive
from redraft.languages.slavic.reading.links import NO_SUCH_FORM, Links
from redraft.languages.slavic.reading.sentence import QUOTES, SENTENCE_ENDS, Sentence, Word
from redraft.languages.slavic.repairs.objects import reframe
from redraft.languages.slavic.repairs.prepositions import short_form
from redraft.languages.slavic.repairs.pronouns import follow_pronouns

# Penalties, in nats.
_OTHER_NUMBER = 0.3
_OTHER_ANIMACY = 2.0
_OTHER_CONSTRUCTION = 0.7
_AWKWARD = 3.0
# Readings with less than this chance are not tried.
_LEAST_CHANCE = 0.03


class SlavicNouns(NounRepairs):
    inherent = INHERENT
    given = ("Case", "Number")
    paradigms: SlavicParadigms

    def __init__(self, paradigms: SlavicParadigms, syntax: Syntax) -> None:
        super().__init__(paradigms)
        self.syntax, self._counting, self._tables = syntax, syntax.counting, paradigms.tables

    def links_at(self, tree: Tree, site: Site) -> Links:
        return Links(CaseReader(Sentence(tree, self.paradigms, site.span), self.syntax, site.plural))

    def proposals(self, term: InflectingTerm, tree: Tree, site: Site) -> Iterator[Proposal]:
        assert isinstance(term, Term)
        links = self.links_at(tree, site)
        inside = links.sentence.inside
        if noun := self.head_among(links.sentence):
            doubt = min(doubt for form, doubt in noun.readings if form.pos in (*NOUNS, "X"))
            doubt += self._doubt_of_site(term, links.sentence, noun)
            for reading in links.reader.readings(noun):
                if reading.chance > _LEAST_CHANCE and (proposal := self._replacing(term, links, site, noun, reading)):
                    yield proposal._replace(penalty=proposal.penalty + doubt + surprise(reading.chance))
        if not (noun and noun.is_noun) and all(is_attribute(word.best) for word in inside):
            yield from self._for_adjective(term, links, site)
        elif not (noun and noun.is_noun) and len(inside) == 1:
            yield from self._for_heading(term, links)

    def head_among(self, sentence: Sentence) -> Word | None:
        """The first noun at the site. A foreign word before a noun is part of that, as in "PDF файл"."""
        inside = sentence.inside
        nouns = [word for word in inside if word.is_noun]
        if (
            len(nouns) > 1
            and nouns[0].best.pos == "X"
            and not any(form.fits({"Case": "Gen"}) for form in nouns[1].forms)
        ):
            return nouns[1]
        may_be_nouns = (word for word in reversed(inside) if any(form.pos in (*NOUNS, "X") for form in word.forms))
        return nouns[0] if nouns else next(may_be_nouns, None)

    def _doubt_of_site(self, term: Term, sentence: Sentence, noun: Word) -> float:
        """A site that has a verb or a preposition before its noun is more than a noun's phrase."""
        if any(word.is_verb or (sentence.is_preposition(word) and word.index < noun.index) for word in sentence.inside):
            return NO_SUCH_FORM * any(word is not noun for word in sentence.inside)
        token, site = sentence.token(noun), sentence.site
        if token.span.end > site.end:
            return _AWKWARD * (1 + (len(term.words) > 1))
        # "бизнес-учётная запись"
        return 2 * _AWKWARD * (token.span.start < site.start and term.head_index > 0)

    def _replacing(self, term: Term, links: Links, site: Site, noun: Word, reading: Reading) -> Proposal | None:
        sentence, old = links.sentence, reading.features
        for number, penalty in self._numbers(term, sentence, site, noun, reading):
            new = self._counting.recounted(
                sentence, noun, old, {**term.inherent, "Case": old["Case"], "Number": number}
            )
            wording = Wording(sentence.tree)
            preposition = self._mend_preposition(wording, term, sentence, noun, reading, new)
            if not (spelled := self._at_site(wording, term, site, new, preposition)):
                continue
            animacy = old.get("Animacy", "Inan")
            if animacy in term.animacies and animacy != term.inherent.get("Animacy"):
                penalty += _OTHER_ANIMACY
            if sentence.token(noun).span.end > site.span.end or self._is_name_of_another(sentence, noun):
                return Proposal(wording, spelled, penalty)
            penalty += links.follow(wording, noun, old, new)
            doubt, choices = follow_pronouns(links, wording, noun, old, new)
            return Proposal(wording, spelled, penalty + doubt, tuple(choices))
        return None

    def _is_name_of_another(self, sentence: Sentence, noun: Word) -> bool:
        """Nothing agrees with the label in "кнопка «Пуск» нажата", but for its own adjectives."""
        has_adjectives = any(
            is_attribute(word.best) for word in sentence.modifiers(noun) if word not in sentence.inside
        )
        has_adjectives |= is_attribute(sentence[noun.index + 1].best)
        return sentence.is_label(noun) and sentence.before_phrase(noun).is_noun and not has_adjectives

    def _numbers(self, term: Term, sentence: Sentence, site: Site, noun: Word, old: Reading) -> list[tuple[str, float]]:
        """The term takes the first of these that it has."""
        numeral = sentence.numeral(noun)
        is_counted = numeral is not None and (numeral.text != PLACEHOLDER or COUNTED in old.features)
        is_counted |= any(sentence.has(word, "counting_determiners") for word in sentence.modifiers(noun))
        number = old.features["Number"]
        if is_counted:
            needs_collective = numeral and numeral.text.isalpha() and self._counting.size(sentence, numeral) is Size.FEW
            has_singular = self._declined(term.head, {"Case": "Nom", "Number": "Sing"})
            return [] if needs_collective and not has_singular else [(number, 0.0)]
        if term.is_plural:
            return [("Plur", _OTHER_NUMBER * (number == "Sing"))]
        if number == "Sing":
            return [("Sing", 0.0), ("Plur", _OTHER_NUMBER)]
        lacks_singular = old.form.pos != "X" and not self._declined(old.form, {"Number": "Sing"})
        is_one_thing = site.plural is False and (lacks_singular or sentence.has(noun, "plural_in_form"))
        if is_one_thing or term.head.lemma in self._tables.words("mass_nouns"):
            return [("Sing", _OTHER_NUMBER), ("Plur", 0.0)]
        return [("Plur", 0.0), ("Sing", _AWKWARD / 2)]

    # Spelling the term

    def _at_site(
        self, wording: Wording, term: Term, site: Site, features: Features, preposition: str | None
    ) -> Spelled | None:
        spelled = self.spelled(term, features, preposition)
        if not (spelled and (bracket := bracket_after(wording.tree.text, site.span))):
            return spelled
        # "%d файл(ов)" has the genitive that most numbers take.
        is_genitive = bracket.of(wording.tree.text).strip("(-)") in self._tables.words("genitive_plural_endings")
        plural = self.spelled(term, in_genitive(features) if is_genitive else {**features, "Number": "Plur"})
        remove_bracket(wording, wording.tree, bracket)
        return Spelled(bracketed(spelled.text, plural.text), spelled.guessed) if plural else spelled

    def spelled(self, term: Term, features: Features, preposition: str | None = None) -> Spelled | None:
        """The term in a phrase with these features. None if it has no such form."""
        of_adjective = self._counting.of_attribute(features, True)[0]
        is_like_adjective = any(is_attribute(form) for form in self.paradigms.readings(term.head.text))
        of_noun = only(of_adjective if is_like_adjective else self._counting.of_noun(features), self.given)
        if not (head := self._declined(term.head, of_noun)):
            return self._given_plural(term, of_noun)
        nominative = self._declined(term.head, {"Case": "Nom", "Number": "Plur"})
        if nominative and head.text == nominative.text and (plural := self._given_plural(term, of_noun)):
            return plural
        forms = {term.head_index: self.after_preposition(head, preposition)}
        for index, form in term.followers.items():
            changed = self._declined(form, of_adjective if is_attribute(form) else of_noun)
            if changed is None:
                return None
            forms[index] = changed
        words = [
            with_capitals_of(word, forms[index].text) if index in forms else word
            for index, word in enumerate(term.words)
        ]
        guessed = (words[index] for index, form in forms.items() if form.is_guess and words[index] != term.words[index])
        return Spelled(" ".join(words), tuple(guessed))

    def _given_plural(self, term: Term, features: Features) -> Spelled | None:
        """The glossary's plural serves the cases that are spelled like the nominative."""
        is_direct_plural = features["Number"] == "Plur" and features["Case"] in ("Nom", "Acc")
        return Spelled(term.plural) if term.plural and is_direct_plural else None

    def _declined(self, form: Form, features: Features) -> Form | None:
        return next(iter(self.paradigms.with_features(form, features)), None)

    def after_preposition(self, form: Form, preposition: str | None) -> Form:
        """For a language in which some prepositions ask for a special form."""
        return form

    def _mend_preposition(
        self, wording: Wording, term: Term, sentence: Sentence, noun: Word, old: Reading, new: Features
    ) -> str | None:
        """Things are "in" a folder, but "on" a disk. The result is the preposition that the term has."""
        if not (word := sentence.preposition(noun)):
            return None
        preposition = short_form(self._tables, word.text)
        verb = sentence.verb_before(noun)
        if verb and Frame(old.features["Case"], preposition) in self.syntax.frames.of(verb.best.lemma):
            return preposition
        if sentence.has(sentence[word.index - 1], "governing_a_preposition"):
            return preposition
        if new["Case"] == "Acc" and not (verb and self.syntax.frames.is_motion(verb.best.lemma)):
            return preposition
        classes = [self._place_class(lemma) for lemma in (old.form.lemma, term.head.lemma)]
        pair = self._tables["places"].get(new["Case"].lower())
        if pair and set(classes) == {0, 1} and preposition == pair[classes[0] or 0]:
            preposition = pair[classes[1] or 0]
            wording.spot_of(sentence.token(word)).rewrite(preposition)
        return preposition

    def _place_class(self, lemma: str) -> int | None:
        lemma = self.paradigms.plain(lemma.rpartition("-")[2])
        return next(
            (at for at, name in enumerate(("containers", "surfaces")) if lemma in self._tables.words(name)), None
        )

    # In the place of another part of speech

    def _for_adjective(self, term: Term, links: Links, site: Site) -> Iterator[Proposal]:
        """An adjective gives way to a genitive after its noun: "выходной столбец", "столбец вывода"."""
        sentence = links.sentence
        is_plural = term.is_plural or site.plural
        noun = sentence.modified(sentence.inside[-1])
        if sentence.is_label(sentence.inside[0]) and not noun:
            yield Proposal(Wording(sentence.tree), Spelled(" ".join(term.words)), _OTHER_CONSTRUCTION)
        elif genitive := self.spelled(term, in_genitive(term.inherent, "Plur" if is_plural else "Sing")):
            yield from after_its_noun(sentence, genitive)

    def _for_heading(self, term: Term, links: Links) -> Iterator[Proposal]:
        """A verb that is a label or opens a heading gives way to a verbal noun: "Изменение очереди"."""
        sentence, verb = links.sentence, links.sentence.inside[0]
        before, after = sentence[verb.index - 1], sentence[verb.index + 1]
        is_alone = {before.text, after.text} <= SENTENCE_ENDS | QUOTES or sentence.is_label(verb)
        is_heading = is_infinitive(verb.best) and before.text in SENTENCE_ENDS
        is_heading &= not any(word.is_predicate for word in sentence.words if word is not verb)
        is_heading &= term.head.lemma.endswith(tuple(self._tables.words("verbal_noun_endings")))
        if is_alone or is_heading:
            wording = Wording(sentence.tree)
            frames = self.syntax.frames.of(verb.best.lemma) if verb.is_verb and is_heading else []
            doubt = reframe(links, wording, frames, [Frame("Gen")]) if frames else 0.0
            yield Proposal(wording, Spelled(" ".join(term.words)), _OTHER_CONSTRUCTION + doubt)


def after_its_noun(sentence: Sentence, term: Spelled) -> Iterator[Proposal]:
    """Put words that do not agree in the place of an adjective. They must follow its noun."""
    first, last = sentence.inside[0], sentence.inside[-1]
    noun, wording = sentence.modified(last), Wording(sentence.tree)
    if noun and sentence.agree(last, noun):
        passed = sentence.words[last.index + 1 : noun.index + 1]
        is_coordinated = sentence.has(sentence[first.index - 1], "coordinators") and len(sentence.modifiers(noun)) > 2
        if not is_coordinated and all(word.text[0].isalpha() and not sentence.is_coordinator(word) for word in passed):
            yield Proposal(wording, _moved(wording, sentence, passed, term), _OTHER_CONSTRUCTION)
    elif (before := sentence[first.index - 1]).is_noun and sentence.agree(first, before):
        yield Proposal(wording, term, _OTHER_CONSTRUCTION)


def _moved(wording: Wording, sentence: Sentence, passed: list[Word], term: Spelled) -> Spelled:
    """The words after the site each move up one place, and the term takes the last. The result is for the site."""
    spots = [wording.spot_of(sentence.token(word)) for word in passed]
    texts = [*(spot.text for spot in spots), term.text]
    for spot, text in zip(spots, texts[1:], strict=True):
        spot.text, spot.is_edited = text, True
    return Spelled(texts[0], term.guessed)
