"""A result beside the expected one: which entries differ, and what gives the result away."""

import math
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from sympy import Expr, Rational

from bayeskata.exact.write import as_fraction, decimal
from bayeskata.language import Text
from bayeskata.runner.results import WRONG_MARK
from bayeskata.runner.values import MOST_CELLS, Shown, leaves, plain, same, written

SHORT_NUMBER = 9  # characters: a longer one has its decimal beside it
SIMPLEST = 12  # the largest numerator or denominator of a ratio that means something
MOST_NAMED = 4

LACKS = Text("lacks {items}", "il manque {items}")
EXTRA = Text("should not have {items}", "en trop : {items}")
REPEATS = Text("has {items} too many times", "{items} revient trop de fois")
ORDER = Text("the right items, in the wrong order", "les bons éléments, dans le mauvais ordre")
MIXED_UP = Text("the right numbers, under the wrong keys", "les bons nombres, sous d’autres clés")
LENGTH = Text("length {found}, not {due}", "longueur {found}, et non {due}")
SOME_RIGHT = Text("entries right: {right} of {total}", "valeurs justes : {right} sur {total}")
ABOVE_ONE = Text("above 1", "dépasse 1")
BELOW_ZERO = Text("below 0", "négatif")
SUM = Text("adds up to {total}, not 1", "la somme vaut {total}, et non 1")
COMPLEMENT = Text(
    "the complement: 1 minus the right value", "le complément : 1 moins la bonne valeur"
)
INVERSE = Text("the inverse of the right value", "l’inverse de la bonne valeur")
OPPOSITE = Text("the wrong sign", "le mauvais signe")
SQUARE = Text("the square of the right value", "le carré de la bonne valeur")
ROOT = Text("the square root of the right value", "la racine carrée de la bonne valeur")
TWICE = Text("twice too large", "deux fois trop grand")
HALF = Text("twice too small", "deux fois trop petit")
TIMES = Text("exactly {ratio} times the right value", "exactement {ratio} fois la bonne valeur")
MORE = Text("exactly {gap} too large", "trop grand d’exactement {gap}")
LESS = Text("exactly {gap} too small", "trop petit d’exactement {gap}")
SCALED = Text("the proportions are right", "les proportions sont justes")


def marked(given: Any, expected: Any) -> Any:
    """`given`, with a mark after each entry that differs."""
    given, expected = plain(given), plain(expected)
    if isinstance(given, dict) and isinstance(expected, dict):
        return {
            key: _entry(given[key], expected[key]) if key in expected else _wrong(given[key])
            for key in _telling(given, expected)
        } | _ellipsis(given, expected)
    if _lined_up(given, expected):
        return type(given)(map(_entry, given, expected))
    return readable(given)


def in_step(expected: Any, given: Any) -> Any:
    """`expected`, with its entries in the same order as those of `given`."""
    given, expected = plain(given), plain(expected)
    if isinstance(given, dict) and isinstance(expected, dict):
        keys = [key for key in _telling(given, expected) if key in expected]
        keys += [key for key in expected if key not in given]
        return {key: in_step(expected[key], given.get(key)) for key in keys} | _ellipsis(
            given, expected
        )
    if _lined_up(given, expected):
        return type(given)(map(in_step, expected, given))
    return readable(expected)


def readable(value: Any) -> Any:
    """`value`, with a decimal beside each long number."""
    value = plain(value)
    if isinstance(value, dict):
        return {key: readable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(readable, value))
    number = _number(value)
    if number is None or type(value) is int:
        return value
    near = decimal(as_fraction(number), 4).en
    if isinstance(value, float):
        return Shown(f"≈ {near}")
    whole = isinstance(value, Rational) and value.q == 1
    if whole or (isinstance(value, Rational) and len(written(value)) <= SHORT_NUMBER):
        return value
    exact = written(value)
    return Shown(f"{exact if len(exact) <= 50 else exact[:49] + '…'} ≈ {near}")


def agree(given: Any, expected: Any) -> bool:
    """A test may hold a rounded decimal, where the student gives the exact number."""
    given, expected = plain(given), plain(expected)
    if isinstance(given, dict) and isinstance(expected, dict):
        return given.keys() == expected.keys() and all(agree(given[k], expected[k]) for k in given)
    if _lined_up(given, expected):
        return all(map(agree, given, expected))
    if isinstance(expected, float) and (number := _number(given)) is not None:
        places = -int(Decimal(repr(expected)).as_tuple().exponent)
        slack = 10.0**-places if places > 2 else 1e-9
        return math.isclose(number, expected, rel_tol=1e-6, abs_tol=slack)
    return same(given, expected)


def clues(given: Any, expected: Any, ordered: bool, probability: bool) -> Iterator[Text]:
    """`probability`: whether the step gives numbers between 0 and 1, whatever its input."""
    given, expected = plain(given), plain(expected)
    if isinstance(given, dict) and isinstance(expected, dict):
        yield from _table_clues(given, expected, probability)
    elif all(isinstance(side, list | tuple | set | frozenset) for side in (given, expected)):
        yield from _collection_clues(list(given), list(expected), ordered)
    else:
        yield from _range_clues([given], probability)


def relation(given: Any, expected: Any, probability: bool) -> Text | None:
    """What turns each right number into the wrong one that stands in its place."""
    pairs = list(_wrong_entries(plain(given), plain(expected)))
    numbers = [(_number(given), _number(expected)) for given, expected in pairs]
    real = [(a, b) for a, b in numbers if a is not None and b is not None]
    if not real or len(real) < len(pairs):
        return None
    slack = 1e-4 if any(isinstance(expected, float) for _, expected in pairs) else 1e-12
    for words, turned in _relations(*real[0], probability):
        if all(math.isclose(a, turned(b), rel_tol=slack) for a, b in real):
            return words
    return None


def _wrong_entries(given: Any, expected: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(given, dict) and isinstance(expected, dict):
        for key in (key for key in given if key in expected):
            yield from _wrong_entries(given[key], expected[key])
    elif _lined_up(given, expected):
        for pair in zip(given, expected, strict=True):
            yield from _wrong_entries(*pair)
    elif not agree(given, expected):
        yield given, expected


def key_clues(given: dict[Any, Any], expected: dict[Any, Any]) -> Iterator[Text]:
    if lacking := [key for key in expected if key not in given]:
        yield LACKS.format(items=_listed(lacking))
    if extra := [key for key in given if key not in expected]:
        yield EXTRA.format(items=_listed(extra))


def _table_clues(
    given: dict[Any, Any], expected: dict[Any, Any], probability: bool
) -> Iterator[Text]:
    yield from key_clues(given, expected)
    wrong = [
        (given[k], expected[k]) for k in given if k in expected and not agree(given[k], expected[k])
    ]
    if not wrong:
        return
    if right := len(given.keys() & expected.keys()) - len(wrong):
        yield SOME_RIGHT.format(right=right, total=len(expected))
    if isinstance(wrong[0][1], dict) and isinstance(wrong[0][0], dict):
        yield from key_clues(*wrong[0])
    if any(_number(n) is None for n in [*given.values(), *expected.values()]):
        return
    total = sum(given.values())
    if probability and agree(1, sum(expected.values())) and not agree(total, 1):
        yield SUM.format(
            total=readable(total) if isinstance(readable(total), Shown) else written(total)
        )
        if total and agree({key: given[key] / (total + Rational(0)) for key in given}, expected):
            yield SCALED
            return
    if sorted(map(_number, given.values())) == sorted(map(_number, expected.values())):  # type: ignore[type-var]
        yield MIXED_UP
    else:
        yield from _range_clues([entry for entry, _ in wrong], probability)


def _collection_clues(given: list[Any], expected: list[Any], ordered: bool) -> Iterator[Text]:
    lacking, spare = [], list(given)
    for item in expected[: 10 * MOST_CELLS]:
        place = next(
            (n for n, other in enumerate(spare[: 10 * MOST_CELLS]) if agree(other, item)), None
        )
        if place is None:
            lacking.append(item)
        else:
            del spare[place]
    if not lacking and not spare:
        yield from [ORDER] * ordered
    elif not ordered or len(given) != len(expected):
        if len(given) != len(expected):
            yield LENGTH.format(found=len(given), due=len(expected))
        # Where a tuple holds a table, the same item may be written in several ways.
        if any(isinstance(part, dict) for item in expected if type(item) is tuple for part in item):
            return
        repeated = [item for item in spare[:MOST_CELLS] if any(agree(item, e) for e in expected)]
        extra = [item for item in spare[:MOST_CELLS] if not any(item is r for r in repeated)]
        for words, items in ((LACKS, lacking), (EXTRA, extra), (REPEATS, repeated)):
            if items:
                yield words.format(items=_listed(items))


def _range_clues(values: list[Any], probability: bool) -> Iterator[Text]:
    numbers = [number for number in map(_number, values) if number is not None]
    if probability and any(number > 1 for number in numbers):
        yield ABOVE_ONE
    elif probability and any(number < 0 for number in numbers):
        yield BELOW_ZERO


def _relations(a: float, b: float, probability: bool) -> Iterator[tuple[Text, Any]]:
    if not a or not b:  # 0 is too many things at once
        return
    if probability:
        yield COMPLEMENT, lambda x: 1 - x
    yield OPPOSITE, lambda x: -x
    yield INVERSE, lambda x: 1 / x if x else math.inf
    if abs(gap := round(a - b)) == 1:
        yield (MORE if gap > 0 else LESS).format(gap=1), lambda x: x + gap
    yield TWICE, lambda x: 2 * x
    yield HALF, lambda x: x / 2
    yield SQUARE, lambda x: x * x
    yield ROOT, lambda x: math.sqrt(abs(x))
    if 1 / SIMPLEST <= a / b <= SIMPLEST:
        ratio = as_fraction(a / b).limit_denominator(SIMPLEST)
        if 1 in (ratio.numerator, ratio.denominator, abs(ratio.numerator - ratio.denominator)):
            yield TIMES.format(ratio=written(ratio)), lambda x: x * float(ratio)


def are_probabilities(values: list[Any]) -> bool:
    numbers = [_number(leaf) for value in values for leaf in leaves(value)]
    return all(0 <= number <= 1 for number in numbers if number is not None)


def _number(value: Any) -> float | None:
    if isinstance(value, bool) or not isinstance(value, int | float | Expr):
        return None
    try:
        number = float(value)
    except (TypeError, OverflowError):  # a formula, a complex number or a huge one
        return None
    return number if math.isfinite(number) else None


def _lined_up(given: Any, expected: Any) -> bool:
    sequences = all(isinstance(side, list | tuple) for side in (given, expected))
    if not sequences or len(given) != len(expected):
        return False
    # A factor may list its variables in any order, and the keys of its table follow them.
    names = [side[0] for side in (given, expected) if side and isinstance(side[0], tuple)]
    has_a_table = len(names) == 2 and isinstance(expected[-1], dict)
    same_variables = has_a_table and len({frozenset(map(written, each)) for each in names}) == 1
    return not same_variables or names[0] == names[1]


def _entry(given: Any, expected: Any) -> Any:
    if agree(given, expected):
        return readable(given)
    if isinstance(given, dict) and given and isinstance(expected, dict):
        return marked(given, expected)
    return _wrong(given)


def _wrong(value: Any) -> Shown:
    return Shown(written(readable(value)) + WRONG_MARK)


def _telling(given: dict[Any, Any], expected: dict[Any, Any]) -> list[Any]:
    """The keys to show: of a long table, the wrong ones first."""
    if len(given) <= MOST_CELLS // 2:
        return list(given)
    keys = sorted(given, key=lambda key: key in expected and agree(given[key], expected[key]))
    return keys[: MOST_CELLS // 3]


def _ellipsis(given: dict[Any, Any], expected: dict[Any, Any]) -> dict[Any, Any]:
    return {Shown("…"): Shown("")} if len(given) > MOST_CELLS // 2 else {}


def _listed(items: list[Any]) -> str:
    return ", ".join(
        [*(written(readable(i)) for i in items[:MOST_NAMED]), *"…" * (len(items) > MOST_NAMED)]
    )
