"""The bodies of requests and responses."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field

from redraft.core.options import Scope
from redraft.core.segments import TermResult
from redraft.formats.bilingual.units import Unit, with_tags
from redraft.formats.glossaries.fields import EntryFields
from redraft.jobs.outcomes import Outcome

MOST_SEGMENTS, LONGEST_TEXT, MOST_ENTRIES = 1000, 20_000, 20_000

Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
Entries = Annotated[list[EntryFields], Field(max_length=MOST_ENTRIES)]
NAMES_HELP = "Which of the server's glossaries apply, the first preferred. Without this field, all do."


class Segment(BaseModel):
    """Other fields are ignored, so a record of a JSON Lines file will do."""

    source: Text
    draft: Text
    glossary: Entries | None = Field(None, description="Entries for this segment alone. They are preferred.")

    def unit(self, number: int) -> Unit:
        return Unit(self.source, self.draft, tuple(entry.entry() for entry in self.glossary or ()), str(number))


class CheckRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    segments: list[Segment] = Field(max_length=MOST_SEGMENTS)
    glossary: Entries = Field([], description="Entries for all segments. They are preferred to the server's.")
    glossaries: list[str] | None = Field(None, description=NAMES_HELP)


class EditRequest(CheckRequest):
    scope: Scope = Scope.TERMS


class Change(BaseModel):
    """`start` and `end` count Unicode code points of the draft. `term` is the source term that called for it."""

    start: int
    end: int
    text: str
    term: str | None


class Edited(BaseModel):
    """`withheld` says why a file could not take an edit."""

    id: str
    source: str
    draft: str
    output: str
    terms: list[TermResult]
    changes: list[Change]
    withheld: str | None

    @classmethod
    def of(cls, outcome: Outcome) -> Self:
        unit, result = outcome.unit, outcome.result

        def offset(at: int) -> int:
            return len(with_tags(unit.draft[:at], unit.draft_tags))

        return cls(
            id=unit.id,
            source=with_tags(unit.source, unit.source_tags),
            draft=with_tags(unit.draft, unit.draft_tags),
            output=with_tags(result.output, unit.draft_tags),
            terms=list(result.terms),
            changes=[
                Change(start=offset(span.start), end=offset(span.end), text=text, term=term)
                for span, text, term in (outcome.changes if result.changed else ())
            ],
            withheld=outcome.withheld,
        )


class EditResponse(BaseModel):
    summary: str
    results: list[Edited]


class ReviewResponse(EditResponse):
    """`results` has the segments that are changed or unresolved."""

    file: str = Field(description="The edited file, in Base64.")
    warnings: list[str] = Field(description="What was doubtful or left out in reading the file and its glossaries.")


class Checked(BaseModel):
    """A term that the draft breaks is `unresolved`."""

    terms: list[TermResult]


class CheckResponse(BaseModel):
    violations: int
    results: list[Checked]


class Setup(BaseModel):
    source_lang: str
    target_lang: str
    glossaries: dict[str, int] = Field(description="The number of entries of each, by its name.")


class Health(BaseModel):
    status: str


class Problem(BaseModel):
    detail: str
