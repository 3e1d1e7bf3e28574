import json
from argparse import ArgumentParser, Namespace

from bayeskata.cli.student import terminal
from bayeskata.language import Text
from bayeskata.runner.progress import open_progress, solved
from bayeskata.views.results import as_json

KATAS_HELP = Text("names or numbers; by default, all", "noms ou numéros ; par défaut, tous")
JSON_HELP = Text("print the verdicts as JSON", "afficher les verdicts en JSON")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("katas", nargs="*", metavar="KATA", help=str(KATAS_HELP))
    parser.add_argument("--json", action="store_true", help=str(JSON_HELP))


def run(args: Namespace) -> int:
    results = {}
    with open_progress() as progress:
        course = progress.workspace.course
        for kata in dict.fromkeys(map(course.kata, args.katas)) or course.katas:
            results[kata] = progress.check(kata)
            if not args.json:
                print(terminal().summary(kata, results[kata]), end="\n\n", flush=True)
    unsolved = [kata for kata in results if not solved(kata, results[kata].statuses)]
    if args.json:
        print(json.dumps(as_json(results.values())))
    else:
        print(*terminal().first_failures({kata: results[kata] for kata in unsolved}), sep="\n\n")
    return 1 if unsolved else 0
