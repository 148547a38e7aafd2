"""Line-parallel text: line n of one file goes with line n of the others."""

from collections.abc import Iterable, Iterator, Sequence

from redraft.errors import InputError
from redraft.formats.files import TextFile
from redraft.formats.languages import DEFAULT_PAIR, Languages
from redraft.formats.units import Unit
from redraft.segment import Result


def parallel_lines(files: Sequence[TextFile]) -> list[tuple[str, ...]]:
    """Blank lines beyond the end of another file do not count."""
    columns = [[line for line, _ in file.lines()] for file in files]
    shortest = min(map(len, columns))
    if any(line.strip() for lines in columns for line in lines[shortest:]):
        file, lines = next(pair for pair in zip(files, columns, strict=True) if len(pair[1]) != len(columns[0]))
        cause = f"the line counts differ: it has {len(lines)}, and {files[0].path} has {len(columns[0])}"
        raise InputError(file.path, cause, min(len(lines), len(columns[0])) + 1)
    return list(zip(*columns, strict=False))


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
        outputs = (result.output for result in results)
        for number, (line, line_end) in enumerate(self._draft.lines(), start=1):
            yield self._draft.encode(next(outputs, line) + line_end, number)
