"""A name of their own for each student, in a table and on the disk."""

import re
from itertools import count

from anyascii import anyascii


def file_stem(label: str, taken: set[str]) -> str:
    """Awa_Diop, then Awa_Diop-2."""
    plain = re.sub(r"[^A-Za-z0-9]+", "_", anyascii(label))
    return unused(plain[:80].strip("_") or "student", taken)


def unused(name: str, taken: set[str]) -> str:
    """`name`, or else `name-2`... Case does not count, as on Windows and in a spreadsheet."""
    options = (f"{name}-{n}" if n > 1 else name for n in count(1))
    chosen = next(option for option in options if option.casefold() not in taken)
    taken.add(chosen.casefold())
    return chosen
