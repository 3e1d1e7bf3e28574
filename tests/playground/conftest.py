import os
import shutil

import pytest
from filelock import FileLock
from playground_tab import Tab
from site_fixtures import mkdocs_build, served
from small_course import append, write_small_course

DOUBLE = '\ndef double(x):\n    """Twice `x`."""\n    {}\n'


@pytest.fixture(scope="session")
def published(course, tmp_path_factory, browser_path):
    """Every kata and an instructor's own, withheld, under lessons of one line. Built once."""
    if not shutil.which("npm"):
        pytest.skip("npm is not installed")
    base = tmp_path_factory.getbasetemp()
    root = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "playground"
    with FileLock(root.with_suffix(".lock")):
        if not (root / "site" / "playground" / "edition.json").exists():
            shutil.rmtree(root, ignore_errors=True)
            write_course(root, course)
            built = mkdocs_build(root, browser="true")
            assert built.returncode == 0, built.stdout
    return root


def write_course(root, course):
    write_small_course(root, course)
    light = shutil.ignore_patterns("exercises.py", "__pycache__")
    for folder in ("katas", "solutions"):
        shutil.copytree(course.root / folder, root / folder, ignore=light, dirs_exist_ok=True)
    for kata in course.katas:
        lesson = root / "docs" / "lessons" / f"{kata.folder.name}.py"
        lesson.write_text(f'# %% [markdown]\n"""# {kata.title}"""\n', "utf-8")
    own = root / "katas" / "20_halves"
    append(own / "kata.toml", 'seconds = 0.5\n[[step]]\nname = "double"\nfr = "Le double."\n')
    append(own / "halves.py", DOUBLE.format("raise NotImplementedError"))
    append(own / "test_halves.py", "def test_double_four(kata):\n    assert kata.double(4) == 8\n")
    append(root / "solutions" / "halves.py", DOUBLE.format("return 2 * x"))
    shutil.copy(root / "solutions" / "halves.py", own / "draft.py")
    tools = course.root / ".cache" / "playground"  # slow to make, so it is kept between runs
    tools.mkdir(parents=True, exist_ok=True)
    (root / ".cache").mkdir()
    (root / ".cache" / "playground").symlink_to(tools, target_is_directory=True)


@pytest.fixture
def laptop(chromium):
    """A laptop's tab. Unlike `page`, it may see requests fail."""
    with chromium.new_context(locale="en-GB", viewport={"width": 1366, "height": 660}) as context:
        errors = []
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.new_page()
    assert not errors


@pytest.fixture
def address(published):
    with served(published / "site") as url:
        yield url


@pytest.fixture
def tab(address, page):
    """In this order, the page closes before its server stops."""
    return Tab(page, address)
