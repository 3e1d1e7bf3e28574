import os
import subprocess
import sys

import pytest

from bayeskata.course import built_in_course
from bayeskata.language import speaking

pytest_plugins = ["site_fixtures"]


@pytest.fixture(autouse=True)
def english():
    with speaking("en"):
        yield


@pytest.fixture(scope="session")
def course():
    return built_in_course()


@pytest.fixture(scope="session")
def cli():
    """Run `bayeskata` as a user does, in a process of its own."""

    def run(*args, cwd=None, input="", env=None):
        return subprocess.run(
            [sys.executable, "-m", "bayeskata", *map(str, args)],
            cwd=cwd,
            input=input,
            env=os.environ | {"LC_ALL": "C.UTF-8", "PYTHONIOENCODING": "utf-8"} | (env or {}),
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )

    return run
