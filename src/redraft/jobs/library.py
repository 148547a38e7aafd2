"""Discovery as the library offers it."""

from collections.abc import Iterable

from redraft.core.entries import Entry
from redraft.core.errors import RedraftError
from redraft.core.segments import Segment
from redraft.formats.bilingual.units import Unit
from redraft.formats.language_choice import Wanted, known_language
from redraft.jobs.discovery import DiscoveryJob
from redraft.terms.discovery.results import Consistency, ExtractedTerm
from redraft.terms.glossary import Glossary


def extract_terms(
    segments: Iterable[Segment],
    glossary: Glossary | Iterable[Entry] | None = None,
    *,
    reviewed: Iterable[str] | None = None,
    source_lang: str = "en",
    target_lang: str = "de",
    top: int | None = None,
) -> list[ExtractedTerm]:
    """The terms that the glossary lacks, the best first. Given each draft as `reviewed`, those that were changed."""
    known = glossary if isinstance(glossary, Glossary) else Glossary(glossary or ())
    [extraction] = _job(segments, reviewed, source_lang, target_lang).extractions(lambda pair: known, top)
    return list(extraction.terms)


def find_inconsistencies(
    segments: Iterable[Segment], *, source_lang: str = "en", target_lang: str = "de", top: int | None = None
) -> Consistency:
    """The terms that the drafts render in several ways, and the renderings that several terms share."""
    [consistency] = _job(segments, None, source_lang, target_lang).consistencies(top)
    return consistency


def _job(segments: Iterable[Segment], reviewed: Iterable[str] | None, source: str, target: str) -> DiscoveryJob:
    units = [Unit(segment.source, segment.draft, id=str(index)) for index, segment in enumerate(segments)]
    reviews = None if reviewed is None else list(reviewed)
    if reviews is not None and len(reviews) != len(units):
        raise RedraftError(f"there are {len(units)} segments, but {len(reviews)} reviewed translations")
    job = DiscoveryJob(Wanted(known_language(source), known_language(target)))
    job.read_segments(units, reviews)
    return job
