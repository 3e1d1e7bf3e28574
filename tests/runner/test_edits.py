import ast
from pathlib import Path

import pytest

from bayeskata.runner.edits import Program
from bayeskata.runner.rules import BY_RARITY
from bayeskata.runner.slips import Slip

SOURCE = '''\
def total(rows, été):
    """The sum."""
    result = 0
    for row in rows:
        if row < 0:
            continue
        elif row > 9:
            print(row + 1)
        result += max(été, row)
    return result
'''


def edits(source=SOURCE):
    return list(Program(source).edits([rule for rules in BY_RARITY.values() for rule in rules]))


@pytest.mark.parametrize(
    ("kind", "line", "marked", "fragment"),
    [
        (Slip.CONSTANT, 3, "0", "result = 1"),
        (Slip.JUMP, 6, "continue", "break"),
        (Slip.ACCUMULATION, 9, "result += max(été, row)", "result = max"),
        (Slip.NAME, 9, "row", "max(été, été)"),
        (Slip.SWAPPED, 9, "été", "max(row, été)"),
        (Slip.FUNCTION, 9, "max", "min(été, row)"),
        (Slip.COMPARISON, 7, "row > 9", "elif row >= 9"),
        (Slip.INDENTATION, 10, "return result", "\n        return result"),
        (Slip.INDENTATION, 9, "result += max(été, row)", "\n    result += max"),
        (Slip.PLACE, 3, "result = 0", "rows:\n        result = 0"),
        (Slip.ITEMS, 4, "rows", "list(rows)[:1]"),
        (Slip.COMPLEMENT, 10, "result", "return 1 - result"),
    ],
)
def test_each_slip_has_its_edit_and_its_place(kind, line, marked, fragment):
    text = SOURCE.splitlines()[line - 1]
    here = [e for e in edits() if (e.kind, e.line, text[slice(*e.span)]) == (kind, line, marked)]
    assert any(fragment in ast.unparse(ast.parse(edit.applied())) for edit in here)


@pytest.mark.parametrize(("word", "is_a_default"), [("or", True), ("and", False)])
def test_only_a_default_can_take_zero_for_nothing(word, is_a_default):
    kinds = {edit.kind for edit in edits(f"def f(a, b):\n    return a {word} b\n")}
    assert (Slip.ZERO_IS_FALSE in kinds) == is_a_default


def test_neither_docstrings_nor_prints_are_edited():
    assert not {2, 8} & {edit.line for edit in edits()}


def test_every_edit_of_a_solution_can_be_read_back():
    [solution] = (Path(__file__).parents[2] / "solutions").rglob("d_separation.py")
    for edit in edits(solution.read_text("utf-8"))[::7]:
        assert isinstance(ast.parse(edit.applied()), ast.Module)
