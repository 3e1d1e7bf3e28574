"""Work kept between builds, for as long as nothing that it was made from has changed."""

import hashlib
import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from bayeskata.workspace.folder import replace

Files = dict[str, bytes | Path]

PACKAGE = Path(__file__).parents[1]
LIBRARIES = ("markdown", "math-core", "pandas", "pygments", "pymdown-extensions", "sympy")


def files_in(*folders: Path) -> list[Path]:
    paths = (path for folder in folders for path in folder.rglob("*"))
    return sorted(path for path in paths if path.is_file() and path.suffix != ".pyc")


def digest(parts: Iterable[object]) -> str:
    """A fingerprint of these values; a Path stands for its content."""
    contents = (
        (part.name, part.read_bytes()) if isinstance(part, Path) else part for part in parts
    )
    return hashlib.sha256(repr(list(contents)).encode()).hexdigest()


class Cache:
    """One JSON file per named piece of work. The tool's own code is part of every key."""

    def __init__(self, folder: Path, options: object = None) -> None:
        self._folder = folder
        aside = {PACKAGE / "bundled", PACKAGE / "site" / "theme"}
        code = [path for path in files_in(PACKAGE) if aside.isdisjoint(path.parents)]
        self._tool = digest([*code, *map(version, LIBRARIES), options])

    def find(self, name: str, inputs: Iterable[object]) -> Any:
        with suppress(OSError, ValueError):
            return json.loads(self._path(name).read_bytes()).get(self._key(inputs))
        return None

    def keep(self, name: str, inputs: Iterable[object], value: Any) -> None:
        replace(self._path(name), json.dumps({self._key(inputs): value}).encode())

    def get(self, name: str, inputs: Iterable[object], compute: Callable[[], Any]) -> Any:
        # Taken first: a file saved during the work must not pass for the one that it was made from.
        before = [digest(inputs)]
        if (value := self.find(name, before)) is None:
            value = compute()
            self.keep(name, before, value)
        return value

    def files(self, name: str, inputs: Iterable[object], make: Callable[[], Files]) -> Files:
        def encoded() -> dict[str, str]:
            contents = (
                (uri, c.read_bytes() if isinstance(c, Path) else c) for uri, c in make().items()
            )
            return {uri: b64encode(content).decode() for uri, content in contents}

        return {uri: b64decode(text) for uri, text in self.get(name, inputs, encoded).items()}

    def _key(self, inputs: Iterable[object]) -> str:
        return digest([self._tool, *inputs])

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.json"
