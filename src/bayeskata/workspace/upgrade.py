"""Bringing an instructor's course up to date, without losing an edit or undoing a deletion."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path, PurePosixPath

from bayeskata.course import Course
from bayeskata.shapes import Key
from bayeskata.workspace.download import Files
from bayeskata.workspace.folder import new_backup, read_record, replace
from bayeskata.workspace.instructor import (
    ORIGIN,
    REQUIREMENTS,
    course_files,
    fingerprints,
    origin_record,
    requirement,
)

# Where the files of version 0.1 started: its courses kept no record.
FIRST_ORIGIN = Path(__file__).with_name("first_origin.json")
CHANGES = "changes.diff"
LINES_AROUND = 2


@dataclass
class Upgrade:
    """What there is to do, by the name of each file in the instructor's course."""

    root: Path
    record: bytes
    added: Files = field(default_factory=dict)
    replaced: Files = field(default_factory=dict)
    removed: list[str] = field(default_factory=list)
    kept: Files = field(default_factory=dict)  # edited here, and changed in bayeskata: its version
    changes: dict[str, str] = field(default_factory=dict)  # what changed in each of those
    left_out: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return any((self.added, self.replaced, self.removed, self.kept))

    def apply(self) -> Path:
        """Return the backup's folder. It is whole before anything changes."""
        backup = new_backup(self.root, "upgrade")
        for name in (*self.replaced, *self.removed, ORIGIN):
            if (self.root / name).exists():
                replace(backup / "before" / name, (self.root / name).read_bytes())
        for name, content in self.kept.items():
            replace(backup / "new" / name, content)
        replace(backup / CHANGES, "\n".join(self.changes.values()).encode())
        for name, content in (self.added | self.replaced).items():
            replace(self.root / name, content)
        for name in self.removed:
            (self.root / name).unlink()
        replace(self.root / ORIGIN, self.record)  # last: a run cut short is simply run again
        return backup


def plan_upgrade(course: Course, built_in: Course) -> Upgrade:
    root, newest = course.root, course_files(built_in)
    origin = _origin(root)
    numbers = {
        ours.folder.name: theirs.folder.name
        for ours in built_in.katas
        for theirs in course.katas
        if ours.name == theirs.name
    }
    ours_again = {theirs: ours for ours, theirs in numbers.items()}
    folders = {folder for name in origin for folder in PurePosixPath(name).parents}
    gone = {f for f in folders if not (root / _renamed(str(f).encode(), numbers).decode()).is_dir()}

    upgrade = Upgrade(root, origin_record(newest))
    for ours in sorted({*origin, *newest}):
        name = _renamed(ours.encode(), numbers).decode()
        before, offered = origin.get(ours), newest.get(ours)
        if not (root / name).is_file():
            if (
                offered is not None
                and before is None
                and gone.isdisjoint(PurePosixPath(ours).parents)
            ):
                upgrade.added[name] = _renamed(offered, numbers)
            elif offered is not None:
                upgrade.left_out.append(name)
            continue
        written = (root / name).read_bytes()
        readings = [fingerprints(written), fingerprints(_renamed(written, ours_again))]
        if offered is None:
            upgrade.removed += [name] * (before in readings)
        elif fingerprints(offered) in (before, *readings):
            continue
        elif before in readings:
            upgrade.replaced[name] = _renamed(offered, numbers)
        else:
            upgrade.kept[name] = _renamed(offered, numbers)
            upgrade.changes[name] = "\n".join(_changes(name, before or [], offered, written))
    upgrade.replaced |= _requirements(root)
    return upgrade


def _origin(root: Path) -> dict[str, list[str]]:
    keys = {"files": Key(dict[str, str], required=True)}
    record = read_record(root / ORIGIN, keys) or read_record(FIRST_ORIGIN, keys)
    # A record names files to remove, so it may name none outside the course.
    inside = (name for name in record["files"] if (root / name).resolve().is_relative_to(root))
    return {name: record["files"][name].split() for name in inside}


def _renamed(content: bytes, folders: Mapping[str, str]) -> bytes:
    """A renumbered kata has another folder, another lesson, and other links to that lesson."""
    names = {old.encode(): new.encode() for old, new in folders.items()}
    return re.sub(rb"\b\d+_\w+", lambda name: names.get(name[0], name[0]), content)


def _changes(name: str, before: list[str], offered: bytes, written: bytes) -> Iterator[str]:
    """What bayeskata changed, without the instructor's edits. An old line comes from their copy."""
    after = fingerprints(offered)
    lines = zip(
        [*fingerprints(written), *after],
        [*written.splitlines(), *offered.splitlines()],
        strict=True,
    )
    known = {mark: line.decode(errors="replace") for mark, line in lines}
    yield f"=== {name}"
    for group in SequenceMatcher(None, before, after, False).get_grouped_opcodes(LINES_AROUND):
        yield f"@@ {group[0][3] + 1}"
        for kind, start, end, new_start, new_end in group:
            if kind != "equal":
                yield from (f"-{known.get(mark, '…')}" for mark in before[start:end])
            sign = " " if kind == "equal" else "+"
            yield from (sign + known[mark] for mark in after[new_start:new_end])
    yield ""


def _requirements(root: Path) -> Files:
    """The site must be built by the bayeskata that its lessons were written for."""
    if not (root / REQUIREMENTS).is_file():
        return {}
    written = (root / REQUIREMENTS).read_bytes()
    pinned = re.sub(rb"(?m)^bayeskata\[site\][^\r\n]*", lambda _: requirement().encode(), written)
    return {REQUIREMENTS: pinned} if pinned != written else {}
