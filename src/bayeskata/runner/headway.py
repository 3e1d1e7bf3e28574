"""What the edits that did not pass still tell: some come closer than others."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum, auto
from functools import cached_property
from typing import Any

from bayeskata.runner.codec import Inert, decode
from bayeskata.runner.differences import agree
from bayeskata.runner.edits import Edit
from bayeskata.runner.expected import Expectation, expectation
from bayeskata.runner.gate import Trial, record
from bayeskata.runner.search import Answers, Outcome, Search
from bayeskata.runner.values import plain, same, written

MOST_TESTS_WEIGHED = 6
LEAST_GAIN = 0.6  # of the wrong entries, on average over the failing tests

Path = tuple[object, ...]


class Sign(Enum):
    """What an edit does to the probe."""

    SPOILS = auto()  # it brings a new fault
    NOTHING = auto()
    GIVES_A_RESULT = auto()  # where there was a fault
    KNOWN_MISTAKE = auto()  # is all that is left
    CLOSER = auto()
    PASSES = auto()  # the assertion that failed, at least


class Headway:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._expected: dict[Trial, Expectation | None] = {}
        self._signs: dict[Answers, Sign] = {}

    def sign(self, failure: Outcome) -> Sign:
        probe = self._search.probe
        if failure.trial is not probe or len(failure.replies) > len(probe.calls):
            return Sign.PASSES
        if failure.answers not in self._signs:
            self._signs[failure.answers] = self._sign(failure)
        return self._signs[failure.answers]

    def _sign(self, failure: Outcome) -> Sign:
        before = failure.trial.calls[-1]
        if len(failure.replies) < len(failure.trial.calls):
            return Sign.SPOILS
        after = record(self._search.attempt.step, before.args, failure.replies[-1])
        if after.fault:
            return Sign.NOTHING if after.fault is before.fault else Sign.SPOILS
        if before.fault:
            return Sign.GIVES_A_RESULT
        if same(after.value, before.value):
            return Sign.NOTHING
        if any(same(after.value, wrong) for wrong in self._known_results):
            return Sign.KNOWN_MISTAKE
        return Sign.CLOSER if self._gain(failure) > 0 else Sign.NOTHING

    @cached_property
    def _known_results(self) -> list[Any]:
        attempt, found = self._search.attempt, []
        for mistake in (m for m in attempt.kata.mistakes if m.step == attempt.step.name):
            with suppress(Exception):  # a wrong computation need not cope with the edge cases
                found.append(mistake(*self._search.probe.calls[-1].arguments()))
        return found

    def closest(self, edits: Iterable[Edit]) -> list[Edit]:
        """Those that mend most of what is wrong, if that is enough, and break nothing."""
        gains = {edit: self._overall_gain(edit) for edit in edits}
        return [edit for edit, gain in gains.items() if gain == max(LEAST_GAIN, *gains.values())]

    def _overall_gain(self, edit: Edit) -> float:
        search = self._search
        trials = search.failing[:MOST_TESTS_WEIGHED]
        gain = sum(self._gain(search.outcome((edit,), trial)) for trial in trials) / len(trials)
        passing = (trial for trial in search.others if not trial.error)
        sound = gain >= LEAST_GAIN and all(search.outcome((edit,), t).passes for t in passing)
        return gain if sound else 0

    def _gain(self, outcome: Outcome) -> float:
        """The share of a test's wrong entries that an edit mends; less than 0 if it spoils one."""
        if outcome.passes:
            return 1
        if expected := self._expectation(outcome.trial):
            with suppress(Exception):  # no value, or one of another shape
                reply = outcome.replies[outcome.asked.index(expected.call.args)]
                before = _differing(expected.call.value, expected.value, expected)
                after = _differing(decode(reply["value"], Inert), expected.value, expected)
                # To give nothing at all would rid a result of its extra entries.
                due = before & dict(_entries(expected.value, expected)).keys() or before
                return len(due - after) / len(due) if after <= before else -0.5
        return 0

    def _expectation(self, trial: Trial) -> Expectation | None:
        if trial not in self._expected:
            found = expectation(trial, lambda _: True)
            whole = found and found.key is None and len(dict(_entries(found.value, found))) > 1
            self._expected[trial] = found if whole else None
        return self._expected[trial]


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
