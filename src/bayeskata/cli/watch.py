"""The student's loop: run on each save, show one failure, move on."""

import json
import os
import shutil
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from bayeskata.cli.keyboard import Keyboard, keyboard
from bayeskata.cli.student import ALL_SOLVED, add_kata_argument, hints, overview, terminal
from bayeskata.course import Kata
from bayeskata.language import Text
from bayeskata.runner.progress import Progress, next_step, open_progress, solved
from bayeskata.runner.results import KataResult
from bayeskata.views.results import SOLVED, as_json

# Looking at a few files this often is cheap, and sees a save by rename on any file system.
POLL_SECONDS = 0.01
SAVE_SECONDS = 0.3
OTHER_LINES = 8  # around the failure: the heading, the lesson and the keys

JSON_HELP = Text("print a line of JSON per run", "afficher une ligne de JSON par exécution")
KEYS = Text(
    "Save to test · h hint · l list · q quit",
    "Enregistrez pour tester · h indice · l liste · q quitter",
)
LESSON = Text("Lesson: {link}", "Leçon : {link}")
COMPARE = Text(
    "Compare with the reference: bayeskata solution {number}",
    "Comparez avec le corrigé : bayeskata solution {number}",
)
BONUS = Text(
    "  An optional step is left, `{step}`: bayeskata watch {number}",
    "  Il reste une étape facultative, `{step}` : bayeskata watch {number}",
)

Stamp = tuple[int, ...] | None


def configure(parser: ArgumentParser) -> None:
    add_kata_argument(parser)
    parser.add_argument("--json", action="store_true", help=str(JSON_HELP))


def run(args: Namespace) -> int:
    with open_progress() as progress, keyboard() as read_key:
        loop = Loop(progress, progress.current(args.kata), args.json)
        with suppress(KeyboardInterrupt):
            loop.run(read_key)
    return 0 if loop.solved else 1


class Loop:
    def __init__(self, progress: Progress, kata: Kata | None, as_json: bool) -> None:
        self._progress, self._as_json = progress, as_json
        self._katas = progress.workspace.course.katas
        self._kata = kata or self._katas[-1]
        self._files = {kata: kata.file for kata in self._katas}
        self._stamps = {kata: _stamp(kata.file) for kata in self._katas}
        self._screen: list[str] = []
        self.solved = False

    def run(self, read_key: Keyboard) -> None:
        self._judge(self._kata, move_on=False)
        while (key := read_key(POLL_SECONDS).lower()) != "q":
            if saved := self._saved():
                self._judge(saved, move_on=True)
            elif key == "h":
                self._show(hints(self._progress, self._kata))
            elif key == "l":
                self._show(overview(self._progress))

    def _saved(self) -> Kata | None:
        """The loop follows the student to whichever kata they save."""
        for kata, file in self._files.items():
            if (stamp := _stamp(file)) != self._stamps[kata]:
                deadline = time.monotonic() + SAVE_SECONDS
                while stamp is None and time.monotonic() < deadline:  # the editor is half-way
                    time.sleep(POLL_SECONDS / 5)
                    stamp = _stamp(file)
                self._stamps[kata] = stamp
                return kata
        return None

    def _judge(self, kata: Kata, move_on: bool, news: str = "") -> None:
        self._kata, steps = kata, []
        for step in self._progress.run(kata):
            steps.append(step)
            if step.status == "timeout":  # say so now: the next steps may take as long
                self._draw(KataResult(kata.name, tuple(steps)), news)
                if _stamp(kata.file) != self._stamps[kata]:  # the student has already mended it
                    return
        result = KataResult(kata.name, tuple(steps))
        self.solved = solved(kata, result.statuses)
        if self._as_json:
            print(json.dumps(as_json([result])), flush=True)
        if self.solved:
            news = self._congratulations(kata, result)
        self._draw(result, news)
        if self.solved and (move_on or result.passed) and (following := self._following(kata)):
            self._judge(following, move_on=False, news=news)

    def _following(self, kata: Kata) -> Kata | None:
        place = self._katas.index(kata)
        others = (*self._katas[place + 1 :], *self._katas[:place])
        following = next((k for k in others if not solved(k, self._progress.statuses(k))), None)
        if following is None:
            self._show(str(ALL_SOLVED))
        return following

    def _congratulations(self, kata: Kata, result: KataResult) -> str:
        news = terminal().paint(SOLVED.format(title=kata.title), "green")
        if self._progress.workspace.solution(kata):
            news += f" {COMPARE.format(number=kata.number)}"
        if bonus := next_step(kata, result.statuses):
            news += f"\n{BONUS.format(step=bonus.name, number=kata.number)}"
        return news

    def _draw(self, result: KataResult, news: str) -> None:
        kata, view = self._kata, terminal()
        self._screen = [news, view.heading(kata, result.statuses)]
        if step := next_step(kata, result.statuses):
            link = self._progress.workspace.lesson_url(kata) or f"bayeskata lesson {kata.number}"
            height = shutil.get_terminal_size().lines - OTHER_LINES
            self._screen.append(view.failure(kata, result.step(step.name), height=height))
            self._screen.append(f"  {LESSON.format(link=link)}")
        self._show()

    def _show(self, extra: str = "") -> None:
        if self._as_json:
            return
        clear = sys.stdout.isatty() and os.getenv("TERM") != "dumb"
        blocks = filter(None, [*self._screen, extra, terminal().paint(f"  {KEYS}", "dim")])
        print("\x1b[H\x1b[2J" * clear + "\n\n".join(blocks), end="\n\n", flush=True)


def _stamp(file: Path) -> Stamp:
    """What changes on a save. None while the file is missing or empty."""
    with suppress(OSError):
        if (stat := file.stat()).st_size:
            return stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino
    return None
