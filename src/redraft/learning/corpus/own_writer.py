"""The raw, greedy output of a redraft model for many segments: on a GPU if there is one that can run it."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from redraft.models.config import ModelConfig
from redraft.models.kinds import load_model
from redraft.models.scheduling import side_by_side

# From sources with their drafts to outputs. That of a model which derails is empty.
Write = Callable[[Sequence[tuple[str, str]]], list[str]]

# A batch is also the most work that an interruption costs.
CPU_BATCH, GPU_BATCH = 128, 16_384


def runs_on_gpu(folder: Path) -> bool:
    config = ModelConfig.read(folder)
    if config.kind != "transformer" or config.preparation.moses or not find_spec("torch"):
        return False
    import torch

    return torch.cuda.is_available()


def load_writer(folder: Path) -> Write:
    if runs_on_gpu(folder):
        from redraft.learning.corpus.gpu_writer import GpuWriter

        return GpuWriter(folder)
    model = load_model(folder)
    editor = model.post_editor(model.config.changed(beam=1, keep_bonus=0, penalty=0, length_bonus=0))
    return lambda segments: list(side_by_side(lambda one: editor.post_edit(one[0], (), one[1]) or "", segments))
