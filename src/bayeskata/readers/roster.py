"""A class list: one student a row, with a name, an identifier or both."""

import re
from dataclasses import dataclass
from pathlib import Path

from anyascii import anyascii

from bayeskata.language import Refusal, Text, located
from bayeskata.readers.files import line, naming
from bayeskata.readers.table import DataTable, read_table, tidy

# Headings, most specific first. Moodle's exports use some of them, in either language.
FULL_NAME = (
    *("full name", "nom complet", "nom et prénom", "nom et prénoms", "nom prénom"),
    *("prénom et nom", "prénoms et nom", "prénom nom", "student name", "nom de l’étudiant"),
)
FIRST_NAME = ("first name", "given name", "prénom", "prénoms", "prénom(s)", "prenom", "firstname")
LAST_NAME = ("last name", "surname", "family name", "nom de famille", "lastname", "nom d’usage")
NAME = ("name", "nom", "student", "étudiant", "etudiant", "élève", "names", "noms")
IDENTIFIER = (
    *("id", "student id", "id number", "student number", "matricule", "numéro étudiant"),
    *("numéro d’identification", "numéro d'identification", "identifier", "identifiant"),
    *("n° étudiant", "numéro d’étudiant", "n° matricule", "code étudiant", "code apogée", "ine"),
    *("n° carte", "numéro de carte"),
)
ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d+")

NO_NAMES = Text(
    "No column holds the names. The first row must be a heading: name, or first name and "
    "last name, or id.",
    "Aucune colonne ne contient les noms. La première ligne doit être un en-tête : nom, ou "
    "prénom et nom, ou matricule.",
)
NOBODY = Text("There is no student under the heading.", "Il n’y a aucun étudiant sous l’en-tête.")
NAMELESS = Text("This row has no name and no id.", "Cette ligne n’a ni nom ni matricule.")
ROUNDED = Text(
    "The spreadsheet has rounded this id to {id}. Give that column the format Number with no "
    "decimals and save again, or use the xlsx file.",
    "Le tableur a arrondi ce matricule en {id}. Mettez cette colonne au format Nombre sans "
    "décimales et enregistrez de nouveau, ou utilisez le fichier xlsx.",
)
SAME_ID = Text(
    "The id {id} is already on line {first}.", "Le matricule {id} figure déjà à la ligne {first}."
)


@dataclass(frozen=True)
class Person:
    name: str
    id: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.id else self.name or self.id

    @property
    def identity(self) -> str:
        """What stays the same when a name is corrected, or is typed in capitals."""
        return (self.id or self.name).casefold()


def read_roster(path: Path) -> list[Person]:
    """The students in the order of the file. Namesakes are different students."""
    sheet = read_table(path, expect=FULL_NAME + FIRST_NAME + LAST_NAME + NAME + IDENTIFIER)
    with naming(path):
        names = _column(sheet, FULL_NAME) or (
            _column(sheet, FIRST_NAME) + _column(sheet, LAST_NAME + NAME)
        )
        identifier = _column(sheet, IDENTIFIER)
        if not (names or identifier):
            raise Refusal(NO_NAMES)
        if not sheet.rows:
            raise Refusal(NOBODY)
        students, first_lines = [], dict[str, int]()
        for number, row in zip(sheet.lines, sheet.rows, strict=True):
            student = Person(*(tidy(" ".join(row[i] for i in c)) for c in (names, identifier)))
            if not any(map(str.isalnum, student.identity)):
                raise Refusal(located(line(number), NAMELESS))
            if ROUNDED_ID.fullmatch(student.id):
                raise Refusal(located(line(number), ROUNDED.format(id=student.id)))
            if student.id and first_lines.setdefault(student.identity, number) != number:
                twice = SAME_ID.format(id=student.id, first=first_lines[student.identity])
                raise Refusal(located(line(number), twice))
            students.append(student)
        return students


def _column(sheet: DataTable, headings: tuple[str, ...]) -> list[int]:
    """The place of the first of these headings that the sheet has, if it has any."""
    header = {_gist(title): title for title in sheet.header}
    return [sheet.place(header[gist]) for gist in map(_gist, headings) if gist in header][:1]


def _gist(heading: str) -> str:
    """The same for `N° d’étudiant` and `numero_etudiant`, or `Nom & Prénom(s)` and `NOM PRENOM`."""
    spaced = heading.casefold().replace("_", " ")
    plain = anyascii(re.sub(r"\bn\s?[°º]|\b(no|num)\b", "numero ", spaced))
    found = (word.removesuffix("s") for word in re.findall("[a-z0-9]+", plain))
    return "".join(word for word in found if word not in ("d", "de", "l", "et", "e"))
