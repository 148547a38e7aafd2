"""The command line of a paper's experiments, and where their scores go."""

import argparse
import json
from pathlib import Path

from benchmarks.papers.tables import rendered
from benchmarks.papers.workshop import alone_at
from redraft.formats.writing import write_atomically

ROOT = Path(__file__).parent.parent.parent
FEW_LINES = 20


def parse_arguments(description, choices, has_round_trip=False):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path, help="keeps data, models and outputs, so that a second run resumes")
    only = "take only these, and what they start from: %(choices)s"
    parser.add_argument("--only", nargs="*", choices=choices, default=list(choices), metavar="NAME", help=only)
    parser.set_defaults(parallel=None)
    if has_round_trip:
        parser.add_argument("--parallel", type=Path, help="more English and German text, as JSON Lines")
    parser.add_argument(
        "--small", action="store_true", help="a few lines and steps with the real networks, in WORK/small"
    )
    parser.add_argument("--trial", metavar="RECIPE", help="a few lines and steps with this recipe, all into WORK")
    parser.add_argument("--processes", type=int, default=1, help="that train a model")
    arguments = parser.parse_args()
    arguments.limit = FEW_LINES if arguments.trial or arguments.small else None
    if arguments.small:
        arguments.work /= "small"
    return arguments


class Results:
    """A paper's scores.json, and its page in docs/research/."""

    def __init__(self, paper, tables, arguments):
        self._tables, self._template = tables, ROOT / f"docs/research/{paper}.md"
        self._scores = arguments.work / f"{paper}.json" if arguments.limit else ROOT / f"benchmarks/{paper}/scores.json"
        self.page = arguments.work / self._template.name if arguments.limit else self._template
        self._lock = alone_at(arguments.work / paper)

    def record(self, new):
        with self._lock:
            scores = (json.loads(self._scores.read_text()) if self._scores.exists() else {}) | new
            write_atomically(self._scores, json.dumps(scores, indent=1, sort_keys=True).encode() + b"\n")
            page = rendered(self._template.read_text(encoding="utf-8"), self._tables, scores)
            write_atomically(self.page, page.encode())
