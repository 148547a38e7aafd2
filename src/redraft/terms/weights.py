"""The weights by which evidence becomes a chance. `redraft fit-grader` writes them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from redraft.core.errors import InputError
from redraft.formats.json_files import read_object

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


@dataclass(frozen=True, slots=True, eq=False)
class Weights:
    """For each question, a weight for each field of the evidence that answers it."""

    by_question: Mapping[str, Mapping[str, float]]

    @classmethod
    def read(cls, path: Path = WEIGHTS_FILE) -> "Weights":
        found = read_object(path)
        for question, names in read_object(WEIGHTS_FILE).items():
            own = found.get(question)
            for name in names:
                weight = own.get(name) if isinstance(own, dict) else None
                if not (isinstance(weight, int | float) and math.isfinite(weight)):
                    raise InputError(path, f"has no number for '{name}' under '{question}'; run `redraft fit-grader`")
        return cls(found)

    def score(self, question: str, *evidence: NamedTuple) -> float:
        """In log odds."""
        weights = self.by_question[question]
        terms = (weights[name] * value for group in evidence for name, value in zip(group._fields, group, strict=True))
        return float(weights["constant"] + sum(terms))

    def chance(self, question: str, *evidence: NamedTuple) -> float:
        return logistic(self.score(question, *evidence))


def logistic(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
