"""A concept's terms as a file has them, and the glossary entries that they make."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from redraft.core.entries import Entry, is_filler
from redraft.core.errors import InputError
from redraft.formats import limits
from redraft.formats.fields import tidy
from redraft.formats.glossaries.fields import GENDERS, PARTS_OF_SPEECH, STATUSES, TRUTH, TermStatus, plural_of
from redraft.formats.glossaries.notes import without_notes

_LABELS = {
    "pos": "pos, partofspeech, wortart, wordclass, catégoriegrammaticale, categoríagramatical, categoriagrammaticale, "
    "classegramatical, woordsoort, częśćmowy, частьречи, 品詞, 词性, 詞性",
    "gender": "gender, grammaticalgender, genus, geschlecht, género, gênero, genere, geslacht, rodzaj, род, "
    "genregrammatical",
    "plural": "plural, pluralform, pluriel, plurale, meervoud, liczbamnoga, множественноечисло",
    "case_sensitive": "casesensitive, casesensitivity, matchcase, cs",
    "forbidden": "forbidden, verboten, donotuse, deprecated, nonterm, avoid",
    "forbidden_words": "forbiddenwords",  # always terms, and never yes or no
    "preferred": "preferred, bevorzugt",
    "approved": "approved",
    "status": "status, administrativestatus, normativeauthorization, usagestatus, termstatus, termusage",
    "loose_status": "usage, verwendung",  # tools also use these for free text
    "untranslatable": "donottranslate, dnt, untranslatable, nontranslatable",
    "synonyms": "synonym, synonyms, synonyme, alternatives, admitted",
    "grammar": "grammar, grammatik",
    "info": "info",
    "domain": "domain, domains, subject, subjectfield, subjectarea, fachgebiet, sachgebiet, domäne, domaine, dominio, "
    "domínio, domein, vakgebied, dziedzina, предметнаяобласть, 分野, 领域, 領域",
    "definition": "definition, def, description, explanation, meaning, beschreibung, bedeutung, définition, "
    "definición, definizione, definição, definitie, definicja, определение, 定義, 定义",
    "context": "context, example, examples, usageexample, contextsentence, kontext, beispiel, contexte, contexto, "
    "contesto, kontekst, контекст, 文脈, 用例, 上下文",
}
_FIELDS = {label.strip(): field for field, labels in _LABELS.items() for label in labels.split(",")}
# The status that yes or no gives in each of these fields.
_FLAGS: dict[str, dict[bool | None, TermStatus]] = {
    "forbidden": {True: TermStatus.FORBIDDEN},
    "preferred": {True: TermStatus.PREFERRED},
    "approved": {True: TermStatus.ADMITTED, False: TermStatus.FORBIDDEN},
}
_STRICTEST_FIRST = (TermStatus.FORBIDDEN, TermStatus.PREFERRED, TermStatus.ADMITTED)
_MOST_WARNINGS = 10

_log = logging.getLogger(__name__)


class Wording(NamedTuple):
    """A term, and the text of each of its fields."""

    text: str
    fields: dict[str, str]


class Concept(NamedTuple):
    path: Path
    line: int
    sources: list[Wording]
    targets: list[Wording]
    names_language: bool = True


class Listing(NamedTuple):
    """An entry, its status if the file gives a known one, and where the file has it."""

    entry: Entry
    status: TermStatus | None
    concept: Concept
    domains: tuple[str, ...] = ()


def field_named(label: str) -> str | None:
    """The field for a heading or a data category, in any spelling."""
    key = re.sub(r"[\W_]+", "", label.lower().removeprefix("x-"))
    return _FIELDS.get(key) or _FIELDS.get(key.removesuffix("term"))


def listings(concepts: Sequence[Concept]) -> list[Listing]:
    """An entry for each source and target of each concept. Those of one source stand together, preferred first."""
    _warn_of_unknown_values(concepts)
    found = [listing for concept in concepts for listing in _listings_of(concept)]
    if gaps := [one for one in found if is_filler(one.entry.source, one.entry.target)]:
        cause = f"'{gaps[0].entry.target}' is not a term; entries left out"
        _log.warning("%s, line %d: %s: %d", gaps[0].concept.path, gaps[0].concept.line, cause, len(gaps))
    groups = by_source(one for one in found if not is_filler(one.entry.source, one.entry.target))
    return [one for group in groups for one in sorted(group, key=lambda one: not is_preferred(one))]


def by_source(listings: Iterable[Listing]) -> Iterable[list[Listing]]:
    groups: dict[str, list[Listing]] = {}
    for listing in listings:
        groups.setdefault(listing.entry.source.lower(), []).append(listing)
    return groups.values()


def is_preferred(listing: Listing) -> bool:
    return listing.status is TermStatus.PREFERRED


def _listings_of(concept: Concept) -> Iterator[Listing]:
    if len(concept.sources) * len(concept.targets) > limits.PAIRS_IN_ENTRY:
        raise InputError(concept.path, f"an entry is beyond the limit of {limits.PAIRS_IN_ENTRY:,} pairs", concept.line)
    # A term whose status was not understood is put in only if there is no other.
    targets = sorted(concept.targets, key=lambda term: bool(term.fields.get("status")) and not _status(term.fields))
    for source in concept.sources:
        for target in targets:
            noted = without_notes(source.text, target.text)
            poses = (PARTS_OF_SPEECH.get(term.fields.get("pos", "")) for term in (target, source))
            status, fields = _status(target.fields), target.fields
            case = source.fields.get("case_sensitive") or fields.get("case_sensitive", "")
            if "CaseSense" in source.fields.get("info", ""):  # as memoQ writes it
                case = "yes"
            entry = Entry(
                noted.source,
                noted.target,
                next(filter(None, poses), noted.pos),
                GENDERS.get(fields.get("gender", "")) or noted.gender,
                plural_of(fields.get("plural")),
                TRUTH.get(case),
                status is TermStatus.FORBIDDEN,
                _definition(source, target),
            )
            yield Listing(entry, status, concept, _domains(source, target))


def _definition(source: Wording, target: Wording) -> str | None:
    """A definition says more than a context, and either is best in the language of the text that it is held against."""
    texts = (tidy(term.fields.get(field, "")) for field in ("definition", "context") for term in (source, target))
    return next((text for text in texts if any(map(str.isalpha, text))), None)


def _domains(source: Wording, target: Wording) -> tuple[str, ...]:
    text = target.fields.get("domain") or source.fields.get("domain", "")
    return tuple(name for part in re.split(r"[|;\r\n]", text) if (name := tidy(part).strip("-")))


def _statuses(text: str) -> list[TermStatus]:
    """MultiTerm joins the values of one field with bars."""
    return [status for part in text.split("|") if (status := STATUSES.get(part))]


def _status(fields: dict[str, str]) -> TermStatus | None:
    """The strictest that any field gives."""
    found: list[TermStatus] = []
    for field, text in fields.items():
        if field in ("status", "loose_status", "approved"):
            found += _statuses(text)
        if field in _FLAGS and (status := _FLAGS[field].get(TRUTH.get(text))):
            found.append(status)
        if field == "info" and "NonTerm" in text:  # memoQ's word for forbidden
            found.append(TermStatus.FORBIDDEN)
    return min(found, key=_STRICTEST_FIRST.index, default=None)


def _warn_of_unknown_values(concepts: Sequence[Concept]) -> None:
    unknown: dict[str, Concept] = {}
    for concept in concepts:
        for field, text in (item for term in concept.targets for item in term.fields.items()):
            if field == "status" and not (STATUSES.knows(text) or _statuses(text)):
                unknown.setdefault(f"the status '{text[:80]}' is unknown; such terms count as admitted", concept)
            elif field == "pos" and not PARTS_OF_SPEECH.knows(text):
                unknown.setdefault(f"the part of speech '{text[:80]}' is unknown, and is ignored", concept)
            elif field == "gender" and not GENDERS.knows(text):
                unknown.setdefault(f"the gender '{text[:80]}' is unknown, and is ignored", concept)
    for cause, concept in list(unknown.items())[:_MOST_WARNINGS]:
        _log.warning("%s, line %d: %s", concept.path, concept.line, cause)
