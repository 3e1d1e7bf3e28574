"""Work kept between builds, for as long as nothing that it was made from has changed."""

import hashlib
import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Mapping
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
    """A file per named piece of work: a seal, then JSON. The tool's code is in every key."""

    def __init__(self, folder: Path, options: object = None) -> None:
        self._folder = folder
        aside = {PACKAGE / "bundled", PACKAGE / "site" / "theme"}
        code = [path for path in files_in(PACKAGE) if aside.isdisjoint(path.parents)]
        self._tool = digest([*code, *map(version, LIBRARIES), options])

    def key(self, inputs: Iterable[object]) -> str:
        """A file counts by its place as well as its content: a renumbered kata is another."""
        inputs = list(inputs)
        return digest([self._tool, *inputs, *map(str, inputs)])

    def find(self, name: str, key: str) -> Any:
        with suppress(OSError):
            seal, _, value = self._path(name).read_bytes().partition(b"\n")
            if seal == _seal(key, value):
                return json.loads(value)
        return None

    def keep(self, name: str, key: str, value: Any) -> None:
        written = json.dumps(value).encode()
        replace(self._path(name), _seal(key, written) + b"\n" + written)

    def get(self, name: str, inputs: Iterable[object], compute: Callable[[], Any]) -> Any:
        # Taken first: a file saved during the work must not pass for the one that it was made from.
        key = self.key(inputs)
        if (value := self.find(name, key)) is None:
            value = compute()
            self.keep(name, key, value)
        return value

    def files(self, name: str, inputs: Iterable[object], make: Callable[[], Files]) -> Files:
        return decoded(self.get(name, inputs, lambda: encoded(make())))

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.json"


def content_of(file: bytes | Path) -> bytes:
    return file.read_bytes() if isinstance(file, Path) else file


def encoded(files: Mapping[str, bytes | Path]) -> dict[str, str]:
    return {uri: b64encode(content_of(file)).decode() for uri, file in files.items()}


def decoded(files: Mapping[str, str]) -> Files:
    return {uri: b64decode(text) for uri, text in files.items()}


def _seal(key: str, value: bytes) -> bytes:
    """It covers the value too, so a file that was damaged or edited is as good as none."""
    return hashlib.sha256(key.encode() + value).hexdigest().encode()
