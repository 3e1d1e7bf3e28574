"""A function that takes the place of a student's failed step, and asks outside for each value."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from bayeskata.runner.codec import Json, NotData, decode, encode
from bayeskata.runner.student import Reply


@dataclass(frozen=True, eq=False)
class StandIn:
    step: str
    parameters: list[str]  # as the stub names them
    ask: Callable[[str, list[Json]], Reply]
    own: Any = None  # the student's function, for a call that cannot be answered

    def install(self, namespace: dict[str, Any], even_if_undefined: bool) -> None:
        own = namespace.get(self.step)
        if not isinstance(own, StandIn) and (callable(own) or (own is None and even_if_undefined)):
            namespace[self.step] = replace(self, own=own)

    def __call__(self, *args: Any, **named: Any) -> Any:
        args = tuple(list(arg) if isinstance(arg, Iterator) else arg for arg in args)
        try:
            answer = self.ask(self.step, [encode(arg) for arg in self._in_order(args, named)])
        except (TypeError, NotData):
            answer = {}
        if "refused" in answer:
            raise ValueError(self.step)
        return decode(answer["value"]) if answer else self.own(*args, **named)

    def _in_order(self, args: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
        rest = self.parameters[len(args) :][: len(named)]
        if set(named) == set(rest):
            return (*args, *(named[name] for name in rest))
        return inspect.signature(self.own).bind(*args, **named).args
