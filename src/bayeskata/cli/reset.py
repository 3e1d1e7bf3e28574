from argparse import ArgumentParser, Namespace

from bayeskata.cli.student import add_kata_argument, chosen_kata
from bayeskata.language import Text
from bayeskata.runner.progress import open_progress

RESTORED = Text("{file} is back to its stub.", "{file} est revenu à son état de départ.")
KEPT = Text("Your work is kept in {copy}", "Votre travail est conservé dans {copy}")


def configure(parser: ArgumentParser) -> None:
    add_kata_argument(parser)


def run(args: Namespace) -> int:
    with open_progress() as progress:
        kata, workspace = chosen_kata(progress, args.kata), progress.workspace
    copy = workspace.reset(kata)
    print(RESTORED.format(file=kata.file.relative_to(workspace.root)))
    if copy:
        print(KEPT.format(copy=copy.relative_to(workspace.root)))
    return 0
