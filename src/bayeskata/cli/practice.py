"""bayeskata practice [KATA]"""

from argparse import ArgumentParser, Namespace

from bayeskata.course import find_course
from bayeskata.exercises import templates
from bayeskata.exercises.stress import stress
from bayeskata.views import exercise_text as view


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("kata", nargs="?", metavar="KATA")
    parser.add_argument("--print", type=int, metavar="N")
    parser.add_argument("--stress", type=int, nargs="?", const=1000, metavar="SEEDS")


def run(args: Namespace) -> int:
    course = find_course(or_built_in=True)
    katas = [course.kata(args.kata)] if args.kata else course.katas
    status = 0
    for template in (t for kata in katas for t in templates(kata)):
        if args.stress:
            result = stress(template, args.stress)
            print(view.stress_line(result), *result.problems, sep="\n  ✗ ")
            status |= bool(result.problems)
        for seed in range(args.print or 0):
            e = template.draw(seed)
            parts = view.question(e), view.working(e), view.known_mistakes(e)
            print(f"== {template.title} ({seed})", *parts, "", sep="\n\n")
    return status
