"""Examiners at work side by side, each replaced if a student's result is the end of it."""

import json
import os
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from bayeskata.course import Kata
from bayeskata.grading.sandbox.processes import STEADY
from bayeskata.grading.verdicts import Findings, Verdict, read_mends
from bayeskata.language import Refusal, Text
from bayeskata.runner.faults import cut_short
from bayeskata.runner.process import Child, Ending, Message
from bayeskata.runner.results import Fault

Task = TypeVar("Task")
Done = TypeVar("Done")
OnProgress = Callable[[int, int], None]  # told how many are done, and of how many

MOST_JOBS = 8
PATIENCE_SECONDS = 5  # for an examiner to end its sandbox, and then itself

NO_START = Text(
    "The process that runs the tests did not start (status {status}).\n{words}",
    "Le processus qui exécute les tests n’a pas démarré (code {status}).\n{words}",
)


def quiet(_done: int, _total: int) -> None:
    pass


class Dismissed(Exception):
    """The run was interrupted while this attempt was being judged."""


class Pool:
    """Any number of threads may ask it for verdicts."""

    def __init__(self, orders: dict[str, Any], jobs: int) -> None:
        self.jobs = jobs
        self._seats = [_Seat(orders) for _ in range(jobs)]
        self._free: SimpleQueue[_Seat] = SimpleQueue()
        for seat in self._seats:
            self._free.put(seat)

    def judge(self, kata: Kata, source: str, helpers: dict[str, str]) -> Findings:
        seat = self._free.get()
        try:
            return seat.judge(kata, source, helpers)
        finally:
            self._free.put(seat)

    def map(
        self, work: Callable[[Task], Done], tasks: Iterable[Task], progress: OnProgress = quiet
    ) -> list[Done]:
        """Run `work` in threads, which mostly wait, each on one of the examiners."""
        with ThreadPoolExecutor(self.jobs) as threads:
            try:
                futures = [threads.submit(work, task) for task in tasks]
                for done, future in enumerate(as_completed(futures), 1):
                    future.result()
                    progress(done, len(futures))
            except BaseException:
                threads.shutdown(wait=False, cancel_futures=True)
                for seat in self._seats:
                    seat.dismiss()
                raise
        return [future.result() for future in futures]

    def close(self) -> None:
        for seat in self._seats:
            seat.vacate()


@contextmanager
def open_pool(
    katas: Sequence[Kata],
    released: Sequence[Kata],
    seed: int,
    jobs: int,
    sandbox: bool,
    private: Sequence[Path],
) -> Iterator[Pool]:
    """`private` folders stay closed to students even if they lie among Python's libraries."""
    with TemporaryDirectory(prefix="bayeskata-", ignore_cleanup_errors=True) as room:
        orders = {
            "katas": [str(kata.folder) for kata in katas],
            "released": [str(kata.folder) for kata in released],
            "seed": seed,
            "sandbox": sandbox,
            "room": room,
            "private": [room, *(str(path.absolute()) for path in private)],
        }
        pool = Pool(orders, jobs)
        try:
            yield pool
        finally:
            pool.close()


def usual_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_JOBS)


class _Seat:
    def __init__(self, orders: dict[str, Any]) -> None:
        self._examiner = Child("bayeskata.grading.examiner", json.dumps(orders), env=STEADY)
        self._examiner.start()
        self._dismissed = False
        self._ready = False

    def judge(self, kata: Kata, source: str, helpers: dict[str, str]) -> Findings:
        """A later word on a step replaces an earlier one, which stands if the examiner ends."""
        verdicts: dict[str, Verdict] = {}
        mends, retried = None, set()
        while len(verdicts) < len(kata.steps):
            known = [verdict.to_json() for verdict in verdicts.values()]
            self._send(kata=str(kata.folder), source=source, helpers=helpers, known=known)
            between_steps = True
            while (answer := self._receive()) and "done" not in answer:
                verdict = Verdict.from_json(answer["verdict"])
                verdicts[verdict.result.name] = verdict
                mends, between_steps = answer["mends"], answer["final"]
            if not answer:
                out_of_time = -self.vacate().status == getattr(signal, "SIGPROF", None)
                if between_steps and len(verdicts) < len(kata.steps):
                    step = kata.steps[len(verdicts)]
                    # Any other end may be the machine's doing, so the step gets a second chance.
                    if out_of_time or step.name in retried:
                        verdicts[step.name] = Verdict(cut_short(step, Fault.UNJUDGED))
                    retried.add(step.name)
        return Findings(tuple(verdicts.values()), read_mends(mends))

    def dismiss(self) -> None:
        self._dismissed = True
        self._examiner.cancel()

    def vacate(self) -> Ending:
        self._ready = False
        return self._examiner.stop(PATIENCE_SECONDS)

    def _send(self, **attempt: object) -> None:
        if not self._ready:
            self._examiner.start()
            if not self._receive():
                ending = self.vacate()
                raise Refusal(NO_START.format(status=ending.status, words=ending.last_words))
        self._ready = True
        if self._examiner.running:  # or else `_receive` will find that it is gone
            self._examiner.send(attempt)

    def _receive(self) -> Message | None:
        answer = None if self._dismissed else self._examiner.receive()
        if self._dismissed:  # whatever it last said, its student was being killed
            raise Dismissed
        return answer
