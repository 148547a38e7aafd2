"""ONNX Runtime, and the devices that it runs a graph on."""

import os
from functools import cache
from typing import Any

from redraft.core.errors import RedraftError
from redraft.core.options import Device
from redraft.models.onnx_format import Graph

_PROVIDERS = {Device.CPU: "CPUExecutionProvider", Device.CUDA: "CUDAExecutionProvider"}


@cache
def _onnxruntime() -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime


def check_device(device: str) -> Device:
    if device not in _PROVIDERS:
        raise RedraftError(f"the device is 'cpu' or 'cuda', not '{device}'")
    if device == Device.CUDA and _PROVIDERS[Device.CUDA] not in _onnxruntime().get_available_providers():
        raise RedraftError("the device 'cuda' needs the package onnxruntime-gpu in place of onnxruntime")
    return Device(device)


def open_session(graph: Graph, device: Device, threads: int) -> Any:
    onnxruntime, provider = _onnxruntime(), _PROVIDERS[device]
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.intra_op_num_threads = threads
    # The graphs are written as they should run, and no two calls have the same shapes.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False
    # Each graph has its own threads, which would otherwise spin while the next graph runs.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in graph.weights.values()]
    options.add_external_initializers(list(graph.weights), values)
    try:
        session = onnxruntime.InferenceSession(graph.model(), options, [provider], enable_fallback=False)
    except Exception as error:  # ONNX Runtime's errors have no base class of their own
        raise RedraftError(f"ONNX Runtime cannot load the model: {str(error).splitlines()[0]}") from error
    if provider not in session.get_providers():
        raise RedraftError(f"ONNX Runtime cannot use the device '{device}'; check the driver, CUDA and cuDNN")
    return session
