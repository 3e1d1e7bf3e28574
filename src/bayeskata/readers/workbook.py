"""The sheets of an xlsx file, as rows of text."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, time
from typing import Any
from zipfile import ZipFile

from bayeskata.inference.names import unknown
from bayeskata.language import Refusal, Text
from bayeskata.readers.files import MEGABYTE

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip; an old or encrypted Office file
MAX_UNPACKED = 128 * MEGABYTE

TOO_BIG = Text(
    "Unpacked, the workbook is over the limit of 128 MB. Save it as CSV.",
    "Décompressé, le classeur dépasse la limite de 128 Mo. Enregistrez-le en CSV.",
)
UNREADABLE = Text(
    "This is not a readable xlsx workbook. Save it again as xlsx with no password, or as CSV.",
    "Ce n’est pas un classeur xlsx lisible. Réenregistrez-le en xlsx sans mot de passe, ou en CSV.",
)
NO_SHEET = Text('There is no sheet "{name}".', "Il n’y a pas de feuille « {name} ».")


@contextmanager
def opened(data: bytes) -> Iterator[Any]:
    """The workbook. Its sheets are parsed as they are read, so faults may show in the block."""
    from openpyxl import load_workbook

    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise Refusal(TOO_BIG)
        with (
            warnings.catch_warnings(action="ignore"),  # they are about styles and extensions
            closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book,
        ):
            yield book
    except Refusal:
        raise
    except Exception as error:  # a damaged file raises whatever its first broken part does
        raise Refusal(UNREADABLE) from error


def sheets(book: Any, name: str | None) -> list[Any]:
    """The sheet of that name; or else the visible ones, first the one that was left open."""
    if name is None:
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        return sorted(visible, key=lambda sheet: sheet is not book.active)
    if name not in book.sheetnames:
        raise unknown(NO_SHEET, name, book.sheetnames)
    return [book[name]]


def rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # some programs record a wrong size
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        yield number, [_text(value) for value in values]


def merges(sheet: Any) -> Iterator[tuple[int, ...]]:
    """Each merged cell: the index of its column, its first line and its last."""
    return _in_xml(sheet, rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')


def uncomputed(sheet: Any) -> Iterator[tuple[int, ...]]:
    """The column and the line of each formula saved with no result, as scripts save them."""
    formula = rb'<c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
    return _in_xml(sheet, formula)


def _in_xml(sheet: Any, pattern: bytes) -> Iterator[tuple[int, ...]]:
    """What a sheet that is read as a stream does not tell: a column's index, then some lines."""
    from openpyxl.utils import column_index_from_string

    with sheet._get_source() as source:
        found = re.findall(pattern, source.read())
    for letters, *numbers in found:
        yield column_index_from_string(letters.decode()) - 1, *map(int, numbers)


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
