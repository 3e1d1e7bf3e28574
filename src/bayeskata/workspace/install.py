"""Making a student's workspace, and bringing it up to date from an instructor's download."""

import re
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from bayeskata.course import Course, Kata
from bayeskata.language import Refusal, Text
from bayeskata.workspace.download import Files, workspace_files
from bayeskata.workspace.folder import RELEASE, SETTINGS, Workspace, create, parse_record, replace

LARGEST_DOWNLOAD = 50_000_000

# The course's files, which an update replaces; and those that a student may have made their own.
_REFRESHED = re.compile(
    r"katas/\d+_(\w+)/(test_\1\.py|kata\.toml|mistakes\.py|exercises\.py)"
    r"|\.bayeskata/(release\.json|(stubs|solutions)/\w+\.py)"
)
_KEPT = ("README.md", "pytest.ini", SETTINGS)

NOT_A_DOWNLOAD = Text(
    "{path} is not a workspace downloaded from a course's site.",
    "{path} n’est pas un espace de travail téléchargé sur le site d’un cours.",
)
DAMAGED = Text(
    "{path} is not a whole zip file ({error}). Download it again.",
    "{path} n’est pas un fichier zip complet ({error}). Téléchargez-le de nouveau.",
)
TOO_LARGE = Text(
    "{path} holds more than {size} MB of katas.", "{path} contient plus de {size} Mo de katas."
)
IS_A_COURSE = Text(
    "{root} holds a course, not a student's workspace. Choose another folder.",
    "{root} contient un cours, et non un espace de travail. Choisissez un autre dossier.",
)


@dataclass(frozen=True)
class Installed:
    new_katas: list[Kata]
    refreshed: list[str]
    restated: list[Kata] = field(default_factory=list)  # their stub changed; the student's did not
    released: list[Kata] = field(default_factory=list)


def install(root: Path, course: Course, lang: str) -> Installed:
    """Add what `root` lacks of the course. No file is overwritten."""
    _refuse_a_course(root)
    solutions = [course.solution(kata) for kata in course.katas]
    if not Workspace(Course(root)).downloaded:
        for name, content in workspace_files(course.katas, solutions, lang).items():
            create(root / name, content)
    return Installed(Workspace(Course(root)).lay_out_stubs(), [])


def update(root: Path, download: Path, lang: str | None) -> Installed:
    """Take the course's files from a download. Those replaced are backed up."""
    _refuse_a_course(root)
    files, refreshed = _read_download(download), []
    before = Workspace(Course(root))
    stubs = {kata: kata.stub.read_bytes() for kata in before.course.katas if kata.file.exists()}
    withheld = [kata for kata in before.course.katas if not before.solution(kata)]
    if lang:
        files[SETTINGS] = workspace_files([], [], lang)[SETTINGS]
    for name, content in files.items():
        path = root / name
        if not create(path, content) and name not in _KEPT and path.read_bytes() != content:
            if name.startswith("katas/"):
                Workspace(Course(root)).back_up(path)
                refreshed.append(name)
            replace(path, content)
    after = Workspace(Course(root))
    restated = [kata for kata in stubs if kata.stub.read_bytes() != stubs[kata]]
    return Installed(
        after.lay_out_stubs(), refreshed, restated, [*filter(after.solution, withheld)]
    )


def _refuse_a_course(root: Path) -> None:
    if (root / "mkdocs.yml").exists() and Course(root).katas:
        raise Refusal(IS_A_COURSE.format(root=root))


def _read_download(path: Path) -> Files:
    if path.is_dir():  # some browsers unzip as they download
        found = {file.relative_to(path).as_posix(): file for file in path.rglob("*")}
        files = {name: found[key].read_bytes() for name, key in _ours(list(found), path).items()}
    else:
        try:
            files = _read_zip(path)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise Refusal(DAMAGED.format(path=path, error=error)) from error
    parse_record(files[RELEASE], path / RELEASE)
    return files


def _read_zip(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        entries = _ours(archive.namelist(), path)
        if sum(archive.getinfo(entry).file_size for entry in entries.values()) > LARGEST_DOWNLOAD:
            raise Refusal(TOO_LARGE.format(path=path, size=LARGEST_DOWNLOAD // 10**6))
        return {name: archive.read(entry) for name, entry in entries.items()}


def _ours(entries: list[str], path: Path) -> dict[str, str]:
    """The entries that belong in a workspace, by their place in it. The rest is never written."""
    tops = [entry.removesuffix(RELEASE) for entry in entries if entry.endswith(RELEASE)]
    if len(tops) != 1:
        raise Refusal(NOT_A_DOWNLOAD.format(path=path))
    names = {entry.removeprefix(tops[0]): entry for entry in entries if entry.startswith(tops[0])}
    return {name: names[name] for name in names if name in _KEPT or _REFRESHED.fullmatch(name)}
