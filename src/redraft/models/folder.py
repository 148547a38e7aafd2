"""Finding a model folder, and the files in it."""

import gzip
import re
import zlib
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file

from redraft.core.errors import InputError
from redraft.formats.files import read_bytes

T = TypeVar("T")

LEXICON_FILE, MEMBERS_FOLDER = "lexicon.tsv.gz", "members"
BUNDLED = Path(__file__).parent / "seq2seq" / "bundled"
WEIGHT_PARTS = ("embedding", "encoder", "decoder", "output")
_DOWNLOADED = "*.json *.model *.spm *.safetensors *.tsv.gz *.arpa.gz members/*".split()

Weights = dict[str, NDArray[Any]]


def find_folder(model: str | PathLike[str] | None) -> Path:
    """The folder of a path or a Hugging Face id. Without either, the bundled model's."""
    if model is None or (model == "bundled" and not Path(model).exists()):
        return BUNDLED
    path = Path(model)
    if path.is_dir():
        return path
    if not isinstance(model, str) or not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", model):
        raise InputError(path, "there is no such model folder")
    from huggingface_hub import snapshot_download

    try:
        folder = Path(snapshot_download(model, allow_patterns=_DOWNLOADED))
        if not any(folder.glob("*.safetensors")):
            snapshot_download(model, allow_patterns=["pytorch_model.bin"])
        return folder
    except Exception as error:  # the hub client raises its HTTP library's errors as well as its own
        cause = str(error).strip().splitlines()[0] if str(error).strip() else type(error).__name__
        raise InputError(model, f"is neither a folder nor a model that Hugging Face serves ({cause})") from error


def read_weights(folder: Path, part: str) -> Weights:
    """Only a network whose output layer is more than its embedding has the part `output`."""
    path = folder / f"{part}.safetensors"
    try:
        return {} if part == "output" and not path.exists() else load_file(path)
    except (OSError, SafetensorError) as error:
        raise InputError(path, f"the weights cannot be read: {error}") from error


def packed(lines: Iterable[str]) -> bytes:
    return gzip.compress("".join(f"{line}\n" for line in lines).encode(errors="replace"), 3, mtime=0)


def read_packed(path: Path, parse: Callable[[Iterable[str]], T]) -> T:
    try:
        return parse(gzip.decompress(read_bytes(path)).decode().splitlines())
    except (OSError, EOFError, zlib.error, ValueError) as error:
        raise InputError(path, f"is damaged: {error}") from error
