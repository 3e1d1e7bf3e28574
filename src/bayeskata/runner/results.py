"""The verdict on a kata, as data. The terminal, the grader and the browser are views of it."""

from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum, auto
from typing import Any, Literal

from bayeskata.language import Refusal, Text
from bayeskata.runner.slips import Slip
from bayeskata.shapes import Key, check

Status = Literal["passed", "todo", "inexact", "wrong", "error", "timeout"]
Row = tuple[str, list[str]]  # a label, and cells to line up with those of other rows

# The tests that a small change to a line passes: all, all along with a second change, or some.
Mends = Literal["all", "together", "some", ""]

WRONG_MARK = " ✗"  # ends a cell that differs from the expected one

NOT_EXPECTED = Text("This is not the right result.", "Ce résultat n’est pas le bon.")
UNSEEN_CASE = Text(
    "Your code fails on a case that you were not given.",
    "Votre code échoue sur un cas qui ne vous a pas été fourni.",
)
DAMAGED = Text("A stored verdict is damaged: {error}", "Un verdict enregistré est abîmé : {error}")


class Fault(StrEnum):
    """Why a call gave no exact result."""

    TODO = auto()
    # The file does not load.
    NO_FILE = "no-file"
    ENCODING = auto()
    SYNTAX = auto()
    ENGINE = auto()
    # The function cannot be called.
    MISSING = auto()
    RENAMED = auto()
    SIGNATURE = auto()
    # It does not come to its end.
    EXCEPTION = auto()
    REFUSED = auto()
    RECURSION = auto()
    INPUT = auto()
    EXIT = auto()
    TIMEOUT = auto()
    MEMORY = auto()
    CRASH = auto()
    TOO_MANY_FILES = "too-many-files"
    # It ends, with something that the tests cannot take.
    MUTATED = auto()
    NO_RETURN = "no-return"
    NOT_DATA = "not-data"
    DOTS = auto()
    RETURNED_ERROR = "returned-error"
    TOO_LARGE = "too-large"
    UNJUDGED = auto()
    FLOAT = auto()
    FLOAT_INSIDE = "float-inside"
    BOOL = auto()
    NAN = auto()
    ZOO = auto()
    # The student has no part in it.
    BROKEN_TESTS = "broken-tests"


@dataclass(frozen=True)
class Frame:
    """One link in the chain of calls that led to an exception."""

    function: str
    line: int
    source: str = ""  # that line
    values: list[Row] = field(default_factory=list)  # of the variables on it
    span: tuple[int, int] | None = None  # the columns of what was being run


@dataclass(frozen=True)
class Suspect:
    """A line of the student's that is at fault."""

    line: int
    source: str
    span: tuple[int, int] | None = None  # the columns of the spot in it
    slip: Slip | None = None
    mends: Mends = ""


@dataclass(frozen=True)
class StepResult:
    name: str
    status: Status
    message: Text = field(default=Text(""))
    mistake: str | None = None
    line: int | None = None  # in the student's file
    inputs: list[Row] = field(default_factory=list)  # the arguments of the failing call
    returned: list[Row] = field(default_factory=list)  # and its result
    output: str = ""  # what it printed
    fault: Fault | None = None
    at_import: bool = False  # the file does not load: every step has this same verdict
    arguments: list[Any] | None = None  # the failing call's, encoded
    expected: list[Row] = field(default_factory=list)
    clues: list[Text] = field(default_factory=list)  # what gives the result away
    other_kind: bool = False  # a list, say, where a number is due
    working: Any = None  # the question to the engine that has the expected value as its answer
    law: Text = field(default=Text(""))  # what the failing test checks
    private: bool = False  # students were not given that test
    edge_only: bool = False  # the lesson's case and the random ones all pass
    chain: list[Frame] = field(default_factory=list)  # outermost first
    suspects: list[Suspect] = field(default_factory=list)
    calls: list[str] = field(default_factory=list)  # the other steps that a failing step calls
    because: str | None = None  # the first of them that had failed before it
    only_because: bool = False  # mending that one is known to mend this one

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def without_expected(self) -> "StepResult":
        return replace(self, expected=[], clues=[], working=None)

    def without_inputs(self) -> "StepResult":
        """Nothing that tells a private test's inputs, which a student's code could echo."""
        if not self.private:
            return self
        hidden = replace(self, inputs=[], arguments=None, returned=[], output="", chain=[])
        return replace(hidden.without_expected(), message=UNSEEN_CASE)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @staticmethod
    def from_json(data: Any) -> "StepResult":
        check(data, _KEYS, "verdict")
        try:
            return StepResult(**{key: _READERS.get(key, _as_is)(data[key]) for key in data})
        except (TypeError, ValueError, KeyError) as error:
            raise Refusal(DAMAGED.format(error=error)) from error


@dataclass(frozen=True)
class KataResult:
    name: str
    steps: tuple[StepResult, ...]

    @property
    def passed(self) -> bool:
        return all(step.passed for step in self.steps)

    @property
    def statuses(self) -> dict[str, Status]:
        return {step.name: step.status for step in self.steps}

    def step(self, name: str) -> StepResult:
        return next(step for step in self.steps if step.name == name)


def columns(span: Any) -> tuple[int, int] | None:
    return (int(span[0]), int(span[1])) if span else None


def _as_is(value: Any) -> Any:
    return value


def _rows(rows: Any) -> list[Row]:
    return [(str(label), list(map(str, cells))) for label, cells in rows]


def _frame(data: Any) -> Frame:
    place = str(data["function"]), int(data["line"]), str(data["source"])
    return Frame(*place, _rows(data["values"]), columns(data["span"]))


def _suspect(data: Any) -> Suspect:
    slip = data["slip"] and Slip(data["slip"])
    return Suspect(
        int(data["line"]), str(data["source"]), columns(data["span"]), slip, data["mends"]
    )


_TEXT = dict[Literal["en", "fr"], str]
_KEYS = {
    "name": Key(str, required=True),
    "status": Key(Status, required=True),
    "line": Key(int | None),
    "output": Key(str),
    "clues": Key(list[_TEXT]),
    "calls": Key(list[str]),
    **dict.fromkeys(["message", "law"], Key(_TEXT)),
    **dict.fromkeys(["mistake", "because"], Key(str | None)),
    **dict.fromkeys(["at_import", "other_kind", "private", "edge_only", "only_because"], Key(bool)),
    **dict.fromkeys(["inputs", "returned", "expected", "chain", "suspects"], Key(list)),
    **dict.fromkeys(["fault", "arguments", "working"], Key(Any)),
}
_READERS: dict[str, Any] = {
    "fault": lambda fault: fault and Fault(fault),
    "clues": lambda clues: [Text(**clue) for clue in clues],
    "chain": lambda chain: list(map(_frame, chain)),
    "suspects": lambda suspects: list(map(_suspect, suspects)),
    **dict.fromkeys(["message", "law"], lambda text: Text(**text)),
    **dict.fromkeys(["inputs", "returned", "expected"], _rows),
}
