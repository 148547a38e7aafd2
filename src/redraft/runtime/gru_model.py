"""A recurrent model, run by PyTorch. The step symbol stays in here."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import linear, logsigmoid

from redraft.decoding.protocols import Floats, Hint, Pieces
from redraft.errors import InputError
from redraft.networks.gru import STEP, Gru, GruConfig
from redraft.runtime.config import CONFIG_FILE, ModelConfig
from redraft.runtime.folder import read_weights
from redraft.runtime.prompts import Prompt
from redraft.runtime.scoring_model import ScoringModel

GRU_WEIGHTS = "network"
# Further steps are not followed once they are this improbable, in nats.
_LEAST_REACH = -6.0


def load_gru(folder: Path) -> Gru:
    weights = {name: torch.from_numpy(array) for name, array in read_weights(folder, GRU_WEIGHTS).items()}
    try:
        network = Gru(GruConfig(**ModelConfig.read(folder).network))
        network.load_state_dict(weights)
    except (TypeError, RuntimeError) as error:
        raise InputError(folder / CONFIG_FILE, "its 'network' does not fit the weights") from error
    return network


class GruModel(ScoringModel):
    # It reads piece by piece, so a wrong guess is lost time and a right one saves none.
    stride = 1

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._network = load_gru(folder).eval().requires_grad_(False)

    def _new_state(self, source: str, hints: Sequence[Hint], draft: str | None) -> "_Tree":
        prompt = self.prompt(source, hints, draft)
        terms = [piece for hint in hints for piece in self.tokenizer.encode(hint.target)]
        likely = [*prompt.pieces, *self.pieces(draft or ""), *terms]
        return _Tree(self._network, prompt, likely, self.tokenizer.start)


class _Node(NamedTuple):
    """After a prefix, for each number of steps: the state and the place of hard attention.

    For each column: its log probability over all numbers of steps, and the number that it is likeliest after.
    """

    states: Tensor
    positions: Tensor
    log_probs: Tensor
    steps: Tensor


class _Tree:
    """The `ScorerState` of one input. Its columns are the pieces that the network was trained on, and the `likely`."""

    def __init__(self, network: Gru, prompt: Prompt, likely: Sequence[int], start: int) -> None:
        self._network, self._start, self._last = network, start, len(prompt.draft) - 2
        self._contexts, self._first = network.encode(torch.tensor([prompt.draft[1:]]), torch.tensor([prompt.pieces]))
        self._pieces = network.written.index_fill(0, torch.tensor(likely), True).nonzero()[:, 0]
        self._output = network.embedding.weight[self._pieces], network.output_bias[self._pieces]
        self._nodes: dict[Pieces, _Node] = {}

    def next_log_probs(self, prefixes: Sequence[Pieces]) -> Floats:
        missing: dict[Pieces, None] = {}
        for prefix in prefixes:
            while prefix not in self._nodes and prefix not in missing:
                missing[prefix], prefix = None, prefix[:-1]
        for _, level in groupby(sorted(missing, key=len), len):
            self._grow(list(level))
        known = torch.stack([self._nodes[prefix].log_probs for prefix in prefixes]).numpy()
        rows: Floats = np.repeat(known.min(axis=1, keepdims=True), self._network.config.vocabulary, axis=1)
        rows[:, self._pieces.numpy()] = known
        return rows

    def _grow(self, prefixes: Sequence[Pieces]) -> None:
        state, position = map(torch.stack, zip(*map(self._before, prefixes), strict=True))
        symbol = torch.tensor([prefix[-1] if prefix else self._start for prefix in prefixes])
        reach, chain = torch.zeros(len(prefixes)), []
        while reach.max() > _LEAST_REACH:
            output, state = self._network(symbol[:, None], position[:, None], self._contexts, state)
            step = torch.full_like(reach, -torch.inf)
            if self._network.config.is_hard:
                step = torch.where(position < self._last, self._network.step_logits(output[:, 0]), step)
            chain.append((state, position, output[:, 0], reach + logsigmoid(-step)))
            symbol, position = torch.full_like(symbol, STEP), (position + 1).clamp(max=self._last)
            reach = reach + logsigmoid(step)
        states, positions, outputs, stays = (torch.stack(column, 1) for column in zip(*chain, strict=True))
        joint = linear(outputs, *self._output).log_softmax(-1) + stays[..., None]
        nodes = map(_Node, states, positions, joint.logsumexp(1), joint.max(1).indices)
        self._nodes.update(zip(prefixes, nodes, strict=True))

    def _before(self, prefix: Pieces) -> tuple[Tensor, Tensor]:
        """The state in which the prefix's last piece was most likely written."""
        if not prefix:
            return self._first[0], torch.tensor(0)
        parent = self._nodes[prefix[:-1]]
        steps = parent.steps[min(int(torch.searchsorted(self._pieces, prefix[-1])), len(self._pieces) - 1)]
        return parent.states[steps], parent.positions[steps]
