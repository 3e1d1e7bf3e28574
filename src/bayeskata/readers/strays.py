"""Rows that stand in a table and are not data: notes, totals, a row of units."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cache
from itertools import islice

from bayeskata.inference.names import excerpt
from bayeskata.language import Refusal, Text, located
from bayeskata.readers.columns import is_number, readings
from bayeskata.readers.conventions import NOTE, PROSE
from bayeskata.readers.files import line
from bayeskata.readers.table import HEADER_AGAIN, DataTable, tidy

RARE = 20  # rows: files joined end to end repeat their notes, but not more often than this
TOTAL = re.compile(r"(grand )?tota(l|ls|ux)( général)? ?:?", re.IGNORECASE)
SUMMARY = re.compile(r"(sub|sous-)?total|sum|somme|mean|average|moyenne", re.IGNORECASE)

TOTALS = Text("totals", "des totaux")
ODD_ROW = Text(
    'This row is unlike the others, and would make "{label}" a class. If it is a note, a total or '
    "a row of units, add --skip-line {line}. If it is data, add --keep-line {line}.",
    "Cette ligne ne ressemble pas aux autres, et ferait de « {label} » une classe. Si c’est une "
    "note, un total ou une ligne d’unités, ajoutez --skip-line {line} ; sinon, --keep-line {line}.",
)


def strays(table: DataTable, target: str, keep: Collection[int]) -> dict[int, Text]:
    """The lines that would make a class and plainly should not. A doubtful one is refused."""
    place = table.place(target)
    labels, found = table.columns[place], {}
    counts = cache(lambda column: Counter(table.columns[column]))
    sizes: Counter[str] = Counter()
    for cell, count in counts(place).items():
        sizes[tidy(cell).casefold()] += count
    rare = {cell for cell in counts(place) if 0 < sizes[tidy(cell).casefold()] <= RARE}
    rows: dict[str, list[int]] = {}
    for row in (row for row, cell in enumerate(labels) if cell in rare) if rare else ():
        rows.setdefault(tidy(labels[row]).casefold(), []).append(row)
    rows.pop("", None)
    # Where most classes have a single row, being alone tells nothing.
    classes_repeat = 2 * sum(size == 1 for size in sizes.values()) < len(labels)

    def fits(own: list[int], column: int) -> bool:
        """Whether the cell of these rows is like some other in its column."""
        cell = table.columns[column][own[0]]
        others = islice((other for other in counts(column) if other != cell), RARE)
        return counts(column)[cell] > len(own) or (is_number(cell) and any(map(is_number, others)))

    for own in rows.values():
        if any(table.lines[row] in keep for row in own):
            continue
        row, number = own[0], table.lines[own[0]]
        filled = [n for n, column in enumerate(table.columns) if column[row].strip()]
        first = tidy(table.columns[filled[0]][row])
        once = all(table.skipped.get(table.lines[n] - 1) == HEADER_AGAIN for n in own[1:])
        if once and row == len(labels) - 1 and TOTAL.fullmatch(first) and all(_sums(table, filled)):
            found[number] = TOTALS
        elif all(_is_note(table, n, place) for n in own) and (once or len(table.header) > 1):
            found |= {table.lines[n]: NOTE for n in own}
        elif once and classes_repeat and len(table.header) > 1:
            summary = SUMMARY.fullmatch(first.strip(" :")) and counts(filled[0])[first] <= 1
            if summary or not any(fits(own, n) for n in filled if n != place):
                said = ODD_ROW.format(label=excerpt(tidy(labels[row])), line=number)
                raise Refusal(located(line(number), said))
    return found


def _is_note(table: DataTable, row: int, place: int) -> bool:
    """Words alone on their line."""
    cells = [column[row].strip() for column in table.columns]
    return sum(map(bool, cells)) == 1 and bool(PROSE.search(cells[place]))


def _sums(table: DataTable, filled: list[int]) -> Iterator[bool]:
    """For each cell after the last row's first, whether it sums its column or counts its rows."""
    for place in filled[1:]:
        *cells, last = table.columns[place]
        values = [found for found in map(readings, cells) if found]
        yield bool(readings(last) & {len(cells), sum(map(min, values)), sum(map(max, values))})
