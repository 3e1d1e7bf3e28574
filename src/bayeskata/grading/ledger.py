"""What a run keeps on disk as it goes: its seed, and each verdict as soon as it is known."""

import hashlib
import json
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from bayeskata.course import Kata
from bayeskata.runner.results import KataResult, StepResult
from bayeskata.workspace.folder import FORMAT

VERDICTS = ".verdicts"


class Ledger:
    def __init__(self, out: Path, katas: Sequence[Kata], seed: int, sandbox: bool) -> None:
        self._out, self._sandbox, self.seed = out, sandbox, seed
        self._editions = {kata.name: _edition(kata) for kata in katas}
        (self._out / VERDICTS).mkdir(parents=True, exist_ok=True)

    def recall(self, kata: Kata, source: bytes) -> KataResult | None:
        try:
            steps = json.loads(self._place(kata, source).read_bytes())["steps"]
        except (FileNotFoundError, ValueError):  # not judged yet, or cut short by a power cut
            return None
        return KataResult(kata.name, tuple(map(StepResult.from_json, steps)))

    def keep(self, kata: Kata, source: bytes, result: KataResult) -> None:
        record = {"format": FORMAT, "steps": [step.to_json() for step in result.steps]}
        self._place(kata, source).write_bytes(json.dumps(record).encode())

    def _place(self, kata: Kata, source: bytes) -> Path:
        """Named after all that a verdict depends on, so that a stale one is never found."""
        conditions = repr((FORMAT, self.seed, self._sandbox, kata.name, self._editions[kata.name]))
        digest = hashlib.sha256(conditions.encode() + source).hexdigest()
        return self._out / VERDICTS / f"{digest[:32]}.json"


def _edition(kata: Kata) -> str:
    files = sorted(path for path in kata.folder.iterdir() if path.is_file())
    content = [version("bayeskata").encode(), *(path.read_bytes() for path in files)]
    return hashlib.sha256(b"\0".join(content)).hexdigest()
