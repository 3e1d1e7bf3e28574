"""An instructor's course that builds in a second: one built-in kata and one of their own."""

import io
import shutil
import zipfile

SECRET = "unguessable_name"

CONFIG = """\
site_name: Chance
theme: material
plugins:
  - bayeskata
  - mkdocs-jupyter: {include: ["lessons/*.py"]}
extra:
  bayeskata:
"""
STUB = (
    'def halve(x):\n    """Half of `x`, if 0 < x and x*y > 0."""\n    raise NotImplementedError\n'
)
FILES = {
    "mkdocs.yml": CONFIG,
    "docs/index.md": "# {{ title }}\n\n{{ instructor }}\n\n{{ map }}\n\n[Zip]({{ site }})\n",
    "docs/index.fr.md": "# {{ title }}\n\n{{ map }}\n\n{{ install }}\n",
    "katas/20_halves/halves.py": STUB,
    "katas/20_halves/test_halves.py": "def test_halve_four(kata):\n    assert kata.halve(4) == 2\n",
    "katas/20_halves/kata.toml": (
        'title = {en = "Halves", fr = "Moitiés"}\nrequires = ["bayes_theorem"]\n'
        '[[step]]\nname = "halve"\nfr = "La moitié."\n'
    ),
    "solutions/halves.py": (
        f"from sympy import Rational\n\ndef halve(x):\n    {SECRET} = Rational(1, 2)\n"
        f"    return x * {SECRET}\n"
    ),
    "docs/lessons/02_bayes_theorem.py": '# %% [markdown]\n"""# Bayes"""\n',
    "docs/lessons/20_halves.py": '''\
# %% [markdown] en
"""
# Halves

See [Bayes](02_bayes_theorem.py).
"""
# %% [markdown] fr
"""# Moitiés"""
# %% hidden
from bayeskata.handout.lesson import solved
kata = solved("halves")
# %%
{"x": kata.halve(7), "y": int(1 < 2 & 3)}
''',
}


def write_small_course(root, course):
    kata = course.kata("bayes_theorem")
    light = shutil.ignore_patterns("exercises.py", "__pycache__")
    shutil.copytree(kata.folder, root / "katas" / kata.folder.name, ignore=light)
    for name, text in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")
    shutil.copy(course.solution(kata), root / "solutions")


def append(path, text):
    with path.open("a", encoding="utf-8") as file:
        file.write(text)


def build(root):
    """In this process, as under `mkdocs serve`."""
    from mkdocs.commands.build import build as mkdocs_build
    from mkdocs.config import load_config

    mkdocs_build(load_config(str(root / "mkdocs.yml"), strict=True))
    return root / "site"


def read(path):
    return path.read_text("utf-8")


def contents(name, data):
    """The file, or all that it holds if it is a zip."""
    if not name.endswith((".zip", ".whl")):
        return {name: data}
    archive = zipfile.ZipFile(io.BytesIO(data))
    inner = (contents(f"{name}/{n}", archive.read(n)) for n in archive.namelist())
    return {name: data for files in inner for name, data in files.items()}


def holding(site, words):
    paths = filter(lambda path: path.is_file(), site.rglob("*"))
    files = (contents(path.name, path.read_bytes()) for path in paths)
    return [name for each in files for name, data in each.items() if words.encode() in data]
