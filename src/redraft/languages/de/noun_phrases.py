"""Reading the determiner and adjectives before a German noun, and declining them anew."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from redraft.core.spans import Change
from redraft.core.stand_ins import PLACEHOLDER
from redraft.languages.de import compounds
from redraft.languages.de.declension import (
    CONTRACTIONS,
    DETERMINERS,
    PREPOSITIONS,
    SLOTS,
    Case,
    CaseForm,
    Determiner,
    adjective_ending,
    split_ending,
)
from redraft.languages.de.nouns import Noun
from redraft.languages.de.tagging import COORDINATORS, QUOTES, SENTENCE_ENDS, Sentence, word_tag

_SHORT_FORMS = {long: short for short, long in CONTRACTIONS.items()}
_NOT_ADJECTIVES = frozenset(
    "aber oder sowie weder entweder wie sie es er ihnen ihn ihm dessen deren denen bitte gerade heute immer wieder "
    "hier daher zusammen oben unten eben vier sieben lange gerne insbesondere je wenigstens sondern indem "
    "nachdem seitdem außerdem trotzdem zudem".split()
)
_COUNTS = ("beide", "mehrere", "viele")
_FARTHEST_DETERMINER = 10


@dataclass(frozen=True, slots=True)
class NounPhrase:
    """The words that agree with a noun, by index. `first` is the leftmost of them, or the noun's own start."""

    sentence: Sentence
    first: int
    adjectives: tuple[int, ...] = ()
    has_determiner: bool = False
    penalty: float = 0.0

    @property
    def _article(self) -> str:
        word = self.sentence.lower(self.first)
        return CONTRACTIONS[word][1] if word in CONTRACTIONS else word

    @property
    def determiner(self) -> Determiner | None:
        return DETERMINERS[self._article] if self.has_determiner else None

    @property
    def preposition(self) -> str | None:
        if self.has_determiner and self.sentence.lower(self.first) in CONTRACTIONS:
            return CONTRACTIONS[self.sentence.lower(self.first)][0]
        index = self.first - 1
        # A quotation mark shields a label from the preposition, and an asterisk does not.
        while self.sentence.word(index) == "*" or (not self.has_determiner and _is_number(self.sentence, index)):
            index -= 1
        return word if (word := self.sentence.lower(index)) in PREPOSITIONS else None

    def slots(self, head: str, readings: Sequence[Noun], own_endings: Sequence[str] = ()) -> list[CaseForm]:
        """The cases, genders and numbers that all the words allow. Without readings the noun allows any."""
        endings = {split_ending(self.sentence.lower(index))[1] for index in self.adjectives} | set(own_endings)
        determiner = self.determiner

        def fits(slot: CaseForm) -> bool:
            ending = adjective_ending(determiner, slot)
            # After "beide" and in the dative a second adjective may be weak.
            if endings and not (ending in endings and endings <= {ending, "en"}):
                return False
            if determiner and determiner.form(slot) != self._article:
                return False
            if not determiner and not endings:
                if slot.case is Case.GENITIVE:
                    return False
                if slot.gender and any(noun.lemma == head and noun.gender is slot.gender for noun in readings):
                    return True
            return not readings or any(head in noun.forms(slot, ending) for noun in readings)

        slots = list(filter(fits, SLOTS))
        governed = [slot for slot in slots if slot.case in PREPOSITIONS.get(self.preposition or "", Case)]
        # "um" and "ohne" also open clauses, but a nominative never follows them.
        return governed or slots

    @property
    def is_counted(self) -> bool:
        sentence = self.sentence
        words = range(self.first - 1, max(self.adjectives, default=self.first) + 2)
        return any(_is_number(sentence, index) or sentence.lower(index).startswith(_COUNTS) for index in words)

    def decline(self, slot: CaseForm, contract: bool = True) -> list[Change] | None:
        """The changes that make the determiner and the adjectives fit another slot. None if they cannot."""
        sentence, ending = self.sentence, adjective_ending(self.determiner, slot)
        changes = [sentence.rewrite(index, split_ending(sentence.word(index))[0] + ending) for index in self.adjectives]
        if self.determiner and (article := self.determiner.form(slot)) != self._article:
            if not article and self.adjectives and sentence.word(self.first).istitle():
                return None
            changes += self._new_determiner(article, contract)
        return [change for change in changes if change.span.of(sentence.text) != change.text]

    def _new_determiner(self, article: str, contract: bool) -> list[Change]:
        sentence, preposition = self.sentence, self.preposition or ""
        short = _SHORT_FORMS.get((preposition, article))
        if sentence.lower(self.first) in CONTRACTIONS:
            return [sentence.rewrite(self.first, short or f"{preposition} {article}")]
        if contract and short and article != "das" and sentence.lower(self.first - 1) == preposition:
            return [sentence.rewrite(self.first - 1, short), sentence.remove(self.first)]
        return [sentence.rewrite(self.first, article) if article else sentence.remove(self.first)]


def readings_before(sentence: Sentence, start: int) -> Iterator[list[NounPhrase]]:
    """Readings of the words before `start`. Take the first group in which one agrees with the noun."""
    bare = _adjectives_before(sentence, start)
    before = bare.first - 1
    while sentence.word(before) in QUOTES or _is_number(sentence, before) or _is_adverb(sentence, before, bare, start):
        before -= 1
    if _is_determiner(sentence, before):
        full = replace(bare, first=before, has_determiner=True)
        # "..., die Daten enthalten": the word may be a relative pronoun.
        comma = before - 2 if sentence.lower(before - 1) in PREPOSITIONS else before - 1
        if (
            sentence.word(comma) == ","
            and full.determiner == Determiner()
            and sentence.lower(before) not in CONTRACTIONS
        ):
            yield [full, replace(bare, penalty=0.0 if sentence.tag(before) == "PRELS" else 2.0)]
        else:
            yield [full]
    if distant := _distant_determiner(sentence, bare, start):
        yield [distant, replace(bare, penalty=2.0)]
    yield [bare]
    yield [NounPhrase(sentence, start, penalty=1.0)]


def _adjectives_before(sentence: Sentence, start: int) -> NounPhrase:
    adjectives: list[int] = []
    index = start - 1
    while index >= 0:
        if _is_adjective(sentence, index):
            adjectives.append(index)
        elif not _may_stand_among_adjectives(sentence, index, adjectives):
            break
        index -= 1
    return NounPhrase(sentence, min(adjectives, default=start), tuple(adjectives))


def _may_stand_among_adjectives(sentence: Sentence, index: int, following: list[int]) -> bool:
    if sentence.word(index) in QUOTES or _is_number(sentence, index):
        return True
    if following and sentence.lower(index) in (",", "/", *COORDINATORS):
        alike = split_ending(sentence.lower(index - 1))[1] == split_ending(sentence.lower(following[-1]))[1]
        return alike and _is_adjective(sentence, index - 1)
    return bool(following) and sentence.tag(index) in ("ADJ(D)", "ADV", "PTKA", "PTKNEG")


def _distant_determiner(sentence: Sentence, bare: NounPhrase, start: int) -> NounPhrase | None:
    """Find the "die" of "die für Sie erstellte Liste", or of "die Acme Cloud Liste"."""
    index = start - 1
    while sentence.word(index) in (PLACEHOLDER, *QUOTES) or (
        sentence.is_noun(index) and (sentence.word(index).isupper() or sentence.tag(index) != "NN")
    ):
        index -= 1
    if index < start - 1:
        outer = _adjectives_before(sentence, index + 1)
        if _is_determiner(sentence, outer.first - 1):
            return replace(outer, first=outer.first - 1, has_determiner=True)
    if not bare.adjectives and sentence.is_noun(start):
        return None
    for index in range(bare.first - 2, max(bare.first - _FARTHEST_DETERMINER, 0) - 1, -1):
        if sentence.word(index) in (",", *SENTENCE_ENDS) or sentence.is_finite(index):
            break
        following = sentence.lower(index + 1)
        opens_attribute = following in PREPOSITIONS or following in CONTRACTIONS or following in DETERMINERS
        if _is_determiner(sentence, index) and (
            opens_attribute or sentence.tag(index + 1).startswith(("ADV", "KO", "PROAV", "ADJ(D)"))
        ):
            return replace(bare, first=index, has_determiner=True)
    return None


def _is_determiner(sentence: Sentence, index: int) -> bool:
    return sentence.lower(index) in DETERMINERS or sentence.lower(index) in CONTRACTIONS


def _is_number(sentence: Sentence, index: int) -> bool:
    return (sentence.word(index)[:1].isdigit() and "-" not in sentence.word(index)) or sentence.tag(index) == "CARD"


def _is_adverb(sentence: Sentence, index: int, phrase: NounPhrase, start: int) -> bool:
    """Whether the word grades the adjective after it, or is an adjective that never inflects."""
    if _is_determiner(sentence, index):
        return False
    if phrase.adjectives or not sentence.is_noun(start):
        return sentence.lower(index) == "zu" or sentence.tag(index) in ("ADJ(D)", "ADV", "PTKA", "PTKNEG", "VV(PP)")
    return sentence.tag(index) == "ADJ(A)"


def _is_adjective(sentence: Sentence, index: int) -> bool:
    word = sentence.lower(index)
    if not split_ending(word)[1] or word in _NOT_ADJECTIVES or word in PREPOSITIONS or word in DETERMINERS:
        return False
    if word.startswith(_COUNTS):
        return True
    if sentence.word(index).rpartition("-")[2][0].isupper():
        # Capitalised: at the start of a sentence or of a label. "Berliner" and its like never inflect.
        if compounds.is_head(word):
            return sentence.opens(index) and sentence.tag(index) == "ADJ(A)"
        return (sentence.opens(index) and sentence.tag(index) == "ADJ(A)") or word_tag(word) == "ADJ(A)"
    if sentence.tag(index) in ("ADJ(A)", "PIAT", "PIDAT"):
        return True
    # The tagger takes participles for finite verbs, which cannot follow a determiner or a preposition.
    before = sentence.lower(index - 1)
    if before == "zu":
        return word_tag(word) == "ADJ(A)"
    if _is_determiner(sentence, index - 1) or before in PREPOSITIONS:
        return not sentence.tag(index).startswith(("VA", "VM", "ADV"))
    # Nor has a clause two of them.
    if not re.search("te[mnrs]?$", word) or not sentence.tag(index).startswith("VV") or before in COORDINATORS:
        return False
    earlier = takewhile(lambda other: sentence.word(other) not in (",", *SENTENCE_ENDS), range(index - 1, -1, -1))
    return any(map(sentence.is_finite, earlier))
