"""The running text of a segment and its translation: without markup and literals, in passages that a model can read."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from redraft.core.protecting import protected_spans
from redraft.core.spans import Span
from redraft.core.stand_ins import PLACEHOLDER
from redraft.languages.language import Language
from redraft.markup import icu
from redraft.markup.concealing import Concealed
from redraft.markup.literals.finding import literals_of
from redraft.markup.literals.pairs import Certainty, Literal
from redraft.markup.masking import plain_text, written_span
from redraft.terms.passages import passages

# "PowerPoint" and "iPhone" are spelled like code, but "userName" is not spelled like a product.
_PRODUCT = re.compile(r"[a-z]?[A-Z][A-Za-z0-9]*")
_WORD = re.compile(r"[^\W\d_]{2}")


@dataclass(frozen=True, slots=True)
class Prose:
    """A passage of one branch of a text. A source has the `names` that its translation keeps."""

    written: str
    branch: icu.Branch
    # Where the passage lies in the branch's plain text, and where the branch itself does.
    passage: Span
    own: Span
    concealed: Concealed
    names: Sequence[Span]

    @property
    def text(self) -> str:
        return self.concealed.text

    def written_span(self, span: Span) -> Span | None:
        """Where the segment has a stretch of the text. None for words that belong to another branch."""
        plain = self.concealed.original_span(span).shifted(self.passage.start)
        if not self.own.contains(plain):
            return None
        return plain if self.own.length == len(self.written) else written_span(self.written, self.branch, plain)


class _Side(NamedTuple):
    written: str
    branch: icu.Branch
    plain: str
    own: Span

    def prose(self, passage: Span, hidden: list[Span], names: list[Span], protect: Sequence[str]) -> Prose:
        text = passage.of(self.plain)
        concealed = _concealed(text, hidden + protected_spans(text, protect))
        shown = (span for span in names if not any(map(span.overlaps, concealed.hidden)))
        growths = [(span.start, span.length - 1) for span in concealed.hidden]
        moved = [span.shifted(-sum(growth for start, growth in growths if start < span.start)) for span in shown]
        return Prose(self.written, self.branch, passage, self.own, concealed, moved)


def prose_pairs(source: str, target: str, language: Language, protect: Sequence[str]) -> Iterator[tuple[Prose, Prose]]:
    """`language` is the target's. A passage that has been left untranslated is passed over."""
    in_target = icu.branches(target)
    for path, branch in icu.branches(source).items():
        if not (other := icu.counterpart(path, in_target)):
            continue
        left = _Side(source, branch, *plain_text(source, branch))
        right = _Side(target, other, *plain_text(target, other))
        for passage in passages(left.plain, right.plain):
            texts = passage.source.of(left.plain), passage.draft.of(right.plain)
            if not (passage.exact and all(map(_WORD.search, texts))) or texts[0].split() == texts[1].split():
                continue
            literals = list(literals_of(*texts, capitalises_nouns=language.code == "de"))
            code = [literal for literal in literals if _is_code(literal, texts[0])]
            names = [one for one in literals if one.certainty is Certainty.PHRASE and one not in code]
            in_source, in_names = ([span for one in some for span in one.in_source] for some in (code, names))
            yield (
                left.prose(passage.source, in_source, in_names, protect),
                right.prose(passage.draft, [span for one in code for span in one.in_draft], [], protect),
            )


def _is_code(literal: Literal, source: str) -> bool:
    """The other literals are names, which are terms."""
    text = literal.in_source[0].of(source) if literal.in_source else ""
    if literal.certainty is Certainty.CODE:
        return not (_PRODUCT.fullmatch(text) and not text.istitle())
    return not text[:1].isupper() and not _PRODUCT.match(text)


def _concealed(text: str, spans: Sequence[Span]) -> Concealed:
    hidden: list[Span] = []
    for span in sorted(spans):
        if hidden and span.start <= hidden[-1].end:
            hidden[-1] = Span(hidden[-1].start, max(span.end, hidden[-1].end))
        elif span.length:
            hidden.append(span)
    starts, ends = (0, *(span.end for span in hidden)), (*(span.start for span in hidden), len(text))
    shown = PLACEHOLDER.join(text[start:end] for start, end in zip(starts, ends, strict=True))
    return Concealed(text, shown, tuple(hidden))
