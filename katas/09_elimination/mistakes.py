"""Wrong computations that the tests recognise. None of them is the answer."""

from collections.abc import Callable
from itertools import product
from math import prod
from typing import Any

from sympy import Rational

from bayeskata import inference as engine
from bayeskata.course import mistake
from bayeskata.given import normalise
from bayeskata.inference import Elimination, Network, cheikh, fatou, trace

Event = dict[str, str]
Row = dict[Any, Rational]
Names = dict[str, tuple[str, ...]]
Factor = tuple[tuple[str, ...], Row]
Paper = dict[str, Row]


def _paper(working: Elimination) -> Paper:
    def typed(factor: engine.Factor) -> Row:
        return {key if len(key) > 1 else key[0]: p for key, p in factor.table.items()}

    paper = {step.variable: typed(step.result) for step in working.steps}
    return paper | {"product": typed(working.last.product), "posterior": working.posterior}


def _fatou(**multiples: Rational) -> Paper:
    symptoms = {"Chills": "yes", "Test": "positive"}
    paper = _paper(trace(fatou(), "Disease", symptoms, ["Temperature", "Net", "Season"]))
    return {name: {k: p * multiples.get(name, 1) for k, p in paper[name].items()} for name in paper}


def _cheikh() -> Paper:
    return _paper(trace(cheikh(), "Puncture", {"Complaint": "yes"}, ["Rain", "Jam", "Late"]))


def _scope(factor: Factor) -> Names:
    variables, table = factor
    return {v: tuple(dict.fromkeys(key[i] for key in table)) for i, v in enumerate(variables)}


def _to_engine(factor: Factor) -> engine.Factor:
    scope = _scope(factor)
    return engine.Factor(scope, [factor[1][key] for key in product(*scope.values())])


def _plain(factor: engine.Factor) -> Factor:
    return factor.variables, factor.table


def _joined(factors: list[engine.Factor]) -> engine.Factor:
    layout = {v: own for factor in factors for v, own in factor.scope.items()}
    return engine.Factor(layout, engine.multiply(factors, layout).spread(layout))


def _split(factors: list[Factor], variable: str) -> tuple[list[engine.Factor], list[Factor]]:
    holding = [_to_engine(factor) for factor in factors if variable in factor[0]]
    return holding, [factor for factor in factors if variable not in factor[0]]


def _merged(factor: Factor, variable: str, merge: Callable[[list[Rational]], Rational]) -> Factor:
    """The engine's slice of the factor for each state of the variable, merged cell by cell."""
    slices = [_to_engine(factor).restrict({variable: s}) for s in _scope(factor)[variable]]
    return slices[0].variables, {k: merge([s.table[k] for s in slices]) for k in slices[0].table}


def _plan(variable: str, given: Event, order: list[str], parents: Names, states: Names) -> Any:
    """The engine's products for this graph, with tables that say nothing."""
    even = {v: normalise(dict.fromkeys(states[v], 1)) for v in states}
    tables = {v: dict.fromkeys(product(*map(states.get, parents[v])), even[v]) for v in states}
    return trace(Network(states, parents, tables), variable, given, order).buckets


@mistake(
    "fatou_by_hand",
    en="You added the rows of the Disease table without multiplying by P(Net) and P(Season). How "
    "many factors hold Net?",
    fr="Vous avez additionné les lignes de la table de Disease sans multiplier par P(Net) ni par "
    "P(Season). Combien de facteurs contiennent Net ?",
)
def priors_left_out() -> Paper:
    return _fatou(Net=2, Season=4, product=4)


@mistake(
    "fatou_by_hand",
    en="You multiplied by P(Season) while eliminating Net. Does that factor hold Net? If not, can "
    "it stay outside the sum?",
    fr="Vous avez multiplié par P(Season) en éliminant Net. Ce facteur contient-il Net ? Sinon, "
    "peut-il rester hors de la somme ?",
)
def season_too_early() -> Paper:
    return _fatou(Net=Rational(1, 2))


@mistake(
    "cheikh_by_hand",
    en="Your last product is just the factor that Late left. Which factor has not been used yet?",
    fr="Votre dernier produit n’est que le facteur laissé par Late. Quel facteur n’a pas encore "
    "servi ?",
)
def puncture_prior_dropped() -> Paper:
    paper = _cheikh()
    return paper | {"product": paper["Late"], "posterior": normalise(paper["Late"])}


@mistake(
    "cheikh_by_hand",
    en="You normalised the factor that Late left, so your product is no longer P(Puncture, "
    "complaint). Is every factor a distribution?",
    fr="Vous avez normalisé le facteur laissé par Late : votre produit n’est plus P(Puncture, "
    "plainte). Tout facteur est-il une loi de probabilité ?",
)
def normalised_too_early() -> Paper:
    paper = _cheikh()
    total = sum(paper["Late"].values())
    return paper | {n: {k: p / total for k, p in paper[n].items()} for n in ("Late", "product")}


@mistake(
    "cheikh_by_hand",
    en="Your numbers are right, but the keys of what Jam left are (Late, Puncture). In which order "
    "does the statement want them?",
    fr="Vos nombres sont justes, mais les clés du facteur laissé par Jam sont (Late, Puncture). "
    "Dans quel ordre l’énoncé les demande-t-il ?",
)
def keys_swapped() -> Paper:
    paper = _cheikh()
    return paper | {"Jam": {key[::-1]: p for key, p in paper["Jam"].items()}}


@mistake(
    "restrict_factor",
    en="You normalised the cells that you kept. A factor need not add up to 1: what does the size "
    "of its numbers say about the observation?",
    fr="Vous normalisez les cases gardées. La somme d’un facteur ne vaut pas forcément 1 : que dit "
    "la taille de ses nombres au sujet de l’observation ?",
)
def renormalised(factor: Factor, given: Event) -> Factor:
    variables, table = _plain(_to_engine(factor).restrict(given))
    return variables, normalise(table)


@mistake(
    "restrict_factor",
    en="You keep the right cells, but the observed variable is still in the factor. Can it still "
    "vary?",
    fr="Vous gardez les bonnes cases, mais la variable observée est toujours dans le facteur. "
    "Peut-elle encore varier ?",
)
def observed_variable_kept(factor: Factor, given: Event) -> Factor:
    variables, table = factor
    return variables, {k: p for k, p in table.items() if k == tuple(map(given.get, variables, k))}


@mistake(
    "restrict_factor",
    en="You add over the states of the observed variable, as if it were hidden. How many of its "
    "states are still possible?",
    fr="Vous sommez sur les états de la variable observée, comme si elle était cachée. Combien de "
    "ses états sont encore possibles ?",
)
def evidence_summed_out(factor: Factor, given: Event) -> Factor:
    summed = _to_engine(factor)
    for variable in given.keys() & factor[0]:
        summed = summed.sum_out(variable)
    return _plain(summed)


@mistake(
    "sum_out",
    en="Each new cell holds only the last of the cells that fall into it. What should happen when "
    "a key comes up again?",
    fr="Chaque nouvelle case ne contient que la dernière de celles qui s’y retrouvent. Que doit-il "
    "se passer quand une clé revient ?",
)
def cells_overwritten(factor: Factor, variable: str) -> Factor:
    return _merged(factor, variable, lambda values: values[-1])


@mistake(
    "sum_out",
    en="You keep the largest cell of each group. The variable may be in any of its states: how do "
    "the probabilities of exclusive cases combine?",
    fr="Vous gardez la plus grande case de chaque groupe. La variable peut être dans n’importe "
    "quel état : comment se combinent les probabilités de cas incompatibles ?",
)
def max_for_sum(factor: Factor, variable: str) -> Factor:
    return _merged(factor, variable, max)


@mistake(
    "sum_out",
    en="You average the cells of each group. The weights of the states come from the factors "
    "themselves: is there anything to divide by?",
    fr="Vous faites la moyenne des cases de chaque groupe. Le poids des états vient des facteurs "
    "eux-mêmes : y a-t-il lieu de diviser ?",
)
def averaged(factor: Factor, variable: str) -> Factor:
    return _merged(factor, variable, lambda values: sum(values) / len(values))


@mistake(
    "multiply_factors",
    en="You pair every cell with every cell, so a shared variable appears twice. Can it be in one "
    "state on the left and in another on the right?",
    fr="Vous associez chaque case à toutes les autres, si bien qu’une variable commune figure deux "
    "fois. Peut-elle être dans un état à gauche et dans un autre à droite ?",
)
def shared_variable_twice(first: Factor, second: Factor) -> Factor:
    pairs = product(first[1].items(), second[1].items())
    return first[0] + second[0], {left + right: a * b for (left, a), (right, b) in pairs}


@mistake(
    "multiply_factors",
    en="You normalised the product. At which single moment does the algorithm divide?",
    fr="Vous normalisez le produit. À quel unique moment l’algorithme divise-t-il ?",
)
def product_normalised(first: Factor, second: Factor) -> Factor:
    variables, table = _plain(_joined([_to_engine(first), _to_engine(second)]))
    return variables, normalise(table)


@mistake(
    "multiply_factors",
    en="You also pair cells that disagree on a shared variable, and the last pair overwrites the "
    "others. Which pairs should be skipped?",
    fr="Vous associez aussi des cases en désaccord sur une variable commune, et le dernier couple "
    "écrase les autres. Quels couples faut-il écarter ?",
)
def disagreeing_cells(first: Factor, second: Factor) -> Factor:
    last = {v: own[-1] for v, own in _scope(first).items() if v in second[0]}
    variables, table = _plain(_joined([_to_engine(first).restrict(last), _to_engine(second)]))
    order = tuple(dict.fromkeys(first[0] + second[0]))
    return order, {tuple(k[variables.index(v)] for v in order): p for k, p in table.items()}


@mistake(
    "eliminate_variable",
    en="You sum the variable out of each factor, then multiply. Is ab + cd equal to "
    "(a + c)(b + d)?",
    fr="Vous sommez sur la variable dans chaque facteur, puis vous multipliez. A-t-on "
    "ab + cd = (a + c)(b + d) ?",
)
def sum_before_multiply(factors: list[Factor], variable: str) -> list[Factor]:
    holding, others = _split(factors, variable)
    return [*others, _plain(_joined([factor.sum_out(variable) for factor in holding]))]


@mistake(
    "eliminate_variable",
    en="The factors that you multiplied are still in the list, so they will count twice. Should "
    "the variable appear anywhere once it is eliminated?",
    fr="Les facteurs que vous avez multipliés sont encore dans la liste : ils compteront deux "
    "fois. Une fois éliminée, la variable doit-elle figurer quelque part ?",
)
def factor_reused(factors: list[Factor], variable: str) -> list[Factor]:
    holding, _ = _split(factors, variable)
    return [*factors, _plain(_joined(holding).sum_out(variable))]


@mistake(
    "eliminate_variable",
    en="You multiply all the factors together, which is as costly as enumeration. Which ones can "
    "stay outside the sum?",
    fr="Vous multipliez tous les facteurs, ce qui coûte autant qu’une énumération. Lesquels "
    "peuvent rester hors de la somme ?",
)
def everything_multiplied(factors: list[Factor], variable: str) -> list[Factor]:
    return [_plain(_joined(list(map(_to_engine, factors))).sum_out(variable))]


@mistake(
    "eliminate_variable",
    en="You return the new factor alone. What has become of those that lack the variable?",
    fr="Vous ne renvoyez que le nouveau facteur. Que sont devenus ceux qui ne contiennent pas la "
    "variable ?",
)
def other_factors_lost(factors: list[Factor], variable: str) -> list[Factor]:
    return factor_reused(factors, variable)[-1:]


@mistake(
    "eliminate_variable",
    en="You sum the variable out of each factor separately. Is ab + cd equal to (a + c)(b + d)? "
    "How many new factors should there be?",
    fr="Vous sommez sur la variable dans chaque facteur séparément. A-t-on ab + cd = (a + c)(b + "
    "d) ? Combien de nouveaux facteurs faut-il ?",
)
def never_multiplied(factors: list[Factor], variable: str) -> list[Factor]:
    return [_plain(_to_engine(f).sum_out(variable)) if variable in f[0] else f for f in factors]


@mistake(
    "elimination_query",
    en="These add up to {total}, not 1. The last product is P(variable, observations): what is "
    "left to do?",
    fr="La somme vaut {total}, et non 1. Le dernier produit est P(variable, observations) : que "
    "reste-t-il à faire ?",
)
def not_normalised(
    variable: str, given: Event, order: list[str], parents: Names, states: Names, tables: Any
) -> Row:
    network = Network(states, parents, tables)
    return {state: network.probability(given | {variable: state}) for state in states[variable]}


@mistake(
    "elimination_query",
    en="This is the distribution before any observation. Where does `given` come in?",
    fr="C’est la loi avant toute observation. Où intervient `given` ?",
)
def evidence_ignored(
    variable: str, given: Event, order: list[str], parents: Names, states: Names, tables: Any
) -> Row:
    return Network(states, parents, tables).query(variable)


@mistake(
    "elimination_query",
    en="Your numbers are right, but your keys are still tuples, as in a factor. What are the keys "
    "of a distribution?",
    fr="Vos nombres sont justes, mais vos clés sont encore des tuples, comme dans un facteur. "
    "Quelles sont les clés d’une loi ?",
)
def tuples_as_keys(*question: Any) -> Row:
    return {(state,): p for state, p in normalise(not_normalised(*question)).items()}


@mistake(
    "elimination_cost",
    en="You count k multiplications for each cell. How many does it take to multiply two numbers?",
    fr="Vous comptez k multiplications par case. Combien en faut-il pour multiplier deux nombres ?",
)
def k_for_k_minus_one(*question: Any) -> int:
    return sum(len(bucket.inputs) * bucket.cells for bucket in _plan(*question))


@mistake(
    "elimination_cost",
    en="You count the cells after the variable is summed out. Which comes first, the product or "
    "the sum?",
    fr="Vous comptez les cases après la somme sur la variable. Qu’est-ce qui vient d’abord, le "
    "produit ou la somme ?",
)
def cells_after_the_sum(*question: Any) -> int:
    *steps, last = _plan(*question)
    return sum(step.cost // len(step.scope[step.variable]) for step in steps) + last.cost


@mistake(
    "elimination_cost",
    en="You stop after the last elimination. How many factors are left at that point, and what "
    "is done with them?",
    fr="Vous vous arrêtez après la dernière élimination. Combien de facteurs reste-t-il alors, et "
    "qu’en fait-on ?",
)
def last_product_forgotten(*question: Any) -> int:
    return sum(bucket.cost for bucket in _plan(*question)[:-1])


@mistake(
    "elimination_cost",
    en="Your count leaves out the factors that eliminations make. Once a variable is summed out, "
    "where does the result go?",
    fr="Votre compte oublie les facteurs que créent les éliminations. Une fois une variable "
    "sommée, où va le résultat ?",
)
def new_factors_lost(
    variable: str, given: Event, order: list[str], parents: Names, states: Names
) -> int:
    families = [{v, *parents[v]} - given.keys() for v in parents]
    turns = [next((v for v in order if v in family), variable) for family in families]
    groups = {v: [f for f, t in zip(families, turns, strict=True) if t == v] for v in order}
    cells = {v: prod(len(states[u]) for u in set().union(*groups[v])) for v in order}
    cells[variable] = len(states[variable])
    return sum((turns.count(v) - 1) * cells[v] for v in cells)
