"""Line-parallel text: line n of one file goes with line n of the others."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from redraft.core.errors import InputError
from redraft.core.language_tags import DEFAULT_PAIR, Languages
from redraft.core.segments import Result
from redraft.formats.bilingual.units import Unit
from redraft.formats.streaming import LineFile


def parallel_lines(files: Sequence[LineFile]) -> Iterator[tuple[str, ...]]:
    """Blank lines beyond the end of another file do not count."""
    for row in zip_longest(*(file.lines() for file in files)):
        lines = tuple(line for line, _ in filter(None, row))
        if len(lines) == len(files):
            yield lines
        elif any(map(str.strip, lines)):
            first, *_ = counts = [sum(1 for _ in file.lines()) for file in files]
            file, count = next(pair for pair in zip(files, counts, strict=True) if pair[1] != first)
            cause = f"the line counts differ: it has {count}, and {files[0].path} has {first}"
            raise InputError(file.path, cause, min(count, first) + 1)


class ParallelDocument:
    names_target = False

    def __init__(self, source: LineFile, draft: LineFile, languages: Languages = DEFAULT_PAIR) -> None:
        self._source, self._draft, self.languages = source, draft, languages

    def pairs(self) -> list[Languages | None]:
        return [None]

    def segments(self) -> Iterator[Unit]:
        pairs = enumerate(parallel_lines([self._source, self._draft]), start=1)
        return (Unit(source, draft, id=str(line), line=line) for line, (source, draft) in pairs)

    def render(self, results: Iterable[Result]) -> Iterator[bytes]:
        yield self._draft.bom
        outputs = (result.output for result in results)
        for number, (line, line_end) in enumerate(self._draft.lines(), start=1):
            yield self._draft.encode(next(outputs, line) + line_end, number)
