"""Greedy decoding that expects the draft, and so checks many pieces in each call of the model."""

from rapidfuzz.distance import Postfix

from redraft.models.seq2seq.protocols import Pieces, ScorerState

STRIDE = 32

_CONTEXT = 4
# How many pieces to guess when the output ends with none, one, or more of the draft's in a row. A wrong guess wastes
# its rows, and a short one a call. Tuned on wmt-pbmt dev.
_GUESSED = (0, 6, 20)


def guided_greedy(state: ScorerState, draft: Pieces, keep_bonus: float, stride: int = STRIDE) -> Pieces | None:
    """Decode up to the end piece, which closes `draft`. None if the output runs on and on.

    The draft's next piece gets `keep_bonus` on top of its log probability. The result is that of plain greedy
    decoding with the same bonus: `stride`, the most prefixes in one call, changes only the number of calls.
    """
    output: Pieces = ()
    cursor, longest = 0, 2 * len(draft) + 10
    while len(output) < longest:
        guess = _guess(output, draft, cursor)[: min(stride, longest - len(output)) - 1]
        choices = state.next_choices([output + guess[:length] for length in range(len(guess) + 1)], draft)
        for guessed, best, behind in zip((*guess, None), *choices, strict=True):
            expected = draft[cursor]
            piece = expected if behind[cursor] <= keep_bonus else best
            output += (piece,)
            if piece == draft[-1]:
                return output
            cursor = cursor + 1 if piece == expected else _resume_at(output, draft, cursor)
            if piece != guessed:
                break
    return None


def _guess(output: Pieces, draft: Pieces, cursor: int) -> Pieces:
    """What follows the output's last pieces in the draft. That may be behind the cursor, where words have moved."""
    if output == draft[: len(output)]:
        return draft[len(output) : -1]
    matched, position = _best_match(output, draft, range(len(draft)), cursor)
    return draft[position:-1][: _GUESSED[min(matched, len(_GUESSED) - 1)]]


def _resume_at(output: Pieces, draft: Pieces, cursor: int) -> int:
    """Where the output has got to in the draft: after the best match of its last pieces, if there is one."""
    matched, position = _best_match(output, draft, range(cursor, len(draft)), cursor)
    return position if matched else cursor


def _best_match(output: Pieces, draft: Pieces, positions: range, cursor: int) -> tuple[int, int]:
    """The most of the output's last pieces that stand before one of the positions, and the nearest such position."""
    lengths = {
        at: Postfix.similarity(output[-_CONTEXT:], draft[:at]) for at in positions if draft[at - 1] == output[-1]
    }
    position = max(lengths, key=lambda at: (lengths[at], -abs(at - cursor)), default=cursor)
    return lengths.get(position, 0), position
