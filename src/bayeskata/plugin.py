"""What plain `pytest` loads. It loads for every project, so it waits until it meets a kata."""

from pathlib import Path

import pytest

NAME = "bayeskata-referee"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("bayeskata").addoption(
        "--kata-seed", type=int, default=0, help="the seed of the katas' random cases"
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> None:
    if file_path.name.startswith("test_") and file_path.with_name("kata.toml").exists():
        from bayeskata.views.plain_pytest import PlainReferee

        plugins = parent.config.pluginmanager
        if not plugins.has_plugin(NAME):
            plugins.register(PlainReferee(parent.config.getoption("kata_seed")), NAME)
        referee = plugins.get_plugin(NAME)
        assert isinstance(referee, PlainReferee)
        referee.enter(file_path)
