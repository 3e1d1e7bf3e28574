"""A joint table in place of a network: one factor, and no arrows."""

from collections.abc import Iterable

from bayeskata.inference.factor import Factor
from bayeskata.inference.model import Model


class JointTable(Model):
    """`factor` sums to 1. If it is `counted`, its cells are counts, over their sum."""

    def __init__(self, factor: Factor, counted: bool = False) -> None:
        self.factor, self.counted, self.states = factor, counted, factor.scope
        self._find_letters([factor])

    def __repr__(self) -> str:
        return f"<JointTable of {', '.join(self.states)}>"

    def covering(self, variables: Iterable[str]) -> list[Factor]:
        return [self.factor]

    def _repr_markdown_(self) -> str:
        from bayeskata.inference import display

        return display.explain(self).markdown()
