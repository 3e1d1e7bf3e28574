"""The findings on each file, kept on disk as soon as they are known: a file is judged once."""

import hashlib
import json
import shutil
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from bayeskata.course import Course, Kata
from bayeskata.grading.candidates import Found
from bayeskata.grading.verdicts import Findings, Verdict, read_mends
from bayeskata.language import Refusal
from bayeskata.shapes import Key
from bayeskata.workspace.folder import FORMAT, read_record

VERDICTS = ".verdicts"
_KEYS = {"verdicts": Key(list)}


class Ledger:
    def __init__(
        self,
        out: Path,
        course: Course,
        katas: Sequence[Kata],
        released: Sequence[Kata],
        *conditions: object,
    ) -> None:
        """`conditions` are all else that a verdict depends on, such as the seed."""
        self._folder = out / VERDICTS / _digest(version("bayeskata"), *conditions)
        self._editions = {kata: (_edition(course, kata), kata in released) for kata in katas}
        if not self._folder.exists():
            shutil.rmtree(self._folder.parent, ignore_errors=True)
        self._folder.mkdir(parents=True, exist_ok=True)

    def recall(self, kata: Kata, file: Found) -> Findings | None:
        """None if it is not judged yet, or if a power cut or an edit has spoilt the record."""
        try:
            record = read_record(self._place(kata, file), _KEYS)
            verdicts = tuple(map(Verdict.from_json, record.get("verdicts", ())))
        except Refusal:
            return None
        whole = [verdict.result.name for verdict in verdicts] == [step.name for step in kata.steps]
        return Findings(verdicts, read_mends(record.get("mends"))) if whole else None

    def keep(self, kata: Kata, file: Found, findings: Findings) -> None:
        verdicts = [verdict.to_json() for verdict in findings.verdicts]
        record = {"format": FORMAT, "verdicts": verdicts, "mends": findings.mends}
        self._place(kata, file).write_bytes(json.dumps(record).encode())

    def _place(self, kata: Kata, file: Found) -> Path:
        """Named after all that it depends on, so that a stale one is never found."""
        return self._folder / f"{_digest(self._editions[kata], file.source, file.helpers)}.json"


def _edition(course: Course, kata: Kata) -> str:
    files = [*sorted(kata.folder.iterdir()), course.solution(kata)]
    return _digest(kata.name, *((path.name, path.read_bytes()) for path in files if path.is_file()))


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]
