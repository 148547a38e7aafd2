"""The slides' tables, into scores.json and docs/research/slides2018.md: python -m benchmarks.slides2018 DATA WORK"""

from benchmarks.papers.running import Results, parse_arguments
from benchmarks.slides2018.experiments import Experiments
from benchmarks.slides2018.models import GAINS, SYSTEMS
from benchmarks.slides2018.tables import TABLES

arguments = parse_arguments(__doc__, ["do-nothing", *SYSTEMS, *GAINS, "faithfulness"], has_round_trip=True)
experiments, results = Experiments(arguments), Results("slides2018", TABLES, arguments)
for name in arguments.only:
    if name == "faithfulness":
        results.record(experiments.faithfulness(results.page.with_name("faithfulness.svg")))
    else:
        results.record(experiments.of_gain(name) if name in GAINS else experiments.of_system(name))
