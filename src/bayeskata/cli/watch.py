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
from bayeskata.cli.student import ALL_SOLVED, add_kata_argument, overview, terminal, uncover_hint
from bayeskata.course import Kata
from bayeskata.language import Text
from bayeskata.runner.progress import Progress, next_step, open_progress, solved, step_at_hand
from bayeskata.runner.results import KataResult, StepResult
from bayeskata.views.results import SOLVED, as_json
from bayeskata.views.results_terminal import printing

# Looking at a few files this often is cheap, and sees a save by rename on any file system.
POLL_SECONDS = 0.01
SAVE_SECONDS = 0.3
FEWEST_HINT_LINES = 6
FEWEST_PRINTED_LINES = 3

JSON_HELP = Text("print a line of JSON per run", "afficher une ligne de JSON par exécution")
KEYS = Text(
    "Save to test · h hint · r replay · l list · q quit",
    "Enregistrez pour tester · h indice · r rejouer · l liste · q quitter",
)
REPLAY = Text(
    "Paste this at the foot of your file, or run: bayeskata replay {number} --pdb",
    "Collez ceci en bas de votre fichier, ou lancez : bayeskata replay {number} --pdb",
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
    if not args.json:
        print()
    return 0 if loop.solved else 1


class Loop:
    def __init__(self, progress: Progress, kata: Kata | None, as_json: bool) -> None:
        self._progress, self._as_json = progress, as_json
        self._katas = progress.workspace.course.katas
        self._kata = kata or self._katas[-1]
        self._files = {kata: kata.file for kata in self._katas}
        self._stamps = {kata: _stamp(kata.file) for kata in self._katas}
        self._result = KataResult("", ())
        self._failure: StepResult | None = None
        self._news = ""
        self.solved = False

    def run(self, read_key: Keyboard) -> None:
        self._judge(self._kata, move_on=False)
        while (key := read_key(POLL_SECONDS).lower()) != "q":
            if saved := self._saved():
                self._judge(saved, move_on=True)
            elif key == "h":
                self._show_hint()
            elif key == "r":
                self._show_replay()
            elif key == "l":
                self._page(overview(self._progress))
            elif key:
                self._show()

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
        def saved_again() -> bool:
            return any(_stamp(file) != self._stamps[k] for k, file in self._files.items())

        self._kata, self._news, steps = kata, news, []
        for step in self._progress.run(kata):
            steps.append(step)
            if step.status == "timeout":  # say so now: the next steps may take as long
                self._take(KataResult(kata.name, tuple(steps)))
                if saved_again():  # the student has already mended it
                    return
        result = KataResult(kata.name, tuple(steps))
        self.solved = solved(kata, result.statuses)
        if self.solved:
            self._news = self._congratulations(kata, result)
        self._take(result)
        if self._failure:
            found = self._progress.locate(kata, self._failure, saved_again)
            if found != self._failure:
                steps[steps.index(self._failure)] = found
                self._take(KataResult(kata.name, tuple(steps)))
        if self._as_json:
            print(json.dumps(as_json([self._result])), flush=True)
        if self.solved and (move_on or result.passed) and (following := self._following(kata)):
            self._judge(following, move_on=False, news=self._news)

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

    def _take(self, result: KataResult) -> None:
        step = step_at_hand(self._kata, result.statuses)
        self._result, self._failure = result, result.step(step.name) if step else None
        self._show()

    def _show_hint(self) -> None:
        if self._failure:
            hint = uncover_hint(self._progress, self._kata, self._failure)[-1]
            self._show(hint, f"hint {self._kata.number}")

    def _show_replay(self) -> None:
        if self._failure and self._failure.arguments is not None:
            from bayeskata.runner.replay import as_python

            code = as_python(
                self._kata, self._kata.step(self._failure.name), self._failure.arguments
            )
            self._page(f"{code}\n\n  {REPLAY.format(number=self._kata.number)}")

    def _show(self, extra: str = "", command: str = "") -> None:
        """The failure stays in sight: `extra` is cut to fit, and `command` shows it all."""
        kata, view = self._kata, terminal()
        top = [self._news * (not extra), view.heading(kata, self._result.statuses)]
        if self._failure is None:
            prints = (view.verdict(kata, step) for step in printing(self._result)[-1:])
            self._page(*top, *prints, extra)
            return
        link = self._progress.workspace.lesson_url(kata) or f"bayeskata lesson {kata.number}"
        below = extra or f"  {LESSON.format(link=link)}"
        # A blank line follows each part, and the keys take the last line.
        room = shutil.get_terminal_size().lines - 3 - sum(view.height(p) + 1 for p in top if p)
        failure = view.fitted(
            kata, self._failure, room - min(view.height(below), FEWEST_HINT_LINES)
        )
        room -= view.height(failure)
        below = view.cut(below, max(2, room), command)
        room -= view.height(below) + 1
        if room >= FEWEST_PRINTED_LINES and not self._failure.output:
            prints = (view.verdict(kata, step) for step in printing(self._result)[-1:])
            top += [view.cut(shown, room, f"check {kata.number}") for shown in prints]
        self._page(*top, failure, below)

    def _page(self, *parts: str) -> None:
        if self._as_json:
            return
        clear = sys.stdout.isatty() and os.getenv("TERM") != "dumb"
        page = "\n\n".join(filter(None, [*parts, terminal().paint(f"  {KEYS}", "dim")]))
        print(f"\x1b[H\x1b[2J{page}" if clear else f"{page}\n\n", end="", flush=True)


def _stamp(file: Path) -> Stamp:
    """What changes on a save. None while the file is missing or empty."""
    with suppress(OSError):
        if (stat := file.stat()).st_size:
            return stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino
    return None
