"""A lesson's source: a Jupyter "percent" script whose prose cells come in pairs of languages."""

import ast
import re
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from textwrap import dedent

from bayeskata.language import LANGUAGES, Refusal, Text

MARKER = re.compile(r"^# ?%%(.*)\n?", re.MULTILINE)
MARKERS: dict[tuple[str, ...], tuple[str, str]] = {
    (): ("code", ""),
    ("hidden",): ("hidden", ""),
    ("[markdown]",): ("prose", ""),
    **{("[markdown]", lang): ("prose", lang) for lang in LANGUAGES},
}

AT_LINE = Text("{path}, line {line}: {cause}", "{path}, ligne {line} : {cause}")
NOT_UTF8 = Text("{path} must be saved as UTF-8.", "{path} doit être enregistré en UTF-8.")
BAD_MARKER = Text(
    "a cell starts with `# %%`, `# %% hidden`, `# %% [markdown] en` or `# %% [markdown] fr`",
    "une cellule commence par `# %%`, `# %% hidden`, `# %% [markdown] en` ou `# %% [markdown] fr`",
)
NOT_PROSE = Text(
    'a prose cell holds one string, between r""" and """',
    'une cellule de texte contient une seule chaîne, entre r""" et """',
)
UNTRANSLATED = Text(
    "this prose has no `{lang}` cell beside it",
    "ce texte n’a pas de cellule `{lang}` à côté de lui",
)


@dataclass(frozen=True)
class Cell:
    kind: str  # prose, code or hidden
    lang: str  # empty if every language has it
    text: str
    line: int  # that of its marker


def fault(path: Path, line: int, cause: object) -> Refusal:
    return Refusal(AT_LINE.format(path=path, line=line, cause=cause))


def read_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(NOT_UTF8.format(path=path)) from None


def read_cells(path: Path, languages: tuple[str, ...]) -> list[Cell]:
    """The cells that a course in these languages uses. Refuses prose that lacks one of them."""
    head, *parts = MARKER.split(read_text(path))
    if any(line.strip() and not line.startswith("#") for line in head.splitlines()):
        raise fault(path, 1, BAD_MARKER)
    cells, line = [], head.count("\n") + 1
    for marker, body in zip(parts[::2], parts[1::2], strict=True):
        if tuple(marker.split()) not in MARKERS:
            raise fault(path, line, BAD_MARKER)
        kind, lang = MARKERS[tuple(marker.split())]
        text = _prose(body, path, line) if kind == "prose" else body.rstrip()
        if text:
            cells.append(Cell(kind, lang, text, line))
        line += 1 + body.count("\n")
    _check_translations(cells, languages, path)
    return [cell for cell in cells if cell.lang in ("", *languages)]


def _prose(body: str, path: Path, line: int) -> str:
    try:
        text = ast.literal_eval(body.strip())
    except (SyntaxError, ValueError):
        text = None
    # Without the r, the \f of \frac is a form feed, and the \t of \text a tab.
    if not isinstance(text, str) or re.search(r"[\a\b\f\v\r]|\t(?:ext|imes)", text):
        raise fault(path, line, NOT_PROSE)
    return dedent(text).strip()


def _check_translations(cells: list[Cell], languages: tuple[str, ...], path: Path) -> None:
    for translated, run in groupby(cells, key=lambda cell: bool(cell.lang)):
        prose = list(run) if translated else []
        step = len({*languages, *(cell.lang for cell in prose)})
        for start in range(0, len(prose), step):
            present = {cell.lang for cell in prose[start : start + step]}
            for lang in set(languages) - present:
                raise fault(path, prose[start].line, UNTRANSLATED.format(lang=lang))
