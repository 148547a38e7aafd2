"""A resource file's translations as segments."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from redraft.core.language_tags import Languages
from redraft.core.spans import Change
from redraft.formats.bilingual.spliced_document import SplicedDocument
from redraft.formats.bilingual.units import Document, Unit, character_limit
from redraft.formats.resources.messages import Catalogue, Message, UnwritableError, Write


class ResourceDocument(SplicedDocument[Change]):
    """`pairs` has the pair for each `language` of the messages that the run is about, the usual one first."""

    def __init__(
        self,
        path: Path,
        data: bytes,
        read: Callable[[bytes], Catalogue],
        catalogue: Catalogue,
        pairs: dict[str, Languages],
        names_target: bool,
    ) -> None:
        self._pairs = pairs
        self.messages: Sequence[Message] = [one for one in catalogue.messages if one.language in pairs]

        def reopened(edited: bytes) -> Document:
            return ResourceDocument(path, edited, read, read(edited), pairs, names_target)

        super().__init__(path, data, next(iter(pairs.values())), catalogue.patched, reopened, names_target)

    def pairs(self) -> list[Languages | None]:
        return list(dict.fromkeys(pair if language else None for language, pair in self._pairs.items()))

    def _targets(self) -> Iterator[tuple[Unit, Write]]:
        for target in self.messages:
            if source := target.original:
                unit = Unit(
                    source.text,
                    target.text,
                    id=f"{target.name}/{target.language}" if target.language else target.name,
                    line=target.line,
                    protections=tuple(dict.fromkeys((*source.protections, *target.protections))),
                    limits=character_limit(target.most_characters or source.most_characters, target.text),
                    source_tags=source.tags,
                    draft_tags=target.tags,
                    guard=partial(_objection, target),
                    languages=self._pairs[target.language] if target.language else None,
                )
                yield unit, target.write


def _objection(message: Message, draft: str, output: str) -> str | None:
    try:
        list(message.write(output))
    except UnwritableError as error:
        return str(error)
    return None
