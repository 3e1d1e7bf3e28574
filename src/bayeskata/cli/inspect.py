"""`bayeskata inspect`: a network's variables, free parameters, blankets and drawing."""

from argparse import ArgumentParser, Namespace

from bayeskata.api import read_network
from bayeskata.cli.engine_options import add_network, add_output, show
from bayeskata.cli.separated import read_graph
from bayeskata.inference.network import Graph, Network
from bayeskata.language import Text, language
from bayeskata.views.derivation import explain
from bayeskata.views.derivation.network import as_data, drawing

SVG = Text("print only the graph, as SVG", "n’afficher que le graphe, en SVG")


def configure(parser: ArgumentParser) -> None:
    add_network(parser, arrows=True)
    add_output(parser, explain=False)
    parser.add_argument("--svg", action="store_true", help=str(SVG))


def run(args: Namespace) -> int:
    network = read_graph(args) if args.svg else read_network(args.network, weight=args.weight)
    if isinstance(network, Network) and not args.json:
        network = network.in_language(language())
    if args.svg:
        print(network.draw().svg().encode("ascii", "xmlcharrefreplace").decode())
        return 0
    if args.format == "text" and not args.json and isinstance(network, Graph):
        print(drawing(network.parents), end="\n\n")
    show(args, as_data(network), explain(network))
    return 0
