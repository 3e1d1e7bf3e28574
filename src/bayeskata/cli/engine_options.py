"""What `query`, `separated`, `inspect` and `classify` have in common."""

import json
from argparse import ArgumentParser, Namespace

from bayeskata.document import Document
from bayeskata.language import Text

NETWORK = Text(
    "a TOML or BIF file, or a built-in name: fatou, cheikh",
    "un fichier TOML ou BIF, ou un nom intégré : fatou, cheikh",
)
EXPLAIN = Text("show the working", "afficher le calcul détaillé")
FORMAT = Text("how to write the result (default: text)", "forme du résultat (par défaut : text)")
JSON = Text("print JSON", "afficher du JSON")


def add_network(parser: ArgumentParser) -> None:
    parser.add_argument("network", metavar="NETWORK", help=str(NETWORK))


def add_repeated(parser: ArgumentParser, option: str, metavar: str, words: Text) -> None:
    parser.add_argument(option, action="append", default=[], metavar=metavar, help=str(words))


def add_output(parser: ArgumentParser, explain: bool = True) -> None:
    if explain:
        parser.add_argument("--explain", action="store_true", help=str(EXPLAIN))
    formats = ("text", "markdown", "latex")
    parser.add_argument("--format", choices=formats, default="text", help=str(FORMAT))
    parser.add_argument("--json", action="store_true", help=str(JSON))


def show(args: Namespace, data: dict[str, object], document: Document) -> None:
    """Print the document; or with --json the data, and with --explain the document inside it."""
    if not args.json:
        print(_written(document, args.format))
        return
    if getattr(args, "explain", False):
        data = data | {"explanation": _written(document, args.format)}
    print(json.dumps(data))


def _written(document: Document, form: str) -> str:
    if form == "markdown":
        return document.markdown(level=1)
    return document.latex() if form == "latex" else document.text()
