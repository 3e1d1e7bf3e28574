"""The table of the students' answers, as the marker typed it: a script on each row."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from bayeskata.exact.write import excerpt
from bayeskata.exams.record import Entry, Record
from bayeskata.exams.tables import SHEET, STUDENT
from bayeskata.inference.limits import Limit
from bayeskata.language import Refusal, Text, joined
from bayeskata.readers.files import line, naming
from bayeskata.readers.table import read_table, tidy

SCRIPTS = Limit(10_000, Text("scripts", "copies"))
# What a spreadsheet makes of 3/8: 2027-08-03, 03/08/2027, 3-Aug, 03-août, Mar-45.
_MONTH = r"(jan|f[eé][bv]|ma[ryi]|a[pv]r|ju[nli]|ao[uû]|aug|sep|oct|nov|d[eé]c)\w*\.?"
_DATE = re.compile(
    rf"\d{{4}}-\d\d-\d\d\b.*|\d\d?([/.])\d\d?\1(\d\d){{1,2}}|\d\d?[- ]{_MONTH}(-\d+)?|{_MONTH}-\d+",
    re.IGNORECASE,
)

NO_STUDENT = Text(
    "This row has answers, and no student.", "Cette ligne a des réponses, mais pas d’étudiant."
)
NO_SHEET = Text(
    '"{sheet}" is not a sheet of this exam. Write its version, or the code beside its exercises.',
    "« {sheet} » n’est pas un sujet de cet examen. Indiquez sa version, ou le code qui figure à "
    "côté de ses exercices.",
)
WHICH_SHEET = Text(
    "The column sheet must say which sheet {student} had.",
    "La colonne sheet doit indiquer quel sujet a eu {student}.",
)
TWICE = Text(
    "{student} already has a row, on line {first}.", "{student} a déjà une ligne, la {first}."
)
A_DATE = Text(
    'In column {column}, the spreadsheet has turned a fraction into the date "{cell}". Type it '
    "again in the exam’s answers.xlsx, whose cells are text, or after an apostrophe: '3/8.",
    "Dans la colonne {column}, le tableur a changé une fraction en date : « {cell} ». Ressaisissez-"
    "la dans le fichier answers.xlsx de l’examen, dont les cellules sont du texte, ou après une "
    "apostrophe : '3/8.",
)
NO_ANSWER = Text(
    "No answer has been typed in this table.", "Aucune réponse n’a été saisie dans ce tableau."
)
OTHER_EXAM = Text(
    "These columns are not questions of this exam: {columns}.",
    "Ces colonnes ne sont pas des questions de cet examen : {columns}.",
)


@dataclass(frozen=True)
class Script:
    line: int
    typed_as: str
    entry: Entry | None  # None: someone who was not dealt a sheet under that name
    draw: str
    answers: list[str]  # part by part

    @property
    def student(self) -> str:
        return (self.entry and self.entry.name) or self.typed_as


def read_scripts(path: Path, record: Record, parts: list[str]) -> tuple[list[Script], list[Text]]:
    """The rows that hold an answer, and what the reader has to say of the file."""
    table = read_table(path, expect=[STUDENT, SHEET, *parts])
    with naming(path):
        SCRIPTS.check(len(table.lines))
        places = [table.place(name) for name in (STUDENT, SHEET, *parts)]
        others = (title for n, title in enumerate(table.header) if n not in places)
        if strays := [title for title in others if re.fullmatch(r"\d+[a-z]?", title)]:
            raise Refusal(OTHER_EXAM.format(columns=joined(strays)))
        register, scripts = _Register(record), []
        for number, row in zip(table.lines, table.rows, strict=True):
            student, sheet, *answers = (_cell(row[place]) for place in places)
            if any(answers):
                with naming(line(number)):
                    _check_no_date(parts, answers)
                    entry, draw = register.find(number, tidy(student), sheet)
                scripts.append(
                    Script(number, entry.label if entry else tidy(student), entry, draw, answers)
                )
        if not scripts:
            raise Refusal(NO_ANSWER)
    return scripts, table.notes()


class _Register:
    """Finds a row's student and paper. The sheet that the row names is the one that is marked."""

    def __init__(self, record: Record) -> None:
        self.entries, self.draws = defaultdict(list), defaultdict(list)
        for entry in record.students:
            bare = entry.name.removesuffix(f" ({entry.id})")
            for name in {_plain(n) for n in (entry.label, entry.name, bare, entry.id) if n}:
                self.entries[name].append(entry)
        for draw, paper in record.papers.items():
            for name in filter(
                None, (paper["code"], paper["version"], f"version{paper['version']}")
            ):
                self.draws[_plain(name)].append(draw)
        self.record = record
        self.lines: dict[object, int] = {}
        self.rows = Counter[object]()

    def find(self, number: int, student: str, sheet: str) -> tuple[Entry | None, str]:
        if not student:
            raise Refusal(NO_STUDENT)
        entries = self.entries[_plain(student)]
        draws = self.draws[_plain(sheet)] if sheet else [entry.draw for entry in entries]
        if sheet and not draws:
            raise Refusal(NO_SHEET.format(sheet=excerpt(sheet)))
        own = [entry for entry in entries if entry.draw in draws]
        draws = [entry.draw for entry in own] or draws
        if len({str(self.record.answers(draw)) for draw in draws}) != 1:
            raise Refusal(WHICH_SHEET.format(student=excerpt(student)))
        entry = next(iter(own or entries), None)
        who = entry or _plain(student)
        self.rows[who] += 1
        first = self.lines.setdefault(who, number)
        if self.rows[who] > max(1, sum(namesake == entry for namesake in entries)):
            raise Refusal(TWICE.format(student=excerpt(student), first=first))
        return entry, draws[0]


def _check_no_date(parts: list[str], answers: list[str]) -> None:
    if dates := [pair for pair in zip(parts, answers, strict=True) if _DATE.fullmatch(pair[1])]:
        raise Refusal(A_DATE.format(column=dates[0][0], cell=excerpt(dates[0][1])))


def _cell(typed: str) -> str:
    """Without the apostrophe that keeps a cell as text."""
    return re.sub("[\u200b\u200e\u200f\u2060\ufeff]", "", typed).strip().removeprefix("'").strip()


def _plain(name: str) -> str:
    return "".join(tidy(name).casefold().removeprefix("#").split())
