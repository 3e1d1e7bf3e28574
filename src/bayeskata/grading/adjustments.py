"""adjustments.csv, the instructor's last word: student, step, points, reason."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from anyascii import anyascii

from bayeskata.exact.read import read
from bayeskata.exact.write import excerpt
from bayeskata.grading.gradebook import Gradebook, Mark, shown
from bayeskata.inference.names import unknown
from bayeskata.language import Refusal, Text, language
from bayeskata.readers.files import line, naming
from bayeskata.readers.table import read_table, tidy
from bayeskata.shapes import Key
from bayeskata.workspace import folder

ADJUSTMENTS = "adjustments.csv"
COLUMNS = ("student", "step", "points", "reason")
SCALES = ".scales.json"  # what each total was out of, when it was first read
_SCALES = {"scales": Key(dict[str, str], sound=lambda d: all(map(_is_scale, d.values())))}

NO_STUDENT = Text('No student is called "{name}".', "Aucun étudiant ne s’appelle « {name} ».")
NO_ITEM = Text(
    'No {owner} is called "{name}" (an empty cell sets the total).',
    "Aucune {owner} ne s’appelle « {name} » (une cellule vide fixe le total).",
)
SEVERAL = Text(
    '"{name}" could be any of: {choices}. Write it as grades.csv does.',
    "« {name} » peut désigner : {choices}. Écrivez-le comme dans grades.csv.",
)
NOT_POINTS = Text(
    'The points must be a number from 0 to {maximum}, not "{written}".',
    "Les points doivent être un nombre de 0 à {maximum}, et non « {written} ».",
)
TWICE = Text(
    "Line {line} already sets these points. Keep one of the two.",
    "La ligne {line} fixe déjà ces points. Gardez l’une des deux.",
)


def adjusted(book: Gradebook, out: Path) -> Gradebook:
    """The marks as overridden by the adjustments.csv of the folder `out`, if it has one."""
    path = out / ADJUSTMENTS
    if not path.exists() or not path.stat().st_size:
        return book
    table = read_table(path, expect=COLUMNS)
    scales = folder.read_record(out / SCALES, _SCALES).get("scales", {})
    editor = _Editor(book, scales)
    with naming(path):
        places = [table.place(name) for name in COLUMNS]
        for number, row in zip(table.lines, table.rows, strict=True):
            with naming(line(number)):
                editor.apply(number, *(row[place] for place in places))
    if editor.scales != scales:
        record = {"format": folder.FORMAT, "scales": editor.scales}
        folder.replace(out / SCALES, json.dumps(record).encode())
    return replace(book, marks=editor.marks)


def leave_blank_form(out: Path) -> None:
    separator = ";" if language() == "fr" else ","  # the one that their spreadsheet expects
    folder.create(out / ADJUSTMENTS, f"{separator.join(COLUMNS)}\r\n".encode("utf-8-sig"))


class _Editor:
    def __init__(self, book: Gradebook, scales: dict[str, str]) -> None:
        self._book, self._scales_before = book, scales
        self.marks: list[Mark] = list(book.marks)
        self.scales: dict[str, str] = {}
        self._lines: dict[tuple[int, int | None], int] = {}
        self._students = _Names(NO_STUDENT, ([m.student, *m.aliases] for m in book.marks))
        spellings = zip(book.columns, book.items, strict=True)
        self._items = _Names(NO_ITEM, ([c, i.name, f"{i.group}.{i.name}"] for c, i in spellings))

    def apply(self, number: int, student: str, step: str, written: str, reason: str) -> None:
        who = self._students.place(student)
        what = self._items.place(step, self._book.noun) if step else None
        if (earlier := self._lines.setdefault((who, what), number)) != number:
            raise Refusal(TWICE.format(line=earlier))
        mark = self.marks[who]
        if what is None:
            self.marks[who] = replace(mark, ruling=(self._share(mark, written), reason))
            return
        scores = list(mark.scores)
        points = _points(written, self._book.items[what].points)
        scores[what] = replace(scores[what], points=points, reason=reason)
        self.marks[who] = replace(mark, scores=tuple(scores))

    def _share(self, mark: Mark, written: str) -> Fraction:
        """A total keeps its worth when a later run has another --out-of."""
        key = f"{mark.student} {written}"
        stated = written.partition("/")[2].strip()
        scale = self._scales_before.get(key, str(self._book.maximum))
        self.scales[key] = stated if _is_scale(stated) else scale
        return _points(written, Fraction(self.scales[key])) / Fraction(self.scales[key])


class _Names:
    """Finds a row or a column by its first name, or by another that is its alone, accents aside."""

    def __init__(self, missing: Text, names: Iterable[list[str]]) -> None:
        self._missing, self._names = missing, list(names)
        self._places, self._loosely = defaultdict(set), defaultdict(set)
        for place, spellings in enumerate(self._names):
            for name in spellings:
                self._places[_plain(name)].add(place)
                self._loosely[anyascii(_plain(name))].add(place)
        self._places.update({_plain(first): {n} for n, (first, *_) in enumerate(self._names)})

    def place(self, name: str, noun: Text | str = "") -> int:
        plain = _plain(name)
        places = sorted(self._places[plain] or self._loosely[anyascii(plain)]) if plain else []
        if not places:
            raise unknown(self._missing, name, (first for first, *_ in self._names), noun)
        if len(places) > 1:
            choices = ", ".join(self._names[place][0] for place in places)
            raise Refusal(SEVERAL.format(name=excerpt(name), choices=choices))
        return places[0]


def _plain(name: str) -> str:
    return tidy(name).removeprefix("'").casefold()  # grades.csv may have added the apostrophe


def _points(written: str, maximum: Fraction) -> Fraction:
    """3/4 is three points where there are four, as on a paper; 75% is a share."""
    refusal = Refusal(NOT_POINTS.format(maximum=shown(maximum), written=excerpt(written)))
    try:
        points = read(written).value
        _, over, bottom = written.partition("/")
        if written.endswith("%") or (over and read(bottom).value == maximum):
            points *= maximum
    except Refusal:
        raise refusal from None
    if not 0 <= points <= maximum:
        raise refusal
    return points


def _is_scale(written: str) -> bool:
    try:
        return len(written) < 30 and "e" not in written.lower() and Fraction(written) > 0
    except (ValueError, ZeroDivisionError):
        return False
