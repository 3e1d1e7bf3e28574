"""What an examiner finds of one file, as data: it crosses a pipe, and is kept on disk."""

from dataclasses import dataclass, field
from typing import Any

from bayeskata.runner.results import StepResult
from bayeskata.shapes import Key, check

Mend = tuple[str, int, str]  # what loading had to pass over: its kind, its line, and Python's words

_SHAPES = {"result": dict, "helped": list[str], "denied": str}


@dataclass(frozen=True)
class Verdict:
    result: StepResult
    helped: list[str] = field(default_factory=list)  # failed steps whose right values it was given
    denied: str = ""  # the error, if it failed for want of a module or a file

    def to_json(self) -> dict[str, Any]:
        return {"result": self.result.to_json(), "helped": self.helped, "denied": self.denied}

    @staticmethod
    def from_json(data: Any) -> "Verdict":
        check(data, {name: Key(shape, required=True) for name, shape in _SHAPES.items()}, "")
        return Verdict(StepResult.from_json(data["result"]), data["helped"], data["denied"])


@dataclass(frozen=True)
class Findings:
    verdicts: tuple[Verdict, ...]  # step by step
    mends: tuple[Mend, ...] = ()


def read_mends(data: Any) -> tuple[Mend, ...]:
    """Those that are well formed: the list comes from a student's process."""
    mends = data[:20] if isinstance(data, list) else []
    sound = (m for m in mends if isinstance(m, list) and list(map(type, m)) == [str, int, str])
    return tuple((kind, line % 10**7, words[:200]) for kind, line, words in sound)
