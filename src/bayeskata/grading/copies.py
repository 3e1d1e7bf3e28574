"""Files that are the same but for names, comments and layout. This changes no mark.

A file is the set of its functions, each reduced to its shape. Short right answers coincide, so a
shared function counts for what it would take to write it by chance: little if it is short, or if
others in the class wrote it too, and nothing if it is the stub's.
"""

import builtins
import keyword
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import log2

Shape = tuple[str, ...]

TOKEN = re.compile(
    r"""
      (?P<comment> \#[^\n]* )
    | (?P<string> [rbfuRBFU]{0,2}
        (?: \"\"\".*?(?:\"\"\"|\Z) | '''.*?(?:'''|\Z)
          | "(?:\\.|[^"\\\n])*"? | '(?:\\.|[^'\\\n])*'? )
      )
    | (?P<start> ^(?=[^\s)\]}\#]) )
    | (?P<word> \.?\w+ (?P<called>\s*\()? )
    | [^\s,;\\]
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
KEYWORDS = set(keyword.kwlist)
BUILTINS = set(vars(builtins))
TOKENS_PER_BIT = 3
MARGIN_BITS = 4  # beyond those that one pair in the class would share by chance
FEWEST_BITS = 10
FEW = 4  # so many students are never "much of the class"


@dataclass(frozen=True)
class Group:
    students: tuple[str, ...]
    of_solution: bool = False


def find_copies(sources: Mapping[str, str], stub: str, solution: str = "") -> list[Group]:
    """The groups among the students' `sources`, and those who have the released `solution`."""
    known = BUILTINS | set(re.findall(r"\w+", " ".join(re.findall(r"(?m)^\w.*", stub))))
    given = _shapes(stub, known)
    shapes = {source: _shapes(source, known) - given for source in {*sources.values(), solution}}
    files = {student: shapes[source] for student, source in sources.items() if shapes[source]}
    model = shapes[solution]
    telling = _size(model) >= FEWEST_BITS * TOKENS_PER_BIT
    copiers = tuple(student for student, file in files.items() if telling and model <= file)
    groups = [group for group in _alike(files) if not set(group) <= set(copiers)]
    return [Group(copiers, of_solution=True)] * bool(copiers) + list(map(Group, groups))


def _alike(files: Mapping[str, frozenset[Shape]]) -> Iterator[tuple[str, ...]]:
    authors, twins = defaultdict(list), defaultdict(list)
    for student, file in files.items():
        twins[file].append(student)
        for shape in file:
            authors[shape].append(student)
    size, found = len(files), list[set[str]]()
    enough = max(FEWEST_BITS, log2(1 + size * (size - 1) / 2) + MARGIN_BITS)
    groups = dict.fromkeys(map(tuple, [*twins.values(), *authors.values()]))
    for group in sorted(groups, key=len, reverse=True):
        if not 1 < len(group) <= max(FEW, size / 4) or any(set(group) <= f for f in found):
            continue
        shared = frozenset.intersection(*(files[student] for student in group))
        bits = sum(_bits(shape, len(authors[shape]) - len(group), size) for shape in shared)
        if bits >= enough and all(_size(shared) >= 3 / 4 * _size(files[s]) for s in group):
            found.append(set(group))
            yield group


def _bits(shape: Shape, others: int, size: int) -> float:
    """How surprising it is to share a function that `others` wrote too, in a class of `size`."""
    if others > max(FEW, size / 10):
        return 0
    by_length = len(shape) / TOKENS_PER_BIT
    return by_length if others <= 1 else min(by_length, log2(size / others))


def _size(shapes: Iterable[Shape]) -> int:
    return sum(map(len, shapes))


def _shapes(source: str, known: set[str]) -> frozenset[Shape]:
    """The body of each function. What stands outside functions is a try-out, or given."""
    statements: list[list[re.Match[str]]] = [[]]
    for token in TOKEN.finditer(source):
        if token["start"] is not None:
            statements.append([])
        elif not token["comment"]:
            statements[-1].append(token)
    functions = (tokens for tokens in statements if tokens and tokens[0][0] in ("def", "class"))
    return frozenset(filter(None, (_shape(tokens, known) for tokens in functions)))


def _shape(tokens: list[re.Match[str]], known: set[str]) -> Shape:
    """Names become their rank of appearance; brackets, strings and the signature go."""
    shape: list[str] = []
    names: dict[str, str] = {}
    depth, in_body = 0, False
    for token in tokens:
        text = token[0].rstrip("( \t\n") if token["word"] else token[0]
        if not in_body:
            depth += bool(token["called"]) + (text in "([{") - (text in ")]}")
            in_body = text == ":" and depth == 0
        elif token["word"] and text.isidentifier() and text not in KEYWORDS:
            kept = token["called"] and text in known
            shape.append(text if kept else names.setdefault(text, f"${len(names)}"))
        elif not token["string"] and text not in "()":
            shape.append(text)
    return tuple(shape)
