"""bayeskata upgrade [--dry-run]"""

from argparse import ArgumentParser, Namespace
from collections.abc import Collection, Iterator
from itertools import groupby
from pathlib import Path

from bayeskata.cli.init import news
from bayeskata.course import built_in_course, find_course
from bayeskata.language import Refusal, Text, located
from bayeskata.workspace import Workspace
from bayeskata.workspace.folder import is_course
from bayeskata.workspace.install import refresh
from bayeskata.workspace.upgrade import CHANGES, Upgrade, plan_upgrade

MOST_NAMES = 8
MOST_LINES = 30  # of each file's changes; a dry run shows them all

DRY_RUN = Text(
    "say what would change, and change nothing", "dire ce qui changerait, sans rien changer"
)
REPLACED = Text(
    "Replaced, since you never edited them", "Remplacés, car vous ne les avez pas modifiés"
)
ADDED = Text("Added", "Ajoutés")
REMOVED = Text(
    "Removed, since bayeskata no longer has them", "Retirés, car bayeskata ne les a plus"
)
LEFT_OUT = Text("Left out, since you deleted them", "Laissés de côté, car vous les avez supprimés")
KEPT = Text("Kept, since you edited them", "Conservés, car vous les avez modifiés")
UPSTREAM = Text("What bayeskata changed in those:", "Ce que bayeskata y a changé :")
UP_TO_DATE = Text("Everything is up to date.", "Tout est à jour.")
NOTHING_DONE = Text("This was a dry run: nothing has changed.", "Simple essai : rien n’a changé.")
BACKUP = Text("The files as they were are in {before}.", "Les fichiers d’avant sont dans {before}.")
TO_MERGE = Text(
    "The new versions of those that you edited are in {new}, and their changes in {changes}.",
    "Les nouvelles versions de ceux que vous avez modifiés sont dans {new}, et leurs changements "
    "dans {changes}.",
)
NEXT = Text("Next: bayeskata verify", "Ensuite : bayeskata verify")
ITSELF = Text(
    "This is bayeskata's own course. Run `upgrade` in the folder that `init` made.",
    "Ceci est le cours de bayeskata lui-même. Lancez `upgrade` dans le dossier créé par `init`.",
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help=str(DRY_RUN))


def run(args: Namespace) -> int:
    course, built_in = find_course(), built_in_course()
    if course == built_in or (course.root / "src" / "bayeskata").is_dir():
        raise Refusal(ITSELF)
    if is_course(course.root):
        upgrade = plan_upgrade(course, built_in)
        said = [*_course(upgrade, args.dry_run)] if upgrade else []
    else:
        said = [*news(refresh(Workspace(course), built_in, args.dry_run))]
    print(*said or [UP_TO_DATE], *[NOTHING_DONE] * args.dry_run, sep="\n")
    return 0


def _course(upgrade: Upgrade, dry_run: bool) -> Iterator[object]:
    groups = {
        REPLACED: upgrade.replaced,
        ADDED: upgrade.added,
        REMOVED: upgrade.removed,
        LEFT_OUT: upgrade.left_out,
        KEPT: upgrade.kept,
    }
    for title, names in groups.items():
        if names:
            yield f"{title} ({len(names)})"
            yield from (f"  {line}" for line in (names if title == KEPT else _by_folder(names)))
    if upgrade.changes:
        yield f"\n{UPSTREAM}\n"
    for changes in upgrade.changes.values():
        lines = changes.split("\n")
        yield from lines if dry_run or len(lines) <= MOST_LINES else [*lines[:MOST_LINES], "…\n"]
    if not dry_run:
        backup = upgrade.apply().relative_to(upgrade.root)
        yield BACKUP.format(before=backup / "before")
        if upgrade.kept:
            yield TO_MERGE.format(new=backup / "new", changes=backup / CHANGES)
        yield NEXT


def _by_folder(names: Collection[str]) -> Iterator[Text]:
    paths = sorted(map(Path, names), key=lambda path: path.parent)
    for folder, inside in groupby(paths, key=lambda path: path.parent):
        files = [path.name for path in inside]
        more = f", … ({len(files)})" * (len(files) > MOST_NAMES)
        yield located(f"{folder.as_posix()}/", ", ".join(files[:MOST_NAMES]) + more)
