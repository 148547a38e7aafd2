"""The training loop, which can be stopped and resumed."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save
from torch import Tensor
from torch.nn.functional import cross_entropy

from redraft.errors import InputError
from redraft.formats.files import write_atomically
from redraft.networks.transformer import Transformer
from redraft.training.batches import PADDING, Batch, Encoded, collate
from redraft.training.recipe import Recipe


class Trainer:
    def __init__(self, network: Transformer, plan: Sequence[Sequence[Encoded]], recipe: Recipe, unknown: int) -> None:
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self._network, self._plan, self._recipe = network.to(self._device), plan, recipe
        self.step = 0
        # A frozen embedding, and a softmax over the corpus's pieces only, make a step on a CPU much cheaper.
        network.embedding.requires_grad_(False)
        # The unknown piece is among them so that the network learns to spell instead.
        pieces = {unknown, *(piece for batch in plan for example in batch for piece in example.output)}
        self._pieces = torch.tensor(sorted(pieces), device=self._device)
        self._output_layer = network.embedding.weight[self._pieces]
        self._trained = {name: parameter for name, parameter in network.named_parameters() if parameter.requires_grad}
        self._optimiser = torch.optim.AdamW(self._trained.values(), betas=(0.9, 0.98), weight_decay=0.0, fused=True)

    def steps(self) -> Iterator[float]:
        """Train on the rest of the plan, and yield each step's loss."""
        recipe, total = self._recipe, len(self._plan)
        while self.step < total:
            warmed = min((self.step + 1) / (recipe.warmup_steps + 1), 1)
            self._optimiser.param_groups[0]["lr"] = recipe.learning_rate * warmed * (1 - self.step / total)
            loss = self._loss(collate(self._plan[self.step], self._device))
            self._optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(self._trained.values(), 1.0)
            self._optimiser.step()
            self.step += 1
            yield loss.item()

    def _loss(self, batch: Batch) -> Tensor:
        decoded = self._network(batch.inputs.clamp(min=0), batch.outputs[:, :-1].clamp(min=0), batch.inputs == PADDING)
        wanted = batch.outputs[:, 1:]
        real = wanted != PADDING
        loss = cross_entropy(
            decoded.states[real] @ self._output_layer.T, torch.searchsorted(self._pieces, wanted[real])
        )
        # Guided alignment (Garg et al. 2019): the aligning head is to attend to the linked pieces of the source.
        if (linked := batch.links.any(-1)).any():
            attended = (decoded.alignment * batch.links).sum(-1)[linked]
            loss = loss - self._recipe.alignment_weight * (attended + 1e-3).log().mean()
        return loss

    def save(self, path: Path, run: str) -> None:
        tensors = {f"weight/{name}": parameter.detach() for name, parameter in self._trained.items()}
        for name, parameter in self._trained.items():
            tensors |= {f"{key}/{name}": value for key, value in self._optimiser.state[parameter].items()}
        write_atomically(path, save(tensors, {"run": run, "step": str(self.step)}))

    def resume(self, path: Path, run: str) -> None:
        """Continue from a checkpoint. `run` identifies the data and the recipe."""
        try:
            with safe_open(path, "pt") as file:
                metadata = file.metadata() or {}
            tensors = load_file(path, str(self._device))
        except (OSError, SafetensorError) as error:
            raise InputError(path, f"the checkpoint cannot be read; delete it to start again ({error})") from error
        if metadata.get("run") != run:
            raise InputError(path, "belongs to a run with other data or settings; delete it, or choose another --out")
        for label, tensor in tensors.items():
            key, name = label.split("/")
            if key == "weight":
                self._trained[name].data.copy_(tensor)
            else:
                self._optimiser.state[self._trained[name]][key] = tensor
        self.step = int(metadata["step"])
