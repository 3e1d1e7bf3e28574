"""Which of a student's files is a kata's. They are untrusted, so they are matched, not parsed."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath
from typing import Literal

from bayeskata.course import Kata
from bayeskata.grading.files import Contents
from bayeskata.language import Text

BOM = b"\xef\xbb\xbf"
DEFINITION = re.compile(rb"^def[ \t]+(\w+)", re.MULTILINE)
PROSE = re.compile(rb'""".*?"""|#[^\r\n]*', re.DOTALL)
NOT_THE_WORK = re.compile(r"test_.*|.*_test\.py|(conftest|mistakes|exercises)\.py")
NAMED_AT_MOST = 5

MISSING = Text("No file {file} was found.", "Aucun fichier {file} n’a été trouvé.")
UNTOUCHED = Text(
    "{file} is as it was handed out: no step was started.",
    "{file} est tel qu’il a été distribué : aucune étape n’a été commencée.",
)
AMBIGUOUS = Text(
    "Several different files could be {file}, so none was graded: {paths}.",
    "Plusieurs fichiers différents pourraient être {file}, donc aucun n’a été corrigé : {paths}.",
)


@dataclass(frozen=True)
class Found:
    path: PurePosixPath
    source: bytes


@dataclass(frozen=True)
class NotFound:
    kind: Literal["missing", "untouched", "ambiguous"]
    reason: Text


def find_file(kata: Kata, contents: Contents) -> Found | NotFound:
    """The one file that holds the student's work on `kata`."""
    named, renamed = _candidates(kata, contents)
    versions = _versions(kata, named) or _versions(kata, renamed)
    if len(versions) == 1:
        return versions[0]
    if versions:
        paths = ", ".join(str(version.path) for version in versions[:NAMED_AT_MOST])
        paths += "…" * (len(versions) > NAMED_AT_MOST)
        return NotFound("ambiguous", AMBIGUOUS.format(file=kata.file.name, paths=paths))
    if named or renamed:
        return NotFound("untouched", UNTOUCHED.format(file=kata.file.name))
    return NotFound("missing", MISSING.format(file=kata.file.name))


def _candidates(kata: Kata, contents: Contents) -> tuple[list[Found], list[Found]]:
    """The files named after the kata, such as `Bayes-Theorem (1).py`; those with its steps."""
    steps = {step.name.encode() for step in kata.steps}
    named, renamed = [], []
    for path, source in contents.sources.items():
        name = path.name.lower()
        if name != kata.file.name and NOT_THE_WORK.fullmatch(name):
            continue
        defined = steps.intersection(DEFINITION.findall(source.removeprefix(BOM)))
        alike = kata.name.replace("_", "") in re.sub(r"[\W_]", "", name)
        if name == kata.file.name or (alike and defined):
            named.append(Found(path, source))
        elif len(defined) > len(steps) / 2:
            renamed.append(Found(path, source))
    return named, renamed


def _versions(kata: Kata, files: list[Found]) -> list[Found]:
    """The files that differ from the stub, and from each other by more than line endings."""
    versions: dict[bytes, Found] = {}
    for file in files:
        if _code(file.source) != _stub(kata):
            lines = file.source.removeprefix(BOM).rstrip().splitlines()
            versions.setdefault(b"\n".join(line.rstrip() for line in lines), file)
    return list(versions.values())


@cache
def _stub(kata: Kata) -> bytes:
    return _code(kata.stub.read_bytes())


def _code(source: bytes) -> bytes:
    """What a stub keeps when it is translated or saved again: no prose, no spacing."""
    return b"".join(PROSE.sub(b"", source.removeprefix(BOM)).split())
