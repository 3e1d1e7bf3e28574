"""`bayeskata bayes`: a prior, updated by one observation after another."""

from argparse import ArgumentParser, Namespace

from bayeskata.api import bayes
from bayeskata.cli.engine_options import add_repeated
from bayeskata.cli.query import add_answer, report
from bayeskata.language import Text

# argparse reads %% as a percent sign.
HYPOTHESIS = Text(
    "the one asked about (default: the first)", "celle qu’on demande (par défaut : la première)"
)
PRIOR = Text("such as ill=1%%,well=99%%", "comme malade=1%%,sain=99%%")
LIKELIHOOD = Text(
    "the probability of what was seen under each hypothesis, such as ill=0.99,well=0.05; repeat "
    "for each observation",
    "la probabilité de ce qu’on a vu sous chaque hypothèse, comme malade=0,99,sain=0,05 ; à "
    "répéter pour chaque observation",
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("hypothesis", nargs="?", default="", metavar="H", help=str(HYPOTHESIS))
    parser.add_argument("--prior", action="append", required=True, metavar="H=P,…", help=str(PRIOR))
    add_repeated(parser, "--likelihood", "H=P,…", LIKELIHOOD)
    add_answer(parser)


def run(args: Namespace) -> int:
    prior = ",".join(args.prior)
    result = bayes(prior, *args.likelihood, hypothesis=args.hypothesis, solve=args.solve)
    return report(args, result, [])
