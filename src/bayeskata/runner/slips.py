"""The kinds of slip, and what to say of each. None of these words gives the replacement away."""

from enum import StrEnum, auto


class Slip(StrEnum):
    OPERATOR = auto()
    COMPARISON = auto()
    CONSTANT = auto()
    NAME = auto()
    FUNCTION = auto()
    SWAPPED = auto()
    BRACKETS = auto()
    EXTRA_PART = auto()
    EXTRA_STATEMENT = auto()
    ACCUMULATION = auto()
    JUMP = auto()
    CONDITION = auto()
    INDENTATION = auto()
    PLACE = auto()
    ITEMS = auto()
    COMPLEMENT = auto()
    OFF_BY_ONE = auto()
    INVERSE = auto()
    SIGN = auto()
    MISSING_FACTOR = auto()
