"""A table from CSV, TSV or xlsx: its header, wherever it stands, and its rows as plain text."""

import csv
import io
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, compress, islice
from pathlib import Path
from typing import Any

from bayeskata.inference.limits import Limit
from bayeskata.inference.names import NO_COLUMN, excerpt, listing, unknown
from bayeskata.language import Refusal, Text, located
from bayeskata.readers import workbook
from bayeskata.readers.files import MEGABYTE, check_size, decode, line, naming, read_bytes

MAX_BYTES = 64 * MEGABYTE
ROWS = Limit(1_100_000, Text("rows", "lignes"))
COLUMNS = Limit(20_000, Text("columns", "colonnes"))
CELLS = Limit(5_000_000, Text("cells", "cellules"))
BATCH = 5_000  # cells
TOP = 50  # the header is among the first rows that are not empty

Row = tuple[int, list[str]]  # its line, and its cells

NO_TABLE = Text("The file holds no table.", "Le fichier ne contient aucun tableau.")
NOT_A_TABLE = Text(
    "A table is the path of a file, or a DataFrame.",
    "Un tableau est le chemin d’un fichier, ou un DataFrame.",
)
ABOVE = Text("above the header", "au-dessus de l’en-tête")
HEADER_AGAIN = Text("the header again", "en-tête répété")
AS_ASKED = Text("as asked", "à votre demande")
SKIPPED = Text("Skipped {lines} ({why}).", "Non lu : {lines} ({why}).")
LINES = Text("lines {numbers}", "lignes {numbers}")
TWO_COLUMNS = Text('Two columns are named "{name}".', "Deux colonnes s’appellent « {name} ».")
UNCOMPUTED = Text(
    'Column "{name}" has formulas with no saved result. Open the workbook and save it again.',
    "La colonne « {name} » a des formules sans résultat. Ouvrez le classeur et réenregistrez-le.",
)
BAD_QUOTES = Text(
    "A quotation mark is out of place or never closed, or a cell is far too long.",
    "Un guillemet est mal placé ou jamais refermé, ou une cellule est bien trop longue.",
)
TOO_WIDE = Text(
    "This row has {found} cells and the header has {wanted}. "
    "A cell that holds the separator, such as a decimal comma, needs quotation marks.",
    "Cette ligne a {found} cellules et l’en-tête en a {wanted}. Une cellule qui contient "
    "le séparateur, comme une virgule décimale, doit être entre guillemets.",
)


@dataclass(frozen=True)
class DataTable:
    """Every row is as wide as the header. `lines` says where each one is in the file."""

    header: list[str]
    columns: list[list[str]]  # as typed
    lines: list[int]
    uncomputed: frozenset[int] = frozenset()  # columns where a formula has no saved result
    skipped: dict[int, Text] = field(default_factory=dict)  # why, for each line that is left out
    separator: str = ""  # of a text file

    @cached_property
    def rows(self) -> list[list[str]]:
        """The cells without their stray spaces."""
        return [[cell.strip() for cell in row] for row in zip(*self.columns, strict=True)]

    def place(self, name: str) -> int:
        """The index of the column with this name, whatever its case and spaces."""
        places = [i for i, title in enumerate(self.header) if title == tidy(str(name))]
        places = places or [i for i, title in enumerate(self.header) if _same(title, name)]
        if not places:
            raise unknown(NO_COLUMN, name, filter(None, self.header))
        if len(places) > 1:
            raise Refusal(TWO_COLUMNS.format(name=excerpt(name)))
        if places[0] in self.uncomputed:
            raise Refusal(UNCOMPUTED.format(name=excerpt(name)))
        return places[0]

    def column(self, name: str) -> list[str]:
        return self.columns[self.place(name)]

    def without(self, reasons: dict[int, Text]) -> "DataTable":
        """The table less some of its lines, each with the reason."""
        if not reasons:
            return self
        kept = [number not in reasons for number in self.lines]
        gone = {number: reasons[number] for number in self.lines if number in reasons}
        columns = [list(compress(column, kept)) for column in self.columns]
        lines = list(compress(self.lines, kept))
        return replace(self, columns=columns, lines=lines, skipped=self.skipped | gone)

    def notes(self) -> list[Text]:
        """Which lines were left out, and why."""
        lines: dict[Text, list[int]] = {}
        for number in sorted(self.skipped):
            lines.setdefault(self.skipped[number], []).append(number)
        return [
            SKIPPED.format(lines=LINES.format(numbers=listing(n)) if n[1:] else line(*n), why=why)
            for why, n in lines.items()
        ]


def read_table(
    path: str | Path,
    expect: Collection[str] = (),
    sheet: str | None = None,
    skip: Collection[int] = (),
    data: bytes | None = None,
) -> DataTable:
    """`expect` holds likely column names: they tell the header from a title above it.

    The lines in `skip` are left out. `data` stands in for the file's bytes.
    """
    wanted = {tidy(name).casefold() for name in expect}
    with naming(path):
        data = read_bytes(Path(path), MAX_BYTES) if data is None else data
        check_size(len(data), MAX_BYTES)
        if data.startswith(workbook.SIGNATURES):
            with workbook.opened(data, sheet) as sheets:
                best = max(sheets, key=lambda s: _fit(_top(s.rows()), wanted)[:2])
                table = _table(_within_limits(best.rows()), wanted, skip)
                body = set(table.lines)
                blank = frozenset(place for place, n in best.uncomputed() if n in body)
                return replace(_filled_down(table, best.merges()), uncomputed=blank)
        text = decode(data).replace("\ufeff", "")  # files joined end to end have a mark each
        separator = _separator(text, wanted)
        return _table(_split(text, separator, strict=True), wanted, skip, separator)


def from_frame(frame: Any, skip: Collection[int] = ()) -> DataTable:
    """A DataFrame as a sheet. Whatever pandas holds as missing is an empty cell."""
    if not hasattr(frame, "notna") or not hasattr(frame, "columns"):
        raise Refusal(NOT_A_TABLE)
    columns = frame.astype(object).where(frame.notna(), "").to_numpy().T.tolist()
    cells = [list(map(str, column)) for column in columns]
    header, lines = [tidy(str(name)) for name in frame.columns], list(range(1, len(frame) + 1))
    return DataTable(header, cells, lines).without(dict.fromkeys(skip, AS_ASKED))


def tidy(text: str) -> str:
    """One space between words and none around, with no invisible characters."""
    visible = re.sub("[\u200b\u200e\u200f\u2060\ufeff]", "", text)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def _same(title: str, name: str) -> bool:
    return title.casefold() == tidy(str(name)).casefold()


def _separator(text: str, wanted: set[str]) -> str:
    ROWS.check(max(text.count("\n"), text.count("\r")))
    start = text[:MEGABYTE]
    separator = max("\t;,|", key=lambda mark: _fit(_top(_split(start, mark, False)), wanted))
    CELLS.check(text.count(separator))
    return separator


def _split(text: str, delimiter: str, strict: bool) -> Iterator[Row]:
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        if strict:
            raise Refusal(located(line(number), BAD_QUOTES)) from None


def _within_limits(rows: Iterable[Row]) -> Iterator[Row]:
    cells = 0
    for row in rows:
        cells += len(row[1])
        CELLS.check(cells)
        yield row


def _filled_down(sheet: DataTable, merges: Iterable[tuple[int, ...]]) -> DataTable:
    """A cell merged over several rows holds for each of them."""
    for place, first, last in merges:
        start, end = bisect_left(sheet.lines, first), bisect_right(sheet.lines, last)
        if sheet.lines[start : start + 1] == [first] and place < len(sheet.columns):
            column = sheet.columns[place]
            column[start:end] = [column[start]] * (end - start)
    return sheet


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if any(map(str.strip, row[1])))


def _top(rows: Iterable[Row]) -> list[Row]:
    top = list(islice(_filled(rows), TOP))
    COLUMNS.check(max((len(cells) for _, cells in top), default=0))
    return top


def _width(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _header(top: list[Row], wanted: set[str]) -> tuple[int, int]:
    """The first row with the most wanted names that is wide enough, and how many it has."""
    usual = sorted(_width(cells) for _, cells in top)[2 * len(top) // 3]
    enough = min(usual, max(2, usual - 1))
    marks = [
        (len(wanted & {tidy(cell).casefold() for cell in cells}), _width(cells) >= enough)
        for _, cells in top
    ]
    return marks.index(max(marks)), max(marks)[0]


def _fit(top: list[Row], wanted: set[str]) -> tuple[int, int, int, int]:
    """How much these rows look like the table that is wanted."""
    if not top:
        return 0, -1, 0, 0
    place, found = _header(top, wanted)
    width = len(top[place][1])
    return found, width > 1, sum(len(cells) == width for _, cells in top[place:]), width


def _table(
    rows: Iterator[Row], wanted: set[str], skip: Collection[int], separator: str = ""
) -> DataTable:
    skipped: dict[int, Text] = {}
    if skip:
        rows = _skipping(rows, set(skip), skipped)
    if not (top := _top(rows)):
        raise Refusal(NO_TABLE)
    place, _ = _header(top, wanted)
    skipped |= {number: ABOVE for number, _ in top[:place]}
    header = list(map(tidy, top[place][1]))
    table = DataTable(header, [[] for _ in header], [], skipped=skipped, separator=separator)
    body = _body(chain(top[place + 1 :], rows), table)
    repetitive = True
    while batch := list(islice(body, 1 + BATCH // len(header))):
        numbers, cells = zip(*batch, strict=True)
        table.lines.extend(numbers)
        CELLS.check(len(header) * len(table.lines))
        # Equal cells share one string: a large table then stays small, and is quick to count.
        shared: dict[str, str] = {}
        for column, part in zip(table.columns, zip(*cells, strict=True), strict=True):
            column.extend(map(shared.setdefault, part, part) if repetitive else part)
        repetitive = repetitive and 2 * len(shared) < BATCH
    return table


def _skipping(rows: Iterable[Row], skip: set[int], skipped: dict[int, Text]) -> Iterator[Row]:
    for number, cells in rows:
        if number in skip:
            skipped[number] = AS_ASKED
        else:
            yield number, cells


def _body(rows: Iterable[Row], table: DataTable) -> Iterator[Row]:
    """The rows under the header, made as wide as it is, less the empty ones and its repeats."""
    width, suspect = len(table.header), {"", table.header[0].lower()}
    for number, row in rows:
        if len(row) != width:
            if table.separator and _width(row[width:]):
                problem = TOO_WIDE.format(found=len(row), wanted=width)
                raise Refusal(located(line(number), problem))
            row = (row + [""] * width)[:width]
        if row[0].strip().lower() in suspect:  # for most rows, the first cell is enough to tell
            if not any(map(str.strip, row)):
                continue
            if all(map(_same, table.header, row)):
                table.skipped[number] = HEADER_AGAIN
                continue
        yield number, row
