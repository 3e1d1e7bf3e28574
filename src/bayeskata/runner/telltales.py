"""The lines that give themselves away, with no edit to try: by the code, or by how it fails."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from bayeskata.runner.attempt import RAISED, SPREADING, Attempt, lines_run
from bayeskata.runner.edits import Node, lines_of
from bayeskata.runner.errors import is_deliberate
from bayeskata.runner.expected import expects_a_refusal
from bayeskata.runner.results import Fault, StepResult, Suspect
from bayeskata.runner.rules.parts import names_in
from bayeskata.runner.sources import behind_wrong_entries, where_made

MOST_LINES = 2


def telltale(attempt: Attempt, verdict: StepResult) -> list[Suspect]:
    listing = attempt.listing
    if verdict.status == "todo":
        return []
    recognised = [listing.at(node, slip) for slip, node in attempt.recognised]
    statements = [
        site.node
        for definition in attempt.own_code
        for site in listing.program.sites(definition)
        if isinstance(site.node, ast.stmt) and not isinstance(site.node, _INERT)
    ]
    lines = list(_by_the_failure(attempt, verdict, statements))[:MOST_LINES]
    # Where a line or two do all the work, a wrong result can come from no other.
    guards = [node for guard in _guards(statements) for node in ast.walk(guard)]
    working = {n for s in statements if s not in guards for n in lines_of(s)}
    if not lines and len(working) <= MOST_LINES and not (guards and verdict.fault):
        lines = sorted(working)
    by_line = {suspect.line: suspect for suspect in recognised}
    spans = {frame.line: frame.span for frame in verdict.chain if verdict.fault in RAISED}
    return list(by_line.values()) or [replace(listing.suspect(n), span=spans.get(n)) for n in lines]


_INERT = (ast.FunctionDef, ast.Import, ast.ImportFrom, ast.Pass)
_AT_THE_END = (Fault.NOT_DATA, Fault.RETURNED_ERROR, Fault.DOTS, Fault.BOOL)


def _by_the_failure(attempt: Attempt, verdict: StepResult, statements: list[Node]) -> Iterator[int]:
    fault, line = verdict.fault, verdict.line
    around = [s for s in statements if line in lines_of(s)]
    returns = [s for s in statements if isinstance(s, ast.Return) and s in _body(attempt)]
    guards = [guard for guard in _guards(statements) if line not in lines_of(guard)]
    if guards and all(map(expects_a_refusal, attempt.failed)):  # one lets a case through
        yield from (guard.lineno for guard in guards)
    elif fault is Fault.TIMEOUT:
        lines = {frame.line for frame in verdict.chain} | {line or 0}
        loops = [s for s in statements if isinstance(s, ast.While)]
        yield from (s.lineno for s in loops if lines & set(lines_of(s)))
    elif fault is Fault.RECURSION:
        yield from _recursive_calls(attempt)
    elif fault in (*RAISED, Fault.MEMORY, Fault.INPUT, Fault.EXIT, *SPREADING):
        # The student's own `raise` does what it should: the fault led up to it.
        if line and around and not isinstance(around[-1], ast.Raise) and not _passed_on(verdict):
            yield from where_made(verdict, around[-1], statements)
            yield line
        elif line and not around and fault is Fault.EXCEPTION:  # an earlier step, on a new case
            yield line
    elif fault in (Fault.SIGNATURE, Fault.RENAMED) and line:
        yield line
    elif fault is Fault.RETURNED_ERROR:
        yield from (s.lineno for s in returns if "ValueError" in ast.unparse(s))
    elif fault in _AT_THE_END or verdict.other_kind:
        yield from _return_taken(attempt, returns)
    elif fault is Fault.NO_RETURN and not returns and _body(attempt):
        yield max(s.lineno for s in statements if s in _body(attempt))
    elif not fault and len(returns) == 1:
        behind = behind_wrong_entries(attempt, returns[0].value, statements)
        yield from behind if len(behind) <= MOST_LINES else ()


def _guards(statements: list[Node]) -> list[Node]:
    """The `if` and `except` clauses that raise."""
    handlers = (h for s in statements if isinstance(s, ast.Try) for h in s.handlers)
    tests = (s for s in statements if isinstance(s, ast.If) and not s.orelse)
    clauses: list[Node] = [*handlers, *tests]
    return [clause for clause in clauses if isinstance(clause.body[0], ast.Raise)]


def _return_taken(attempt: Attempt, returns: list[Node]) -> list[int]:
    lines = {statement.lineno for statement in returns}
    if len(lines) > 1:
        lines &= lines_run(attempt.traced(attempt.failed[0].calls[-1]))
    taken = [statement for statement in returns if statement.lineno in lines]
    helpers = set(attempt.own_definitions[1:])
    handed_on = any(isinstance(s.value, ast.Name) or names_in(s) & helpers for s in taken)
    return list(lines) if len(lines) == 1 and not (helpers and handed_on) else []


def _passed_on(verdict: StepResult) -> bool:
    """Whether a sound function refused what it was given, which may have been made anywhere."""
    refused = verdict.fault is Fault.REFUSED and is_deliberate(verdict.chain, verdict.message.en)
    return refused and not verdict.edge_only  # else it is this call that lacks a guard


def _body(attempt: Attempt) -> list[Node]:
    return list(ast.walk(attempt.listing.definitions[attempt.step.name]))


def _recursive_calls(attempt: Attempt) -> Iterator[int]:
    for name in attempt.own_definitions:
        for node in ast.walk(attempt.listing.definitions[name]):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == name:
                yield node.lineno
