"""What a student's browser fetches and keeps, made for a connection that comes and goes."""

import gzip
import hashlib
import json
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

FORMAT = 2  # it also changes with the messages between a page and its worker
EDITION = "playground/edition.json"
PYTHON = "playground/python/"
PART_BYTES = 500_000  # the most that a dropped connection can cost
LARGEST_KEPT = 1_000_000  # an instructor's slides or videos are not fetched unasked
NOT_KEPT = ("downloads/", "playground/licences.txt", "service-worker.js", "sitemap.xml", "404.html")


def gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 7, mtime=0)


def parts(name: str, compressed: bytes) -> dict[str, bytes]:
    """Named after their content, and not .gz, which some servers would undo on the way."""
    starts = range(0, len(compressed), PART_BYTES)
    return {
        f"{PYTHON}{name}-{_version(compressed)}-{n:02}.bin": compressed[start : start + PART_BYTES]
        for n, start in enumerate(starts)
    }


def write_edition(site: Path, built: Iterable[str]) -> None:
    """Each file's version and weight, so that a returning student fetches only what changed."""
    kept = (uri for uri in sorted(built) if not uri.startswith(NOT_KEPT))
    entries = [_entry(site, uri) for uri in kept if (site / uri).stat().st_size <= LARGEST_KEPT]
    (site / EDITION).parent.mkdir(exist_ok=True)
    (site / EDITION).write_text(json.dumps({"format": FORMAT, "files": entries}), "utf-8")


def _entry(site: Path, uri: str) -> dict[str, object]:
    content = (site / uri).read_bytes()
    entry = {"uri": uri, "version": _version(content)}
    if uri.startswith(PYTHON):
        return {**entry, "size": len(content), "part": PurePosixPath(uri).name.partition("-")[0]}
    return {**entry, "size": len(gzip.compress(content, 6))}


def _version(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
