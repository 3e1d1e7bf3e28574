"""Practice in the terminal: ask, judge, let the student try again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from shutil import get_terminal_size

from bayeskata.document import Block, text
from bayeskata.exercises import Exercise, Template
from bayeskata.exercises.judge import judge
from bayeskata.language import Text
from bayeskata.views import exercise as view
from bayeskata.views.results import Terminal

WORKING, SKIP, QUIT = "?", "s", "q"
MARKS = {"exact": ("✓", "green"), "rounded": ("≈", "yellow"), "wrong": ("✗", "red")}

ASKING = Text("? working · s skip · q quit", "? correction · s suivant · q quitter")
SOLVED = Text("Enter next · ? working · q quit", "Entrée suivant · ? correction · q quitter")
SHOWN = Text("Enter another one · s skip · q quit", "Entrée un autre · s suivant · q quitter")
PROMPT = Text("Your answer: ", "Votre réponse : ")
SCORE = Text("Solved: {solved} of {tried}.", "Résolus : {solved} sur {tried}.")


@dataclass
class Practice:
    """Goes round the templates. After a working is shown, the same one comes with new numbers."""

    templates: Sequence[Template]
    seed: str
    terminal: Terminal
    tried: int = 0
    solved: int = 0

    def run(self, most: int | None = None) -> None:
        place = 0
        for number in range(1, most + 1) if most else count(1):
            template = self.templates[place % len(self.templates)]
            exercise = template.draw(f"{self.seed}/{number}")
            heading = self.terminal.paint(f"{number}. {template.title}", "bold")
            print(f"\n{heading}\n\n{shown(view.question(exercise))}\n")
            order = self._ask(exercise)
            if order == QUIT:
                break
            place += order == SKIP
        print(f"\n{SCORE.format(solved=self.solved, tried=self.tried)}")

    def _ask(self, exercise: Exercise) -> str:
        """Stay on one exercise until the student leaves it: to quit, to go on, or for another."""
        print(self.terminal.paint(ASKING, "dim"))
        tried = self.tried
        while (typed := _read(PROMPT)) not in (SKIP, QUIT):
            if typed == WORKING:
                self.tried = tried + 1
                print(f"\n{shown(view.working(exercise))}\n")
                return self._wait(SHOWN)
            if typed:
                self.tried = tried + 1
                if self._is_exact(exercise, typed):
                    self.solved += 1
                    while (order := self._wait(SOLVED)) == WORKING:
                        print(f"\n{shown(view.working(exercise))}\n")
                    return QUIT if order == QUIT else SKIP
        return typed

    def _is_exact(self, exercise: Exercise, typed: str) -> bool:
        judgement = judge(exercise, typed)
        mark, colour = MARKS.get(judgement.verdict, ("?", "yellow"))
        print(self.terminal.paint(mark, colour), shown([judgement.message]), end="\n\n")
        return judgement.verdict == "exact"

    def _wait(self, keys: Text) -> str:
        return _read(self.terminal.paint(keys, "dim") + " ")


def shown(blocks: Iterable[Block]) -> str:
    return text.write(blocks, min(get_terminal_size().columns - 3, 88))


def _read(prompt: object) -> str:
    try:
        return input(str(prompt)).strip().lower()
    except EOFError:
        return QUIT
