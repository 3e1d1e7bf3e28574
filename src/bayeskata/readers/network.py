"""A network by its built-in name, or from a TOML or BIF file."""

import gzip
import io
import os
import re
import zlib
from pathlib import Path
from typing import Any

from bayeskata.inference import cheikh, fatou
from bayeskata.inference.names import unknown
from bayeskata.language import Refusal, Text, located
from bayeskata.readers.arrows import ARROW, read_arrows
from bayeskata.readers.bif import read_bif
from bayeskata.readers.files import MEGABYTE, decode, naming, read_bytes, read_within
from bayeskata.readers.toml import read_toml

BUILT_IN = {"fatou": fatou, "cheikh": cheikh}
MAX_BYTES = 8 * MEGABYTE

NO_NETWORK = Text(
    'There is no file and no built-in network "{name}".',
    "Il n’y a ni fichier ni réseau intégré « {name} ».",
)
DAMAGED = Text("The gzip file is damaged.", "Le fichier gzip est abîmé.")


def load_network(
    source: str | os.PathLike[str], data: bytes | None = None, weight: str | None = None
) -> tuple[Any, list[Text]]:
    """The network, and what its user should be told about it. A file hides a built-in name."""
    path = Path(source)
    if data is None and (not os.path.exists(source) or path.is_dir()):  # noqa: PTH110
        if built_in := BUILT_IN.get(str(source).lower()):
            return built_in(), []
        if re.search(ARROW, str(source)):
            return read_arrows(str(source)), []
        nearby = [str(file) for kind in ("*.toml", "*.bif") for file in path.parent.glob(kind)]
        raise unknown(NO_NETWORK, source, [*BUILT_IN, *nearby])
    with naming(source):
        text = decode(_unpacked(read_bytes(path, MAX_BYTES) if data is None else data))
        text = re.sub("\r\n?", "\n", text)
        network, notes = read_bif(text) if _is_bif(path, text) else (read_toml(text), [])
    return network, [located(source, note) for note in notes]


def _unpacked(data: bytes) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        return read_within(gzip.GzipFile(fileobj=io.BytesIO(data)), MAX_BYTES)
    except (OSError, EOFError, zlib.error):
        raise Refusal(DAMAGED) from None


def _is_bif(path: Path, text: str) -> bool:
    suffixes = [suffix.lower() for suffix in path.suffixes]
    if ".bif" in suffixes or ".toml" in suffixes:
        return ".bif" in suffixes
    return bool(re.search(r"\btype\s+discrete\b", text))
