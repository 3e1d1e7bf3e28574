"""The one door from the engine up to the views, by which its results show themselves.

It is imported only when something is shown, so the engine loads and runs without it.
"""

from contextlib import suppress
from importlib import import_module
from typing import Any

from bayeskata.inference.answers import Answer
from bayeskata.inference.graph import Parents
from bayeskata.inference.limits import TooLarge
from bayeskata.views.derivation import answers, explain

__all__ = ["draw", "explain", "in_notebook", "summary"]


def summary(result: Answer) -> str:
    return answers.outcome(result).markdown(level=4)


def draw(parents: Parents, **options: Any) -> Any:
    from bayeskata.views.pictures.graph import graph

    return graph(parents, **options)


def in_notebook(graph: Any) -> None:
    # Two outputs, since notebooks strip a drawing out of Markdown.
    display = import_module("IPython.display").display
    with suppress(TooLarge):
        display(graph.draw())
    display(explain(graph))
