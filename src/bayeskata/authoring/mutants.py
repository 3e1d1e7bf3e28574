"""How strong a kata's tests are: change its solution in one small way, and see if they notice."""

import ast
import tomllib
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import Any

from bayeskata.course import Course, Kata
from bayeskata.course.kata import functions
from bayeskata.runner.alarm import wall_alarm
from bayeskata.runner.session import Judge, in_session
from bayeskata.runner.student import IMPORT_SECONDS, LocalStudent

REQUIRED_SHARE = 0.95
MUTANT_SECONDS = 1

_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitOr: [ast.BitAnd],
    ast.BitAnd: [ast.BitOr],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.GtE],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.LtE],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
_BUILT_INS = {"min": "max", "max": "min", "any": "all", "all": "any"}


@dataclass(frozen=True)
class Mutant:
    function: str
    change: str
    source: bytes

    @property
    def name(self) -> str:
        return f"{self.function}: {self.change}"


@dataclass(frozen=True)
class Score:
    killed: int
    survivors: list[str]
    equivalent: int

    @property
    def total(self) -> int:
        return self.killed + len(self.survivors)

    @property
    def enough(self) -> bool:
        return self.killed >= REQUIRED_SHARE * self.total


def score(course: Course, kata: Kata) -> Score:
    """A survivor counts against the tests unless solutions/equivalent/NAME.toml argues for it."""
    solution = course.solution(kata)
    excuses = solution.parent / "equivalent" / f"{kata.name}.toml"
    equivalent = tomllib.loads(excuses.read_text("utf-8-sig")) if excuses.exists() else {}
    everyone = list(mutants(solution.read_bytes()))
    alive = in_session([kata], lambda judge: list(filter(partial(_lives, judge, kata), everyone)))
    survivors = [mutant.name for mutant in alive if not equivalent.get(mutant.name)]
    return Score(len(everyone) - len(alive), survivors, len(alive) - len(survivors))


def _lives(judge: Judge, kata: Kata, mutant: Mutant) -> bool:
    alarm = wall_alarm()

    def short_alarm(seconds: float) -> None:
        alarm(seconds if seconds == IMPORT_SECONDS else min(seconds, MUTANT_SECONDS))

    student = LocalStudent(kata.file, short_alarm, mutant.source)
    steps = sorted((step.name for step in kata.steps), key=lambda name: name != mutant.function)
    return all(result.passed for step in steps for result in judge.run(kata, student, 0, [step]))


def mutants(source: bytes) -> Iterator[Mutant]:
    module = ast.parse(source)
    for name, function in functions(module).items():
        for node in (node for statement in function.body for node in _code(statement)):
            before = ast.unparse(node)
            for field, value in _changes(node):
                original = copy(getattr(node, field))
                setattr(node, field, value)
                change, mutated = f"{before} -> {ast.unparse(node)}", ast.unparse(module)
                setattr(node, field, original)
                yield Mutant(name, f"{change}, line {_rank(node, function)}", mutated.encode())


def _rank(node: Any, function: ast.FunctionDef) -> int:
    """Lines count from the end of the docstring, so that rewording it renames no mutant."""
    start = function.body[1 if ast.get_docstring(function) else 0]
    return node.lineno - start.lineno + 1


def _code(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes that run: neither annotations nor error messages."""
    yield node
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns", "exc"):
            children = value if isinstance(value, list) else [value]
            yield from (n for child in children if isinstance(child, ast.AST) for n in _code(child))


def _changes(node: ast.AST) -> Iterator[tuple[str, object]]:
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (("op", other()) for other in _OPERATORS.get(type(op), []))
        case ast.Compare(ops=ops):
            for n, comparison in enumerate(ops):
                for other in _OPERATORS[type(comparison)]:
                    yield "ops", [*ops[:n], other(), *ops[n + 1 :]]
        case ast.UnaryOp(op=ast.USub()):
            yield "op", ast.UAdd()
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield "operand", ast.UnaryOp(ast.Not(), operand)
        case ast.Constant(value=bool(truth)):
            yield "value", not truth
        case ast.Constant(value=int(number)):
            yield from (("value", number + 1), ("value", number - 1))
        case ast.Name(id=name) if name in _BUILT_INS:
            yield "id", _BUILT_INS[name]
