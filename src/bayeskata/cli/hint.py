from argparse import ArgumentParser, Namespace

from bayeskata.cli.student import (
    ALL_SOLVED,
    NOTHING_FAILS,
    add_kata_argument,
    add_step_argument,
    chosen_step,
    uncover_hint,
)
from bayeskata.runner.progress import open_progress


def configure(parser: ArgumentParser) -> None:
    add_kata_argument(parser)
    add_step_argument(parser)


def run(args: Namespace) -> int:
    with open_progress() as progress:
        if not (kata := progress.current(args.kata)):
            print(ALL_SOLVED)
        elif not (step := chosen_step(progress, kata, args.step)):
            print(NOTHING_FAILS)
        else:
            verdict = progress.diagnosis(kata, step)
            title = f"{kata.number:02} {kata.title}" + f", {step.name}" * (not verdict.at_import)
            print(title, *uncover_hint(progress, kata, verdict), sep="\n\n")
    return 0
