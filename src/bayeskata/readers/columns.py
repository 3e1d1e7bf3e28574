"""A column's cells as numbers, or a message where they could mean two things."""

import re
from collections.abc import Collection
from contextlib import suppress
from decimal import Decimal
from itertools import chain
from math import isfinite
from typing import Any

from sympy import Rational

from bayeskata.inference.names import excerpt
from bayeskata.inference.tables import entry
from bayeskata.language import Refusal, Text, located
from bayeskata.readers.files import line
from bayeskata.readers.table import DataTable, tidy

# Past this many rows, means and variances are computed in floating point.
EXACT_ROWS = 20_000
# Where a comma does not separate cells, it may mark decimals, and a point thousands.
CONTINENTAL_SEPARATORS = (";", "\t")
POINT_FOR_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}\.\d{3}")

NOT_A_NUMBER = Text(
    'In column {column}, "{cell}" is not a number. If it means unknown, add --missing="{cell}". '
    "If this line is not data, add --skip-line {line}.",
    "Dans la colonne {column}, « {cell} » n’est pas un nombre. S’il signifie « inconnu », ajoutez "
    '--missing="{cell}" ; si cette ligne n’est pas une donnée, ajoutez --skip-line {line}.',
)
AMBIGUOUS_MARK = Text(
    'In column {column}, I cannot tell whether the mark in "{cell}" is for decimals or thousands. '
    "Name the decimal mark with --decimal comma or --decimal point.",
    "Dans la colonne {column}, le signe de « {cell} » peut marquer les décimales ou les "
    "milliers. Précisez --decimal comma (virgule décimale) ou --decimal point.",
)
SOME_PERCENTAGES = Text(
    'Column {column} has percentages, and "{cell}" is not one. Write % everywhere, or nowhere.',
    "La colonne {column} contient des pourcentages, et « {cell} » n’en est pas un. "
    "Écrivez % partout, ou nulle part.",
)
PERCENT_WANTED = Text(
    "Column {column} is in percentages, and {value} is not. Give it with its sign, as in {cell}.",
    "La colonne {column} est en pourcentages, mais pas {value}. Donnez la valeur avec son signe, "
    "comme dans {cell}.",
)
PERCENT_UNWANTED = Text(
    "{value} is a percentage, and column {column} has plain numbers. Give it without the % sign.",
    "{value} est un pourcentage, et la colonne {column} contient de simples nombres. "
    "Donnez la valeur sans le signe %.",
)


class Numbers:
    """`mark` is the decimal mark. If it is None, the column itself must show which it uses."""

    def __init__(
        self, table: DataTable, column: str, mark: str | None, missing: Collection[str] = ()
    ) -> None:
        self.table, self.column, self.mark = table, column, mark
        self.cells = table.column(column)
        self.percentage = ""  # one of its cells, if they are percentages
        self.blanks: list[str] = []  # the marks of a missing value that it holds
        if any(map(is_number, missing)):  # such as -999
            self.blanks = [text for text in missing if text in map(str.strip, self.cells)]
            self.cells = ["" if cell.strip() in missing else cell for cell in self.cells]
        self.values = self._quickly() or self._carefully(missing)

    def find(self, typed: object) -> Rational:
        """A value for this column, read as its cells are."""
        text = tidy(str(typed)).replace("−", "-")
        names = {"column": excerpt(self.column), "value": excerpt(text)}
        if self.percentage and "%" not in text:
            raise Refusal(PERCENT_WANTED.format(**names, cell=excerpt(self.percentage)))
        if "%" in text and not self.percentage and any(abs(x) > 1 for x in self.values if x):
            raise Refusal(PERCENT_UNWANTED.format(**names))
        self.refuse_doubtful_points(text)
        number = _number(text, self.mark) if self.mark and isinstance(typed, str) else None
        return entry(typed if number is None else number)

    def refuse_doubtful_points(self, given: str = "") -> None:
        """1.200 beside 950 may be 1200. Where every number has such a point, it is all the same."""
        if self.mark:
            return
        if POINT_FOR_THOUSANDS.fullmatch(given) and "," in "".join(self.cells):
            if not any(_number(cell.strip(), ",") is None for cell in filter(None, self.cells)):
                raise Refusal(AMBIGUOUS_MARK.format(column=excerpt(self.column), cell=given))
        elif self.table.separator in CONTINENTAL_SEPARATORS:
            pointed = (cell for cell in chain([given], self.cells) if "." in cell)
            if all(POINT_FOR_THOUSANDS.fullmatch(cell.strip()) for cell in pointed):
                cell = next((cell for cell in self.cells if "." in cell), None)
                whole = (text.strip().isdigit() for text in chain([given], self.cells))
                if cell and any(whole):
                    raise self._refusal(AMBIGUOUS_MARK, cell)

    def _quickly(self) -> list[Any] | None:
        """The values, if a single look at the whole column leaves no doubt."""
        large = len(self.cells) > EXACT_ROWS
        if large and self.mark != ",":
            with suppress(ValueError):  # most large columns were written by a program
                floats = list(map(float, self.cells))
                if isfinite(sum(floats)):
                    return floats
        text = "\0".join(self.cells) + "\0"
        commas = self.mark is None and "," in text and re.search(r",(?!\d{3}\0)", text)
        if self.mark == "," or commas:
            text = text.translate(str.maketrans(",.", ".,"))
        if not _PLAIN.fullmatch(text):
            return None
        plain, kind = text.split("\0")[:-1], float if large else Decimal
        return [kind(c) if c else None for c in plain] if "" in plain else list(map(kind, plain))

    def _carefully(self, missing: Collection[str]) -> list[Any]:
        texts = {cell: tidy(cell).replace("−", "-") for cell in dict.fromkeys(self.cells)}
        self.blanks += [text for text in missing if text and text in texts.values()]
        texts = {cell: text for cell, text in texts.items() if text and text not in missing}
        readings = {m: {c: _number(t, m) for c, t in texts.items()} for m in self.mark or ".,"}
        # The marks that no cell contradicts; a column typed by two people may have none.
        marks = [m for m, read in readings.items() if None not in read.values()] or list(readings)
        values: dict[str, Decimal] = {}
        for cell in texts:
            found = [x for m in marks if (x := readings[m][cell]) is not None]
            if not found or (len(set(found)) > 1 and "," in cell):
                raise self._refusal(AMBIGUOUS_MARK if found else NOT_A_NUMBER, cell)
            values[cell] = found[0]
        self.percentage = next((text for text in texts.values() if "%" in text), "")
        if self.percentage and (bare := [c for c in values if values[c] and "%" not in c]):
            raise self._refusal(SOME_PERCENTAGES, bare[0])
        return list(map(values.get, self.cells))

    def _refusal(self, problem: Text, cell: str) -> Refusal:
        number = self.table.lines[self.cells.index(cell)]
        said = problem.format(column=excerpt(self.column), cell=excerpt(tidy(cell)), line=number)
        return Refusal(located(line(number), said))


def is_number(cell: str) -> bool:
    return bool(readings(cell))


def readings(cell: str) -> set[Decimal]:
    """What a cell may be worth, whichever the decimal mark."""
    text = tidy(cell).replace("−", "-")
    return {number for mark in ".," if (number := _number(text, mark)) is not None}


_PLAIN = re.compile(r"(?:(?:-?[0-9]{1,40}+(?:\.[0-9]{1,40}+)?+(?:[eE][-+]?\d\d?)?+)?+\0)*+")
_SPELLINGS = {
    mark: re.compile(
        rf"([-+]?(?:[1-9]\d{{0,2}}(?:[ {group}]\d{{3}}){{1,9}}|\d{{1,40}}|(?=[{mark}]\d))"
        rf"(?:[{mark}]\d{{0,40}})?(?:[eE][-+]?(?:30[0-8]|[0-2]?\d\d?))?) ?(%?)"
    )
    for mark, group in (".,", ",.")
}


def _number(text: str, mark: str) -> Decimal | None:
    if not (match := _SPELLINGS[mark].fullmatch(text)):
        return None
    digits = match[1].replace(" ", "").replace(",."[mark == ","], "").replace(",", ".")
    return Decimal(digits).scaleb(-2) if match[2] else Decimal(digits)
