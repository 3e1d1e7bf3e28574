"""The bayeskata that a site offers its students: this very one, with no withheld solution in it."""

import hashlib
import io
import zipfile
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from importlib.metadata import distribution, version
from pathlib import Path, PurePosixPath

from bayeskata.course import built_in_course
from bayeskata.course.settings import Settings
from bayeskata.handout.cache import PACKAGE, content_of, files_in
from bayeskata.handout.pages import LESSONS
from bayeskata.workspace.download import public_files

BUNDLED = "bayeskata/bundled"
NOT_OURS = {"bundled", "node_modules", "__pycache__"}
WHEEL = b"Wheel-Version: 1.0\nGenerator: bayeskata\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def package_uri() -> str:
    return f"downloads/bayeskata-{version('bayeskata')}-py3-none-any.whl"


def wheel(settings: Settings, extras: Mapping[str, bytes | Path]) -> bytes:
    """`extras` go beside the bundled course: the workspaces that `init` starts from, the font."""
    files = {f"bayeskata/{path.relative_to(PACKAGE).as_posix()}": path for path in _code()}
    root = built_in_course().root
    files |= {f"{BUNDLED}/{path.relative_to(root).as_posix()}": path for path in _course(settings)}
    contents = {name: path.read_bytes() for name, path in files.items()}
    contents |= {f"{BUNDLED}/{PurePosixPath(uri).name}": content_of(c) for uri, c in extras.items()}

    installed = distribution("bayeskata")
    info = f"bayeskata-{installed.version}.dist-info"
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        if text := installed.read_text(name):
            contents[f"{info}/{name}"] = text.encode()
    contents[f"{info}/WHEEL"] = WHEEL
    record = "".join(f"{name},{_hash(data)},{len(data)}\n" for name, data in contents.items())
    contents[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in contents.items():
            entry = zipfile.ZipInfo(name)  # undated: the same edition, the same bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _code() -> list[Path]:
    return [p for p in files_in(PACKAGE) if NOT_OURS.isdisjoint(p.relative_to(PACKAGE).parts)]


def _course(settings: Settings) -> list[Path]:
    """What `bayeskata lesson` and the notebooks need of the built-in course, file by file."""
    course = built_in_course()
    chosen, released, diagnosed = (
        {kata.name for kata in katas}
        for katas in (settings.katas, settings.released, settings.diagnosed)
    )
    lessons = set((course.root / "docs" / LESSONS).glob("[0-9]*.py"))
    paths = sorted(lessons - set(map(course.lesson, course.katas)))
    for kata in (kata for kata in course.katas if kata.name in chosen):
        paths += [kata.stub, course.lesson(kata), *public_files(kata, kata.name in diagnosed)]
        paths += [course.solution(kata)] * (kata.name in released)
    return [path for path in paths if path.exists()]


def _hash(data: bytes) -> str:
    return "sha256=" + urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
