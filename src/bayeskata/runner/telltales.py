"""The lines that give themselves away, with no edit to try: by the code, or by how it fails."""

import ast
from collections.abc import Iterator

from bayeskata.runner.attempt import SPREADING, Attempt, lines_run
from bayeskata.runner.edits import Node, bound, lines_of
from bayeskata.runner.expected import expects_a_refusal
from bayeskata.runner.results import Fault, StepResult, Suspect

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
    return list(by_line.values()) or list(map(listing.suspect, lines))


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
    elif fault in (
        Fault.EXCEPTION,
        Fault.REFUSED,
        Fault.MEMORY,
        Fault.INPUT,
        Fault.EXIT,
        *SPREADING,
    ):
        # The student's own `raise` does what it should: the fault led up to it.
        if line and around and not isinstance(around[-1], ast.Raise) and not _passed_on(verdict):
            ill_served = verdict.chain and verdict.chain[-1].line != line  # in a sound function
            if ill_served or "KeyError" in verdict.message.en:
                yield from _where_made(around[-1], statements)
            yield line
    elif fault in (Fault.SIGNATURE, Fault.RENAMED) and line:
        yield line
    elif fault is Fault.RETURNED_ERROR:
        yield from (s.lineno for s in returns if "ValueError" in ast.unparse(s))
    elif (fault in _AT_THE_END or verdict.other_kind) and len(attempt.own_definitions) == 1:
        yield from _return_taken(attempt, returns)
    elif fault is Fault.NO_RETURN and not returns and _body(attempt):
        yield max(s.lineno for s in statements if s in _body(attempt))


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
    return list(lines) if len(lines) == 1 else []


def _where_made(call: Node, statements: list[Node]) -> list[int]:
    """The line just before a statement that makes one of its values."""
    used = {name.id for name in ast.walk(call) if isinstance(name, ast.Name)}
    givers = (s for s in statements if isinstance(s, ast.Assign | ast.For))
    makers = (s for s in givers if used & set(bound(getattr(s, "target", s))))
    return [s.lineno for s in makers if 0 < call.lineno - s.lineno <= MOST_LINES][-1:]


def _passed_on(verdict: StepResult) -> bool:
    """Whether a sound function refused what it was given, which may have been made anywhere."""
    own_words = verdict.chain and verdict.chain[-1].source.strip().startswith("raise")
    refused = verdict.fault is Fault.REFUSED and (own_words or "normalise" in verdict.message.en)
    return bool(refused) and not verdict.edge_only  # else it is this call that lacks a guard


def _body(attempt: Attempt) -> list[Node]:
    return list(ast.walk(attempt.listing.definitions[attempt.step.name]))


def _recursive_calls(attempt: Attempt) -> Iterator[int]:
    for name in attempt.own_definitions:
        for node in ast.walk(attempt.listing.definitions[name]):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == name:
                yield node.lineno
