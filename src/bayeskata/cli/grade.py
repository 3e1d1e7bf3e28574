"""bayeskata grade SUBMISSIONS --out DIR"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing
from fractions import Fraction
from pathlib import Path
from typing import Literal

from bayeskata.cli.numbers import positive_number, whole_number
from bayeskata.course import find_course
from bayeskata.exact.read import read
from bayeskata.grading.console import ProgressBar, outcome
from bayeskata.grading.run import REPEAT, Options, grade
from bayeskata.language import Text

HELP = {
    "submissions": Text(
        "a folder with a folder or a zip per student, or Moodle’s zip of all submissions",
        "un dossier contenant un dossier ou un zip par étudiant, ou le zip de Moodle",
    ),
    "out": Text("the folder for grades and feedback", "le dossier des notes et des retours"),
    "kata": Text(
        "grade this kata; may be repeated (default: all those of the course)",
        "corriger ce kata ; peut être répété (par défaut : tous ceux du cours)",
    ),
    "roster": Text(
        "Moodle’s grading worksheet, to fill in", "le formulaire d’évaluation de Moodle, à remplir"
    ),
    "seed": Text(
        "the random cases: a number, or `new` (default: those of the last run in DIR)",
        "les cas aléatoires : un nombre, ou `new` (par défaut : ceux de la dernière correction "
        "dans DIR)",
    ),
    "out-of": Text("scale the totals, to 20 for example", "ramener les totaux, sur 20 par exemple"),
    "edge-credit": Text(
        "the share of its points that a step earns if only edge cases fail, such as 1/2",
        "la part de ses points qu’obtient une étape si seuls des cas limites échouent, comme 1/2",
    ),
    "late-penalty": Text(
        "the share of the maximum that each day late costs, such as 10%% or 2/20",
        "la part du maximum que coûte chaque jour de retard, comme 10%% ou 2/20",
    ),
    "overwrite": Text(
        "also replace the grades that were entered by hand in Moodle",
        "remplacer aussi les notes saisies à la main dans Moodle",
    ),
    "jobs": Text("how many to grade at once", "nombre de rendus corrigés à la fois"),
    "no-sandbox": Text(
        "run students’ code with all your rights: your files, the solutions, the network",
        "exécuter le code des étudiants avec tous vos droits : fichiers, corrigés, réseau",
    ),
}
NO_SHARE = Text(
    "{text!r} is not a share of the points: write, for example, 10% or 2/20",
    "{text!r} n’est pas une part des points : écrivez par exemple 10% ou 2/20",
)
TESTS_FROM = Text("Tests: {path}", "Tests : {path}")
INTERRUPTED = Text(
    "Interrupted. What was graded is kept: run the same command to go on.",
    "Interrompu. Ce qui a été corrigé est conservé : relancez la même commande pour reprendre.",
)


def configure(parser: ArgumentParser) -> None:
    said = {name: str(text) for name, text in HELP.items()}
    parser.add_argument("submissions", type=Path, metavar="SUBMISSIONS", help=said["submissions"])
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help=said["out"])
    parser.add_argument("--kata", action="append", default=[], help=said["kata"])
    parser.add_argument("--roster", type=Path, metavar="FILE", help=said["roster"])
    parser.add_argument("--overwrite", action="store_true", help=said["overwrite"])
    parser.add_argument("--out-of", type=positive_number, metavar="N", help=said["out-of"])
    for name in ("edge-credit", "late-penalty"):
        parser.add_argument(f"--{name}", type=share, default=0, metavar="SHARE", help=said[name])
    parser.add_argument("--seed", type=seed, help=said["seed"])
    parser.add_argument("--jobs", type=whole_number, metavar="N", help=said["jobs"])
    parser.add_argument("--no-sandbox", action="store_true", help=said["no-sandbox"])


def run(args: Namespace) -> int:
    course = find_course(or_built_in=True)
    scheme = (args.out_of, args.edge_credit, args.late_penalty, args.overwrite)
    options = Options(args.kata, args.roster, args.seed, args.jobs, not args.no_sandbox, *scheme)
    print(TESTS_FROM.format(path=course.root / "katas"), file=sys.stderr)
    try:
        with closing(ProgressBar()) as progress:
            gradebook, drawn = grade(course, args.submissions, args.out, options, progress)
    except KeyboardInterrupt:
        print(INTERRUPTED, file=sys.stderr)
        raise
    print(outcome(gradebook, args.out), str(REPEAT.format(seed=drawn)).replace("`", ""), sep="\n\n")
    return 0


def seed(text: str) -> int | Literal["new"]:
    return "new" if text == "new" else int(text)


def share(text: str) -> Fraction:
    """A bare 1 or 2 is refused: it more likely means points than all of them."""
    value = read(text).value
    if not 0 <= value <= 1 or text.strip() == "1":
        raise ArgumentTypeError(NO_SHARE.format(text=text))
    return value
