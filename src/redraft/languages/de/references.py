"""What a German pronoun may refer to, and the forms that it may take for another gender."""

from collections.abc import Iterator

from redraft.core.entries import Gender
from redraft.core.ports import Repair
from redraft.languages.de import nouns
from redraft.languages.de.cases import case_costs
from redraft.languages.de.clauses import BECOMING, BEING, clause_at, conjuncts_at
from redraft.languages.de.conjugation import looks_plural
from redraft.languages.de.declension import PREPOSITIONS, Case, CaseForm
from redraft.languages.de.sentence import Sentence
from redraft.languages.de.subjects import other_arguments

Choice = tuple[Repair, ...]
Forms = dict[CaseForm, str]
# What it costs, in nats, to leave a pronoun as it is. Below zero, changing it costs.
CERTAIN = 12.0
LIKELY = 2.0


def pronoun_choice(
    sentence: Sentence, index: int, forms: Forms, old: Gender | None, new: Gender | None, keeping: float
) -> Iterator[Choice]:
    """The word stays, or takes the new gender's form for one of the cases that it may have."""
    word, before = sentence.lower(index), sentence.lower(index - 1)
    if not (cases := [case for case in Case if forms.get(CaseForm(case, old)) == word]):
        return
    is_governed = before in PREPOSITIONS and not PREPOSITIONS[before].isdisjoint(cases)
    if before in PREPOSITIONS and not is_governed and sentence.word(index - 2) == "," and Case.GENITIVE not in cases:
        return
    costs = case_costs(sentence, index, index, before if is_governed else None, cases)
    options: dict[str, float] = {}
    for case in sorted(cases, key=costs.__getitem__):
        options.setdefault(forms[CaseForm(case, new)], costs[case])
    if set(options) - {word}:
        keep = Repair((), min(options.get(word, CERTAIN), max(keeping, 0.0)))
        changed = {form: cost + max(-keeping, 0.0) for form, cost in options.items() if form != word}
        yield keep, *(Repair((sentence.rewrite(index, form),), cost) for form, cost in changed.items())


def has_gender(sentence: Sentence, index: int, gender: Gender | None, or_plural: bool = False) -> bool:
    """Whether the word is a noun that a pronoun of this gender could refer to."""
    if not sentence.is_noun(index):
        return False
    word = sentence.lower(index)
    readings = nouns.analyse(word)
    singular = any(word in noun.forms(CaseForm(case, gender)) for noun in readings for case in Case)
    plural = any(word in noun.forms(CaseForm(case, None)) for noun in readings for case in Case)
    return not readings or singular or (or_plural and plural)


def is_plural_subject(sentence: Sentence, index: int) -> bool:
    """Whether "die" or "sie" is the only word that can be the subject of a verb in the plural."""
    clause = clause_at(sentence, index)
    if not clause.verbs or clause.has_zu_infinitive or sentence.lower(index - 1) in PREPOSITIONS:
        return False
    finite = clause.verbs[-1] if clause.is_subordinate else clause.verbs[0]
    if not (looks_plural(sentence.lower(finite)) and (clause.is_subordinate or finite < clause.indices[-1])):
        return False
    others = other_arguments(conjuncts_at(sentence, index), index, index)
    if clause.has(BEING | BECOMING) and not any(sentence.word(other) in ("Sie", "wir") for other in others):
        return True
    return not any(other < index or _may_be_plural(sentence, other) for other in others)


def _may_be_plural(sentence: Sentence, index: int) -> bool:
    return sentence.word(index) in ("Sie", "wir") or has_gender(sentence, index, None)
