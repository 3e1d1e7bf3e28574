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
TERM = re.compile(r"<strong>(.*?)</strong>", re.DOTALL)
EXERCISE_WEIGHT = 0.2


def search_index(pages: Iterable[tuple[str, str, str]]) -> bytes:
    """From each page's address, title and HTML. Folded blocks hold answers, and stay out."""
    entries = [entry for page in pages for entry in _sections(*page)]
    return f"var searchIndex = {json.dumps(entries, ensure_ascii=False)};\n".encode()


def _sections(url: str, title: str, html: str) -> Iterator[list[object]]:
    """Each with the terms that it defines, which are in bold, and how much a hit in it counts."""
    parts = HEADING.split(UNQUOTABLE.sub("…", FURNITURE.sub("", UNREAD.sub(" ", html))))
    for anchor, heading, body in zip(parts[2::4], parts[3::4], parts[4::4], strict=True):
        terms = _text(" ; ; ".join(TERM.findall(body)))
        weight = EXERCISE_WEIGHT if 'class="exercise' in body else 1
        yield [f"{url}#{unescape(anchor)}", title, _text(heading), _text(body), terms, weight]


def _text(html: str) -> str:
    text = unescape(re.sub(r"<[^>]*>", " ", INLINE.sub("", html)))
    return " ".join(text.replace("\N{WORD JOINER}", "").split())
