"""A run's glossary files, and which of them serve a language pair."""

import logging
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from redraft.core.errors import RedraftError
from redraft.core.language_tags import DEFAULT_PAIR, Languages, language_code, language_name
from redraft.formats.glossaries.concepts import Listing
from redraft.formats.glossaries.domains import in_domain
from redraft.formats.glossaries.reading import GlossaryFile
from redraft.formats.glossaries.review import review
from redraft.formats.language_choice import OtherLanguagesError, Wanted
from redraft.formats.options import NO_OPTIONS, ReadOptions
from redraft.languages.identifying import may_be_terms_of
from redraft.terms.glossary import Glossary

_REMEMBERED_PAIRS = 32

_log = logging.getLogger(__name__)


class NoTermsError(RedraftError):
    """The glossaries are sound, but not for this pair."""

    def __init__(self, pair: Languages, causes: Sequence[str]) -> None:
        super().__init__(f"no glossary has terms for {pair} ({'; '.join(causes)})")
        self.causes = causes


class NamedGlossary:
    """One file. `told` is the target language that the user has named, if any."""

    def __init__(self, path: Path, options: ReadOptions = NO_OPTIONS, told: str | None = None) -> None:
        self._path, self._file = path, GlossaryFile(path, options)
        self._expected = {DEFAULT_PAIR.target, language_code(told or "")}
        self._has_warned = False

    def read(self, pair: Languages) -> list[Listing] | str:
        """Its entries for the pair, or why it has none."""
        try:
            languages, listings = self._file.read(Wanted(*pair))
        except OtherLanguagesError as error:
            return str(error)
        if languages.codes != pair.codes:
            return f"{self._path}: is {languages}"
        if unnamed := [listing.entry for listing in listings if not listing.concept.names_language]:
            source, target = pair.codes
            if not may_be_terms_of(unnamed, pair, target in self._expected):
                doubt = f"names no language, and its terms do not look {language_name(target)}"
                return f"{self._path}: {doubt}; if they are, head its columns '{source}' and '{target}'"
        self._warn_of_conflicts(listings, pair)
        return listings

    def _warn_of_conflicts(self, listings: Sequence[Listing], pair: Languages) -> None:
        findings = () if self._has_warned else (finding for item in review(listings) for finding in item.findings)
        if conflicts := sum(finding.kind == "conflict" for finding in findings):
            self._has_warned = True
            counted = f"{conflicts:,} conflicts" if conflicts > 1 else "a conflict"
            _log.warning("%s: has %s for %s; see `redraft glossary show`", self._path, counted, pair)


class Glossaries:
    """Glossary files, the first preferred."""

    def __init__(self, files: Sequence[NamedGlossary]) -> None:
        self.files = files
        self._built = lru_cache(maxsize=_REMEMBERED_PAIRS)(self._build)

    @classmethod
    def open(cls, paths: Sequence[Path], options: ReadOptions = NO_OPTIONS, told: str | None = None) -> "Glossaries":
        return cls([NamedGlossary(path, options, told) for path in paths])

    def of(self, pair: Languages, domain: str | None = None) -> Glossary:
        """A file that lacks the pair is passed over with a warning, unless all do."""
        glossary, causes = self._built(pair, domain)
        if causes and len(causes) == len(self.files):
            raise NoTermsError(pair, causes)
        for cause in causes:
            _log.warning("%s; it is not used for %s", cause, pair)
        return glossary

    def _build(self, pair: Languages, domain: str | None) -> tuple[Glossary, list[str]]:
        readings = [file.read(pair) for file in self.files]
        listings = [listing for reading in readings if not isinstance(reading, str) for listing in reading]
        glossary = Glossary(listing.entry for listing in in_domain(listings, domain)) if listings else Glossary()
        return glossary, [reading for reading in readings if isinstance(reading, str)]
