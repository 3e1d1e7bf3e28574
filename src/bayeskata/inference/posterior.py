"""What `query` returns: a dict of probabilities that can explain itself."""

from collections.abc import Mapping, Sequence
from typing import Any

from bayeskata.exact import Judgement, fraction
from bayeskata.inference.answers import Answer, Question, answer
from bayeskata.inference.events import Is
from bayeskata.inference.marking import judge
from bayeskata.inference.model import Given, Model


class Probabilities(dict[Any, Any]):
    """A dict from state to probability, written with fractions."""

    def __repr__(self) -> str:
        written = {key: repr(p) if isinstance(p, float) else fraction(p) for key, p in self.items()}
        return "{" + ", ".join(f"{key!r}: {p}" for key, p in written.items()) + "}"


class Posterior(Probabilities):
    """P(variable | given), with its working and a judge for answers."""

    def __init__(self, model: Model, variable: str, given: Given) -> None:
        values = model.distribution((variable,), given).rationals()
        super().__init__(zip(model.states[variable], values, strict=True))
        self.network, self.variable, self.given = model, variable, given

    def answer(self, *state: str) -> Answer:
        """As data: for all its states, or for one."""
        event = Is(self.variable, self.network.state(self.variable, *state)) if state else None
        given = tuple(map(Is._make, self.given.items()))
        return answer(self.network, Question((self.variable,), event, given))

    def explain(
        self, order: Sequence[str] | None = None, names: Mapping[Any, object] | None = None
    ) -> Any:
        from bayeskata.inference import display

        return display.explain(self, names, order or ())

    def check(self, state: str, answer: object) -> Judgement:
        """The verdict on an answer for that state, naming the classic error that gives it."""
        return judge(self.answer(state), answer)

    def _repr_markdown_(self) -> str:
        from bayeskata.inference import display

        return display.summary(self.answer())
