"""Which of a student's files hold a kata. They are untrusted, so they are matched, not parsed."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from pathlib import PurePosixPath
from typing import Literal

from bayeskata.course import Course, Kata
from bayeskata.grading.files import Contents
from bayeskata.language import Refusal, Text, located
from bayeskata.readers.files import decode

DEFINITION = re.compile(rb"(?:^|^\xef\xbb\xbf|\r)def[ \t]+(\w+)", re.MULTILINE)
PROSE = re.compile(r'""".*?"""|#[^\n]*', re.DOTALL)
IMPORT = re.compile(
    r"^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]{0,2000}|[^#\n]+)", re.MULTILINE
)
NOT_THE_WORK = re.compile(r"test_.*|.*_test\.py|(conftest|mistakes|exercises)\.py")
LIBRARIES = {*sys.stdlib_module_names, "bayeskata", "sympy", "mpmath", "numpy", "pandas"}
MOST_CANDIDATES = 50
MOST_HELPERS = 20
MOST_IMPORTS = 200  # names, in one file

MISSING = Text("No file {file} was found.", "Aucun fichier {file} n’a été trouvé.")
EMPTY = Text(
    "{path} is empty: it holds no code. Did its upload fail?",
    "{path} est vide : il ne contient aucun code. Son dépôt a-t-il échoué ?",
)
UNTOUCHED = Text(
    "{file} is as it was handed out: no step was started.",
    "{file} est tel qu’il a été distribué : aucune étape n’a été commencée.",
)


@dataclass(frozen=True)
class Found:
    path: PurePosixPath
    source: str
    helpers: dict[str, str]  # the student's modules that it imports, by name
    recoded: bool = False  # it was not in UTF-8


@dataclass(frozen=True)
class NotFound:
    kind: Literal["missing", "untouched", "empty", "unreadable"]
    reason: Text


@dataclass
class Finder:
    course: Course
    contents: Contents

    def versions(self, kata: Kata) -> list[Found] | NotFound:
        """The different files that hold work on `kata`: the likeliest first."""
        paths = sorted(self._candidates(kata), key=lambda path: path.name.lower() != kata.file.name)
        lack = NotFound("missing", MISSING.format(file=kata.file.name))
        versions: dict[object, Found] = {}
        for path in paths[:MOST_CANDIDATES]:
            try:
                source = self._text(path)
            except Refusal as refusal:
                lack = NotFound("unreadable", located(path, refusal.text))
                continue
            if not (code := _code(source)):
                lack = NotFound("empty", EMPTY.format(path=path))
            elif code != _stub(kata) and not (paths[1:] and self._given(kata, path, source)):
                raw, helpers = self.contents.sources[path], self._helpers(path, source)
                found = Found(path, source, helpers, raw.decode(errors="ignore").encode() != raw)
                versions.setdefault((_lines(source), *helpers.items()), found)
            elif lack.kind == "missing":
                lack = NotFound("untouched", UNTOUCHED.format(file=kata.file.name))
        files = list(versions.values())
        imported = {text for found in files for text in found.helpers.values()}
        mains = [f for f in files if _is_named(kata, f.path) or f.source not in imported]
        return mains or files or lack

    @cached_property
    def _defined(self) -> dict[PurePosixPath, set[str]]:
        sources = self.contents.sources.items()
        return {path: {n.decode() for n in DEFINITION.findall(source)} for path, source in sources}

    def _candidates(self, kata: Kata) -> Iterator[PurePosixPath]:
        """Those named after it, as `Bayes-Theorem (1).py` is, and those that define its steps."""
        for path, defined in self._defined.items():
            name, steps = path.name.lower(), len(_steps(kata) & defined)
            if name == kata.file.name:
                yield path
            elif steps and not NOT_THE_WORK.fullmatch(name):
                others = [other for other in self.course.katas if other != kata]
                if _is_named(kata, path) or (
                    not any(name == other.file.name for other in others)
                    and (
                        steps > len(kata.steps) / 2
                        or all(steps >= len(_steps(other) & defined) for other in others)
                    )
                ):
                    yield path

    def _given(self, kata: Kata, path: PurePosixPath, source: str) -> bool:
        """The course's own solution, kept in a solutions/ folder beside the student's file."""
        solution = self.course.solution(kata)
        return (
            path.parent.name.lower() == "solutions"
            and solution.exists()
            and _code(source) == _code(solution.read_text("utf-8"))
        )

    def _text(self, path: PurePosixPath) -> str:
        raw = self.contents.sources[path]
        return re.sub(r"\r\n?", "\n", decode(raw)) if raw else ""

    def _helpers(self, path: PurePosixPath, source: str) -> dict[str, str]:
        helpers: dict[str, str] = {}
        unread = [source]
        while unread:
            for module in islice(_imported(unread.pop()), MOST_IMPORTS):
                wanted = module not in helpers and len(helpers) < MOST_HELPERS
                if wanted and (text := self._module(module, path)) is not None:
                    helpers[module] = text
                    unread.append(text)
        return helpers

    def _module(self, name: str, importer: PurePosixPath) -> str | None:
        """The nearest file of that name. One among the course's solutions is not the student's."""
        parts = name.split(".")
        if parts[0] in LIBRARIES or parts[0] == "solutions":
            return None
        ends = [(*parts[:-1], f"{parts[-1]}.py"), (*parts, "__init__.py")]
        paths = [
            path
            for path in self.contents.sources
            if path != importer and any(path.parts[-len(end) :] == end for end in ends)
            if path.parent.name.lower() != "solutions" or path.parent == importer.parent
        ]
        paths.sort(key=lambda path: (-len({*path.parents} & {*importer.parents}), len(path.parts)))
        try:
            return self._text(paths[0]) if paths else None
        except Refusal:
            return None


def _imported(source: str) -> Iterator[str]:
    """Every module that an import may name: `from a import b` gives a and a.b."""
    for package, names in IMPORT.findall(source):
        for name in re.findall(r"(?:^|[(,])\s*([\w.]+|\*)", names):
            parts = f"{package}.{name}".strip(".*").split(".")[:10]
            yield from (".".join(parts[: n + 1]) for n in range(len(parts)))


def _is_named(kata: Kata, path: PurePosixPath) -> bool:
    return kata.name.replace("_", "") in re.sub(r"[\W_]", "", path.name.lower())


@cache
def _steps(kata: Kata) -> set[str]:
    return {step.name for step in kata.steps}


@cache
def _stub(kata: Kata) -> str:
    return _code(kata.stub.read_text("utf-8-sig"))


def _code(source: str) -> str:
    """What a file keeps when it is translated or saved again: no prose, no spacing."""
    return "".join(PROSE.sub("", source).split())


def _lines(source: str) -> str:
    return "\n".join(line.rstrip() for line in source.rstrip().split("\n"))
