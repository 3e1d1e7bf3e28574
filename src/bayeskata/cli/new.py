from argparse import ArgumentParser, Namespace

from bayeskata.authoring import find_authored_course
from bayeskata.authoring.scaffold import scaffold, standing
from bayeskata.course.settings import read_settings
from bayeskata.language import Text

NAME_HELP = Text("such as monty_hall", "par exemple monty_hall")
NEXT = Text(
    "This kata works as it is. Make it yours, then run: bayeskata verify",
    "Ce kata fonctionne tel quel. Adaptez-le, puis lancez : bayeskata verify",
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help=str(NAME_HELP))


def run(args: Namespace) -> int:
    course = find_authored_course()
    for path in scaffold(course, args.name, read_settings(course).languages):
        print(path.relative_to(course.root))
    print("", NEXT, *standing(course.root), sep="\n")
    return 0
