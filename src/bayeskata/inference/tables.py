"""Checking a conditional probability table, and naming the place where it is wrong."""

from collections.abc import Mapping
from itertools import product
from math import lcm, prod
from typing import Any

from sympy import Rational

from bayeskata.exact import fraction
from bayeskata.inference.factor import Factor, Scope
from bayeskata.inference.names import excerpt, unknown_state
from bayeskata.language import Refusal, Text

Table = dict[tuple[str, ...], dict[str, Rational]]


def checked(variable: str, states: tuple[str, ...], causes: Scope, rows: Any) -> Table:
    table: Table = {}
    for key in product(*causes.values()):
        table[key] = {state: Rational(rows[key][state]) for state in states}
        if sum(table[key].values()) != 1:
            raise Refusal(Text("row does not sum to 1"))
    return table


def as_factor(scope: Scope, table: Table) -> Factor:
    entries = [p for row in table.values() for p in row.values()]
    denominator = lcm(*{p.q for p in entries})
    return Factor(scope, [p.p * (denominator // p.q) for p in entries], denominator)
