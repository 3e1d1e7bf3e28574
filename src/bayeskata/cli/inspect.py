"""`bayeskata inspect`: a network's variables, free parameters, blankets and drawing."""

from argparse import ArgumentParser, Namespace

from bayeskata.api import read_network
from bayeskata.cli.engine_options import add_network, add_output, show
from bayeskata.language import Text
from bayeskata.views.derivation import explain
from bayeskata.views.derivation.network import as_data, drawing

SVG = Text("print only the graph, as SVG", "n’afficher que le graphe, en SVG")


def configure(parser: ArgumentParser) -> None:
    add_network(parser)
    add_output(parser, explain=False)
    parser.add_argument("--svg", action="store_true", help=str(SVG))


def run(args: Namespace) -> int:
    network = read_network(args.network)
    if args.svg:
        print(network.draw().svg().encode("ascii", "xmlcharrefreplace").decode())
        return 0
    if args.format == "text" and not args.json:
        print(drawing(network), end="\n\n")
    show(args, as_data(network), explain(network))
    return 0
