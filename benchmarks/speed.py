"""Full scope beside CTranslate2 and transformers, on the same weights and segments. It needs `pip install ctranslate2`.

python benchmarks/speed.py DATA                  wmt25-o3 with the bundled model
python benchmarks/speed.py DATA --model FOLDER   then also wmt-pbmt test, with that model of the default recipe
python benchmarks/speed.py DATA --quick --json   fewer rounds, and only the two engines of the ratios

Without DATA, it takes $REDRAFT_DATA, or else ../shared/data beside the checkout.
"""

import argparse
import hashlib
import json
import os
import platform
import statistics
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from limit import report_limit
from peers import CTranslate2, Transformers
from quality import read, read_triplets

from redraft import Editor, Glossary, Segment
from redraft.core.cores import usable_cores
from redraft.core.options import Scope, Settings
from redraft.editing.draft_rewriter import DraftRewriter
from redraft.editing.loading import pipeline_of
from redraft.learning.evaluation.scores import text_metrics
from redraft.models.folder import find_folder
from redraft.models.kinds import load_model

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "redraft-benchmarks")
# The ratios compare these two. The peers have no bonus for keeping the draft, so redraft goes without it too.
OURS, PEER = "redraft, no bonus", "CTranslate2 int8"
# transformers is so slow that it gets only every so many segments.
THINNING = 4
# Single rounds vary by a fifth, so a fast machine runs more of them.
LEAST_SECONDS = 22
TEST_LINES = 1000


class Listener:
    """In a model's place, it notes what the model would be asked."""

    def __init__(self):
        self.asked = []

    def post_edit(self, source, hints, draft):
        self.asked.append(Segment(source, draft))


def workload(model, records, segments):
    """Distinct segments that redraft decodes whole and as they are, so that each engine does the same work."""
    listener, pipeline = Listener(), pipeline_of(model, model.config)
    pipeline = replace(pipeline, draft_rewriter=DraftRewriter(listener, pipeline.matcher.target_language, 1))
    references = {Segment(one.source, one.draft): row["reference"] for one, row in zip(segments, records, strict=True)}
    for segment in references:
        pipeline.run(segment, Glossary(), Settings(Scope.FULL))
    return {segment: references[segment] for segment in listener.asked if segment in references}


def redraft(model, **settings):
    """The whole way of a segment, verification included. An editor remembers no segments between calls."""
    editor = Editor(pipeline_of(model, model.config.model_copy(update=settings)))
    return (
        lambda segments: [result.output for result in editor.edit_many(segments, scope="full")],
        lambda segments: [editor.edit(one.source, one.draft, scope="full").output for one in segments],
    )


def timed(engine, segments):
    start = time.perf_counter()
    outputs = engine(segments)
    return time.perf_counter() - start, outputs


def fastest(build, choices, samples, note, reuse):
    """The engine with the best of these settings. Only the fastest third goes on to the next round."""
    if not (reuse and note.exists()):
        totals = dict.fromkeys(range(len(choices)), 0.0)
        while len(totals) > 1:
            for number in totals:
                engine = build(**choices[number])
                engine(samples[0][:2])
                totals[number] += sum(timed(engine, sample)[0] for sample in samples)
            totals = {number: totals[number] for number in sorted(totals, key=totals.get)[: max(len(totals) // 3, 1)]}
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(json.dumps(choices[min(totals)]))
    print(f"{note.stem}: {note.read_text()}", flush=True)
    return build(**json.loads(note.read_text()))


def engines_for(name, model, segments, quick, retune):
    """Each engine as it is best for a file, and for one segment."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(model.folder.glob("*.safetensors"))))
    cores, folder = usable_cores(), CACHE / digest.hexdigest()[:16]
    notes, singles = folder / f"{platform.machine()}-{cores}" / name, [[one] for one in segments[:12]]
    layouts = [{"workers": cores // threads, "threads": threads} for threads in sorted({1, min(2, cores), cores})]

    def tuned(peer, build, for_file, for_one, sample):
        return (
            fastest(build, for_file, [sample], notes / f"{peer}, file.json", not retune),
            fastest(build, for_one, singles, notes / f"{peer}, one segment.json", not retune),
        )

    build = partial(CTranslate2, model, folder / "ctranslate2")
    for_file = [layout | {"batch": batch} for layout in layouts for batch in (16, 32, 64, 128, 256)]
    for_one = [layout | {"batch": 1, "workers": 1} for layout in layouts]
    engines = {OURS: redraft(model, keep_bonus=0), PEER: tuned("CTranslate2", build, for_file, for_one, segments[:512])}
    if not quick:
        engines["redraft"] = redraft(model)
        for_file = [{"batch": batch, "threads": cores} for batch in (8, 16, 32)]
        for_one = [{"batch": 1, "threads": threads} for threads in sorted({1, cores})]
        engines["transformers"] = tuned("transformers", partial(Transformers, model), for_file, for_one, segments[:64])
    return engines


def compare(name, model, references, quick, retune):
    segments = list(references)
    print(f"\n{name}: {len(segments)} segments, {usable_cores()} cores")
    engines = engines_for(name, model, segments, quick, retune)
    rates, seconds, outputs = {engine: [] for engine in engines}, {engine: [] for engine in engines}, {}
    for for_file, for_one in engines.values():
        for_file(segments[:8])
        for_one(segments[:1])
    deadline = time.monotonic() + LEAST_SECONDS
    while len(rates[PEER]) < (2 if quick else 3) or time.monotonic() < deadline:
        for engine, (for_file, _) in engines.items():
            own = segments[:: THINNING if engine == "transformers" else 1]
            taken, texts = timed(for_file, own)
            rates[engine].append(len(own) / taken)
            outputs[engine] = dict(zip(own, texts, strict=True))
    singles = segments[:: max(len(segments) // (40 if quick else 60), 1)]
    # In runs of five, since an engine's threads go on spinning for a while after its last call.
    for first in range(0, len(singles), 5):
        for engine, (_, for_one) in engines.items():
            time.sleep(0.05)
            seconds[engine] += [timed(for_one, [one])[0] for one in singles[first : first + 5]]

    print(f"{'':20}{'segments/s':>12}{'one, ms':>10}{'TER':>16}{'changed':>10}{'as the peer':>14}")
    figures = {}
    for engine, texts in outputs.items():
        ter = partial(text_metrics()["TER"].corpus_score, references=[[references[one] for one in texts]])
        rate, latency = statistics.median(rates[engine]), 1000 * statistics.median(seconds[engine])
        before, after = ter([one.draft for one in texts]).score, ter(list(texts.values())).score
        changed = statistics.mean(text.split() != one.draft.split() for one, text in texts.items())
        same = statistics.mean(text.split() == outputs[PEER][one].split() for one, text in texts.items())
        print(f"{engine:20}{rate:12.1f}{latency:10.1f}{f'{before:.2f} -> {after:.2f}':>16}{changed:10.1%}{same:14.1%}")
        figures[engine] = {"segments_per_second": rate, "latency_ms": latency, "ter": after, "changed": changed}
        figures[engine]["same_as_peer"] = same
    ours, theirs = figures[OURS], figures[PEER]
    throughput = ours["segments_per_second"] / theirs["segments_per_second"]
    latency = theirs["latency_ms"] / ours["latency_ms"]
    print(f"{OURS} against {PEER}: {throughput:.2f} times on the file, {latency:.2f} times on one segment", flush=True)
    if not quick:
        report_limit(model, outputs["redraft"], figures["redraft"]["segments_per_second"])
    return {"throughput_ratio": throughput, "latency_ratio": latency, "engines": figures}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    beside = Path(__file__).resolve().parents[2] / "shared/data"
    parser.add_argument("data", type=Path, nargs="?", default=os.environ.get("REDRAFT_DATA", beside))
    parser.add_argument("--model")
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--retune", action="store_true", help="search the peers' settings again")
    parser.add_argument("--json", action="store_true", help="end with the lowest ratios, and all figures, as JSON")
    arguments = parser.parse_args()
    sets = {"wmt25-o3": (None, read(arguments.data, "wmt25-o3"))}
    if arguments.model:
        # The guessing was tuned on dev.
        test = read_triplets(arguments.data, "wmt-pbmt/test")
        sets["wmt-pbmt test"] = arguments.model, [column[:TEST_LINES] for column in test]
    results = {}
    for name, (folder, rows) in sets.items():
        model = load_model(find_folder(folder))
        results[name] = compare(name, model, workload(model, *rows), arguments.quick, arguments.retune)
    if arguments.json:
        lowest = {key: min(one[key] for one in results.values()) for key in ("throughput_ratio", "latency_ratio")}
        print(json.dumps(lowest | {"workloads": results}))


if __name__ == "__main__":
    main()
