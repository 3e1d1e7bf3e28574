"""What the edits that did not pass still tell: some come closer than others."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from bayeskata.runner.codec import decode
from bayeskata.runner.differences import agree
from bayeskata.runner.edits import Edit
from bayeskata.runner.expected import Expectation, expectation
from bayeskata.runner.gate import Trial
from bayeskata.runner.search import Outcome, Search
from bayeskata.runner.values import plain, written

MOST_TESTS_WEIGHED = 6
MOST_EDITS_WEIGHED = 12
LEAST_GAIN = 0.4  # of the wrong entries, on average over the failing tests

Path = tuple[object, ...]


class Headway:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._expected: dict[int, Expectation | None] = {}
        self._gains: dict[int, float] = {}

    def closer(self) -> list[tuple[float, Edit]]:
        """The edits that mend some of what is wrong and break nothing, the best first."""
        search = self._search
        gains = [(self._gain(search.probe, outcome), outcome) for outcome in search.outcomes]
        hopeful = sorted((pair for pair in gains if pair[0] > 0), key=lambda pair: -pair[0])
        # Edits of one line with one result are as good as each other.
        unlike = {
            (o.edits[0].line, str(o.answers), o.edits[0].kind): o for _, o in reversed(hopeful)
        }
        edits = [outcome.edits[0] for outcome in reversed(unlike.values())][:MOST_EDITS_WEIGHED]
        weighed = [(self._overall_gain(edit), edit) for edit in edits]
        return sorted(
            (pair for pair in weighed if pair[0] >= LEAST_GAIN), key=lambda pair: -pair[0]
        )

    def _overall_gain(self, edit: Edit) -> float:
        search = self._search
        if id(edit) not in self._gains:
            trials = search.failing[:MOST_TESTS_WEIGHED]
            gain = sum(self._gain(t, search.outcome((edit,), t)) for t in trials) / len(trials)
            passing = (trial for trial in search.others if not trial.error)
            sound = gain >= LEAST_GAIN and all(search.outcome((edit,), t).passes for t in passing)
            self._gains[id(edit)] = gain if sound else 0
        return self._gains[id(edit)]

    def _gain(self, trial: Trial, outcome: Outcome) -> float:
        """The share of a test's wrong entries that an edit mends; less than 0 if it spoils one."""
        if outcome.passes:
            return 1
        if expected := self._expectation(trial):
            with suppress(Exception):  # no value, or one of another shape
                before = _differing(expected.call.value, expected.value, expected)
                after = _differing(self._value(trial, outcome), expected.value, expected)
                return 1 - len(after) / len(before) if after <= before else -0.5
        return 0

    def _value(self, trial: Trial, outcome: Outcome) -> Any:
        expected = self._expectation(trial)
        assert expected and outcome.answers
        return decode(outcome.answers[[c is expected.call for c in trial.calls].index(True)])

    def _expectation(self, trial: Trial) -> Expectation | None:
        if id(trial) not in self._expected:
            found = expectation(trial, lambda _: True)
            whole = found and found.key is None and len(dict(_entries(found.value, found))) > 1
            self._expected[id(trial)] = found if whole else None
        return self._expected[id(trial)]


def _differing(given: Any, due: Any, expected: Expectation) -> set[Path]:
    ours, theirs = dict(_entries(due, expected)), dict(_entries(given, expected))
    both = ours.keys() & theirs.keys()
    return (ours.keys() ^ theirs.keys()) | {p for p in both if not agree(theirs[p], ours[p])}


def _entries(value: Any, expected: Expectation, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    value = plain(value)
    unordered = isinstance(value, list) and not (path or expected.ordered)
    if isinstance(value, set | frozenset) or unordered:
        yield from (((*path, written(item)), True) for item in value)
    elif isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _entries(item, expected, (*path, key))
    else:
        yield path, value
