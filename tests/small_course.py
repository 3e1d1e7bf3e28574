"""An instructor's course that builds in a second: one built-in kata and one of their own."""

import shutil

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
    "docs/index.fr.md": "# {{ title }}\n\n{{ map }}\n",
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
