from argparse import ArgumentParser, Namespace

from bayeskata.cli.student import (
    ALL_SOLVED,
    NOTHING_FAILS,
    add_kata_argument,
    add_step_argument,
    chosen_step,
    terminal,
)
from bayeskata.language import Text
from bayeskata.runner.progress import open_progress

PDB_HELP = Text("go through it line by line, in pdb", "le suivre ligne à ligne, dans pdb")
PDB_KEYS = Text(
    "# n: next line · s: step into a call · p x: print x · c: continue · q: quit",
    "# n : ligne suivante · s : entrer dans un appel · p x : afficher x · c : continuer · "
    "q : quitter",
)


def configure(parser: ArgumentParser) -> None:
    add_kata_argument(parser)
    add_step_argument(parser)
    parser.add_argument("--pdb", action="store_true", help=str(PDB_HELP))


def run(args: Namespace) -> int:
    with open_progress() as progress:
        kata = progress.current(args.kata)
        step = chosen_step(progress, kata, args.step) if kata else None
        verdict = progress.diagnosis(kata, step) if kata and step else None
    if not kata or not step or not verdict or verdict.passed:
        print(NOTHING_FAILS if kata else ALL_SOLVED)
        return 0
    if verdict.arguments is None:  # there was no call
        print(terminal().verdict(kata, verdict))
        return 1
    from bayeskata.runner.replay import as_python, run_alone

    print(as_python(kata, step, verdict.arguments), end="\n\n", flush=True)
    if args.pdb:
        print(PDB_KEYS)
    run_alone(kata, step, verdict.arguments, args.pdb)
    return 1
