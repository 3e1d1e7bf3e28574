import sys
from argparse import ArgumentParser, Namespace

from bayeskata.cli.student import add_kata_argument, chosen_kata
from bayeskata.course.translation import translated
from bayeskata.language import Refusal, Text, language
from bayeskata.runner.progress import open_progress, solved

YES_HELP = Text("do not ask for confirmation", "ne pas demander de confirmation")
WITHHELD = Text(
    "The solution of {kata} has not been released.", "Le corrigé de {kata} n’est pas encore publié."
)
CONFIRM = Text(
    "You have not solved {kata} yet, and `bayeskata hint` may be enough. Show the solution? [y/N] ",
    "Vous n’avez pas encore résolu {kata}, et `bayeskata hint` peut suffire. Afficher le corrigé ? "
    "[o/N] ",
)


def configure(parser: ArgumentParser) -> None:
    add_kata_argument(parser)
    parser.add_argument("-y", "--yes", action="store_true", help=str(YES_HELP))


def run(args: Namespace) -> int:
    with open_progress() as progress:
        kata = chosen_kata(progress, args.kata)
        path = progress.workspace.solution(kata)
        if path is None:
            raise Refusal(WITHHELD.format(kata=kata.folder.name))
        deserved = args.yes or solved(kata, progress.statuses(kata))
    if not deserved:
        print(CONFIRM.format(kata=kata.folder.name), end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes", "o", "oui"):
            return 1
    print(translated(kata, path, language()), end="")
    return 0
