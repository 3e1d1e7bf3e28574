"""The sheets of an xlsx file, as rows of text."""

import io
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, time
from functools import partial
from typing import Any

from bayeskata.inference.names import unknown
from bayeskata.language import Refusal, Text
from bayeskata.readers.files import MEGABYTE

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip; an old or encrypted Office file
MAX_UNPACKED = 128 * MEGABYTE
STYLES = "xl/styles.xml"
PERCENT_FORMAT = re.compile(rb'numFmtId="(9|10)"|formatCode="[^"]*%')

TOO_BIG = Text(
    "Unpacked, the workbook is over the limit of 128 MB. Save it as CSV.",
    "Décompressé, le classeur dépasse la limite de 128 Mo. Enregistrez-le en CSV.",
)
UNREADABLE = Text(
    "This is not a readable xlsx workbook. Save it again as xlsx with no password, or as CSV.",
    "Ce n’est pas un classeur xlsx lisible. Réenregistrez-le en xlsx sans mot de passe, ou en CSV.",
)
NO_SHEET = Text('There is no sheet "{name}".', "Il n’y a pas de feuille « {name} ».")


@dataclass(frozen=True)
class WorkbookSheet:
    stream: Any  # openpyxl's
    xml: Callable[[], bytes]  # for what a stream does not tell
    percentages: bool  # whether any cell of the workbook may show as one

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        self.stream.reset_dimensions()  # some programs record a wrong size
        text = _shown if self.percentages else _text  # formats take time to look up
        for number, cells in enumerate(self.stream.iter_rows(values_only=not self.percentages), 1):
            yield number, list(map(text, cells))

    def merges(self) -> Iterator[tuple[int, ...]]:
        """Each merged cell: the index of its column, its first line and its last."""
        return self._find(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')

    def uncomputed(self) -> Iterator[tuple[int, ...]]:
        """The column and the line of each formula saved with no result, as scripts save them."""
        cell = rb'<c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*>'
        return self._find(cell + rb"<f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>")

    def _find(self, pattern: bytes) -> Iterator[tuple[int, ...]]:
        from openpyxl.utils import column_index_from_string

        for letters, *numbers in re.findall(pattern, self.xml()):
            yield column_index_from_string(letters.decode()) - 1, *map(int, numbers)


@contextmanager
def opened(data: bytes, name: str | None) -> Iterator[list[WorkbookSheet]]:
    """The sheet of that name; or else the visible ones, first the one that was left open.

    They are parsed as they are read, so faults may show in the block.
    """
    from openpyxl.reader.excel import ExcelReader

    try:
        reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
        # The warnings are about styles and extensions.
        with reader.archive as archive, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise Refusal(TOO_BIG)
            reader.read()
            parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
            styles = archive.read(STYLES) if STYLES in archive.namelist() else b""
            percentages = bool(PERCENT_FORMAT.search(styles))
            yield [
                WorkbookSheet(sheet, partial(archive.read, parts[sheet.title]), percentages)
                for sheet in _chosen(reader.wb, name)
            ]
    except Refusal:
        raise
    except Exception as error:  # a damaged file raises whatever its first broken part does
        raise Refusal(UNREADABLE) from error


def _chosen(book: Any, name: str | None) -> list[Any]:
    if name is None:
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        return sorted(visible, key=lambda sheet: sheet is not book.active)
    if name not in book.sheetnames:
        raise unknown(NO_SHEET, name, book.sheetnames)
    return [book[name]]


def _shown(cell: Any) -> str:
    """A cell that shows 65% holds 0.65."""
    if type(cell.value) in (int, float) and "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format):
        return _text(100.0 * cell.value) + "%"
    return _text(cell.value)


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"  # what a spreadsheet shows: 0.1 + 0.2 is 0.3
        case datetime() if value.time() == time():
            return value.date().isoformat()
    return str(value)
