"""What a run can choose."""

from dataclasses import dataclass
from enum import StrEnum

from redraft.core.errors import RedraftError

MIN_CONFIDENCE = 0.5


class Scope(StrEnum):
    TERMS = "terms"
    FULL = "full"


class Device(StrEnum):
    CPU = "cpu"
    CUDA = "cuda"


@dataclass(frozen=True, slots=True)
class Settings:
    """What decides a segment's result, beside the models and the glossary."""

    scope: str = Scope.TERMS
    min_confidence: float = MIN_CONFIDENCE

    def __post_init__(self) -> None:
        if self.scope not in list(Scope):
            raise RedraftError(f"the scope is 'terms' or 'full', not '{self.scope}'")
        if not 0 <= self.min_confidence <= 1:
            raise RedraftError(f"the least confidence is a number from 0 to 1, not {self.min_confidence}")
