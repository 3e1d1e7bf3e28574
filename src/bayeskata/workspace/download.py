"""What goes into a student's workspace, as files or as the zip that a site offers."""

import hashlib
import io
import json
import re
import zipfile
from collections.abc import Collection, Sequence
from pathlib import Path

from bayeskata.course import Kata
from bayeskata.course.kata import ORDER, STUBS
from bayeskata.language import LANGUAGES, Text
from bayeskata.workspace.folder import FORMAT, RELEASE, SETTINGS, SOLUTIONS

Files = dict[str, bytes]

PYTEST_INI = """\
[pytest]
testpaths = katas
# bayeskata explains each failing step at the end of the run.
addopts = --tb=no -rE --import-mode=importlib
"""

README = Text(
    """\
# Your katas

Open a terminal in this folder and run `bayeskata`. It tells you which file to edit, and tests it
each time you save. If you have just unzipped this folder, that first run creates your files.

| command | what it does |
|---|---|
| `bayeskata lesson` | opens the lesson |
| `bayeskata hint` | gives the next hint |
| `bayeskata list` | shows your progress |
| `bayeskata practice` | asks paper exercises |
| `bayeskata init . --from NEW.zip` | adds your instructor's new katas, and keeps your work |
""",
    """\
# Vos katas

Ouvrez un terminal dans ce dossier et lancez `bayeskata`. Il vous dit quel fichier modifier, et le
teste à chaque enregistrement. Si vous venez de décompresser ce dossier, ce premier lancement crée
vos fichiers.

| commande | effet |
|---|---|
| `bayeskata lesson` | ouvre la leçon |
| `bayeskata hint` | donne l’indice suivant |
| `bayeskata list` | affiche votre progression |
| `bayeskata practice` | pose des exercices sur papier |
| `bayeskata init . --from NOUVEAU.zip` | ajoute les nouveaux katas, et garde votre travail |
""",
)


def public_names(kata: str) -> tuple[str, ...]:
    """The only files of a kata's folder that may reach students: any other might be a draft."""
    return (f"test_{kata}.py", "kata.toml", "mistakes.py", "exercises.py")


def public_files(kata: Kata, mistakes: bool = True) -> list[Path]:
    """Without `mistakes`, the exercises that are built on them stay behind too."""
    paths = [path for name in public_names(kata.name) if (path := kata.folder / name).exists()]
    return paths if mistakes else [path for path in paths if not _needs_mistakes(path)]


def workspace_files(
    katas: Sequence[Kata],
    solutions: Sequence[Path],
    lang: str,
    site_url: str | None = None,
    languages: Sequence[str] = LANGUAGES,
    published: bool = False,
    diagnosed: Collection[Kata] = (),
) -> Files:
    """A kata's mistakes come with its solution, or if it is among those `diagnosed`.

    None of these is a file that a student edits, so unzipping them can never lose work.
    """
    release = {
        "format": FORMAT,
        "published": published,
        "site_url": site_url,
        "languages": list(languages),
        "released": [path.stem for path in solutions],
    }
    files = {
        "README.md": README[lang].encode(),
        "pytest.ini": PYTEST_INI.encode(),
        SETTINGS: f'format = {FORMAT}\nlang = "{lang}"\n'.encode(),
        ORDER: "".join(f"{kata.name}\n" for kata in katas).encode(),
    }
    for kata in katas:
        files[f"{STUBS}/{kata.file.name}"] = kata.stub.read_bytes()
        mistakes = kata in diagnosed or any(path.stem == kata.name for path in solutions)
        for path in public_files(kata, mistakes):
            files[f"katas/{kata.folder.name}/{path.name}"] = path.read_bytes()
    files |= {f"{SOLUTIONS}/{path.name}": path.read_bytes() for path in solutions}
    return files | {RELEASE: json.dumps(release).encode()}  # last: it marks a whole workspace


def workspace_zip(
    katas: Sequence[Kata],
    solutions: Sequence[Path],
    lang: str,
    site_url: str | None = None,
    languages: Sequence[str] = LANGUAGES,
    diagnosed: Collection[Kata] = (),
) -> bytes:
    """The files in one folder named after their content, so that two editions unzip apart."""
    files = workspace_files(katas, solutions, lang, site_url, languages, True, diagnosed)
    top = f"katas-{hashlib.sha256(repr(files).encode()).hexdigest()[:8]}"
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(f"{top}/{name}")  # undated: the same course, the same bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _needs_mistakes(path: Path) -> bool:
    imports = re.search(rb"(?m)^\s*from \.(mistakes\b| import .*\bmistakes\b)", path.read_bytes())
    return path.name == "mistakes.py" or (path.name == "exercises.py" and bool(imports))
