"""Which lines of a student's code are at fault. With no good evidence, none is named."""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from bayeskata.runner import additions, edits, patterns
from bayeskata.runner.attempt import Attempt
from bayeskata.runner.budget import Budget, OutOfTime
from bayeskata.runner.edits import Edit, Node, Rule, lines_of
from bayeskata.runner.headway import Headway
from bayeskata.runner.results import Fault, Mends, StepResult, Suspect
from bayeskata.runner.search import Edits, Search
from bayeskata.runner.slips import Slip
from bayeskata.runner.telltales import MOST_LINES, telltale

SHARE_TO_CONFIRM = 0.3  # of the budget, when the code or its error has given a line away already
SHARE_TO_FINISH = 0.15  # kept for rival repairs, or for the edits that came closer
MOST_FIRST_EDITS = 2

# Such an edit may hide a fault that lies elsewhere, so any other kind is believed first.
_BLUNT = [Slip.EXTRA_STATEMENT, Slip.EXTRA_PART, Slip.CONDITION, Slip.ITEMS, Slip.VALUE]
_BLUNT += [Slip.OFF_BY_ONE, Slip.COMPLEMENT, Slip.INVERSE, Slip.SIGN, Slip.MISSING_STEP]
_BLUNT += [Slip.OVERWRITTEN, Slip.SHARED, Slip.MISSING_FACTOR]
_MENDS: dict[int, Mends] = {1: "all", 2: "together"}  # by the number of edits
# Tried two at a time, in this order.
_FREQUENT = [Slip.OPERATOR, Slip.COMPARISON, Slip.SWAPPED, Slip.BRACKETS, Slip.ACCUMULATION]
_FREQUENT += [Slip.CONSTANT, Slip.INDENTATION, Slip.COMPLEMENT, Slip.NAME, Slip.EXTRA_PART]
_FREQUENT += [Slip.SIGN]


def locate(attempt: Attempt, verdict: StepResult, budget: Budget) -> StepResult:
    if verdict.passed or verdict.mistake or verdict.at_import or not attempt.own_definitions:
        return verdict
    found = [] if verdict.because else telltale(attempt, verdict)
    if attempt.listing.harmless and not verdict.only_because and verdict.fault is not Fault.CRASH:
        budget.allow(SHARE_TO_CONFIRM if found or verdict.because else 1 - SHARE_TO_FINISH)
        with suppress(RecursionError):  # an expression too deep to edit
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
    return bool(found) and all(s.mends in ("all", "together") and s.line in lines for s in found)


class _Inquiry:
    def __init__(self, attempt: Attempt, budget: Budget, told: list[Suspect]) -> None:
        self._attempt, self._listing, self._told = attempt, attempt.listing, told
        self._budget, self._search = budget, Search(attempt, budget)
        self._headway = Headway(self._search)
        self._repairs: list[Edits] = []

    def suspects(self, verdict: StepResult) -> list[Suspect]:
        with suppress(OutOfTime):
            if found := self._outside_the_body():
                return found
            if verdict.status == "todo":
                return []
            for candidates in self._rounds(any_sort=bool(self._told)):
                for repair in self._search.repairs(candidates):
                    self._repairs.append(repair)
                    self._budget.allow_at_most(SHARE_TO_FINISH)
                if self._repairs:
                    break
        if self._repairs:
            return self._chosen()
        self._budget.allow(SHARE_TO_FINISH)
        with suppress(OutOfTime):
            return [] if self._told else self._nearest()
        return []

    def _outside_the_body(self) -> list[Suspect]:
        """No edit would find a right `def` that another hides, or state left by an earlier call."""
        search, program = self._search, self._listing.program
        for first, last in patterns.hidden(program, self._attempt.own_definitions):
            if search.passes_all(first):
                return [self._listing.at(last, Slip.HIDDEN)]
        kept = list(patterns.kept_between_calls(search.definitions))
        if kept and search.passes_all():
            return [self._listing.at(node, slip) for slip, node in kept[:1]]
        return []

    def _rounds(self, any_sort: bool) -> Iterator[Iterable[Edits]]:
        """The likeliest edits first. A round is seen to its end, to hear of every line."""
        search = self._search
        another_word, another_expression = additions.borrowing(self._listing.program)
        first = (*edits.FIRST_TIER, *additions.SLIGHT, another_word, edits.number_changed)
        likely, unlikely = search.edits(first)
        yield _alone(likely)
        yield _twins(likely)
        seconds = [edit for edit in likely if edit.kind not in (Slip.SHARED, Slip.FUNCTION)]
        later: list[list[Rule]] = [
            [additions.wrapped],
            [additions.filtered],
            [additions.replaced_by_a_name, edits.scaled],
            [another_expression, additions.combined_with_a_name, additions.statement_added],
        ]
        if isinstance(search.probe.calls[-1].value, set | list):
            later[:2] = later[1::-1]
        if search.probe.calls[-1].fault or not search.is_ordinary(search.probe):
            later[0].append(additions.guarded)
        for rules in later:
            more, recast = search.edits(rules)
            unlikely += recast
            yield _alone(more + (unlikely if any_sort else []))
            for _, start in self._headway.closer()[:MOST_FIRST_EDITS]:
                yield ((start, edit) for edit in seconds if _apart(start, edit))
        yield _alone(unlikely)
        useful = {str(o.answers): o.edits[0] for o in reversed(search.outcomes) if o.answers}
        frequent = [edit for edit in reversed(useful.values()) if edit.kind in _FREQUENT]
        pairs = (pair for pair in combinations(frequent, 2) if _apart(*pair))
        yield sorted(pairs, key=lambda pair: sum(_FREQUENT.index(edit.kind) for edit in pair))

    def _chosen(self) -> list[Suspect]:
        told = {suspect.line: suspect for suspect in self._told}
        least = min(map(self._doubt, self._repairs))
        best = [repair for repair in self._repairs if self._doubt(repair) == least]
        mends = _MENDS.get(len(best[0]), "")
        chosen = [repair[0] for repair in best] if mends == "all" else list(best[0])
        lines = self._likeliest({edit.line for edit in chosen})
        found = [
            self._suspect([e for e in chosen if e.line == n], mends, told.get(n)) for n in lines
        ]
        if least[1] and told and told.keys().isdisjoint(lines):  # it may only hide that failure
            found = [replace(found[0], mends=""), self._told[-1]]
        return sorted(found, key=lambda suspect: suspect.line)

    def _doubt(self, repair: Edits) -> tuple[bool, bool]:
        edit = repair[0]
        gave_itself_away = any(edit.line == suspect.line for suspect in self._told if suspect.slip)
        return not gave_itself_away, edit.kind in _BLUNT or edit.after == "-1"

    def _likeliest(self, lines: set[int]) -> list[int]:
        """Those nearest to where it failed; failing that, those that most edits mend."""
        support = Counter(repair[0].line for repair in self._repairs)
        if self._told:
            return sorted(lines, key=lambda line: abs(line - self._told[-1].line))[:MOST_LINES]
        return sorted(lines, key=lambda line: (-support[line], -line))[:MOST_LINES]

    def _nearest(self) -> list[Suspect]:
        closer = self._headway.closer()
        best = [edit for gain, edit in closer if gain == closer[0][0]]
        lines = {edit.line for edit in best}
        return [replace(self._listing.suspect(n), mends="some") for n in lines if len(lines) == 1]

    def _suspect(self, here: list[Edit], mends: Mends, told: Suspect | None) -> Suspect:
        """The kind of slip is told only if every repair of the line agrees on it."""
        kinds = {_slip(edit) for edit in here}
        narrowest = min(here, key=lambda edit: edit.span[1] - edit.span[0])
        kinds = kinds & {Slip.RETURN_IN_LOOP} or kinds
        clear = (told.slip if told else None) or (kinds.pop() if len(kinds) == 1 else None)
        return replace(self._listing.at(narrowest.change.at, clear), mends=mends)


def _slip(edit: Edit) -> Slip:
    old: Node = edit.change.old[0]
    moved_out = edit.kind is Slip.INDENTATION and len(edit.change.old) == 1
    if moved_out and isinstance(old, edits.LOOPS) and isinstance(edit.change.at, ast.Return):
        return Slip.RETURN_IN_LOOP
    moved_in = edit.kind is Slip.PLACE and isinstance(old, ast.Assign)
    return Slip.NEVER_RESET if moved_in else edit.kind


def _alone(candidates: list[Edit]) -> Iterator[Edits]:
    return ((edit,) for edit in candidates)


def _twins(candidates: list[Edit]) -> Iterator[Edits]:
    """The same slip twice, as when a line is copied or a rule is misremembered."""
    families: dict[object, list[Edit]] = {}
    for edit in candidates:
        if edit.kind in (Slip.OPERATOR, Slip.COMPARISON, Slip.BRACKETS, Slip.CONSTANT, Slip.NAME):
            old, new = edit.change.old[0], edit.change.new
            families.setdefault((edit.kind, _head(old), _head(new)), []).append(edit)
    for family in families.values():
        yield from (pair for pair in combinations(family[:4], 2) if _apart(*pair))
        if len(family) > 2 and all(_apart(*pair) for pair in combinations(family, 2)):
            yield tuple(family)


def _head(node: Node) -> object:
    """What an edit of one node changes in it."""
    operators = [getattr(node, "op", None), *getattr(node, "ops", ())]
    word = node.value if isinstance(node, ast.Constant) else getattr(node, "id", None)
    return word, frozenset(map(type, operators))


def _apart(one: Edit, other: Edit) -> bool:
    return one.splice[1] <= other.splice[0] or other.splice[1] <= one.splice[0]
