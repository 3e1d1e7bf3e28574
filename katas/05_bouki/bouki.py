"""Where is Bouki? Ousmane tracks a hidden hyena across a grid, with a nose that can be wrong.

    grid = (width, height)             its cells are (x, y), from (1, 1) to (width, height)
    nose = (detection, false_alarm)    P(smell) with Bouki in an adjacent cell, and further away
    belief[cell]                       the probability that Bouki hides in that cell
    walk = [(cell, smelled), ...]      the visits in order, each with True or False

There is one Bouki, and he never moves. Ousmane survives a visit unless Bouki is in that very cell.
"""

from sympy import Rational

from bayeskata.given import normalise

Cell = tuple[int, int]
Grid = tuple[int, int]
Nose = tuple[Rational, Rational]
Belief = dict[Cell, Rational]
Walk = list[tuple[Cell, bool]]


def cells(grid: Grid) -> list[Cell]:
    """All the cells of the grid. This one is written for you."""
    width, height = grid
    return [(x, y) for x in range(1, width + 1) for y in range(1, height + 1)]


def starting_belief(start: Cell, grid: Grid) -> Belief:
    """The prior: Bouki is not in `start`, and all the other cells are equally probable.

    Every cell of the grid is a key, `start` included. The grid has at least two cells.
    """
    raise NotImplementedError


def adjacent_cells(cell: Cell, grid: Grid) -> set[Cell]:
    """The cells of the grid that share a side with `cell`: four at most."""
    raise NotImplementedError


def visit_likelihood(cell: Cell, smelled: bool, grid: Grid, nose: Nose) -> dict[Cell, Rational]:
    """P(observation | Bouki hides in b), for every cell b of the grid.

    The observation has two parts: Ousmane survives his visit to `cell`, and he smells Bouki
    there if `smelled` is True, or smells nothing if it is False.
    """
    raise NotImplementedError


def visit_evidence(belief: Belief, cell: Cell, smelled: bool, grid: Grid, nose: Nose) -> Rational:
    """P(observation): the probability, under `belief`, of surviving `cell` and smelling as stated.

    `belief` has every cell of the grid as a key. The result is 0 if the observation is impossible.
    """
    raise NotImplementedError


def after_visit(belief: Belief, cell: Cell, smelled: bool, grid: Grid, nose: Nose) -> Belief:
    """The new belief, once Ousmane has survived `cell` and smelled Bouki there or not.

    Every cell of the grid is a key, even at 0. Raise ValueError if the observation is
    impossible, as `normalise` does.
    """
    raise NotImplementedError


def after_walk(walk: Walk, grid: Grid, nose: Nose) -> Belief:
    """The belief after all the visits of `walk`, which Ousmane survived. There is at least one.

    Begin with the starting belief for the walk's first cell. Each visit is a fresh observation:
    the first one too, and a second sniff in the same cell. `walk` lists only the stops at which
    he sniffs: between two of them, he may cross cells already visited, and learns nothing there.
    Raise ValueError if the walk is impossible.
    """
    raise NotImplementedError


def safest_moves(walk: Walk, grid: Grid, nose: Nose) -> set[Cell]:
    """The cells to explore next: those of the frontier where Bouki is least probable after `walk`.

    The frontier is the unvisited cells adjacent to any visited one, since Ousmane can retrace his
    steps. If several tie, return them all. The walk is possible.
    """
    raise NotImplementedError


def chance_of_locating(belief: Belief, cell: Cell, grid: Grid, nose: Nose) -> Rational:
    """The probability that Ousmane survives one last visit, to `cell`, and then names Bouki's cell.

    He names one cell, the most probable given what he has just smelled. Compute this before the
    visit, when nobody knows whether there will be a smell. One of the two outcomes, or both, may
    be impossible: that is not an error.
    """
    raise NotImplementedError
