"""Pieces of working that several katas share, computed by the engine."""

from collections.abc import Mapping

from sympy import Rational

from bayeskata.document import Table
from bayeskata.exact.write import exact_decimal
from bayeskata.exercises.statement import Cell
from bayeskata.inference import one_observation
from bayeskata.language import Text


def bayes_table(
    prior: Mapping[str, Rational], likelihood: Mapping[str, Rational], names: Mapping[str, Cell]
) -> Table:
    """Prior, likelihood and their product for each hypothesis, and the total of the products."""
    network = one_observation(prior, likelihood)
    header = ["", Text("prior", "a priori"), Text("likelihood", "vraisemblance")]
    products = {h: network.probability({"H": h, "E": "yes"}) for h in prior}
    rows = [[names[h], *map(exact_decimal, (prior[h], likelihood[h], products[h]))] for h in prior]
    total = ["total", 1, "", exact_decimal(sum(products.values()))]
    return Table([*header, Text("product", "produit")], [*rows, total])
