"""A student's page: their marks and, for each failure, their own result. Never the right one."""

from collections.abc import Iterator, Sequence

from bayeskata.course import Step
from bayeskata.document.html import Html, tag
from bayeskata.document.spans import prose
from bayeskata.grading.candidates import NotFound
from bayeskata.grading.gradebook import Mark
from bayeskata.grading.marks import Work
from bayeskata.grading.page import page
from bayeskata.language import Text
from bayeskata.runner.results import StepResult
from bayeskata.views.results import STATUS
from bayeskata.views.results_html import LINE, why

GRADED_FILE = Text("File graded: {path}", "Fichier corrigé : {path}")
NOT_WRITTEN = Text("not written", "non traité")
NO_POINTS = Text("not graded", "non noté")
NEXT = Text(
    "To work on a step again, run `bayeskata check` in your workspace, then `bayeskata hint`.",
    "Pour retravailler une étape, lancez `bayeskata check` dans votre espace de travail, puis "
    "`bayeskata hint`.",
)


def feedback_page(course: Text, mark: Mark, works: Sequence[Work]) -> bytes:
    maximum = sum(step.points for work in works for step in work.kata.steps)
    faults = [problem.detail for problem in mark.problems if not problem.kata]
    return page(
        f"{mark.student} · {course}",
        [
            tag("p", course, style="aside"),
            tag("h1", mark.student),
            tag("p", f"{mark.points} / {maximum}", style="score"),
            *(tag("div", tag("p", fault), style="why") for fault in faults),
            *(tag("section", *_kata(work)) for work in works),
            tag("footer", prose(NEXT) if mark.points < maximum else "", style="aside"),
        ],
    )


def _kata(work: Work) -> Iterator[Html]:
    kata, verdicts = work.kata, work.result.steps if work.result else ()
    earned = sum(kata.step(verdict.name).points for verdict in verdicts if verdict.passed)
    score = f"{earned} / {sum(step.points for step in kata.steps)}"
    yield tag("h2", tag("span", f"{kata.number:02} {kata.title}"), tag("span", score), style="line")
    if isinstance(work.file, NotFound):
        yield tag("p", work.file.reason)
        return
    yield tag("p", GRADED_FILE.format(path=work.file.path), style="aside")
    before = None
    for verdict in verdicts:
        yield _heading(kata.step(verdict.name), verdict)
        # A file that does not load fails every step alike: once is enough.
        this = (verdict.message, verdict.line, verdict.inputs)
        if verdict.status not in ("passed", "todo") and this != before:
            yield tag("div", *why(verdict), style="why")
        before = this


def _heading(step: Step, verdict: StepResult) -> Html:
    sign, style = {"passed": ("✓", "passed"), "todo": ("·", "")}.get(
        verdict.status, ("✗", "failed")
    )
    note = str(NOT_WRITTEN if verdict.status == "todo" else STATUS[verdict.status])
    if verdict.line and verdict.status != "todo":
        note += f", {LINE.format(line=verdict.line)}"
    name = tag("span", f"{sign} ", tag("code", step.name), style=style)
    points = f"{step.points if verdict.passed else 0} / {step.points}" if step.points else NO_POINTS
    title = tag("span", name, " ", tag("span", note, style="aside"))
    return tag("h3", title, tag("span", points, style="aside"), style="line")
