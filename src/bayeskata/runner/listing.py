"""A student's source, as the judge reads it: which definitions a step rests on."""

import ast
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from bayeskata.course import Step
from bayeskata.runner.edits import Node, Program, bound
from bayeskata.runner.results import Suspect
from bayeskata.runner.slips import Slip
from bayeskata.runner.student import Student

LONGEST_SOURCE = 100_000  # characters
LONGEST_QUOTE = 300


@dataclass(frozen=True)
class Listing:
    source: str
    harmless: bool = False  # it touches neither files nor the system

    @staticmethod
    def of(student: Student, step: Step) -> "Listing":
        request = {"function": step.name, "args": [], "seconds": step.seconds, "read": True}
        reply = student.call(request)
        source = reply.get("source")
        if isinstance(source, str) and len(source) <= LONGEST_SOURCE:
            return Listing(source, reply.get("harmless") is True)
        return Listing("")

    @cached_property
    def program(self) -> Program:
        return _program(self.source)

    @cached_property
    def definitions(self) -> dict[str, ast.stmt]:
        """The functions and the variables of the module. Of two with one name, the later."""
        found: dict[str, ast.stmt] = {}
        for node in self.program.tree.body:
            if isinstance(node, ast.FunctionDef):
                found[node.name] = node
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                found |= dict.fromkeys(bound(node), node)
        return found

    def reached(self, name: str, but: Collection[str] = ()) -> list[str]:
        """`name`, and the definitions that it uses, directly or through any but those in `but`."""
        names = [name] if name in self.definitions else []
        for user in names:  # which grows
            used = _free_names(self.definitions[user])
            names += [n for n in used if n in self.definitions and n not in (*names, *but)]
        return names

    def code(self, names: Collection[str]) -> str:
        """The bodies of those functions, with no docstring or comment."""
        nodes = (self.definitions.get(name) for name in names)
        functions = (node for node in nodes if isinstance(node, ast.FunctionDef))
        bodies = (f.body[ast.get_docstring(f) is not None :] for f in functions)
        return "\n".join(ast.unparse(statement) for body in bodies for statement in body)

    def at(self, node: Node, slip: Slip | None) -> Suspect:
        return replace(self.suspect(node.lineno), span=self.program.span(node), slip=slip)

    def suspect(self, line: int) -> Suspect:
        lines = self.source.split("\n")
        return Suspect(line, lines[line - 1][:LONGEST_QUOTE] if line <= len(lines) else "")


@lru_cache(4)
def _program(source: str) -> Program:
    try:
        return Program(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Program("")


@lru_cache(256)
def _free_names(definition: ast.stmt) -> list[str]:
    parts: list[ast.AST] = [definition]
    own: set[str] = set()
    if isinstance(definition, ast.FunctionDef):  # not its annotations
        parts = [*definition.body, *definition.args.defaults]
        own = {name for part in (definition.args, *parts) for name in bound(part)}
    nodes = [node for part in parts for node in ast.walk(part)]
    own -= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return list(dict.fromkeys(n.id for n in nodes if isinstance(n, ast.Name) and n.id not in own))
