"""Kept apart so that the command line can offer them without loading the rest."""

from enum import StrEnum


class Swap(StrEnum):
    """What takes the place of a term in an augmented example."""

    SYNONYM = "synonym"
    ANTONYM = "antonym"
    RANDOM = "random"
