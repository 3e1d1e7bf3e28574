"""bayeskata mark EXAM_DIR ANSWERS --out DIR"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from fractions import Fraction
from pathlib import Path

from bayeskata.cli.numbers import positive_number
from bayeskata.course import built_in_course, find_course
from bayeskata.exact.read import read
from bayeskata.exams.results import mark_exam
from bayeskata.grading.console import outcome
from bayeskata.language import Refusal, Text, language, speaking

HELP = {
    "exam": Text("the folder that `exam` wrote", "le dossier écrit par `exam`"),
    "answers": Text(
        "its answers.xlsx or answers.csv, filled in", "son answers.xlsx ou answers.csv, rempli"
    ),
    "out": Text("the folder for grades and feedback", "le dossier des notes et des retours"),
    "rounded": Text(
        "credit a correctly rounded answer: in full, or with this share, such as 1/2",
        "compter une réponse bien arrondie : en entier, ou pour cette part, telle que 1/2",
    ),
    "out_of": Text("give the totals out of N", "ramener les totaux sur N"),
}
NOT_A_SHARE = Text("{text!r} is not a share from 0 to 1", "{text!r} n’est pas une part de 0 à 1")


def configure(parser: ArgumentParser) -> None:
    say = {name: str(text) for name, text in HELP.items()}
    parser.add_argument("exam", type=Path, metavar="EXAM_DIR", help=say["exam"])
    parser.add_argument("answers", type=Path, metavar="ANSWERS", help=say["answers"])
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help=say["out"])
    parser.add_argument(
        "--rounded",
        type=_share,
        nargs="?",
        const="1",
        default="0",
        metavar="SHARE",
        help=say["rounded"],
    )
    parser.add_argument("--out-of", type=positive_number, metavar="N", help=say["out_of"])


def run(args: Namespace) -> int:
    course = find_course(args.exam, or_built_in=True)
    if course == built_in_course():
        course = find_course(or_built_in=True)
    with speaking(language()):  # or the locale is looked up again for every word
        book = mark_exam(course, args.exam, args.answers, args.out, args.rounded, args.out_of)
        print(outcome(book, args.out))
    return 0


def _share(text: str) -> Fraction:
    try:
        if 0 <= (share := read(text).value) <= 1:
            return share
    except Refusal:
        pass
    raise ArgumentTypeError(NOT_A_SHARE.format(text=text))
