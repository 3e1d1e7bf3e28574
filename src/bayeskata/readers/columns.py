"""A column's cells as categories or as numbers, or a message where they could mean two things."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from math import isfinite
from typing import Any

from bayeskata.inference.naive_bayes import EMPTY, UNSEEN
from bayeskata.inference.names import excerpt, unknown
from bayeskata.language import Refusal, Text, located
from bayeskata.readers.files import line
from bayeskata.readers.table import tidy

# Past this many rows, means and variances are computed in floating point.
EXACT_ROWS = 20_000
# Short enough to be codes, but words.
SHORT_WORDS = {"no", "ok", "on", "up", "si", "ja"}
WITH_UNIT = re.compile(r"[-+−$€]?(\d[\d ]*)?([.,])?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)? ?\D{0,6}")

AMBIGUOUS_CASE = Text(
    'Column {column} has both "{one}" and "{other}", which differ only in case: that is ambiguous. '
    "If they are one category, spell them alike. If they are two, add --keep-case.",
    "La colonne {column} contient « {one} » et « {other} », qui ne diffèrent que par la casse : "
    "c’est ambigu. S’il s’agit d’une même catégorie, unifiez-les ; sinon, ajoutez --keep-case.",
)
NOT_A_NUMBER = Text(
    'Column {column} is Gaussian, and "{cell}" is not a number. Leave a missing value empty.',
    "La colonne {column} est gaussienne, et « {cell} » n’est pas un nombre. "
    "Laissez vide une valeur manquante.",
)
AMBIGUOUS_MARK = Text(
    'In column {column}, I cannot tell whether the comma of "{cell}" marks decimals or thousands. '
    "Say which with --decimal comma or --decimal point.",
    "Dans la colonne {column}, la virgule de « {cell} » peut marquer les décimales ou les "
    "milliers. Précisez --decimal comma (virgule décimale) ou --decimal point.",
)


class Categories:
    """Spellings that differ only in spaces, or in the case of a word, are one category."""

    def __init__(self, column: str, cells: Counter[str], keep_case: bool = False) -> None:
        self.column, self.keep_case = column, keep_case
        self.spellings: dict[str, str] = {}  # each category goes by its commonest spelling
        self.of: dict[str, str | None] = {}  # the category of each cell
        for cell, _ in cells.most_common():
            text = tidy(cell)
            usual = self.spellings.setdefault(self._key(text), text) if text else None
            if usual and usual != text and _is_code(text):
                said = AMBIGUOUS_CASE.format(
                    column=excerpt(column), one=excerpt(usual), other=excerpt(text)
                )
                raise Refusal(said)
            self.of[cell] = usual
        self.rows = sum(count for cell, count in cells.items() if self.of[cell])

    def find(self, typed: object) -> str:
        if not self.spellings:
            raise Refusal(EMPTY.format(column=excerpt(self.column)))
        text = tidy(str(typed))
        usual = self.spellings.get(self._key(text))
        if usual is None or (usual != text and _is_code(text)):
            raise unknown(UNSEEN, text, self.spellings.values(), self.column)
        return usual

    def is_measurement(self) -> bool:
        """Whether these are numbers that take too many values for their counts to mean anything."""
        distinct, rows = len(self.spellings), self.rows
        numbers = [key for key in self.spellings if len(key) < 40 and WITH_UNIT.fullmatch(key)]
        if len(numbers) < max(3, 0.8 * distinct):
            return False
        if all(re.fullmatch(r"-?(\d|1[0-2])\D*", key) for key in numbers):
            return False  # a rating, a month, a count of children
        fractional = any(re.search(r"\d[.,]\d", key) for key in numbers)
        sparse = distinct > 10 and (fractional or rows < 10 * distinct)
        return distinct > 31 or sparse or 2 * distinct > rows

    def _key(self, text: str) -> str:
        if re.fullmatch(r"-?\d+[.,]\d+", text) and not re.fullmatch(r"\d+,\d{3}", text):
            return text.replace(",", ".").rstrip("0").rstrip(".")  # 2,50 is 2.5, and 2.0 is 2
        text = text.replace("’", "'")
        return text if self.keep_case else text.casefold()


def _is_code(text: str) -> bool:
    """AA or AaBb, where the case may be the meaning."""
    folded = text.casefold()
    letters = "".join(filter(str.isalpha, folded))
    short = 0 < len(letters) <= 2 and folded not in SHORT_WORDS
    return short or (len(letters) <= 12 and letters[::2] == letters[1::2] != "")


def numbers(
    column: str, cells: Sequence[str], lines: Sequence[int], mark: str | None = None
) -> list[Decimal | float | None]:
    """`mark` is the decimal mark. If it is None, the column itself must show which it uses."""
    if len(cells) > EXACT_ROWS and mark != ",":
        with suppress(ValueError):  # most large columns were written by a program
            floats: list[Any] = list(map(float, cells))
            if isfinite(sum(floats)):
                return floats
    if plain := _plain(cells, mark):
        kind = float if len(cells) > EXACT_ROWS else Decimal
        return [kind(c) if c else None for c in plain] if "" in plain else list(map(kind, plain))
    texts = {cell: tidy(cell).replace("−", "-") for cell in dict.fromkeys(cells)}
    readings = {m: {c: _number(t, m) for c, t in texts.items() if t} for m in mark or ".,"}
    # The marks that no cell contradicts; a column typed by two people may have none.
    marks = [m for m, read in readings.items() if None not in read.values()] or list(readings)
    values: dict[str, Decimal] = {}
    for cell in readings[marks[0]]:
        found = [x for m in marks if (x := readings[m][cell]) is not None]
        if not found or (len(set(found)) > 1 and "," in cell):
            problem = AMBIGUOUS_MARK if found else NOT_A_NUMBER
            said = problem.format(column=excerpt(column), cell=excerpt(texts[cell]))
            raise Refusal(located(line(lines[cells.index(cell)]), said))
        values[cell] = found[0]
    return list(map(values.get, cells))


def _plain(cells: Sequence[str], mark: str | None) -> Sequence[str] | None:
    """The cells with decimal points, if a single look at the whole column leaves no doubt."""
    text = "\0".join(cells) + "\0"
    if mark == "," or (mark is None and "," in text and re.search(r",(?!\d{3}\0)", text)):
        text = text.translate(str.maketrans(",.", ".,"))
    return text.split("\0")[:-1] if _PLAIN.fullmatch(text) else None


_PLAIN = re.compile(r"(?:(?:-?[0-9]{1,40}+(?:\.[0-9]{1,40}+)?+(?:[eE][-+]?\d\d?)?+)?+\0)*+")
_SPELLINGS = {
    mark: re.compile(
        rf"([-+]?(?:[1-9]\d{{0,2}}(?:[ {group}]\d{{3}}){{1,9}}|\d{{1,40}}|(?=[{mark}]\d))"
        rf"(?:[{mark}]\d{{0,40}})?(?:[eE][-+]?0?\d\d?)?) ?(%?)"
    )
    for mark, group in (".,", ",.")
}


def _number(text: str, mark: str) -> Decimal | None:
    if not (match := _SPELLINGS[mark].fullmatch(text)):
        return None
    digits = match[1].replace(" ", "").replace(",."[mark == ","], "").replace(",", ".")
    return Decimal(digits).scaleb(-2) if match[2] else Decimal(digits)
