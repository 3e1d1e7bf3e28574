"""`bayeskata separated`: whether the graph makes two variables independent, and why."""

from argparse import ArgumentParser, Namespace

from bayeskata.api import read_network
from bayeskata.cli.engine_options import add_network, add_output, add_repeated, show
from bayeskata.inference.network import Graph
from bayeskata.language import Refusal, Text
from bayeskata.readers import questions
from bayeskata.views.derivation import explain, separation

SIDE = Text("a variable, or several: A,B", "une variable, ou plusieurs : A,B")
GIVEN = Text("an observed variable; repeat for several", "une variable observée ; à répéter")
NO_ARROWS = Text(
    "A joint table has no arrows. To test an independence in it, compare the query of X with and "
    "without --given Y=STATE.",
    "Une loi jointe n’a pas d’arcs. Pour y tester une indépendance, comparez la requête sur X avec "
    "et sans --given Y=ÉTAT.",
)


def configure(parser: ArgumentParser) -> None:
    add_network(parser, arrows=True)
    parser.add_argument("x", metavar="X", help=str(SIDE))
    parser.add_argument("y", metavar="Y", help=str(SIDE))
    add_repeated(parser, "--given", "VAR", GIVEN)
    add_output(parser)


def run(args: Namespace) -> int:
    network = read_graph(args)
    sets = (questions.names(typed, network.states) for typed in ([args.x], [args.y], args.given))
    result = network.separation(*sets)
    document = explain(result) if args.explain else separation.outcome(result)
    show(args, {"separated": result.separated}, document)
    return 0


def read_graph(args: Namespace) -> Graph:
    network = read_network(args.network, weight=args.weight)
    if not isinstance(network, Graph):
        raise Refusal(NO_ARROWS)
    return network
