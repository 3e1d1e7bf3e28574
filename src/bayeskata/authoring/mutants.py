"""How strong a kata's tests are: make one beginner's slip in its solution, and see if they notice.

A slip must fail the step that holds it, and must do so whatever the seed.
"""

import ast
import signal
import tomllib
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from time import process_time
from typing import Any

from bayeskata.authoring.verify import parsed
from bayeskata.course import Course, Kata, Step
from bayeskata.course.kata import functions
from bayeskata.language import Refusal, Text, located
from bayeskata.runner.alarm import RING_AGAIN_SECONDS, ring, wall_alarm
from bayeskata.runner.edits import Edit, Program
from bayeskata.runner.rules import MUTATIONS
from bayeskata.runner.session import Judge, in_session
from bayeskata.runner.student import FunctionStudent, LocalStudent

REQUIRED_SHARE = 0.95
SEEDS = range(20)
SHORTEST_LIMIT, SLOWER = 0.25, 3  # seconds of CPU; times what the solution takes for the step
LONGEST_CHANGE = 100  # characters, in a mutant's name

UNSOUND = Text(
    "The solution fails `{step}`: run verify without --mutants first.",
    "Le corrigé échoue à `{step}` : lancez d’abord verify sans --mutants.",
)


@dataclass
class Tally:
    killed: int = 0
    equivalent: list[str] = field(default_factory=list)
    survivors: dict[str, int] = field(default_factory=dict)  # with how many seeds each passes on

    @property
    def total(self) -> int:
        return self.killed + len(self.survivors)

    @property
    def enough(self) -> bool:
        by_luck = any(passes < len(SEEDS) for passes in self.survivors.values())
        return self.killed >= REQUIRED_SHARE * self.total and not by_luck


def mutants(course: Course, kata: Kata) -> dict[str, Edit]:
    """By name, each slip in the functions that a student has to write."""
    parsed(course.solution(kata), course)  # a missing or broken file is refused by name
    program = Program(course.solution(kata).read_text("utf-8-sig"))
    given = functions(parsed(kata.file, course)).keys() - {step.name for step in kata.steps}
    written = [node for name, node in functions(program.tree).items() if name not in given]
    found, seen, namesakes = {}, set(), Counter[str]()
    for edit in program.edits(MUTATIONS, written):
        if edit.after != edit.before and edit.splice not in seen:
            seen.add(edit.splice)
            namesakes[name := _name(edit)] += 1
            found[name if namesakes[name] == 1 else f"{name} ({namesakes[name]})"] = edit
    return found


def _name(edit: Edit) -> str:
    """Lines count from the end of the docstring, so that rewording it renames no mutant."""
    function = edit.definition
    start = function.body[1 if ast.get_docstring(function) else 0]
    change = f"{edit.before} -> {edit.after}"
    if "\n" in change or len(change) > LONGEST_CHANGE:
        part = ast.unparse(edit.change.at).partition("\n")[0][: LONGEST_CHANGE // 2]
        change = f"{part} [{edit.kind.replace('_', ' ')}]"
    return f"{edit.function}: {change}, line {edit.line - start.lineno + 1}"


def equivalents(course: Course, kata: Kata) -> dict[str, Any]:
    """The mutants that change no result, each with the author's reason."""
    path = course.solution(kata).parent / "equivalent" / f"{kata.name}.toml"
    try:
        return tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise Refusal(located(path, error)) from None


def score(course: Course, kata: Kata, tried: dict[str, Edit]) -> Tally:
    """A survivor counts against the tests unless solutions/equivalent/NAME.toml argues for it."""
    work = partial(_score, kata, course.solution(kata), tried, equivalents(course, kata))
    with warnings.catch_warnings(action="ignore"):  # Python and sympy find much to say of a mutant
        return in_session([kata], work, private=True)


def _score(
    kata: Kata, solution: Path, tried: dict[str, Edit], excused: dict[str, Any], judge: Judge
) -> Tally:
    limits = {step: _limit(judge, kata, step, solution) for step in kata.steps}
    alarms = {step: wall_alarm(partial(_cpu_alarm, limits[step])) for step in kata.steps}
    module: dict[str, Any] = {"__name__": __name__}
    exec(solution.read_bytes(), module)
    found = Tally()
    for name, edit in tried.items():
        original = module[edit.function]
        try:
            exec(edit.program.bare(edit.definition, [edit]), module)
        except Exception:  # such as `continue` outside a loop: nobody would hand that in
            continue
        # A slip in a helper may show in any step.
        steps = [step for step in kata.steps if step.name == edit.function] or kata.steps
        students = {step: FunctionStudent(module, alarms[step]) for step in steps}
        seeds = SEEDS[:1] if excused.get(name) else SEEDS
        passes = sum(_outcomes(judge, kata, students, seeds))
        module[edit.function] = original
        if not passes:
            found.killed += 1
        elif excused.get(name):
            found.equivalent.append(name)
        else:
            found.survivors[name] = passes
    return found


def _outcomes(
    judge: Judge, kata: Kata, students: dict[Step, FunctionStudent], seeds: Sequence[int]
) -> Iterator[bool]:
    """Whether it passes, seed after seed. Failing a test that draws nothing settles them all."""
    for seed in seeds:
        failed = next((s for s in students if not judge.passes(kata, students[s], s, seed)), None)
        if failed and not judge.trials[kata, failed][-1].drawn:
            return
        yield not failed


def _limit(judge: Judge, kata: Kata, step: Step, solution: Path) -> float:
    student = LocalStudent(solution)
    if not judge.passes(kata, student, step, 0):  # this run also imports what the step needs
        raise Refusal(UNSOUND.format(step=step.name))
    start = process_time()
    judge.passes(kata, student, step, 1)
    return max(SHORTEST_LIMIT, SLOWER * (process_time() - start))


def _cpu_alarm(limit: float, seconds: float) -> None:
    """Cuts an endless loop short. On a busy machine, a short limit on the clock would kill more."""
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGPROF, ring)
        signal.setitimer(signal.ITIMER_PROF, min(seconds, limit), RING_AGAIN_SECONDS)
