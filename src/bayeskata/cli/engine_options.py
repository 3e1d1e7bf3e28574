"""What `query`, `bayes`, `separated`, `inspect` and `classify` have in common."""

from argparse import ArgumentParser, Namespace

from bayeskata.document import Document
from bayeskata.language import Text

NETWORK = Text(
    "fatou, cheikh, or a file: TOML, BIF, XMLBIF, Hugin, GeNIe, or a joint table in CSV or xlsx",
    "fatou, cheikh, ou un fichier : TOML, BIF, XMLBIF, Hugin, GeNIe, ou une loi jointe en CSV ou "
    "xlsx",
)
OR_ARROWS = Text('{network}; or arrows: "A->C, B->C"', "{network} ; ou des arcs : « A->C, B->C »")
WEIGHT = Text(
    "in a joint table, the column of counts or probabilities",
    "dans une loi jointe, la colonne des effectifs ou des probabilités",
)
EXPLAIN = Text("show the working", "afficher le calcul détaillé")
FORMAT = Text("how to write the result (default: text)", "forme du résultat (par défaut : text)")
JSON = Text("print JSON", "afficher du JSON")


def add_network(parser: ArgumentParser, arrows: bool = False) -> None:
    words = OR_ARROWS.format(network=NETWORK) if arrows else NETWORK
    parser.add_argument("network", metavar="NETWORK", help=str(words))
    parser.add_argument("--weight", metavar="COLUMN", help=str(WEIGHT))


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
    import json

    if getattr(args, "explain", False):
        data = data | {"explanation": _written(document, args.format)}
    print(json.dumps(data))


def _written(document: Document, form: str) -> str:
    if form == "markdown":
        return document.markdown(level=1)
    return document.latex() if form == "latex" else document.text()
