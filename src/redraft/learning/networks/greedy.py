"""Greedy decoding of a whole batch at once, as suits a GPU."""

from collections.abc import Sequence

import torch
from torch.nn.functional import linear

from redraft.learning.networks.layers import Past
from redraft.learning.networks.transformer import Transformer, padded
from redraft.models.seq2seq.prompts import Prompt
from redraft.models.seq2seq.protocols import Pieces


@torch.no_grad()
def greedy_outputs(
    network: Transformer, prompts: Sequence[Prompt], start: int, end: int, longest: int
) -> list[Pieces | None]:
    """Without their start and end pieces. None for one that does not end within `longest` pieces."""
    device = network.embedding.weight.device
    inputs = ([getattr(prompt, name) for prompt in prompts] for name in ("pieces", "factors", "draft"))
    memory, past = network.encode(*(padded(rows, device) for rows in inputs)), [Past() for _ in network.decoder_layers]
    results: list[Pieces | None] = [None] * len(prompts)
    unfinished, outputs = list(range(len(prompts))), padded([[start]] * len(prompts), device)
    while unfinished and outputs.shape[1] <= longest:
        states = network(outputs, memory, past).states[:, -1]
        best = linear(states, network.output_layer.weight, network.output_bias).argmax(-1)
        outputs = torch.cat([outputs, best[:, None]], 1)
        if end in (last := best.tolist()):
            ended = [row for row, piece in enumerate(last) if piece == end]
            for row, output in zip(ended, outputs.cpu()[ended].tolist(), strict=True):
                results[unfinished[row]] = tuple(output[1:-1])
            going = [row for row, piece in enumerate(last) if piece != end]
            unfinished, rows = [unfinished[row] for row in going], padded([going], device)[0]
            outputs, memory = outputs[rows], memory.of(rows)
            for layer in past:
                layer.keep_only(rows)
    return results
