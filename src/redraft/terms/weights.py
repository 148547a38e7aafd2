"""The weights by which evidence becomes a chance."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


@dataclass(frozen=True, slots=True)
class Weights:
    by_name: Mapping[str, float]

    def score(self, evidence: NamedTuple) -> float:
        """In log odds."""
        return float(sum(self.by_name[name] * value for name, value in evidence._asdict().items()))


@cache
def weights(question: str) -> Weights:
    return Weights(json.loads(WEIGHTS_FILE.read_bytes())[question])
