"""What the bilingual XML formats share."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import NamedTuple

from redraft.core.language_tags import Languages
from redraft.core.segments import Protection
from redraft.core.spans import Change
from redraft.formats.bilingual.spliced_document import SplicedDocument
from redraft.formats.bilingual.units import Document, LengthLimit, Unit
from redraft.formats.language_choice import Wanted
from redraft.formats.splicing import STAND_IN
from redraft.formats.xml.inline import Inline
from redraft.formats.xml.parsing import XmlFile

_TEXT = re.compile(rf"(?!{STAND_IN.pattern})\S")

Target = tuple[Unit, Callable[[str], Iterable[Change]]]


class Pair(NamedTuple):
    id: str
    line: int
    source: Inline
    target: Inline

    @property
    def has_text(self) -> bool:
        return bool(_TEXT.search(self.source.text) or _TEXT.search(self.target.text))


class XmlDocument(SplicedDocument[Change]):
    def __init__(self, file: XmlFile, data: bytes, wanted: Wanted) -> None:
        self.path, self._file, self._wanted = file.path, file, wanted
        languages, names_target = self._survey()
        super().__init__(file.path, data, languages, file.patched, self._reopen, names_target)

    def _reopen(self, data: bytes) -> Document:
        return type(self)(XmlFile.of(self.path, data), data, self._wanted)

    @abstractmethod
    def _survey(self) -> tuple[Languages, bool]:
        """Read the whole file once, and return the pair to work on, and whether the file names its target."""

    def _target(
        self,
        pair: Pair,
        protections: tuple[Protection, ...],
        limits: tuple[LengthLimit, ...],
        marks: Callable[[], Iterable[Change]],
    ) -> Target:
        source, target = pair.source, pair.target
        unit = Unit(source.text, target.text, (), pair.id, pair.line, protections, limits, source.tags, target.tags)
        return unit, lambda output: (*target.changes(output, self._file.encoding), *marks())
