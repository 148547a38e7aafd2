"""What a run can choose."""

from dataclasses import dataclass
from enum import StrEnum

from redraft.core.errors import RedraftError
from redraft.core.protecting import compiled

MIN_CONFIDENCE = 0.5


class Scope(StrEnum):
    TERMS = "terms"
    FULL = "full"


class Device(StrEnum):
    CPU = "cpu"
    CUDA = "cuda"


@dataclass(frozen=True, slots=True)
class Settings:
    """What decides a segment's result, beside the models and the glossary.

    `protect` holds regular expressions. Match them only with `protecting.protected_spans`, which limits their time.
    """

    scope: str = Scope.TERMS
    min_confidence: float = MIN_CONFIDENCE
    only_forbidden: bool = False
    protect: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.scope not in list(Scope):
            raise RedraftError(f"the scope is 'terms' or 'full', not '{self.scope}'")
        if not 0 <= self.min_confidence <= 1:
            raise RedraftError(f"the least confidence is a number from 0 to 1, not {self.min_confidence}")
        for pattern in self.protect:
            compiled(pattern)


DEFAULTS = Settings()
