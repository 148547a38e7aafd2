"""How many segments a second the cores could edit if only the int8 matrix products took time. For speed.py."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from redraft.core.cores import usable_cores
from redraft.core.options import Device
from redraft.models.folder import read_weights
from redraft.models.seq2seq.calls import SHORTLIST
from redraft.models.seq2seq.graph_layers import Layers, Operand, Precision
from redraft.models.sessions import open_session

ROWS, CALLS, ROUNDS = 256, 200, 5


def products_per_second(engine):
    """ONNX Runtime at its best: on each core, many rows against one matrix that stays in the cache."""
    layers, name = Layers(engine.shape, engine.weights, Precision.BY_TENSOR), "encoder_layers.0.feed_forward.up"
    graph, cores = layers.graph, usable_cores()
    graph.output(layers.product(name, Operand(graph.input("rows", np.uint8), graph.constant(1))))
    session, rows = open_session(graph, Device.CPU, 1), np.ones((ROWS, engine.shape.width), np.uint8)

    def work(_):
        for _ in range(CALLS):
            session.run(None, {"rows": rows})

    def seconds():
        start = time.perf_counter()
        with ThreadPoolExecutor(cores) as pool:
            list(pool.map(work, range(cores)))
        return time.perf_counter() - start

    return cores * CALLS * ROWS * engine.weights[f"{name}.int8"].size / min(seconds() for _ in range(ROUNDS))


def report_limit(model, outputs, reached):
    """Each piece of a prompt meets the encoder's matrices once, and each piece of an output all the others."""
    encoder, *others = (
        sum(array.size for name, array in read_weights(model.folder, part).items() if name.endswith(".int8"))
        for part in ("encoder", "decoder", "embedding")
    )
    if (shortlist := model.engine.weights.get(f"{SHORTLIST}.int8")) is not None:
        others[-1] = shortlist.size
    read = np.mean([len(model.prompt(one.source, (), one.draft).pieces) for one in outputs])
    written = np.mean([len(model.pieces(text)) for text in outputs.values()])
    needed, peak = read * encoder + written * sum(others), products_per_second(model.engine)
    print(f"A segment reads {read:.0f} pieces and writes {written:.0f}: {needed / 1e9:.2f} G multiplications.")
    limit = peak / needed
    print(f"At {peak / 1e9:.0f} G a second, the limit is {limit:.0f} segments. redraft reaches {reached / limit:.0%}.")
