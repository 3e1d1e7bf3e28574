from argparse import ArgumentParser, Namespace

from bayeskata.authoring import find_authored_course
from bayeskata.authoring.mutants import score
from bayeskata.authoring.verify import problems
from bayeskata.cli.check import KATAS_HELP
from bayeskata.course import Course, Kata
from bayeskata.course.settings import read_settings
from bayeskata.handout.execute import execute
from bayeskata.language import Text

MUTANTS_HELP = Text(
    "instead, mutate the solutions: the tests must catch 95 mutants in 100",
    "muter plutôt les corrigés : les tests doivent détecter 95 mutants sur 100",
)
KILLED = Text(
    "{killed} of {total} mutants killed; {equivalent} equivalent",
    "{killed} mutants détectés sur {total} ; équivalents : {equivalent}",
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
    found = score(course, kata)
    count = KILLED.format(killed=found.killed, total=found.total, equivalent=found.equivalent)
    return found.enough, [str(count), *found.survivors]
