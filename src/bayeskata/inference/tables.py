"""Checking a conditional probability table, and naming the place where it is wrong."""

import re
from collections.abc import Iterable, Mapping, Sequence, Sized
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import gcd, lcm
from numbers import Rational
from typing import Any, NamedTuple

from bayeskata.exact import beside, brief
from bayeskata.exact.read import read
from bayeskata.exact.write import Exact, is_short
from bayeskata.inference import limits
from bayeskata.inference.factor import Factor, Scope, in_sympy, ratio
from bayeskata.inference.names import assignment, excerpt, unknown_state
from bayeskata.language import Refusal, Text, joined

Key = tuple[str, ...]
Table = dict[Key, dict[str, Exact]]

_PLAIN = re.compile(r"\d\.\d+(?:[eE]-\d\d?)?")
_LETTER = r"(?<![^\W\d_])[^\W\d_](?![^\W\d_²³])"

MISSING_ROW = Text("This row is missing.", "Cette ligne manque.")
REPEATED_ROW = Text("This row is given twice.", "Cette ligne est donnée deux fois.")
BAD_KEY = Text(
    "A row must name one state for each of its {count} parent(s), and not {key}.",
    "Une ligne doit nommer un état pour chacun de ses {count} parent(s), et non {key}.",
)
BAD_TABLE = Text(
    "A table is a dict of rows, each under a tuple of its parents’ states.",
    "Une table est un dict de lignes, rangées chacune sous le tuple des états des parents.",
)
BAD_WIDTH = Text(
    "There are {found} number(s) for {wanted} states.",
    "Il y a {found} nombre(s) pour {wanted} états.",
)
COMMA = Text(
    "Write decimals with a point here: 0.3, not 0,3.",
    "Ici, les décimales s’écrivent avec un point : 0.3, et non 0,3.",
)
NEGATIVE = Text("The entry {value} is negative.", "La valeur {value} est négative.")
BAD_SUM = Text("The row sums to {total}, not 1.", "La somme de la ligne vaut {total}, et non 1.")


class WeightedRow(NamedTuple):
    """A row that has been checked: each probability is a weight over the total."""

    weights: list[int]
    total: int


def as_factor(variable: str, states: Key, causes: Scope, table: Any) -> Factor:
    """The table, checked. Each of its rows is a dict by state, or a list in their order."""
    if not isinstance(table, Mapping):
        raise at(variable, {}, (), BAD_TABLE)
    keys = list(product(*causes.values()))
    if strangers := table.keys() - set(keys):
        check_key(variable, causes, strangers.pop())
    rows = []
    for key in keys:
        try:
            rows.append(_row(variable, states, table.get(key)))
        except Refusal as refusal:
            raise at(variable, causes, key, refusal.text) from None
    common = _common_denominator((row.total for row in rows), len(rows) * len(states))
    cells: list[int] = []
    for weights, total in rows:
        scale = common // total
        cells += weights if scale == 1 else [weight * scale for weight in weights]
    return Factor(causes | {variable: states}, cells, common)


def as_table(cells: Mapping[Key, Exact]) -> Table:
    """The cells of a table's factor, in rows."""
    rows: Table = {}
    for key, p in cells.items():
        rows.setdefault(key[:-1], {})[key[-1]] = p
    return rows


def weigh(entries: Sequence[Any], states: Sized, slack: int = 0) -> tuple[WeightedRow, bool]:
    """The row, and whether it sums to exactly 1. It may miss 1 by one part in `slack`."""
    if len(entries) != len(states):
        problem = BAD_WIDTH.format(found=len(entries), wanted=len(states))
        raise Refusal(joined([problem, COMMA], " ") if len(entries) == 2 * len(states) else problem)
    try:
        ratios = [_typed_ratio(p) if type(p) is str else _ratio(p) for p in entries]
    except Refusal:
        return _weigh_letters(list(map(number_or_formula, entries))), True
    one = _common_denominator([q for _, q in ratios], len(ratios))
    weights = [p * (one // q) for p, q in ratios]
    if min(weights) < 0:
        raise Refusal(NEGATIVE.format(value=_shown(Fraction(min(weights), one))))
    total = sum(weights)
    if total == one:
        return WeightedRow(weights, total), True
    if not slack or abs(total - one) * slack > one:
        raise Refusal(BAD_SUM.format(total=_shown(Fraction(total, one))))
    shared = gcd(*weights)
    return WeightedRow([weight // shared for weight in weights], total // shared), False


def _weigh_letters(entries: list[Exact]) -> WeightedRow:
    """Such a row sums to 1 whatever its letters stand for."""
    from bayeskata.exact.letters import polynomials

    if negative := [p for p in entries if isinstance(p, Fraction) and p < 0]:
        raise Refusal(NEGATIVE.format(value=_shown(negative[0])))
    weights, one = polynomials(entries)
    if sum(weights) != one:
        raise Refusal(BAD_SUM.format(total=excerpt(_shown(ratio(sum(weights), one)))))
    return WeightedRow(weights, one)


def check_key(variable: str, causes: Scope, key: Any) -> None:
    if not isinstance(key, tuple) or len(key) != len(causes):
        raise at(variable, {}, (), BAD_KEY.format(count=len(causes), key=excerpt(repr(key))))
    for (cause, states), state in zip(causes.items(), key, strict=True):
        if state not in states:
            raise at(variable, causes, key, unknown_state(cause, state, states).text)


def at(variable: str, causes: Scope, key: Key, problem: Text) -> Refusal:
    """The problem, headed by the table and the row that it is in."""
    place = Text("Table of {variable}: {problem}", "Table de {variable} : {problem}")
    if key:
        place = Text(
            "Table of {variable}, row {row}: {problem}",
            "Table de {variable}, ligne {row} : {problem}",
        )
    row = assignment(zip(causes, key, strict=False))
    return Refusal(place.format(variable=excerpt(variable), row=row, problem=problem))


def _row(variable: str, states: Key, row: Any) -> WeightedRow:
    if isinstance(row, WeightedRow):
        return row
    if row is None:
        raise Refusal(MISSING_ROW)
    if isinstance(row, Mapping):
        if strangers := row.keys() - set(states):
            raise unknown_state(variable, strangers.pop(), states)
        row = [row[state] for state in states if state in row]
    return weigh(row if isinstance(row, list | tuple) else [row], states)[0]


def _ratio(typed: object) -> tuple[int, int]:
    if isinstance(typed, Rational) and not isinstance(typed, bool):  # with no Fraction between
        return int(typed.numerator), int(typed.denominator)
    return number(typed).as_integer_ratio()


@lru_cache(maxsize=4096)  # the same few numbers fill most large tables
def _typed_ratio(typed: str) -> tuple[int, int]:
    if len(typed) < 40 and _PLAIN.fullmatch(typed):
        return Decimal(typed).as_integer_ratio()
    return _ratio(typed)


def _common_denominator(denominators: Iterable[int], cells: int) -> int:
    common = 1
    for denominator in set(denominators):
        common = lcm(common, denominator)
        limits.check_digits(common.bit_length(), cells)
    return common


def number_or_formula(typed: object) -> Exact:
    try:
        return number(typed)
    except Refusal:
        if not re.search(_LETTER, str(typed)):
            raise
    from bayeskata.exact.letters import read_formula

    return read_formula(str(typed))


def entry(typed: object) -> Exact:
    """The number, as a Rational."""
    return in_sympy(number(typed))


def number(typed: object) -> Fraction:
    try:
        return typed if type(typed) is Fraction else read(typed).value
    except Refusal as refusal:
        problem = Text('"{typed}" is not a number. {why}', "« {typed} » n’est pas un nombre. {why}")
        raise Refusal(problem.format(typed=excerpt(typed), why=refusal.text)) from None


def _shown(value: Exact) -> Text:
    return beside(value, 6) if is_short(value) else brief(value)
