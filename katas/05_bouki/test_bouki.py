"""`kata` is your file. A test that asks for `rng` runs several times, on random numbers.

`bouki` writes a walk as a network, so that the exact engine can answer the random cases.
"""

import pytest
from sympy import Rational

from bayeskata import draw
from bayeskata.given import normalise
from bayeskata.inference import bouki

GRID = (4, 4)
NOSE = (Rational(9, 10), Rational(1, 20))
PERFECT_NOSE = (Rational(1), Rational(0))
WALK = [((1, 1), False), ((2, 1), True), ((1, 2), True)]

CORRIDOR = (4, 1)
HUNCH = {
    (1, 1): Rational(0),
    (2, 1): Rational(1, 7),
    (3, 1): Rational(2, 7),
    (4, 1): Rational(4, 7),
}
CERTAIN = {(1, 1): Rational(0), (2, 1): Rational(1), (3, 1): Rational(0), (4, 1): Rational(0)}
EVEN = dict.fromkeys(HUNCH, Rational(1, 3)) | {(2, 1): Rational(0)}
# In the middle and at each edge of grids that are not square: (cell, smelled, grid).
VISITS = [
    ((3, 2), True, (4, 3)),
    ((3, 1), False, (3, 2)),
    ((1, 2), True, (2, 3)),
    ((2, 3), False, (2, 3)),
]
WALKS = [
    ([((3, 2), False)], (4, 3), PERFECT_NOSE),
    ([((2, 2), False), ((2, 1), True)], (3, 2), NOSE),
    ([((1, 3), True), ((1, 2), False)], (2, 3), NOSE),
    ([((1, 1), True), ((2, 1), False)], (2, 3), (Rational(17, 20), Rational(4, 5))),
    ([((1, 2), False), ((2, 2), True)], (3, 2), (Rational(1, 5), Rational(1, 4))),
    ([((1, 2), True), ((1, 1), False)], (4, 2), (Rational(1, 4), Rational(1, 5))),
    ([((2, 3), True), ((2, 2), True)], (2, 3), (Rational(9, 20), Rational(1, 5))),
    ([((1, 1), True), ((2, 1), True), ((3, 1), True), ((3, 1), True)], (4, 2), NOSE),
    ([((1, 1), False), ((2, 1), True), ((1, 2), True)], (2, 2), NOSE),
]


def all_cells(grid):
    return [(x + 1, y + 1) for x in range(grid[0]) for y in range(grid[1])]


def touching(cell, grid):
    return {(x, y) for x, y in all_cells(grid) if abs(x - cell[0]) + abs(y - cell[1]) == 1}


def uneven(grid):
    """A belief in which no two cells are equally probable, and none is ruled out."""
    return normalise({cell: n + 5 for n, cell in enumerate(reversed(all_cells(grid)))})


def engine_likelihood(cell, smelled, grid, nose):
    network, seen = bouki([(cell, smelled)], grid, nose)
    return {b: row[seen["Visit 1"]] for (b,), row in network.tables["Visit 1"].items()}


def engine_moves(walk, grid, nose):
    network, seen = bouki(walk, grid, nose)
    belief, visited = network.query("Bouki", seen), set(dict(walk))
    risks = {b: p for b, p in belief.items() if b not in visited and touching(b, grid) & visited}
    return {b for b in risks if risks[b] == min(risks.values())}


def engine_chance(belief, cell, grid, nose):
    network, _ = bouki([(cell, True)], grid, nose, belief)
    outcomes = [{"Visit 1": "smell"}, {"Visit 1": "no smell"}]
    return sum(
        network.probability(seen) * max(network.query("Bouki", seen).values()) for seen in outcomes
    )


def random_walk(rng, length):
    """A walk from cell to adjacent cell, its grid and a nose."""
    grid = rng.choice([(2, 3), (3, 2), (4, 2)])
    path = [rng.choice(all_cells(grid))]
    while len(path) < length:
        path.append(rng.choice(sorted(touching(path[-1], grid))))
    walk = [(cell, rng.choice([True, False])) for cell in path]
    return walk, grid, tuple(draw.fractions(rng, 2))


def random_visit(rng):
    """A belief, then a cell, whether it smelled, the grid and a nose."""
    [(cell, smelled)], grid, nose = random_walk(rng, 1)
    return draw.distribution(rng, reversed(all_cells(grid))), cell, smelled, grid, nose


def test_starting_belief_for_ousmane(kata):
    """The start has probability 0, and the other cells share the rest equally."""
    expected = dict.fromkeys(all_cells(GRID), Rational(1, 15)) | {(1, 1): 0}
    assert kata.starting_belief((1, 1), GRID) == expected


def test_starting_belief_from_anywhere(kata):
    """The start may be any cell, of a grid that need not be square."""
    expected = dict.fromkeys(all_cells((3, 2)), Rational(1, 5)) | {(2, 2): 0}
    assert kata.starting_belief((2, 2), (3, 2)) == expected


def test_starting_belief_on_random_grids(kata, rng):
    """All cells but the start, which is at 0, are equally probable; x runs along the width."""
    [(start, _)], grid, _ = random_walk(rng, 1)
    share = Rational(1, len(all_cells(grid)) - 1)
    assert kata.starting_belief(start, grid) == dict.fromkeys(all_cells(grid), share) | {start: 0}


def test_adjacent_cells_in_the_middle(kata):
    """Adjacent cells share a side, not just a corner. A cell is not adjacent to itself."""
    assert set(kata.adjacent_cells((2, 3), GRID)) == {(1, 3), (3, 3), (2, 2), (2, 4)}


def test_adjacent_cells_at_the_edge(kata):
    """Nothing lies beyond the edge: x goes from 1 to the width, and y from 1 to the height."""
    assert set(kata.adjacent_cells((1, 1), GRID)) == {(2, 1), (1, 2)}
    assert set(kata.adjacent_cells((4, 4), GRID)) == {(3, 4), (4, 3)}
    assert set(kata.adjacent_cells((2, 1), CORRIDOR)) == {(1, 1), (3, 1)}


def test_adjacent_cells_all_over_the_grid(kata):
    """A grid has four edges, and its width is not its height."""
    for cell, _, grid in VISITS:
        assert set(kata.adjacent_cells(cell, grid)) == touching(cell, grid)


def test_adjacent_cells_on_random_grids(kata, rng):
    """The adjacent cells are those of the grid that are one step away."""
    [(cell, _)], grid, _ = random_walk(rng, 1)
    assert set(kata.adjacent_cells(cell, grid)) == touching(cell, grid)


def test_visit_likelihood_of_a_smell(kata):
    """A smell is a detection or a false alarm, by Bouki's distance; survival rules one cell out."""
    far = dict.fromkeys(all_cells((3, 2)), Rational(1, 20))
    near = dict.fromkeys([(2, 1), (1, 2)], Rational(9, 10))
    assert kata.visit_likelihood((1, 1), True, (3, 2), NOSE) == far | near | {(1, 1): 0}


def test_visit_likelihood_of_no_smell(kata):
    """Smelling nothing is an observation too: the opposite of a smell, with Ousmane alive."""
    expected = {(1, 1): 0, (2, 1): Rational(1, 10), (3, 1): Rational(19, 20)}
    assert kata.visit_likelihood((1, 1), False, (3, 1), NOSE) == expected


def test_visit_likelihood_with_any_nose(kata):
    """Every cell is a key, even at 0, be the nose always right or always wrong."""
    for nose, near, far in [(PERFECT_NOSE, 1, 0), (PERFECT_NOSE[::-1], 0, 1)]:
        expected = {(1, 1): 0, (2, 1): near, (3, 1): far}
        assert kata.visit_likelihood((1, 1), True, (3, 1), nose) == expected


def test_visit_likelihood_all_over_the_grid(kata):
    """The visit may be to any cell, of a grid that need not be square."""
    for visit in VISITS:
        assert kata.visit_likelihood(*visit, NOSE) == engine_likelihood(*visit, NOSE)


def test_visit_likelihood_of_random_visits(kata, rng):
    """For each cell b, the likelihood is the probability of the observation if Bouki is in b."""
    [(cell, smelled)], grid, nose = random_walk(rng, 1)
    expected = engine_likelihood(cell, smelled, grid, nose)
    assert kata.visit_likelihood(cell, smelled, grid, nose) == expected


def test_visit_evidence_of_the_first_visit(kata):
    """The evidence counts every cell where Bouki could be, each by its probability."""
    prior = dict.fromkeys(all_cells(GRID), Rational(1, 15)) | {(1, 1): Rational(0)}
    assert kata.visit_evidence(prior, (1, 1), False, GRID, NOSE) == Rational(251, 300)


def test_visit_evidence_in_a_corridor(kata):
    """The observation includes surviving: smell, no smell and being caught add up to 1."""
    assert kata.visit_evidence(HUNCH, (2, 1), True, CORRIDOR, NOSE) == Rational(2, 7)
    assert kata.visit_evidence(HUNCH, (2, 1), False, CORRIDOR, NOSE) == Rational(4, 7)


def test_visit_evidence_of_the_impossible(kata):
    """Surviving the cell where Bouki is certain to be has probability 0."""
    assert kata.visit_evidence(CERTAIN, (2, 1), True, CORRIDOR, NOSE) == 0


def test_visit_evidence_all_over_the_grid(kata):
    """The visit may be to any cell, of a grid that need not be square."""
    for cell, smelled, grid in VISITS:
        network, seen = bouki([(cell, smelled)], grid, NOSE, uneven(grid))
        expected = network.probability(seen)
        assert kata.visit_evidence(uneven(grid), cell, smelled, grid, NOSE) == expected


def test_visit_evidence_of_random_visits(kata, rng):
    """The evidence follows the law of total probability, over the cells."""
    belief, cell, smelled, grid, nose = random_visit(rng)
    network, seen = bouki([(cell, smelled)], grid, nose, belief)
    assert kata.visit_evidence(belief, cell, smelled, grid, nose) == network.probability(seen)


def test_after_visit_with_a_smell(kata):
    """A smell moves belief towards the adjacent cells, and the visited cell falls to 0."""
    expected = {(1, 1): 0, (2, 1): 0, (3, 1): Rational(9, 10), (4, 1): Rational(1, 10)}
    assert kata.after_visit(HUNCH, (2, 1), True, CORRIDOR, NOSE) == expected
    expected = normalise({(1, 1): 18, (2, 1): 0, (3, 1): 18, (4, 1): 1})
    assert kata.after_visit(EVEN, (2, 1), True, CORRIDOR, NOSE) == expected


def test_after_visit_with_no_smell(kata):
    """Smelling nothing moves belief away from the adjacent cells, without ruling them out."""
    expected = {(1, 1): 0, (2, 1): 0, (3, 1): Rational(1, 20), (4, 1): Rational(19, 20)}
    assert kata.after_visit(HUNCH, (2, 1), False, CORRIDOR, NOSE) == expected


def test_after_visit_that_is_impossible(kata):
    """An observation of probability 0 raises ValueError."""
    with pytest.raises(ValueError):
        kata.after_visit(CERTAIN, (1, 1), False, CORRIDOR, PERFECT_NOSE)


def test_after_visit_all_over_the_grid(kata):
    """The visit may be to any cell, of a grid that need not be square."""
    for cell, smelled, grid in VISITS:
        network, seen = bouki([(cell, smelled)], grid, NOSE, uneven(grid))
        expected = network.query("Bouki", seen)
        assert kata.after_visit(uneven(grid), cell, smelled, grid, NOSE) == expected


def test_after_visit_in_random_cases(kata, rng):
    """The new belief follows Bayes' theorem, with one hypothesis per cell."""
    belief, cell, smelled, grid, nose = random_visit(rng)
    network, seen = bouki([(cell, smelled)], grid, nose, belief)
    assert kata.after_visit(belief, cell, smelled, grid, nose) == network.query("Bouki", seen)


def test_after_walk_of_ousmane(kata):
    """Each visit updates the belief that the visits before it left."""
    for visits, chance in enumerate([Rational(19, 251), Rational(342, 895), Rational(162, 185)], 1):
        network, seen = bouki(WALK[:visits], GRID, NOSE)
        expected = {**network.query("Bouki", seen), (2, 2): chance}
        assert kata.after_walk(WALK[:visits], GRID, NOSE) == expected


def test_after_walk_with_a_perfect_nose(kata):
    """With a nose that is never wrong, probability gives the logical deduction."""
    assert kata.after_walk(WALK, GRID, PERFECT_NOSE)[2, 2] == 1


def test_after_walk_that_comes_back(kata):
    """A second sniff in the same cell is a second observation."""
    walk = [((3, 2), True), ((2, 2), True), ((2, 2), True), ((3, 2), False)]
    network, seen = bouki(walk, (3, 2), NOSE)
    assert kata.after_walk(walk, (3, 2), NOSE) == network.query("Bouki", seen)


def test_after_walk_that_is_impossible(kata):
    """A walk that no cell can explain raises ValueError."""
    with pytest.raises(ValueError):
        kata.after_walk([((1, 1), True), ((2, 1), True)], CORRIDOR, PERFECT_NOSE)


def test_after_walk_from_the_middle(kata):
    """The walk may start anywhere, and go in any direction."""
    walk = [((2, 3), True), ((2, 4), False), ((1, 4), True)]
    network, seen = bouki(walk, (3, 4), NOSE)
    assert kata.after_walk(walk, (3, 4), NOSE) == network.query("Bouki", seen)


def test_after_walk_in_random_cases(kata, rng):
    """The final belief is P(Bouki's cell | all the visits), wherever the walk starts."""
    walk, grid, nose = random_walk(rng, 3)
    network, seen = bouki(walk, grid, nose)
    assert kata.after_walk(walk, grid, nose) == network.query("Bouki", seen)


def test_safest_moves_for_ousmane(kata):
    """The safest move is an unvisited cell next to any visited one, not only to the last."""
    assert set(kata.safest_moves(WALK[:2], GRID, NOSE)) == {(1, 2)}


def test_safest_moves_that_tie(kata):
    """All the frontier cells that share the lowest probability are returned, and no others."""
    assert set(kata.safest_moves(WALK, GRID, NOSE)) == {(3, 1), (1, 3)}


def test_safest_moves_in_any_direction(kata):
    """The safest moves may lie on any side of the walk, and depend on every one of its visits."""
    for walk, grid, nose in WALKS:
        assert set(kata.safest_moves(walk, grid, nose)) == engine_moves(walk, grid, nose)


def test_safest_moves_in_random_cases(kata, rng):
    """The safest moves are the cells of the frontier with the lowest posterior."""
    walk, grid, nose = random_walk(rng, 2)
    assert set(kata.safest_moves(walk, grid, nose)) == engine_moves(walk, grid, nose)


def test_chance_of_locating_in_a_corridor(kata):
    """Ousmane must survive, and the cell that he names may depend on what he smells."""
    assert kata.chance_of_locating(HUNCH, (2, 1), CORRIDOR, NOSE) == Rational(4, 5)


def test_chance_of_locating_what_is_known(kata):
    """If Bouki's cell is already certain, only walking into it can go wrong."""
    assert kata.chance_of_locating(CERTAIN, (1, 1), CORRIDOR, PERFECT_NOSE) == 1
    assert kata.chance_of_locating(CERTAIN, (4, 1), CORRIDOR, PERFECT_NOSE) == 1
    assert kata.chance_of_locating(CERTAIN, (2, 1), CORRIDOR, NOSE) == 0


def test_chance_of_locating_in_a_tie(kata):
    """Ousmane names one cell even if several tie, and both outcomes count even if equal."""
    nose = (Rational(3, 4), Rational(1, 4))
    assert kata.chance_of_locating(EVEN, (2, 1), CORRIDOR, nose) == Rational(1, 2)
    belief = {(1, 1): Rational(0), (2, 1): Rational(1, 2), (3, 1): Rational(1, 2)}
    assert kata.chance_of_locating(belief, (1, 1), (3, 1), nose) == Rational(3, 4)


def test_chance_of_locating_on_any_side(kata):
    """The cell that Ousmane names may be on any side of him, or far away."""
    grid = (4, 3)
    for favourite in [(2, 2), (4, 2), (3, 1), (3, 3), (1, 1), (4, 3)]:
        belief = normalise(uneven(grid) | {favourite: Rational(1, 4)})
        expected = engine_chance(belief, (3, 2), grid, NOSE)
        assert kata.chance_of_locating(belief, (3, 2), grid, NOSE) == expected
    grid, poor_nose = (2, 3), (Rational(3, 5), Rational(1, 4))
    for cell, favourite in [((1, 1), (1, 2)), ((2, 3), (2, 2)), ((2, 3), (2, 1))]:
        belief = normalise(uneven(grid) | {favourite: Rational(1, 2)})
        expected = engine_chance(belief, cell, grid, poor_nose)
        assert kata.chance_of_locating(belief, cell, grid, poor_nose) == expected


def test_chance_of_locating_in_random_cases(kata, rng):
    """The chance of being right follows the law of total probability, over the two outcomes."""
    belief, cell, _, grid, nose = random_visit(rng)
    expected = engine_chance(belief, cell, grid, nose)
    assert kata.chance_of_locating(belief, cell, grid, nose) == expected
