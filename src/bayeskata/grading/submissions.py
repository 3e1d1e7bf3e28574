"""Who handed in what: a folder or a zip per student, or Moodle's zip of them all."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from anyascii import anyascii

from bayeskata.grading.files import (
    DAMAGE,
    OTHER_ARCHIVES,
    UNREADABLE,
    Contents,
    File,
    file_on_disk,
    files_on_disk,
    is_clutter,
    is_source,
    printable,
    zipped_files,
)
from bayeskata.language import Refusal, Text

# A folder per student, or the start of each file's name if Moodle was told to make no folders.
MOODLE = re.compile(r"(?P<name>.+?)(_(?P<number>\d+))?_assignsubmission_[a-z]+_?(?P<rest>.*)")

NOT_A_CLASS = Text(
    "{path} is neither a folder nor a zip that can be read ({error}).",
    "{path} n’est ni un dossier ni un zip lisible ({error}).",
)
NOBODY = Text(
    "There are no submissions in {path}: it should hold a folder or a zip per student.",
    "Il n’y a aucun rendu dans {path} : il y faut un dossier ou un zip par étudiant.",
)
A_WORKSPACE = Text(
    "{path} is one workspace. Give the folder that holds a folder or a zip per student.",
    "{path} est un seul espace de travail. Indiquez le dossier qui contient un dossier ou un zip "
    "par étudiant.",
)
STRAY = Text(
    "{path} is not a student’s folder, zip or Python file, and was left out.",
    "{path} n’est ni le dossier, ni le zip, ni le fichier Python d’un étudiant : il est ignoré.",
)

Listing = Callable[[], Iterable[File]]


@dataclass
class Submission:
    name: str
    number: str = ""  # Moodle's participant, or group
    origin: str = ""  # the name of its folder or zip
    label: str = ""  # the name, told apart from its namesakes
    slug: str = ""  # the label as a file name
    parts: list[Listing] = field(default_factory=list)

    def read(self) -> Contents:
        contents = Contents()
        try:
            contents.add(file for part in self.parts for file in part())
        except OSError as error:
            contents.faults.append(UNREADABLE.format(path=self.origin, error=error.strerror))
        return contents


@dataclass(frozen=True)
class Class:
    submissions: list[Submission]
    strays: list[Text]


@contextmanager
def open_class(path: Path, ignored: Callable[[Path], bool] = lambda _: False) -> Iterator[Class]:
    """The submissions at `path`. Their files are listed and read only when asked for."""
    if path.is_dir():
        yield _class(path, (_on_disk(entry) for entry in path.iterdir() if not ignored(entry)))
        return
    try:
        archive = ZipFile(path)
    except DAMAGE as error:
        cause = getattr(error, "strerror", None) or error
        raise Refusal(NOT_A_CLASS.format(path=path, error=cause)) from None
    with archive:
        yield _class(path, _unwrapped(_in_zip(zipped_files(archive))))


@dataclass(frozen=True)
class _Entry:
    """Something at the top of the class's folder: a folder with its files, or one file."""

    name: str
    files: Listing | None = None
    file: File | None = None


def _on_disk(path: Path) -> _Entry:
    name = printable(path.name)
    if path.is_symlink() or not (path.is_dir() or path.is_file()):
        return _Entry(name.name)
    if path.is_dir():
        return _Entry(name.name, files=partial(files_on_disk, path))
    return _Entry(name.name, file=file_on_disk(path, path.parent))


def _in_zip(files: Iterable[File]) -> list[_Entry]:
    entries = []
    folders = defaultdict(list)
    for file in files:
        top, *rest = file.path.parts or (".",)
        if is_clutter(top):
            continue
        if rest:
            folders[top].append(File(PurePosixPath(*rest), file.open))
        else:
            entries.append(_Entry(top, file=file))
    return entries + [_Entry(top, files=inside.copy) for top, inside in folders.items()]


def _unwrapped(entries: list[_Entry]) -> list[_Entry]:
    """A zip with one folder: is that the class's folder, or its only student's?"""
    if len(entries) != 1 or not entries[0].files or entries[0].name == "katas":
        return entries
    inside = _in_zip(entries[0].files())
    names = [entry.name for entry in inside]
    ones_work = len(names) < 2 or "katas" in names or any(map(is_source, names))
    if MOODLE.fullmatch(entries[0].name) or (ones_work and not any(map(MOODLE.fullmatch, names))):
        return entries
    return inside


def _class(path: Path, entries: Iterable[_Entry]) -> Class:
    found: dict[tuple[str, str], Submission] = {}
    strays = []
    for entry in sorted(entries, key=lambda entry: (anyascii(entry.name).lower(), entry.name)):
        if is_clutter(entry.name):
            continue
        if entry.name == "katas":
            raise Refusal(A_WORKSPACE.format(path=path))
        moodle = MOODLE.fullmatch(entry.name)
        files = entry.files or _alone(entry.file, moodle["rest"] if moodle else entry.name)
        if moodle:
            name, number = moodle["name"], moodle["number"] or ""
            submission = found.setdefault((name, number), Submission(name, number, entry.name))
        elif entry.files or (entry.file and _is_work(entry.name)):
            name = entry.name if entry.files else PurePosixPath(entry.name).stem
            submission = found[entry.name, "/"] = Submission(name, origin=entry.name)
        else:
            strays.append(STRAY.format(path=entry.name))
            continue
        submission.parts.append(files)
    if not found:
        raise Refusal(NOBODY.format(path=path))
    _tell_apart(list(found.values()))
    return Class(list(found.values()), strays)


def _alone(file: File | None, name: str) -> Listing:
    return lambda: [File(PurePosixPath(name), file.open)] if file else []


def _is_work(name: str) -> bool:
    return is_source(name) or name.lower().endswith((".zip", *OTHER_ARCHIVES))


def _tell_apart(submissions: list[Submission]) -> None:
    for submission in submissions:
        submission.name = unicodedata.normalize("NFC", submission.name)
    names = Counter(submission.name.casefold() for submission in submissions)
    labels: set[str] = set()
    slugs: set[str] = set()
    for submission in submissions:
        label = submission.name
        if names[label.casefold()] > 1:
            label = f"{label} ({submission.number})" if submission.number else submission.origin
        submission.label = _unused(label, labels)
        plain = re.sub(r"[^A-Za-z0-9]+", "_", anyascii(f"{submission.name} {submission.number}"))
        submission.slug = _unused(plain[:80].strip("_") or "student", slugs)


def _unused(name: str, taken: set[str]) -> str:
    """`name`, or else `name-2`... Case does not count, as on Windows and in a spreadsheet."""
    options = (f"{name}-{n}" if n > 1 else name for n in count(1))
    chosen = next(option for option in options if option.casefold() not in taken)
    taken.add(chosen.casefold())
    return chosen
