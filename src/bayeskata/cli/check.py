import json
from argparse import ArgumentParser, Namespace

from bayeskata.cli.student import terminal
from bayeskata.language import Text
from bayeskata.runner.progress import open_progress, solved
from bayeskata.runner.results import KataResult
from bayeskata.views.results import as_json
from bayeskata.views.results_terminal import printing, worth_showing

KATAS_HELP = Text("names or numbers; by default, all", "noms ou numéros ; par défaut, tous")
JSON_HELP = Text("print the verdicts as JSON", "afficher les verdicts en JSON")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("katas", nargs="*", metavar="KATA", help=str(KATAS_HELP))
    parser.add_argument("--json", action="store_true", help=str(JSON_HELP))


def run(args: Namespace) -> int:
    results, failures, view = {}, {}, terminal()
    with open_progress() as progress:
        course = progress.workspace.course
        for kata in dict.fromkeys(map(course.kata, args.katas)) or course.katas:
            result = progress.check(kata)
            if not args.json:
                prints = (view.verdict(kata, step) for step in printing(result))
                print(view.summary(kata, result), *prints, sep="\n\n", end="\n\n", flush=True)
            wanted = result.steps if args.json else [s for _, s in worth_showing({kata: result})]
            steps = (
                progress.locate(kata, step) if step in wanted else step for step in result.steps
            )
            results[kata] = KataResult(kata.name, tuple(steps))
            if not solved(kata, result.statuses):
                failures[kata] = results[kata]
    if args.json:
        print(json.dumps(as_json(results.values())))
    else:
        print(*(view.verdict(*failure) for failure in worth_showing(failures)), sep="\n\n")
    return 1 if failures else 0
