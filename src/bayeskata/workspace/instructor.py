"""Giving an instructor a copy of the whole course."""

import json
from importlib.metadata import distribution
from pathlib import Path

from bayeskata.course import Course
from bayeskata.workspace.folder import create

PARTS = ("katas", "solutions", "docs", "mkdocs.yml", ".github/workflows/pages.yml")

GITIGNORE = "__pycache__/\n.bayeskata/\n.cache/\n.venv/\n/site/\n"
PYTEST_INI = "[pytest]\ntestpaths = katas\naddopts = --import-mode=importlib\n"


def copy_course(root: Path, course: Course) -> int:
    """Add what `root` lacks of the course, and count those files. None is overwritten."""
    tops = [course.root / part for part in PARTS]
    paths = [path for top in tops for path in (top, *top.rglob("*")) if path.is_file()]
    files = {
        str(path.relative_to(course.root)): path.read_bytes()
        for path in paths
        if "__pycache__" not in path.parts
    }
    files[".gitignore"] = GITIGNORE.encode()
    files["pytest.ini"] = PYTEST_INI.encode()
    files["requirements.txt"] = f"{requirement()}\n".encode()
    return sum(create(root / name, content) for name, content in files.items())


def requirement() -> str:
    """The line that installs this very bayeskata again, from where it came."""
    installed = distribution("bayeskata")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if vcs := origin.get("vcs_info"):
        return f"bayeskata[site] @ {vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"
    if origin:
        return f"bayeskata[site] @ {origin['url']}"
    return f"bayeskata[site]=={installed.version}"
