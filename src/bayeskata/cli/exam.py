"""bayeskata exam (--count N | --roster FILE | --versions N) --seed S --out DIR"""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from bayeskata.cli.numbers import positive_number, whole_number
from bayeskata.course import find_course
from bayeskata.course.settings import read_settings
from bayeskata.exams.dealing import Candidate
from bayeskata.exams.exam import left_to_name, set_exam
from bayeskata.exams.folder import ExamOptions, write_exam
from bayeskata.exams.pages import Front
from bayeskata.exercises.catalogue import with_exercises
from bayeskata.language import Refusal, Text, language, speaking
from bayeskata.readers.files import decode, naming, read_bytes
from bayeskata.readers.roster import load_roster
from bayeskata.views.pdf import find_browser

LONGEST_INSTRUCTIONS = 1_000_000  # bytes

HELP = {
    "count": Text("write N numbered sheets", "écrire N sujets numérotés"),
    "roster": Text(
        "write a sheet for each student of this CSV or xlsx file",
        "écrire un sujet par étudiant de ce fichier CSV ou xlsx",
    ),
    "versions": Text(
        "draw only N versions, A, B, C…, and deal them in turn",
        "ne tirer que N versions, A, B, C…, distribuées à tour de rôle",
    ),
    "seed": Text(
        "any text; keep it secret, since it gives the key",
        "un texte quelconque ; gardez-le secret, car il donne le corrigé",
    ),
    "out": Text("the folder to write", "le dossier à écrire"),
    "kata": Text(
        "what to examine, each KATA, KATA:EXERCISE or a file of exams/ (default: every kata)",
        "le programme : des KATA, des KATA:EXERCICE ou des fichiers de exams/ (par défaut : tous "
        "les katas)",
    ),
    "per_kata": Text(
        "exercises from each kata (default: 1, or enough to make 3 in all)",
        "exercices par kata (par défaut : 1, ou de quoi en faire 3 en tout)",
    ),
    "points": Text(
        "the points of each exercise, in order", "les points de chaque exercice, dans l’ordre"
    ),
    "title": Text("the heading of each sheet", "le titre de chaque sujet"),
    "duration": Text('such as "2 hours"', "par exemple « 2 heures »"),
    "instructions": Text(
        "your instructions, or a text file that holds them",
        "vos consignes, ou un fichier texte qui les contient",
    ),
    "anonymous": Text(
        "a code on each sheet, and no name", "un code d’anonymat sur chaque sujet, et pas de nom"
    ),
    "room": Text("leave room to work on the sheet", "laisser la place de rédiger sur le sujet"),
    "pdf": Text(
        "also print the sheets and the key as PDF", "imprimer aussi sujets et corrigé en PDF"
    ),
    "browser": Text(
        "the path of Chrome, Chromium or Edge", "le chemin de Chrome, Chromium ou Edge"
    ),
    "variants": Text(
        "variants of each exercise for Moodle (default: 20)",
        "variantes de chaque exercice pour Moodle (par défaut : 20)",
    ),
}
HOW_MANY = Text(
    "Say who the sheets are for: --count N, --roster FILE or --versions N.",
    "Indiquez pour qui sont les sujets : --count N, --roster FICHIER ou --versions N.",
)
IN_PARTS = Text(
    "The seed never picks a problem in parts. To set one, name it, as in --kata {example}. These "
    "katas offer: {names}.",
    "La graine ne choisit jamais un problème en parties. Pour en poser un, nommez-le, comme "
    "--kata {example}. Ces katas proposent : {names}.",
)
WHOSE_CODE = Text(
    "--anonymous gives each student a code, so it needs --count or --roster.",
    "--anonymous donne un code à chaque étudiant : il lui faut --count ou --roster.",
)


def configure(parser: ArgumentParser) -> None:
    say = {name: str(text) for name, text in HELP.items()}
    students = parser.add_mutually_exclusive_group()
    students.add_argument("--count", type=whole_number, metavar="N", help=say["count"])
    students.add_argument("--roster", type=Path, metavar="FILE", help=say["roster"])
    parser.add_argument(
        "--versions", type=whole_number, default=0, metavar="N", help=say["versions"]
    )
    parser.add_argument("--seed", required=True, metavar="S", help=say["seed"])
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help=say["out"])
    parser.add_argument("--kata", action="extend", nargs="+", help=say["kata"])
    parser.add_argument("--per-kata", type=whole_number, metavar="N", help=say["per_kata"])
    parser.add_argument(
        "--points", type=positive_number, nargs="+", metavar="N", help=say["points"]
    )
    for name in ("title", "duration", "instructions"):
        parser.add_argument(f"--{name}", default="", metavar="TEXT", help=say[name])
    for name in ("anonymous", "room", "pdf"):
        parser.add_argument(f"--{name}", action="store_true", help=say[name])
    parser.add_argument("--browser", metavar="PATH", help=say["browser"])
    parser.add_argument(
        "--variants", type=whole_number, default=20, metavar="N", help=say["variants"]
    )


def run(args: Namespace) -> int:
    students = _students(args)
    course = find_course(or_built_in=True)
    settings = read_settings(course)
    wanted = args.kata or with_exercises(settings.katas)
    exam = set_exam(course, wanted, args.seed, args.per_kata)
    exam = exam.worth(args.points) if args.points else exam
    browser = find_browser(args.browser) if args.pdf or args.browser else None
    title = args.title or str(settings.title)
    front = Front(title, args.duration, _instructions(args.instructions), args.room)
    options = ExamOptions(front, args.variants, args.versions, args.anonymous, browser)
    with speaking(language()):  # or the locale is looked up again for every word
        print(write_exam(exam, students, args.out, options))
    if offered := left_to_name(course, wanted, exam):
        print(IN_PARTS.format(names=", ".join(offered), example=offered[0]))
    return 0


def _students(args: Namespace) -> Sequence[Candidate]:
    if args.roster:
        students, notes = load_roster(args.roster)
        for note in notes:
            print(note, file=sys.stderr)
        return students
    if not args.count and (args.anonymous or not args.versions):
        raise Refusal(WHOSE_CODE if args.versions else HOW_MANY)
    return range(1, (args.count or 0) + 1)


def _instructions(given: str) -> str:
    if not os.path.isfile(given):  # noqa: PTH113 (Path raises on a text too long for a name)
        return given
    with naming(given):
        return decode(read_bytes(Path(given), LONGEST_INSTRUCTIONS))
