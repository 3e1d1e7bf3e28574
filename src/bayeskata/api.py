"""The calls for scripts and notebooks. What they return displays as tables and math."""

import sys
from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from sympy import Rational

from bayeskata import inference
from bayeskata.document import Document
from bayeskata.exact import Judgement, check_answer, fraction
from bayeskata.inference.graph import Names, several
from bayeskata.inference.limits import TooLarge
from bayeskata.inference.network import Given
from bayeskata.language import Text
from bayeskata.views.derivation import classification, elimination, explain
from bayeskata.views.derivation.naming import Naming

__all__ = ["Network", "Posterior", "Prediction", "check_answer", "classify", "read_network"]

Labels = Mapping[Any, str | Text] | None
AS_THEY_ARE = Naming({})


class Distribution(dict[Any, Any]):
    """A dict from state to probability, which shows as a table."""

    @abstractmethod
    def table(self) -> Document: ...

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{state!r}: {_written(p)}" for state, p in self.items()) + "}"

    def _repr_markdown_(self) -> str:
        return self.table().markdown(level=4)


class Posterior(Distribution):
    """P(variable | given), with its working and a judge for answers."""

    def __init__(self, network: inference.Network, variable: str, given: Given) -> None:
        super().__init__(inference.Network.query(network, variable, given))
        self.network, self.variable, self.given = network, variable, dict(given)

    def table(self, *states: str) -> Document:
        """Of those states, or of all."""
        shown = {state: self[state] for state in states or self}
        return Document(
            lambda: [
                elimination.question(self.variable, self.given, AS_THEY_ARE),
                elimination.distribution(self.variable, shown, AS_THEY_ARE),
            ]
        )

    def explain(self, order: Sequence[str] | None = None, names: Labels = None) -> Document:
        return explain(inference.trace(self.network, self.variable, self.given, order), names)

    def check(self, state: str, answer: object) -> Judgement:
        """The verdict on an answer for that state, naming the classic error that gives it."""
        self.network.check({self.variable: state})
        errors = inference.classic_errors(self.network, self.variable, state, self.given)
        return check_answer(answer, self[state], errors)


class Prediction(Distribution):
    """The posterior of each class: Rationals, or floats if `approximate`."""

    def __init__(self, result: inference.Classification) -> None:
        super().__init__(result.posterior)
        self.result, self.best, self.approximate = result, result.best, not result.exact

    def table(self) -> Document:
        return Document(
            lambda: [
                classification.question(self.result, AS_THEY_ARE),
                *classification.answer(self.result, AS_THEY_ARE),
            ]
        )

    def explain(self, names: Labels = None) -> Document:
        return explain(self.result, names)


class Network(inference.Network):
    """A network whose answers can explain themselves."""

    def query(self, variable: str, given: Given | None = None) -> Posterior:
        return Posterior(self, variable, given or {})

    def explain_separation(
        self, x: Names, y: Names, given: Names = (), names: Labels = None
    ) -> Document:
        return explain(inference.separation(self.parents, x, y, given), names)

    def draw(self, **options: Any) -> Any:
        """The graph as a picture, with `.svg()`. Options: `names`, `observed`, `highlighted`."""
        from bayeskata.views.pictures.graph import graph

        return graph(self.parents, **options)

    def _repr_markdown_(self) -> str:
        return explain(self).markdown()

    def _ipython_display_(self) -> None:
        # Two outputs, since notebooks strip a drawing out of Markdown.
        display = import_module("IPython.display").display
        with suppress(TooLarge):
            display(self.draw())
        display(explain(self))


def read_network(source: str | Path) -> Network:
    """`fatou`, `cheikh`, or the path of a TOML or BIF file."""
    from bayeskata.readers.network import load_network

    loaded, notes = load_network(source)
    for note in notes:
        print(note, file=sys.stderr)
    network = Network.__new__(Network)  # it is valid already, and checking it again takes time
    vars(network).update(vars(loaded))
    return network


def classify(
    table: Any,
    target: str,
    given: Mapping[str, Any] | Iterable[tuple[str, Any]] = (),
    *,
    alpha: object = 1,
    gaussian: Names = (),
    categorical: Names = (),
    keep_case: bool = False,
    decimal: str | None = None,
    sheet: str | None = None,
    weight: str | int | None = None,
    missing: Names = (),
    skip_lines: Collection[int] = (),
    keep_lines: Collection[int] = (),
) -> Prediction:
    """Naive Bayes on a CSV, TSV or xlsx file, or on a DataFrame."""
    from bayeskata.readers.table import from_frame, read_table
    from bayeskata.readers.training import classify_sheet

    observed = list(given.items() if isinstance(given, Mapping) else given)
    if isinstance(table, str | Path):
        data = read_table(table, [target, *(name for name, _ in observed)], sheet, skip_lines)
    else:
        data = from_frame(table, skip_lines)
    result = classify_sheet(
        data,
        target,
        observed,
        alpha=alpha,
        gaussian=several(gaussian),
        categorical=several(categorical),
        keep_case=keep_case,
        decimal=decimal,
        weight=weight,
        missing=several(missing),
        keep_lines=keep_lines,
    )
    if result.notes:
        print(*result.notes, file=sys.stderr)
    return Prediction(result)


def _written(p: Rational | float) -> str:
    return repr(p) if isinstance(p, float) else fraction(p)
