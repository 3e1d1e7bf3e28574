"""What a run keeps on disk as it goes: its seed, and each verdict as soon as it is known."""

import hashlib
import json
import secrets
import shutil
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from bayeskata.course import Kata
from bayeskata.language import Refusal, Text
from bayeskata.runner.results import KataResult, StepResult
from bayeskata.workspace.folder import FORMAT, read_record, replace

RECORD = "run.json"
VERDICTS = ".verdicts"

NOT_OURS = Text(
    "{path} exists and was not written by bayeskata grade. Choose another folder for --out.",
    "{path} existe et n’a pas été écrit par bayeskata grade. Choisissez un autre dossier pour "
    "--out.",
)


class Ledger:
    """An unfinished run goes on with its seed. After a finished one, the seed is fresh."""

    def __init__(self, out: Path, katas: Sequence[Kata], seed: int | None, sandbox: bool) -> None:
        self._out, self._sandbox = out, sandbox
        self._editions = {kata.name: _edition(kata) for kata in katas}
        before = read_record(out / RECORD)
        if before and not (type(before.get("seed")) is int and "finished" in before):
            raise Refusal(NOT_OURS.format(path=out / RECORD))
        if seed is None:
            unfinished = before and not before["finished"]
            seed = before["seed"] if unfinished else secrets.randbelow(10**9)
        self.seed: int = seed
        self._seed_before = before.get("seed")

    def begin(self) -> None:
        if self.seed != self._seed_before:
            shutil.rmtree(self._out / VERDICTS, ignore_errors=True)
        (self._out / VERDICTS).mkdir(parents=True, exist_ok=True)
        self._record(finished=False)

    def finish(self) -> None:
        self._record(finished=True)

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

    def _record(self, finished: bool) -> None:
        record = {
            "format": FORMAT,
            "bayeskata": version("bayeskata"),
            "seed": self.seed,
            "katas": list(self._editions),
            "sandbox": self._sandbox,
            "finished": finished,
        }
        replace(self._out / RECORD, json.dumps(record, indent=2).encode())


def _edition(kata: Kata) -> str:
    files = sorted(path for path in kata.folder.iterdir() if path.is_file())
    content = [version("bayeskata").encode(), *(path.read_bytes() for path in files)]
    return hashlib.sha256(b"\0".join(content)).hexdigest()
