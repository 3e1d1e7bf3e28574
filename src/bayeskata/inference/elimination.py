"""Variable elimination: planned on the scopes, checked against the limits, and only then run."""

from collections.abc import Iterable, Sequence
from math import prod
from typing import NamedTuple

from bayeskata.inference import limits
from bayeskata.inference.factor import Factor, Scope, multiply, sum_product
from bayeskata.inference.order import choose_order

# Up to this many cells, one product of all the factors is quicker than any plan.
FEW_CELLS = 256


class Bucket(NamedTuple):
    """The factors multiplied at one step, by number. Its result takes the next free number."""

    variable: str | None  # None for the last bucket, which sums nothing out
    inputs: list[int]
    scope: Scope  # of the product, with the next variable to go last
    cells: int
    cost: int  # k factors into n cells take (k − 1) × n multiplications


def plan(factors: Sequence[Factor], keep: Sequence[str], first: Sequence[str] = ()) -> list[Bucket]:
    """A bucket for each variable not to `keep`, those in `first` first; then one for the rest."""
    order = choose_order([factor.scope for factor in factors], keep, first)
    turn, last = {name: step for step, name in enumerate(order)}, len(order)
    turn |= dict.fromkeys(keep, last)
    inputs: list[list[int]] = [[] for _ in range(last + 1)]
    scopes: list[Scope] = [{} for _ in inputs]
    for number, factor in enumerate(factors):
        earliest = min(map(turn.__getitem__, factor.scope)) if factor.scope else last
        inputs[earliest].append(number)
        scopes[earliest] |= factor.scope
    buckets: list[Bucket] = []
    for step, variable in enumerate([*order, None]):
        names = sorted(scopes[step], key=turn.__getitem__, reverse=True)
        if variable is None:
            names.sort(key=keep.index)
        scope = {name: scopes[step][name] for name in names}
        cells = prod(map(len, scope.values()))
        cost = len(inputs[step][1:]) * cells
        buckets.append(Bucket(variable, inputs[step], scope, cells, cost))
        if variable is not None:
            following = turn[names[-2]] if names[1:] else last
            inputs[following].append(len(factors) + step)
            scopes[following] |= scope
            del scopes[following][variable]
    return buckets


def check_size(factors: Sequence[Factor], buckets: Sequence[Bucket]) -> None:
    limits.FACTOR_CELLS.check(max([bucket.cells for bucket in buckets]))
    limits.MULTIPLICATIONS.check(sum([bucket.cost for bucket in buckets]))
    bits = [factor.denominator.bit_length() for factor in factors]
    for bucket in buckets:
        bits.append(sum(map(bits.__getitem__, bucket.inputs)))
        limits.check_digits(bits[-1], bucket.cells)


def eliminate(factors: Sequence[Factor], keep: Sequence[str] = ()) -> Factor:
    """The product of the factors, summed over every variable but those to `keep`."""
    whole = {name: states for factor in factors for name, states in factor.scope.items()}
    if (cells := prod(map(len, whole.values()))) <= FEW_CELLS:
        limits.check_digits(sum([factor.denominator.bit_length() for factor in factors]), cells)
        kept = {name: whole[name] for name in keep}
        return sum_product(factors, kept | whole, kept)
    buckets = plan(factors, keep)
    check_size(factors, buckets)
    live = dict(enumerate(factors))
    for number, (variable, inputs, scope, _, _) in enumerate(buckets, len(factors)):
        rest = {name: states for name, states in scope.items() if name != variable}
        live[number] = result = sum_product([live.pop(i) for i in inputs], scope, rest)
    return result


def maximise(
    factors: Sequence[Factor], keep: Sequence[str], most: int
) -> tuple[int, list[dict[str, str]]]:
    """The largest cell of `eliminate(factors, keep)`, and up to `most` places where it is reached.

    That table is never built: once the others are summed out, each variable to keep is eliminated
    by taking a maximum, and the choices are then retraced from the last to the first.
    """
    buckets = plan(factors, (), choose_order([factor.scope for factor in factors], keep))
    check_size(factors, buckets)
    live, choices = dict(enumerate(factors)), []
    for number, (variable, inputs, scope, _, _) in enumerate(buckets, len(factors)):
        rest = {name: states for name, states in scope.items() if name != variable}
        used = [live.pop(i) for i in inputs]
        if variable is not None and variable in keep:
            choices.append((variable, used))
            rows = zip(*[iter(multiply(used, scope).cells)] * len(scope[variable]), strict=True)
            live[number] = Factor(rest, list(map(max, rows)))
        else:
            live[number] = sum_product(used, scope, rest)
    worlds: list[dict[str, str]] = [{}]
    for variable, used in reversed(choices):
        worlds = [w | {variable: state} for w in worlds for state in _best(used, w, variable)]
        del worlds[most:]
    return live.popitem()[1].cells[0], worlds


def _best(factors: Sequence[Factor], world: dict[str, str], variable: str) -> list[str]:
    states = factors[0].scope[variable]
    cells = multiply([factor.restrict(world) for factor in factors], {variable: states}).cells
    largest = max(cells)
    return [state for state, cell in zip(states, cells, strict=True) if cell == largest]


def possible(factors: Sequence[Factor]) -> bool:
    """Whether their product is above 0 somewhere. Only their zeros decide that."""
    risky = [factor for factor in factors if 0 in factor.cells]
    if _witness(reversed(risky)) or _witness(risky):
        return True
    masks = [Factor(f.scope, [1 if cell else 0 for cell in f.cells]) for f in risky]
    return eliminate(masks).cells[0] > 0


def _witness(factors: Iterable[Factor]) -> bool:
    """Whether taking each factor's largest cell in turn avoids every zero, as it usually does."""
    world: dict[str, str] = {}
    for factor in factors:
        rest = factor.restrict(world)
        if not (largest := max(rest.cells)):
            return False
        place = rest.cells.index(largest)
        for name, states in reversed(rest.scope.items()):
            place, state = divmod(place, len(states))
            world[name] = states[state]
    return True
