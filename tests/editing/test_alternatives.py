from functools import partial
from itertools import combinations

import pytest

from redraft import Entry, Glossary, Result, Segment, Status, TermResult
from redraft.core.options import Settings
from redraft.editing.alternatives import alternatives_of
from redraft.editing.changes import Step
from redraft.editing.selective import steps_for

CAUSES = ("battery", "green", "box")


def sentence(chosen):
    """The adjective agrees with the noun, from which other words part it."""
    noun = "El acumulador" if "battery" in chosen else "La batería"
    adjective = "verde" if "green" not in chosen else "verdoso" if "battery" in chosen else "verdosa"
    return f"{noun} de la {'bolsa' if 'box' in chosen else 'caja'} es {adjective}"


def steps(chosen):
    ordered = [cause for cause in CAUSES if cause in chosen]
    return [Step(sentence(ordered[: count + 1]), cause) for count, cause in enumerate(ordered)]


@pytest.mark.parametrize("made", [CAUSES, ("box",), ()])
def test_each_choice_reads_as_if_only_its_edits_had_been_made(made):
    held = [TermResult(cause, "", Status.UNRESOLVED, suggestion="…") for cause in CAUSES if cause not in made]
    alternatives = alternatives_of(Result(sentence(()), sentence(made), tuple(held)), steps(made), steps)
    assert {frozenset(bundle.causes) for bundle in alternatives.bundles} == {frozenset(CAUSES[:2]), frozenset(["box"])}
    for chosen in (frozenset(some) for size in range(4) for some in combinations(CAUSES, size)):
        assert alternatives.text(chosen) == sentence(chosen)


def test_edits_that_cannot_be_made_alone_stand_or_fall_together():
    alternatives = alternatives_of(Result(sentence(()), sentence(CAUSES)), steps(CAUSES), lambda chosen: ())
    assert [bundle.is_inseparable for bundle in alternatives.bundles] == [True]
    assert alternatives.text(frozenset(CAUSES)) == sentence(CAUSES)
    assert alternatives.text(frozenset(CAUSES[1:])) == sentence(())


def test_the_further_corrections_of_the_full_scope_are_one_edit(eager):
    draft = "Reinigen Sie die Lampe und öffnen Sie eine neue Dokument."
    segment = Segment("Clean the lamp and open a new document.", draft)
    run = (segment, Glossary([Entry("lamp", "Strahler")]), Settings("full", min_confidence=0))
    result, its_steps = eager._pipeline.run(*run)
    alternatives = alternatives_of(result, its_steps, partial(steps_for, eager._pipeline, *run, result))
    assert alternatives.text(frozenset(["lamp"])) == draft.replace("die Lampe", "den Strahler")
    assert alternatives.text(frozenset([None])) == draft.replace("eine neue", "ein neues")
