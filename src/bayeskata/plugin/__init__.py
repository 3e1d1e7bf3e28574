"""What plain `pytest` loads. It loads for every project, so it waits until it meets a kata."""

from pathlib import Path

import pytest

NAME = "bayeskata-reporter"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("bayeskata").addoption(
        "--kata-seed", type=int, default=0, help="the seed of the katas' random cases"
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> None:
    if file_path.name.startswith("test_") and file_path.parent.parent.name == "katas":
        from bayeskata.plugin.reporter import Reporter

        plugins = parent.config.pluginmanager
        if not plugins.has_plugin(NAME):
            plugins.register(Reporter(parent.config.getoption("kata_seed")), NAME)
        reporter = plugins.get_plugin(NAME)
        assert isinstance(reporter, Reporter)
        reporter.enter(file_path)
