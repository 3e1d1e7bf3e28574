"""What Node.js prepares for the browser: the scripts, and Python with its libraries."""

import re
from collections.abc import Iterator
from importlib.metadata import distribution, version
from pathlib import Path

from bayeskata.playground.download import gzipped
from bayeskata.playground.inside import precompile
from bayeskata.playground.toolchain import WEB, Toolchain

PYTEST = ("pytest", "iniconfig", "packaging", "pluggy", "pygments")
LIBRARIES = (*PYTEST, "sympy", "mpmath", "charset-normalizer")
# What neither the tests nor a student of probability will import.
TRIMMED = re.compile(
    r"^\.\.|/(tests|benchmarks)/"
    r"|^sympy/(categories|crypto|diffgeom|holonomic|liealgebras|parsing/(autolev|latex))/"
    r"|^sympy/vector/|^packaging/(?!(__init__|_structures|version)\.py)"
    r"|^sympy/physics/(?!units/|__init__|matrices)"
    r"|^pygments/(lexers|styles)/(?!(__init__|_mapping|default|diff|python)\.py)"
)
OLDEST = {"Chrome": "112", "Firefox": "114", "Safari": "16.4"}


def scripts(tools: Toolchain) -> Path:
    """A folder with a script for each page, and worker.gz."""

    def bundle(out: Path) -> None:
        tools.node("bundle.mjs", WEB, out, *(name.lower() + v for name, v in OLDEST.items()))
        _compress(out / "worker.js", out)
        (out / "worker.js").unlink()

    return tools.made("scripts", [*sorted(WEB.rglob("*js")), OLDEST, Path(__file__)], bundle)


def runtime(tools: Toolchain) -> Path:
    """A folder with wasm.gz, stdlib.gz, libraries.gz and licences.txt."""
    recipe = [Path(__file__), Path(precompile.__file__), WEB / "precompile.mjs"]

    def build(out: Path) -> None:
        modules = tools.packages() / "node_modules"
        (out / "libraries.zip").write_bytes(precompile.zipped(dict(_library_files())))
        tools.node("precompile.mjs", Path(precompile.__file__), out)
        for archive in sorted(out.glob("*.zip")):
            _compress(archive, out)
            archive.unlink()
        _compress(modules / "pyodide" / "pyodide.asm.wasm", out, "wasm")
        (out / "licences.txt").write_text("\n\n".join(_licences(modules)), "utf-8")

    return tools.made("runtime", [*recipe, *map(version, LIBRARIES)], build)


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
    (folder / f"{name or source.stem}.gz").write_bytes(gzipped(source.read_bytes()))
