"""A network as files: int8 weights in safetensors."""

from safetensors.torch import save

from redraft.learning.networks.quantisation import quantised
from redraft.learning.networks.transformer import Transformer
from redraft.models.folder import WEIGHT_PARTS


def network_files(network: Transformer) -> dict[str, bytes]:
    weights = quantised(network)
    parts = {part: {name: one for name, one in weights.items() if _part(name) == part} for part in WEIGHT_PARTS}
    return {f"{part}.safetensors": save(tensors) for part, tensors in parts.items() if tensors}


def _part(name: str) -> str:
    """The encoder also computes what the decoder attends to."""
    if ".cross_attention.key." in name or ".cross_attention.value." in name:
        return "encoder"
    return next(part for part in WEIGHT_PARTS if name.startswith(part))
