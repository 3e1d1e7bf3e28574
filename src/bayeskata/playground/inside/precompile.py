"""Run by Pyodide as the site is built: it compiles once what each student would at every start.

The modules that a run imports become bytecode, and the others stay as source.
"""

import io
import marshal
import re
import sys
import tempfile
from functools import cache
from importlib import import_module
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType
from typing import Any
from zipfile import ZipFile, ZipInfo

UNPACKED = Path("/libraries")
STANDARD = """_ast_unparse compression.zstd difflib encodings.utf_8_sig fractions graphlib
statistics symtable tomllib"""
TRIMMED = re.compile(
    r"(_pyrepl|multiprocessing|wsgiref|xmlrpc)/|encodings/(cp(?!437|1252)|iso|koi|mac)"
    r"|(ftp|imap|pop|smtp)lib|mailbox|http/(cookie|server)"  # a browser has no sockets
)
REHEARSAL = """
from sympy import Rational, Symbol, cancel, erf, exp, simplify, solve

def test_what_sympy_imports_late():
    x = Symbol("x")
    print(solve(cancel(x / (x + 1)) - Rational(1, 2)), simplify(x + x), (erf(1) * exp(2)).evalf())
"""


def zipped(files: dict[str, bytes]) -> bytes:
    """Undated, so that its name holds from build to build; stored, since it is gzipped whole."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(ZipInfo(name), content)
    return buffer.getvalue()


@cache
def _code(name: str, source: bytes) -> CodeType:
    # Docstrings are half of sympy. The katas' tests are not compiled here, and keep their asserts.
    optimize = 0 if name.startswith(("_pyodide", "pyodide")) else 2
    return compile(source, name, "exec", dont_inherit=True, optimize=optimize)


class _Loader(SourceFileLoader):
    """The rehearsal runs the very bytecode that ships."""

    def source_to_code(self, data: Any, path: Any, *_: Any, **__: Any) -> CodeType:  # type: ignore[override]
        return _code(path.removeprefix(f"{UNPACKED}/"), data)


def _rehearse() -> None:
    sys.dont_write_bytecode = True
    sys.path_hooks.insert(0, FileFinder.path_hook((_Loader, [".py"])))
    sys.path.append(str(UNPACKED))
    for module in STANDARD.split():
        import_module(module)
    test = Path(tempfile.mkdtemp()) / "test_rehearsal.py"
    test.write_text(REHEARSAL, "utf-8")
    options = ["-qs", "-pno:faulthandler", "--assert=plain", "--import-mode=importlib"]
    if status := import_module("pytest").main([*options, str(test)]):
        raise RuntimeError(status)


def _precompiled(archive: ZipFile) -> bytes:
    files = {}
    for name in archive.namelist():
        content = archive.read(name)
        module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        if name.endswith(".py") and module in sys.modules:
            files[f"{name}c"] = MAGIC_NUMBER + bytes(12) + marshal.dumps(_code(name, content))
        elif not TRIMMED.match(name):
            files[name] = content
    return zipped(files)


def precompile(stdlib: str, out: str) -> None:
    """Rewrite libraries.zip in the folder `out`, and write stdlib.zip beside it."""
    libraries = Path(out, "libraries.zip")
    archive = ZipFile(io.BytesIO(libraries.read_bytes()))
    archive.extractall(UNPACKED)
    _rehearse()
    # A fifth lighter than gzip alone, which is all that a browser can undo by itself.
    libraries.write_bytes(import_module("compression.zstd").compress(_precompiled(archive), 19))
    Path(out, "stdlib.zip").write_bytes(_precompiled(ZipFile(stdlib)))
