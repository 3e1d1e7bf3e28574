import doctest
import re
import shlex
from pathlib import Path

import pytest

from bayeskata.api import read_network
from bayeskata.cli import main

MANUAL = Path(__file__).parents[2] / "docs/manual"
pytestmark = pytest.mark.parametrize("suffix", [".md", ".fr.md"])


def test_the_python_examples(suffix):
    page = str(MANUAL / f"python{suffix}")
    failed, tried = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert (failed, tried) == (0, 11)


def files(suffix):
    page = (MANUAL / f"networks{suffix}").read_text("utf-8")
    return re.findall(r"```(toml|bif|csv)\n(.*?)```", page, re.S)


def test_the_commands(suffix, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("screening.toml", "depistage.toml"):
        Path(name).write_text(files(suffix)[1][1], "utf-8")
    commands = re.findall("^bayeskata (.*)", (MANUAL / f"queries{suffix}").read_text("utf-8"), re.M)
    assert [main(shlex.split(command)) for command in commands] == [0] * 17


def test_the_network_files(suffix, tmp_path):
    last = []
    for kind, text in files(suffix):
        (tmp_path / f"n.{kind}").write_text(text, "utf-8")
        network = read_network(tmp_path / f"n.{kind}")
        last.append(str(next(iter(network.query(list(network.states)[-1]).values()))))
    assert last == ["11/40", "47*p/50 + 1/20", "1/4", "1/4", "27/100"]
