"""bayeskata exam (--count N | --roster FILE) --seed S --out DIR"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bayeskata.cli.numbers import whole_number
from bayeskata.course import find_course
from bayeskata.course.settings import read_settings
from bayeskata.exams.exam import set_exam
from bayeskata.exams.folder import write_exam
from bayeskata.exercises.template import with_exercises
from bayeskata.language import Text, language, speaking
from bayeskata.readers.roster import read_roster

HELP = {
    "count": Text("write N numbered sheets", "écrire N sujets numérotés"),
    "roster": Text(
        "write a sheet for each student of this CSV or xlsx file",
        "écrire un sujet par étudiant de ce fichier CSV ou xlsx",
    ),
    "seed": Text(
        "any text; keep it secret, since it gives the key",
        "un texte quelconque ; gardez-le secret, car il donne le corrigé",
    ),
    "out": Text("the folder to write", "le dossier à écrire"),
    "kata": Text(
        "katas to examine, each KATA or KATA:EXERCISE (default: all)",
        "katas au programme, chacun KATA ou KATA:EXERCICE (par défaut : tous)",
    ),
    "per_kata": Text(
        "exercises from each kata (default: 1, or enough to make 3 in all)",
        "exercices par kata (par défaut : 1, ou de quoi en faire 3 en tout)",
    ),
    "title": Text("the heading of each sheet", "le titre de chaque sujet"),
    "variants": Text(
        "variants of each exercise for Moodle (default: 20)",
        "variantes de chaque exercice pour Moodle (par défaut : 20)",
    ),
}


def configure(parser: ArgumentParser) -> None:
    say = {name: str(text) for name, text in HELP.items()}
    students = parser.add_mutually_exclusive_group(required=True)
    students.add_argument("--count", type=whole_number, metavar="N", help=say["count"])
    students.add_argument("--roster", type=Path, metavar="FILE", help=say["roster"])
    parser.add_argument("--seed", required=True, metavar="S", help=say["seed"])
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help=say["out"])
    parser.add_argument("--kata", action="extend", nargs="+", help=say["kata"])
    parser.add_argument("--per-kata", type=whole_number, metavar="N", help=say["per_kata"])
    parser.add_argument("--title", metavar="TEXT", help=say["title"])
    parser.add_argument(
        "--variants", type=whole_number, default=20, metavar="N", help=say["variants"]
    )


def run(args: Namespace) -> int:
    course = find_course(or_built_in=True)
    settings = read_settings(course)
    exam = set_exam(course, args.kata or with_exercises(settings.katas), args.seed, args.per_kata)
    students = read_roster(args.roster) if args.roster else range(1, args.count + 1)
    title = args.title or str(settings.title)
    with speaking(language()):  # or the locale is looked up again for every word
        print(write_exam(exam, students, args.out, title, args.variants))
    return 0
