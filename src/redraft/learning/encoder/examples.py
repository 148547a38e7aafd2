"""Labelled sentences as the parser's inputs and targets, in batches."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from redraft.core.trees import ABSENT, CONTINUES, POS, RELATION, split_words
from redraft.learning.encoder.treebanks import FEATURES, Labels, Sentence
from redraft.models.encoder.model import Encoder
from redraft.models.encoder.parser_inputs import parser_inputs

IGNORED = -100

_RAREST_VALUE = 0.0001
_WORDS_IN_BATCH = 700


class Example(NamedTuple):
    """A row for the root and for each word. `targets` has a column for each feature, and then for the two links."""

    means: Tensor
    lasts: Tensor
    spellings: Tensor
    targets: Tensor
    language: int


class Batch(NamedTuple):
    means: Tensor
    lasts: Tensor
    spellings: Tensor
    languages: Tensor
    is_word: Tensor
    targets: Tensor


class Conventions:
    """What the treebanks annotate. One that leaves out what another of its language has must not teach its absence."""

    def __init__(self, labelled: Sequence[tuple[Sentence, list[Labels]]]) -> None:
        values: defaultdict[str, Counter[str]] = defaultdict(Counter)
        annotated: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for sentence, labels in labelled:
            for features, _, _ in labels:
                annotated[sentence.treebank, features[POS]].update(features.keys())
                for name, value in features.items():
                    values[name][value] += 1
        least = _RAREST_VALUE * values[POS].total()
        self.features = {
            name: [ABSENT, *sorted(value for value, count in values[name].items() if count >= least)]
            for name in (POS, RELATION, CONTINUES, *FEATURES)
        }
        self._shares = {key: {name: count[name] / count[POS] for name in FEATURES} for key, count in annotated.items()}
        self._best: defaultdict[tuple[str, str, str], float] = defaultdict(float)
        for (treebank, pos), shares in self._shares.items():
            for name, share in shares.items():
                key = treebank.partition("_")[0], pos, name
                self._best[key] = max(self._best[key], share)

    def targets(self, sentence: Sentence, labels: Labels) -> list[int]:
        row, pos = [], labels.features[POS]
        shares = self._shares[sentence.treebank, pos]
        for name, values in self.features.items():
            value = labels.features.get(name, ABSENT)
            is_left_out = value == ABSENT and shares.get(name, 1.0) < self._best[sentence.language, pos, name] / 2
            row.append(IGNORED if is_left_out or value not in values else values.index(value))
        return [*row, *(0 if link is None else link + 1 for link in (labels.head, labels.agrees_with))]


def example_of(sentence: Sentence, labels: Sequence[Labels], encoder: Encoder, conventions: Conventions) -> Example:
    inputs = parser_inputs(encoder.encode(sentence.text), split_words(sentence.text), sentence.language)
    rows = [conventions.targets(sentence, one) for one in labels]
    return Example(
        torch.from_numpy(inputs.means).bfloat16(),
        torch.from_numpy(inputs.lasts).bfloat16(),
        torch.from_numpy(inputs.spellings).int(),
        torch.tensor([[IGNORED] * len(rows[0]), *rows], dtype=torch.int16),
        encoder.config.languages.index(sentence.language),
    )


def epoch_of(examples: Sequence[Example], chance: random.Random) -> list[list[Example]]:
    """Batches of similar lengths. A language counts by the square root of its words, which helps the small ones."""
    words: Counter[int] = Counter()
    for example in examples:
        words[example.language] += len(example.targets)
    scale = words.total() / sum(count**0.5 for count in words.values())
    drawn = [one for one in examples for _ in range(int(scale / words[one.language] ** 0.5 + chance.random()))]
    drawn.sort(key=lambda example: len(example.targets) + 2 * chance.random())
    batches = list(_cut(drawn))
    chance.shuffle(batches)
    return batches


def _cut(examples: Sequence[Example]) -> Iterator[list[Example]]:
    batch: list[Example] = []
    for example in examples:
        if batch and len(example.targets) * (len(batch) + 1) > _WORDS_IN_BATCH:
            yield batch
            batch = []
        batch.append(example)
    yield batch


def padded(examples: Sequence[Example]) -> Batch:
    means, lasts, spellings, targets, languages = zip(*examples, strict=True)
    return Batch(
        pad_sequence(list(means), batch_first=True).float(),
        pad_sequence(list(lasts), batch_first=True).float(),
        pad_sequence(list(spellings), batch_first=True).long(),
        torch.tensor(languages),
        pad_sequence([torch.ones(len(rows), dtype=torch.bool) for rows in targets], batch_first=True),
        pad_sequence(list(targets), batch_first=True, padding_value=IGNORED).long(),
    )
