"""The edits, alone or two together, after which a step passes: the likeliest are tried first."""

import ast
from bisect import bisect
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from math import log2
from operator import attrgetter

from bayeskata.runner.candidates import Candidates
from bayeskata.runner.edits import Edit, Node
from bayeskata.runner.gate import Trial
from bayeskata.runner.headway import Headway, Sign
from bayeskata.runner.rules.parts import replacing
from bayeskata.runner.search import Answers, Edits, Search
from bayeskata.runner.slips import Slip

RIVALS = 2  # after a repair, edits this much rarer are still heard
TWICE = 3  # what it adds to a slip's rarity to be made again
WITHOUT_EFFECT = 1  # and to that of one of two edits, if alone it changes no result
MOST_EDITS_WEIGHED = 12
TELLING_ANSWER = 20  # characters: two edits that share so long an answer do the same thing

_COPIED = (Slip.OPERATOR, Slip.COMPARISON, Slip.BRACKETS, Slip.CONSTANT, Slip.NAME)
_rarity = attrgetter("rarity")

Try = tuple[Edits, int, Trial]  # with their rarity, and the test to meet first


@dataclass(frozen=True)
class _Half:
    """An edit that is not enough, and may be one of two."""

    edit: Edit
    rarity: int
    sign: Sign
    fails: Trial
    known: Answers = ()  # if they are those of a known mistake
    is_run: bool = True


class Repairs:
    def __init__(self, search: Search, told: Collection[int]) -> None:
        self._search, self._told, self._headway = search, told, Headway(search)
        self._singles: dict[Edit, int] = {}
        self._halves: dict[object, _Half] = {}
        self._tried: set[object] = set()

    def __iter__(self) -> Iterator[tuple[Edits, int]]:
        """Each with its rarity: one for each set of lines and kinds."""
        found: dict[object, int] = {}
        for level, singles in Candidates(self._search, self._told).by_rarity():
            if found and level > min(found.values()) + RIVALS:
                return
            for edits, rarity, first in self._tries(level, singles):
                place = frozenset((edit.line, edit.kind) for edit in edits)
                if len(edits) > 1 and found:
                    break
                if place not in found and self._passes(edits, rarity, first):
                    found[place] = level
                    yield edits, rarity

    def partial(self) -> list[Edit]:
        """The edits that came closest."""
        closer = [h for h in self._halves.values() if h.sign in (Sign.CLOSER, Sign.PASSES)]
        return self._headway.closest(half.edit for half in closer[:MOST_EDITS_WEIGHED])

    def _tries(self, level: int, singles: list[Edit]) -> Iterator[Try]:
        probe = self._search.probe
        for edit in singles:
            self._singles[edit] = level
            if self._search.reaches(edit):
                yield (edit,), level, probe
            else:
                self._halves[edit] = _Half(
                    edit, level + WITHOUT_EFFECT, Sign.NOTHING, probe, is_run=False
                )
        copied = [e for e, rarity in self._singles.items() if rarity + TWICE == level]
        yield from ((twins, level, probe) for twins in _twins(copied))
        yield from self._pairs(level)

    def _pairs(self, level: int) -> Iterator[Try]:
        """An edit that makes headway is likelier, by as much as few others make the same."""
        halves = sorted(self._halves.values(), key=_rarity)
        # Long code has more edits, and no more faults.
        crowding = log2(max(1, sum(2**-rarity for rarity in self._singles.values())))
        signs = Counter((half.sign, half.known) for half in halves if half.is_run)

        def rarity(half: _Half) -> float:
            surprise = log2(signs.total() / signs[half.sign, half.known])
            return max(0, half.rarity - surprise * (half.sign is not Sign.NOTHING))

        for first in sorted((half for half in halves if half.is_run), key=rarity):
            room = level - rarity(first) - crowding
            for second in halves[: bisect(halves, room, key=_rarity)]:
                yield (first.edit, second.edit), level, first.fails

    def _passes(self, edits: Edits, rarity: int, first: Trial) -> bool:
        if (texts := frozenset(edit.splice for edit in edits)) in self._tried or len(texts) < len(
            edits
        ):
            return False
        self._tried.add(texts)
        if not (applied := _merged(edits)):
            return False
        failure = self._search.failure(applied, first)
        if failure and len(edits) == 1 and (sign := self._headway.sign(failure)) is not Sign.SPOILS:
            [edit], answers = edits, failure.answers
            differs = sign is not Sign.NOTHING or failure.answers != self._search.unedited.answers
            telling = differs and len("".join(answers)) > TELLING_ANSWER
            effect = (edit.line, failure.trial, answers) if telling else edit
            rarity += WITHOUT_EFFECT * (not differs)
            known = answers if sign is Sign.KNOWN_MISTAKE else ()
            self._halves.setdefault(effect, _Half(edit, rarity, sign, failure.trial, known))
        return not failure


def _merged(edits: Edits) -> Edits:
    """Edits that lie apart, and do the same. None, if each would undo the other."""
    if len(edits) != 2 or _apart(*edits):
        return edits
    inner, outer = sorted(edits, key=lambda edit: edit.splice[1] - edit.splice[0])
    [node, *neighbours], around = inner.change.old, outer.change.new
    new = around if neighbours else replacing(around, {node: inner.change.new})
    return () if new is around else (replace(outer, change=outer.change._replace(new=new)),)


def _twins(candidates: list[Edit]) -> Iterator[Edits]:
    """The same slip twice, as when a line is copied or a rule is misremembered."""
    families: dict[object, list[Edit]] = {}
    for edit in candidates:
        if edit.kind in _COPIED:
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
