"""What the student's commands share."""

from argparse import ArgumentParser

from bayeskata.cli import console
from bayeskata.course import Kata, Step
from bayeskata.language import Refusal, Text
from bayeskata.runner.progress import Progress, step_at_hand
from bayeskata.runner.results import StepResult
from bayeskata.views.results import hints
from bayeskata.views.results_terminal import Terminal

KATA_HELP = Text(
    "a name or a number; by default, the first unsolved kata",
    "un nom ou un numéro ; par défaut, le premier kata non résolu",
)
STEP_HELP = Text(
    "a name or a number; by default, the step that fails",
    "un nom ou un numéro ; par défaut, l’étape qui échoue",
)
NO_SUCH_STEP = Text(
    "{kata} has no step {name!r}. Its steps are: {steps}.",
    "{kata} n’a pas d’étape {name!r}. Ses étapes sont : {steps}.",
)
ALL_SOLVED = Text("Every kata is solved. Well done!", "Tous les katas sont résolus. Bravo !")
NAME_ONE = Text(
    "Every kata is solved: name the one that you mean.",
    "Tous les katas sont résolus : indiquez celui que vous voulez.",
)
NOTHING_FAILS = Text(
    "Every step of this kata passes.", "Toutes les étapes de ce kata sont réussies."
)
LOAD_FIRST = Text(
    "No step can run until your file loads. If the line that is shown looks right, look at the "
    "one before it, or undo your last change.",
    "Aucune étape ne s’exécute tant que le fichier ne se charge pas. Si la ligne indiquée vous "
    "semble juste, regardez la précédente, ou annulez votre dernière modification.",
)
NO_HINT = Text("This step has no hint.", "Cette étape n’a pas d’indice.")


def add_kata_argument(parser: ArgumentParser) -> None:
    parser.add_argument("kata", nargs="?", metavar="KATA", help=str(KATA_HELP))


def add_step_argument(parser: ArgumentParser) -> None:
    parser.add_argument("step", nargs="?", metavar="STEP", help=str(STEP_HELP))


def chosen_kata(progress: Progress, name: str | None) -> Kata:
    kata = progress.current(name)
    if kata is None:
        raise Refusal(NAME_ONE)
    return kata


def terminal() -> Terminal:
    return Terminal(console.has_colour(), console.width())


def chosen_step(progress: Progress, kata: Kata, name: str | None) -> Step | None:
    if name is None:
        return step_at_hand(kata, progress.statuses(kata))
    for number, step in enumerate(kata.steps, 1):
        if name in (step.name, str(number)):
            return step
    steps = ", ".join(step.name for step in kata.steps)
    raise Refusal(NO_SUCH_STEP.format(kata=kata.folder.name, name=name, steps=steps))


def uncover_hint(progress: Progress, kata: Kata, verdict: StepResult) -> list[str]:
    """One more hint for that verdict, after those that were given already."""
    if verdict.at_import:
        return [terminal().write([LOAD_FIRST])]
    step = kata.step(verdict.name)
    ladder = hints(step, verdict)
    ranks = progress.next_hint(kata, step, len(ladder) - len(step.hints))
    shown = [terminal().hint(ladder[rank], rank + 1, len(ladder)) for rank in ranks]
    return shown or [terminal().write([NO_HINT])]


def overview(progress: Progress) -> str:
    katas, view = progress.workspace.course.katas, terminal()
    width = max(len(str(kata.title)) for kata in katas)
    return "\n".join(view.heading(kata, progress.statuses(kata), width) for kata in katas)
