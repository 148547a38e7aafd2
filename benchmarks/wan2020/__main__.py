"""Wan et al.'s tables, into scores.json and docs/research/wan2020.md: python -m benchmarks.wan2020 DATA WORK"""

from benchmarks.papers.running import Results, parse_arguments
from benchmarks.papers.sets import Sets
from benchmarks.wan2020.experiments import Experiments
from benchmarks.wan2020.models import MODELS
from benchmarks.wan2020.tables import TABLES

arguments = parse_arguments(__doc__, ["baselines", *MODELS, "cascades"])
sets = Sets(MODELS, arguments)
experiments, results = Experiments(sets.tasks, sets.workshop), Results("wan2020", TABLES, arguments)
for name in arguments.only:
    results.record(experiments.of_model(name) if name in MODELS else getattr(experiments, name)())
