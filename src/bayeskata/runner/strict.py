"""Stand-ins that stop the program where Python would lose something without a word."""

from collections.abc import Iterable, Sized
from typing import Any


class Strict:
    """One serves one call of the student's function. No `except Exception` hides its stop."""

    def __init__(self) -> None:
        self._written: dict[tuple[int, Any], tuple[Any, Any]] = {}

    def stop_if(self, truth: Any) -> Any:
        if truth:
            raise SystemExit
        return truth

    def collection(self, value: Any) -> Any:
        self.stop_if(isinstance(value, str) and len(value) > 1)
        return value

    def zip(self, *columns: Any) -> Any:
        self.stop_if(len({len(column) for column in columns if isinstance(column, Sized)}) > 1)
        return zip(*columns, strict=False)

    def dict(self, pairs: Iterable[tuple[Any, Any]]) -> Any:
        table: Any = {}
        for key, value in pairs:
            self.stop_if(table.setdefault(key, value) != value)
        return table

    def stored(self, table: Any, key: Any, value: Any) -> Any:
        # The table is kept, or a new one could take its id.
        _, first = self._written.setdefault((id(table), key), (table, value))
        self.stop_if(first != value and not isinstance(value, str))  # a state may be on trial
        return value
