"""Discovery, for every front end: read translations once, and then ask for their terms or inconsistencies."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import repeat, tee
from typing import Any

from redraft.core.errors import InputError, RedraftError
from redraft.core.language_tags import Languages, distance, language_name
from redraft.core.options import Settings
from redraft.formats.bilingual.units import Document, Unit, distinct_units
from redraft.formats.language_choice import OtherLanguagesError, Wanted, assumed
from redraft.formats.options import NO_OPTIONS, ReadOptions
from redraft.jobs.glossaries import NoTermsError
from redraft.jobs.inputs import Input
from redraft.jobs.journal import batched
from redraft.jobs.observing import ENCODER, ObservingTask, Translation
from redraft.jobs.pairs import noticed_pair
from redraft.jobs.warning_log import collecting_warnings
from redraft.jobs.workers import Workers
from redraft.languages.lookup import WITH_FOLDER, language_for
from redraft.models.encoder.model import BUNDLED_ENCODER
from redraft.models.encoder.rarity import rarity_by
from redraft.models.scheduling import in_turn
from redraft.terms.discovery.ledger import Ledger
from redraft.terms.discovery.results import Consistency, Extraction
from redraft.terms.discovery.survey import Survey
from redraft.terms.glossary import Glossary

# Passes on one item for each segment, given their number and the file's name. It may show progress, or raise.
Watch = Callable[[Iterable[Any], int | None, str], Iterable[Any]]

_BATCH_SIZE = 256
_NO_FILE = "the text"
# With fewer segments most terms occur once, and so go unnoticed.
_FEW_SEGMENTS = 100

_log = logging.getLogger(__name__)


class _NothingToReadError(InputError):
    """A sound file, without translations in a language that discovery covers."""


class DiscoveryJob:
    """What it reads adds up. `files` names the files that it has read, and `warnings` has what was logged."""

    def __init__(
        self,
        wanted: Wanted,
        *,
        options: ReadOptions = NO_OPTIONS,
        protect: Sequence[str] = (),
        workers: Workers | None = None,
        watch: Watch | None = None,
    ) -> None:
        self._wanted, self._options, self._workers, self._watch = wanted, options, workers or Workers(), watch
        self._task = ObservingTask(Settings(protect=tuple(protect)).protect)
        self._ledgers: dict[Languages, Ledger] = {}
        self.files: list[str] = []
        self.warnings: list[str] = []

    def read_file(self, item: Input, options: ReadOptions | None = None) -> None:
        """A file that was found in a folder is passed over with a warning, if it has nothing that can be read."""
        with collecting_warnings(self.warnings):
            try:
                document, usual = self._open(item, options or self._options)
                self._read(item.name, lambda: map(Translation, distinct_units(document)), usual)
                self.files.append(item.name)
            except (_NothingToReadError, OtherLanguagesError) as error:
                if not item.is_found:
                    raise
                _log.warning("%s", error)

    def read_segments(self, units: Sequence[Unit], reviews: Sequence[str] | None = None, name: str = "") -> None:
        """`reviews` has the reviewed version of each draft. `name` is that of the file that they come from."""
        with collecting_warnings(self.warnings):
            usual = noticed_pair(name or _NO_FILE, units, assumed(self._wanted), self._wanted)
            self._read(name, lambda: map(Translation, units, repeat(None) if reviews is None else reviews), usual)
            self.files += [name] if name else []

    def extractions(
        self, glossary_for: Callable[[Languages], Glossary] | None = None, top: int | None = None
    ) -> list[Extraction]:
        """One for each language pair, without the terms that its glossary has."""

        def glossary(pair: Languages) -> Glossary:
            try:
                return glossary_for(pair) if glossary_for else Glossary()
            except NoTermsError as error:
                _log.warning("%s", error)
                return Glossary()

        with collecting_warnings(self.warnings):
            return [in_turn(partial(one.extraction, glossary(one.pair), top)) for one in self._surveys()]

    def consistencies(self, top: int | None = None) -> list[Consistency]:
        """One for each language pair."""
        with collecting_warnings(self.warnings):
            return [in_turn(partial(survey.consistency, top)) for survey in self._surveys()]

    def _open(self, item: Input, options: ReadOptions) -> tuple[Document, Languages]:
        """With the pair of the segments that name none."""
        document = item.open(self._wanted, options)
        named = Wanted(self._wanted.source, document.languages.target) if document.names_target else self._wanted
        usual = noticed_pair(item.name, document.segments(), document.languages, named)
        # The code page may depend on the language.
        if usual.target != document.languages.target and item.can_be_read_again:
            document = item.open(Wanted(self._wanted.source, usual.target), options)
        return document, usual

    def _read(self, name: str, read: Callable[[], Iterator[Translation]], usual: Languages) -> None:
        def pair_of(translation: Translation) -> Languages:
            return translation.unit.languages or usual

        # Counting finds a broken segment before any work is done.
        counts = Counter(pair_of(one) for one in read() if one.is_translated)
        covered = self._covered(name or _NO_FILE, list(counts))
        translations, ahead = tee(one for one in read() if one.is_translated and pair_of(one) in covered)
        texts = (one.texts(pair_of(one)) for one in ahead)
        total = sum(counts[pair] for pair in covered)
        batches = self._workers.results(self._task, batched(texts, _BATCH_SIZE), None, total)
        observations = (observation for _, results in batches for observation in results)
        if self._watch:
            observations = (one for one in self._watch(observations, total, name.rpartition("/")[2]))
        ledgers = {pair: self._ledger(pair) for pair in covered}
        for observation, translation in zip(observations, translations, strict=True):
            translation.enter(name, observation, ledgers[pair_of(translation)])

    @staticmethod
    def _covered(name: str, pairs: Sequence[Languages]) -> list[Languages]:
        """A pair that cannot be read is an error only if that leaves nothing to do in the file."""
        if not pairs:
            raise _NothingToReadError(name, "has no translations: each target is empty or a copy of its source")
        causes = {pair: cause for pair in pairs if (cause := in_turn(partial(_why_not_covered, pair)))}
        if len(causes) == len(pairs):
            raise _NothingToReadError(name, causes[pairs[0]])
        for cause in causes.values():
            _log.warning("%s: %s", name, cause)
        return [pair for pair in pairs if pair not in causes]

    def _ledger(self, pair: Languages) -> Ledger:
        """Files in `de` and `de-DE` share their terms, and those in `pt-BR` and `pt-PT` do not."""
        for known, ledger in self._ledgers.items():
            if known.codes == pair.codes and not distance(known.target, pair.target):
                return ledger
        return self._ledgers.setdefault(pair, Ledger())

    def _surveys(self) -> list[Survey]:
        rarity, likeness = rarity_by(BUNDLED_ENCODER), ENCODER.loaded.aligner.likeness
        if not self._ledgers:
            raise RedraftError("no file has translations that can be read")
        enough = {pair: ledger for pair, ledger in self._ledgers.items() if ledger.has_enough()}
        for pair, ledger in self._ledgers.items():
            amount = f"{ledger.segments:,} translated segment{'s' * (ledger.segments > 1)} from {pair}"
            if not enough:
                raise RedraftError(f"too little text: no term recurs in {amount}; give some hundred or more")
            if pair not in enough:
                _log.warning("too little text: no term recurs in %s", amount)
            elif ledger.segments < _FEW_SEGMENTS:
                _log.warning("with only %s, many terms will be missed", amount)
        return [Survey(pair, ledger, rarity, likeness) for pair, ledger in enough.items()]


def _why_not_covered(pair: Languages) -> str | None:
    for code in pair.codes:
        if code not in WITH_FOLDER or not language_for(code).phrasing:
            return f"terms cannot be discovered in {language_name(code)}, only in {', '.join(sorted(WITH_FOLDER))}"
    return None
