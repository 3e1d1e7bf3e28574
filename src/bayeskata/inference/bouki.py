"""The hunt for Bouki as a network: his cell is the only parent of what each visit reveals."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from bayeskata.exact.write import Exact
from bayeskata.inference.network import Network

Cell = tuple[int, int]
OUTCOMES = ("smell", "no smell", "caught")


def bouki(
    walk: Sequence[tuple[Cell, bool]],
    grid: tuple[int, int],
    nose: tuple[Exact, Exact],
    prior: Mapping[Cell, Exact] | None = None,
) -> tuple[Network, dict[str, str]]:
    """The network Bouki → Visit 1, Visit 2…, and the observations that `walk` makes in it.

    `walk` lists (cell, smelled), `grid` is (width, height) and `nose` is (detection, false alarm).
    With no `prior`, all the cells are equally probable, the first of the walk included.
    """
    width, height = grid
    lairs = list(product(range(1, width + 1), range(1, height + 1)))
    near, far = (dict(zip(OUTCOMES, (p, 1 - p, 0), strict=True)) for p in nose)
    by_distance = {0: dict(zip(OUTCOMES, (0, 0, 1), strict=True)), 1: near}

    states: dict[str, Any] = {"Bouki": lairs}
    tables: dict[str, Any] = {"Bouki": {(): prior or dict.fromkeys(lairs, Fraction(1, len(lairs)))}}
    seen = {}
    for number, ((x, y), smelled) in enumerate(walk, 1):
        visit = f"Visit {number}"
        states[visit] = OUTCOMES
        tables[visit] = {((a, b),): by_distance.get(abs(a - x) + abs(b - y), far) for a, b in lairs}
        seen[visit] = "smell" if smelled else "no smell"
    return Network(states, dict.fromkeys(seen, ("Bouki",)), tables), seen
