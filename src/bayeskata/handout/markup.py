"""Markdown into HTML that needs no script: MathML, scrolling tables, French spacing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import unescape
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.treeprocessors import Treeprocessor
from math_core import LatexError, LatexToMathML

from bayeskata.document.typography import GLUE, spaced
from bayeskata.language import Refusal, Text

EXTENSIONS: dict[str, dict[str, Any]] = {
    "admonition": {},
    "attr_list": {},
    "def_list": {},
    "md_in_html": {},
    "smarty": {"smart_dashes": False, "smart_ellipses": False},
    "tables": {"use_align_attribute": True},
    "toc": {"toc_depth": 2},
    "pymdownx.arithmatex": {
        "generic": True,
        "inline_syntax": ["dollar"],
        "block_syntax": ["dollar"],
    },
    "pymdownx.details": {},
    "pymdownx.highlight": {},
    "pymdownx.superfences": {},
}
# Names, punctuation and operators keep the colour of the text: their tags only add weight.
UNCOLOURED = re.compile(r'<span class="[npow]">([^<]*)</span>')
STRAY_TEX = re.compile(
    r"\$\$.{0,40}|\$[^$]*\$|\$.{0,40}\\[a-zA-Z]+.{0,20}|\\(?:frac|text|mid)\b.{0,30}"
)
_MATH = LatexToMathML(fancy_error=False)

BAD_TEX = Text("bad TeX in ${tex}$: {error}", "TeX incorrect dans ${tex}$ : {error}")
NOT_A_FORMULA = Text(
    "{tex!r} is not read as a formula. Write $x$ with no space inside the dollars, and leave a "
    "blank line before and after $$...$$, with none inside. A plain dollar is \\$.",
    "{tex!r} n’est pas lu comme une formule. Écrivez $x$ sans espace contre les dollars, et "
    "laissez une ligne vide avant et après $$...$$, mais aucune à l’intérieur. "
    "Un simple dollar s’écrit \\$.",
)


def to_html(markdown: str) -> str:
    return render(markdown)[0]


def render(
    markdown: str, extensions: Sequence[Any] = (), options: Mapping[str, Any] = {}
) -> tuple[str, list[Any]]:
    """The HTML and its table of contents, in the language in force. Refuses bad TeX."""
    names = dict.fromkeys([*extensions, *EXTENSIONS])
    configs = {name: EXTENSIONS.get(name, {}) | options.get(name, {}) for name in names}
    converter = Markdown(extensions=list(names), extension_configs=configs)
    converter.treeprocessors.register(_Typesetter(converter), "typesetter", 6)
    return tidied(converter.convert(markdown)), converter.toc_tokens


def tidied(html: str) -> str:
    # A class keeps Material's script off the tables, which scroll here with or without script.
    html = html.replace("<table>", '<div class="scroll"><table class="data">')
    html = re.sub(r'(<table class="data">.*?</table>)', r"\1</div>", html, flags=re.DOTALL)
    return UNCOLOURED.sub(r"\1", html)


def mathml(tex: str, display: bool, converter: LatexToMathML | None = None) -> str:
    """With a `converter` of its own, a page's formulas share their macros and their numbering."""
    convert = converter.convert_with_global_state if converter else _MATH.convert_with_local_state
    try:
        return convert(tex, displaystyle=display)
    except LatexError as error:
        raise Refusal(BAD_TEX.format(tex=tex, error=error)) from None


class _Typesetter(Treeprocessor):
    def run(self, root: Element) -> None:
        for element in _prose(root):
            if element.get("class") == "arithmatex":
                self._formula(element)
            elif element.tag != "code":
                element.text = _typeset(element.text)
            element.tail = _typeset(element.tail)

    def _formula(self, element: Element) -> None:
        tex, display = unescape(element.text or "")[2:-2].strip(), element.tag == "div"
        if (element.tail or "").startswith("$"):
            raise Refusal(NOT_A_FORMULA.format(tex=f"$${tex}$$"))
        element.set("class", "formula scroll" if display else "formula")
        element.text = self.md.htmlStash.store(mathml(tex, display))


def _prose(element: Element) -> Iterator[Element]:
    yield element
    for child in element:
        if child.tag != "pre":
            yield from _prose(child)


def _typeset(text: str | None) -> str | None:
    if text and (stray := STRAY_TEX.search(text)):
        raise Refusal(NOT_A_FORMULA.format(tex=stray[0]))
    # The dot stands for the element before the text. Chromium breaks after a bar, unless joined.
    return text and spaced(f".{text}")[1:].replace(f"|{GLUE}", f"|\N{WORD JOINER}{GLUE}")
