"""A check's violations one by one, and what tells one from another wherever it moves."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from redraft.core.language_tags import language_code
from redraft.core.segments import Status
from redraft.editing.results import Violation
from redraft.formats.bilingual.units import Unit
from redraft.formats.splicing import STAND_IN
from redraft.jobs.run import FileOutcomes, Run


class Finding(NamedTuple):
    file: FileOutcomes
    unit: Unit
    term: Violation

    @property
    def language(self) -> str:
        return language_code((self.unit.languages or self.file.languages).target)

    @property
    def identity(self) -> tuple[str, str, str, str]:
        """What it is within its file. Lines move, ids may be positions, and the rest of a draft gets revised."""
        return self.language, bare(self.unit.source), self.term.source, self.term.kind.value

    @property
    def found(self) -> tuple[str, ...]:
        """The words that stand in the term's places. A quick check does not know them."""
        spans = (one.draft_span for one in self.term.occurrences if one.status is Status.UNRESOLVED)
        return tuple(bare(span.of(self.unit.draft)) for span in spans if span)


def findings_of(run: Run) -> Iterator[Finding]:
    for file in run.files:
        for outcome in file.outcomes:
            yield from (Finding(file, outcome.unit, term) for term in outcome.terms if isinstance(term, Violation))


def bare(text: str) -> str:
    """Without what tools change of their own accord: tags, line ends and wrapping."""
    return unicodedata.normalize("NFC", " ".join(STAND_IN.sub("", text).split()))
