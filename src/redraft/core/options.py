"""What a run can choose."""

from enum import StrEnum


class Scope(StrEnum):
    TERMS = "terms"
    FULL = "full"


class Device(StrEnum):
    CPU = "cpu"
    CUDA = "cuda"
