"""`bayeskata classify`: naive Bayes on a table."""

from argparse import ArgumentParser, Namespace

from bayeskata.api import classify
from bayeskata.cli.engine_options import add_output, add_repeated, show
from bayeskata.exact import fraction
from bayeskata.language import Text
from bayeskata.readers import questions

MARKS = {"point": ".", "comma": ","}

TABLE = Text("a CSV, TSV or xlsx file", "un fichier CSV, TSV ou xlsx")
TARGET = Text("the column to predict", "la colonne à prédire")
GIVEN = Text("an observation; repeat for several", "une observation ; à répéter")
ALPHA = Text("the smoothing (default: 1; none: 0)", "le lissage (par défaut : 1 ; aucun : 0)")
GAUSSIAN = Text("a column of measurements", "une colonne de mesures")
CATEGORICAL = Text("a column whose numbers are categories", "une colonne de nombres à compter")
KEEP_CASE = Text("tell AA from Aa", "distinguer AA de Aa")
DECIMAL = Text(
    "the decimal mark, where 1,234 is ambiguous", "le signe décimal, si 1,234 est ambigu"
)
WEIGHT = Text(
    "the column that says how many cases each row stands for",
    "la colonne qui donne le nombre de cas de chaque ligne",
)
MISSING = Text(
    "a value to read as an empty cell (default: ?)",
    "une valeur à lire comme une cellule vide (par défaut : ?)",
)
SKIP_LINE = Text("a line that is not data", "une ligne qui n’est pas une donnée")
KEEP_LINE = Text("a line that is data, however odd", "une ligne à garder, même étrange")
SHEET = Text("the sheet of a workbook", "la feuille d’un classeur")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("table", metavar="TABLE", help=str(TABLE))
    parser.add_argument("--target", required=True, metavar="COLUMN", help=str(TARGET))
    add_repeated(parser, "--given", "COLUMN=VALUE", GIVEN)
    parser.add_argument("--alpha", default="1", metavar="A", help=str(ALPHA))
    add_repeated(parser, "--gaussian", "COLUMN", GAUSSIAN)
    add_repeated(parser, "--categorical", "COLUMN", CATEGORICAL)
    parser.add_argument("--weight", metavar="COLUMN", help=str(WEIGHT))
    add_repeated(parser, "--missing", "VALUE", MISSING)
    for option, words in (("--skip-line", SKIP_LINE), ("--keep-line", KEEP_LINE)):
        parser.add_argument(
            option, action="extend", nargs="+", type=int, default=[], metavar="N", help=str(words)
        )
    parser.add_argument("--keep-case", action="store_true", help=str(KEEP_CASE))
    parser.add_argument("--decimal", choices=MARKS, help=str(DECIMAL))
    parser.add_argument("--sheet", metavar="NAME", help=str(SHEET))
    add_output(parser)


def run(args: Namespace) -> int:
    given = questions.pairs(args.given)
    columns = [args.target, *(name for name, _ in given)]
    prediction = classify(
        args.table,
        args.target,
        given,
        alpha=args.alpha,
        gaussian=questions.names(args.gaussian, columns),
        categorical=questions.names(args.categorical, columns),
        keep_case=args.keep_case,
        decimal=MARKS.get(args.decimal),
        sheet=args.sheet,
        weight=args.weight,
        missing=args.missing,
        skip_lines=args.skip_line,
        keep_lines=args.keep_line,
    )
    written = repr if prediction.approximate else fraction
    data: dict[str, object] = {"posterior": {c: written(p) for c, p in prediction.items()}}
    if prediction.approximate:
        data["approximate"] = True
    show(args, data, prediction.explain() if args.explain else prediction.table())
    return 0
