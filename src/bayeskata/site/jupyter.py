"""An instructor's own notebook. mkdocs-jupyter runs and converts it, and we keep the content.

What it gives weighs 600 KB and takes its maths from another host, and version 0.26 takes no other
template. So its styles and scripts stay behind, and formulas and pictures are set as in lessons.
"""

import re
import unicodedata
from base64 import b64decode
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from html import escape, unescape
from mimetypes import guess_extension
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import unquote

import nbformat
from bs4 import BeautifulSoup, Comment, Tag
from bs4.element import NavigableString
from jupyter_client.kernelspec import NoSuchKernel
from markdown.extensions.toc import slugify, unique
from math_core import LatexToMathML
from mkdocs_jupyter.convert import nb2html  # type: ignore[import-untyped]
from nbclient.exceptions import CellExecutionError, DeadKernelError

from bayeskata.document.html import Html, tag
from bayeskata.document.typography import spaced
from bayeskata.handout.beside import publish
from bayeskata.handout.markup import mathml, tidied
from bayeskata.handout.notebooks import Notebook
from bayeskata.handout.source import read_text
from bayeskata.language import Refusal, Text, language

HIDING = {"show_input": True, "no_input": False, "remove_tag_config": {}}  # and their defaults
PRELUDE = """\
__import__("os").chdir({folder!r})
__import__("sys").dont_write_bytecode = True
__import__("bayeskata").set_language({lang!r})"""
FORMULA = re.compile(
    r"(?P<code>`+)[\s\S]+?(?P=code)|\\\$"
    r"|\$\$(?P<display>[\s\S]+?)\$\$|\\\\\[(?P<bracketed>[\s\S]+?)\\\\\]"
    r"|(?P<environment>\\begin\{(?P<name>[a-zA-Z*]+)\}[\s\S]+?\\end\{(?P=name)\})"
    r"|\$(?P<inline>(?:\\.|[^$\\\n]|\n(?!\n))+)\$(?!\d)|\\\\\((?P<rounded>.+?)\\\\\)"
)
# What Jupyter's MathJax takes, in the words that our converter knows.
SYNONYMS = {
    r"\\mbox\b": r"\\text",
    r"\{split\}": "{aligned}",
    r"\\begin\{eqnarray\*?\}": r"\\begin{array}{rcl}",
    r"\\end\{eqnarray\*?\}": r"\\end{array}",
    r"\\DeclareMathOperator(\*?)\{(\\\w+)\}\{([^{}]*)\}": r"\\newcommand{\2}{\\operatorname\1{\3}}",
}
SET_ASIDE = re.compile("\ue000(\\d+)\ue001")
CONTENT = ".jp-MarkdownOutput, .highlight-ipynb, .jp-OutputArea-output"
LEFT_OUT = (
    ".anchor-link, style[scoped], .jupyter-widgets, "
    '[data-mime-type="application/vnd.jupyter.stderr"]'
)

NOT_A_NOTEBOOK = Text(
    "this is not a notebook that Jupyter can open ({error})",
    "ce n’est pas un notebook que Jupyter puisse ouvrir ({error})",
)
FAILED = Text("a cell fails. {error}", "une cellule échoue. {error}")
NO_KERNEL = Text(
    "its kernel, {name}, is not installed. To publish it with the results that it holds, list it "
    "under mkdocs-jupyter's `execute_ignore`.",
    "son noyau, {name}, n’est pas installé. Pour le publier avec les résultats qu’il contient, "
    "citez-le dans l’option `execute_ignore` de mkdocs-jupyter.",
)
NEEDS_SCRIPT = Text(
    "a cell draws with JavaScript, which would not work offline. Have it give a picture instead.",
    "une cellule dessine en JavaScript, ce qui ne marcherait pas hors ligne. Faites-lui plutôt "
    "produire une image.",
)
RESULT = Text("The picture that the code draws", "L’image que dessine le code")


@dataclass(frozen=True)
class Converted:
    title: str
    html: str  # all but the title
    toc: list[dict[str, Any]]


def read_notebook(path: Path) -> Notebook:
    text = read_text(path)
    try:
        notebook = nbformat.reads(text, as_version=4)  # type: ignore[no-untyped-call]
        notebook = nbformat.v4.upgrade(notebook)  # type: ignore[no-untyped-call]
        nbformat.validate(notebook, relax_add_props=True)
    except Exception as error:  # JSON of another shape raises anything
        raise Refusal(NOT_A_NOTEBOOK.format(error=str(error).partition("\n")[0][:200])) from None
    return notebook


def hides_something(options: Mapping[str, Any]) -> bool:
    return any(options.get(name, usual) != usual for name, usual in HIDING.items())


def convert(path: Path, notebook: Notebook, options: Mapping[str, Any], root: str) -> Converted:
    """`options` are mkdocs-jupyter's, and `root` leads from the notebook to docs/."""
    formulas = _Formulas()
    notebook = deepcopy(notebook)
    notebook["cells"] = [cell for cell in notebook["cells"] if cell.cell_type != "raw"]
    for cell in notebook["cells"]:
        if cell.cell_type == "markdown":
            cell.source = formulas.set_aside(cell.source)
    page = BeautifulSoup(_run(path, notebook, options), "html.parser")
    for element in page.select(LEFT_OUT):
        element.extract()
    body = page.new_tag("div")
    body.extend([_restyled(part, formulas) for part in page.select(CONTENT) if not _is_blank(part)])
    if body.find("script"):
        raise Refusal(NEEDS_SCRIPT)
    for image in body.select('img[src^="data:image/"][src*=";base64,"]'):
        kind, _, data = str(image["src"]).removeprefix("data:").partition(";base64,")
        address = publish(f"picture{guess_extension(kind) or ''}", b64decode(data)) or ""
        image["src"] = root + address.removeprefix("../")
    first = body.find("h1")
    title = formulas.as_text(first.extract().get_text()) if first else ""
    toc = _outline(body, formulas)
    html = formulas.restored(tidied(body.decode_contents()))
    return Converted(title or path.name.partition(".")[0], html, toc)


def _run(path: Path, notebook: Notebook, options: Mapping[str, Any]) -> str:
    """The notebook as mkdocs-jupyter shows it, run where it lies and by this Python."""
    execute = not any(map(path.match, options.get("execute_ignore", [])))
    in_python = notebook["metadata"].get("kernelspec", {}).get("language", "python") == "python"
    kernel = options.get("kernel_name") or "python3" * in_python
    if execute and kernel == "python3":
        prelude = PRELUDE.format(folder=str(path.parent), lang=language())
        notebook["cells"].insert(0, nbformat.v4.new_code_cell(prelude, id="bayeskata"))  # type: ignore[no-untyped-call]
    hiding = {name: options.get(name, usual) for name, usual in HIDING.items()}
    with TemporaryDirectory() as folder:
        nbformat.write(notebook, copy := Path(folder) / path.name)  # type: ignore[no-untyped-call]
        try:
            html = nb2html(str(copy), execute, kernel, allow_errors=False, **hiding)
        except (CellExecutionError, DeadKernelError) as error:
            said = re.sub(r"\x1b\[[\d;]*m", "", str(error)).strip()
            raise Refusal(FAILED.format(error=said)) from None
        except NoSuchKernel as error:
            raise Refusal(NO_KERNEL.format(name=error.name)) from None
    return html[html.index('<div class="jupyter-wrapper">') :]


def _is_blank(part: Tag) -> bool:
    ours = part.find_parent(id="cell-id=bayeskata")
    return bool(ours) or not (part.get_text().strip() or part.find(["img", "svg", "script"]))


def _restyled(part: Tag, formulas: "_Formulas") -> Tag:
    """A cell's prose, code or result, in the markup that a lesson has for it."""
    classes = part.get_attribute_list("class")
    is_result = "jp-OutputArea-output" in classes
    if is_result and part.get("data-mime-type") in ("text/latex", "text/markdown"):
        for text in part.find_all(string=True):
            if not text.find_parent(["pre", "code"]):
                text.replace_with(NavigableString(formulas.set_aside(text, alone=True)))
    for text in () if is_result else part.find_all(string=True):
        if not (isinstance(text, Comment) or text.find_parent(["pre", "code", "style", "script"])):
            text.replace_with(NavigableString(spaced(f".{text}")[1:]))
    for block in part.find_all("pre"):
        if not block.find("code"):
            block.name = "code"
            block.wrap(Tag(name="pre"))
    for table in part.select("table.dataframe"):
        table.attrs = {}
    for image in part.select('img:not([alt]), img[alt^="No description"]') if is_result else ():
        image["alt"] = str(RESULT)
    part.attrs = {}
    if "highlight-ipynb" in classes:
        part["class"] = "highlight"
    elif is_result:
        part["class"] = "plot" if part.find(["img", "svg", "table"]) else "output scroll"
    return part


def _outline(body: Tag, formulas: "_Formulas") -> list[dict[str, Any]]:
    """Name the headings as the site does, keep the links to them, and list the sections."""
    taken: set[str] = set()
    toc: list[dict[str, Any]] = []
    for heading in body.find_all(re.compile("^h[1-6]$")):
        words = formulas.as_text(heading.get_text())
        heading["id"] = unique(slugify(words, "-"), taken)
        if heading.name in ("h1", "h2"):
            heading.name = "h2"
            toc.append({"level": 2, "id": heading["id"], "name": escape(words), "children": []})
    for anchor in body.select("a[name]:not([id])"):
        anchor["id"] = anchor["name"]
    for link in body.select('a[href^="#"]'):
        written = unquote(str(link["href"])[1:])
        if not body.find(id=written):
            # What is left leads to the title, or nowhere, as it would in Jupyter.
            link["href"] = f"#{slug}" if (slug := slugify(written, "-")) in taken else "#"
    return toc


class _Formulas:
    """They are taken out first, as Jupyter does, or Markdown would read P(A|B) as two cells."""

    def __init__(self) -> None:
        self.found: list[str] = []
        self.converter = LatexToMathML(fancy_error=False, global_group=True)

    def set_aside(self, text: str, alone: bool = False) -> str:
        def token(formula: re.Match[str]) -> str:
            inline = formula["inline"] or formula["rounded"]
            tex = inline or formula["display"] or formula["bracketed"] or formula["environment"]
            if not tex:
                return formula[0]
            for written, known in SYNONYMS.items():
                tex = re.sub(written, known, tex)
            display = not inline or (alone and formula[0] == text.strip())
            typeset = Html(mathml(tex.strip(), display, self.converter))
            self.found.append(tag("span", typeset, style="formula" + " displayed scroll" * display))
            return f"\ue000{len(self.found) - 1}\ue001"

        return FORMULA.sub(token, text)

    def as_text(self, text: str) -> str:
        """For a title or a menu, which take the signs of a formula but not its layout."""
        signs = SET_ASIDE.sub(lambda token: _signs(self.found[int(token[1])]), text)
        return signs.strip()

    def restored(self, html: str) -> str:
        def restore(token: re.Match[str]) -> str:
            if token[1] is None:  # within a tag, as in a picture's description
                return SET_ASIDE.sub(lambda inner: escape(self.as_text(inner[0])), token[0])
            return self.found[int(token[1])]

        return re.sub(f"<[^>]*\ue000[^>]*>|{SET_ASIDE.pattern}", restore, html)


def _signs(formula: str) -> str:
    return unicodedata.normalize("NFKC", unescape(re.sub("<[^>]*>", "", formula)))
