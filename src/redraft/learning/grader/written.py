"""Cases from the sentences in sentences.txt, which cover fields and languages that the table of senses does not."""

import re
from collections.abc import Iterator
from pathlib import Path

from redraft.core.entries import Entry
from redraft.core.spans import Span
from redraft.learning.grader.cases import Case, Kind, weight_of_other_sense

_SENTENCES = Path(__file__).with_name("sentences.txt")
_MARKED = re.compile(r"\[(.+?)\]")
# They are few, but more varied than the sentences of parallel text.
_WEIGHT = 4.0


def written_cases(language: str) -> Iterator[Case]:
    for line in _SENTENCES.read_text(encoding="utf-8").splitlines():
        if not line.startswith(f"{language} |"):
            continue
        _, marked_source, marked_draft, accepted, rejected = (field.strip() for field in line.split("|"))
        (source, term), (draft, span) = _unmarked(marked_source), _unmarked(marked_draft)
        word = term.of(source).lower() if term else source
        for target in filter(None, accepted.split(", ")):
            yield Case(Kind.SYNONYM, language, source, draft, Entry(word, target), span, weight=_WEIGHT)
        for entry in (Entry(word, target) for target in rejected.split(", ") if target):
            kind, weight = (Kind.OTHER_SENSE, weight_of_other_sense(entry)) if span else (Kind.OMITTED, 1.0)
            yield Case(kind, language, source, draft, entry, span, weight=_WEIGHT * weight)


def _unmarked(text: str) -> tuple[str, Span | None]:
    match = _MARKED.search(text)
    return _MARKED.sub(r"\1", text), match and Span(match.start(), match.end() - 2)
