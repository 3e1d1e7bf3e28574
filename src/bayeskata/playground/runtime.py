"""What runs in the browser: the scripts, Python with its libraries, and the course."""

import gzip
import re
from collections.abc import Iterator, Sequence
from importlib.metadata import distribution, version
from pathlib import Path

from bayeskata.course import Kata
from bayeskata.handout.cache import PACKAGE
from bayeskata.playground.inside import precompile
from bayeskata.playground.workshop import WEB, Workshop
from bayeskata.workspace.download import workspace_files

LIBRARIES = ("iniconfig", "mpmath", "packaging", "pluggy", "pygments", "pytest", "sympy")
# What neither the tests nor a student of probability will import.
TRIMMED = re.compile(
    r"^\.\.|/(tests|benchmarks)/"
    r"|^sympy/(categories|crypto|diffgeom|holonomic|liealgebras|parsing/(autolev|latex))/"
    r"|^sympy/physics/(?!units/|__init__|matrices)"
    r"|^pygments/(lexers|styles)/(?!(__init__|_mapping|default|diff|python)\.py)"
)
# Named one by one: the installed package also carries the course, with its solutions.
OURS = (
    "*.py",
    *(
        f"{name}/**/*.py"
        for name in ("course", "document", "exact", "inference", "readers", "runner")
    ),
    *(f"{name}/*.py" for name in ("exercises", "views", "workspace", "playground/inside")),
)
BUILD_ONLY = ("playground",)


def scripts(workshop: Workshop) -> Path:
    """A folder with page.js and worker.gz."""

    def bundle(out: Path) -> None:
        workshop.node("bundle.mjs", WEB, out)
        _compress(out / "worker.js", out)
        (out / "worker.js").unlink()

    return workshop.made("scripts", [*sorted(WEB.glob("*js")), Path(__file__)], bundle)


def runtime(workshop: Workshop) -> Path:
    """A folder with wasm.gz, stdlib.gz, libraries.gz and licences.txt."""
    recipe = [Path(__file__), Path(precompile.__file__), WEB / "precompile.mjs"]

    def build(out: Path) -> None:
        modules = workshop.packages() / "node_modules"
        (out / "libraries.zip").write_bytes(precompile.zipped(dict(_library_files())))
        workshop.node("precompile.mjs", Path(precompile.__file__), out)
        for archive in sorted(out.glob("*.zip")):
            _compress(archive, out)
            archive.unlink()
        _compress(modules / "pyodide" / "pyodide.asm.wasm", out, "wasm")
        (out / "licences.txt").write_text("\n\n".join(_licences(modules)), "utf-8")

    return workshop.made("runtime", [*recipe, *map(version, LIBRARIES)], build)


def course_zip(katas: Sequence[Kata]) -> bytes:
    """The runner, and a workspace with no solution in it."""
    paths = (path for pattern in OURS for path in PACKAGE.glob(pattern))
    files = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}
    files |= {f"bayeskata/{package}/__init__.py": b"" for package in BUILD_ONLY}
    return _gzipped(precompile.zipped(files | workspace_files(katas, [], "en")))


def _library_files() -> Iterator[tuple[str, bytes]]:
    """They are pure Python, so the browser gets the very versions that the terminal uses."""
    for library in LIBRARIES:
        for file in distribution(library).files or ():
            if file.suffix == ".py" and not TRIMMED.search(file.as_posix()):
                yield file.as_posix(), file.read_binary()


def _licences(modules: Path) -> Iterator[str]:
    yield (
        "Pyodide is under the Mozilla Public License 2.0, and holds CPython, under the Python "
        "Software Foundation License. Their sources: https://github.com/pyodide/pyodide"
    )
    for library in LIBRARIES:
        for file in distribution(library).files or ():
            if file.name.startswith("LICENSE"):
                yield f"=== {library} ===\n\n{file.read_text('utf-8')}"
    for path in sorted([*modules.glob("*/LICENSE"), *modules.glob("@*/*/LICENSE")]):
        yield f"=== {path.parent.relative_to(modules).as_posix()} ===\n\n{path.read_text('utf-8')}"


def _compress(source: Path, folder: Path, name: str = "") -> None:
    (folder / f"{name or source.stem}.gz").write_bytes(_gzipped(source.read_bytes()))


def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 7, mtime=0)
