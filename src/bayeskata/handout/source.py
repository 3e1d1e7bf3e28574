"""A lesson's source: a Jupyter "percent" script whose prose cells come in pairs of languages."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from textwrap import dedent

from bayeskata.language import LANGUAGES, Refusal, Text

MARKER = re.compile(r"^# ?%%(.*)\n?", re.MULTILINE)
METADATA = re.compile(r" \w+=.*")  # what Jupyter adds, such as tags=["slow"]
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
    """The cells that a course in these languages uses.

    A lesson that is wholly in one language serves for both; one half translated is refused.
    """
    cells = list(_cells(path))
    if len(written_in(cells)) == 1:
        return cells
    _check_translations(cells, languages, path)
    return [cell for cell in cells if cell.lang in ("", *languages)]


def written_in(cells: Iterable[Cell]) -> set[str]:
    return {cell.lang for cell in cells if cell.lang}


def _cells(path: Path) -> Iterator[Cell]:
    text = read_text(path)
    start = first.start() if (first := MARKER.search(text)) else len(text)
    if any(line.strip() and not line.startswith("#") for line in text[:start].splitlines()):
        raise fault(path, 1, BAD_MARKER)
    found = list(_split(text, start))
    ends = [marker.start() for marker, _ in found[1:]] + [len(text)]
    for (marker, uncommented), end in zip(found, ends, strict=False):
        line, body = text.count("\n", 0, marker.start()) + 1, text[marker.end() : end]
        words = tuple(METADATA.sub("", marker[1]).split())
        if (known := MARKERS.get(tuple(sorted(words)))) is None:
            raise fault(path, line, BAD_MARKER)
        kind, lang = known
        if kind != "prose":
            body = body.rstrip()
        elif uncommented is not None and all(row[:1] in ("", "#") for row in body.splitlines()):
            body = uncommented.strip()
        else:
            body = _prose(body, path, line)
        if body:
            yield Cell(kind, lang, body, line)


def _split(text: str, start: int) -> Iterator[tuple[re.Match[str], str | None]]:
    """Each cell's marker, and its content as Jupyter would show it."""
    try:
        import jupytext  # type: ignore[import-untyped]
    except ImportError:
        # A student lacks it, and reads only the built-in lessons, which need no more than this.
        yield from ((marker, None) for marker in MARKER.finditer(text))
        return
    script = {"extension": ".py", "format_name": "percent", "comment_magics": False}
    for cell in jupytext.reads(text[start:], script).cells:
        # jupytext gives no line numbers, and a fault must name its line.
        if marker := MARKER.search(text, start):
            yield marker, cell.source
            start = marker.end()
            for row in cell.source.splitlines():
                start = max(start, text.find(row, start) + len(row))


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
        step = len({*languages, *written_in(prose)})
        for start in range(0, len(prose), step):
            if missing := set(languages) - written_in(prose[start : start + step]):
                raise fault(path, prose[start].line, UNTRANSLATED.format(lang=min(missing)))
