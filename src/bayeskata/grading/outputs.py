"""The files that a run leaves in its folder."""

import shutil
from itertools import count
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from bayeskata.grading.ledger import NOT_OURS, RECORD
from bayeskata.grading.marks import Gradebook
from bayeskata.grading.report import class_report
from bayeskata.grading.spreadsheet import csv_bytes
from bayeskata.grading.submissions import Submission
from bayeskata.grading.worksheet import Worksheet
from bayeskata.language import Refusal
from bayeskata.workspace.folder import replace

GRADES = "grades.csv"
PROBLEMS = "problems.csv"
REPORT = "report.html"
FEEDBACK = "feedback"
WORKSHEET = "moodle-worksheet.csv"
FEEDBACK_ZIP = "moodle-feedback.zip"
EARLIER = "earlier"

OUTPUTS = (GRADES, PROBLEMS, REPORT, FEEDBACK, WORKSHEET, FEEDBACK_ZIP)


def check_folder(out: Path) -> None:
    for name in () if (out / RECORD).exists() else OUTPUTS:
        if (out / name).exists():
            raise Refusal(NOT_OURS.format(path=out / name))


def set_aside(out: Path) -> None:
    """The last run's files must not pass for this run's; its grades may hold hand edits."""
    for stale in (
        out / PROBLEMS,
        out / REPORT,
        out / FEEDBACK_ZIP,
        *out.glob(f"{FEEDBACK}/*.html"),
    ):
        stale.unlink(missing_ok=True)
    if kept := [name for name in (GRADES, WORKSHEET) if (out / name).exists()]:
        folder = next(path for n in count(1) if not (path := out / EARLIER / str(n)).exists())
        folder.mkdir(parents=True)
        shutil.copy(out / RECORD, folder)
        for name in kept:
            (out / name).rename(folder / name)


def feedback_path(out: Path, submission: Submission) -> Path:
    return out / FEEDBACK / f"{submission.slug}.html"


def write_class(out: Path, book: Gradebook, worksheet: Worksheet | None) -> None:
    header = ["student", *book.columns, "total", "max"]
    grades = ([m.submission.label, *m.points, m.total, book.maximum] for m in book.marks)
    replace(out / GRADES, csv_bytes(header, grades))
    problems = ([p.student, p.kata, p.kind, str(p.detail)] for p in book.problems)
    replace(out / PROBLEMS, csv_bytes(["student", "kata", "problem", "detail"], problems))
    replace(out / REPORT, class_report(book))
    if worksheet:
        replace(out / WORKSHEET, csv_bytes(worksheet.header, worksheet.filled(book)))
        _write_feedback_zip(out, worksheet)


def _write_feedback_zip(out: Path, worksheet: Worksheet) -> None:
    """Moodle splits each name at its underscores, and goes by the number in second place."""
    with ZipFile(out / FEEDBACK_ZIP, "w", ZIP_DEFLATED) as archive:
        for number, submission in worksheet.authors.items():
            name = f"{submission.slug.replace('_', ' ')}_{number}_assignsubmission_file_"
            archive.write(feedback_path(out, submission), f"{name}feedback.html")
