"""The bayeskata that a site offers, and the line that installs it."""

import os
import subprocess
import sys
from zipfile import ZipFile

import pytest
from site_fixtures import served
from small_course import append, build, holding, read

from bayeskata.site.package import package_uri


def bundled(site):
    with ZipFile(site / package_uri()) as wheel:
        return {name.partition("/bundled/")[2] for name in wheel.namelist()}


def test_the_package_holds_the_editions_katas_and_its_released_solutions_alone(built):
    names = bundled(built / "site")
    assert {name for name in names if name.startswith("solutions/")} == {
        "solutions/bayes_theorem.py"
    }
    assert {name.split("/")[1] for name in names if name.startswith("katas/")} == {
        "02_bayes_theorem"
    }
    assert {"katas-en.zip", "katas-fr.zip", "math.woff2"} <= names


def test_the_line_names_the_site_or_else_the_downloaded_file(built, root):
    name = package_uri().removeprefix("downloads/")
    assert f"pip install {name} " in read(built / "site/fr/index.html")
    append(root / "mkdocs.yml", "site_url: https://example.org/l2 (a&b)/\n")
    address = f"https://example.org/l2%20%28a%26b%29/downloads/{name}"
    assert read(build(root) / "fr/index.html").count(f"pip install {address} ") == 2


@pytest.mark.slow
def test_the_package_installs_and_starts_the_course_with_no_solution(root, tmp_path, page):
    append(root / "mkdocs.yml", "    solutions: none\n    katas: [20, 2]\n")
    site = build(root)
    assert holding(site, "likelihood[h] / total") == []
    with served(site) as url:
        page.goto(f"{url}/fr/index.html")
        line = page.locator(".install code", has_text="python3 -m venv").inner_text().strip()
        install, init = line.split(" && ")[2:4]
        assert install == f"pip install {url}/{package_uri()}"
        # Its dependencies are those of this environment, so that no index is needed.
        target = ["--no-deps", "--no-index", "--target", tmp_path / "installed"]
        subprocess.run([sys.executable, "-m", *install.split(), *target], check=True)

    def run(command, folder):
        env = os.environ | {"PYTHONPATH": str(tmp_path / "installed"), "BROWSER": "true"}
        words = [sys.executable, "-m", *command.split()]
        return subprocess.run(words, cwd=folder, env=env, capture_output=True, encoding="utf-8")

    assert run(init, tmp_path).returncode == 0
    listed = run("bayeskata list", tmp_path / "mes-katas").stdout
    assert 0 < listed.index("Moitiés") < listed.index("Bayes")
    lesson = run("bayeskata lesson 2", tmp_path / "mes-katas")
    assert (lesson.returncode, "sur le site de votre cours" in lesson.stderr) == (2, True)
