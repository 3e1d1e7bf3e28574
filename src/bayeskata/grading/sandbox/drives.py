"""Landlock refuses files at random on a 9P mount, which is how WSL reaches a Windows drive."""

import re
from collections.abc import Iterable
from pathlib import Path

FOREIGN = ("9p", "drvfs")


def on_windows_drive(paths: Iterable[Path], mounts: str) -> Path | None:
    """The first of `paths` that is on one. `mounts` is the text of /proc/self/mounts."""
    kinds = {}
    for _, place, kind, *_ in map(str.split, mounts.splitlines()):
        kinds[Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), place))] = kind
    for path in map(Path.resolve, paths):
        if next((kinds[up] for up in (path, *path.parents) if up in kinds), None) in FOREIGN:
            return path
    return None
