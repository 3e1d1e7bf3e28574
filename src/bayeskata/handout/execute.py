"""Running a lesson once, into an executed notebook for each language."""

import ast
import io
import re
import traceback
from contextlib import chdir, redirect_stdout
from pathlib import Path
from typing import Any

from bayeskata.course import Course
from bayeskata.handout import lesson
from bayeskata.handout.context import Output, context, running
from bayeskata.handout.display import printed, show
from bayeskata.handout.notebooks import Notebook, code_cell, named_files, notebook, prose_cell
from bayeskata.handout.numbers import Number, is_number, number
from bayeskata.handout.source import Cell, fault, read_cells, written_in
from bayeskata.language import Refusal, speaking

# A value to compute, or what tells whether it stands in a formula: a dollar, escaped or in code.
TOKEN = re.compile(r"<<(?P<value>.+?)>>|\\\$|`[^`<]*`|(?P<dollar>\$\$?)")
VOCABULARY = {name: getattr(lesson, name) for name in lesson.__all__}


def execute(path: Path, course: Course, languages: tuple[str, ...]) -> dict[str, Notebook]:
    path = path.absolute()
    source = read_cells(path, languages)
    spoken = tuple(written) if len(written := written_in(source)) == 1 else languages
    cells: dict[str, list[dict[str, Any]]] = {lang: [] for lang in spoken}
    names: dict[str, Any] = {"__name__": "__main__"}
    # A file is named from the course's folder, or from the lesson's as in Jupyter.
    code = "\n".join(cell.text for cell in source if cell.kind != "prose")
    from_root = named_files(code, course.root).keys() >= named_files(code, path.parent).keys()
    with running(course, spoken), chdir(course.root if from_root else path.parent):
        for cell in source:
            try:
                shown = [] if cell.kind == "prose" else _run(cell, path, names)
                for lang in [cell.lang] if cell.lang else spoken:
                    with speaking(lang):
                        cells[lang].append(_notebook_cell(cell, shown, names))
            except (Exception, SystemExit) as error:
                kind = "" if isinstance(error, Refusal) else f"{type(error).__name__}: "
                cause = "\n".join([f"{kind}{error}", *_notes(error)])
                raise fault(path, _line(error, path) or cell.line, cause) from error
    return {lang: notebook(cells.get(lang, cells[spoken[0]])) for lang in languages}


def _notebook_cell(cell: Cell, shown: list[Output], names: dict[str, Any]) -> dict[str, Any]:
    if cell.kind == "prose":
        return prose_cell(fill(cell.text, names))
    return code_cell(
        cell.text, hidden=cell.kind == "hidden", outputs=[each.markdown() for each in shown]
    )


def _run(cell: Cell, path: Path, names: dict[str, Any]) -> list[Output]:
    """What the cell prints, then what it shows, with its last expression as in Jupyter."""
    body = ast.parse("\n" * cell.line + cell.text, path).body
    last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
    context().shown.clear()
    with redirect_stdout(io.StringIO()) as out:
        exec(compile(ast.Module(body, []), path, "exec"), names)
        if isinstance(last, ast.Expr):
            show(eval(compile(ast.Expression(last.value), path, "eval"), names))
    return [printed(text) for text in [out.getvalue()] if text.strip()] + context().shown


def fill(prose: str, names: dict[str, Any]) -> str:
    """The prose, with each <<expression>> replaced by its value: as TeX within a formula."""
    in_math = False

    def replace(token: re.Match[str]) -> str:
        nonlocal in_math
        in_math ^= bool(token["dollar"])
        if not token["value"]:
            return token[0]
        try:
            value = eval(token["value"].strip(), VOCABULARY | names)
        except Exception as error:
            error.add_note(f"  {token[0]}")
            raise
        if isinstance(value, Output):
            return value.markdown()
        value = number(value) if is_number(value) else value
        return str(value.tex if in_math and isinstance(value, Number) else value)

    return TOKEN.sub(replace, prose)


def _line(error: BaseException, path: Path) -> int | None:
    if isinstance(error, SyntaxError) and error.filename == str(path):
        return error.lineno
    frames = traceback.extract_tb(error.__traceback__)
    return next((frame.lineno for frame in frames if frame.filename == str(path)), None)


def _notes(error: BaseException) -> list[str]:
    """The expression at fault, and where the error arose if that is in a solution."""
    frames = traceback.extract_tb(error.__traceback__)
    inside = [frame for frame in frames if Path(frame.filename).parent.name == "solutions"]
    return [*getattr(error, "__notes__", []), *(f"  {f.filename}:{f.lineno}" for f in inside)]
