"""The math font, cut down to the characters that the site uses."""

import io
import re
import string
from collections.abc import Iterable
from html import unescape
from pathlib import Path

from bayeskata.handout.standalone import math_font
from bayeskata.language import Refusal, Text

NO_FONT = Text(
    'The math font is missing: pip install "bayeskata[site]"',
    'Il manque la police mathématique : pip install "bayeskata[site]"',
)

# Browsers swap a letter for its mathematical italic, and draw roots with a sign of their own.
ALWAYS = {
    *string.printable,
    *map(chr, range(0x1D434, 0x1D468)),
    *map(chr, range(0x1D6E2, 0x1D71C)),
    *"ℎ√−×÷≈≠≤≥∑∏∣àâçéèêëîïôùû’",
}


def whole() -> Path:
    if not (font := math_font()):
        raise Refusal(NO_FONT)
    return font


def characters(pages: Iterable[str]) -> str:
    formulas = (formula for html in pages for formula in re.findall("(?s)<math.*?</math>", html))
    return "".join(sorted(ALWAYS.union(unescape("".join(formulas)))))


def subset(text: str) -> bytes:
    from fontTools import subset as tools  # type: ignore[import-untyped]

    options = tools.Options(flavor="woff2", hinting=False, layout_features=["ssty", "dtls"])
    options.name_IDs = ["*"]  # the font's licence travels with it
    font = tools.load_font(whole(), options)
    cutter = tools.Subsetter(options)
    cutter.populate(text=text)
    cutter.subset(font)
    tools.save_font(font, out := io.BytesIO(), options)
    return out.getvalue()
