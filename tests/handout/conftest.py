import shutil

import pytest
from small_course import build, write_small_course


@pytest.fixture(scope="session")
def built(course, tmp_path_factory):
    root = tmp_path_factory.mktemp("built")
    write_small_course(root, course)
    build(root)
    return root


@pytest.fixture
def root(built, tmp_path):
    """A small course of one's own to change, with a warm cache."""
    return shutil.copytree(built, tmp_path / "course", ignore=shutil.ignore_patterns("site"))
