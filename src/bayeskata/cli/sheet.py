"""bayeskata sheet KATA... [--out DIR]"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bayeskata.cli.numbers import whole_number
from bayeskata.course import find_course
from bayeskata.course.settings import read_settings
from bayeskata.exams.tutorial import TITLE, set_tutorial, write_tutorial
from bayeskata.language import Refusal, Text
from bayeskata.views.pdf import find_browser

HELP = {
    "katas": Text("each is KATA or KATA:EXERCISE", "chacun est KATA ou KATA:EXERCICE"),
    "out": Text("where to write; by default, here", "où écrire ; par défaut, ici"),
    "seed": Text("any text, for other numbers", "un texte quelconque, pour d’autres nombres"),
    "per_kata": Text(
        "exercises from each kata (default: as many as two pages hold)",
        "exercices par kata (par défaut : autant qu’il en tient sur deux pages)",
    ),
    "title": Text("the heading of the sheet", "le titre de la feuille"),
    "browser": Text(
        "the path of Chrome, Chromium or Edge", "le chemin de Chrome, Chromium ou Edge"
    ),
}
NO_PDF = Text(
    "No Chrome, Chromium or Edge was found, so there is no PDF: print the pages from a browser.",
    "Ni Chrome, ni Chromium, ni Edge n’a été trouvé : pas de PDF. Imprimez les pages depuis un "
    "navigateur.",
)


def configure(parser: ArgumentParser) -> None:
    say = {name: str(text) for name, text in HELP.items()}
    parser.add_argument("katas", nargs="+", metavar="KATA", help=say["katas"])
    parser.add_argument("--out", type=Path, default=Path(), metavar="DIR", help=say["out"])
    parser.add_argument("--seed", default="1", metavar="S", help=say["seed"])
    parser.add_argument("--per-kata", type=whole_number, metavar="N", help=say["per_kata"])
    parser.add_argument("--title", metavar="TEXT", help=say["title"])
    parser.add_argument("--browser", metavar="PATH", help=say["browser"])


def run(args: Namespace) -> int:
    course = find_course(or_built_in=True)
    exam = set_tutorial(course, args.katas, args.seed, args.per_kata)
    try:
        browser: str | None = find_browser(args.browser)
    except Refusal:
        if args.browser:
            raise
        browser = None
        print(NO_PDF, file=sys.stderr)
    titles = args.title or str(TITLE), str(read_settings(course).title)
    for path in write_tutorial(exam, " ".join(args.katas), *titles, args.out, browser):
        print(path, flush=True)
    return 0
