"""Writing CSV that a spreadsheet opens with its accents, and in which text stays text."""

import csv
import io
from collections.abc import Iterable

FORMULA_MARKS = tuple("=+-@＝＋－＠")


def as_text(cell: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running a cell. A lone sign is no formula."""
    if isinstance(cell, str) and len(bare := cell.strip()) > 1 and bare.startswith(FORMULA_MARKS):
        return f"'{cell}"
    return cell


def csv_bytes(header: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerow(map(as_text, header))
    # Quoted text holds together even where the separator is taken to be a semicolon.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")
