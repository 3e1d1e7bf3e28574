"""npm's pinned packages, and a cache of what is made with them."""

import shutil
import subprocess
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from bayeskata.handout.cache import digest
from bayeskata.language import Refusal, Text

WEB = Path(__file__).parent / "web"
PINS = (WEB / "package.json", WEB / "package-lock.json")

MISSING = Text(
    "Solving in the page needs `{program}` to build the site, and it was not found. Install "
    "Node.js 20 or newer, with npm, or build without it: BAYESKATA_BROWSER=false mkdocs build",
    "Pour résoudre les katas dans la page, la construction du site demande `{program}`, qui est "
    "introuvable. Installez Node.js 20 ou plus, avec npm, ou construisez sans cette option : "
    "BAYESKATA_BROWSER=false mkdocs build",
)
FAILED = Text(
    "`{command}` failed while preparing Python for the browser. The first build needs a network "
    "and Node.js 20 or newer.\n{output}",
    "`{command}` a échoué en préparant Python pour le navigateur. La première construction "
    "demande un réseau et Node.js 20 ou plus.\n{output}",
)


@dataclass(frozen=True)
class Toolchain:
    folder: Path

    def made(self, name: str, inputs: Iterable[object], make: Callable[[Path], None]) -> Path:
        """A folder that `make` has filled, now or at an earlier build from the same inputs."""
        done = self.folder / f"{name}-{digest([*PINS, *inputs])[:16]}"
        if not done.exists():
            for stale in self.folder.glob(f"{name}-*"):
                shutil.rmtree(stale, ignore_errors=True)
            self.folder.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=self.folder) as scratch:  # whole, or not at all
                (draft := Path(scratch) / name).mkdir()
                make(draft)
                with suppress(OSError):  # another build was quicker
                    draft.rename(done)
        return done

    def packages(self) -> Path:
        return self.made("npm", [], _install)

    def node(self, script: str, *args: object) -> None:
        """Run one of our scripts beside the packages, where its imports find them."""
        packages = self.packages()
        shutil.copyfile(WEB / script, packages / script)
        _run(packages, "node", script, *map(str, args))


def _install(folder: Path) -> None:
    for pin in PINS:
        shutil.copyfile(pin, folder / pin.name)
    _run(folder, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")


def _run(folder: Path, program: str, *args: str) -> None:
    if not (path := shutil.which(program)):
        raise Refusal(MISSING.format(program=program))
    done = subprocess.run(
        [path, *args], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    if done.returncode:
        output = (done.stdout + done.stderr).decode(errors="replace")[-2000:]
        raise Refusal(FAILED.format(command=f"{program} {args[0]}", output=output))
