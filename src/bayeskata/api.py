"""The calls for scripts and notebooks, on which the commands and the calculator are built too.

A text becomes a `Question` (readers), then an `Answer` (inference), then a `Document` (views).
"""

import sys
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any

from bayeskata.document import Document
from bayeskata.exact import Judgement, check_answer
from bayeskata.inference import Network, events
from bayeskata.inference.answers import Answer, answer
from bayeskata.inference.factor import in_sympy
from bayeskata.inference.graph import Names, several
from bayeskata.inference.limits import TooLarge
from bayeskata.inference.model import Model
from bayeskata.inference.posterior import Probabilities
from bayeskata.language import Refusal, Text
from bayeskata.readers import questions
from bayeskata.readers.network import load_network
from bayeskata.readers.questions import Typed
from bayeskata.views.derivation import answers, explain
from bayeskata.views.derivation.naming import AS_THEY_ARE, Naming

if TYPE_CHECKING:
    from bayeskata.inference import Classification
    from bayeskata.inference.updates import Updates
    from bayeskata.readers.problems import Column

__all__ = ["Network", "ask", "bayes", "check_answer", "classify", "read_network"]

Labels = Mapping[Any, str | Text] | None

NO_TABLES = Text(
    "A bare graph has no probabilities: it serves for separated and inspect.",
    "Un graphe seul n’a pas de probabilités : il sert pour separated et inspect.",
)


class Result:
    """The answer to a question. What does not apply to that question is None, or empty."""

    def __init__(self, found: Answer) -> None:
        self.answer = found

    @property
    def probability(self) -> Any:
        """Of the event, or of the most probable states: a sympy Rational, or a formula."""
        return in_sympy(self.answer.probability)

    @property
    def posterior(self) -> Probabilities:
        """By state; or for several variables, by tuple of states."""
        table = self.answer.distribution
        return Probabilities(table.by_state() if table else {})

    @property
    def most_probable(self) -> list[dict[str, Any]]:
        """Several, if they tie."""
        return list(self.answer.best)

    @property
    def solutions(self) -> list[Any]:
        return list(map(in_sympy, self.answer.solutions))

    def table(self) -> Document:
        return answers.outcome(self.answer)

    def explain(self, order: Names = (), names: Labels = None) -> Document:
        first = questions.names(several(order), self.answer.model.states)
        return Document(lambda: answers.working(self.answer, Naming(names or {}), first))

    def check(self, answer: object) -> Judgement:
        """The verdict on an answer, naming the classic error that gives it."""
        from bayeskata.inference.marking import judge, judge_states

        model, question = self.answer.model, self.answer.question
        if self.answer.best and (
            states := questions.read_states(model, question.variables, answer)
        ):
            return judge_states(self.answer, states)
        return judge(self.answer, answer)

    def data(self) -> dict[str, object]:
        """What --json prints."""
        return answers.as_data(self.answer)

    def draw(self) -> Any:
        """The network, with what is given and what is asked; None if there is none, or no room."""
        model, question = self.answer.model, self.answer.question
        if isinstance(model, Network):
            with suppress(TooLarge):
                observed = events.variables(question.given)
                return model.draw(observed=observed, highlighted=question.variables)
        return None

    def __repr__(self) -> str:
        return self.table().text()

    def _repr_markdown_(self) -> str:
        return self.table().markdown(level=4)


class Updated(Result):
    """The answer to a plain Bayes problem."""

    def __init__(self, updates: "Updates") -> None:
        from bayeskata.views.derivation import updates as view

        super().__init__(updates.answer)
        self.updates, self._view = updates, view

    def table(self) -> Document:
        return self._view.outcome(self.updates)

    def explain(self, order: Names = (), names: Labels = None) -> Document:
        return Document(lambda: self._view.working(self.updates, Naming(names or {})))

    def check(self, answer: object) -> Judgement:
        from bayeskata.inference.marking import judge
        from bayeskata.inference.updates import in_plain_words

        return judge(self.answer, answer, in_plain_words)

    def data(self) -> dict[str, object]:
        return self._view.as_data(self.updates)


class Prediction(Probabilities):
    """The posterior of each class: Rationals, or floats if `approximate`."""

    def __init__(self, result: "Classification") -> None:
        super().__init__(result.posterior)
        self.result, self.best, self.approximate = result, result.best, not result.exact

    def table(self) -> Document:
        from bayeskata.views.derivation import classification

        return Document(
            lambda: [
                classification.question(self.result, AS_THEY_ARE),
                *classification.answer(self.result, AS_THEY_ARE),
            ]
        )

    def explain(self, names: Labels = None) -> Document:
        return explain(self.result, names)

    def _repr_markdown_(self) -> str:
        return self.table().markdown(level=4)


def read_network(source: str | PathLike[str], *, weight: str | None = None) -> Any:
    """`fatou`, `cheikh`, arrows such as "A->B", or the path of a network or of a joint table."""
    loaded, notes = load_network(source, weight=weight)
    for note in notes:
        print(note, file=sys.stderr)
    return loaded


def ask(
    network: Any,
    question: str,
    given: Typed = (),
    *,
    likelihood: Typed = (),
    most_probable: bool = False,
    solve: object = None,
) -> Result:
    """Any question that the `query` command takes, on a network or on what `read_network` reads."""
    model = read_network(network) if isinstance(network, str | PathLike) else network
    if not isinstance(model, Model):
        raise Refusal(NO_TABLES)
    asked = questions.read_question(model, question, given, likelihood, most_probable, solve)
    return Result(answer(*asked))


def bayes(
    prior: "Column", *likelihoods: "Column", hypothesis: str = "", solve: object = None
) -> Result:
    """The prior, updated by each likelihood in turn. The `hypothesis` is the first by default."""
    from bayeskata.readers.problems import read_problem

    return Updated(read_problem(prior, likelihoods, hypothesis, solve))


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
    if isinstance(table, str | PathLike):
        data = read_table(
            fspath(table), [target, *(name for name, _ in observed)], sheet, skip_lines
        )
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
