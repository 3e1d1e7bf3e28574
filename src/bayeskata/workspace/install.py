"""Making a student's workspace, and bringing it up to date from an instructor's download."""

import re
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from bayeskata.course import Course, Kata
from bayeskata.course.kata import ORDER, STUBS
from bayeskata.language import Refusal, Text, language
from bayeskata.workspace.download import Files, public_names, workspace_files
from bayeskata.workspace.folder import (
    RELEASE,
    RELEASE_KEYS,
    SETTINGS,
    SOLUTIONS,
    Workspace,
    create,
    is_course,
    new_backup,
    parse_record,
    replace,
)

LARGEST_DOWNLOAD = 50_000_000

_HIDDEN_COPY = re.compile(rf"({STUBS}|{SOLUTIONS})/\w+\.py")
_IN_A_KATA = re.compile(r"katas/(?P<folder>\d+_(?P<kata>\w+))/(?P<file>[^/]+)")
_KEPT = ("README.md", "pytest.ini", SETTINGS)  # a student may have made these their own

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
FROM_THE_SITE = Text(
    "These katas come from your course's site. Download them again, then run: "
    "bayeskata init . --from NEW.zip",
    "Ces katas viennent du site de votre cours. Téléchargez-les de nouveau, puis lancez : "
    "bayeskata init . --from NOUVEAU.zip",
)


@dataclass(frozen=True)
class Installed:
    new_katas: list[Kata]
    refreshed: list[str]
    restated: list[Kata] = field(default_factory=list)  # their stub changed; the student's did not
    released: list[Kata] = field(default_factory=list)
    moved: dict[Path, Path] = field(default_factory=dict)  # the student's files, from and to


def install(root: Path, course: Course, lang: str) -> Installed:
    """Add what `root` lacks of the course. No file is overwritten, unless it was cut short."""
    _refuse_a_course(root)
    if not Workspace(Course(root)).downloaded:
        for name, content in _whole(course, lang).items():
            path = root / name
            if not create(path, content) and _cut_short(path, content) and name not in _KEPT:
                replace(path, content)
    return Installed(Workspace(Course(root)).lay_out_stubs(), [])


def update(root: Path, download: Path, lang: str | None) -> Installed:
    """Take the course's files from a download. Those replaced are backed up."""
    _refuse_a_course(root)
    files = _read_download(download)
    if lang:
        files[SETTINGS] = workspace_files([], [], lang)[SETTINGS]
    return _take(root, files)


def site_download(course: Course, lang: str) -> Path | None:
    """A bayeskata that was installed from a course's site carries that course's katas."""
    downloads = sorted(course.root.glob("katas-*.zip"))
    return min(downloads, key=lambda path: path.stem != f"katas-{lang}", default=None)


def refresh(workspace: Workspace, course: Course, dry_run: bool) -> Installed:
    """Take the built-in course's files anew. Those replaced are backed up."""
    if workspace.downloaded or site_download(course, language()):
        raise Refusal(FROM_THE_SITE)
    files = _whole(course, workspace.lang or language())
    here = {kata.folder.name for kata in workspace.course.katas}
    files = {
        n: files[n] for n in files if not (m := _IN_A_KATA.fullmatch(n)) or m["folder"] in here
    }
    if dry_run:
        return Installed([], _outdated(workspace.root, files))
    return _take(workspace.root, files)


def _whole(course: Course, lang: str) -> Files:
    return workspace_files(course.katas, [course.solution(kata) for kata in course.katas], lang)


def _cut_short(path: Path, content: bytes) -> bool:
    return path.stat().st_size < len(content) and content.startswith(path.read_bytes())


def _outdated(root: Path, files: Files) -> list[str]:
    present = (name for name in files if _IN_A_KATA.fullmatch(name) and (root / name).exists())
    return [name for name in present if (root / name).read_bytes() != files[name]]


def _take(root: Path, files: Files) -> Installed:
    moved = _follow_renumbering(Workspace(Course(root)), files)
    before = Workspace(Course(root))
    stubs = {kata: kata.stub.read_bytes() for kata in before.course.katas if kata.file.exists()}
    withheld = [kata for kata in before.course.katas if not before.solution(kata)]
    unbegun = [kata for kata in stubs if before.is_unbegun(kata)]
    refreshed = _outdated(root, files)
    for name in refreshed:
        before.back_up(root / name)
    for name, content in files.items():
        if not create(root / name, content) and name not in _KEPT:
            replace(root / name, content)
    after = Workspace(Course(root))
    for kata in unbegun:
        replace(kata.file, after.fresh_stub(Kata(kata.folder)))
    restated = [k for k in stubs if k not in unbegun and k.stub.read_bytes() != stubs[k]]
    released = [*filter(after.solution, withheld)]
    return Installed(after.lay_out_stubs(), refreshed, restated, released, moved)


def _follow_renumbering(workspace: Workspace, files: Files) -> dict[Path, Path]:
    """A kata is known by its name: its folder takes its new number, with the work inside."""
    folders = {m["kata"]: m["folder"] for name in files if (m := _IN_A_KATA.fullmatch(name))}
    moved = {}
    for kata in workspace.course.katas:
        new = Kata(kata.folder.with_name(folders.get(kata.name, kata.folder.name)))
        if new == kata:
            continue
        if new.folder.exists():  # both are there: the one with no work in it, or the older, goes
            aside = new if workspace.is_unbegun(new) else kata
            backup = new_backup(workspace.root, aside.folder.name)
            backup.parent.mkdir(parents=True, exist_ok=True)
            aside.folder.rename(backup)
            moved[kata.file] = backup / kata.file.name
        if kata.folder.exists():
            kata.folder.rename(new.folder)
            moved[kata.file] = new.file
    return moved


def _refuse_a_course(root: Path) -> None:
    if is_course(root):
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
    parse_record(files[RELEASE], path / RELEASE, RELEASE_KEYS)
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
    return {name: entry for name, entry in names.items() if _belongs(name)}


def _belongs(name: str) -> bool:
    if place := _IN_A_KATA.fullmatch(name):
        return place["file"] in public_names(place["kata"])
    return name in (*_KEPT, RELEASE, ORDER) or bool(_HIDDEN_COPY.fullmatch(name))
