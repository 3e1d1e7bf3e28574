"""Exact numbers: read a typed one, write one, judge an answer."""

from bayeskata.exact.write import decimal, fraction, latex

__all__ = ["decimal", "fraction", "latex"]
