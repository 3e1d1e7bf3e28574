"""Exact numbers: read a typed one, write one, judge an answer."""

from bayeskata.exact.read import read_number
from bayeskata.exact.verdict import Judgement, WrongAnswer, check_answer
from bayeskata.exact.write import beside, brief, count, decimal, fraction, latex

__all__ = [
    "Judgement",
    "WrongAnswer",
    "beside",
    "brief",
    "check_answer",
    "count",
    "decimal",
    "fraction",
    "latex",
    "read_number",
]
