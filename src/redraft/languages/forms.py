"""How a word of a text relates to the words of a glossary."""

from collections.abc import Callable
from enum import IntEnum, auto


class Inflection(IntEnum):
    """How a source word differs from the glossary's."""

    NONE = auto()
    PLURAL = auto()  # or a verb form that looks like one
    VERBAL = auto()
    DEGREE = auto()
    UNKNOWN = auto()
    SINGULAR = auto()  # where the glossary has the plural


# From a lower-case word to the headwords that it may be a form of, itself included.
FormFinder = Callable[[str], dict[str, Inflection]]
