"""`bayeskata query`: an exact probability, its working, and a verdict on an answer."""

from argparse import ArgumentParser, Namespace

from bayeskata.api import Result, ask, read_network
from bayeskata.cli.engine_options import add_network, add_output, add_repeated, show
from bayeskata.exact import fraction
from bayeskata.language import Text

QUESTION = Text(
    'a variable, several (A,B), or an event: "A=x and not (B=y or C!=z)"',
    "une variable, plusieurs (A,B), ou un événement : « A=x et non (B=y ou C!=z) »",
)
GIVEN = Text(
    "an observation, VAR=STATE, or any event; repeat for several",
    "une observation, VAR=ÉTAT, ou tout événement ; à répéter s’il y en a d’autres",
)
LIKELIHOOD = Text(
    "uncertain evidence: a weight for each state, in order",
    "une observation incertaine : un poids par état, dans l’ordre",
)
MOST_PROBABLE = Text("give the most probable states", "donner les états les plus probables")
SOLVE = Text(
    "find the value of the letter at which the probability is P",
    "trouver la valeur de la lettre pour laquelle la probabilité vaut P",
)
ANSWER = Text(
    "your own answer to check, such as 3/8 or 0.375", "votre réponse à vérifier, comme 3/8 ou 0,375"
)
ORDER = Text(
    "the order of elimination; shows the working", "l’ordre d’élimination ; affiche le calcul"
)


def configure(parser: ArgumentParser) -> None:
    add_network(parser)
    parser.add_argument("question", metavar="QUESTION", help=str(QUESTION))
    add_repeated(parser, "--given", "EVENT", GIVEN)
    add_repeated(parser, "--likelihood", "VAR=0.8:0.3", LIKELIHOOD)
    parser.add_argument("--most-probable", action="store_true", help=str(MOST_PROBABLE))
    parser.add_argument(
        "--order", nargs="+", action="extend", default=[], metavar="VAR,…", help=str(ORDER)
    )
    add_answer(parser)


def run(args: Namespace) -> int:
    result = ask(
        read_network(args.network, weight=args.weight),
        args.question,
        args.given,
        likelihood=args.likelihood,
        most_probable=args.most_probable,
        solve=args.solve,
    )
    return report(args, result, args.order)


def add_answer(parser: ArgumentParser) -> None:
    parser.add_argument("--solve", metavar="P", help=str(SOLVE))
    parser.add_argument("--answer", metavar="TEXT", help=str(ANSWER))
    add_output(parser)


def report(args: Namespace, result: Result, order: list[str]) -> int:
    """Print the result, and give the exit status."""
    document = result.explain(order) if args.explain or order else result.table()
    data = result.data() if args.json else {}
    if args.answer is None:
        show(args, data, document)
        return 0
    judged = result.check(args.answer)
    data |= {
        "verdict": judged.verdict,
        "mistake": judged.mistake,
        "read": None if judged.read is None else fraction(judged.read),
        "lowest_terms": judged.lowest_terms,
        "message": str(judged),
    }
    show(args, data, document.followed_by(*str(judged).split("\n")))
    return {"exact": 0, "unreadable": 2}.get(judged.verdict, 1)
