"""An axis: its range, its scale and its ticks."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bayeskata.exact.write import significant as number
from bayeskata.views.pictures.canvas import Label

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Axis:
    """`ticks` is a list of values, or `{value: label}`; `show` writes a value."""

    label: Label = ""
    low: Any = None
    high: Any = None
    log: bool = False
    ticks: Sequence[Any] | Mapping[Any, Label] | None = None
    show: Callable[[Any], object] = number

    def around(self, values: Sequence[Any]) -> "Axis":
        """This axis, with the ends that were left open set to hold the values."""
        values = [value for value in values if value > 0 or not self.log] or [1]
        low = min(values) if self.low is None else self.low
        high = max(values) if self.high is None else self.high
        if low == high:
            high = low * 10 if self.log else low + 1
        return replace(self, low=low, high=high)

    def share(self, value: Any) -> float:
        """0 at the low end, 1 at the high end."""
        low, high = self._scaled(self.low), self._scaled(self.high)
        return (self._scaled(value) - low) / (high - low)

    def marks(self) -> dict[Any, object]:
        if isinstance(self.ticks, Mapping):
            return dict(self.ticks)
        if self.ticks is not None:
            return {tick: self.show(tick) for tick in self.ticks}
        low, high = self._scaled(self.low), self._scaled(self.high)
        power = 10 ** math.floor(math.log10((high - low) / 6))
        step = next(m * power for m in (1, 2, 5, 10) if (high - low) / (m * power) <= 6)
        step = max(round(step), 1) if self.log else step
        first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
        ticks = [n * step for n in range(first, last + 1)]
        if not self.log:
            # Far from 0, neighbouring ticks need more digits to read differently.
            digits = len(str(10 * max(abs(first), abs(last))))
            show = partial(number, digits=digits) if self.show is number else self.show
            return {tick: show(tick) for tick in ticks}
        plain = self.show is not number or all(abs(n) <= 4 for n in ticks)
        return {
            10**n: self.show(10**n) if plain else "10" + str(n).translate(_SUPERSCRIPTS)
            for n in ticks
        }

    def _scaled(self, value: Any) -> float:
        if not self.log:
            return float(value)
        return math.log10(value) if value > 0 else -math.inf
