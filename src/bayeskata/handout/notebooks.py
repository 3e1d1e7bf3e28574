"""A lesson as a Jupyter notebook: on its way to Markdown, or for a student to download."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from textwrap import dedent, indent
from typing import Any

from bayeskata.document.markdown import fenced
from bayeskata.language import Text

Notebook = dict[str, Any]

BOX = re.compile(r'^(?:!!!|\?\?\?\+?) \w+(?: "(.*)")?\n((?:\n|    .*\n?)*)', re.MULTILINE)
PAGE_LINK = re.compile(r"\[([^][]*)\]\((?!\w+:)[^()\s]*\.(?:py|md)(?:#[^()\s]*)?\)")
NEXT_LESSON = re.compile(
    r"\[[^][]*(?:next\s+lesson|leçon\s+suivante|prochaine\s+leçon)[^][]*\]\(([^()/]*)\.py[^()]*\)",
    re.IGNORECASE,
)
PARAGRAPH_END = re.compile(r"(?<=\n\n)|(?<=\n)(?=- )")
FILE_NAME = re.compile(r"""(["'])([^"'\n]{1,200}\.\w{1,8})\1""")
UNPACK = """\
from pathlib import Path

for name, content in {files!r}.items():
    if not Path(name).exists():
        Path(name).write_bytes(content)
    elif Path(name).read_bytes() != content:
        print({differs!r}.format(name=name))"""

DIFFERS = Text(
    "{name} is not the file that came with this notebook. To get that one, rename yours.",
    "{name} n’est pas le fichier fourni avec ce notebook. Pour l’obtenir, renommez le vôtre.",
)


def notebook(cells: list[dict[str, Any]]) -> Notebook:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": kernel},
        "cells": [cell | {"id": f"cell-{n}"} for n, cell in enumerate(cells)],
    }


def prose_cell(markdown: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "metadata": {}, "source": markdown}


def code_cell(code: str, hidden: bool, outputs: list[str]) -> dict[str, Any]:
    return {
        "cell_type": "code",
        "metadata": {"jupyter": {"source_hidden": hidden}},
        "source": code,
        "execution_count": None,
        "outputs": [
            {"output_type": "display_data", "metadata": {}, "data": {"text/markdown": output}}
            for output in outputs
        ],
    }


def to_markdown(executed: Notebook) -> str:
    parts = []
    for cell in executed["cells"]:
        if cell["cell_type"] == "markdown":
            parts.append(cell["source"])
            continue
        if not cell["metadata"]["jupyter"]["source_hidden"]:
            parts.append(fenced(cell["source"], "python"))
        parts += [output["data"]["text/markdown"] for output in cell["outputs"]]
    return "\n\n".join(parts)


def announcing(executed: Notebook, following: str | None) -> Notebook:
    """Without the paragraphs that announce, as the next lesson, any other than `following`."""

    def is_true(paragraph: str) -> bool:
        return all(unnumbered(name) == following for name in NEXT_LESSON.findall(paragraph))

    cells = [
        prose_cell("".join(filter(is_true, PARAGRAPH_END.split(cell["source"]))))
        if cell["cell_type"] == "markdown"
        else cell
        for cell in executed["cells"]
    ]
    return notebook([cell for cell in cells if cell["source"].strip()])


def to_download(executed: Notebook, lang: str, data: Mapping[str, Path] = {}) -> bytes:
    """The notebook ready to run, in the plain Markdown that Jupyter knows."""
    speak = code_cell(f'import bayeskata\n\nbayeskata.set_language("{lang}")', True, [])
    cells = [
        cell if "outputs" in cell else prose_cell(_plain(cell["source"]))
        for cell in executed["cells"]
    ]
    return packed(notebook([speak, *cells]), data)


def packed(whole: Notebook, data: Mapping[str, Path]) -> bytes:
    """The notebook with no output, and with the files that it names in a first cell."""
    names = [path.name for path in data.values()]
    beside = {
        written: path.name if names.count(path.name) == 1 else f"{n}-{path.name}"
        for n, (written, path) in enumerate(data.items(), 1)
    }

    def moved(string: re.Match[str]) -> str:
        return string[1] + beside.get(string[2], string[2]) + string[1]

    cells = [
        cell
        | {"source": FILE_NAME.sub(moved, cell["source"]), "outputs": [], "execution_count": None}
        if cell["cell_type"] == "code"
        else cell
        for cell in whole["cells"]
    ]
    if files := {beside[written]: path.read_bytes() for written, path in data.items()}:
        unpack = UNPACK.format(files=files, differs=str(DIFFERS))
        cells.insert(0, code_cell(unpack, True, []) | {"id": "files"})
    return json.dumps(whole | {"cells": cells}, ensure_ascii=False, indent=1).encode()


def named_files(code: str, *folders: Path) -> dict[str, Path]:
    """The files that code names between quotes, each in the first folder that has it."""
    found = {}
    for _, written in FILE_NAME.findall(code):
        paths = (folder / written for folder in folders)
        if path := next(filter(os.path.isfile, paths), None):  # which takes any string
            found[written] = path
    return found


def unnumbered(name: str) -> str:
    """A lesson is the same under any number."""
    return re.sub(r"^\d+_", "", name)


def _plain(markdown: str) -> str:
    def quoted(box: re.Match[str]) -> str:
        title = f"**{box[1]}**\n\n" if box[1] else ""
        return indent(title + dedent(box[2]).strip(), "> ", lambda _: True) + "\n\n"

    return PAGE_LINK.sub(r"\1", BOX.sub(quoted, markdown)).replace(" {.turn}", "")
