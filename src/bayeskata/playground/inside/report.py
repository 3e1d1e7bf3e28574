"""A kata's verdicts as the workbench stores and shows them, in the language in force."""

from collections.abc import Mapping

from bayeskata.course import Kata, Step
from bayeskata.document import Block, Heading, html
from bayeskata.document.spans import prose
from bayeskata.document.typography import spaced
from bayeskata.language import Text
from bayeskata.runner.progress import Statuses, solved
from bayeskata.runner.results import StepResult
from bayeskata.views.results import HINT, SOLVED, STATUS, STEPS_DONE, explained, hints, note

Verdicts = Mapping[str, StepResult]  # by step; one that has not been run is absent

FILE_FAILS = Text("the file does not load", "le fichier ne se charge pas")
ON_A_COMPUTER = Text("runs on a computer", "à faire sur ordinateur")
NEEDS_PANDAS = Text(
    "This step needs pandas, which does not run in a browser. On a computer with bayeskata, test "
    "it with `bayeskata check {number}`.",
    "Cette étape demande pandas, qui ne tourne pas dans un navigateur. Sur un ordinateur où "
    "bayeskata est installé, testez-la avec `bayeskata check {number}`.",
)


def progress(kata: Kata, verdicts: Verdicts) -> dict[str, object]:
    statuses = _statuses(kata, verdicts)
    done, total = list(statuses.values()).count("passed"), len(kata.steps)
    unrun = any(verdict.at_import for verdict in verdicts.values())
    words = FILE_FAILS if unrun else STEPS_DONE.format(done=done, total=total)
    finished = bool(verdicts) and solved(kata, statuses)
    return {
        "done": done,
        "total": total,
        "solved": finished,
        "unrun": unrun,
        "words": spaced(words),
        "news": spaced(SOLVED.format(title=kata.title) if finished else words),
    }


def step_view(
    kata: Kata, step: Step, verdict: StepResult | None, leads: bool = False
) -> dict[str, object]:
    """With `leads`, the hints start from this failure. They take time, so a verdict comes first."""
    status: str
    blocks: list[Block]
    if verdict:
        status = "unrun" if verdict.at_import else verdict.status
        label, blocks = note(verdict), explained(kata, verdict)
    elif step.pandas:
        status, label = "elsewhere", ON_A_COMPUTER
        blocks = [prose(NEEDS_PANDAS.format(number=kata.number))]
    else:
        status, label, blocks = "todo", STATUS["todo"], []
    ladder = hints(step, verdict if leads else None)
    own = len(step.hints)
    if verdict and verdict.at_import:  # the fault is the file's, and the step's hints are no help
        ladder, own = ladder[: len(ladder) - own], 0
    return {
        "status": status,
        "label": spaced(label),
        "html": html.write(blocks),
        "inputs": len(verdict.inputs) if verdict else 0,  # the first rows of the failing call
        "lines": _faulty_lines(verdict) if verdict else [],
        "because": verdict and verdict.because,
        "hints": [_hint(hint, n, len(ladder)) for n, hint in enumerate(ladder, 1)],
        "leads": len(ladder) - own,
    }


def _faulty_lines(verdict: StepResult) -> list[int]:
    places = verdict.suspects or verdict.chain[-1:]
    return sorted({place.line for place in places})


def _hint(blocks: list[Block], number: int, total: int) -> str:
    title = Heading(HINT.format(number=number, total=total), depth=2)
    return html.tag("div", html.write([title, *blocks]), tabindex=-1)


def _statuses(kata: Kata, verdicts: Verdicts) -> Statuses:
    names = (step.name for step in kata.steps if not step.pandas)
    return {name: verdicts[name].status if name in verdicts else "todo" for name in names}
