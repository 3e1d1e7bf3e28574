"""What the student's commands share."""

from argparse import ArgumentParser

from bayeskata.cli import console
from bayeskata.course import Kata
from bayeskata.language import Refusal, Text
from bayeskata.runner.progress import Progress, next_step
from bayeskata.views.results import Terminal

KATA_HELP = Text(
    "a name or a number; by default, the first unsolved kata",
    "un nom ou un numéro ; par défaut, le premier kata non résolu",
)
ALL_SOLVED = Text("Every kata is solved. Well done!", "Tous les katas sont résolus. Bravo !")
NAME_ONE = Text(
    "Every kata is solved: name the one that you mean.",
    "Tous les katas sont résolus : indiquez celui que vous voulez.",
)
NO_HINT_NEEDED = Text(
    "Every step of this kata passes.", "Toutes les étapes de ce kata sont réussies."
)
NO_HINT = Text("This step has no hint.", "Cette étape n’a pas d’indice.")


def add_kata_argument(parser: ArgumentParser) -> None:
    parser.add_argument("kata", nargs="?", metavar="KATA", help=str(KATA_HELP))


def chosen_kata(progress: Progress, name: str | None) -> Kata:
    kata = progress.current(name)
    if kata is None:
        raise Refusal(NAME_ONE)
    return kata


def terminal() -> Terminal:
    return Terminal(console.has_colour(), console.width())


def hints(progress: Progress, kata: Kata) -> str:
    """Uncover one more hint for the step at hand, and show it after the earlier ones."""
    step = next_step(kata, progress.statuses(kata))
    if step is None:
        return str(NO_HINT_NEEDED)
    shown = terminal().hints(step, progress.next_hint(kata, step)) or f"  {NO_HINT}"
    return f"{kata.number:02} {kata.title}, {step.name}\n\n{shown}"


def overview(progress: Progress) -> str:
    katas, view = progress.workspace.course.katas, terminal()
    width = max(len(str(kata.title)) for kata in katas)
    return "\n".join(view.heading(kata, progress.statuses(kata), width) for kata in katas)
