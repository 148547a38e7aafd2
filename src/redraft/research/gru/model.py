"""A recurrent model, run by PyTorch. The step symbol stays in here."""

from collections.abc import Sequence
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import linear, logsigmoid
from torch.nn.utils.rnn import pad_sequence

from redraft.core.arrays import Floats
from redraft.core.errors import InputError
from redraft.core.options import Device
from redraft.core.ports import Hint
from redraft.models.config import CONFIG_FILE, ModelConfig
from redraft.models.folder import read_weights
from redraft.models.scheduling import Batcher
from redraft.models.seq2seq.prompts import Prompt
from redraft.models.seq2seq.protocols import Pieces, ScorerState
from redraft.models.seq2seq.scoring_model import ScoringModel
from redraft.research.gru.network import STEP, Context, Gru, GruConfig

GRU_WEIGHTS = "network"
# Further steps are not followed once they are this improbable, in nats.
_LEAST_REACH = -6.0
# Smaller ones would underflow.
_LEAST_LOGIT = -60.0
_BATCH = 16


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

    def __init__(self, folder: Path, device: Device) -> None:
        super().__init__(folder)
        self._reader = _Reader(load_gru(folder).eval().requires_grad_(False))

    def _new_state(self, source: str, hints: Sequence[Hint], draft: str | None) -> "_Tree":
        prompt = self.prompt(source, hints, draft)
        terms = [piece for hint in hints for piece in self.tokenizer.encode(hint.target)]
        likely = [*prompt.pieces, *self.pieces(draft or ""), *terms]
        return _Tree(self._reader, prompt, likely, self.tokenizer.start)


class _Request(NamedTuple):
    """Pieces to read, each in a state and with hard attention at a position, which cannot pass the `last`."""

    contexts: list[Context]
    last: int
    pieces: list[int]
    states: Floats
    positions: list[int]


class _Chain(NamedTuple):
    """After a piece, a row for each number of steps. `stays` is the log probability of that number."""

    states: Floats
    outputs: Floats
    stays: Floats


class _Reader:
    """Reads for many segments at once, since fetching the weights takes longer than using them."""

    def __init__(self, network: Gru) -> None:
        self.network, self.written = network, np.flatnonzero(network.written.numpy())
        self._output_layer = network.embedding.weight[network.written], network.output_bias[network.written]
        self.read = Batcher(self._read, _BATCH)

    def _read(self, requests: Sequence[_Request]) -> list[list[tuple[_Chain, Floats]]]:
        """For each piece, its chain and the logits of the `written` pieces."""
        owners = [request for request in requests for _ in request.pieces]
        contexts = list(map(_stacked, zip(*(owner.contexts for owner in owners), strict=True)))
        symbols = torch.tensor([piece for request in requests for piece in request.pieces])
        positions = torch.tensor([position for request in requests for position in request.positions])
        states = torch.from_numpy(np.concatenate([request.states for request in requests]))
        rows, last = torch.arange(len(owners)), torch.tensor([owner.last for owner in owners])
        reach, links = torch.zeros(len(owners)), []
        while len(rows):
            outputs, states = self.network(symbols[:, None], positions[:, None], contexts, states)
            step = torch.full_like(reach, -torch.inf)
            if self.network.config.is_hard:
                step = torch.where(positions < last[rows], self.network.step_logits(outputs[:, 0]), step)
            links.append((rows, states, outputs[:, 0], reach + logsigmoid(-step)))
            reach = reach + logsigmoid(step)
            if not (going := reach > _LEAST_REACH).all():
                rows, states, positions, reach = rows[going], states[going], positions[going], reach[going]
                contexts = [context.of(going) for context in contexts]
            symbols, positions = torch.full_like(rows, STEP), positions + 1
        rows, states, outputs, stays = map(torch.cat, zip(*links, strict=True))
        chains = _Chain(states.numpy(), outputs.numpy(), stays.numpy())
        logits = linear(outputs, *self._output_layer).numpy()
        own_links = (np.flatnonzero(rows.numpy() == row) for row in range(len(owners)))
        answers = ((_Chain(*(column[own] for column in chains)), logits[own]) for own in own_links)
        return [list(islice(answers, len(request.pieces))) for request in requests]


def _stacked(contexts: Sequence[Context]) -> Context:
    def padded(tensors: Sequence[Tensor]) -> Tensor:
        return pad_sequence([tensor[0] for tensor in tensors], batch_first=True)

    states, keys, real = zip(*contexts, strict=True)
    return Context(padded(states), None if keys[0] is None else padded(keys), padded(real))


class _Node(NamedTuple):
    """After a prefix. `offsets` turn logits into log probabilities, and `log_probs` are summed over the chain."""

    chain: _Chain
    position: int
    offsets: Floats
    log_probs: Floats


class _Tree(ScorerState):
    """The state of one input. Its columns are the pieces that the network was trained on, and the `likely`."""

    def __init__(self, reader: _Reader, prompt: Prompt, likely: Sequence[int], start: int) -> None:
        network, self._reader, self._start, self._last = reader.network, reader, start, len(prompt.draft) - 2
        self._contexts, self._first = network.encode(torch.tensor([prompt.draft[1:]]), torch.tensor([prompt.pieces]))
        self._embedding, self._bias = network.embedding.weight.numpy(), network.output_bias.numpy()
        self._unwritten = np.setdiff1d(likely, reader.written)
        self._pieces = np.concatenate([reader.written, self._unwritten])
        self._nodes: dict[Pieces, _Node] = {}

    def next_log_probs(self, prefixes: Sequence[Pieces]) -> Floats:
        missing: dict[Pieces, None] = {}
        for prefix in prefixes:
            while prefix not in self._nodes and prefix not in missing:
                missing[prefix], prefix = None, prefix[:-1]
        for _, level in groupby(sorted(missing, key=len), len):
            self._grow(list(level))
        rows = np.empty((len(prefixes), len(self._embedding)), dtype=np.float32)
        for row, prefix in zip(rows, prefixes, strict=True):
            known = self._nodes[prefix].log_probs
            row[:], row[self._pieces] = known.min(), known
        return rows

    def _grow(self, prefixes: Sequence[Pieces]) -> None:
        states, positions = zip(*map(self._before, prefixes), strict=True)
        pieces = [prefix[-1] if prefix else self._start for prefix in prefixes]
        answers = self._reader.read(_Request(self._contexts, self._last, pieces, np.stack(states), list(positions)))
        for prefix, position, (chain, logits) in zip(prefixes, positions, answers, strict=True):
            logits = np.hstack([logits, self._logits(chain, self._unwritten)])
            highest = logits.max(axis=1)
            weights = np.exp(np.maximum(logits - highest[:, None], _LEAST_LOGIT))
            offsets = chain.stays - np.log(weights.sum(axis=1))
            self._nodes[prefix] = _Node(chain, position, offsets - highest, np.log(np.exp(offsets) @ weights))

    def _before(self, prefix: Pieces) -> tuple[Floats, int]:
        """The state and position in which the prefix's last piece was most likely written."""
        if not prefix:
            return self._first[0].numpy(), 0
        parent = self._nodes[prefix[:-1]]
        steps = int((self._logits(parent.chain, prefix[-1]) + parent.offsets).argmax())
        return parent.chain.states[steps], parent.position + steps

    def _logits(self, chain: _Chain, pieces: int | NDArray[np.intp]) -> Floats:
        logits: Floats = chain.outputs @ self._embedding[pieces].T + self._bias[pieces]
        return logits
