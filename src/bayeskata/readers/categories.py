"""A column's cells as categories, or a message where two of them could be one."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from bayeskata.inference.naive_bayes import EMPTY, UNSEEN
from bayeskata.inference.names import excerpt, listing, unknown
from bayeskata.language import Refusal, Text
from bayeskata.readers.table import tidy

# What tells measurements from numbers that name categories.
FEWEST_MEASURES = 3
NUMERIC_SHARE = 0.8  # of the values; the rest may be words such as "unknown"
LONGEST_NUMBER = 40  # characters
FEW_VALUES = 10
MOST_CATEGORIES = 31  # the days of a month
FEWEST_ROWS_EACH, PLENTY_OF_ROWS_EACH = 2, 10
RATING = re.compile(r"-?(\d|1[0-2])\D*")  # or a month, or a count of children
WITH_UNIT = re.compile(r"[-+−$€]?(\d[\d ]*)?([.,])?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)? ?\D{0,6}")

# What tells codes, whose case may be their meaning, from words.
LONGEST_CODE, LONGEST_GENOTYPE = 2, 12  # letters
SHORT_WORDS = {"no", "ok", "on", "up", "si", "ja"}

DECIMAL = re.compile(r"(?!\d+,\d{3}$)-?\d+[.,]\d+")  # but not 1,000
PERHAPS_MISSING = {"na", "n/a", "nan", "null", "nd", "n.d.", "n.a.", "nc", "-", "--", "—", "."}

AMBIGUOUS_CASE = Text(
    'Column {column} has both "{one}" and "{other}", which differ only in case: that is ambiguous. '
    "If they are one category, spell them alike. If they are two, add --keep-case.",
    "La colonne {column} contient « {one} » et « {other} », qui ne diffèrent que par la casse : "
    "c’est ambigu. S’il s’agit d’une même catégorie, unifiez-les ; sinon, ajoutez --keep-case.",
)
AMBIGUOUS_ZERO = Text(
    'Column {column} has both "{one}" and "{other}": one number, but perhaps two labels. '
    "If they are one, spell them alike. If they are two, add --categorical {column}.",
    "La colonne {column} contient « {one} » et « {other} » : un même nombre, mais peut-être deux "
    "étiquettes. S’il n’y en a qu’une, unifiez-les ; sinon, ajoutez --categorical {column}.",
)
MERGED = Text("Merged in {column}: {pairs}.", "Valeurs réunies dans {column} : {pairs}.")
KEPT_APART = Text(
    "Kept apart in {column}: {values}.", "Valeurs distinctes dans {column} : {values}."
)
COUNTED = Text(
    'Counted "{value}" as a value of {column}: if it means unknown, add --missing={value}.',
    "« {value} » compte comme une valeur de {column} : s’il signifie « inconnu », ajoutez "
    "--missing={value}.",
)


class Categories:
    """Spellings that differ only in spaces, or in the case of a word, are one category."""

    def __init__(
        self, column: str, cells: Counter[str], missing: Collection[str], keep_case: bool
    ) -> None:
        self.column, self.keep_case = column, keep_case
        texts = {cell: tidy(cell) for cell, _ in cells.most_common()}
        self.blanks = [text for text in missing if text and text in texts.values()]
        texts = {cell: text for cell, text in texts.items() if text and text not in missing}
        self.twins = _twins(texts.values())  # such as 3.1 and 3.10
        self.spellings: dict[str, str] = {}  # each category goes by its commonest spelling
        self.of: dict[str, str] = {}  # the category of each cell that has one
        self.merged: dict[str, str] = {}
        for cell, text in texts.items():
            usual = self.of[cell] = self.spellings.setdefault(self._key(text), text)
            if usual != text:
                if _is_code(text):
                    raise self._ambiguous(AMBIGUOUS_CASE, usual, text)
                self.merged[text] = usual
        self.rows = sum(cells[cell] for cell in self.of)

    def refuse_twins(self) -> None:
        if self.twins:
            raise self._ambiguous(AMBIGUOUS_ZERO, *next(iter(self.twins.values()))[:2])

    def find(self, typed: object) -> str:
        if not self.spellings:
            raise Refusal(EMPTY.format(column=excerpt(self.column)))
        text = tidy(str(typed))
        usual = self.spellings.get(self._key(text))
        spelt = text == usual or text in self.merged or not isinstance(typed, str)
        if usual is None or (not spelt and (_is_code(text) or _twins([text, usual]))):
            raise unknown(UNSEEN, text, self.spellings.values(), self.column)
        return usual

    def is_measurement(self) -> bool:
        """Whether these are numbers that take too many values for their counts to mean anything."""
        values = len(self.spellings)
        numbers = [v for v in self.spellings if len(v) < LONGEST_NUMBER and WITH_UNIT.fullmatch(v)]
        if len(numbers) < max(FEWEST_MEASURES, NUMERIC_SHARE * values):
            return False
        if all(map(RATING.fullmatch, numbers)):
            return False
        rows_each = self.rows / values
        if values > MOST_CATEGORIES or rows_each < FEWEST_ROWS_EACH:
            return True
        fractional = any(re.search(r"\d[.,]\d", number) for number in numbers)
        return values > FEW_VALUES and (fractional or rows_each < PLENTY_OF_ROWS_EACH)

    def notes(self) -> list[Text]:
        column, notes = excerpt(self.column), []
        if self.merged:
            pairs = listing(f"{text} = {usual}" for text, usual in self.merged.items())
            notes.append(MERGED.format(column=column, pairs=pairs))
        if self.twins:
            values = listing(" ≠ ".join(texts) for texts in self.twins.values())
            notes.append(KEPT_APART.format(column=column, values=values))
        doubtful = [text for text in self.spellings.values() if text.casefold() in PERHAPS_MISSING]
        return notes + [COUNTED.format(value=text, column=column) for text in doubtful]

    def _key(self, text: str) -> str:
        if DECIMAL.fullmatch(text):
            return text.replace(",", ".") if _number(text) in self.twins else _number(text)
        text = text.replace("’", "'")
        return text if self.keep_case else text.casefold()

    def _ambiguous(self, problem: Text, one: str, other: str) -> Refusal:
        column = excerpt(self.column)
        return Refusal(problem.format(column=column, one=excerpt(one), other=excerpt(other)))


def _number(text: str) -> str:
    """2,50 is 2.5, and 2.0 is 2."""
    return text.replace(",", ".").rstrip("0").rstrip(".")


def _twins(texts: Iterable[str]) -> dict[str, list[str]]:
    """By number, the spellings that differ only by final zeros, as versions and sections do."""
    spellings: dict[tuple[str, bool], list[str]] = {}
    for text in filter(DECIMAL.fullmatch, dict.fromkeys(texts)):
        spellings.setdefault((_number(text), "," in text), []).append(text)
    return {n: same for (n, _), same in spellings.items() if len(same) > 1 and "." in n}


def _is_code(text: str) -> bool:
    """AA or AaBb, where the case may be the meaning."""
    folded = text.casefold()
    letters = "".join(filter(str.isalpha, folded))
    short = 0 < len(letters) <= LONGEST_CODE and folded not in SHORT_WORDS
    return short or (len(letters) <= LONGEST_GENOTYPE and letters[::2] == letters[1::2] != "")
