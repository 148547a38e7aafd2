"""How a recurrent network starts, what it is trained to do, and how it is stored."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from pathlib import Path

import torch
from safetensors.torch import save
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, rms_norm

from redraft.learning.networks.transformer import PADDING, Network
from redraft.learning.training.architecture import Architecture
from redraft.learning.training.base import SCRATCH
from redraft.learning.training.encoding import Encoded
from redraft.learning.training.objectives import Objective
from redraft.models.seq2seq.protocols import Pieces
from redraft.research.gru.model import GRU_WEIGHTS, load_gru
from redraft.research.gru.network import STEP, Gru, GruConfig
from redraft.research.levt.expert import common_places


class GruArchitecture(Architecture):
    network: Gru
    keeps_prefix = False

    @classmethod
    def read(cls, folder: Path) -> Gru:
        return load_gru(folder)

    def files(self) -> dict[str, bytes]:
        state = self.network.state_dict()
        weights = {name: one.half() if one.is_floating_point() else one for name, one in state.items()}
        return {f"{GRU_WEIGHTS}.safetensors": save({name: one.cpu().contiguous() for name, one in weights.items()})}

    def objective(self, pieces: Collection[int]) -> Objective:
        self.network.written[list(pieces)] = True
        return NextSymbol(self.network, self.recipe, pieces)

    @torch.no_grad()
    def _network_from(self, base: Network) -> Gru:
        """Of a GRU it takes all weights that fit, and of a pretrained Transformer the embedding's main directions."""
        recipe, reads_draft = self.recipe, self.recipe.draft_input == "encoder"
        width = base.config.width if isinstance(base, Gru) else min(recipe.width, base.config.width)
        network = Gru(GruConfig(base.config.vocabulary, width, reads_draft, recipe.source_input, recipe.attention))
        if isinstance(base, Gru):
            shapes = {name: one.shape for name, one in network.state_dict().items()}
            fitting = {name: one for name, one in base.state_dict().items() if one.shape == shapes.get(name)}
            network.load_state_dict(fitting, strict=False)
        elif recipe.base != SCRATCH:
            table = base.embedding.weight - base.embedding.weight.mean(0)
            _, directions = torch.linalg.eigh(table.T @ table)
            main = table @ directions[:, -width:]
            network.embedding.weight.copy_(rms_norm(main / main.std(0).clamp(min=1e-6), [width]))
        return network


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
