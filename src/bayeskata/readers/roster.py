"""A class list: one student a row, with a name, an identifier or both."""

import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from anyascii import anyascii

from bayeskata.inference.names import excerpt
from bayeskata.language import Refusal, Text, located
from bayeskata.readers.conventions import NOTE
from bayeskata.readers.files import line, naming
from bayeskata.readers.strays import TOTAL
from bayeskata.readers.table import DataTable, read_table, tidy

# Headings, most specific first. Moodle's exports use some of them, in either language.
FULL_NAME = (
    *("full name", "nom complet", "nom et prénom", "nom et prénoms", "nom prénom"),
    *("prénom et nom", "prénoms et nom", "prénom nom", "student name", "nom de l’étudiant"),
)
FIRST_NAME = (
    *("first name", "given name", "forename", "christian name", "first", "prénom", "prénoms"),
    *("prénom(s)", "prenom", "firstname", "prénom usuel", "prénom de l’étudiant", "other names"),
)
LAST_NAME = (
    "last name",
    "surname",
    "family name",
    "nom de famille",
    "lastname",
    "nom d’usage",
    "last",
)
NAME = ("name", "nom", "student", "étudiant", "etudiant", "élève", "names", "noms")
IDENTIFIER = (
    *("id", "student id", "id number", "student number", "matricule", "numéro étudiant"),
    *("numéro d’identification", "numéro d'identification", "identifier", "identifiant"),
    *("n° étudiant", "numéro d’étudiant", "n° matricule", "code étudiant", "code apogée", "ine"),
    *("n° carte", "numéro de carte"),
)
EMAIL = (
    *("email", "e-mail", "mail", "courriel", "email address", "adresse de courriel"),
    *("adresse email", "adresse e-mail", "adresse mail", "adresse électronique", "student email"),
)
# A colon or a comment sign, a total, a head count, a page number or a date.
FOOTER = re.compile(
    r"^[#*]|:|^(total|effectif|nombre d)\w*\b|^\d+ (student|[ée]tudiant|inscrit|[ée]l[èe]ve)"
    r"|^page \d|\d[/-]\d\d?[/-]\d\d",
    re.IGNORECASE,
)
LONGEST_FOOTER = 3  # rows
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
SET_APART = Text(
    '"{name}" stands apart, under the list. If it is a student, delete the empty row above; '
    "if not, delete this row.",
    "« {name} » est à l’écart, sous la liste. Si c’est un étudiant, supprimez la ligne vide qui "
    "précède ; sinon, supprimez cette ligne.",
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


def load_roster(path: Path) -> tuple[list[Person], list[Text]]:
    """The students in the order of the file, and notes on the lines left out.

    Namesakes are different students.
    """
    headings = FULL_NAME + FIRST_NAME + LAST_NAME + NAME + IDENTIFIER + EMAIL
    sheet = read_table(path, expect=headings)
    with naming(path):
        names, ids = _name_columns(sheet), _column(sheet, IDENTIFIER) + _column(sheet, EMAIL)
        if not (names or ids):
            raise Refusal(NO_NAMES)
        sheet = sheet.without(_footers(sheet, names, ids))
        if not sheet.rows:
            raise Refusal(NOBODY)
        _refuse_a_signature(sheet)
        students, first_lines = [], dict[str, int]()
        for number, row in zip(sheet.lines, sheet.rows, strict=True):
            identifier = next(filter(None, (tidy(row[i]) for i in ids)), "")
            student = Person(tidy(" ".join(row[i] for i in names)), identifier)
            if not any(map(str.isalnum, student.identity)):
                raise Refusal(located(line(number), NAMELESS))
            if ROUNDED_ID.fullmatch(student.id):
                raise Refusal(located(line(number), ROUNDED.format(id=student.id)))
            if student.id and first_lines.setdefault(student.identity, number) != number:
                twice = SAME_ID.format(id=student.id, first=first_lines[student.identity])
                raise Refusal(located(line(number), twice))
            students.append(student)
        return students, sheet.notes()


def _name_columns(sheet: DataTable) -> list[int]:
    first, last, name = (_column(sheet, headings) for headings in (FIRST_NAME, LAST_NAME, NAME))
    if full := _column(sheet, FULL_NAME):
        return full
    if first or not (last and name):
        return first + (last or name)
    # Beside Surname, Name holds either the first name or the whole of it.
    whole = all(row[last[0]].casefold() in row[name[0]].casefold() for row in sheet.rows)
    return name if whole else name + last


def _footers(sheet: DataTable, names: list[int], ids: list[int]) -> dict[int, Text]:
    """The lines whose words, or whose name, are those of a note."""
    found = {}
    for number, row in zip(sheet.lines, sheet.rows, strict=True):
        filled = [cell for cell in row if cell]
        lone_id = len(filled) == 1 and " " not in filled[0] and any(row[i] for i in ids)
        words = filled[0] if len(filled) == 1 or TOTAL.fullmatch(filled[0]) else ""
        if not words and not any(row[i] for i in ids):
            words = " ".join(row[i] for i in names).strip()
        if not lone_id and FOOTER.search(words):
            found[number] = NOTE
    return found


def _refuse_a_signature(sheet: DataTable) -> None:
    """A last name or two under the list's only empty row: a late student, or the teacher?"""
    lines = sheet.lines
    gaps = [
        n
        for n, (a, b) in enumerate(pairwise(lines), 1)
        if set(range(a + 1, b)) - sheet.skipped.keys()
    ]
    if len(gaps) == 1 and len(lines) - gaps[0] <= min(LONGEST_FOOTER, gaps[0] - 1):
        below = [list(filter(None, row)) for row in sheet.rows[gaps[0] :]]
        if all(len(cells) == 1 for cells in below):
            said = SET_APART.format(name=excerpt(below[0][0]))
            raise Refusal(located(line(lines[gaps[0]]), said))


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
