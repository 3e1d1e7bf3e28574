"""Giving an instructor a copy of the whole course, with a record of where each file started."""

import json
from base64 import b64encode
from importlib.metadata import distribution
from pathlib import Path
from zlib import crc32

from bayeskata.course import Course
from bayeskata.language import Refusal, Text
from bayeskata.workspace.download import Files
from bayeskata.workspace.folder import FORMAT, create, is_course

PARTS = ("katas", "solutions", "docs", "mkdocs.yml", ".github/workflows/pages.yml")
ORIGIN = ".bayeskata-origin.json"
REQUIREMENTS = "requirements.txt"

GITIGNORE = "__pycache__/\n.bayeskata/\n.cache/\n.venv/\n/site/\n"
PYTEST_INI = "[pytest]\ntestpaths = katas\naddopts = --import-mode=importlib\n"

FOR_STUDENTS = Text(
    "This bayeskata came from a course's site, and holds only what its students get. To teach, "
    "install bayeskata from its source.",
    "Ce bayeskata vient du site d’un cours, et ne contient que ce que reçoivent ses étudiants. "
    "Pour enseigner, installez bayeskata depuis ses sources.",
)


def copy_course(root: Path, course: Course) -> int:
    """Add the course's files to `root`, and count them. None is overwritten."""
    if is_course(root):
        return 0  # what it lacks was deleted on purpose
    files = course_files(course)
    files |= {ORIGIN: origin_record(files), REQUIREMENTS: f"{requirement()}\n".encode()}
    # Last, since it marks a course: a copy that was cut short can be taken up again.
    files["mkdocs.yml"] = files.pop("mkdocs.yml")
    return sum(create(root / name, content) for name, content in files.items())


def course_files(course: Course) -> Files:
    if not is_course(course.root):
        raise Refusal(FOR_STUDENTS)
    tops = [course.root / part for part in PARTS]
    paths = sorted(path for top in tops for path in (top, *top.rglob("*")) if path.is_file())
    files = {
        path.relative_to(course.root).as_posix(): path.read_bytes()
        for path in paths
        if "__pycache__" not in path.parts
    }
    return files | {".gitignore": GITIGNORE.encode(), "pytest.ini": PYTEST_INI.encode()}


def origin_record(files: Files) -> bytes:
    lines = {name: " ".join(fingerprints(content)) for name, content in files.items()}
    return json.dumps({"format": FORMAT, "files": lines}, indent=0).encode() + b"\n"


def fingerprints(content: bytes) -> list[str]:
    """One per line, whatever its ending: enough to tell an edit, and where it is, with no copy."""
    return [b64encode(crc32(line).to_bytes(4)[:3]).decode() for line in content.splitlines()]


def requirement() -> str:
    """The line that installs this very bayeskata again, from where it came."""
    installed = distribution("bayeskata")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if vcs := origin.get("vcs_info"):
        return f"bayeskata[site] @ {vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"
    if origin:
        return f"bayeskata[site] @ {origin['url']}"
    return f"bayeskata[site]=={installed.version}"
