"""A kata's verdicts, laid out on a terminal."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path

from bayeskata.course import Kata
from bayeskata.document import Block, Section, text
from bayeskata.document.spans import styled
from bayeskata.language import Text, joined
from bayeskata.runner.results import KataResult, Status, StepResult
from bayeskata.views.results import HINT, OPTIONAL, STEPS_DONE, explained, note

DOES_NOT_LOAD = Text("Your file does not load", "Votre fichier ne se charge pas")
ALL_OF_IT = Text("… (more: bayeskata {command})", "… (la suite : bayeskata {command})")

BAR_WIDTH = 10
SHORT_VALUE = 70
FEWEST_PRINTED_LINES = 3


@dataclass(frozen=True)
class Terminal:
    colour: bool = False
    width: int = 80

    def paint(self, words: object, colour: str) -> str:
        return text.paint(words, colour) if self.colour else str(words)

    def write(self, blocks: Iterable[Block]) -> str:
        return text.write(blocks, self.width, self.colour, indent=2)

    def heading(self, kata: Kata, statuses: Mapping[str, Status], title_width: int = 0) -> str:
        done, total = sum(status == "passed" for status in statuses.values()), len(kata.steps)
        full = BAR_WIDTH * done // total
        bar = self.paint("█" * full, "green") + self.paint("░" * (BAR_WIDTH - full), "dim")
        title = self.paint(f"{kata.number:02} {kata.title:{title_width or ''}}", "bold")
        return f"{title}  {bar}  {STEPS_DONE.format(done=done, total=total)}"

    def summary(self, kata: Kata, result: KataResult) -> str:
        """The heading, and a line per step: none if the file does not load."""
        lines = [self.heading(kata, result.statuses)]
        width = max(len(step.name) for step in result.steps)
        for step in (step for step in result.steps if not step.at_import):
            notes = joined([note(step), *[OPTIONAL] * kata.step(step.name).optional])
            lines.append(f"  {self._mark(step)} {step.name:{width}}  {notes}")
        return "\n".join(lines)

    def verdict(self, kata: Kata, result: StepResult, file: str | None = None) -> str:
        """One step: where, on what, and what to think about."""
        place = _near(kata.file) if file is None else file
        line = result.suspects[0].line if result.suspects else result.line
        place += f":{line}" if line else ""
        name = str(DOES_NOT_LOAD) if result.at_import else result.name
        gap = " " * max(2, min(self.width, 80) - 2 - len(name) - len(place))
        title = f"{self._mark(result)} {self.paint(name, 'bold')}{gap}{self.paint(place, 'dim')}"
        return f"{title}\n{self.write(explained(kata, result))}".rstrip()

    def fitted(self, kata: Kata, result: StepResult, height: int) -> str:
        """The verdict in so many lines."""
        more = str(ALL_OF_IT.format(command=f"check {kata.number}"))
        for shorter in _ever_shorter(result, more):
            if self.height(shown := self.verdict(kata, shorter)) <= height:
                return shown
        lines = [line for line in shown.split("\n") if line]
        gap = [self.paint(f"  {more}", "dim")]
        for kept in range(len(lines), 1, -1):
            shown = "\n".join(
                [*lines[: kept // 2], *gap * (kept < len(lines)), *lines[-((kept + 1) // 2) :]]
            )
            if self.height(shown) <= height:
                break
        return shown

    def height(self, shown: str) -> int:
        """A long line of code takes more than one line of the screen."""
        lines = re.sub("\x1b\\[\\d+m", "", shown).split("\n")
        return sum(max(1, ceil(len(line) / self.width)) for line in lines)

    def hint(self, blocks: Sequence[Block], number: int, total: int) -> str:
        title = styled("strong", HINT.format(number=number, total=total))
        return self.write([Section([title, blocks[0]], "tight"), *blocks[1:]])

    def cut(self, shown: str, height: int, command: str) -> str:
        lines, more = shown.split("\n"), self.paint(f"  {ALL_OF_IT.format(command=command)}", "dim")
        while self.height(shown) > height and lines:
            lines.pop()
            shown = "\n".join([*lines, more])
        return shown

    def _mark(self, result: StepResult) -> str:
        marks = {"passed": ("✓", "green"), "todo": ("·", "dim")}
        return self.paint(*marks.get(result.status, ("✗", "red")))


def worth_showing(results: Mapping[Kata, KataResult]) -> list[tuple[Kata, StepResult]]:
    """The first failure in each kata that was tried; with none, the first step to write."""
    steps = [(kata, step) for kata in results for step in results[kata].steps if not step.passed]
    tried: dict[Kata, StepResult] = {}
    for kata, step in steps:
        if step.status != "todo":
            tried.setdefault(kata, step)
    return list(tried.items()) or steps[:1]


def printing(result: KataResult) -> list[StepResult]:
    """The steps that pass and print. What the file prints as it loads comes with each of them."""
    return list({s.output: s for s in reversed(result.steps) if s.passed and s.output}.values())[
        ::-1
    ]


def _ever_shorter(result: StepResult, more: str) -> Iterator[StepResult]:
    """First go the long values and the later prints, then the inputs, from their middle."""
    yield result
    chain = [
        replace(f, values=[v for v in f.values if len(str(v)) < SHORT_VALUE]) for f in result.chain
    ]
    printed = result.output.splitlines()
    printed[FEWEST_PRINTED_LINES:] = ["…"] * (len(printed) > FEWEST_PRINTED_LINES)
    yield (result := replace(result, chain=chain, output="\n".join(printed)))
    inputs = result.inputs
    for kept in reversed(range(len(inputs))):
        rows = [*inputs[: (kept + 1) // 2], ("", [more]), *inputs[len(inputs) - kept // 2 :]]
        yield replace(result, inputs=rows)


def _near(path: Path) -> str:
    here = Path.cwd().resolve()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
