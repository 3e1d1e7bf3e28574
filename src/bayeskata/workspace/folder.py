"""A workspace on disk.

bayeskata.toml             the student's settings
katas/NN_name/name.py      the student's work: nothing here ever replaces it, except `reset`
.bayeskata/release.json    what the instructor published: the site, the solutions released
.bayeskata/order.txt       the katas, in the instructor's order
.bayeskata/stubs/ solutions/ progress/ backups/
"""

import json
import os
import time
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

from bayeskata.course import Course, Kata, find_course
from bayeskata.language import Refusal, Text, language
from bayeskata.shapes import Key, check

FORMAT = 1
SETTINGS = "bayeskata.toml"
HIDDEN = ".bayeskata"
RELEASE = f"{HIDDEN}/release.json"
SOLUTIONS = f"{HIDDEN}/solutions"
RELEASE_KEYS = {
    "published": Key(bool),
    "site_url": Key(str | None),
    "languages": Key(list[str]),
    "released": Key(list[str]),
}

UNREADABLE = Text("{path} cannot be read: {error}", "{path} est illisible : {error}")
TOO_NEW = Text(
    "{path} was written by a newer bayeskata. Upgrade bayeskata to open it.",
    "{path} a été écrit par un bayeskata plus récent. Mettez bayeskata à jour pour l’ouvrir.",
)
NOT_A_WORKSPACE = Text(
    "{root} is the course itself, which keeps no copy of its stubs. Work in a workspace: "
    "bayeskata init my-katas",
    "{root} est le cours lui-même, qui ne garde pas de copie des fichiers de départ. Travaillez "
    "dans un espace de travail : bayeskata init mes-katas",
)


@dataclass(frozen=True)
class Workspace:
    """Where the commands work. A course's own folder will do, but has no stubs to go back to."""

    course: Course

    @property
    def root(self) -> Path:
        return self.course.root

    @cached_property
    def lang(self) -> str | None:
        lang = read_record(self.root / SETTINGS).get("lang")
        return str(lang).strip().lower() if lang else None

    @cached_property
    def _release(self) -> dict[str, Any]:
        return read_record(self.root / RELEASE, RELEASE_KEYS)

    @property
    def downloaded(self) -> bool:
        """Whether it came from a course's site, whose instructor chooses its katas."""
        return bool(self._release.get("published"))

    def lesson_url(self, kata: Kata) -> str | None:
        """The lesson on the instructor's site, if the workspace came from one."""
        site, languages = self._release.get("site_url"), self._release.get("languages")
        lang = language() if not languages or language() in languages else languages[0]
        return f"{site.rstrip('/')}/{lang}/{kata.folder.name}.html" if site else None

    def solution(self, kata: Kata) -> Path | None:
        """The reference solution, if it has been released."""
        if not self._release:
            path = self.course.solution(kata)
        elif kata.name in self._release.get("released", []):
            path = self.root / SOLUTIONS / kata.file.name
        else:
            return None
        return path if path.exists() else None

    def fresh_stub(self, kata: Kata) -> bytes:
        from bayeskata.course.translation import translated

        if kata.stub == kata.file:
            raise Refusal(NOT_A_WORKSPACE.format(root=self.root))
        return translated(kata, kata.stub, self.lang or language()).encode()

    def is_unbegun(self, kata: Kata) -> bool:
        """Whether the student's file holds no work of theirs."""
        if not kata.file.exists():
            return True
        return kata.stub != kata.file and kata.file.read_bytes() == self.fresh_stub(kata)

    def lay_out_stubs(self) -> list[Kata]:
        """Give each kata that has no file its stub."""
        new = [kata for kata in self.course.katas if not kata.file.exists()]
        return [k for k in new if k.stub != k.file and create(k.file, self.fresh_stub(k))]

    def reset(self, kata: Kata) -> Path | None:
        """Put the stub back, and return where the student's work was kept, if there was any."""
        stub = self.fresh_stub(kata)
        has_work = kata.file.exists() and kata.file.read_bytes() != stub
        copy = self.back_up(kata.file) if has_work else None
        replace(kata.file, stub)
        return copy

    def back_up(self, path: Path) -> Path:
        copy = new_backup(self.root, path.name)
        replace(copy, path.read_bytes())
        return copy


def find_workspace() -> Workspace:
    workspace = Workspace(find_course())
    workspace.lay_out_stubs()
    return workspace


def workspace_language() -> str | None:
    try:
        course = find_course()
    except Refusal:
        return None
    return Workspace(course).lang


def read_record(path: Path, keys: Mapping[str, Key] = {}) -> dict[str, Any]:
    """A versioned TOML or JSON file of ours; empty if it is not there."""
    try:
        return parse_record(path.read_bytes(), path, keys)
    except FileNotFoundError:
        return {}


def parse_record(content: bytes, path: Path, keys: Mapping[str, Key] = {}) -> dict[str, Any]:
    parse = tomllib.loads if path.suffix == ".toml" else json.loads
    try:
        record = parse(content.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise Refusal(UNREADABLE.format(path=path, error=error)) from error
    check(record, {"format": Key(int)}, path, others=True)
    if record.get("format", FORMAT) > FORMAT:
        raise Refusal(TOO_NEW.format(path=path))
    check(record, keys, path, others=True)
    return record


def is_course(root: Path) -> bool:
    """Whether this is an instructor's folder."""
    return (root / "mkdocs.yml").exists() and bool(Course(root).katas)


def new_backup(root: Path, name: str) -> Path:
    """A dated place that nothing has taken yet."""
    stem, suffix = f"{Path(name).stem}-{time.strftime('%Y%m%d-%H%M%S')}", Path(name).suffix
    places = (root / HIDDEN / "backups" / f"{stem}-{n}{suffix}" for n in count(1))
    return next(place for place in places if not place.exists())


def create(path: Path, content: bytes) -> bool:
    """Write a new file, whole or not at all. One that exists is left as it is."""
    if os.path.lexists(path):
        return False
    replace(path, content)
    return True


def replace(path: Path, content: bytes) -> None:
    """Write a file whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:  # the draft's name would mean nothing to the user
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)
