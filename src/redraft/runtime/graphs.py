"""The ONNX graphs of a model folder, with the weights that they share."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from redraft.decoding.protocols import Floats
from redraft.errors import InputError
from redraft.runtime.folder import WEIGHT_PARTS, Weights, read_weights
from redraft.runtime.prompts import Prompt


class Graphs:
    def __init__(self, folder: Path) -> None:
        embedding, encoder, decoder, output = (read_weights(folder, part) for part in WEIGHT_PARTS)
        self._encoder = _session(folder / "encoder.onnx", embedding | encoder)
        self.decoder = _session(folder / "decoder.onnx", embedding | decoder)
        self._output = _session(
            folder / "output.onnx", output if "output_embedding.int8" in output else embedding | output
        )
        self._encoder_inputs = [one.name for one in self._encoder.get_inputs()]

    def memory(self, prompt: Prompt) -> Floats:
        """The keys and values that the decoder attends to."""
        inputs = {name: np.array(getattr(prompt, name), dtype=np.int64) for name in self._encoder_inputs}
        memory: Floats = self._encoder.run(None, inputs)[0]
        return memory

    def log_probs(self, states: Floats) -> Floats:
        rows: Floats = self._output.run(None, {"states": states})[0]
        return rows


def _session(path: Path, weights: Weights) -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    # ONNX Runtime would take every core, which is slow beside other jobs. Torch and NumPy heed this variable too.
    if (threads := os.environ.get("OMP_NUM_THREADS", "")).isdecimal():
        options.intra_op_num_threads = int(threads)
    # Each graph has its own threads, which would otherwise spin while the next graph runs.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in weights.values()]
    options.add_external_initializers(list(weights), values)
    try:
        return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors have no base class of their own
        raise InputError(path, f"the graph cannot be loaded: {str(error).splitlines()[0]}") from error
