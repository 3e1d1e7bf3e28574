"""Which lines of a student's code are at fault. With no good evidence, none is named."""

import ast
import warnings
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

from bayeskata.runner import patterns
from bayeskata.runner.attempt import Attempt
from bayeskata.runner.budget import Budget, OutOfTime
from bayeskata.runner.edits import LOOPS, Edit, Node, lines_of
from bayeskata.runner.repairs import Repairs
from bayeskata.runner.results import Fault, Mends, StepResult, Suspect
from bayeskata.runner.search import Edits, Search
from bayeskata.runner.slips import Slip
from bayeskata.runner.surprises import surprises
from bayeskata.runner.telltales import MOST_LINES, telltale

SHARE_TO_CONFIRM = 0.6  # of the budget, when the code or its error has given a line away already
SHARE_TO_FINISH = 0.15  # kept for rival repairs, or for the edits that came closer
RIVAL = 1 / 4  # a second line is shown if it is this likely, next to the first
FAR_FETCHED = 8  # a repair this rare may only hide a fault that lies elsewhere


def locate(attempt: Attempt, verdict: StepResult, budget: Budget) -> StepResult:
    if verdict.passed or verdict.mistake or verdict.at_import or not attempt.own_definitions:
        return verdict
    found = [] if verdict.because else telltale(attempt, verdict)
    if attempt.listing.harmless and not verdict.only_because and verdict.fault is not Fault.CRASH:
        budget.allow(SHARE_TO_CONFIRM if found or verdict.because else 1 - SHARE_TO_FINISH)
        # An expression may be too deep to edit; and a warning about an edit would give it away.
        with suppress(RecursionError), warnings.catch_warnings(action="ignore"):
            found = _Inquiry(attempt, budget, found).suspects(verdict) or found
    if budget.cancelled():
        return verdict
    if verdict.because:
        return replace(
            verdict,
            only_because=verdict.only_because or _mends_another(attempt, verdict.because, found),
        )
    return replace(verdict, suspects=found[:MOST_LINES])


def _mends_another(attempt: Attempt, step: str, found: list[Suspect]) -> bool:
    """Whether every test would pass after a change to that other step alone."""
    nodes = [attempt.listing.definitions[name] for name in attempt.listing.reached(step)]
    lines = {n for node in nodes for n in lines_of(node)}
    there = [suspect.mends for suspect in found if suspect.line in lines]
    return "all" in there or there.count("together") == len(found) > 0


class _Inquiry:
    def __init__(self, attempt: Attempt, budget: Budget, told: list[Suspect]) -> None:
        self._attempt, self._listing = attempt, attempt.listing
        self._told = {suspect.line: suspect for suspect in told}
        self._budget, self._search = budget, Search(attempt, budget)
        self._odd: dict[int, Suspect] = {}  # less sure: it may only be where a fault shows

    def suspects(self, verdict: StepResult) -> list[Suspect]:
        with suppress(OutOfTime):
            if (outside := self._outside_the_body()) or verdict.status == "todo":
                return outside
            if edit := next(surprises(self._search), None):
                self._odd[edit.line] = self._listing.at(edit.change.at, edit.kind)
        repairs, found = Repairs(self._search, [*self._told, *self._odd]), {}
        with suppress(OutOfTime):
            for edits, rarity in repairs:
                found[edits] = rarity
                self._budget.allow_at_most(SHARE_TO_FINISH)
        if found:
            return self._chosen(found)
        self._budget.allow(SHARE_TO_FINISH)
        with suppress(OutOfTime):
            return [] if self._told else list(self._odd.values()) or self._closer(repairs)
        return []

    def _closer(self, repairs: Repairs) -> list[Suspect]:
        lines = {edit.line for edit in repairs.partial()}
        return [replace(self._listing.suspect(n), mends="some") for n in lines if len(lines) == 1]

    def _outside_the_body(self) -> list[Suspect]:
        """No edit would find a right `def` that another hides, or state left by an earlier call."""
        search, program = self._search, self._listing.program
        for first, last in patterns.hidden(program, self._attempt.own_definitions):
            if not search.failure((), search.probe, first):
                return [self._listing.at(last, Slip.HIDDEN)]
        kept = list(patterns.kept_between_calls(search.definitions))
        if kept and not search.failure((), search.probe):
            return [self._listing.at(node, slip) for slip, node in kept[:1]]
        return []

    def _chosen(self, repairs: dict[Edits, int]) -> list[Suspect]:
        best = min(repairs, key=repairs.__getitem__)
        mends: Mends = "all" if len(best) == 1 else "together"
        if mends == "all":
            edits = [edit for repair in repairs if len(repair) == 1 for edit in repair]
            plain = [e for e in edits if e.line in self._told and self._told[e.line].slip]
            lines = _likeliest({edit: repairs[edit,] for edit in plain or edits})
        else:
            edits, lines = list(best), sorted({edit.line for edit in best})[:MOST_LINES]
        found = [self._suspect([e for e in edits if e.line == n], mends) for n in lines]
        if repairs[best] >= FAR_FETCHED and self._told and self._told.keys().isdisjoint(lines):
            found = [replace(found[0], mends=""), self._told[max(self._told)]]
        return sorted(found, key=lambda suspect: suspect.line)

    def _suspect(self, here: list[Edit], mends: Mends) -> Suspect:
        """The kind of slip is told only if every repair of the line agrees on it."""
        kinds = {_slip(edit) for edit in here}
        told = (self._odd | self._told).get(here[0].line)
        narrowest = min(here, key=lambda edit: edit.span[1] - edit.span[0])
        kinds = kinds & {Slip.RETURN_IN_LOOP} or kinds
        clear = (told.slip if told else None) or (kinds.pop() if len(kinds) == 1 else None)
        return replace(self._listing.at(narrowest.change.at, clear), mends=mends)


def _likeliest(rarities: dict[Edit, int]) -> list[int]:
    """Each repair lends its chance to its line."""
    chances = defaultdict[int, float](float)
    for edit, rarity in rarities.items():
        chances[edit.line] += 2**-rarity
    ranked = sorted(chances, key=lambda line: (-chances[line], -line))[:MOST_LINES]
    return [line for line in ranked if chances[line] >= RIVAL * chances[ranked[0]]]


def _slip(edit: Edit) -> Slip:
    old: Node = edit.change.old[0]
    moved_out = edit.kind is Slip.INDENTATION and len(edit.change.old) == 1
    if moved_out and isinstance(old, LOOPS) and isinstance(edit.change.at, ast.Return):
        return Slip.RETURN_IN_LOOP
    moved_in = edit.kind is Slip.PLACE and isinstance(old, ast.Assign)
    return Slip.NEVER_RESET if moved_in else edit.kind
