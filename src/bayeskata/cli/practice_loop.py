"""Practice in the terminal: ask, judge, help a step at a time, let the student try again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from shutil import get_terminal_size

from bayeskata.document import Block, Bullets, text
from bayeskata.exact import Judgement
from bayeskata.exercises import Exercise, Problem, Template
from bayeskata.exercises.judge import judge
from bayeskata.exercises.spelling import how_to_answer
from bayeskata.language import Text
from bayeskata.views import exercise as view
from bayeskata.views.results_terminal import Terminal

STEP, WORKING, SKIP, QUIT = "+", "?", "s", "q"
RIGHT, REVEALED = "right", "revealed"  # the other ways to leave a part
MARKS = {
    "exact": ("✓", "green"),
    "rounded": ("≈", "yellow"),
    "coarse": ("≈", "yellow"),
    "wrong": ("✗", "red"),
}

ASKING = Text(
    "+ one step · ? working · s skip · q quit", "+ une étape · ? correction · s suivant · q quitter"
)
SOLVED = Text("Enter next · ? working · q quit", "Entrée suivant · ? correction · q quitter")
SHOWN = Text("Enter another one · s skip · q quit", "Entrée un autre · s suivant · q quitter")
PROMPT = Text("Your answer: ", "Votre réponse : ")
ON_THE_WAY = Text("This value (Enter to see it): ", "Cette valeur (Entrée pour la voir) : ")
OFFER = Text(
    "Type + for the working, a step at a time.", "Tapez + pour la correction, étape par étape."
)
SCORE = Text("Solved: {solved} of {tried}.", "Résolus : {solved} sur {tried}.")


@dataclass
class Practice:
    """Goes round the templates. After a working is shown, the same one comes with new numbers."""

    templates: Sequence[Template]
    seed: str
    terminal: Terminal
    solved: int = 0
    tried: int = 0
    _begun: bool = False  # whether the problem at hand counts as tried

    def run(self, most: int | None = None) -> None:
        place = 0
        for number in range(1, most + 1) if most else count(1):
            template = self.templates[place % len(self.templates)]
            problem = template.draw(f"{self.seed}/{number}")
            print(f"\n{self.terminal.paint(f'{number}. {template.title}', 'bold')}\n")
            self._begun = False
            order = self._ask(problem)
            self.tried += self._begun
            if order == QUIT:
                break
            place += order == SKIP
        print(f"\n{SCORE.format(solved=self.solved, tried=self.tried)}")

    def _ask(self, problem: Problem) -> str:
        """Stay on one problem until the student leaves it: to quit, to go on, or for another."""
        _show(view.blocks(problem.story))
        outcomes = []
        for letter, part in problem.lettered.items():
            _show([*view.asked(letter, part), *_choices(part)])
            outcomes.append(self._ask_part(part))
            if outcomes[-1] in (SKIP, QUIT):
                return outcomes[-1]
        if REVEALED in outcomes:
            return self._wait(SHOWN)
        self.solved += 1
        while (order := self._wait(SOLVED)) == WORKING:
            print()
            for letter, part in problem.lettered.items():
                _show(view.labelled(letter and f"({letter})", view.working(part)))
        return QUIT if order == QUIT else SKIP

    def _ask_part(self, part: Exercise) -> str:
        print(self.terminal.paint(ASKING, "dim"))
        steps = view.steps(part)
        while (typed := _read(PROMPT)) not in (SKIP, QUIT):
            self._begun |= bool(typed)
            if typed == WORKING:
                print()
                _show(view.working(part))
                return REVEALED
            if typed == STEP:
                if order := self._take(steps.pop(0)):
                    return order
                if not steps:
                    return REVEALED
            elif typed:
                judged = self._judged(part, typed)
                if judged.verdict == "exact":
                    return RIGHT
                if judged.verdict == "wrong" and not judged.mistake:
                    print(self.terminal.paint(OFFER, "dim"))
        return typed

    def _take(self, step: view.WorkingStep) -> str | None:
        """Ask for the step's values, then show it, unless the student skips or quits."""
        print()
        for check in step.checks:
            _show(view.asked("", check))
            while (typed := _read(ON_THE_WAY)) not in ("", STEP, WORKING):
                if typed in (SKIP, QUIT):
                    return typed
                if self._judged(check, typed).verdict in ("exact", "rounded"):
                    break
        _show(step.blocks)
        return None

    def _judged(self, exercise: Exercise, typed: str) -> Judgement:
        judged = judge(exercise, typed)
        mark, colour = MARKS.get(judged.verdict, ("?", "yellow"))
        print(self.terminal.paint(mark, colour), shown([judged.message]), end="\n\n")
        return judged

    def _wait(self, keys: Text) -> str:
        return _read(self.terminal.paint(keys, "dim") + " ")


def shown(blocks: Iterable[Block]) -> str:
    return text.write(blocks, min(get_terminal_size().columns - 3, 88))


def _show(blocks: Iterable[Block]) -> None:
    if written := shown(blocks):
        print(written, end="\n\n")


def _choices(part: Exercise) -> list[Block]:
    if part.kind in ("set", "distribution"):
        return [how_to_answer(part)]
    return [Bullets(view.options(part))]


def _read(prompt: object) -> str:
    try:
        return input(str(prompt)).strip().lower()
    except EOFError:
        return QUIT
