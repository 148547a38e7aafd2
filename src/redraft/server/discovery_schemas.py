"""The answers of the routes that find terms, as `jobs/discovery_records.py` makes them."""

from pydantic import BaseModel, ConfigDict, Field

from redraft.core.entries import Gender, PartOfSpeech
from redraft.server.schemas import WARNINGS_HELP


class _Record(BaseModel):
    # So that a test of the schema notices a field that is missing here.
    model_config = ConfigDict(extra="forbid")


class Place(_Record):
    file: str
    segment: str
    line: int | None


class Example(Place):
    """The spans are of the term and its rendering, in Unicode code points."""

    source: str
    target: str
    source_span: tuple[int, int]
    target_span: tuple[int, int]


class _OfPair(_Record):
    pos: PartOfSpeech
    source_lang: str
    target_lang: str


class ExtractedTerm(_OfPair):
    source: str
    target: str
    gender: Gender | None
    count: int = Field(description="The number of segments that have the term.")
    others: list[str] = Field(description="Its other renderings, the commonest first.")
    forbidden: list[str] = Field(description="The renderings that reviewers replaced.")
    example: Example


class ExtractResponse(_Record):
    """Each language pair's terms are together, the best first."""

    terms: list[ExtractedTerm]
    warnings: list[str] = Field(description=WARNINGS_HELP)


class _Uses(_Record):
    count: int
    segments: list[str] = Field(description="The ids of the `places`.")
    places: list[Place] = Field(description="The first of the `count`.")
    examples: list[Example]


class Rendering(_Uses):
    target: str
    gender: Gender | None


class InconsistentTerm(_OfPair):
    source: str
    renderings: list[Rendering]


class SharingSource(_Uses):
    source: str


class SharedTarget(_OfPair):
    target: str
    sources: list[SharingSource]


class ConsistencyResponse(_Record):
    """Each language pair's findings are together, the worst first."""

    terms: list[InconsistentTerm]
    shared_targets: list[SharedTarget]
    warnings: list[str] = Field(description=WARNINGS_HELP)
