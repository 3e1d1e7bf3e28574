from argparse import ArgumentParser, Namespace

from bayeskata.authoring import find_authored_course
from bayeskata.authoring.scaffold import scaffold, standing
from bayeskata.course.settings import read_settings
from bayeskata.language import Text, language

NAME_HELP = Text("such as monty_hall", "par exemple monty_hall")
NEXT = Text(
    "This kata works as it is. Make it yours, then run: bayeskata verify",
    "Ce kata fonctionne tel quel. Adaptez-le, puis lancez : bayeskata verify",
)
FRENCH_ONLY = Text(
    "It is in French alone. For a kata in both languages, run `new` with --lang en.",
    "Il est en français seulement. Pour un kata bilingue, lancez `new` avec --lang en.",
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help=str(NAME_HELP))


def run(args: Namespace) -> int:
    course = find_authored_course()
    languages = read_settings(course).languages
    # A kata in both languages has English docstrings, which are no place for a French author.
    french_only = language() == "fr" and len(languages) > 1
    for path in scaffold(course, args.name, ("fr",) if french_only else languages):
        print(path.relative_to(course.root))
    print("", NEXT, *[FRENCH_ONLY] * french_only, *standing(course.root), sep="\n")
    return 0
