"""An exam's tables: the key, and the blank one in which the marker types the answers."""

import io
import re
from collections.abc import Sequence
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bayeskata.grading.spreadsheet import csv_bytes

STUDENT, SHEET = "student", "sheet"

Rows = Sequence[Sequence[str]]


def as_csv(header: Sequence[str], rows: Rows) -> bytes:
    # A space before 3/8 keeps a spreadsheet from showing it as the third of August.
    return csv_bytes(header, ([re.sub(r"^(?=\d\d?/\d+$)", " ", c) for c in row] for row in rows))


def as_workbook(header: Sequence[str], rows: Rows) -> bytes:
    """Every cell is text, so that a fraction typed in it stays a fraction."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    for column in range(1, len(header) + 1):
        looks = sheet.column_dimensions[get_column_letter(column)]
        looks.number_format, looks.width = "@", 32 if column == 1 else 14
    for line, row in enumerate([header, *rows], 1):
        for column, words in enumerate(row, 1):
            if words:
                cell = sheet.cell(line, column, ILLEGAL_CHARACTERS_RE.sub(" ", words))
                cell.data_type, cell.number_format = "s", "@"
    sheet.freeze_panes = "C2"
    book.save(saved := io.BytesIO())
    return _undated(saved)


def _undated(workbook: io.BytesIO) -> bytes:
    """The same exam gives the same bytes, whenever it is written."""
    with ZipFile(workbook) as dated, ZipFile(result := io.BytesIO(), "w") as undated:
        for name in dated.namelist():
            content = re.sub(rb"<dcterms:(\w+) .*?</dcterms:\1>", b"", dated.read(name))
            undated.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return result.getvalue()
