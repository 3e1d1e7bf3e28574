"""`bayeskata query`: an exact posterior, its working, and a verdict on an answer."""

import re
from argparse import ArgumentParser, Namespace

from bayeskata.api import read_network
from bayeskata.cli.engine_options import add_network, add_output, add_repeated, show
from bayeskata.exact import fraction
from bayeskata.language import Refusal, Text
from bayeskata.readers import questions

TARGET = Text("the variable asked about", "la variable demandée")
GIVEN = Text(
    "an observation; repeat for several", "une observation ; à répéter s’il y en a d’autres"
)
ANSWER = Text(
    "your own answer to check, such as 3/8 or 0.375", "votre réponse à vérifier, comme 3/8 ou 0,375"
)
ORDER = Text(
    "the order of elimination; shows the working", "l’ordre d’élimination ; affiche le calcul"
)
NEEDS_STATE = Text(
    "--answer checks one number, so name a state: {variable}={state}.",
    "--answer vérifie un seul nombre : précisez un état, comme {variable}={state}.",
)


def configure(parser: ArgumentParser) -> None:
    add_network(parser)
    parser.add_argument("target", metavar="VAR[=STATE]", help=str(TARGET))
    add_repeated(parser, "--given", "VAR=STATE", GIVEN)
    parser.add_argument("--answer", metavar="TEXT", help=str(ANSWER))
    parser.add_argument(
        "--order", nargs="+", action="extend", default=[], metavar="VAR,…", help=str(ORDER)
    )
    add_output(parser)
    # So that `--answer -32/45` is an answer, and not an unknown option.
    parser._negative_number_matcher = re.compile(r"-[\d.,(]")


def run(args: Namespace) -> int:
    network = read_network(args.network)
    variable, state = questions.split(args.target, network.states)
    asked = {} if state is None else {variable: state}
    network.check(asked, variable)
    if args.answer is not None and state is None:
        raise Refusal(NEEDS_STATE.format(variable=variable, state=network.states[variable][0]))
    given = questions.consistent(questions.pairs(args.given, network.states))
    posterior = network.query(variable, given)

    data: dict[str, object] = {"posterior": {s: fraction(p) for s, p in posterior.items()}}
    if args.explain or args.order:
        document = posterior.explain(questions.names(args.order, network.states))
    else:
        document = posterior.table(*asked.values())
    if args.answer is None or state is None:
        show(args, data, document)
        return 0
    judged = posterior.check(state, args.answer)
    data |= {
        "verdict": judged.verdict,
        "mistake": judged.mistake,
        "read": None if judged.value is None else fraction(judged.value),
        "lowest_terms": judged.lowest_terms,
        "message": str(judged),
    }
    show(args, data, document.followed_by(judged.message))
    return {"exact": 0, "unreadable": 2}.get(judged.verdict, 1)
