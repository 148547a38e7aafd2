"""Training the parser, with a checkpoint after each epoch."""

import io
import random
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from redraft.formats.writing import write_atomically
from redraft.learning.encoder.examples import IGNORED, Batch, Example, epoch_of, padded
from redraft.learning.encoder.network import Parser
from redraft.models.encoder.config import EncoderConfig

# Peak learning rates: of the pretrained layers, of the new ones, and of the tables, whose rows are seldom seen.
_LAYER_RATE, _NEW_RATE, _TABLE_RATE = 3e-4, 1e-3, 5e-3
_WARM_UP = 0.03


def fit(
    parser: Parser,
    config: EncoderConfig,
    examples: Sequence[Example],
    epochs: int,
    bfloat16: bool,
    checkpoint: Path,
    report: Callable[[str], None],
) -> None:
    tables = [parser.spelling, parser.link_biases]
    new = [parser.languages, *parser.extras.parameters(), *parser.features.parameters(), *parser.links.parameters()]
    groups = [(list(parser.parser.parameters()), _LAYER_RATE), (new, _NEW_RATE), (tables, _TABLE_RATE)]
    optimiser = torch.optim.AdamW([{"params": group} for group, _ in groups], betas=(0.9, 0.98), fused=True)
    done = 0
    if checkpoint.exists():
        done, parser_state, optimiser_state = torch.load(checkpoint, weights_only=True)
        parser.load_state_dict(parser_state)
        optimiser.load_state_dict(optimiser_state)
    parser.train()
    for epoch in range(done, epochs):
        torch.manual_seed(epoch)
        batches, total = epoch_of(examples, random.Random(epoch)), 0.0
        for step, batch in enumerate(batches):
            progress = (epoch + (step + 0.5) / len(batches)) / epochs
            for group, (_, peak) in zip(optimiser.param_groups, groups, strict=True):
                group["lr"] = peak * min(progress / _WARM_UP, 1 - progress)
            loss = _loss(parser, config, padded(batch), bfloat16)
            torch.autograd.backward(loss)
            optimiser.step()
            optimiser.zero_grad()
            total += loss.item()
        saved = io.BytesIO()
        torch.save((epoch + 1, parser.state_dict(), optimiser.state_dict()), saved)
        write_atomically(checkpoint, saved.getvalue())
        report(f"Epoch {epoch + 1} of {epochs}: loss {total / len(batches):.3f}")


def _loss(parser: Parser, config: EncoderConfig, batch: Batch, bfloat16: bool) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
        features, links = parser(batch.means, batch.lasts, batch.spellings, batch.languages, batch.is_word)
    logits = [*(features[..., columns] for columns in config.feature_columns.values()), *links.unbind(dim=1)]
    losses = [
        cross_entropy(scores.flatten(0, 1), targets.flatten(), ignore_index=IGNORED, reduction="sum")
        for scores, targets in zip(logits, batch.targets.unbind(dim=2), strict=True)
    ]
    return torch.stack(losses).sum() / batch.is_word.sum()
