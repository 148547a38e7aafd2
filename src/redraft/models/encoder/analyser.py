"""The encoder as an `Analyser`."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

import numpy as np

from redraft.core.arrays import Floats, dot_products, softmax
from redraft.core.trees import Token, Tree, split_words
from redraft.models.encoder.model import Encoder
from redraft.models.encoder.parser_inputs import link_lengths, parser_inputs
from redraft.models.folder import Weights, read_weights


class EncoderAnalyser:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder, self.languages = encoder, encoder.config.languages
        self._columns = encoder.config.feature_columns
        self.parse = lru_cache(maxsize=128)(self._parse)

    @cached_property
    def _tables(self) -> Weights:
        return read_weights(self._encoder.folder, "parser-tables")

    def _parse(self, text: str, language: str) -> Tree:
        if not (words := split_words(text)):
            return Tree(text, [])
        tables, inputs = self._tables, parser_inputs(self._encoder.encode(text), words, language)
        spellings = tables["spelling.int8"][inputs.spellings] * tables["spelling.scale"][inputs.spellings, None]
        features, links = self._encoder.run(
            "parser",
            states=inputs.means + tables["languages"][self.languages.index(language)],
            extras=np.hstack([inputs.lasts, spellings.sum(axis=1)]),
        )
        heads, agreements = self._link_chances(links)
        chances = {name: softmax(features[1:, columns], axis=1) for name, columns in self._columns.items()}
        tokens = [
            Token(
                index,
                *word,
                _Chances(self._encoder.config.features, chances, index),
                _likeliest(heads[index]),
                _likeliest(agreements[index]),
                agreements[index, 1:].tolist(),
            )
            for index, word in enumerate(words)
        ]
        return Tree(text, tokens)

    def _link_chances(self, links: Floats) -> Floats:
        """For heads and for agreement, from each word to the root and to each word: [2, words, 1 + words]."""
        queries, keys = links.reshape(len(links), 2, 2, -1).transpose(1, 2, 0, 3)
        scores = dot_products(queries, keys) / queries.shape[-1] ** 0.5
        scores += self._tables["link_biases"][:, link_lengths(len(links))]
        scores[:, *np.diag_indices(len(links))] = -np.inf
        return softmax(scores[:, 1:], axis=2)


def _likeliest(chances: Floats) -> int | None:
    column = int(chances.argmax())
    return column - 1 if column else None


class _Chances(Mapping[str, Mapping[str, float]]):
    """One word's row of the parser's output. Most features of most words are never asked for."""

    def __init__(self, values: Mapping[str, list[str]], chances: Mapping[str, Floats], index: int) -> None:
        self._values, self._chances, self._index = values, chances, index
        self._named: dict[str, dict[str, float]] = {}

    def __getitem__(self, name: str) -> Mapping[str, float]:
        if name not in self._named:
            self._named[name] = dict(zip(self._values[name], self._chances[name][self._index].tolist(), strict=True))
        return self._named[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)
