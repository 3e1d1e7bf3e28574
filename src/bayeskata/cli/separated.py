"""`bayeskata separated`: whether the graph makes two variables independent, and why."""

from argparse import ArgumentParser, Namespace

from bayeskata.api import read_network
from bayeskata.cli.engine_options import add_network, add_output, add_repeated, show
from bayeskata.inference import separation
from bayeskata.language import Text
from bayeskata.readers import questions
from bayeskata.views.derivation import conclusion, explain

SIDE = Text("a variable, or several: A,B", "une variable, ou plusieurs : A,B")
GIVEN = Text("an observed variable; repeat for several", "une variable observée ; à répéter")


def configure(parser: ArgumentParser) -> None:
    add_network(parser)
    parser.add_argument("x", metavar="X", help=str(SIDE))
    parser.add_argument("y", metavar="Y", help=str(SIDE))
    add_repeated(parser, "--given", "VAR", GIVEN)
    add_output(parser)


def run(args: Namespace) -> int:
    network = read_network(args.network)
    sets = (questions.names(typed, network.states) for typed in ([args.x], [args.y], args.given))
    result = separation(network.parents, *sets)
    show(args, {"separated": result.separated}, (explain if args.explain else conclusion)(result))
    return 0
