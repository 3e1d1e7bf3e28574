"""A step's verdict as HTML, for a feedback page or the browser. A student's text stays text."""

from collections.abc import Iterator
from html import escape

from bayeskata.language import Text
from bayeskata.runner.results import StepResult
from bayeskata.views.results import YOU_PRINTED, facts

LINE = Text("line {line}", "ligne {line}")


class Html(str):
    """Markup. Any other value that goes into a page is escaped."""


def tag(name: str, *children: object, style: str = "", href: str = "") -> Html:
    """An element; `style` is its class."""
    given = {"class": style, "href": href}
    attributes = "".join(f' {key}="{escape(value)}"' for key, value in given.items() if value)
    inside = "".join(c if isinstance(c, Html) else escape(str(c), quote=False) for c in children)
    return Html(f"<{name}{attributes}>{inside}</{name}>")


def prose(text: object) -> Html:
    """A message, with what it has between backticks set as code."""
    parts = str(text).split("`")
    return tag("p", *(tag("code", part) if n % 2 else part for n, part in enumerate(parts)))


def why(verdict: StepResult) -> Iterator[Html]:
    """The failing call, the message, and what the code printed."""
    rows = [
        tag("tr", tag("th", label), tag("td", *(tag("span", f"{cell} ") for cell in cells)))
        for label, cells in facts(verdict)
    ]
    if rows:
        yield tag("table", *rows, style="call")
    yield prose(verdict.message)
    if verdict.output:
        yield tag("details", tag("summary", YOU_PRINTED), tag("pre", verdict.output))
