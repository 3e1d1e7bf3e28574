"""Functions that take the place of a student's failed steps, and ask outside for each value."""

import inspect
import json
from collections.abc import Callable, Iterator
from typing import Any

from bayeskata.runner.codec import Json, NotData, decode, encode
from bayeskata.runner.student import Reply


class StandIns:
    def __init__(self, steps: dict[str, list[str]], ask: Callable[[str, Json], Reply]) -> None:
        """`steps` gives the names of each one's parameters."""
        self._steps, self._ask = steps, ask
        self._answers: dict[str, Reply] = {}

    def install(self, namespace: dict[str, Any], even_if_undefined: bool) -> None:
        for name in self._steps:
            own = namespace.get(name)
            if (callable(own) or (own is None and even_if_undefined)) and not isinstance(
                own, _StandIn
            ):
                namespace[name] = _StandIn(self, name, own)

    def answer(self, step: str, own: Any, args: tuple[Any, ...], named: dict[str, Any]) -> Reply:
        """Nothing, if the call cannot be put as data."""
        rest = self._steps[step][len(args) :]
        try:
            if set(named) == set(rest) or not named:
                args += tuple(named[name] for name in rest if named)
            else:
                args = inspect.signature(own).bind(*args, **named).args
            sent = [encode(arg) for arg in args]
        except (TypeError, NotData):
            return {}
        if (key := json.dumps([step, sent])) not in self._answers:
            self._answers[key] = self._ask(step, sent)
        return self._answers[key]


class _StandIn:
    def __init__(self, stand_ins: StandIns, name: str, own: Any) -> None:
        self._stand_ins, self._name, self._own = stand_ins, name, own

    def __call__(self, *args: Any, **named: Any) -> Any:
        args = tuple(list(arg) if isinstance(arg, Iterator) else arg for arg in args)
        answer = self._stand_ins.answer(self._name, self._own, args, named)
        if "refused" in answer:
            raise ValueError(self._name)
        return decode(answer["value"]) if answer else self._own(*args, **named)
