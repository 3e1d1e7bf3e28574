"""A kata's verdicts as lines for a terminal, and as JSON."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from textwrap import indent, wrap
from typing import Any

from bayeskata.course import Kata, Step
from bayeskata.document.typography import GLUE, spaced
from bayeskata.language import Text
from bayeskata.runner.results import KataResult, Row, Status, StepResult

STATUS: dict[Status, Text] = {
    "passed": Text("passed", "réussi"),
    "todo": Text("to do", "à faire"),
    "inexact": Text("inexact", "inexact"),
    "wrong": Text("wrong", "faux"),
    "error": Text("error", "erreur"),
    "timeout": Text("timeout", "temps dépassé"),
}
STEPS_DONE = Text("{done} of {total} steps", "étapes : {done} sur {total}")
SOLVED = Text("✓ {title}: solved.", "✓ {title} : résolu.")
YOU_GAVE = Text("you gave", "votre résultat")
YOU_PRINTED = Text("Your code printed:", "Votre code a affiché :")
ALL_OF_IT = Text("… (more: bayeskata check {number})", "… (la suite : bayeskata check {number})")
OPTIONAL = Text("optional", "facultatif")
HINT = Text("Hint {number} of {total}", "Indice {number} sur {total}")

BAR_WIDTH = 10
FEWEST_INPUT_LINES = 7
MOST_PRINTED_LINES = 12

_COLOURS = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33}
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def as_json(results: Iterable[KataResult]) -> dict[str, Any]:
    return {"katas": [{"name": r.name, "steps": list(map(_step_json, r.steps))} for r in results]}


def _step_json(step: StepResult) -> dict[str, Any]:
    verdict = {"name": step.name, "status": step.status, "mistake": step.mistake}
    return verdict | {"message": str(step.message), "line": step.line, "output": step.output}


def facts(result: StepResult) -> list[Row]:
    """The failing call: its arguments, then its result."""
    return [*result.inputs, *((f"{YOU_GAVE}{label}", cells) for label, cells in result.returned)]


@dataclass(frozen=True)
class Terminal:
    colour: bool = False
    width: int = 80

    def paint(self, text: object, colour: str) -> str:
        return f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m" if self.colour else str(text)

    def heading(self, kata: Kata, statuses: Mapping[str, Status], title_width: int = 0) -> str:
        done, total = sum(status == "passed" for status in statuses.values()), len(kata.steps)
        full = BAR_WIDTH * done // total
        bar = self.paint("█" * full, "green") + self.paint("░" * (BAR_WIDTH - full), "dim")
        title = self.paint(f"{kata.number:02} {kata.title:{title_width or ''}}", "bold")
        return f"{title}  {bar}  {STEPS_DONE.format(done=done, total=total)}"

    def summary(self, kata: Kata, result: KataResult) -> str:
        """The heading, and a line per step."""
        lines = [self.heading(kata, result.statuses)]
        optional = {step.name for step in kata.steps if step.optional}
        width = max(len(step.name) for step in result.steps)
        for step in result.steps:
            notes = [STATUS[step.status], step.mistake, step.name in optional and OPTIONAL]
            note = ", ".join(str(note) for note in notes if note)
            lines.append(f"  {self._mark(step)} {step.name:{width}}  {note}")
        return "\n".join(lines)

    def first_failures(self, results: Mapping[Kata, KataResult]) -> list[str]:
        """The first failure in each kata that was tried; with none, the first step to write."""
        steps = [
            (kata, step) for kata in results for step in results[kata].steps if not step.passed
        ]
        tried: dict[Kata, StepResult] = {}
        for kata, step in steps:
            if step.status != "todo":
                tried.setdefault(kata, step)
        return [self.failure(kata, step) for kata, step in tried.items() or steps[:1]]

    def failure(
        self, kata: Kata, result: StepResult, file: str | None = None, height: int | None = None
    ) -> str:
        """One step that does not pass: where, on what, and what to think about.

        To fit in `height` lines, the middle of a long input is left out.
        """
        place = _near(kata.file) if file is None else file
        place += f":{result.line}" if result.line else ""
        title = f"{self._mark(result)} {self.paint(result.name, 'bold')}"
        gap = " " * max(2, min(self.width, 80) - 2 - len(result.name) - len(place))
        blocks = []
        if result.status == "todo":
            blocks.append(self.paragraph(_unwrapped(kata.statement(kata.step(result.name)))))
        blocks.append(self.paint(self.paragraph(result.message), "yellow"))
        if result.output:
            blocks.append(self._printed(result.output))
        table, words = self._table(facts(result)), "\n\n".join(blocks)
        room = max(FEWEST_INPUT_LINES, height - words.count("\n") - 3) if height else len(table)
        if len(table) > room:
            cut = self.paint(f"  {ALL_OF_IT.format(number=kata.number)}", "dim")
            table[room // 2 : -((room - 1) // 2)] = [cut]
        return "\n".join([title + gap + self.paint(place, "dim"), *table, "", words])

    def hints(self, step: Step, count: int) -> str:
        blocks = []
        for number, hint in enumerate(step.hints[:count], 1):
            title = self.paint(HINT.format(number=number, total=len(step.hints)), "bold")
            blocks.append(f"  {title}\n{self.paragraph(hint)}")
        return "\n\n".join(blocks)

    def paragraph(self, text: object) -> str:
        lines = spaced(_CONTROL.sub("?", str(text))).split("\n")
        wrapped = (wrap(line, self.width - 2, break_long_words=False) or [""] for line in lines)
        return indent("\n".join(part for parts in wrapped for part in parts), "  ").replace(
            GLUE, " "
        )

    def _mark(self, result: StepResult) -> str:
        marks = {"passed": ("✓", "green"), "todo": ("·", "dim")}
        return self.paint(*marks.get(result.status, ("✗", "red")))

    def _table(self, rows: list[Row]) -> list[str]:
        """Cells line up in columns; a row that is too long goes on under its first cell."""
        label_width = max((len(label) for label, _ in rows), default=0)
        columns = zip_longest(*(cells for _, cells in rows if len(cells) > 1), fillvalue="")
        widths = [max(map(len, column)) for column in columns]
        lines = []
        for label, cells in rows:
            line = f"  {label:{label_width}}"
            for cell, width in zip_longest(cells, widths[: len(cells)], fillvalue=0):
                if len(line) > label_width + 2 and len(line) + len(str(cell)) + 2 > self.width:
                    lines.append(line)
                    line = " " * (label_width + 2)
                line += f"  {cell:{width + 1}}"
            lines.append(line)
        return [_CONTROL.sub("?", line.rstrip()) for line in lines]

    def _printed(self, output: str) -> str:
        lines = [_CONTROL.sub("?", line) for line in output.splitlines()]
        if len(lines) > MOST_PRINTED_LINES:
            lines[MOST_PRINTED_LINES:] = ["…"]
        return "\n".join([f"  {self.paint(YOU_PRINTED, 'dim')}", *(f"  | {x}" for x in lines)])


def _unwrapped(statement: Text) -> str:
    """A docstring's prose was wrapped for an editor; its lists and examples keep their lines."""
    return re.sub(r"(?m)^(\S.*)(\n[^\s>-].*)+", lambda m: m[0].replace("\n", " "), str(statement))


def _near(path: Path) -> str:
    here = Path.cwd().resolve()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
