"""Line-parallel text: line n of one file goes with line n of the others."""

from collections.abc import Iterable, Iterator, Sequence

from redraft.errors import InputError
from redraft.formats.files import TextFile
from redraft.formats.languages import DEFAULT_PAIR, Languages
from redraft.formats.units import Unit
from redraft.segment import Result


def parallel_lines(files: Sequence[TextFile]) -> list[tuple[str, ...]]:
    columns = [[line for line, _ in file.lines()] for file in files]
    for file, lines in zip(files, columns, strict=True):
        if len(lines) != len(columns[0]):
            cause = f"the line counts differ: it has {len(lines)}, and {files[0].path} has {len(columns[0])}"
            raise InputError(file.path, cause, min(len(lines), len(columns[0])) + 1)
    return list(zip(*columns, strict=True))


class ParallelDocument:
    def __init__(self, source: TextFile, draft: TextFile, languages: Languages = DEFAULT_PAIR) -> None:
        self._draft, self.languages = draft, languages
        self._pairs = parallel_lines([source, draft])

    def segments(self) -> Iterator[Unit]:
        return (
            Unit(source, draft, id=str(line), line=line) for line, (source, draft) in enumerate(self._pairs, start=1)
        )

    def render(self, results: Iterable[Result]) -> Iterator[bytes]:
        yield self._draft.bom
        for number, ((_, line_end), result) in enumerate(zip(self._draft.lines(), results, strict=True), start=1):
            yield self._draft.encode(result.output + line_end, number)
