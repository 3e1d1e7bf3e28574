"""Moodle's offline grading worksheet: who is who in it, and the same sheet filled in.

Moodle's importer (mod/assign/feedback/offline) finds its columns by their exact titles, wants
every row as wide as the header, and skips a grade that is empty or above the maximum.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from html import escape
from pathlib import Path

from anyascii import anyascii

from bayeskata.exact.write import rounded
from bayeskata.grading.gradebook import Gradebook, Mark, Problem, shown
from bayeskata.grading.submissions import Submission
from bayeskata.language import Refusal, Text, located
from bayeskata.readers.files import line, naming
from bayeskata.readers.table import read_table

IDENTIFIER = Text("Identifier", "Identifiant")
NAME = Text("Full name", "Nom complet")
EMAIL = Text("Email address", "Adresse de courriel")
GROUP = Text("Group", "Groupe")
GRADE = Text("Grade", "Note")
MAXIMUM = Text("Maximum grade", "Note maximale")
COMMENTS = Text("Feedback comments", "Feedback par commentaires")
TITLES = (IDENTIFIER, NAME, EMAIL, GROUP, GRADE, MAXIMUM, COMMENTS)

SIGNATURE = "bayeskata"  # starts our comments, which a later run may replace

NO_COLUMN = Text(
    "There is no column “{title}”. Download the assignment’s grading worksheet from Moodle, in "
    "English or in French; the assignment must be graded in points, not on a scale.",
    "Il n’y a pas de colonne « {title} ». Téléchargez le formulaire d’évaluation du devoir depuis "
    "Moodle, en français ou en anglais ; le devoir doit être noté en points, non selon un barème.",
)
TWO_COLUMNS = Text("Two columns are named “{title}”.", "Deux colonnes s’appellent « {title} ».")
BAD_CELL = Text(
    "“{title}” cannot be {value!r}; Moodle writes, for example, {example}.",
    "« {title} » ne peut pas valoir {value!r} ; Moodle écrit, par exemple, {example}.",
)
TWICE = Text("Participant {number} has two rows.", "Le participant {number} a deux lignes.")
NO_MATCH = Text(
    "None of its participants is among the submissions. Is it another assignment’s worksheet?",
    "Aucun de ses participants n’a de rendu ici. Est-ce le formulaire d’un autre devoir ?",
)
UNMATCHED = Text(
    "This submission matches no single row of the worksheet: enter its grade by hand.",
    "Ce rendu ne correspond pas à une ligne précise du formulaire : saisissez sa note à la main.",
)
ABSENT = Text(
    "No submission was matched; the row is left as it was.",
    "Aucun rendu n’y est associé ; la ligne reste inchangée.",
)
COMMENT = Text("{tool}: {total}/{maximum} points.", "{tool} : {total}/{maximum} points.")


@dataclass(frozen=True)
class Participant:
    number: str
    maximum: Decimal
    cells: list[str]


class Worksheet:
    def __init__(self, path: Path) -> None:
        self._path = path
        sheet = read_table(path, expect=[name for t in TITLES for name in (t.en, t.fr)])
        self.header = sheet.header
        self._participants: dict[str, Participant] = {}
        self.authors: dict[str, Submission] = {}  # by participant number
        with naming(path):
            self._places = {title: self._place(title) for title in TITLES}
            for title in (IDENTIFIER, GRADE, MAXIMUM):
                if self._places[title] is None:
                    raise Refusal(NO_COLUMN.format(title=title))
            for number, cells in zip(sheet.lines, sheet.rows, strict=True):
                try:
                    self._enrol(cells)
                except Refusal as refusal:
                    raise Refusal(located(line(number), refusal.text)) from None

    def match(self, submissions: Sequence[Submission]) -> list[Problem]:
        """Tie each row to its submission, and return what is left over on either side."""
        by_group, by_name = self._index(GROUP), self._index(NAME, EMAIL)
        claims = defaultdict(list)
        for submission in submissions:
            for participant in self._rows_of(submission, by_group, by_name):
                claims[participant.number].append(submission)
        self.authors = {number: found[0] for number, found in claims.items() if len(found) == 1}
        if not self.authors:
            with naming(self._path):
                raise Refusal(NO_MATCH)
        matched = {submission.label for submission in self.authors.values()}
        problems = [Problem(s.label, "unmatched", UNMATCHED) for s in submissions]
        return [problem for problem in problems if problem.student not in matched] + [
            Problem(
                f"{self._cell(p.cells, NAME)} ({p.number})".strip(),
                "absent",
                ABSENT,
                weight="routine",
            )
            for p in self._participants.values()
            if p.number not in self.authors
        ]

    def filled(self, gradebook: Gradebook) -> list[list[str]]:
        marks = {mark.student: mark for mark in gradebook.marks}
        rows = []
        for participant in self._participants.values():
            cells = dict(enumerate(participant.cells))
            if author := self.authors.get(participant.number):
                mark, comments = marks[author.label], self._places[COMMENTS]
                share = Fraction(participant.maximum) * gradebook.total(mark) / gradebook.maximum
                # Moodle reads a decimal point in every language.
                grade = min(rounded(share, 2), participant.maximum)
                cells[self._places[GRADE] or 0] = str(grade)
                if comments and (cells[comments] or SIGNATURE).startswith(SIGNATURE):
                    cells[comments] = _comment(mark, gradebook)
            rows.append(list(cells.values()))
        return rows

    def _place(self, title: Text) -> int | None:
        names = (title.en.casefold(), title.fr.casefold())
        places = [n for n, name in enumerate(self.header) if name.casefold() in names]
        if len(places) > 1:
            raise Refusal(TWO_COLUMNS.format(title=self.header[places[0]]))
        return places[0] if places else None

    def _cell(self, cells: list[str], title: Text) -> str:
        place = self._places[title]
        return "" if place is None else cells[place]

    def _enrol(self, cells: list[str]) -> None:
        number = self._part(cells, IDENTIFIER, r"(?i)participant\s*(\d+)", "Participant 1234")
        maximum = self._part(cells, MAXIMUM, r"(\d{1,6}([.,]\d{1,6})?)", "20.00")
        if number in self._participants:
            raise Refusal(TWICE.format(number=number))
        self._participants[number] = Participant(number, Decimal(maximum.replace(",", ".")), cells)

    def _part(self, cells: list[str], title: Text, pattern: str, example: str) -> str:
        value = self._cell(cells, title)
        if not (found := re.fullmatch(pattern, value)):
            raise Refusal(BAD_CELL.format(title=title, value=value[:40], example=example))
        return found[1]

    def _index(self, *titles: Text) -> dict[tuple[str, ...], list[Participant]]:
        index = defaultdict(list)
        for participant in self._participants.values():
            for words in {_words(self._cell(participant.cells, title)) for title in titles} - {()}:
                index[words].append(participant)
        return dict(index)

    def _rows_of(
        self,
        submission: Submission,
        by_group: dict[tuple[str, ...], list[Participant]],
        by_name: dict[tuple[str, ...], list[Participant]],
    ) -> list[Participant]:
        words = _words(submission.name)
        if words in by_group:  # its number is the group's, which may be some participant's too
            return by_group[words]
        if not submission.number:
            namesakes = by_name.get(words, [])
            return namesakes if len(namesakes) == 1 else []
        participant = self._participants.get(submission.number)
        if not participant:
            return []
        name = _words(self._cell(participant.cells, NAME))
        anonymous = not name or "participant" in (*words, *name)
        return [participant] if anonymous or set(name) & set(words) else []


def _words(name: str) -> tuple[str, ...]:
    """A name, whatever its accents, case, punctuation and order. Moodle drops apostrophes."""
    return tuple(sorted(re.findall(r"[a-z0-9]+", anyascii(name).lower().replace("'", ""))))


def _comment(mark: Mark, book: Gradebook) -> str:
    """Moodle shows a comment as HTML."""
    score = COMMENT.format(
        tool=SIGNATURE, total=shown(book.total(mark)), maximum=shown(book.maximum)
    )
    reasons = [problem.detail for problem in mark.problems if problem.kind != "untouched"]
    return escape(" ".join(map(str, [score, *reasons])))
