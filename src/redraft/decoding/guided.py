"""Greedy decoding that expects the draft, and so checks many pieces in each call of the model."""

from rapidfuzz.distance import Postfix

from redraft.decoding.protocols import Pieces, ScorerState

_CONTEXT = 4


def guided_greedy(state: ScorerState, draft: Pieces, keep_bonus: float, stride: int = 16) -> Pieces | None:
    """Decode up to the end piece, which closes `draft`. None if the output runs on and on.

    The draft's next piece gets `keep_bonus` on top of its log probability. The result is that of plain greedy
    decoding with the same bonus: `stride` changes only the number of calls.
    """
    output: Pieces = ()
    cursor = 0
    while len(output) < 2 * len(draft) + 10:
        guess = draft[cursor : cursor + stride]
        rows = state.next_log_probs([output + guess[:length] for length in range(len(guess))])
        for expected, row in zip(guess, rows, strict=True):
            best = int(row.argmax())
            piece = expected if row[expected] + keep_bonus >= row[best] else best
            output += (piece,)
            if piece == draft[-1]:
                return output
            if piece != expected:
                cursor = resume_at(output, draft, cursor)
                break
            cursor += 1
    return None


def resume_at(output: Pieces, draft: Pieces, cursor: int) -> int:
    """Where the output has got to in the draft: after the best match of its last pieces, if there is one."""

    def agreement(position: int) -> tuple[int, int]:
        return Postfix.similarity(output[-_CONTEXT:], draft[:position]), -abs(position - cursor)

    position = max(range(cursor, len(draft)), key=agreement)
    return position if agreement(position)[0] else cursor
