"""A notebook as the Python file that its code cells make. It is read as data, and not run."""

import json
import re

from bayeskata.shapes import fits

# After any other %%name, the cell is in another language.
OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|writefile|file|prun)")


def code_of(notebook: bytes) -> str:
    """Raises ValueError if it is no notebook."""
    try:
        cells = json.loads(notebook)["cells"]
        sources = [cell.get("source", "") for cell in cells if cell.get("cell_type") == "code"]
    except (KeyError, TypeError, AttributeError, RecursionError):
        sources = [None]
    if not fits(sources, list[str | list[str]]):
        raise ValueError("nbformat 4")
    texts = ("".join(source).strip("\n").rstrip() for source in sources)
    return "\n\n".join(text for text in texts if text and not OTHER_LANGUAGE.match(text)) + "\n"
