"""The lines that a bad value comes from."""

import ast
import re

from bayeskata.runner.attempt import Attempt
from bayeskata.runner.differences import agree
from bayeskata.runner.edits import Node, bound, lines_of
from bayeskata.runner.expected import expectation
from bayeskata.runner.headway import MOST_TESTS_WEIGHED
from bayeskata.runner.results import StepResult
from bayeskata.runner.rules.parts import names_in

NEAR = 2  # lines


def where_made(verdict: StepResult, failing: Node, statements: list[Node]) -> list[int]:
    """The line that made a collection which lacks an item, or else a value just before."""
    last = verdict.chain[-1] if verdict.chain else None
    ill_served = last and last.line != verdict.line  # it is a sound function that raised
    if not (last and (ill_served or re.search("KeyError|IndexError", verdict.message.en))):
        return []
    givers = (s for s in statements if isinstance(s, ast.Assign | ast.For))
    made = {s.lineno: set(bound(getattr(s, "target", s))) for s in givers}
    before = [n for n in made if n < failing.lineno]
    spot = last.source[slice(*last.span)] if last.span and not ill_served else ""
    near = [n for n in before if failing.lineno - n <= NEAR and made[n] & names_in(failing)]
    return ([n for n in before if spot.partition("[")[0] in made[n]] or near)[-1:]


def behind_wrong_entries(attempt: Attempt, result: Node, statements: list[Node]) -> list[int]:
    """In `return a, b, c`, the lines that lead to a wrong entry and to no right one."""
    if not isinstance(result, ast.Tuple):
        return []
    wrong: set[int] = set()
    for trial in attempt.failed[:MOST_TESTS_WEIGHED]:
        due = expectation(trial, lambda value: isinstance(value, tuple))
        given = due and due.call.value
        if due and isinstance(given, tuple) and len(given) == len(due.value) == len(result.elts):
            wrong |= {n for n, entry in enumerate(given) if not agree(entry, due.value[n])}
    sources = dict(enumerate(_sources(entry, statements) for entry in result.elts))
    cleared = {line for n in sources.keys() - wrong for line in sources[n]}
    return sorted({line for n in wrong for line in sources[n]} - cleared)


def _sources(value: Node, statements: list[Node]) -> set[int]:
    """Any statement but an assignment may change whatever it mentions."""
    names, lines = names_in(value), set() if isinstance(value, ast.Name) else {value.lineno}
    for statement in (s for s in reversed(statements) if not isinstance(s, ast.Return)):
        assigned = set(bound(statement)) if isinstance(statement, ast.Assign) else None
        if names & (assigned or names_in(statement)):
            names |= names_in(statement)
            lines |= set(lines_of(statement))
    return lines
