"""A table of counts, in which a row stands for several cases."""

from collections.abc import Collection
from fractions import Fraction
from math import prod

from anyascii import anyascii

from bayeskata.inference.naive_bayes import Count
from bayeskata.inference.names import excerpt
from bayeskata.language import Refusal, Text, located
from bayeskata.readers.columns import Numbers, is_number
from bayeskata.readers.conventions import COUNT_NAME
from bayeskata.readers.files import line
from bayeskata.readers.table import DataTable

LARGEST_CROSSING = 10_000  # rows

BAD_WEIGHT = Text(
    'A weight is a number, 0 or above, and column {column} has "{cell}".',
    "Un poids est un nombre positif ou nul, et la colonne {column} contient « {cell} ».",
)
COUNTS = Text(
    "Column {column} looks like a count of cases. If so, add --weight {column}. "
    "To count each row once, add --weight 1.",
    "La colonne {column} ressemble à un effectif. Si c’en est un, ajoutez --weight {column}. "
    "Pour compter chaque ligne une fois, ajoutez --weight 1.",
)


def weights(table: DataTable, column: str, mark: str | None) -> list[Count]:
    numbers, found = Numbers(table, column, mark), list[Count]()
    numbers.refuse_doubtful_points()
    for number, cell, value in zip(table.lines, numbers.cells, numbers.values, strict=True):
        if value is None or value < 0:
            said = BAD_WEIGHT.format(column=excerpt(column), cell=excerpt(cell))
            raise Refusal(located(line(number), said))
        found.append(int(value) if value == int(value) else Fraction(str(value)))
    return found


def check_for_counts(table: DataTable, used: Collection[str]) -> list[Text]:
    """Counts have a row for each combination of the other columns, and never two.

    A column that is also named as counts is refused; one that merely could be gets a note.
    """
    notes = []
    small = len(table.lines) <= LARGEST_CROSSING
    for place, (name, cells) in enumerate(zip(table.header, table.columns, strict=True)):
        named = COUNT_NAME.fullmatch(anyascii(name).lower()) and "°" not in name
        last = place == len(table.header) - 1
        if name in used or not (named or (small and last)):
            continue
        values = set(map(str.strip, cells))
        numbering = cells == [str(n) for n in range(1, len(cells) + 1)]
        if numbering or values <= {"0", "1"} or not all(map(is_number, values)):
            continue
        others = table.columns[:place] + table.columns[place + 1 :]
        distinct = len(set(zip(*others, strict=True))) == len(cells)
        if named and distinct:
            raise Refusal(COUNTS.format(column=excerpt(name)))
        if named or (distinct and prod(len(set(other)) for other in others) == len(cells)):
            notes.append(COUNTS.format(column=excerpt(name)))
    return notes
