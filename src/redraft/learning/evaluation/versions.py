"""Three versions of a resource file as records to score: the draft, the edited file and the reference."""

import logging
from pathlib import Path

from redraft.core.errors import InputError
from redraft.core.language_tags import Languages
from redraft.formats.bilingual.documents import open_document, open_version
from redraft.formats.bilingual.units import Document, distinct_units, with_tags
from redraft.formats.language_choice import Wanted
from redraft.formats.options import ReadOptions
from redraft.learning.evaluation.comparison import EditedRecord

_log = logging.getLogger(__name__)


def records_by_key(
    draft: Path, edited: Path, reference: Path, wanted: Wanted, options: ReadOptions
) -> tuple[list[EditedRecord], Languages]:
    """Of a file with several languages, the first is scored."""
    document = open_document(draft, wanted, options)
    pair = document.languages
    outputs, references = (_texts(open_version(path, draft, Wanted(*pair), options)) for path in (edited, reference))
    units = [unit for unit in distinct_units(document) if unit.draft and (unit.languages or pair) == pair]
    records = [
        EditedRecord(
            source=with_tags(unit.source, unit.source_tags),
            draft=with_tags(unit.draft, unit.draft_tags),
            output=outputs[unit.id],
            reference=references[unit.id],
        )
        for unit in units
        if unit.id in outputs and references.get(unit.id)
    ]
    if not records:
        raise InputError(draft, f"has no translated key that {edited} and {reference} have too")
    if missing := len(units) - len(records):
        _log.warning("%s: %d texts are left out, since the edited file or the reference lacks them", draft, missing)
    return records, pair


def _texts(document: Document) -> dict[str, str]:
    return {unit.id: with_tags(unit.draft, unit.draft_tags) for unit in distinct_units(document)}
