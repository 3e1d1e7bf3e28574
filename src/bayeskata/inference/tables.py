"""Checking a conditional probability table, and naming the place where it is wrong."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import lcm
from typing import Any

from sympy import Rational

from bayeskata.exact import beside, brief, read_number
from bayeskata.exact.write import is_short
from bayeskata.inference import limits
from bayeskata.inference.factor import Factor, Scope
from bayeskata.inference.names import assignment, excerpt, unknown_state
from bayeskata.language import Refusal, Text, joined

Key = tuple[str, ...]
Table = dict[Key, dict[str, Rational]]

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


def checked(variable: str, states: Key, causes: Scope, rows: Any) -> Table:
    """The table in Rationals, rows and states in order. A row is a dict, or a list in order."""
    if not isinstance(rows, Mapping):
        raise at(variable, {}, (), BAD_TABLE)
    keys = list(product(*causes.values()))
    for key in rows.keys() - set(keys):
        check_key(variable, causes, key)
    table = {}
    for key in keys:
        try:
            table[key] = _row(variable, states, rows.get(key))
        except Refusal as refusal:
            raise at(variable, causes, key, refusal.text) from None
    return table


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


def total(entries: Sequence[Rational]) -> Rational:
    return Rational(*_sum(entries))


def _sum(entries: Sequence[Rational]) -> tuple[int, int]:
    # On integers: much faster than adding Rationals one by one.
    denominator = _common_denominator(entries)
    return sum([p.p * (denominator // p.q) for p in entries]), denominator


def as_factor(scope: Scope, table: Table) -> Factor:
    entries = [p for row in table.values() for p in row.values()]
    denominator = _common_denominator(entries)
    return Factor(scope, [p.p * (denominator // p.q) for p in entries], denominator)


def _common_denominator(entries: Sequence[Rational]) -> int:
    common = 1
    for denominator in {p.q for p in entries}:
        common = lcm(common, denominator)
        if common.bit_length() > 256:
            limits.check_digits(common.bit_length(), len(entries))
    return common


def _row(variable: str, states: Key, row: Any) -> dict[str, Rational]:
    if row is None:
        raise Refusal(MISSING_ROW)
    if isinstance(row, Mapping):
        for state in row.keys() - set(states):
            raise unknown_state(variable, state, states)
        row = [row[state] for state in states if state in row]
    if not isinstance(row, list | tuple):
        row = [row]
    check_width(len(row), states)
    entries = [p if isinstance(p, Rational) else entry(p) for p in row]
    check_row(entries)
    return dict(zip(states, entries, strict=True))


def check_width(found: int, states: Key) -> None:
    if found != len(states):
        problem = BAD_WIDTH.format(found=found, wanted=len(states))
        raise Refusal(joined([problem, COMMA], " ") if found == 2 * len(states) else problem)


def check_row(entries: Sequence[Rational]) -> None:
    for p in entries:
        if p.p < 0:
            raise Refusal(NEGATIVE.format(value=_shown(p)))
    top, bottom = _sum(entries)
    if top != bottom:
        raise Refusal(BAD_SUM.format(total=_shown(Rational(top, bottom))))


def entry(typed: object) -> Rational:
    try:
        return read_number(typed)
    except Refusal as refusal:
        problem = Text('"{typed}" is not a number. {why}', "« {typed} » n’est pas un nombre. {why}")
        raise Refusal(problem.format(typed=excerpt(typed), why=refusal.text)) from None


def _shown(value: Rational) -> Text:
    return beside(value, 6) if is_short(value) else brief(value)
