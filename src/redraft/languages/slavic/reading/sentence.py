"""A parsed text with the dictionary's readings of each word, and the structure that spelling alone shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from redraft.core.spans import Span
from redraft.core.stand_ins import BLOCK_BREAK, PLACEHOLDER
from redraft.core.trees import POS, Token, Tree
from redraft.core.words import fold
from redraft.languages.agreement.evidence import doubt_of_pos
from redraft.languages.agreement.paradigms import Features, Form, only
from redraft.languages.slavic.lexicon.forms import AGREEING, NOUNS, as_noun, is_adjectival, is_attribute
from redraft.languages.slavic.lexicon.paradigms import SlavicParadigms

QUOTES = frozenset("\"«»„“”‘’'`")
SENTENCE_ENDS = frozenset(["", ".", "!", "?", "…", "|", "•", BLOCK_BREAK])
_CLAUSE_ENDS = SENTENCE_ENDS | frozenset(",;:()[]—–-")
_NOMINAL = (*NOUNS, "PRON", "X")


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """`readings` has each with the doubt of its part of speech, the likeliest first. The first has none."""

    index: int
    text: str
    readings: Sequence[tuple[Form, float]]

    @property
    def best(self) -> Form:
        return self.readings[0][0]

    @property
    def forms(self) -> list[Form]:
        return [form for form, _ in self.readings]

    @property
    def is_nominal(self) -> bool:
        return self.best.pos in _NOMINAL

    @property
    def is_noun(self) -> bool:
        return self.best.pos in (*NOUNS, "X")

    @property
    def is_verb(self) -> bool:
        """Any form but a participle that has a case."""
        return self.best.pos == "VERB" and not is_attribute(self.best)

    @property
    def is_predicate(self) -> bool:
        return self.is_verb or (is_adjectival(self.best) and self.best.features.get("Variant") == "Short")

    def agrees(self, features: Features) -> bool:
        """As an attribute or a numeral."""
        return any((is_attribute(form) or form.pos == "NUM") and form.fits(features) for form in self.forms)


class Sentence:
    """Of a hyphenated word that `site` cuts, only the part inside it is read."""

    def __init__(self, tree: Tree, paradigms: SlavicParadigms, site: Span) -> None:
        self.tree, self.paradigms, self.tables, self.site = tree, paradigms, paradigms.tables, site
        self.words = [self._word(token) for token in tree]
        self.inside = [self.words[token.index] for token in tree.within(site)]
        self._modifiers: dict[int, list[Word]] = {}

    def __getitem__(self, index: int) -> Word:
        """Outside the text there is an empty word, so that scans need no bounds checks."""
        if 0 <= index < len(self.words):
            return self.words[index]
        return Word(index, "", [(Form("", "", "PUNCT"), 0.0)])

    def token(self, word: Word) -> Token:
        return self.tree.tokens[word.index]

    def has(self, word: Word, word_class: str) -> bool:
        return word.text in self.tables.words(word_class) or word.best.lemma in self.tables.words(word_class)

    def _word(self, token: Token) -> Word:
        span = token.span
        if span.overlaps(self.site):
            span = Span(max(span.start, self.site.start), min(span.end, self.site.end))
        text = fold(span.of(self.tree.text))
        forms = list(self.paradigms.readings(text))
        if token.chance(POS, *NOUNS) > 0.5 and not any(form.pos in _NOMINAL for form in forms):
            forms += [as_noun(form) for form in forms if is_attribute(form)]
        if len({form.pos for form in forms}) == 1:
            return Word(token.index, text, [(form, 0.0) for form in forms])
        doubts = sorted(((form, self._doubt_of_pos(token, form)) for form in forms), key=lambda item: item[1])
        return Word(token.index, text, [(form, doubt - doubts[0][1]) for form, doubt in doubts])

    def _doubt_of_pos(self, token: Token, form: Form) -> float:
        # The parser has seen few imperatives, and takes one that opens a sentence for a noun.
        if form.features.get("Mood") == "Imp" and self.tree.lower(token.index - 1) in SENTENCE_ENDS:
            return min(doubt_of_pos(token, form), 3.0)
        # A noun that is only an adjective put to that use must be the parser's clear choice.
        return doubt_of_pos(token, form) + (form.origin is not None)

    # Phrases

    def modifiers(self, noun: Word) -> list[Word]:
        """The words between a noun and the place of its preposition, from right to left."""
        if noun.index not in self._modifiers:
            found: list[Word] = []
            pending: list[Word] = []
            for index in range(noun.index - 1, -1, -1):
                word = self[index]
                if self._is_modifier(word, [*found, *pending]):
                    found, pending = [*found, *pending, word], []
                elif self._may_stand_among_modifiers(word, has_modifier=bool(found)):
                    pending.append(word)
                else:
                    if self.is_preposition(word) and not any(map(self.is_coordinator, pending)):
                        found += pending
                    break
            self._modifiers[noun.index] = found
        return self._modifiers[noun.index]

    def _is_modifier(self, word: Word, later: Sequence[Word]) -> bool:
        if word.text == PLACEHOLDER or word.text in QUOTES:
            return not any(map(self.is_coordinator, later[-1:]))
        if self.is_relative(word):
            return False
        if self.has(word, "possessives"):
            return not any(map(self.is_coordinator, later[-1:]))
        if not (is_attribute(word.best) or self.is_numeral(word) or self.has(word, "determiners")):
            return False
        if not any(map(self.is_coordinator, later[-1:])):
            return True
        # Before a comma or "and", an adjective may as well end the phrase before.
        others = [form for other in later for form in other.forms if is_attribute(form) or form.pos == "NUM"]
        is_postposed = self[word.index - 1].is_noun and self.agree(word, self[word.index - 1])
        is_alike = any(word.agrees(only(form.features, ["Case"])) for form in others)
        return is_alike and not is_postposed and not self.has(self[word.index - 1], "copulas")

    def _may_stand_among_modifiers(self, word: Word, has_modifier: bool) -> bool:
        if self.has(word, "emphatic_particles") or (word.best.pos == "X" and len(word.readings) == 1):
            return True
        return has_modifier and (word.best.pos in ("ADV", "PART") or self.is_coordinator(word))

    def before_phrase(self, noun: Word) -> Word:
        modifiers = self.modifiers(noun)
        return self[(modifiers[-1] if modifiers else noun).index - 1]

    def preposition(self, noun: Word) -> Word | None:
        return before if self.is_preposition(before := self.before_phrase(noun)) else None

    def numeral(self, noun: Word) -> Word | None:
        """A placeholder may stand for one."""
        counts = (word for word in self.modifiers(noun) if self.is_numeral(word) or word.text == PLACEHOLDER)
        return next(counts, None)

    def modified(self, word: Word) -> Word | None:
        """The noun among whose modifiers the word stands."""
        following = (other for other in self.words[word.index + 1 :] if other.is_noun)
        return noun if (noun := next(following, None)) and word in self.modifiers(noun) else None

    def agree(self, adjective: Word, noun: Word) -> bool:
        return any(form.pos in _NOMINAL and adjective.agrees(only(form.features, AGREEING)) for form in noun.forms)

    def is_preposition(self, word: Word) -> bool:
        return word.text in self.tables["prepositions"] and word.best.pos not in NOUNS

    def is_numeral(self, word: Word) -> bool:
        return word.best.pos == "NUM" or word.text in self.tables.words("quantifiers")

    def is_coordinator(self, word: Word) -> bool:
        return word.text in (",", "/") or word.text in self.tables.words("coordinators")

    def is_relative(self, word: Word) -> bool:
        if not self.has(word, "relatives"):
            return False
        earlier = self.words[: word.index]
        return any(one.is_nominal for one in earlier) and any(one.text in (",", "(") for one in earlier)

    def is_label(self, word: Word) -> bool:
        """Whether its phrase is quoted or capitalised as the name of a button or a field is."""
        for first in [word, *self.modifiers(word)]:
            before, written = self[first.index - 1], self.token(first).text
            is_quoted = before.text in QUOTES and self.token(before).span.end == self.token(first).span.start
            before = self[before.index - is_quoted]
            is_capitalised = written[0].isupper() and not written.isupper()
            if before.text not in SENTENCE_ENDS and (is_capitalised or (is_quoted and before.is_noun)):
                return True
        return False

    # Clauses

    @cached_property
    def clauses(self) -> list[list[Word]]:
        """The runs of words between punctuation, and between two predicates that "and" joins."""
        runs: list[list[Word]] = [[]]
        for word in self.words:
            runs[-1].append(word)
            if word.text in _CLAUSE_ENDS and not (word.text == "," and self.modified(word)):
                runs.append([])
        return [clause for run in runs if run for clause in self._coordinated(run)]

    def _coordinated(self, run: list[Word]) -> Iterator[list[Word]]:
        start = 0
        for one, other in pairwise(at for at, word in enumerate(run) if word.is_predicate):
            if joints := [at for at in range(one, other) if self.is_coordinator(run[at])]:
                yield run[start : joints[-1]]
                start = joints[-1]
        yield run[start:]

    def clause_number(self, word: Word) -> int:
        return next(number for number, clause in enumerate(self.clauses) if word.index <= clause[-1].index)

    def clause(self, word: Word) -> list[Word]:
        return self.clauses[self.clause_number(word)]

    def is_subordinate(self, clause: Sequence[Word]) -> bool:
        return any(self.is_relative(word) or word.text in self.tables.words("subordinators") for word in clause[:3])

    def between(self, one: Word, other: Word) -> list[Word]:
        return self.words[min(one.index, other.index) + 1 : max(one.index, other.index)]

    def sentences_between(self, one: Word, other: Word) -> int:
        return sum(word.text in SENTENCE_ENDS for word in self.between(one, other))

    def verb_before(self, word: Word) -> Word | None:
        """The nearest verb or active participle of its clause, which may have it for an object."""
        earlier = (other for other in reversed(self.clause(word)) if other.index < word.index)
        modifiers = self.modifiers(word)
        for other in earlier:
            is_active = other.best.features.get("Voice") == "Act" and other.best.pos == "VERB"
            if other.is_verb or (is_active and not (other in modifiers and self.agree(other, word))):
                return other
        return None

    def is_negated(self, verb: Word) -> bool:
        """By its own particle, or by that of a verb on which it depends."""
        earlier = (word for word in self.clause(verb) if word.index <= verb.index and word.is_verb)
        return any(self[word.index - 1].text in self.tables.words("negations") for word in earlier)
