"""What a recurrent network is trained to do."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from redraft.learning.networks.transformer import PADDING
from redraft.learning.training.encoding import Encoded
from redraft.learning.training.objectives import Objective
from redraft.learning.training.recipe import Recipe
from redraft.models.seq2seq.protocols import Pieces
from redraft.research.gru.network import STEP, Gru
from redraft.research.levt.expert import common_places


def with_steps(draft: Pieces, output: Pieces) -> list[int]:
    """The output, with steps that bring hard attention to each piece that it keeps, and on again after it.

    New pieces come before the steps, so that attention is on what they replace. Both have start and end pieces.
    """
    symbols = [output[0]]
    for (left, first), (right, last) in pairwise(zip(*common_places(draft, output), strict=True)):
        symbols += [*[STEP] * bool(left), *output[first + 1 : last], *[STEP] * (right - left - 1), output[last]]
    return symbols


class NextSymbol(Objective):
    """The loss is for each piece of the output, steps included, so that it compares with soft attention's."""

    network: Gru

    def __init__(self, network: Gru, recipe: Recipe, pieces: Collection[int]) -> None:
        super().__init__(network, recipe, pieces)
        network.written[self.pieces] = True

    def forward(self, batch: Sequence[Encoded]) -> Tensor:
        network, is_hard = self.network, self.network.config.is_hard
        symbols = self._padded([with_steps(one.draft, one.output) if is_hard else one.output for one in batch])
        inputs, wanted = symbols[:, :-1], symbols[:, 1:]
        drafts, sources = self._padded([one.draft[1:] for one in batch]), self._padded([one.input for one in batch])
        outputs, _ = network(inputs, (inputs == STEP).cumsum(1), *network.encode(drafts, sources))
        is_piece, real = wanted >= 0, wanted != PADDING
        loss = self._piece_loss(self._logits(outputs[is_piece]), wanted[is_piece])
        if not is_hard:
            return loss
        logits, steps = network.step_logits(outputs[real]), (wanted[real] == STEP).float()
        return loss + binary_cross_entropy_with_logits(logits, steps, reduction="sum") / is_piece.sum()
