"""What a site must never hold is known by its content, under any name and inside any archive."""

import gzip
import io
import json
import logging
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from bayeskata.course import Course
from bayeskata.course.settings import Settings
from bayeskata.handout.cache import files_in
from bayeskata.language import Refusal, Text
from bayeskata.workspace.leaks import PRIVATE_MARK, check_no_copy, withheld_steps

EXAMS = "exams"
ZIP = b"PK\x03\x04"
HEAD = 16_000  # an exam's or a grading's file tells what it is within these bytes
LARGEST = 200_000_000  # what is read of a file, or of one in an archive
LARGEST_TEXT = 5_000_000
DEEPEST = 4  # archives within archives
SHORTEST_COPY = 40

EXAM = Text("an exam", "un examen")
MARKS = Text("a class's marks", "les notes d’une classe")
EITHER = Text("an exam or a class's marks", "un examen ou les notes d’une classe")
# A CSV may have been through a spreadsheet, so its quotes are dropped and its separator is a comma.
SIGNS = [
    (EITHER, f"<.*{PRIVATE_MARK.decode()}"),
    (EXAM, r"<.*article \+ article \{ border-top: 6px double"),
    (EXAM, r"<.*<quiz>.*<text>top / "),
    (EXAM, r"\{(?=.*\bformat:)(?=.*\bseed:).*\bexercises:"),
    (EXAM, r"student,sheet,1|anonymous code,student\b"),
    (MARKS, r"<.*--good: #1a7f37, --bad: #c4281c"),
    (MARKS, r"\{(?=.*\bformat:)(?=.*\bbayeskata:).*\bfinished:"),
    (MARKS, r"\{format: \d+, (?:steps: \[|verdicts: \[\{result: )\{name: \w+, status:"),
    (MARKS, r"student,(?:[^\n]*,total,max\b|kata,problem,detail\b|step,points,reason\b)"),
    (MARKS, r"Identifi(?:er|ant),[^\n]*\n(?:Participant|Group)"),
]
PRINTED_KEY = re.compile(
    r"(?s)(?::\s*(?:key|corrigé)\b|(?:Key|Corrigé)\s*·).*\b(?:Seed|Graine)\s*:"
)

PRIVATE = Text(
    "{path} would be published, and it belongs to {what}. Move it out of the site, with any file "
    "that came with it.",
    "{path} serait publié, alors qu’il concerne {what}. Sortez-le du site, avec les fichiers qui "
    "l’accompagnent.",
)
COPY = Text(
    "{path} would be published, and it is the same as {secret}, which is private.",
    "{path} serait publié, alors qu’il est identique à {secret}, qui est privé.",
)


def check_published(course: Course, settings: Settings, paths: Iterable[Path]) -> None:
    steps = withheld_steps(course, settings.released)
    tests = [path for kata in course.katas for path in kata.private_tests]
    secrets = {_plain(path.read_bytes()): path for path in (*files_in(course.root / EXAMS), *tests)}
    for path in paths:
        with path.open("rb") as file:
            whole = file.read(LARGEST)
        for name, content in _unpacked(str(path), whole, DEEPEST):
            if what := _recognised(content):
                raise Refusal(PRIVATE.format(path=name, what=what))
            if len(content) >= SHORTEST_COPY and (secret := secrets.get(_plain(content))):
                raise Refusal(COPY.format(path=name, secret=secret.relative_to(course.root)))
            if steps:
                check_no_copy(steps, name, _code(name, content)[:LARGEST_TEXT])


def _recognised(content: bytes) -> Text | None:
    if content.startswith(b"%PDF"):
        is_marked = PRIVATE_MARK in content[-HEAD:]
        return EXAM if is_marked or PRINTED_KEY.search(_first_page(content)) else None
    if content.startswith(ZIP) and b"xl/workbook.xml" in content:
        content = _first_rows(content).encode()
    # The signs are in ASCII, which any encoding keeps, be it with a zero beside each letter.
    head = content[:HEAD].replace(b"\0", b"").decode("ascii", "ignore").lstrip()
    head = re.sub("[;\t]", ",", head.replace('"', ""))
    return next((what for what, sign in SIGNS if re.match(sign, head, re.DOTALL)), None)


def _first_page(pdf: bytes) -> str:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.ERROR)  # the flaws of others' files are no news
    try:
        return PdfReader(io.BytesIO(pdf)).pages[0].extract_text()
    except Exception:  # a locked or broken file, on which pypdf may raise anything
        return ""


def _first_rows(workbook: bytes) -> str:
    from openpyxl import load_workbook

    try:
        sheet = load_workbook(io.BytesIO(workbook), read_only=True).worksheets[0]
        rows = sheet.iter_rows(max_row=2, values_only=True)
        return "\n".join(",".join(map(str, row)) for row in rows)
    except Exception:  # as for a PDF
        return ""


def _unpacked(name: str, content: bytes, depth: int) -> Iterator[tuple[str, bytes]]:
    yield name, content
    # What is damaged or locked beyond reading gives nothing away.
    with suppress(
        OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile, tarfile.TarError
    ):
        for member, inner in _members(content) if depth else ():
            yield from _unpacked(f"{name} ({member})", inner, depth - 1)


def _members(content: bytes) -> Iterator[tuple[str, bytes]]:
    stream = io.BytesIO(content)
    if content.startswith(ZIP):
        with zipfile.ZipFile(stream) as archive:
            for entry in archive.infolist():
                yield entry.filename, archive.open(entry).read(LARGEST)
    elif tarfile.is_tarfile(stream):
        with tarfile.open(fileobj=stream) as tar:
            for member in tar:
                if member.isfile() and (file := tar.extractfile(member)):
                    yield member.name, file.read(LARGEST)
    elif content.startswith(b"\x1f\x8b"):
        yield "gzip", gzip.GzipFile(fileobj=io.BytesIO(content)).read(LARGEST)


def _plain(content: bytes) -> bytes:
    return content.replace(b"\r\n", b"\n")


def _code(name: str, content: bytes) -> bytes:
    """A notebook holds its code as JSON strings."""
    if ".ipynb" in name:
        with suppress(ValueError, LookupError, TypeError):
            cells = json.loads(content)["cells"]
            return "\n".join("".join(cell["source"]) for cell in cells).encode(errors="replace")
    return content
