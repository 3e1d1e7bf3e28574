"""bayeskata practice [KATA]"""

import sys
from argparse import ArgumentParser, Namespace
from secrets import token_hex

from bayeskata.cli.numbers import whole_number
from bayeskata.cli.practice_loop import Practice, shown
from bayeskata.cli.student import terminal
from bayeskata.course import Kata, find_course
from bayeskata.exercises import Template, templates
from bayeskata.exercises.catalogue import select, with_exercises
from bayeskata.exercises.stress import stress
from bayeskata.language import Refusal, Text
from bayeskata.views import exercise as view

KATA = Text(
    "a kata, a file of exams/, or KATA:EXERCISE (default: all, in order)",
    "un kata, un fichier de exams/, ou KATA:EXERCICE (par défaut : tous, dans l’ordre)",
)
SEED = Text("the same seed asks the same questions", "la même graine pose les mêmes questions")
COUNT = Text("stop after N exercises", "s’arrêter après N exercices")
PRINT = Text(
    "print N variants of each exercise, with their working",
    "afficher N variantes de chaque exercice, avec leur correction",
)
STRESS = Text(
    "for authors: check each exercise over N seeds (default: 1000)",
    "pour les auteurs : vérifier chaque exercice sur N graines (par défaut : 1000)",
)
PASSED_OVER = Text(
    "{kata} is passed over: its exercises do not load here.",
    "{kata} est laissé de côté : ses exercices ne se chargent pas ici.",
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("kata", nargs="?", metavar="KATA", help=str(KATA))
    parser.add_argument("--seed", metavar="S", help=str(SEED))
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--count", type=whole_number, metavar="N", help=str(COUNT))
    mode.add_argument("--print", type=whole_number, metavar="N", help=str(PRINT))
    mode.add_argument(
        "--stress", type=whole_number, nargs="?", const=1000, metavar="N", help=str(STRESS)
    )


def run(args: Namespace) -> int:
    course = find_course(or_built_in=True)
    katas = course.katas if args.kata or args.stress else filter(_loads, course.katas)
    wanted = [args.kata] if args.kata else with_exercises(katas)
    chosen = [template for name in wanted for template in select(course, name).templates]
    if args.stress:
        return max(_stress(template, args.stress) for template in chosen)
    if args.print:
        for template in chosen:
            for number in range(1, args.print + 1):
                seed = f"{args.seed}/{number}" if args.seed else number - 1
                print(shown(view.variant(template, seed)), end="\n\n")
        return 0
    practice = Practice(chosen, args.seed or token_hex(), terminal())
    practice.run(args.count)
    return int(practice.solved < practice.tried)


def _loads(kata: Kata) -> bool:
    """One kata, whose mistakes.py may be withheld, does not keep a student from the others."""
    try:
        templates(kata)
    except Refusal:
        print(PASSED_OVER.format(kata=kata.folder.name), file=sys.stderr)
        return False
    return True


def _stress(template: Template, seeds: int) -> int:
    result = stress(template, seeds)
    print(view.stress_line(result), *result.problems, sep="\n  ✗ ", flush=True)
    return int(bool(result.problems))
