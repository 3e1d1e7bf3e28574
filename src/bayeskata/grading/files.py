"""The files of a folder or of a zip, seen alike. Nothing is ever unpacked onto the disk."""

import io
import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bayeskata.grading.notebooks import code_of
from bayeskata.language import Refusal, Text, joined

MEGABYTE = 2**20
MAX_SOURCE = 1 * MEGABYTE
MAX_NOTEBOOK = 20 * MEGABYTE
MAX_UNPACKED = 100 * MEGABYTE
MAX_FILES = 50_000
MAX_NESTING = 3
MAX_FAULTS = 20
MAX_DOCUMENTS = 5
MAX_DEPTH = 30
MAX_PATH = 1000
UTF8_FLAG = 0x800

CLUTTER = {"__macosx", "__pycache__", "site-packages", "dist-packages", "node_modules", "venv"}
COURSE_FOLDERS = ("solutions", "docs", "site", "src", "tests", "benchmarks")
OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")
DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".txt", ".png", ".jpg", ".jpeg")
DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)

UNREADABLE = Text(
    "{path} is damaged or cannot be read ({error}).",
    "{path} est endommagé ou illisible ({error}).",
)
ENCRYPTED = Text("{path} is protected by a password.", "{path} est protégé par un mot de passe.")
NOT_A_ZIP = Text(
    "{path} is not in the ordinary zip format.", "{path} n’est pas au format zip ordinaire."
)
NOT_PYTHON = Text(
    "Only .py files and notebooks are graded, so this was not read: {paths}.",
    "Seuls les fichiers .py et les notebooks sont corrigés ; ceci n’a donc pas été lu : {paths}.",
)
TOO_LARGE = Text("{path} is larger than {size} MB.", "{path} dépasse {size} Mo.")
TOO_MUCH = Text(
    "The submission unpacks to more than {size} MB or {count} files.",
    "Une fois décompressé, le rendu dépasse {size} Mo ou {count} fichiers.",
).format(size=MAX_UNPACKED // MEGABYTE, count=MAX_FILES)
TOO_DEEP = Text(
    "{path} is nested in more than {depth} zips.", "{path} est imbriqué dans plus de {depth} zips."
)


@dataclass(frozen=True, slots=True)
class File:
    path: PurePosixPath
    open: Callable[[], IO[bytes]]


@dataclass
class Contents:
    """The Python files of one submission, and why the rest of it could not be read."""

    sources: dict[PurePosixPath, bytes] = field(default_factory=dict)
    faults: list[Text] = field(default_factory=list)
    _unpacked: int = 0
    _files: int = 0
    _documents: list[PurePosixPath] = field(default_factory=list)

    @property
    def unread(self) -> list[Text]:
        """The documents and photos: if no file is a kata's, the work may be there."""
        return [NOT_PYTHON.format(paths=joined(self._documents))] if self._documents else []

    def add(self, files: Iterable[File], nesting: int = 0) -> None:
        for file in _without_clutter(list(files)):
            if TOO_MUCH in self.faults or len(self.faults) >= MAX_FAULTS:
                return
            try:
                self._add(file, nesting)
            except Refusal as refusal:
                self.faults.append(refusal.text)
            except DAMAGE as error:
                cause = getattr(error, "strerror", None) or error
                self.faults.append(UNREADABLE.format(path=file.path, error=cause))

    def _add(self, file: File, nesting: int) -> None:
        name = file.path.name.lower()
        if name.endswith(".ipynb"):
            code = code_of(self._read(file, MAX_NOTEBOOK)).encode(errors="replace")
            if len(code) > MAX_SOURCE:
                raise Refusal(TOO_LARGE.format(path=file.path, size=MAX_SOURCE // MEGABYTE))
            self.sources[file.path] = code
        elif is_source(name):
            self.sources[file.path] = self._read(file, MAX_SOURCE)
        elif name.endswith(DOCUMENTS) and len(self._documents) < MAX_DOCUMENTS:
            self._documents.append(file.path)
        elif name.endswith(OTHER_ARCHIVES):
            raise Refusal(NOT_A_ZIP.format(path=file.path))
        elif name.endswith(".zip"):
            if nesting == MAX_NESTING:
                raise Refusal(TOO_DEEP.format(path=file.path, depth=MAX_NESTING))
            packed = self._read(file, MAX_UNPACKED)
            # Counted by their signature, since ZipFile loads its whole index at once.
            self._spend(files=packed.count(b"PK\x01\x02"))
            with ZipFile(io.BytesIO(packed)) as archive:
                self.add(zipped_files(archive, file.path), nesting + 1)

    def _read(self, file: File, limit: int) -> bytes:
        with file.open() as stream:
            data = stream.read(limit + 1)  # the size that a zip declares may be a lie
        self._spend(size=len(data))
        if len(data) > limit:
            raise Refusal(TOO_LARGE.format(path=file.path, size=limit // MEGABYTE))
        return data

    def _spend(self, size: int = 0, files: int = 0) -> None:
        self._unpacked += size
        self._files += files
        if self._unpacked > MAX_UNPACKED or self._files > MAX_FILES:
            raise Refusal(TOO_MUCH)


def is_source(name: str) -> bool:
    return name.lower().endswith((".py", ".py.txt", ".ipynb"))  # Notepad and phones add the .txt


def is_clutter(name: str) -> bool:
    return (name.startswith(".") and name != "..") or name.lower() in CLUTTER


def file_on_disk(path: Path, top: Path) -> File:
    return File(printable(path.relative_to(top).as_posix()), lambda: path.open("rb"))


def files_on_disk(top: Path) -> Iterator[File]:
    """The regular files below a folder. A link could lead to a solution: none is followed."""
    folders = [top]
    while folders:
        with os.scandir(folders.pop()) as entries:
            for entry in entries:
                path = Path(entry.path)
                if entry.is_file(follow_symlinks=False):
                    yield file_on_disk(path, top)
                elif entry.is_dir(follow_symlinks=False) and not is_clutter(entry.name):
                    folders.append(path)


def zipped_files(archive: ZipFile, top: PurePosixPath | None = None) -> Iterator[File]:
    for member in archive.infolist():
        name = _name(member).replace("\\", "/").lstrip("/")  # as some Windows tools write it
        if name and not name.endswith("/"):
            path = (top or PurePosixPath()) / printable(name)
            yield File(path, partial(_open_member, archive, member, path))


def printable(name: str) -> PurePosixPath:
    """A file name without control codes or undecodable bytes, fit for a terminal or a page."""
    shown = name if name.isprintable() else "".join(c if c.isprintable() else " " for c in name)
    return PurePosixPath(shown)


def _name(member: ZipInfo) -> str:
    """`zip -r` and macOS write UTF-8 without saying so, and zipfile then takes it for CP437."""
    try:
        return (
            member.filename
            if member.flag_bits & UTF8_FLAG
            else member.filename.encode("cp437").decode()
        )
    except UnicodeError:
        return member.filename


def _open_member(archive: ZipFile, member: ZipInfo, path: PurePosixPath) -> IO[bytes]:
    if member.flag_bits & 1:
        raise Refusal(ENCRYPTED.format(path=path))
    # zipfile sets no bound on what the other methods inflate to.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refusal(NOT_A_ZIP.format(path=path))
    return archive.open(member)


def _without_clutter(files: list[File]) -> list[File]:
    """Leave out hidden folders, which hold a workspace's backups, and what is not its own."""
    files = [f for f in files if len(f.path.parts) <= MAX_DEPTH and len(str(f.path)) <= MAX_PATH]
    files = [file for file in files if not any(map(is_clutter, file.path.parts))]
    paths = [file.path for file in files]
    workspaces = {p.parents[2] for p in paths if p.parts[-3:-2] == ("katas",)}
    environments = {p.parent for p in paths if p.name == "pyvenv.cfg"}
    environments |= {p.parents[1] for p in paths if p.parent.name == "conda-meta"}
    # `python -m venv .` turns the workspace itself into an environment.
    left_out = environments - workspaces
    # A workspace may lie in a clone of the course, with its solutions, lessons and tests.
    courses = {p.parent for p in paths if p.name == "mkdocs.yml"}
    courses |= {
        p.parents[2] for p in paths if p.parts[-3:-1] in (("src", "bayeskata"), ("docs", "lessons"))
    }
    left_out |= {course / folder for course in courses & workspaces for folder in COURSE_FOLDERS}
    kept = (file for file in files if left_out.isdisjoint(file.path.parents))
    return sorted(kept, key=lambda file: file.path)
