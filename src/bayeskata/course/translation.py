"""A stub or a solution, with its French statements in place of its docstrings."""

import ast
from pathlib import Path
from textwrap import indent

from bayeskata.course.kata import Kata, functions


def translated(kata: Kata, path: Path, lang: str) -> str:
    source = path.read_text("utf-8-sig")
    if lang != "fr":
        return source
    module = ast.parse(source)
    french = kata.manifest.given | {step.name: step.fr for step in kata.steps}
    texts: list[tuple[ast.Module | ast.FunctionDef, str]] = [(module, kata.manifest.fr)]
    texts += [(function, french.get(name, "")) for name, function in functions(module).items()]
    lines = source.split("\n")
    for node, text in reversed(texts):  # from the end, so that line numbers hold
        if text and ast.get_docstring(node):
            old = node.body[0]
            lines[old.lineno - 1 : old.end_lineno] = [indent(_quoted(text), " " * old.col_offset)]
    return "\n".join(_with_comments(line, kata.manifest.comments) for line in lines)


def _quoted(text: str) -> str:
    text = text.strip().replace("\\", "\\\\").replace('"""', r"\"\"\"")
    return f'"""{text}\n"""' if "\n" in text or text.endswith('"') else f'"""{text}"""'


def _with_comments(line: str, comments: dict[str, str]) -> str:
    code, mark, comment = line.rpartition("# ")
    return f"{code}# {comments[comment]}" if mark and comment in comments else line
