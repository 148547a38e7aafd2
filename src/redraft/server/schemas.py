"""The bodies of requests and responses."""

from dataclasses import dataclass, fields, replace
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field

from redraft.core.language_tags import Languages
from redraft.core.options import MIN_CONFIDENCE, Scope, Settings
from redraft.core.segments import TermResult
from redraft.formats.bilingual.jsonl import NamingLanguages
from redraft.formats.bilingual.units import Unit, span_with_tags, with_tags
from redraft.formats.glossaries.fields import EntryFields
from redraft.jobs.coverage import Support
from redraft.jobs.outcomes import Outcome, is_doubtful

MOST_SEGMENTS, LONGEST_TEXT, MOST_ENTRIES = 1000, 20_000, 20_000
MOST_PATTERNS, LONGEST_PATTERN = 20, 1000

Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
Entries = Annotated[list[EntryFields], Field(max_length=MOST_ENTRIES)]
Pattern = Annotated[str, Field(max_length=LONGEST_PATTERN)]
DOMAIN_HELP = "Leaves out the glossaries' entries of other subject fields."
PROTECT_HELP = "Regular expressions. What they match is treated as code."
WARNINGS_HELP = "What was doubtful or left out in reading the segments and the glossaries."
NAMES_HELP = "Which of the server's glossaries apply, the first preferred. Without this field, all do."


class Segment(NamingLanguages):
    """Other fields are ignored, so a record of a JSON Lines file will do."""

    source: Text
    draft: Text
    glossary: Entries | None = Field(None, description="Entries for this segment alone. They are preferred.")

    def unit(self, number: int, usual: Languages) -> Unit:
        entries = tuple(entry.entry() for entry in self.glossary or ())
        return Unit(self.source, self.draft, entries, str(number), languages=self.languages(usual))


class CheckRequest(NamingLanguages):
    """Its languages hold for the segments that name none."""

    model_config = ConfigDict(extra="forbid")

    segments: list[Segment] = Field(max_length=MOST_SEGMENTS)
    glossary: Entries = Field([], description="Entries for all segments. They are preferred to the server's.")
    glossaries: list[str] | None = Field(None, description=NAMES_HELP)
    domain: str | None = Field(None, description=DOMAIN_HELP)
    only_forbidden: bool = False
    protect: list[Pattern] = Field([], max_length=MOST_PATTERNS, description=PROTECT_HELP)

    def settings(self) -> Settings:
        return Settings(only_forbidden=self.only_forbidden, protect=tuple(self.protect))


class EditRequest(CheckRequest):
    scope: Scope = Scope.TERMS
    min_confidence: float = Field(MIN_CONFIDENCE, ge=0, le=1)

    def settings(self) -> Settings:
        return replace(super().settings(), scope=self.scope, min_confidence=self.min_confidence)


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
        changes = []
        for span, text, term in outcome.changes if result.changed else ():
            start, end = span_with_tags(span, unit.draft, unit.draft_tags)
            changes.append(Change(start=start, end=end, text=text, term=term))
        return cls(
            id=unit.id,
            source=with_tags(unit.source, unit.source_tags),
            draft=with_tags(unit.draft, unit.draft_tags),
            output=with_tags(result.output, unit.draft_tags),
            terms=outcome.shown_terms,
            changes=changes,
            withheld=outcome.withheld,
        )


class EditResponse(BaseModel):
    summary: str
    results: list[Edited]
    warnings: list[str] = Field(description=WARNINGS_HELP)


class ReviewResponse(EditResponse):
    """`results` has the segments that are changed or unresolved."""

    file: str = Field(description="The edited file, in Base64.")


@dataclass(frozen=True, slots=True)
class CheckedTerm(TermResult):
    """A term that the draft breaks is `unresolved`, and `doubtful` if it is less sure than `edit` asks by default."""

    doubtful: bool = False

    @classmethod
    def of(cls, term: TermResult) -> Self:
        return cls(**{one.name: getattr(term, one.name) for one in fields(TermResult)}, doubtful=is_doubtful(term))


class Checked(BaseModel):
    terms: list[CheckedTerm]


class CheckResponse(BaseModel):
    violations: int
    doubtful: int = Field(description="How many of the violations are doubtful.")
    results: list[Checked]
    warnings: list[str] = Field(description=WARNINGS_HELP)


class Language(BaseModel):
    code: str
    name: str
    support: Support


class Setup(BaseModel):
    """The pair is the one for text that names none."""

    source_lang: str
    target_lang: str
    glossaries: dict[str, int] = Field(description="The number of entries that each has for that pair, by its name.")
    languages: list[Language] = Field(description="What each target language gets.")
    max_body: int = Field(description="The largest request, in MB.")


class Health(BaseModel):
    status: str


class Problem(BaseModel):
    detail: str
