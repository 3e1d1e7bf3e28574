"""A model by its built-in name, from typed arrows, or from a file in any format that we read."""

import io
import os
import re
from typing import Any

from bayeskata.inference.examples import cheikh, fatou
from bayeskata.inference.names import unknown
from bayeskata.language import Refusal, Text, located
from bayeskata.readers.files import MEGABYTE, check_size, decode, naming, read_bytes, read_within

BUILT_IN = {"fatou": fatou, "cheikh": cheikh}
MAX_BYTES = 8 * MEGABYTE

SUFFIXES = {"toml": "toml", "bif": "bif", "csv": "table", "tsv": "table", "xlsx": "table"}
# For a file with another suffix, what each format cannot do without.
MARKS = {
    "bif": r"\btype\s+discrete\b",
    "hugin": r"\bpotential\s*\(|\bstates\s*=\s*\(",
    "toml": r"\b(?:table|states)\b[^\n=]{0,200}=\s*[\[{]|\.table\]",
}

NO_NETWORK = Text(
    'There is no file and no built-in network "{name}".',
    "Il n’y a ni fichier ni réseau intégré « {name} ».",
)
DAMAGED = Text("The gzip file is damaged.", "Le fichier gzip est abîmé.")
EMPTY = Text("The file is empty.", "Le fichier est vide.")
UNKNOWN_FORMAT = Text(
    "The format is unknown. These are read: TOML, BIF, XMLBIF, Hugin (.net), GeNIe (.xdsl), and a "
    "joint table (.csv, .tsv, .xlsx).",
    "Le format est inconnu. Sont lus : TOML, BIF, XMLBIF, Hugin (.net), GeNIe (.xdsl), et une loi "
    "jointe (.csv, .tsv, .xlsx).",
)
NO_COLUMNS = Text(
    "--weight names a column of a joint table, and this is not one.",
    "--weight désigne une colonne d’une loi jointe, et ceci n’en est pas une.",
)


def load_network(
    source: str | os.PathLike[str], data: bytes | None = None, weight: str | None = None
) -> tuple[Any, list[Text]]:
    """A Network, a JointTable or a bare Graph, and what its user should be told about it.

    A file hides a built-in name. `data` stands in for the file's bytes.
    """
    name = os.fspath(source)
    if data is None and (not os.path.exists(name) or os.path.isdir(name)):  # noqa: PTH110, PTH112
        model, notes = _without_file(name), list[Text]()
    else:
        with naming(name):
            data = _unpacked(read_bytes(name, MAX_BYTES) if data is None else data)
            kind, text = _recognised(name, data)
        if kind == "table":
            from bayeskata.readers.joint import read_joint

            model, notes = read_joint(name, data, weight)
            return model, [located(name, note) for note in notes]
        with naming(name):
            model, notes = _read(kind, text)
    if weight:
        raise Refusal(NO_COLUMNS)
    return model, [located(name, note) for note in notes]


def _without_file(name: str) -> Any:
    if built_in := BUILT_IN.get(name.lower()):
        return built_in()
    from pathlib import Path

    from bayeskata.readers.arrows import ARROW, read_arrows

    if re.search(ARROW, name):
        return read_arrows(name)
    kinds = {f".{suffix}" for suffix in [*SUFFIXES, "bifxml", "xml", "net", "xdsl"]}
    folder = Path(name).parent
    files = folder.iterdir() if os.path.isdir(folder) else []  # noqa: PTH112
    raise unknown(NO_NETWORK, name, [*BUILT_IN, *(str(f) for f in files if f.suffix in kinds)])


def _unpacked(data: bytes) -> bytes:
    check_size(len(data), MAX_BYTES)
    if not data.startswith(b"\x1f\x8b"):
        return data
    import gzip
    import zlib

    try:
        return read_within(gzip.GzipFile(fileobj=io.BytesIO(data)), MAX_BYTES)
    except (OSError, EOFError, zlib.error):
        raise Refusal(DAMAGED) from None


def _recognised(name: str, data: bytes) -> tuple[str, str]:
    """The format, and the text."""
    suffixes = re.split(r"[/\\]", name.lower())[-1].split(".")[1:]
    kind = next((SUFFIXES[suffix] for suffix in reversed(suffixes) if suffix in SUFFIXES), None)
    if kind == "table":
        return kind, ""
    try:
        text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    except Refusal:
        if kind:
            raise
        raise Refusal(UNKNOWN_FORMAT) from None
    if text.lstrip().startswith("<"):
        return "xml", text
    kind = kind or next((kind for kind, mark in MARKS.items() if re.search(mark, text)), None)
    if not kind and suffixes[-1:] == ["txt"] and re.search(r"[\t;,].*\n.*[\t;,]", text[:1000]):
        kind = "table"
    if not kind:
        raise Refusal(UNKNOWN_FORMAT if text.strip() else EMPTY)
    return kind, text


def _read(kind: str, text: str) -> tuple[Any, list[Text]]:
    """A command loads only the reader that it needs."""
    if kind == "toml":
        from bayeskata.readers.toml import read_toml

        return read_toml(text), []
    if kind == "bif":
        from bayeskata.readers.bif import read_bif

        return read_bif(text)
    if kind == "hugin":
        from bayeskata.readers.hugin import read_hugin

        return read_hugin(text)
    from bayeskata.readers.xml_networks import read_xml

    return read_xml(text)
