import webbrowser
from argparse import ArgumentParser, Namespace

from bayeskata.cli.student import add_kata_argument, chosen_kata
from bayeskata.handout.reader import lesson_address
from bayeskata.language import Text
from bayeskata.runner.progress import open_progress

NO_KATA = Text(
    "The opening lesson is 0, and the closing one is 99.",
    "La leçon d’ouverture porte le numéro 0, et celle de clôture le numéro 99.",
)
OFFLINE_HELP = Text(
    "use the lesson that comes with bayeskata, not your instructor's site",
    "utiliser la leçon fournie avec bayeskata, et non le site de votre cours",
)


def configure(parser: ArgumentParser) -> None:
    parser.epilog = str(NO_KATA)
    add_kata_argument(parser)
    parser.add_argument("--offline", action="store_true", help=str(OFFLINE_HELP))


def run(args: Namespace) -> int:
    name = args.kata
    if name is None:
        with open_progress() as progress:
            name = chosen_kata(progress, None).name
    address = lesson_address(name, args.offline)
    print(address, flush=True)
    webbrowser.open(address)
    return 0
