"""Who handed in what: a folder or a zip per student, or Moodle's zip of them all."""

import io
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from anyascii import anyascii

from bayeskata.course import Kata
from bayeskata.grading.files import (
    DAMAGE,
    MAX_UNPACKED,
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
from bayeskata.grading.naming import file_stem, unused
from bayeskata.language import Refusal, Text

# A folder per student, or the start of each file's name if Moodle was told to make no folders.
MOODLE = re.compile(r"(?P<name>.+?)(_(?P<number>\d+))?_assignsubmission_[a-z]+_?(?P<rest>.*)")
MOST_WRAPPERS = 3
PART_WORDS = {
    *("katas", "kata", "my", "mes", "bayeskata", "solutions", "src", "work", "travail", "tp", "td"),
    *("v", "version", "old", "new", "final", "finale", "ancien", "ancienne", "nouveau", "nouvelle"),
    *("copy", "copie", "backup", "sauvegarde", "draft", "brouillon", "py", "zip", "ipynb", "txt"),
    *("main", "helper", "helpers", "utils", "tools", "outils", "homework", "devoir", "untitled"),
}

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
    wrapper: str = ""  # the lone folder or zip that was found to hold them


@contextmanager
def open_class(
    path: Path, katas: Sequence[Kata], ignored: Callable[[Path], bool] = lambda _: False
) -> Iterator[Class]:
    """The submissions at `path`. Their files are listed and read only when asked for."""
    with ExitStack() as opened:
        if path.is_dir():
            entries = [_on_disk(entry) for entry in path.iterdir() if not ignored(entry)]
        else:
            try:
                entries = _in_zip(zipped_files(opened.enter_context(ZipFile(path))))
            except DAMAGE as error:
                cause = getattr(error, "strerror", None) or error
                raise Refusal(NOT_A_CLASS.format(path=path, error=cause)) from None
        inside, wrapper = _Unwrapper(katas, opened).unwrapped(entries)
        found = _class(path, inside)
        yield Class(found.submissions, found.strays, wrapper)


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


@dataclass
class _Unwrapper:
    """Is a lone folder or zip the class, or its only student?"""

    katas: Sequence[Kata]
    opened: ExitStack

    def unwrapped(self, entries: list[_Entry]) -> tuple[list[_Entry], str]:
        """The class's entries, and the path of what they were wrapped in, if anything."""
        inside, wrappers = _workable(entries), list[str]()
        while len(inside) == 1 and len(wrappers) < MOST_WRAPPERS:
            if inside[0].name == "katas" or MOODLE.fullmatch(inside[0].name):
                break
            wrappers.append(inside[0].name)
            everything = self._open(inside[0])
            inside = _workable(everything)
            if any(MOODLE.fullmatch(entry.name) for entry in inside) or self._is_class(inside):
                return everything, "/".join(wrappers)
        return entries, ""

    def _open(self, entry: _Entry) -> list[_Entry]:
        with suppress(Refusal, *DAMAGE):  # it is then one student's, whose report will say so
            if entry.files:
                return _in_zip(entry.files())
            if entry.file and entry.name.lower().endswith(".zip"):
                with entry.file.open() as stream:
                    packed = io.BytesIO(stream.read(MAX_UNPACKED))
                return _in_zip(zipped_files(self.opened.enter_context(ZipFile(packed))))
        return []

    def _is_class(self, entries: list[_Entry]) -> bool:
        if any(map(self._is_part, entries)):
            return False
        return len(list(islice(filter(self._holds_work, entries), 2))) == 2

    def _is_part(self, entry: _Entry) -> bool:
        """Whether it is named as a part of one student's work is, and as no student is."""
        words = re.findall("[a-z]+", anyascii(entry.name).lower())
        own = "".join(word for word in words if word not in PART_WORDS)
        return own in ("", *(kata.name.replace("_", "") for kata in self.katas)) and (
            bool(words) and not set(words) <= {"py", "zip", "ipynb"}
        )

    def _holds_work(self, entry: _Entry) -> bool:
        contents = Contents()
        contents.add(entry.files() if entry.files else _alone(entry.file, entry.name)())
        steps = "|".join(step.name for kata in self.katas for step in kata.steps)
        return any(re.search(rf"def +({steps})\b".encode(), s) for s in contents.sources.values())


def _workable(entries: list[_Entry]) -> list[_Entry]:
    return [e for e in entries if not is_clutter(e.name) and (e.files or _is_work(e.name))]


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
        submission.label = unused(label, labels)
        submission.slug = file_stem(f"{submission.name} {submission.number}", slugs)
