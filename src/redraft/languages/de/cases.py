"""Which case a German noun phrase has where its own words leave that open, as "die Liste" and "der Liste" do."""

import re
from collections.abc import Collection

from redraft.languages.de.clauses import Clause, clause_at
from redraft.languages.de.declension import CONTRACTIONS, DETERMINERS, PREPOSITIONS, Case
from redraft.languages.de.sentence import COORDINATORS, Sentence
from redraft.languages.de.subjects import (
    LESS_LIKELY,
    RULED_OUT,
    UNLIKELY,
    can_be_attribute,
    governor,
    subject_or_object,
)

Costs = dict[Case, float]


_WITH_DATIVE = re.compile(r"zu(?:ge|zu)?(?:w[ei]{2}s|ordn)|hinzu|entspr[ei]ch|ähnel|gehör|folg[te]|(?:ge|über)?g[ei]b")
_MOVING = re.compile(
    r"teil|wand[el]|konvertier|schr[ei]{2}b|füg|kopier|versch[io]|portier|wechsel|zerleg|gelang|zieh|leg|steck|lad|nehm"
)
_RESTING_ON = re.compile("basier|beruh|befind|gespeichert|angezeigt|gedruckt|installiert|verfügbar")


def case_costs(
    sentence: Sentence, first: int, last: int, preposition: str | None, cases: Collection[Case], is_plural: bool = False
) -> Costs:
    """For the phrase from word `first` to word `last`, whose own words allow these cases. The likeliest is free."""
    if len(cases) < 2 or (is_plural and set(cases) == {Case.NOMINATIVE, Case.ACCUSATIVE}):
        return dict.fromkeys(cases, 0.0)
    by_rule = _by_rule(sentence, first, last, preposition, is_plural)
    return {case: by_rule[case] - min(map(by_rule.__getitem__, cases)) for case in cases}


def _by_rule(sentence: Sentence, first: int, last: int, preposition: str | None, is_plural: bool) -> Costs:
    clause = clause_at(sentence, first)
    if preposition:
        return _after_preposition(preposition, clause)
    nominative, accusative = (0.0, 0.0) if is_plural else subject_or_object(clause, first, last)
    may_be_attribute = can_be_attribute(sentence, first)
    costs = {
        Case.NOMINATIVE: nominative + LESS_LIKELY * (may_be_attribute and sentence.lower(first).endswith("er")),
        Case.ACCUSATIVE: accusative,
        Case.DATIVE: LESS_LIKELY if any(map(_WITH_DATIVE.match, clause.words)) else UNLIKELY,
        Case.GENITIVE: 0.0 if may_be_attribute else RULED_OUT,
    }
    if shared := _shared_preposition(clause, first):
        governed = _after_preposition(shared, clause)
        return {
            case: min(cost + (UNLIKELY if is_plural else UNLIKELY / 2), governed[case]) for case, cost in costs.items()
        }
    return costs


def _after_preposition(preposition: str, clause: Clause) -> Costs:
    governed = PREPOSITIONS[preposition]
    if Case.GENITIVE in governed:
        usual = Case.DATIVE if preposition in ("dank", "laut", "binnen") else Case.GENITIVE
    elif len(governed) == 1:
        (usual,) = governed
    elif preposition == "auf":
        usual = Case.DATIVE if any(map(_RESTING_ON.match, clause.words)) else Case.ACCUSATIVE
    elif preposition in ("in", "an"):
        verbs = map(clause.sentence.lower, clause.verbs)
        usual = Case.ACCUSATIVE if any(map(_MOVING.search, verbs)) else Case.DATIVE
    else:
        usual = Case.ACCUSATIVE if preposition in ("über", "pro", "per", "je", "via") else Case.DATIVE
    other = UNLIKELY if Case.GENITIVE in governed else LESS_LIKELY
    return {case: 0.0 if case is usual else other if case in governed else RULED_OUT for case in Case}


def _shared_preposition(clause: Clause, first: int) -> str | None:
    """The "mit" that "Listen" has in "mit Bildern, Tabellen und Listen"."""
    sentence, index = clause.sentence, first
    while sentence.lower(index - 1) in (",", *COORDINATORS) and index - 2 in clause.indices:
        index -= 2
        if not (sentence.is_noun(index) or sentence.is_label(index)):
            return None
        while sentence.is_noun(index - 1):
            index -= 1
        if (at := governor(sentence, index)) is not None:
            return CONTRACTIONS.get(sentence.lower(at), [sentence.lower(at)])[0]
        while sentence.tag(index - 1) == "ADJ(A)" or sentence.lower(index - 1) in DETERMINERS:
            index -= 1
    return None
