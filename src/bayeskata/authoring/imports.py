"""What katas and lessons may import. They are copied to users, so the rest must be free to move."""

import ast
from collections.abc import Iterator
from importlib import import_module

from bayeskata.language import Text

MODULES = (
    "given",
    "draw",
    "course",
    "exercises",
    "inference",
    "language",
    "handout.lesson",
    "views.pictures",
)
RELEASED = ("bayeskata", *(f"bayeskata.{module}" for module in MODULES))

UNRELEASED = Text(
    "{file} imports {name}, which a later version may move. Import only what these modules offer: "
    "{modules}. For a built-in file, run: bayeskata upgrade",
    "{file} importe {name}, qu’une version ultérieure peut déplacer. N’importez que ce que "
    "proposent ces modules : {modules}. Pour un fichier intégré, lancez : bayeskata upgrade",
)


def imported(tree: ast.Module) -> Iterator[str]:
    """The full name of everything that a file imports, but for its neighbours."""
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module, names, level=0):
                yield from (f"{module}.{alias.name}" for alias in names)


def import_problems(file: object, tree: ast.Module) -> Iterator[Text]:
    for name in imported(tree):
        if name.partition(".")[0] == "bayeskata" and not _is_released(name):
            yield UNRELEASED.format(file=file, name=name, modules=", ".join(RELEASED))


def _is_released(name: str) -> bool:
    module, _, member = name.rpartition(".")
    return name in RELEASED or (module in RELEASED and member in ("*", *_offered(module)))


def _offered(module: str) -> list[str]:
    """Its `__all__`; or else the public names that it defines itself."""
    names = vars(import_module(module))
    own = (n for n in names if n[0] != "_" and getattr(names[n], "__module__", module) == module)
    return list(names.get("__all__", own))
