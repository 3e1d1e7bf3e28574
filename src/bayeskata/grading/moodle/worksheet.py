"""Moodle's offline grading worksheet: who is who in it, and what it says of each."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from anyascii import anyascii

from bayeskata.grading.submissions import Submission
from bayeskata.language import Refusal, Text
from bayeskata.readers.files import line, naming
from bayeskata.readers.table import read_table

IDENTIFIER = Text("Identifier", "Identifiant")
NAME = Text("Full name", "Nom complet")
EMAIL = Text("Email address", "Adresse de courriel")
STATUS = Text("Status", "Statut")
GROUP = Text("Group", "Groupe")
GRADE = Text("Grade", "Note")
MAXIMUM = Text("Maximum grade", "Note maximale")
SUBMITTED = Text("Last modified (submission)", "Dernière modification (travail remis)")
GRADED = Text("Last modified (grade)", "Dernière modification (note)")
COMMENTS = Text("Feedback comments", "Feedback par commentaires")
TITLES = (IDENTIFIER, NAME, EMAIL, STATUS, GROUP, GRADE, MAXIMUM, SUBMITTED, GRADED, COMMENTS)

NUMBER = r"(\d{1,6}([.,]\d{1,6})?)"
LOST_IN_A_ZIP = re.compile(r"""&?(amp|lt|gt|quot|#039);|[&<>"`|':\\/]""")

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


@dataclass(frozen=True)
class Row:
    number: str  # the participant's
    grade: Fraction | None
    maximum: Fraction
    cells: list[str]
    places: dict[Text, int]

    def __getitem__(self, title: Text) -> str:
        return self.cells[self.places[title]] if title in self.places else ""

    def changed(self, cells: dict[Text, str]) -> list[str]:
        new = {self.places[title]: cell for title, cell in cells.items() if title in self.places}
        return [new.get(place, cell) for place, cell in enumerate(self.cells)]


class Worksheet:
    def __init__(self, path: Path) -> None:
        self._path = path
        sheet = read_table(path, expect=[name for t in TITLES for name in (t.en, t.fr)])
        self.header = sheet.header
        self.rows: dict[str, Row] = {}  # by participant number
        with naming(path):
            self._places = _places(self.header)
            for number, cells in zip(sheet.lines, sheet.rows, strict=True):
                with naming(line(number)):
                    self._enrol(cells)

    def has(self, title: Text) -> bool:
        return title in self._places

    def authors(self, submissions: Sequence[Submission]) -> dict[str, Submission]:
        """The submission of each participant who has just one."""
        by_group, by_name = defaultdict(list), defaultdict(list)
        for row in self.rows.values():
            by_group[_group_words(row[GROUP])].append(row)
            for words in {_words(row[NAME]), _words(row[EMAIL])} - {()}:
                by_name[words].append(row)
        claims = defaultdict(list)
        for submission in submissions:
            members = by_group[words] if (words := _group_words(submission.name)) else []
            if members:  # its number is the group's, which may be some participant's too
                rows = members if len({row[GROUP] for row in members}) == 1 else []
            elif submission.number:
                rows = self._numbered(submission)
            else:
                namesakes = by_name[_words(submission.name)]
                rows = namesakes if len(namesakes) == 1 else []
            for row in rows:
                claims[row.number].append(submission)
        authors = {number: found[0] for number, found in claims.items() if len(found) == 1}
        if not authors:
            with naming(self._path):
                raise Refusal(NO_MATCH)
        return authors

    def _numbered(self, submission: Submission) -> list[Row]:
        if not (row := self.rows.get(submission.number)):
            return []
        words, name = set(_words(submission.name)), set(_words(row[NAME]))
        if self.has(GROUP):  # then the number is a participant's only beside their whole name
            return [row] if name and name <= words else []
        return [row] if not name or "participant" in words | name or name & words else []

    def _enrol(self, cells: list[str]) -> None:
        def part(title: Text, pattern: str, example: str) -> str:
            value = cells[self._places[title]]
            if not (found := re.fullmatch(pattern, value)):
                raise Refusal(BAD_CELL.format(title=title, value=value[:40], example=example))
            return (found[1] or "").replace(",", ".")

        number = part(IDENTIFIER, r"(?i)participant\s*(\d+)", "Participant 1234")
        maximum = Fraction(part(MAXIMUM, NUMBER, "20.00"))
        grade = part(GRADE, f"{NUMBER}|-?", "12.50")
        if number in self.rows:
            raise Refusal(TWICE.format(number=number))
        self.rows[number] = Row(
            number, Fraction(grade) if grade else None, maximum, cells, self._places
        )


def _places(header: list[str]) -> dict[Text, int]:
    places = {}
    for title in TITLES:
        names = (title.en.casefold(), title.fr.casefold())
        found = [n for n, name in enumerate(header) if name.casefold() in names]
        if len(found) > 1:
            raise Refusal(TWO_COLUMNS.format(title=header[found[0]]))
        if found:
            places[title] = found[0]
    if lacking := [title for title in (IDENTIFIER, GRADE, MAXIMUM) if title not in places]:
        raise Refusal(NO_COLUMN.format(title=lacking[0]))
    return places


def _words(name: str) -> tuple[str, ...]:
    """A name, whatever its accents, case, punctuation and order. Moodle drops apostrophes."""
    return tuple(sorted(re.findall(r"[a-z0-9]+", anyascii(name).lower().replace("'", ""))))


def _group_words(name: str) -> tuple[str, ...]:
    """In their order. In Moodle's zip, `TD_1 & co` is `TD 1 amp; co`."""
    return tuple(re.findall(r"[a-z0-9]+", LOST_IN_A_ZIP.sub("", anyascii(name).lower())))
