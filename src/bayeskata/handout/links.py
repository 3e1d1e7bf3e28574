"""Links are written between source files, and followed between pages."""

import posixpath
import re
from collections.abc import Callable
from html import escape, unescape
from urllib.parse import unquote, urlsplit

from bayeskata.handout.pages import LESSONS

TAG = re.compile(r'(<(?:img|link|script)\b[^>]*? (?:href|src)=")([^"]*)("[^>]*>)()')
LINK = re.compile(r'(<a\b[^>]*? href=")([^"]*)("[^>]*>(.*?)</a>)', re.DOTALL)


def page_name(source: str) -> str | None:
    """The page that a file under docs/ becomes: manual/grading.fr.md is manual/grading."""
    if lesson := re.fullmatch(rf"{LESSONS}/([^/]*?)(?:\.py|(?:\.fr)?\.ipynb)", source):
        return lesson[1]
    page = re.fullmatch(r"(.*?)(?:\.fr)?\.(?:md|ipynb)", source)
    return page[1] if page else None


def anchors(html: str) -> set[str]:
    return set(map(unescape, re.findall(r'<\w[^<>]* id="([^"]*)"', html)))


def relink(html: str, source: str, resolve: Callable[[str, str], str | None]) -> str:
    """Send each local address through `resolve(file under docs/, anchor)`.

    Where that gives None, a link becomes plain text.
    """

    def rewritten(element: re.Match[str]) -> str:
        start, written, end, text = element.groups()
        url = urlsplit(unescape(written))
        if url.scheme or url.netloc:
            return element[0]
        beside = posixpath.join(posixpath.dirname(source), unquote(url.path))
        address = resolve(posixpath.normpath(beside) if url.path else source, unquote(url.fragment))
        return text if address is None else f"{start}{escape(address)}{end}"

    return LINK.sub(rewritten, TAG.sub(rewritten, html))
