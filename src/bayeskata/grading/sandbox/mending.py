"""A file that Python cannot read, less the parts that it cannot read. No line moves."""

import re
from bisect import bisect_right
from keyword import iskeyword

BROKEN = "__broken__"  # what a function that cannot be read calls instead: (message, line)

MAGIC = re.compile(r"^([ \t]*)(?:%{1,2}[a-z]|![\w./]).*", re.MULTILINE)  # a notebook's
STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
DEFINITION = re.compile(r"(def|class)\s|@\w")
NAME = re.compile(r"^def\s+(\w+)", re.MULTILINE)


def mended(source: str) -> tuple[str, list[SyntaxError]]:
    """The source that is left, and the errors. A broken function fails when it is called."""
    lines, errors = source.split("\n"), []
    if not _error(lines, 0, len(lines)):
        return source, []
    lines = MAGIC.sub(r"\1pass", source).split("\n")
    starts = [n for n, line in enumerate(lines) if STATEMENT.match(line)] + [len(lines)]
    start = 0
    while start < len(lines):
        ends = _possible_ends(lines, starts, start)
        end = next((end for end in ends if not _error(lines, start, end)), None)
        if end is None:
            errors.append(error := _error(lines, start, ends[-1]) or SyntaxError())
            end = next((end for end in ends if end >= (error.lineno or 0)), ends[-1])
            lines[start:end] = _stand_in(lines[start:end], error)
        start = end
    return "\n".join(lines), errors


def _possible_ends(lines: list[str], starts: list[int], start: int) -> list[int]:
    """A string or a bracket may run over a line that starts at the margin, but over no `def`."""
    ends, previous = [], start
    for end in starts[bisect_right(starts, start) :]:
        ends.append(end)
        if end < len(lines) and DEFINITION.match(lines[end]) and lines[previous][:1] != "@":
            break
        previous = end
    return ends


def _error(lines: list[str], start: int, end: int) -> SyntaxError | None:
    try:
        compile("\n" * start + "\n".join(lines[start:end]), "", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:  # absurdly nested, for one
        return SyntaxError(str(error), ("", start + 1, 1, ""))
    return None


def _stand_in(lines: list[str], error: SyntaxError) -> list[str]:
    name, first = NAME.search("\n".join(lines)), ""
    if name and name[1].isidentifier() and not iskeyword(name[1]):
        first = f"def {name[1]}(*_, **__): {BROKEN}({error.msg!r}, {error.lineno})"
    return [first, *[""] * (len(lines) - 1)]
