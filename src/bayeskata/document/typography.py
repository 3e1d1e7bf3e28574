"""Where a line may not end."""

import re

_UNBREAKABLE = re.compile(r"P\([^()\n]{,30}\)|\([^()\n]{,10}\)|(?<=\S) [?!:;»%]|« ")
GLUE = "\N{NO-BREAK SPACE}"


def spaced(text: object) -> str:
    """With no-break spaces inside a short P(A | B) or (2, 1), and around French punctuation."""
    return _UNBREAKABLE.sub(lambda match: match[0].replace(" ", GLUE), str(text))
