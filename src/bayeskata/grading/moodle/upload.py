"""The two files to upload to Moodle. What a person entered there is left out of both.

Moodle's importer (mod/assign/feedback/offline) finds its columns by their exact titles, wants
every row as wide as the header, and skips a grade that is empty or above the maximum. It also
skips a row whose record is newer than the row's date, which guards an edit made since the
download: so that date is only ever rewritten, never moved.
"""

import io
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from html import escape
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from bayeskata.exact.write import excerpt, rounded
from bayeskata.grading import outputs
from bayeskata.grading.gradebook import Gradebook, Mark, Notice, shown
from bayeskata.grading.moodle import comments, dates
from bayeskata.grading.moodle.worksheet import (
    COMMENTS,
    EMAIL,
    GRADE,
    GRADED,
    GROUP,
    NAME,
    STATUS,
    SUBMITTED,
    Row,
    Worksheet,
)
from bayeskata.grading.spreadsheet import csv_bytes
from bayeskata.grading.submissions import Submission
from bayeskata.language import Refusal, Text, joined
from bayeskata.workspace.folder import replace

UNMATCHED = Text(
    "This submission matches no single row of the worksheet: enter its grade by hand.",
    "Ce rendu ne correspond pas à une ligne précise du formulaire : saisissez sa note à la main.",
)
ABSENT = Text(
    "No submission was matched; the row is left as it was.",
    "Aucun rendu n’y est associé ; la ligne reste inchangée.",
)
BY_HAND = Text(
    "Graded or commented on by hand in Moodle ({entered}), so it is left alone. Here it gets "
    "{grade}; --overwrite sends that.",
    "Noté ou commenté à la main dans Moodle ({entered}) : rien n’y est changé. Ici, la note est "
    "de {grade} ; --overwrite l’envoie.",
)
NO_NUMBER = Text(
    "Moodle cannot give this group its page from a zip: attach {page} by hand.",
    "Moodle ne peut pas remettre sa page à ce groupe depuis un zip : joignez {page} à la main.",
)
OLD_SHEET = Text(
    "The worksheet is older than this submission, so Moodle may skip its row. Download the "
    "worksheet again.",
    "Le formulaire est antérieur à ce rendu : Moodle risque d’ignorer sa ligne. Téléchargez de "
    "nouveau le formulaire.",
)


class Upload:
    def __init__(
        self, sheet: Worksheet, submissions: Sequence[Submission], out: Path, overwrite: bool
    ) -> None:
        self._sheet, self._submissions, self._out = sheet, submissions, out
        self._authors = sheet.authors(submissions)
        self._rows = defaultdict(list)  # by submission: a group has several
        for number, author in self._authors.items():
            self._rows[author.label].append(sheet.rows[number])
        sent = set() if sheet.has(COMMENTS) else set(_sent_before(out))
        self._by_hand = {
            number
            for number, row in sheet.rows.items()
            if not overwrite and _is_a_persons(row) and (number, row.grade) not in sent
        }

    def days_late(self, submission: Submission) -> int:
        return min(
            (dates.days_late(row[STATUS]) for row in self._rows[submission.label]), default=0
        )

    def names(self, submission: Submission) -> list[str]:
        """What the worksheet calls the author of a submission that has only one."""
        rows = self._rows[submission.label]
        return [rows[0][NAME], rows[0][EMAIL]] if len(rows) == 1 else []

    def problems(self, book: Gradebook) -> Iterator[Notice]:
        for submission, mark in zip(self._submissions, book.marks, strict=True):
            rows = self._rows[mark.student]
            if not rows:
                yield Notice(mark.student, "unmatched", UNMATCHED)
            elif not self._number(submission):
                yield Notice(mark.student, "no-page", NO_NUMBER.format(page=mark.page))
            elif submission.number and all(row[SUBMITTED] == "-" for row in rows):
                yield Notice(mark.student, "old-worksheet", OLD_SHEET)
            for row in rows:
                if row.number in self._by_hand:
                    entered = joined(filter(None, [row[GRADE], excerpt(row[COMMENTS])]), " · ")
                    grade = shown(_grade(book, mark, row), row.maximum)
                    detail = BY_HAND.format(entered=entered, grade=grade)
                    yield Notice(_label(row) if rows[1:] else mark.student, "by-hand", detail)
        for number, row in self._sheet.rows.items():
            if number not in self._authors:
                yield Notice(_label(row), "absent", ABSENT, weight="routine")

    def write(self, book: Gradebook) -> None:
        replace(self._out / outputs.WORKSHEET, csv_bytes(self._sheet.header, self.filled(book)))
        packed = io.BytesIO()
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            for submission, mark in zip(self._submissions, book.marks, strict=True):
                if name := self.page_name(submission):
                    archive.write(self._out / mark.page, name)
        replace(self._out / outputs.FEEDBACK_ZIP, packed.getvalue())

    def filled(self, book: Gradebook) -> Iterator[list[str]]:
        """A row that is not ours to change is not sent: its comment would lose its layout."""
        marks = {mark.student: mark for mark in book.marks}
        for number, row in self._sheet.rows.items():
            if number in self._authors and number not in self._by_hand:
                yield _filled(book, marks[self._authors[number].label], row)
            elif row.grade is None and not row[COMMENTS]:
                yield row.cells

    def page_name(self, submission: Submission) -> str | None:
        """Moodle splits it at its underscores, and goes by the number in second place."""
        rows, number = self._rows[submission.label], self._number(submission)
        if not number or any(row.number in self._by_hand and row.grade is not None for row in rows):
            return None  # the page would state another mark than the teacher's
        return f"{submission.slug.replace('_', ' ')}_{number}_assignsubmission_file_feedback.html"

    def _number(self, submission: Submission) -> str:
        """In a group assignment it is the group's, which only Moodle's zip tells."""
        rows = self._rows[submission.label]
        return (rows and (submission.number if self._sheet.has(GROUP) else rows[0].number)) or ""


def _is_a_persons(row: Row) -> bool:
    entered = row.grade is not None or row[COMMENTS]
    return bool(entered) and not comments.is_ours(row[COMMENTS], row.grade, row.maximum)


def _sent_before(out: Path) -> Iterator[tuple[str, Fraction | None]]:
    """With no comments to sign them, our grades are known from the worksheets that we wrote."""
    for path in [out / outputs.WORKSHEET, *out.glob(f"{outputs.EARLIER}/*/{outputs.WORKSHEET}")]:
        with suppress(Refusal):
            yield from ((row.number, row.grade) for row in Worksheet(path).rows.values())


def _grade(book: Gradebook, mark: Mark, row: Row) -> Fraction:
    return row.maximum * book.total(mark) / book.maximum


def _filled(book: Gradebook, mark: Mark, row: Row) -> list[str]:
    # Moodle reads a decimal point in every language.
    grade = rounded(_grade(book, mark, row), 2)
    if grade > row.maximum:
        grade = rounded(row.maximum, 6)
    told = [p.detail for p in mark.problems if p.weight != "mended" and p.kind != "untouched"]
    notes = [joined([note, "."], "") for note in book.notes(mark)]
    ours = comments.comment(book.total(mark), book.maximum, [*notes, *told])
    theirs = escape(comments.persons_words(row[COMMENTS]), quote=False)
    cells = {GRADE: str(grade), COMMENTS: f"{ours} {theirs}".strip()}
    return row.changed(cells | {GRADED: dates.for_import(row[GRADED])})


def _label(row: Row) -> str:
    return f"{row[NAME]} ({row.number})".strip()
