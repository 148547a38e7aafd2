"""One step of training, on whatever device and however many processes there are."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext

import torch
from accelerate import Accelerator
from torch import Tensor, nn

from redraft.learning.corpus.splitting import digest
from redraft.learning.networks.transformer import Network, Transformer
from redraft.learning.training.base import SCRATCH
from redraft.learning.training.encoding import Encoded
from redraft.learning.training.objectives import Objective
from redraft.learning.training.recipe import Recipe

# On a CPU, a narrower network loses more time in converting its weights than it gains in multiplying.
_LEAST_BFLOAT16_WIDTH = 256


def make_accelerator(network: Network) -> Accelerator:
    """T5 overflows in float16, so a device without bfloat16 instructions trains in float32."""
    if has_gpu := torch.cuda.is_available():
        # Autocast would run cuDNN's GRU in float16, where small gradients vanish.
        is_mixed = torch.cuda.is_bf16_supported(including_emulation=False) and isinstance(network, Transformer)
    else:
        capabilities: dict[str, bool] = getattr(torch.cpu, "get_capabilities", dict)()
        is_mixed = network.config.width >= _LEAST_BFLOAT16_WIDTH and capabilities.get("avx512_bf16", False)
    return Accelerator(cpu=not has_gpu, mixed_precision="bf16" if is_mixed else "no")


class Trainer:
    """All chance in a step follows from its batches' labels, so a resumed run needs no generator's state."""

    def __init__(self, objective: Objective, recipe: Recipe, accelerator: Accelerator) -> None:
        self._objective, self._seed, self._accelerator = objective, recipe.seed, accelerator
        for module in objective.modules():
            if isinstance(module, nn.Dropout):
                module.p = recipe.dropout
        if recipe.base != SCRATCH:
            _freeze(objective.network, recipe.frozen_layers)
        self._model = accelerator.prepare(objective)
        self._trained = {name: weight for name, weight in objective.network.named_parameters() if weight.requires_grad}
        self._optimiser = torch.optim.AdamW(
            self._trained.values(), betas=(0.9, 0.98), weight_decay=recipe.weight_decay, fused=True
        )

    def step(self, batches: Mapping[tuple[str, int], Sequence[Encoded]], learning_rate: float) -> float:
        """Learn from this process's batches, and return the mean loss of all processes."""
        self._optimiser.param_groups[0]["lr"] = learning_rate
        self._optimiser.zero_grad()
        total = torch.zeros((), device=self._accelerator.device)
        for number, (label, batch) in enumerate(batches.items(), start=1):
            torch.manual_seed(digest(self._seed, label))
            with nullcontext() if number == len(batches) else self._accelerator.no_sync(self._model):
                loss = self._model(batch) / len(batches)
                self._accelerator.backward(loss)
            total += loss.detach()
        torch.nn.utils.clip_grad_norm_(self._trained.values(), 1.0)
        self._optimiser.step()
        return float(self._accelerator.reduce(total, "sum")) / int(self._accelerator.num_processes)

    @torch.no_grad()
    def loss_on(self, batches: Iterable[Sequence[Encoded]]) -> float:
        torch.manual_seed(self._seed)
        self._objective.eval()
        sizes, losses = zip(*((len(batch), float(self._objective(batch))) for batch in batches), strict=True)
        self._objective.train()
        return float(sum(size * loss for size, loss in zip(sizes, losses, strict=True)) / sum(sizes))

    def state(self) -> dict[str, Tensor]:
        tensors = {f"weight/{name}": weight.detach() for name, weight in self._trained.items()}
        for name, weight in self._trained.items():
            tensors |= {f"{key}/{name}": value for key, value in self._optimiser.state[weight].items()}
        return {label: tensor.contiguous() for label, tensor in tensors.items()}

    def restore(self, tensors: Mapping[str, Tensor]) -> None:
        """A weight that the checkpoint has goes on training, even if a new run would freeze it."""
        weights = dict(self._objective.network.named_parameters())
        for label, tensor in tensors.items():
            key, name = label.split("/")
            weight = weights[name]
            if name not in self._trained:
                self._trained[name], weight.requires_grad = weight, True
                self._optimiser.param_groups[0]["params"].append(weight)
            if key == "weight":
                weight.data.copy_(tensor)
            elif tensor.shape == weight.shape:
                # The fused optimiser takes it for granted that these lie in memory as their weight does.
                self._optimiser.state[weight][key] = torch.empty_like(weight).copy_(tensor)
            else:
                self._optimiser.state[weight][key] = tensor.to(weight.device)


def _freeze(network: Network, layers: int) -> None:
    """A pretrained embedding stays as it is, since the softmax sees only part of it. Frozen layers save time."""
    frozen: list[nn.Module] = [network.embedding, network.output_layer]
    layers = min(layers, network.config.encoder_layers // 3) if isinstance(network, Transformer) else 0
    for name, module in network.named_children():
        if name.startswith("encoder") and isinstance(module, nn.ModuleList):
            frozen += module[:layers]
        elif name.startswith("encoder") and name.endswith(("positions", "factors", "input")) and layers:
            # Else the gradient would have to pass through the frozen layers all the same.
            frozen.append(module)
    for module in frozen:
        module.requires_grad_(False)
