"""A step's verdict as HTML, for a feedback page or the browser. A student's text stays text."""

from collections.abc import Iterator
from typing import Any

from bayeskata.document import html
from bayeskata.document.html import Html
from bayeskata.runner.results import StepResult
from bayeskata.views.results import LINE as LINE
from bayeskata.views.results import explained


def why(verdict: StepResult) -> Iterator[Html]:
    kata: Any = None
    if verdict.status != "todo":
        yield html.write(explained(kata, verdict, expected=False))
