"""Full scope: the model post-edits the draft, and its changes are taken word by word."""

from collections.abc import Iterator

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from redraft.decoding.guided import guided_greedy
from redraft.decoding.protocols import Candidate, Pieces, Request
from redraft.editing.hints import hints_for
from redraft.editing.passages import passages
from redraft.runtime.onnx_model import OnnxModel
from redraft.segment import PLACEHOLDER, Change, Span, right_to_left
from redraft.terminology.language import Language
from redraft.terminology.words import tokenize

# Beyond this share of changed words, the output is a new translation or a derailed one.
_MOST_CHANGED = 0.5


class DraftRewriter:
    def __init__(self, model: OnnxModel, language: Language) -> None:
        self._model, self._language = model, language

    def rewrite(self, request: Request) -> Candidate:
        terms = [usage.term for usage in request.usages if not usage.missing]
        changes = []
        for passage in passages(request.source, request.draft):
            draft = passage.draft.of(request.draft)
            if not passage.exact or draft.isupper() or not any(map(str.isalpha, draft)):
                continue
            hints = hints_for(terms, self._language, passage.source)
            state = self._model.start(passage.source.of(request.source), hints, draft)
            if output := guided_greedy(state, self._model.pieces(draft), self._model.config.keep_bonus):
                changes += [
                    Change(span.shifted(passage.draft.start), text) for span, text in self._diff(draft, output[:-1])
                ]
        kept = [span for usage in request.usages for span in usage.admitted]
        candidate = Candidate()
        for change in right_to_left(changes):
            if not any(map(change.span.overlaps, kept)) and not request.check([*candidate.changes, change]):
                candidate.changes.append(change)
        return candidate

    def _diff(self, draft: str, output: Pieces) -> list[Change]:
        """Compared as pieces, words that the tokenizer normalises do not count as changed."""
        tokenizer = self._model.tokenizer
        chunks = [chunk for chunk in tokenizer.chunks(draft) if chunk.pieces]
        words: list[Pieces] = []
        for piece in output:
            if tokenizer.starts_word(piece) or not words:
                words.append(())
            words[-1] += (piece,)
        old = [tokenizer.decode(chunk.pieces) for chunk in chunks]
        new = [tokenizer.decode(word) for word in words]
        if not chunks or tokenizer.unknown in output or Levenshtein.distance(old, new) > _MOST_CHANGED * len(old) + 1:
            return []
        changes = []
        for first, stop, replacement in _differences(old, new):
            # An insertion or deletion takes a neighbour along, which settles the spaces.
            if first == stop or not replacement:
                if first:
                    first, replacement = first - 1, [chunks[first - 1].span.of(draft), *replacement]
                elif stop < len(chunks):
                    stop, replacement = stop + 1, [*replacement, chunks[stop].span.of(draft)]
            span = Span(chunks[first].span.start, chunks[stop - 1].span.end)
            text = " ".join(replacement)
            # Spacing is the draft's own affair.
            if PLACEHOLDER not in span.of(draft) and "".join(span.of(draft).split()) != "".join(replacement):
                changes.append(_trimmed(draft, span, text))
        return [change for change in changes if sum(change.span.overlaps(other.span) for other in changes) <= 1]


def _differences(old: list[str], new: list[str]) -> Iterator[tuple[int, int, list[str]]]:
    done_old = done_new = 0
    for block in Levenshtein.opcodes(old, new).as_matching_blocks():
        if block.a - done_old == block.b - done_new:
            yield from ((done_old + i, done_old + i + 1, [new[done_new + i]]) for i in range(block.a - done_old))
        else:
            yield done_old, block.a, new[done_new : block.b]
        done_old, done_new = block.a + block.size, block.b + block.size


def _trimmed(draft: str, span: Span, text: str) -> Change:
    """Leave out the tokens that open or close both the old text and the new."""
    old = span.of(draft)
    old_edges, new_edges = (
        {0, len(side), *(edge for word in tokenize(side) for edge in word.span)} for side in (old, text)
    )
    start = max(edge for edge in old_edges & new_edges if edge <= Prefix.similarity(old, text))
    same_end = Postfix.similarity(old[start:], text[start:])
    end = max(n for n in range(same_end + 1) if len(old) - n in old_edges and len(text) - n in new_edges)
    return Change(Span(span.start + start, span.end - end), text[start : len(text) - end])
