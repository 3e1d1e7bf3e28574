from argparse import ArgumentParser, Namespace

from bayeskata.authoring import find_authored_course
from bayeskata.authoring.mutants import SEEDS, mutants, score
from bayeskata.authoring.verify import problems
from bayeskata.cli.check import KATAS_HELP
from bayeskata.course import Course, Kata
from bayeskata.course.settings import read_settings
from bayeskata.handout.execute import execute
from bayeskata.language import Text

MUTANTS_HELP = Text(
    "instead, put slips in the solutions: the tests must catch 95 in 100, and none by luck",
    "glisser plutôt des fautes dans les corrigés : les tests doivent en détecter 95 sur 100, et "
    "aucune par chance",
)
KILLED = Text(
    "{killed} of {total} mutants killed; {equivalent} equivalent",
    "{killed} mutants détectés sur {total} ; équivalents : {equivalent}",
)
BY_LUCK = Text(
    "{name}    ← passes on {passes} of {seeds} seeds: add a fixed case",
    "{name}    ← passe avec {passes} graines sur {seeds} : ajoutez un cas fixe",
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("katas", nargs="*", metavar="KATA", help=str(KATAS_HELP))
    parser.add_argument("--mutants", action="store_true", help=str(MUTANTS_HELP))


def run(args: Namespace) -> int:
    course = find_authored_course()
    languages = read_settings(course).languages
    status = 0
    for kata in list(map(course.kata, args.katas)) or course.katas:
        if args.mutants:
            sound, notes = _mutants(course, kata)
        else:
            notes = list(map(str, problems(course, kata, languages, execute)))
            sound = not notes
        print(f"{'✓' if sound else '✗'} {kata.folder.name}", *notes, sep="\n    ", flush=True)
        status |= not sound
    return status


def _mutants(course: Course, kata: Kata) -> tuple[bool, list[str]]:
    found = score(course, kata, mutants(course, kata))
    count = KILLED.format(killed=found.killed, total=found.total, equivalent=len(found.equivalent))
    survivors = [
        name if passes == len(SEEDS) else BY_LUCK.format(name=name, passes=passes, seeds=len(SEEDS))
        for name, passes in found.survivors.items()
    ]
    return found.enough, list(map(str, [count, *survivors]))
