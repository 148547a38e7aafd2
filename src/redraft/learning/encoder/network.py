"""The parser in PyTorch. `models/encoder/analyser.py` runs the same arithmetic."""

import torch
from safetensors.torch import save
from torch import Tensor, nn

from redraft.learning.encoder.pretrained import int8_rows
from redraft.learning.networks.layers import MASKED
from redraft.learning.networks.quantisation import quantised
from redraft.models.encoder.config import EncoderConfig
from redraft.models.encoder.parser_inputs import LONGEST_LINK, SPELLING_BUCKETS, link_lengths

_SPELLING_WIDTH = 48
_LINK_WIDTH = 128
_DROPOUT = 0.1
# Of the clues to a word's spelling, so that the parser does not rely on having seen the word.
_CLUE_DROPOUT = 0.2


class Parser(nn.Module):
    def __init__(self, config: EncoderConfig, layers: nn.ModuleList) -> None:
        super().__init__()
        self.parser, self.dropout = layers, nn.Dropout(_DROPOUT)
        self.languages = nn.Parameter(torch.zeros(len(config.languages), config.width))
        self.spelling = nn.Parameter(torch.zeros(SPELLING_BUCKETS, _SPELLING_WIDTH))
        self.extras = nn.Linear(config.width + _SPELLING_WIDTH, config.width)
        self.features = nn.Linear(config.width, sum(map(len, config.features.values())))
        # A query and a key each, for a word's head and for what it agrees with.
        self.links = nn.Linear(config.width, 4 * _LINK_WIDTH)
        self.link_biases = nn.Parameter(torch.zeros(2, 2 * LONGEST_LINK + 2))
        self.extras.weight.data[:, : config.width] = 0
        for layer in layers:
            layer.dropout = self.dropout

    def forward(
        self, means: Tensor, lasts: Tensor, spellings: Tensor, languages: Tensor, is_word: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The logits of all features, [batch, words, values], and of both links, [batch, 2, words, words]."""
        kept = nn.functional.dropout(torch.ones(*spellings.shape, 1), _CLUE_DROPOUT, self.training)
        spelling = (nn.functional.embedding(spellings, self.spelling) * kept).sum(dim=2)
        states = means + self.languages[languages, None] + self.extras(torch.cat([lasts, spelling], dim=-1))
        padding = torch.where(is_word, 0.0, MASKED)[:, None, None]
        for layer in self.parser:
            states = layer(states, padding)
        states = self.dropout(states)
        batch, length = is_word.shape
        queries, keys = self.links(states).view(batch, length, 2, 2, -1).permute(2, 0, 3, 1, 4)
        links = (queries @ keys.transpose(-1, -2)).float() / _LINK_WIDTH**0.5
        links = links + self.link_biases[:, link_lengths(length)] + padding + MASKED * torch.eye(length)
        return self.features(states).float(), links

    def files(self) -> dict[str, bytes]:
        weights = quantised(self)
        tables = {name: weights.pop(name) for name in ("languages", "link_biases")}
        tables |= int8_rows("spelling", weights.pop("spelling"), largest=15)
        return {"parser.safetensors": save(weights), "parser-tables.safetensors": save(tables)}
