import doctest
import re
import shlex
from pathlib import Path

import pytest
from sympy import Rational

from bayeskata.api import read_network
from bayeskata.cli import main

MANUAL = Path(__file__).parents[2] / "docs/manual"
pytestmark = pytest.mark.parametrize("suffix", [".md", ".fr.md"])


def test_the_python_examples(suffix):
    page = str(MANUAL / f"python{suffix}")
    failed, tried = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert (failed, tried) == (0, 7)


def test_the_commands(suffix):
    commands = re.findall("^bayeskata (.*)", (MANUAL / f"queries{suffix}").read_text("utf-8"), re.M)
    assert [main(shlex.split(command)) for command in commands] == [0] * 5


def test_the_network_files(suffix, tmp_path):
    page, late = (MANUAL / f"networks{suffix}").read_text("utf-8"), []
    for kind, text in re.findall(r"```(toml|bif)\n(.*?)```", page, re.S):
        (tmp_path / f"n.{kind}").write_text(text, "utf-8")
        network = read_network(tmp_path / f"n.{kind}")
        late.append(next(iter(network.query(list(network.states)[-1]).values())))
    assert late == [Rational(11, 40), Rational(27, 100)]
