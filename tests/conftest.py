import os
import signal
import subprocess
import sys

import pytest

from bayeskata.course import Course, built_in_course
from bayeskata.language import speaking
from bayeskata.workspace import Workspace
from bayeskata.workspace.download import workspace_files
from bayeskata.workspace.folder import create

pytest_plugins = ["site_fixtures"]

# A run started in the background ignores Ctrl-C, and so would the commands that we interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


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


@pytest.fixture
def workspace(tmp_path, course):
    """A student's workspace with two katas, in a folder named as students name them."""
    root = tmp_path / "Mes katas d'été"
    katas = [course.kata("bayes_theorem"), course.kata("odds_form")]
    solutions = [course.solution(kata) for kata in katas]
    for name, content in workspace_files(katas, solutions, "en").items():
        create(root / name, content)
    workspace = Workspace(Course(root))
    workspace.lay_out_stubs()
    return workspace


@pytest.fixture
def solution(course):
    """The solution of the Bayes' theorem kata, with one passage replaced if asked."""
    source = course.solution(course.kata("bayes_theorem")).read_text("utf-8")

    def edited(old="", new=""):
        assert old in source
        return source.replace(old, new, 1).encode()

    return edited
