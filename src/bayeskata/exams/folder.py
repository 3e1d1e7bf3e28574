"""The files of an exam. They replace those of the same exam, and nothing else."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from anyascii import anyascii

from bayeskata.exams import moodle, pages
from bayeskata.exams.exam import Exam
from bayeskata.language import Refusal, Text, joined, language
from bayeskata.readers.roster import Person
from bayeskata.workspace.folder import replace
from bayeskata.workspace.leaks import check_unpublished

FORMAT = 1
RECORD = "exam.json"
OUTPUTS = ("sheets.html", "sheets", "key.html", "moodle.xml", RECORD)

IN_THE_WAY = Text(
    "{out} holds files that are not from this exam (its seed, exercises and language), and "
    "they would be lost: {names}. Choose another --out, or remove them.",
    "{out} contient des fichiers qui ne sont pas de cet examen (même graine, mêmes exercices, "
    "même langue) et qui seraient perdus : {names}. Choisissez un autre --out, ou supprimez-les.",
)
WRITTEN = Text(
    "Written in {out}:\n"
    "  sheets.html  every sheet ({count}), to print from a browser\n"
    "  sheets/      the same, one file each\n"
    "  key.html     answers and working: not for students\n"
    "  moodle.xml   a question bank with {variants} variants of each exercise\n"
    "Exercises:\n{questions}",
    "Écrit dans {out} :\n"
    "  sheets.html  tous les sujets ({count}), à imprimer depuis un navigateur\n"
    "  sheets/      les mêmes, un fichier par sujet\n"
    "  key.html     réponses et corrections : à ne pas distribuer\n"
    "  moodle.xml   une banque de questions, avec {variants} variantes de chaque exercice\n"
    "Exercices :\n{questions}",
)
REDRAWN = Text(
    "\nDrawn again, having matched an earlier sheet: {names}. For these to stay the same, add "
    "new students at the end of the roster.",
    "\nTirés de nouveau, car identiques à un sujet précédent : {names}. Pour qu’ils ne changent "
    "pas, ajoutez les nouveaux étudiants à la fin de la liste.",
)


def write_exam(
    exam: Exam, students: Sequence[Person | int], out: Path, title: str, variants: int
) -> Text:
    """Write everything, and say what was written. A refusal comes before any change."""
    check_unpublished(out)
    names = [question.name for question in exam.questions]
    identity = {"format": FORMAT, "seed": exam.seed, "exercises": names, "language": language()}
    earlier = _earlier_sheets(out, identity)

    bank = moodle.question_bank(exam, title, variants)
    sheets, keys, answers, redrawn = {}, [], [], []
    for sheet in exam.sheets(students):
        sheets[f"{_slug(sheet.label)}-{sheet.code}.html"] = pages.sheet(sheet, title)
        keys.append(pages.key(sheet))
        answers.append(pages.answers(sheet))
        if sheet.redrawn and isinstance(sheet.student, Person):
            redrawn.append(sheet.label)

    (out / "sheets").mkdir(parents=True, exist_ok=True)
    for path in (out / "sheets").iterdir():
        if path.name in earlier and path.name not in sheets:
            path.unlink()
    replace(out / RECORD, json.dumps(identity | {"sheets": list(sheets)}, indent=1).encode())
    for name, sheet_html in sheets.items():
        replace(out / "sheets" / name, pages.page(title, [sheet_html]))
    replace(out / "sheets.html", pages.page(title, sheets.values()))
    key = [pages.summary(exam, title, answers), *keys]
    replace(out / "key.html", pages.page(pages.KEY.format(title=title), key))
    replace(out / "moodle.xml", bank.encode())

    questions = "\n".join(f"  {number:2} {name}" for number, name in enumerate(names, 1))
    said = WRITTEN.format(out=out, count=len(sheets), variants=variants, questions=questions)
    return joined([said, REDRAWN.format(names=", ".join(redrawn)) if redrawn else ""], "")


def _earlier_sheets(out: Path, identity: dict[str, Any]) -> set[str]:
    """The sheets that an earlier run of this same exam left in the folder."""
    if not (present := [name for name in OUTPUTS if (out / name).exists()]):
        return set()
    try:
        record = json.loads((out / RECORD).read_bytes())
        if all(record[key] == value for key, value in identity.items()):
            return set(record["sheets"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        pass
    raise Refusal(IN_THE_WAY.format(out=out, names=", ".join(present)))


def _slug(label: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", anyascii(label).lower()))[:60] or "sheet"
