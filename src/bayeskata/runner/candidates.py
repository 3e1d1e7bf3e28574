"""Which edits of a student's code to try first. Rarity counts halvings of an edit's chance."""

import ast
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache

from bayeskata.runner.edits import Edit, Node, bound
from bayeskata.runner.rules import BY_RARITY
from bayeskata.runner.search import Search
from bayeskata.runner.sorts import SEQUENCE, SET, Senseless, sort_of

RAREST = 18

# What each of these adds to the rarity of an edit's rule.
CHANGES_A_SORT = 4  # unless the code raises: then a sort may be the fault
LEAVES_A_VARIABLE_IDLE = 3
USES_AN_IDLE_VARIABLE = -4
ON_A_TELLTALE_LINE = -2


class Candidates:
    def __init__(self, search: Search, told: Collection[int]) -> None:
        definitions, sorts = search.definitions, search.sorts
        self._program, self._definitions = search.attempt.listing.program, definitions
        self._told, self._raises = told, bool(search.probe.calls[-1].fault)
        self._sorts = {
            node: {**sorts.get("", {}), **sorts.get(getattr(node, "name", ""), {})}
            for node in definitions
        }
        self._uses = {node: _uses(node) for node in definitions}

    def by_rarity(self) -> Iterator[tuple[int, list[Edit]]]:
        """Rare rules propose thousands of edits, so none is asked before its time."""
        waiting: dict[int, list[Edit]] = {}
        has_an_idle_variable = any(0 in uses.values() for uses in self._uses.values())
        lead = min(
            USES_AN_IDLE_VARIABLE * has_an_idle_variable, ON_A_TELLTALE_LINE * bool(self._told)
        )
        for level in range(lead, RAREST + 1):
            usual = level - lead
            for edit in self._program.edits(BY_RARITY.get(usual, ()), self._definitions):
                with suppress(Senseless):
                    rarity = max(level, usual + self._adjustment(edit))
                    waiting.setdefault(rarity, []).append(edit)
            yield level, waiting.pop(level, [])

    def _adjustment(self, edit: Edit) -> int:
        return (
            self._recasts(edit) * (1 if self._raises else CHANGES_A_SORT)
            + ON_A_TELLTALE_LINE * (edit.line in self._told)
            + self._idleness(edit)
        )

    def _recasts(self, edit: Edit) -> bool:
        known = self._sorts[edit.definition]
        new = sort_of(edit.change.new, known)
        try:
            old = sort_of(edit.change.old[0], known)
        except Senseless:  # which may be the very fault
            return False
        return bool(old and new and old[0] != new[0] and {old[0], new[0]} != {SET, SEQUENCE})

    def _idleness(self, edit: Edit) -> int:
        """Right code reads each of its variables."""
        uses, new = self._uses[edit.definition], edit.change.new
        gone = [name for node in edit.change.old for name in _read(node)]
        come = [name for node in (new if isinstance(new, list) else [new]) for name in _read(node)]
        if any(uses.get(name) == 0 for name in come):
            return USES_AN_IDLE_VARIABLE
        orphaned = any(uses.get(name) == gone.count(name) for name in gone if name not in come)
        return LEAVES_A_VARIABLE_IDLE * orphaned


def _uses(definition: ast.stmt) -> dict[str, int]:
    """How many times a function reads each of its variables."""
    if not isinstance(definition, ast.FunctionDef):
        return {}
    reads = Counter(name for statement in definition.body for name in _read(statement))
    variables = (name for node in ast.walk(definition) for name in bound(node))
    return {name: reads[name] for name in variables if name != "_"}


@lru_cache(4096)
def _read(node: Node) -> tuple[str, ...]:
    if isinstance(node, ast.Name):
        return () if isinstance(getattr(node, "ctx", None), ast.Store) else (node.id,)
    return tuple(name for child in ast.iter_child_nodes(node) for name in _read(child))
