"""The solutions do a little more than their statements ask."""

from sympy import Float, exp, pi, sqrt

from bayeskata.handout.lesson import solved


def test_descendants_are_found_among_billions_of_paths():
    parents = {"L0": (), "R0": ()}
    for n in range(1, 40):
        parents[f"L{n}"] = parents[f"R{n}"] = (f"L{n - 1}", f"R{n - 1}")
    assert solved("d_separation").descendants_of("L0", parents) == set(parents) - {"L0", "R0"}


def test_whole_numbers_keep_a_bell_exact():
    kata = solved("gaussian_bayes")
    assert kata.normal_density(1, 0, 1) ** 2 == exp(-1) / sqrt(2 * pi) ** 2
    curve = kata.log_odds_curve(kata.Rational(1, 2), (0, 1), (1, 3))
    assert not any(x.has(Float) for x in [*curve, kata.normal_area(0, 1, 0, 1)])
