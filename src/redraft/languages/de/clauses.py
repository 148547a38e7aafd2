"""German clauses: which words belong to one, and what its verbs say about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from redraft.languages.de.conjugation import Form, forms_of
from redraft.languages.de.punctuation import SENTENCE_ENDS
from redraft.languages.de.sentence import COORDINATORS, Sentence

BEING = frozenset("bin bist ist sind seid war warst waren sei seien wäre wären sein gewesen".split())
BECOMING = frozenset("werde wirst wird werden werdet wurde wurden würde würden worden geworden".split())
HAVING = frozenset("habe hast hat haben habt hatte hatten hätte hätten".split())
MODALS = frozenset(
    "kann kannst können konnte konnten könnte könnten muss muß musst müssen musste mussten müsste müssten soll sollst "
    "sollen sollte solltest sollten darf darfst dürfen will willst wollen möchte möchtest möchten".split()
)
AUXILIARY_FORMS = BEING | BECOMING | HAVING | MODALS
_CONJUNCTIONS = frozenset("bevor dass daß falls indem nachdem ob obwohl sobald sodass sofern solange weil wenn".split())
# Conjunctions that are prepositions or adverbs too. Those do not send all verbs to the end.
_ALSO_OTHER_WORDS = frozenset("bis seit während damit da".split())
_SUBORDINATING = ("KOUS", "KOUI", "PREL", "PW")
_RELATIVES = frozenset("der die das den dem dessen deren denen welche welcher welches welchen welchem".split())
_DASHES = ("-", "–", "—")


@dataclass(frozen=True)
class Clause:
    """The indices of its words, without what it has in brackets or quotes and without the clauses inside it."""

    sentence: Sentence
    indices: tuple[int, ...]

    @cached_property
    def words(self) -> list[str]:
        return [self.sentence.lower(index) for index in self.indices]

    @cached_property
    def verbs(self) -> list[int]:
        return [index for index in self.indices if is_verb(self.sentence, index)]

    def has(self, verbs: frozenset[str]) -> bool:
        return not verbs.isdisjoint(map(self.sentence.lower, self.verbs))

    @cached_property
    def is_subordinate(self) -> bool:
        """Whether it opens with a word that sends its verb to the end."""
        sentence = self.sentence
        opening = [index for index in self.indices if sentence.lower(index) not in COORDINATORS][:3]
        if not opening:
            return False
        if sentence.lower(opening[0]) == "wie" and self._ends_in_verb and sentence.word(opening[0] - 1) == ",":
            return True
        # "nur wenn", "auch wenn"
        if not _CONJUNCTIONS.isdisjoint(map(sentence.lower, opening[:2])):
            return True
        if sentence.lower(opening[0]) in _ALSO_OTHER_WORDS:
            return self._ends_in_verb and self.verbs[0] > self.indices[-1] - len(self.verbs)
        first = opening[1] if sentence.tag(opening[0]) == "APPR" and opening[1:] else opening[0]
        if sentence.tag(first).startswith("PW") and sentence.word(opening[0] - 1) != ",":
            return False
        if sentence.tag(first).startswith(_SUBORDINATING):
            return True
        # The tagger takes a relative pronoun before a noun for its article.
        may_be_relative = sentence.word(opening[0] - 1) == "," and sentence.lower(first) in _RELATIVES
        if not (may_be_relative and self._ends_in_verb) or self.has_zu_infinitive:
            return False
        last = self.verbs[-1]
        is_finite = sentence.is_finite(last) or Form.THIRD in forms_of(sentence.lower(last))
        return is_finite and self.verbs[0] > last - len(self.verbs)

    @property
    def may_be_relative(self) -> bool:
        return self.is_subordinate and not self.has_zu_infinitive and self.words[0] not in ("um", *_ALSO_OTHER_WORDS)

    @property
    def has_zu_infinitive(self) -> bool:
        sentence = self.sentence
        return any(sentence.tag(verb) == "VV(IZU)" or sentence.lower(verb - 1) == "zu" for verb in self.verbs)

    @property
    def _ends_in_verb(self) -> bool:
        return self.verbs[-1:] == [self.indices[-1]]

    def joined(self, other: "Clause") -> "Clause":
        return Clause(self.sentence, tuple(sorted({*self.indices, *other.indices})))


def is_verb(sentence: Sentence, index: int) -> bool:
    word = sentence.word(index)
    if not word.isalpha() or sentence.is_noun(index):
        return False
    if sentence.lower(index) in AUXILIARY_FORMS:
        return sentence.lower(index) != "sein" or ends_clause(sentence, index)
    if sentence.opens(index) and sentence.word(index + 1) == "Sie" and word.endswith("n"):
        return sentence.lower(index) not in _CONJUNCTIONS and not sentence.tag(index).startswith(("KO", "PW"))
    return sentence.tag(index).startswith("V") or sentence.is_finite(index)


@lru_cache(maxsize=64)
def _stretches(sentence: Sentence, enclosure: int | None) -> list[list[Clause]]:
    """The sentences at one depth of brackets and quotes, each as its stretches between commas."""
    sentences: list[list[list[int]]] = [[[]]]
    for index in range(len(sentence)):
        if sentence.enclosure(index) != enclosure:
            continue
        word = sentence.word(index)
        if sentence.starts_line(index):
            sentences.append([[]])
        if word in SENTENCE_ENDS or word == "…" or (word in _DASHES and sentence.stands_apart(index)):
            sentences.append([[]])
        elif word == "," and sentence.tag(index - 1) != "ADJ(A)":
            sentences[-1].append([])
        else:
            sentences[-1][-1].append(index)
    return [[Clause(sentence, tuple(one)) for one in stretches if one] for stretches in sentences]


def stretches_around(sentence: Sentence, index: int) -> tuple[Sequence[Clause], int]:
    """The stretches between the commas of a word's sentence, and which of them has the word."""
    for stretches in _stretches(sentence, sentence.enclosure(index)):
        for at, stretch in enumerate(stretches):
            if index in stretch.indices:
                return stretches, at
    return [Clause(sentence, (index,))], 0


def conjuncts_at(sentence: Sentence, index: int) -> Clause:
    """A word's clause with those that "und" joins to it, which may share its subject and its auxiliary."""
    stretches, at = stretches_around(sentence, index)
    clause, first = stretches[at], at
    # A comma may only separate the items of a list, or set off a clause inside this one.
    while first and not clause.is_subordinate:
        before = stretches[first - 1]
        # It goes on after a clause inside it, if only one of its two stretches has a verb.
        if before.is_subordinate and before.verbs and first > 1 and not (stretches[first - 2].verbs and clause.verbs):
            clause, first = clause.joined(stretches[first - 2]), first - 2
        elif sentence.is_noun(before.indices[-1]) and not (before.verbs and clause.verbs):
            clause, first = clause.joined(before), first - 1
        else:
            break
    later = [stretch for stretch in stretches[at + 1 :] if not stretch.is_subordinate]
    # "Ungültiger Wert, verwende Standard" has two.
    if later and later[0] is stretches[at + 1] and later[0].indices[0] in later[0].verbs:
        return clause
    # "der Versuch, es zu löschen, scheitert"
    if any(stretch.verbs and not stretch.has_zu_infinitive for stretch in later):
        later = [stretch for stretch in later if not stretch.has_zu_infinitive]
    while later and not clause.verbs:
        clause = clause.joined(later.pop(0))
    return clause


def clause_at(sentence: Sentence, index: int) -> Clause:
    whole = conjuncts_at(sentence, index)
    start = 0
    for at, other in enumerate(whole.indices):
        if sentence.lower(other) in COORDINATORS and _joins_clauses(whole, whole.indices[start], other):
            if other > index:
                return Clause(sentence, whole.indices[start:at])
            start = at
    return Clause(sentence, whole.indices[start:])


def _joins_clauses(whole: Clause, start: int, coordinator: int) -> bool:
    """Each side has a verb, and the two do not share their objects, as in "Dateien öffnen und speichern"."""
    sentence = whole.sentence
    before = [verb for verb in whole.verbs if start <= verb < coordinator]
    after = [verb for verb in whole.verbs if verb > coordinator]
    if not (before and after):
        return False
    if before[-1] == coordinator - 1:
        return not all(index in after for index in whole.indices if index > coordinator)
    # In "Sie können A und B öffnen" the later verb completes the earlier one.
    is_pending = sentence.lower(before[-1]) in AUXILIARY_FORMS and not sentence.tag(coordinator - 1).startswith("ADJ")
    is_second_verb = after[0] + 1 in whole.indices and after[0] + 1 not in after
    next_coordinators = (sentence.lower(index) in COORDINATORS for index in range(coordinator + 1, after[0]))
    return not any(next_coordinators) and (is_second_verb or not is_pending)


def is_subordinate(sentence: Sentence, index: int) -> bool:
    return 0 <= index < len(sentence) and conjuncts_at(sentence, index).is_subordinate


def ends_clause(sentence: Sentence, index: int) -> bool:
    """Whether only other verbs come between the word and the end of its clause."""
    after = index + 1
    if sentence.enclosure(after) != sentence.enclosure(index) or sentence.starts_line(after):
        return True
    if sentence.word(after) in _DASHES:
        return sentence.stands_apart(after)
    if sentence.lower(after) in SENTENCE_ENDS | COORDINATORS | {",", "(", ")", "[", "…", "/", ">"}:
        return True
    return sentence.lower(after) in AUXILIARY_FORMS | {"lassen", "lässt"} or sentence.tag(after) == "PTKZU"
