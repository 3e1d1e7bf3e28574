"""A joint table from a spreadsheet: a row for each case, or two variables crossed.

Weather  Late  n            Weather \\ Late   yes  no
rain     yes   36           rain             36   24
"""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from os import PathLike, fspath
from typing import NamedTuple
from unicodedata import normalize

from bayeskata.exact import beside, count
from bayeskata.exact.write import Exact
from bayeskata.inference import limits, tables
from bayeskata.inference.factor import Factor, ratio
from bayeskata.inference.joint import JointTable
from bayeskata.inference.names import assignment, excerpt, folded
from bayeskata.language import Refusal, Text, located
from bayeskata.readers.conventions import COUNT_NAME, NOTE, ONCE, PROSE
from bayeskata.readers.exported import SLACK
from bayeskata.readers.files import line, naming
from bayeskata.readers.table import DataTable, read_table, tidy

ROWS = limits.Limit(100_000, Text("rows in a joint table", "lignes dans une loi jointe"))
VARIABLES = limits.Limit(100, Text("variables in a joint table", "variables dans une loi jointe"))

_PROBABILITY = re.compile(r"weight|poids|p|proba?\w*|p ?\(.*\)")
_MARGIN = re.compile(r"(grand )?tota(l|ls|ux)( general)? ?:?|sum|somme|all|ensemble")
_MISSING = re.compile(r"|[-?]|n/?a|nan", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?[\d.,][-+\d.,/% eE]*")

NO_WEIGHT = Text(
    "A joint table needs a column of counts or of probabilities, and I cannot tell which it is: "
    "name it with --weight. In a table that crosses two variables, name both in the first cell, "
    "as in Weather/Late. To count each row once, add --weight 1.",
    "Une loi jointe demande une colonne d’effectifs ou de probabilités, et je ne la reconnais "
    "pas : nommez-la avec --weight. Si le tableau croise deux variables, nommez-les dans la "
    "première cellule, comme Météo/Retard. Pour compter chaque ligne une fois, ajoutez "
    "--weight 1.",
)
NO_CASE = Text(
    "A joint table needs a variable, and a case whose number is not 0.",
    "Une loi jointe demande une variable, et un cas dont le nombre n’est pas nul.",
)
NO_VALUE = Text("{name} is empty.", "{name} est vide.")
NO_NUMBER = Text(
    "A number is missing. For a case that never happens, write 0.",
    "Il manque un nombre. Pour un cas qui n’arrive jamais, écrivez 0.",
)
UNNAMED = Text("Column {n} has no name.", "La colonne {n} n’a pas de nom.")
SAME_NAME = Text('Two variables are named "{name}".', "Deux variables s’appellent « {name} ».")
SPELLINGS = Text(
    '{name} has both "{one}" and "{other}". If they are one state, spell them alike; if they are '
    "two, give each combination its row.",
    "{name} contient « {one} » et « {other} ». Si c’est le même état, écrivez-les de la même "
    "façon ; sinon, donnez une ligne à chaque combinaison.",
)
THOUSANDS = Text(
    'The point in "{cell}" could mark decimals or thousands: write the count without it.',
    "Le point de « {cell} » peut marquer les décimales ou les milliers : écrivez l’effectif sans "
    "point.",
)
BAD_TOTAL = Text(
    "This total is {typed}, and its cases add up to {total}. If it is no total, rename its state.",
    "Ce total vaut {typed}, or la somme de ses cas vaut {total}. Si ce n’est pas un total, "
    "renommez son état.",
)
BAD_SUM = Text(
    "The numbers are not all whole, so they are probabilities; but they sum to {total}, not 1. "
    "Write counts with no point or comma.",
    "Les nombres ne sont pas tous entiers : ce sont donc des probabilités, or leur somme vaut "
    "{total}, et non 1. Écrivez les effectifs sans point ni virgule.",
)
REPEATED = Text("The case {case} is given twice.", "Le cas {case} est donné deux fois.")
COUNTS = Text("Read as counts, {total} in all.", "Lu comme des effectifs, {total} en tout.")
RESCALED = Text(
    "The probabilities summed to within 0.0001 of 1, and were divided by their sum.",
    "La somme des probabilités était à 0,0001 près de 1 : elles ont été divisées par cette somme.",
)
ABSENT = Text(
    "{count} case(s) have no row, and count as 0.", "{count} cas sans ligne comptent pour 0."
)


class Case(NamedTuple):
    line: int
    states: tuple[str, ...]
    typed: str


def read_joint(
    path: str | PathLike[str], data: bytes, weight: str | None = None
) -> tuple[JointTable, list[Text]]:
    """The table, and what its user should be told about it."""
    sheet = read_table(fspath(path), [weight] if weight else (), data=data)
    with naming(path):
        ROWS.check(len(sheet.lines))
        sheet = sheet.without(_notes(sheet))
        names, cases = _crossed(sheet) if not weight and _corner(sheet) else _listed(sheet, weight)
        if repeated := [name for name in names if names.count(name) > 1]:
            raise Refusal(SAME_NAME.format(name=excerpt(repeated[0])))
        table, notes = _joint(names, cases)
    return table, sheet.notes() + notes


def _notes(sheet: DataTable) -> dict[int, Text]:
    """Lines with a few words in one cell, and nothing else."""
    texts = ([cell for cell in row if cell] for row in sheet.rows)
    return {
        number: NOTE
        for number, cells in zip(sheet.lines, texts, strict=True)
        if len(cells) == 1 and PROSE.search(cells[0]) and len(sheet.header) > 1
    }


def _corner(sheet: DataTable) -> list[str]:
    """The two variables that the first cell names, if numbers fill the other columns."""
    names = [name.strip() for name in re.split(r"[\\/]", sheet.header[0])]
    titled = [column for title, column in zip(sheet.header, sheet.columns, strict=True) if title]
    crossed = len(titled) > 2 and all(map(_has_numbers, titled[1:]))
    return names if crossed and len(names) == 2 and all(names) else []


def _crossed(sheet: DataTable) -> tuple[list[str], list[Case]]:
    places = _used(sheet)[1:]
    limits.ENTRIES.check(len(places) * len(sheet.lines))
    return _corner(sheet), [
        Case(number, (tidy(row[0]), sheet.header[place]), row[place])
        for number, row in zip(sheet.lines, sheet.rows, strict=True)
        for place in places
    ]


def _listed(sheet: DataTable, weight: str | None) -> tuple[list[str], list[Case]]:
    used = _used(sheet)
    VARIABLES.check(len(used) - 1)
    numbers, typed = None, [ONCE] * len(sheet.lines)
    if weight != ONCE:
        numbers = sheet.place(weight) if weight else _weight_column(sheet, used)
        typed = [row[numbers] for row in sheet.rows]
    places = [place for place in used if place != numbers]
    states = (tuple(tidy(row[place]) for place in places) for row in sheet.rows)
    return [sheet.header[place] for place in places], list(map(Case, sheet.lines, states, typed))


def _used(sheet: DataTable) -> list[int]:
    """The columns that are not blank, nor the row numbers that pandas and R write first."""
    places = []
    for place, (title, cells) in enumerate(zip(sheet.header, sheet.columns, strict=True)):
        numbering = place == 0 and all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells)
        if title:
            places.append(sheet.place(title) if place in sheet.uncomputed else place)
        elif any(map(str.strip, cells)) and not numbering:
            raise Refusal(UNNAMED.format(n=place + 1) if place else NO_WEIGHT)
    return places


def _weight_column(sheet: DataTable, used: list[int]) -> int:
    """The one with the name of a count, or the last if the others give each case just once."""
    numeric = [place for place in used if _has_numbers(sheet.columns[place])]
    titles = {place: folded(sheet.header[place]) for place in numeric}
    named = [n for n, t in titles.items() if COUNT_NAME.fullmatch(t) or _PROBABILITY.fullmatch(t)]
    # Beside other numbers, a column of totals is a margin.
    found = set() if named[1:] or (numeric[1:] and _is_margin([*titles.values()])) else set(named)
    rows = [tuple(tidy(row[place]) for place in used[:-1]) for row in sheet.rows]
    cases = [row for row in rows if not _is_margin(row)]
    alike = [tuple(map(_plain, case)) for case in cases]
    if used and used[-1] in numeric and (_is_complete(cases) or _is_complete(alike)):
        found.add(used[-1])
    if len(found) != 1:
        raise Refusal(NO_WEIGHT)
    return found.pop()


def _has_numbers(cells: Sequence[str]) -> bool:
    return any(_NUMBER.match(cell.strip()) for cell in cells)


def _is_complete(rows: Sequence[tuple[str, ...]]) -> bool:
    return len(set(rows)) == len(rows) == prod(len(set(each)) for each in zip(*rows, strict=True))


@lru_cache(maxsize=1024)
def _plain(state: str) -> str:
    """Without the case, the accents and the full stop that two spellings may differ by."""
    return folded(normalize("NFKC", state)).removesuffix(".")


def _is_margin(states: Sequence[str]) -> bool:
    return any(_MARGIN.fullmatch(_plain(state)) for state in states)


def _joint(names: list[str], typed: list[Case]) -> tuple[JointTable, list[Text]]:
    cases = _one_spelling(names, [case for case in typed if not _is_margin(case.states)])
    if not (names and cases):
        raise Refusal(NO_CASE)
    scope = {name: tuple(dict.fromkeys(c.states[n] for c in cases)) for n, name in enumerate(names)}
    limits.ENTRIES.check(prod(map(len, scope.values())))
    values = [_value(names, case) for case in cases]
    _check_margins([case for case in typed if _is_margin(case.states)], cases, values)
    counted = all(isinstance(value, Fraction) and value.denominator == 1 for value in values)
    weights, notes = _counts(cases, values) if counted else _probabilities(names, cases, values)
    cells = dict.fromkeys(product(*scope.values()), 0)
    for case, weight in zip(cases, weights.weights, strict=True):
        cells[case.states] += weight
    if absent := len(cells) - len({case.states for case in cases}):
        notes.append(ABSENT.format(count=count(absent)))
    return JointTable(Factor(scope, list(cells.values()), weights.total), counted), notes


def _one_spelling(names: list[str], cases: list[Case]) -> list[Case]:
    """Yes and yes are one state, and AA and Aa are two: the reading that fills the table wins."""
    first: list[dict[str, str]] = [{} for _ in names]
    merged = [
        tuple(seen.setdefault(_plain(s), s) for seen, s in zip(first, c.states, strict=True))
        for c in cases
    ]
    typed = [case.states for case in cases]
    if merged == typed or _is_complete(typed):
        return cases
    if _is_complete(merged):
        return [case._replace(states=states) for case, states in zip(cases, merged, strict=True)]
    rows = (zip(names, *pair, strict=True) for pair in zip(merged, typed, strict=True))
    name, one, other = map(excerpt, next(c for row in rows for c in row if c[1] != c[2]))
    raise Refusal(SPELLINGS.format(name=name, one=one, other=other))


def _value(names: Sequence[str], case: Case) -> Exact:
    with naming(line(case.line)):
        if blank := [name for name, state in zip(names, case.states, strict=False) if not state]:
            raise Refusal(NO_VALUE.format(name=excerpt(blank[0])))
        if _MISSING.fullmatch(case.typed):
            raise Refusal(NO_NUMBER)
        grouped = re.fullmatch(r"\d{1,3}( \d{3})+|\d{1,30}", typed := tidy(case.typed))
        value = (
            Fraction(int(typed.replace(" ", ""))) if grouped else tables.number_or_formula(typed)
        )
        if isinstance(value, Fraction) and value < 0:
            raise Refusal(tables.NEGATIVE.format(value=beside(value)))
        return value


def _check_margins(margins: list[Case], cases: list[Case], values: list[Exact]) -> None:
    sums: dict[tuple[int, ...], dict[tuple[str, ...], Exact]] = {}  # by the variables not summed
    for margin in (margin for margin in margins if margin.typed):
        kept = tuple(n for n, s in enumerate(margin.states) if s and not _is_margin([s]))
        if kept not in sums:
            limits.ENTRIES.check(len(sums) * len(cases))
            sums[kept] = {}
            for case, value in zip(cases, values, strict=True):
                key = tuple(_plain(case.states[n]) for n in kept)
                sums[kept][key] = sums[kept].get(key, 0) + value
        total = ratio(sums[kept].get(tuple(_plain(margin.states[n]) for n in kept), 0))
        gap = ratio(_value((), margin) - total)
        if gap and not (isinstance(gap, Fraction) and abs(gap) * SLACK <= 1):
            problem = BAD_TOTAL.format(typed=excerpt(margin.typed), total=beside(total))
            raise Refusal(located(line(margin.line), problem))


def _counts(cases: list[Case], values: list[Exact]) -> tuple[tables.WeightedRow, list[Text]]:
    if not (total := int(sum(values))):
        raise Refusal(NO_CASE)
    doubtful = [case for case in cases if re.fullmatch(r"[1-9]\d{0,2}\.000", case.typed)]
    if doubtful and total > 1:
        problem = THOUSANDS.format(cell=doubtful[0].typed)
        raise Refusal(located(line(doubtful[0].line), problem))
    return tables.WeightedRow(list(map(int, values)), total), [COUNTS.format(total=count(total))]


def _probabilities(
    names: list[str], cases: list[Case], values: list[Exact]
) -> tuple[tables.WeightedRow, list[Text]]:
    [(commonest, times)] = Counter(case.states for case in cases).most_common(1)
    if times > 1:
        raise Refusal(REPEATED.format(case=assignment(zip(names, commonest, strict=True))))
    total = ratio(sum(values))
    if total == 100:  # percentages without their sign
        values, total = [value / 100 for value in values], 1
    if total != 1 and not (isinstance(total, Fraction) and abs(total - 1) * SLACK <= 1):
        raise Refusal(BAD_SUM.format(total=excerpt(beside(total, 6))))
    row, exact = tables.weigh(values, cases, SLACK)
    return row, [] if exact else [RESCALED]
