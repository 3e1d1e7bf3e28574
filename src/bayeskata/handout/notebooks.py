"""A lesson as a Jupyter notebook: on its way to Markdown, or for a student to download."""

import json
import re
from html import unescape
from pathlib import Path
from textwrap import dedent, indent
from typing import Any

from jinja2 import Template

Notebook = dict[str, Any]

TEMPLATES = Path(__file__).parent / "templates"
BOX = re.compile(r'^(?:!!!|\?\?\?\+?) \w+(?: "(.*)")?\n((?:\n|    .*\n?)*)', re.MULTILINE)
PAGE_LINK = re.compile(r"\[([^][]*)\]\((?!\w+:)[^()\s]*\.(?:py|md)(?:#[^()\s]*)?\)")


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
    """What mkdocs-jupyter makes of the notebook, from the same template, without Jupyter."""
    template = (TEMPLATES / "mkdocs_html" / "notebook.html.j2").read_text("utf-8")
    return unwrapped(Template(template).render(nb=executed))


def unwrapped(converted: str) -> str:
    """The Markdown in the template's output."""
    return unescape(converted.partition("<pre>")[2].partition("</pre>")[0]).strip()


def to_download(executed: Notebook, lang: str) -> bytes:
    """The notebook ready to run, in the plain Markdown that Jupyter knows."""
    speak = code_cell(f'import bayeskata\n\nbayeskata.set_language("{lang}")', True, [])
    cells = [
        cell | {"outputs": []} if "outputs" in cell else prose_cell(_plain(cell["source"]))
        for cell in executed["cells"]
    ]
    return json.dumps(notebook([speak, *cells]), ensure_ascii=False, indent=1).encode()


def _plain(markdown: str) -> str:
    def quoted(box: re.Match[str]) -> str:
        title = f"**{box[1]}**\n\n" if box[1] else ""
        return indent(title + dedent(box[2]).strip(), "> ", lambda _: True) + "\n\n"

    return PAGE_LINK.sub(r"\1", BOX.sub(quoted, markdown)).replace(" {.turn}", "")
