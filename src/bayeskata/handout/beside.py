"""The files that a page asks to have published beside it: scripts, styles, data, pictures."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path, PurePosixPath

from bayeskata.handout.cache import content_of

_collections: list[dict[str, bytes]] = []


def publish(name: str, content: bytes | Path) -> str | None:
    """The file's address from a lesson; None if no page is being written, as in a notebook.

    The address follows the content, so pages share a file and no browser keeps a stale one.
    """
    if not _collections:
        return None
    data = content_of(content)
    given = PurePosixPath(name)
    uri = f"assets/pages/{given.stem}-{sha256(data).hexdigest()[:10]}{given.suffix}"
    _collections[-1][uri] = data
    return f"../{uri}"


@contextmanager
def collecting() -> Iterator[dict[str, bytes]]:
    """What is published meanwhile, by its place in the site."""
    _collections.append({})
    try:
        yield _collections[-1]
    finally:
        _collections.pop()
