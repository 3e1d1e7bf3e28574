"""The folder of a class's marks. Its run.json says whose it is, and keeps it unpublished."""

import json
import shutil
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any

from bayeskata.document import Block
from bayeskata.grading.adjustments import leave_blank_form
from bayeskata.grading.gradebook import Gradebook, figure
from bayeskata.grading.missteps import EXAMPLES, common_missteps, examples_page
from bayeskata.grading.report import class_report
from bayeskata.grading.spreadsheet import csv_bytes
from bayeskata.language import Refusal, Text
from bayeskata.shapes import Key
from bayeskata.workspace.folder import FORMAT, read_record, replace
from bayeskata.workspace.leaks import check_unpublished

RECORD = "run.json"
GRADES = "grades.csv"
PROBLEMS = "problems.csv"
REPORT = "report.html"
COPIES = "copies.html"
FEEDBACK = "feedback"
WORKSHEET = "moodle-worksheet.csv"
FEEDBACK_ZIP = "moodle-feedback.zip"
EARLIER = "earlier"
LOCK = ".lock"

KEPT = (GRADES, WORKSHEET)  # they may hold hand edits
REWRITTEN = (PROBLEMS, REPORT, EXAMPLES, COPIES, FEEDBACK_ZIP)
_KEYS = {"seed": Key(int), "finished": Key(bool), "scheme": Key(dict[str, str])}

NOT_OURS = Text(
    "{path} exists and was not written by bayeskata. Choose another folder for --out.",
    "{path} existe et n’a pas été écrit par bayeskata. Choisissez un autre dossier pour --out.",
)
BUSY = Text(
    "Another run is writing in {out}. Wait for its end, or choose another folder for --out.",
    "Une autre correction écrit dans {out}. Attendez sa fin, ou choisissez un autre dossier pour "
    "--out.",
)


def earlier_run(out: Path) -> dict[str, Any]:
    """The record of the last run in `out`, if any. Refuses a folder that marks may not go in."""
    check_unpublished(out)
    record = read_record(out / RECORD, _KEYS)
    found = [name for name in (RECORD, *KEPT, *REWRITTEN, FEEDBACK) if (out / name).exists()]
    if found and "finished" not in record:
        raise Refusal(NOT_OURS.format(path=out / found[0]))
    return record


@contextmanager
def writing(out: Path, facts: Mapping[str, object]) -> Iterator[None]:
    """Have `out` to oneself, cleared of the last run. `facts` go in its record."""

    def record(finished: bool) -> None:
        fields = {"format": FORMAT, "bayeskata": version("bayeskata"), **facts}
        replace(out / RECORD, json.dumps(fields | {"finished": finished}, indent=2).encode())

    earlier_run(out)
    with _locked(out):
        _set_aside(out)
        record(finished=False)
        leave_blank_form(out)
        yield
        record(finished=True)


def write_class(out: Path, book: Gradebook, *more: Block, footer: Block = "") -> None:
    """The grades, the problems and the report, which has the sections in `more` too."""
    replace(out / GRADES, _grades(book))
    problems = ([p.student, p.kata, p.kind, str(p.detail)] for p in book.problems)
    replace(out / PROBLEMS, csv_bytes(["student", "kata", "problem", "detail"], problems))
    common = common_missteps(book)
    replace(out / REPORT, class_report(book, common, more, footer))
    if any(misstep.example for misstep in common):
        replace(out / EXAMPLES, examples_page(book, common))


def new_earlier(out: Path) -> Path:
    """Make earlier/1, or else earlier/2..., for files that a run would otherwise replace."""
    folder = next(path for n in count(1) if not (path := out / EARLIER / str(n)).exists())
    folder.mkdir(parents=True)
    return folder


def _grades(book: Gradebook) -> bytes:
    notes = [str(book.note(mark)) for mark in book.marks]
    rows = (
        [mark.student]
        + [figure(x) for x in (*(s.points for s in mark.scores), book.total(mark), book.maximum)]
        + [note] * any(notes)
        for mark, note in zip(book.marks, notes, strict=True)
    )
    return csv_bytes(["student", *book.columns, "total", "max", *["note"] * any(notes)], rows)


@contextmanager
def _locked(out: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with its process, however that ends."""
    out.mkdir(parents=True, exist_ok=True)
    (out / LOCK).touch()
    with closing(sqlite3.connect(out / LOCK, timeout=0)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise Refusal(BUSY.format(out=out)) from None
        yield


def _set_aside(out: Path) -> None:
    """The last run's files must not pass for this run's."""
    for stale in (*(out / name for name in REWRITTEN), *out.glob(f"{FEEDBACK}/*.html")):
        stale.unlink(missing_ok=True)
    if kept := [name for name in KEPT if (out / name).exists()]:
        folder = new_earlier(out)
        shutil.copy(out / RECORD, folder)
        for name in kept:
            (out / name).rename(folder / name)
