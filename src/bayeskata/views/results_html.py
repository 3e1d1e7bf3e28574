"""A step's verdict as HTML, for a feedback page or the browser. A student's text stays text."""

from collections.abc import Iterator

from bayeskata.document.html import Html, tag
from bayeskata.document.spans import prose
from bayeskata.language import Text
from bayeskata.runner.results import StepResult
from bayeskata.views.results import YOU_PRINTED, facts

LINE = Text("line {line}", "ligne {line}")


def why(verdict: StepResult) -> Iterator[Html]:
    """The failing call, the message, and what the code printed."""
    rows = [
        tag("tr", tag("th", label), tag("td", *(tag("span", f"{cell} ") for cell in cells)))
        for label, cells in facts(verdict)
    ]
    if rows:
        yield tag("table", *rows, style="call")
    yield tag("p", prose(verdict.message))
    if verdict.output:
        yield tag("details", tag("summary", YOU_PRINTED), tag("pre", verdict.output))
