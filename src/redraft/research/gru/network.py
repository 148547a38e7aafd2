"""The recurrent post-editors of Junczys-Dowmunt's 2018 slides, equations 1 to 6."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import torch
from torch import Tensor, nn

from redraft.learning.networks.layers import MASKED
from redraft.learning.networks.transformer import PADDING, Network

# The symbol that moves hard attention to the draft's next piece.
STEP = -2


@dataclass(frozen=True, slots=True)
class GruConfig:
    """Soft attention is on each input that the network reads, and hard attention on the draft."""

    vocabulary: int
    width: int
    reads_draft: bool
    reads_source: bool
    attention: Literal["soft", "hard", "both"]

    @property
    def is_hard(self) -> bool:
        return self.attention != "soft"


class Context(NamedTuple):
    """An input as the decoder sees it: a state for each piece, what soft attention compares, and which are real."""

    states: Tensor
    keys: Tensor | None
    real: Tensor

    def of(self, rows: Tensor) -> "Context":
        return Context(self.states[rows], None if self.keys is None else self.keys[rows], self.real[rows])


class Encoder(nn.Module):
    """A GRU in each direction. The embedding is added to one, so that copying a piece is soon learnt."""

    def __init__(self, width: int, is_attended: bool) -> None:
        super().__init__()
        self.forwards, self.backwards = (nn.GRU(width, width, batch_first=True) for _ in range(2))
        self.key = nn.Linear(2 * width, width) if is_attended else None

    def forward(self, embedded: Tensor, real: Tensor) -> Context:
        # Turning each row round by its own length is much faster on a CPU than packing the batch.
        rows, positions = (torch.arange(size, device=real.device) for size in real.shape)
        turned = rows[:, None], (real.sum(1, keepdim=True) - 1 - positions).clamp(min=0)
        states = torch.cat([self.forwards(embedded)[0] + embedded, self.backwards(embedded[turned])[0][turned]], -1)
        return Context(states, None if self.key is None else self.key(states), real)


class SoftAttention(nn.Module):
    """Bahdanau et al.'s."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query, self.energy = nn.Linear(width, width, bias=False), nn.Linear(width, 1, bias=False)

    def forward(self, state: Tensor, context: Context) -> Tensor:
        energies = self.energy((context.keys + self.query(state)[:, None]).tanh())[..., 0]
        attended: Tensor = (energies + ~context.real * MASKED).softmax(-1)[:, None] @ context.states
        return attended[:, 0]


class Gru(Network):
    """The softmax is in two parts: whether to step, and else which piece. `written` marks those it was trained on."""

    config: GruConfig
    output_bias: Tensor
    output_embedding = None
    written: Tensor

    def __init__(self, config: GruConfig) -> None:
        super().__init__()
        self.config, width, inputs = config, config.width, config.reads_draft + config.reads_source
        attended = inputs * (config.attention != "hard")
        self.embedding, self.dropout = nn.Embedding(config.vocabulary, width), nn.Dropout(0.0)
        self.encoders = nn.ModuleList(Encoder(width, bool(attended)) for _ in range(inputs))
        self.initial = nn.Linear(2 * width * inputs, width)
        input_width = width + 2 * width * config.is_hard
        self.first_cell = nn.GRUCell(input_width, width)
        self.attentions = nn.ModuleList(SoftAttention(width) for _ in range(attended))
        if attended:
            self.second_cell = nn.GRUCell(2 * width * attended, width)
        self.readout = nn.Linear(width + input_width + 2 * width * attended, width)
        self.output_bias = nn.Parameter(torch.zeros(config.vocabulary))
        if config.is_hard:
            self.step_embedding, self.stepping = nn.Parameter(torch.randn(width)), nn.Linear(width, 1)
        self.register_buffer("written", torch.zeros(config.vocabulary, dtype=torch.bool))

    def encode(self, draft: Tensor, source: Tensor) -> tuple[list[Context], Tensor]:
        """The contexts of the inputs that it reads, the draft's first, and the decoder's first state."""
        inputs = [draft] * self.config.reads_draft + [source] * self.config.reads_source
        contexts: list[Context] = [
            encoder(self.dropout(self.embedding(pieces.clamp(min=0))), pieces != PADDING)
            for encoder, pieces in zip(self.encoders, inputs, strict=True)
        ]
        means = [(one.states * one.real[..., None]).sum(1) / one.real.sum(1, keepdim=True) for one in contexts]
        return contexts, self.initial(torch.cat(means, -1)).tanh()

    def forward(
        self, symbols: Tensor, positions: Tensor, contexts: list[Context], state: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Read symbols, with hard attention at `positions`. Returns what makes the logits, and the last state."""
        inputs = self.embedding(symbols.clamp(min=0))
        if self.config.is_hard:
            looked_at = contexts[0].states[torch.arange(len(symbols), device=symbols.device)[:, None], positions]
            inputs = torch.cat([torch.where((symbols == STEP)[..., None], self.step_embedding, inputs), looked_at], -1)
        inputs, steps = self.dropout(inputs), []
        for step_input in inputs.unbind(1):
            state = self.first_cell(step_input, state)
            attended = [attend(state, context) for attend, context in zip(self.attentions, contexts, strict=False)]
            if attended:
                state = self.second_cell(torch.cat(attended, -1), state)
            steps.append(torch.cat([state, *attended], -1))
        read = self.readout(torch.cat([self.dropout(torch.stack(steps, 1)), inputs], -1))
        # The embedding has unit variance, so this keeps the first logits small.
        return read.tanh() * (2 * self.config.width**-0.5), state

    def step_logits(self, outputs: Tensor) -> Tensor:
        logits: Tensor = self.stepping(outputs * self.config.width**0.5)
        return logits[..., 0]
