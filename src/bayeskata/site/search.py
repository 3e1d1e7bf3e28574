"""The search index of one language: a script, so that it also loads from a folder."""

import json
import re
from collections.abc import Iterable, Iterator
from html import unescape

HEADING = re.compile(r'<h([123])\b[^>]*? id="([^"]*)"[^>]*>(.*?)</h\1>', re.DOTALL)
UNREAD = re.compile(r"<(script|style|svg|template|details|textarea)\b.*?</\1>", re.DOTALL)
# Without its bar, 32/45 would read 3245.
UNQUOTABLE = re.compile(r"<math\b(?:(?!</math>).)*?<(?:mfrac|mtable|msup).*?</math>", re.DOTALL)
FURNITURE = re.compile(r'<p class="[^"]*screen-only.*?</p>', re.DOTALL)
INLINE = re.compile(r"</?(?:a|code|em|strong|span|m[a-z]+)\b[^>]*>")


def search_index(pages: Iterable[tuple[str, str, str]]) -> bytes:
    """From each page's address, title and HTML. Folded blocks hold answers, and stay out."""
    entries = [
        [f"{url}#{anchor}", title, heading, text]
        for url, title, html in pages
        for anchor, heading, text in _sections(html)
    ]
    return f"var searchIndex = {json.dumps(entries, ensure_ascii=False)};\n".encode()


def _sections(html: str) -> Iterator[tuple[str, str, str]]:
    parts = HEADING.split(UNQUOTABLE.sub("…", FURNITURE.sub("", UNREAD.sub(" ", html))))
    for anchor, heading, body in zip(parts[2::4], parts[3::4], parts[4::4], strict=True):
        yield unescape(anchor), _text(heading), _text(body)


def _text(html: str) -> str:
    text = unescape(re.sub(r"<[^>]*>", " ", INLINE.sub("", html)))
    return " ".join(text.replace("\N{WORD JOINER}", "").split())
