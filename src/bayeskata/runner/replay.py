"""The failing call, alone: as Python that a student can paste, and run with nothing around it."""

import pdb
import re
import runpy
import sys
import traceback
from collections.abc import Iterator
from pprint import pformat
from textwrap import indent
from typing import Any

import sympy

from bayeskata.course import Kata, Step
from bayeskata.runner.alarm import MemoryUp, TimeUp, limited, wall_alarm
from bayeskata.runner.codec import Json, decode
from bayeskata.runner.errors import explained
from bayeskata.runner.faults import cut_short
from bayeskata.runner.results import Fault
from bayeskata.runner.values import Shown

WIDTH = 74


def as_python(kata: Kata, step: Step, arguments: list[Json]) -> str:
    """To paste at the foot of the student's file, where the tests will not run it."""
    names = [*kata.parameters(step), *(f"argument_{n}" for n in range(len(arguments)))]
    names = names[: len(arguments)]
    lines = [_assignment(name, decode(value)) for name, value in zip(names, arguments, strict=True)]
    code = "\n".join([*lines, f"print({step.name}({', '.join(names)}))"])
    return 'if __name__ == "__main__":\n' + indent("\n".join([*_imports(code), code]), "    ")


def run_alone(kata: Kata, step: Step, arguments: list[Json], debug: bool) -> None:
    """Print whatever it prints, then its result or Python's own traceback."""
    values = [decode(value) for value in arguments]
    try:
        function = runpy.run_path(str(kata.file))[step.name]
        if debug:
            result = pdb.runcall(function, *values)
        else:
            result = limited(lambda: function(*values), step.seconds, wall_alarm())
    except (TimeUp, MemoryUp, MemoryError) as error:
        print(cut_short(step, Fault.TIMEOUT if type(error) is TimeUp else Fault.MEMORY).message)
    except Exception as error:
        start = error.__traceback__
        while start and start.tb_frame.f_code.co_filename != str(kata.file):
            start = start.tb_next
        traceback.print_exception(type(error), error, start, file=sys.stdout)
        if explanation := explained(f"{type(error).__name__}: {error}"):
            print(f"\n{explanation}")
    else:
        if result is not None or not debug:  # pdb gives None if the student quits
            print(result)


def _assignment(name: str, value: Any) -> str:
    margin = " " * len(f"{name} = ")
    text = pformat(_pasteable(value), width=WIDTH - len(margin), sort_dicts=False, compact=True)
    return f"{name} = " + text.replace("\n", f"\n{margin}")


def _pasteable(value: Any) -> Any:
    """The repr of Rational(1, 2) is 1/2, which Python would read as a float."""
    match value:
        case dict():
            return {_pasteable(key): _pasteable(item) for key, item in value.items()}
        case list() | tuple() | set() | frozenset():
            return type(value)(map(_pasteable, value))
        case sympy.Integer():
            return Shown(f"Rational({value})")
        case sympy.Basic():
            return Shown(sympy.srepr(value))
    if type(value).__name__ == "DataFrame":
        cells = _pasteable(value.to_numpy(dtype=object).tolist())
        return Shown(f"pd.DataFrame({cells}, {_index(value.index)}, {_index(value.columns)})")
    if type(value).__name__ == "Series":
        cells = _pasteable(value.tolist())
        return Shown(f"pd.Series({cells}, {_index(value.index)}, name={value.name!r})")
    return value


def _index(index: Any) -> str:
    labels = _pasteable(index.tolist())
    if index.nlevels > 1:
        return f"pd.MultiIndex.from_tuples({labels}, names={list(index.names)})"
    return f"pd.Index({labels}, name={index.name!r}, tupleize_cols=False)"


def _imports(code: str) -> Iterator[str]:
    if "pd." in code:
        yield "import pandas as pd"
    called = set(re.findall(r"(?<![.\w])([A-Z]\w+|exp|log|erfc?)\(", code))
    if names := sorted(name for name in called if hasattr(sympy, name)):
        yield f"from sympy import {', '.join(names)}"
