"""Tables 1 to 8 of Wan et al. 2020. Run it again to resume; finished models and outputs are kept in WORK.

python benchmarks/wan2020 DATA WORK                           everything, into scores.json and docs/wan2020.md
python benchmarks/wan2020 DATA WORK --only pbmt/mst-append    one model, and those that it starts from
python benchmarks/wan2020 DATA WORK --only                    no model: the data and the do-nothing scores
python benchmarks/wan2020 DATA WORK --trial tiny.toml         a few lines and steps with this recipe, all into WORK
"""

import argparse
import json
from pathlib import Path

from experiments import Experiments
from models import MODELS, Workshop
from tables import rendered
from tasks import Tasks

from redraft.formats.files import write_atomically

HERE = Path(__file__).parent
TRIAL_LINES = 20


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", nargs="*", choices=MODELS, default=list(MODELS), metavar="MODEL")
    parser.add_argument("--trial", metavar="RECIPE")
    parser.add_argument("--processes", type=int, default=1)
    arguments = parser.parse_args()
    work, trial = arguments.work, arguments.trial

    page = HERE.parent.parent / "docs/wan2020.md"
    scores_path, page_path = (work / "scores.json", work / page.name) if trial else (HERE / "scores.json", page)
    scores = json.loads(scores_path.read_text()) if scores_path.exists() else {}

    def record(new):
        scores.update(new)
        write_atomically(scores_path, json.dumps(scores, indent=1, sort_keys=True).encode() + b"\n")
        write_atomically(page_path, rendered(page.read_text(encoding="utf-8"), scores).encode())

    tasks = Tasks(arguments.data, work / "data", TRIAL_LINES if trial else None)
    workshop = Workshop(tasks, work / "models", trial, arguments.processes)
    experiments = Experiments(tasks, workshop, work / "outputs")
    record(experiments.baselines())
    for name in arguments.only:
        record(experiments.of_model(name))
    record(experiments.cascades())


if __name__ == "__main__":
    main()
