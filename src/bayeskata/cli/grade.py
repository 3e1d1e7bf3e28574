"""bayeskata grade SUBMISSIONS --out DIR"""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from bayeskata.cli.numbers import whole_number
from bayeskata.course import find_course
from bayeskata.grading.console import ProgressBar, outcome
from bayeskata.grading.run import Options, grade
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
        "repeat an earlier run’s random cases", "reprendre les cas aléatoires d’une correction"
    ),
    "jobs": Text("how many to grade at once", "nombre de rendus corrigés à la fois"),
    "no-sandbox": Text(
        "run students’ code with all your rights: your files, the solutions, the network",
        "exécuter le code des étudiants avec tous vos droits : fichiers, corrigés, réseau",
    ),
}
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
    parser.add_argument("--seed", type=int, help=said["seed"])
    parser.add_argument("--jobs", type=whole_number, metavar="N", help=said["jobs"])
    parser.add_argument("--no-sandbox", action="store_true", help=said["no-sandbox"])


def run(args: Namespace) -> int:
    course = find_course(or_built_in=True)
    options = Options(args.kata, args.roster, args.seed, args.jobs, not args.no_sandbox)
    print(TESTS_FROM.format(path=course.root / "katas"), file=sys.stderr)
    try:
        with closing(ProgressBar()) as progress:
            gradebook = grade(course, args.submissions, args.out, options, progress)
    except KeyboardInterrupt:
        print(INTERRUPTED, file=sys.stderr)
        raise
    print(outcome(gradebook, args.out))
    return 0
