from argparse import ArgumentParser, Namespace

from bayeskata.cli.student import overview
from bayeskata.runner.progress import open_progress


def configure(parser: ArgumentParser) -> None:
    """It takes no argument."""


def run(args: Namespace) -> int:
    with open_progress() as progress:
        print(overview(progress))
    return 0
