"""A file's bytes and its text, within a limit."""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from math import inf

from bayeskata.language import Refusal, Text, located

MEGABYTE = 1_000_000

TOO_BIG = Text(
    "The file is over the limit of {size} MB.", "Le fichier dépasse la limite de {size} Mo."
)
NOT_TEXT = Text(
    "This is not a text file in UTF-8, UTF-16 or Windows-1252.",
    "Ce n’est pas un fichier texte en UTF-8, UTF-16 ou Windows-1252.",
)
NO_FILE = Text("There is no such file.", "Ce fichier n’existe pas.")


def read_text(path: str | os.PathLike[str], limit: int) -> str:
    return decode(read_bytes(path, limit))


def read_bytes(path: str | os.PathLike[str], limit: int) -> bytes:
    # Without pathlib, which would add a tenth to the time of a short command.
    if not os.path.exists(path) or os.path.isdir(path):  # noqa: PTH110, PTH112
        raise Refusal(NO_FILE)
    with open(path, "rb") as file:  # noqa: PTH123
        return read_within(file, limit)


def read_within(file: BufferedIOBase, limit: int) -> bytes:
    data = file.read(limit + 1)
    check_size(len(data), limit)
    return data


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(TOO_BIG.format(size=limit // MEGABYTE))


def decode(data: bytes) -> str:
    """The text, with each accented letter as one character and no byte order mark."""
    from charset_normalizer import from_bytes

    # With no sample to speak of and no threshold, style plays no part: the first to decode wins.
    match = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=inf,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in str(match):
        raise Refusal(NOT_TEXT)
    return unicodedata.normalize("NFC", str(match))


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Head any refusal with the place that it is about."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(located(place, refusal.text)) from None


def line(number: int) -> Text:
    return Text("line {number}", "ligne {number}").format(number=number)
