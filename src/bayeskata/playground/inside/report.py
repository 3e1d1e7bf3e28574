"""A kata's verdicts as the page shows them: a line per step, with one failure unfolded."""

from collections.abc import Iterator, Mapping
from html import escape

from bayeskata.course import Kata, Step
from bayeskata.document.html import tag
from bayeskata.document.spans import prose
from bayeskata.document.typography import spaced
from bayeskata.language import Text, joined, located
from bayeskata.runner.progress import Statuses, next_step, solved
from bayeskata.runner.results import StepResult
from bayeskata.views.results import HINT, OPTIONAL, SOLVED, STATUS, STEPS_DONE
from bayeskata.views.results_html import LINE, why

Verdicts = Mapping[str, StepResult]  # by step; one that has not been run is absent

ON_A_COMPUTER = Text("runs on a computer", "à faire sur ordinateur")
NEEDS_PANDAS = Text(
    "This step needs pandas, which does not run in a browser. On a computer with bayeskata, test "
    "it with `bayeskata check {number}`.",
    "Cette étape demande pandas, qui ne tourne pas dans un navigateur. Sur un ordinateur où "
    "bayeskata est installé, testez-la avec `bayeskata check {number}`.",
)
GO_TO = Text("Go to {line}", "Aller à la {line}")
ASK_HINT = Text("Show a hint", "Voir un indice")
MARKS = {"passed": "✓", "todo": "·", "elsewhere": "·"}


def progress(kata: Kata, verdicts: Verdicts) -> dict[str, object]:
    statuses = _statuses(kata, verdicts)
    done, total = list(statuses.values()).count("passed"), len(kata.steps)
    words = STEPS_DONE.format(done=done, total=total)
    if finished := bool(verdicts) and solved(kata, statuses):
        news = SOLVED.format(title=kata.title)
    elif step := _unfolded(kata, verdicts):
        news = located(step.name, STATUS[statuses[step.name]])
    else:
        news = words
    return {
        "done": done,
        "total": total,
        "solved": finished,
        "words": spaced(words),
        "news": spaced(news),
    }


def report(kata: Kata, verdicts: Verdicts) -> str:
    unfolded = _unfolded(kata, verdicts)
    return "".join(
        _step(kata, step, verdicts.get(step.name), step == unfolded) for step in kata.steps
    )


def _statuses(kata: Kata, verdicts: Verdicts) -> Statuses:
    names = (step.name for step in kata.steps if not step.pandas)
    return {name: verdicts[name].status if name in verdicts else "todo" for name in names}


def _unfolded(kata: Kata, verdicts: Verdicts) -> Step | None:
    """The first step that was tried and fails, or else the next one to write."""
    statuses = _statuses(kata, verdicts)
    tried = {name: status for name, status in statuses.items() if status != "todo"}
    return next_step(kata, tried) or next_step(kata, statuses)


def _step(kata: Kata, step: Step, verdict: StepResult | None, unfolded: bool) -> str:
    status = verdict.status if verdict else "elsewhere" if step.pandas else "todo"
    notes = [
        verdict and STATUS[verdict.status],
        verdict and verdict.mistake,
        step.pandas and ON_A_COMPUTER,
        step.optional and not step.pandas and OPTIONAL,
    ]
    name = tag("span", tag("b", step.name), " ", tag("small", joined(filter(None, notes))))
    title = f'<span class="mark" aria-hidden="true">{MARKS.get(status, "✗")}</span>{name}'
    start = f'<li data-step="{escape(step.name)}" data-status="{status}">'
    if status == "passed":
        return f'{start}<div class="title">{title}</div></li>'
    body = "".join(_body(kata, step, verdict))
    summary = f'<summary class="title">{title}</summary>'
    return f"{start}<details{' open' * unfolded}>{summary}<div>{body}</div></details></li>"


def _body(kata: Kata, step: Step, verdict: StepResult | None) -> Iterator[str]:
    if step.pandas:
        yield tag("p", prose(NEEDS_PANDAS.format(number=kata.number)))
    if verdict:
        yield from why(verdict)
    for number, hint in enumerate(step.hints, 1):
        title = tag("b", HINT.format(number=number, total=len(step.hints)))
        yield f'<div class="hint" tabindex="-1" hidden>{title}{tag("p", prose(hint))}</div>'
    yield '<p class="actions">'
    if verdict and verdict.line:
        label = GO_TO.format(line=LINE.format(line=verdict.line))
        yield f'<button data-action="line" data-line="{verdict.line}">{label}</button>'
    yield f'<button data-action="hint">{ASK_HINT}</button></p>'
