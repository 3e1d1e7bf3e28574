"""The verdict on a kata, as data. The terminal, the grader and the browser are views of it."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from bayeskata.language import Text

Status = Literal["passed", "todo", "inexact", "wrong", "error", "timeout"]
Row = tuple[str, list[str]]  # a label, and cells to line up with those of other rows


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

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @staticmethod
    def from_json(data: dict[str, Any]) -> "StepResult":
        fields: dict[str, Any] = {**data, "message": Text(**data["message"])}
        return StepResult(**fields)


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
