from argparse import ArgumentParser, Namespace

from bayeskata.cli.student import ALL_SOLVED, add_kata_argument, hints
from bayeskata.runner.progress import open_progress


def configure(parser: ArgumentParser) -> None:
    add_kata_argument(parser)


def run(args: Namespace) -> int:
    with open_progress() as progress:
        kata = progress.current(args.kata)
        print(hints(progress, kata) if kata else ALL_SOLVED)
    return 0
