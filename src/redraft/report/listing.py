"""A check's findings as lines for people."""

from collections.abc import Iterator

from redraft.core.segments import Status, TermResult
from redraft.formats.bilingual.units import Unit, with_tags
from redraft.jobs.outcomes import is_doubtful
from redraft.jobs.run import Run

_LISTED_GONE = 10


def violation_lines(run: Run) -> Iterator[str]:
    """A line for each violation, in the form that editors and CI systems link to, and then the segment's texts."""
    unresolved = ((file.name, outcome) for file in run.files for outcome in file.outcomes if outcome.is_unresolved)
    for name, outcome in unresolved:
        terms = (term for term in outcome.terms if term.status is Status.UNRESOLVED)
        yield from (located(name, outcome.unit, term) for term in terms)
        yield from text_lines(outcome.unit)


def located(name: str, unit: Unit, term: TermResult) -> str:
    return f"{name}:{unit.line}: {described(unit, term)}"


def described(unit: Unit, term: TermResult) -> str:
    text = f"segment {unit.id}: '{term.source}' -> '{term.target}': {term.reason}"
    if term.confidence is None:
        return text
    return f"{text} ({'doubtful, ' if is_doubtful(term) else ''}confidence {term.confidence:.2f})"


def text_lines(unit: Unit) -> Iterator[str]:
    yield f"    source  {' '.join(with_tags(unit.source, unit.source_tags).split())}"
    yield f"    draft   {' '.join(with_tags(unit.draft, unit.draft_tags).split())}"


def summary_lines(run: Run) -> Iterator[str]:
    comparison = run.baseline
    if comparison and (gone := comparison.gone):
        name = comparison.path.as_posix()
        yield f"In the baseline, but no longer found: {len(gone)}. To drop them, run with --write-baseline {name}"
        yield from (f"    {entry.file}: '{entry.term}' in: {entry.source}" for entry in gone[:_LISTED_GONE])
        if len(gone) > _LISTED_GONE:
            yield f"    ... and {len(gone) - _LISTED_GONE} more"
    summary, new = run.summary, "new " if comparison else ""
    doubtful = f" ({summary.doubtful} of them doubtful)" if summary.doubtful else ""
    accepted = f", {comparison.accepted} in the baseline" if comparison else ""
    terms = (
        f"{summary.terms[Status.UNRESOLVED]} violated{doubtful}{accepted}, {summary.terms[Status.COMPLIANT]} compliant"
    )
    yield f"Segments: {summary.unresolved} of {summary.segments} with {new}violations. Terms: {terms}."
