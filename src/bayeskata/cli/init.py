import shlex
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from bayeskata.course import Course, built_in_course
from bayeskata.language import Text, language, set_language
from bayeskata.workspace import Workspace
from bayeskata.workspace.install import Installed, install, site_download, update
from bayeskata.workspace.instructor import copy_course

DIR_HELP = Text("the folder to make or to complete", "le dossier à créer ou à compléter")
INSTRUCTOR_HELP = Text(
    "the whole course: katas, solutions, lessons and site",
    "tout le cours : katas, corrigés, leçons et site",
)
FROM_HELP = Text(
    "take the katas from your instructor's download; your own files are not touched",
    "prendre les katas dans l’archive de votre enseignant ; vos fichiers ne sont pas modifiés",
)
COURSE_READY = Text(
    "{count} files added to {root}. Next:\n\n{cd}  mkdocs serve",
    "{count} fichiers ajoutés à {root}. Ensuite :\n\n{cd}  mkdocs serve",
)
ALREADY_A_COURSE = Text(
    "{root} holds a course already. To bring it up to date:\n\n{cd}  bayeskata upgrade",
    "{root} contient déjà un cours. Pour le mettre à jour :\n\n{cd}  bayeskata upgrade",
)
WORKSPACE_READY = Text(
    "{root} is ready (new katas: {new}). Next:\n\n{cd}  bayeskata",
    "{root} est prêt (nouveaux katas : {new}). Ensuite :\n\n{cd}  bayeskata",
)
REFRESHED = Text("updated {name}", "mis à jour : {name}")
RELEASED = Text("solution released: {name}", "corrigé publié : {name}")
MOVED = Text("{old} is now {new}", "{old} est maintenant {new}")
RESTATED = Text(
    "The starting file of {name} has changed, and yours was left as it is. Compare it with {stub}, "
    "or run `bayeskata reset {name}`, which keeps a copy of your work.",
    "Le fichier de départ de {name} a changé, et le vôtre est resté tel quel. Comparez-le à "
    "{stub}, ou lancez `bayeskata reset {name}`, qui garde une copie de votre travail.",
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("root", type=Path, metavar="DIR", help=str(DIR_HELP))
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--instructor", action="store_true", help=str(INSTRUCTOR_HELP))
    kind.add_argument("--from", dest="download", type=Path, metavar="ZIP", help=str(FROM_HELP))


def run(args: Namespace) -> int:
    place = {"root": args.root, "cd": f"  cd {_quoted(args.root)}\n"}
    if args.root.resolve() == Path.cwd().resolve():
        place = {"root": Path.cwd().name, "cd": ""}
    if args.instructor:
        count = copy_course(args.root, built_in_course())
        print((COURSE_READY if count else ALREADY_A_COURSE).format(count=count, **place))
        return 0
    download = args.download
    if not download and not Workspace(Course(args.root)).downloaded:
        download = site_download(built_in_course(), language())
    if download:
        installed = update(args.root, download, args.lang)
    else:
        installed = install(args.root, built_in_course(), language())
    set_language(args.lang or Workspace(Course(args.root)).lang)
    print(*news(installed), WORKSPACE_READY.format(new=len(installed.new_katas), **place), sep="\n")
    return 0


def news(installed: Installed) -> Iterator[Text]:
    yield from (MOVED.format(old=old, new=new) for old, new in installed.moved.items())
    yield from (REFRESHED.format(name=name) for name in installed.refreshed)
    yield from (RELEASED.format(name=kata.name) for kata in installed.released)
    yield from (RESTATED.format(name=kata.name, stub=kata.stub) for kata in installed.restated)


def _quoted(path: Path) -> str:
    """Double quotes are the ones that both cmd and PowerShell read."""
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))
