"""The command line. Each command is a module here, with `configure(parser)` and `run(args)`."""

import atexit
import gc
import os
import sys
from argparse import SUPPRESS, ArgumentParser, RawDescriptionHelpFormatter
from importlib import import_module

from bayeskata.cli.console import prepare_console
from bayeskata.cli.usage import translate_argparse
from bayeskata.language import LANGUAGES, Refusal, Text, located, set_language

COMMANDS = {
    "init": Text("make a workspace", "créer un espace de travail"),
    "watch": Text("test your work on each save", "tester votre travail à chaque enregistrement"),
    "check": Text("test your work once", "tester votre travail une fois"),
    "list": Text("show your progress", "afficher votre progression"),
    "lesson": Text("open a lesson", "ouvrir une leçon"),
    "hint": Text("get the next hint", "obtenir l’indice suivant"),
    "replay": Text("run the failing call alone", "relancer l’appel qui échoue, seul"),
    "solution": Text("show a kata’s solution", "afficher le corrigé d’un kata"),
    "reset": Text("start a kata again", "recommencer un kata"),
    "practice": Text("practise paper exercises", "s’entraîner aux exercices sur papier"),
    "query": Text("compute an exact probability", "calculer une probabilité exacte"),
    "bayes": Text("solve a plain Bayes problem", "résoudre un problème de Bayes simple"),
    "separated": Text("test a d-separation", "tester une d-séparation"),
    "inspect": Text("describe a network", "décrire un réseau"),
    "classify": Text("run naive Bayes on a table", "appliquer Bayes naïf à un tableau"),
    "sheet": Text("write a tutorial sheet", "écrire une feuille de TD"),
    "exam": Text("write exam sheets and their key", "écrire des sujets d’examen et leur corrigé"),
    "mark": Text("mark an exam’s answers", "noter les réponses à un examen"),
    "grade": Text("grade a class", "corriger les rendus d’une classe"),
    "pdf": Text("print the handout as PDF", "imprimer le polycopié en PDF"),
    "new": Text("scaffold a kata", "créer le squelette d’un kata"),
    "verify": Text("check the whole course", "vérifier tout le cours"),
    "upgrade": Text("bring a course up to date", "mettre un cours à jour"),
}
DESCRIPTION = Text(
    "Learn probability and Bayes by turning tests green. With no command: watch.",
    "Apprenez les probabilités et Bayes en faisant passer des tests. Sans commande : watch.",
)


def main(argv: list[str] | None = None) -> int:
    # Sweeping sympy's objects as they load, and again at exit, takes a quarter of a short command.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    prepare_console()
    translate_argparse()
    try:
        return _dispatch(sys.argv[1:] if argv is None else argv)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        sys.stdout = None
        return 1
    except OSError as error:
        print(located(error.filename or "bayeskata", error.strerror or error), file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 2


def _dispatch(argv: list[str]) -> int:
    shared = ArgumentParser(prog="bayeskata", add_help=False, allow_abbrev=False)
    shared.add_argument("--lang", choices=LANGUAGES, type=str.lower)
    options, words = shared.parse_known_args(argv)
    set_language(options.lang or _workspace_language())

    if words == ["--version"]:
        print("bayeskata", import_module("importlib.metadata").version("bayeskata"))
        return 0
    if not words or words[0] == "--json":
        words = ["watch" if sys.stdout.isatty() else "check", *words]
    name = words[0] if words[0] in COMMANDS else _top_parser(shared).parse_args(words[:1]).command

    # Only the chosen command is imported: `hint` should not wait for sympy.
    command = import_module(f"{__name__}.{name}")
    parser = ArgumentParser(f"bayeskata {name}", description=str(COMMANDS[name]), parents=[shared])
    command.configure(parser)
    return int(command.run(parser.parse_args(_glued(words[1:]), options)))


def _workspace_language() -> str | None:
    """Loading a workspace takes a fifth of a short command, so look for its settings first."""
    folder, below = os.getcwd(), None  # noqa: PTH109
    while folder != below:
        if os.path.exists(f"{folder}/bayeskata.toml"):  # noqa: PTH110
            from bayeskata.workspace import workspace_language

            return workspace_language()
        folder, below = os.path.dirname(folder), folder  # noqa: PTH120
    return None


def _glued(words: list[str]) -> list[str]:
    """So that in `--answer -32/45` the answer is not taken for an unknown option."""
    glued: list[str] = []
    for word in words:
        if glued[-1:] == ["--answer"] and not word.startswith("--"):
            glued[-1] += f"={word}"
        else:
            glued.append(word)
    return glued


def _top_parser(shared: ArgumentParser) -> ArgumentParser:
    parser = ArgumentParser(
        "bayeskata",
        usage=str(Text("bayeskata [COMMAND] [OPTIONS]", "bayeskata [COMMANDE] [OPTIONS]")),
        description="\n".join(
            [f"{DESCRIPTION}\n", *(f"  {n:10} {t}" for n, t in COMMANDS.items())]
        ),
        formatter_class=RawDescriptionHelpFormatter,
        parents=[shared],
    )
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND", help=SUPPRESS)
    return parser
