"""Paper exercises on searching a grid with a noisy sensor."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import prod

from sympy import Rational

from bayeskata.course import Mistake
from bayeskata.exercises import (
    Checkpoint,
    Dice,
    Exercise,
    Problem,
    Table,
    exact_decimal,
    reworded,
    slip,
    template,
)
from bayeskata.given import normalise
from bayeskata.inference import Network, bouki
from bayeskata.language import Text, joined

from . import mistakes

Cell = tuple[int, int]

# Each setting: the story, then what one search reports with the signal and without it.
SETTINGS = [
    (
        Text(
            "A goat sleeps in a field of tall millet. Its bell is the signal: Aminata listens for "
            "it from each cell that she searches.",
            "Une chèvre dort dans un champ de mil. Le signal est sa clochette : Aminata la guette "
            "dans chaque case qu’elle fouille.",
        ),
        Text("she hears the bell", "elle entend la clochette"),
        Text("she hears nothing", "elle n’entend rien"),
    ),
    (
        Text(
            "A pipe leaks under one tile of a yard. Damp sand is the signal: Modou looks for it "
            "under each tile that he lifts.",
            "Un tuyau fuit sous une dalle de la cour. Le signal est le sable humide : Modou le "
            "cherche sous chaque dalle qu’il soulève.",
        ),
        Text("the sand is damp", "le sable est humide"),
        Text("the sand is dry", "le sable est sec"),
    ),
    (
        Text(
            "A ring is buried in a patch of beach. The beep of a metal detector is the signal: "
            "Léa tries it in each cell that she digs up.",
            "Une bague est enfouie dans un coin de plage. Le signal est le bip d’un détecteur de "
            "métaux : Léa l’essaie dans chaque case qu’elle creuse.",
        ),
        Text("the detector beeps", "le détecteur sonne"),
        Text("the detector is silent", "le détecteur reste muet"),
    ),
]
RULES = Text(
    "The cells (x, y) form a grid, with x from 1 to {width} and y from 1 to {height}. The target "
    "is in one of them, all equally probable, and a search of that cell always finds it. If the "
    "cell searched shares a side with the target's, the signal has probability {near}; if it is "
    "further away, {far}. Wherever the target is, the searches are independent.",
    "Les cases (x, y) forment une grille, avec x de 1 à {width} et y de 1 à {height}. La cible est "
    "dans l’une d’elles, toutes équiprobables, et fouiller sa case la découvre à coup sûr. Si la "
    "case fouillée a un côté commun avec celle de la cible, le signal a pour probabilité {near} ; "
    "si elle est plus loin, {far}. Où que soit la cible, les fouilles sont indépendantes.",
)
SEARCH = Text(
    "A search of {cell} does not find the target, and {report}.",
    "La fouille de {cell} ne découvre pas la cible, et {report}.",
)
HOW_LIKELY = Text(
    "The cell {cell} is about to be searched. What is the probability that the target is not "
    "there and that {report}?",
    "On va fouiller la case {cell}. Quelle est la probabilité de l’événement « la cible n’y est "
    "pas, et {report} » ?",
)
WHERE = Text(
    "What is the probability that the target is in {cell}?",
    "Quelle est la probabilité que la cible soit en {cell} ?",
)
MAP = Text(
    "For each place of the target, here is the likelihood of all that is observed. It is 0 for a "
    "cell that was searched in vain.",
    "Voici, pour chaque position de la cible, la vraisemblance de tout ce qui est observé. Elle "
    "est nulle pour une case fouillée en vain.",
)
TOTAL = Text(
    "Each cell has prior 1/{count}, so the probability is {total} / {count}.",
    "Chaque case a pour a priori 1/{count} : la probabilité vaut donc {total} / {count}.",
)
SHARE = Text(
    "The priors are equal and cancel, so divide the likelihood of {cell} by the sum over the "
    "grid: {own} / {total}.",
    "Les a priori sont égaux et se simplifient : on divise la vraisemblance de {cell} par la somme "
    "sur la grille, soit {own} / {total}.",
)
LIKELIHOODS = Text(
    "the sum of the likelihoods over the grid", "la somme des vraisemblances sur la grille"
)
NEIGHBOURS = Text(
    "Which cells share a side with {cell}?", "Quelles cases ont un côté commun avec {cell} ?"
)
ONE_STEP = Text(
    "Add or take away 1 from one coordinate, and keep the cells that are on the grid.",
    "On ajoute ou on retire 1 à une seule coordonnée, et on garde les cases de la grille.",
)
IT_HAPPENS = Text("That is what happens.", "C’est ce qui se produit.")
BAYES = Text(
    "Divide prior × likelihood by (b): 1/{count} × {own} ÷ ({evidence}).",
    "On divise a priori × vraisemblance par (b) : 1/{count} × {own} ÷ ({evidence}).",
)
ANY_NEIGHBOUR = Text(
    "What is then the probability that it is in one of the cells of (a)?",
    "Quelle est alors la probabilité qu’elle soit dans l’une des cases du (a) ?",
)
ALIKE = Text(
    "These cells have the same prior and the same likelihood, so add up {count} × {each}.",
    "Ces cases ont le même a priori et la même vraisemblance : on totalise {count} × {each}.",
)

KEPT = reworded(
    mistakes.visited_cell_kept,
    en="You treated a searched cell like a distant one. Can the target still be there?",
    fr="Vous avez traité une case fouillée comme une case lointaine. La cible peut-elle y être ?",
)
SYMMETRIC = reworded(
    mistakes.symmetric_noise,
    en="You took a false signal to be as probable as a missed one. What does the statement say "
    "of the signal when the target is far?",
    fr="Vous avez supposé un faux signal aussi probable qu’un signal manqué. Que dit l’énoncé du "
    "signal quand la cible est loin ?",
)
DIAGONALS = reworded(
    mistakes.diagonals,
    en="You counted the diagonal cells as near. Do they share a side with the cell searched?",
    fr="Vous avez compté les cases en diagonale comme voisines. Ont-elles un côté commun avec la "
    "case fouillée ?",
)
SURVIVAL_ASSUMED = reworded(
    mistakes.survival_assumed,
    en="You took it as known that the target is elsewhere. Before the search, how many cells "
    "could it be in?",
    fr="Vous avez tenu pour acquis que la cible est ailleurs. Avant la fouille, dans combien de "
    "cases peut-elle être ?",
)
NOT_NORMALISED = reworded(
    mistakes.not_normalised,
    en="This is prior × likelihood. The target is somewhere: what must you divide by?",
    fr="C’est a priori × vraisemblance. La cible est bien quelque part : par quoi diviser ?",
)
SILENCE_IGNORED = reworded(
    mistakes.silence_ignored,
    en="You drew nothing from the absence of a signal. Is it as probable near the target as far "
    "from it?",
    fr="Vous n’avez rien tiré de l’absence de signal. Est-elle aussi probable près de la cible que "
    "loin d’elle ?",
)
LAST_ONLY = slip(
    "last-signal-only",
    en="You used only the last report. What should the prior of the second search be?",
    fr="Vous n’avez utilisé que le dernier indice. Quel est l’a priori de la seconde fouille ?",
)
PRIOR_ONLY = slip(
    "prior-only",
    en="This is the prior. What has the search changed?",
    fr="C’est l’a priori. Qu’a changé la fouille ?",
)


@dataclass(frozen=True)
class Hunt:
    setting: tuple[Text, Text, Text]
    grid: Cell
    nose: tuple[Rational, Rational]
    walk: list[tuple[Cell, bool]]

    @property
    def story(self) -> list[Text]:
        (width, height), (near, far) = self.grid, map(exact_decimal, self.nose)
        return [self.setting[0], RULES.format(width=width, height=height, near=near, far=far)]

    @cached_property
    def model(self) -> tuple[Network, dict[str, str]]:
        return bouki(self.walk, self.grid, self.nose)

    @cached_property
    def columns(self) -> list[dict[Cell, Rational]]:
        """The likelihood of each search, read from the engine's tables."""
        network, seen = self.model
        return [{b: row[seen[v]] for (b,), row in network.tables[v].items()} for v in seen]

    def report(self, signal: bool) -> Text:
        return self.setting[1 if signal else 2]


def draw_hunt(dice: Dice, grids: list[Cell], searches: int) -> Hunt:
    grid = dice.choice(grids)
    walk = [(cell, dice.choice([True, False])) for cell in dice.sample(cells(grid), searches)]
    return Hunt(dice.choice(SETTINGS), grid, (dice.probability(6, 9), dice.probability(1, 3)), walk)


def cells(grid: Cell) -> list[Cell]:
    return [(x + 1, y + 1) for x in range(grid[0]) for y in range(grid[1])]


def with_diagonals(hunt: Hunt, column: dict[Cell, Rational]) -> dict[Cell, Rational]:
    [(cell, signal)], near = hunt.walk, hunt.nose[0]
    return column | dict.fromkeys(DIAGONALS(cell, hunt.grid), near if signal else 1 - near)


def as_map(hunt: Hunt, likelihood: dict[Cell, Rational]) -> Table:
    xs, ys = (range(1, side + 1) for side in hunt.grid)
    rows = [[f"y = {y}", *(exact_decimal(likelihood[x, y]) for x in xs)] for y in reversed(ys)]
    return Table(["", *(f"x = {x}" for x in xs)], rows)


def foresee(hunt: Hunt, story: list[Text]) -> Exercise:
    [(cell, signal)], [column] = hunt.walk, hunt.columns
    (network, seen), count, total = hunt.model, len(column), sum(column.values())
    return Exercise(
        statement=[*story, HOW_LIKELY.format(cell=cell, report=hunt.report(signal))],
        answer=network.probability(seen),
        working=[
            MAP,
            as_map(hunt, column),
            Checkpoint(LIKELIHOODS, total),
            TOTAL.format(count=count, total=exact_decimal(total)),
        ],
        wrong={
            SURVIVAL_ASSUMED: total / (count - 1),
            KEPT: sum(KEPT(cell, signal, hunt.grid, hunt.nose).values()) / count,
            DIAGONALS: sum(with_diagonals(hunt, column).values()) / count,
        },
    )


def locate(hunt: Hunt, target: Cell, wrong: dict[Mistake, Rational]) -> Exercise:
    network, seen = hunt.model
    likelihood = {b: prod(column[b] for column in hunt.columns) for b in cells(hunt.grid)}
    own, total = exact_decimal(likelihood[target]), exact_decimal(sum(likelihood.values()))
    told = [SEARCH.format(cell=cell, report=hunt.report(signal)) for cell, signal in hunt.walk]
    return Exercise(
        statement=[*hunt.story, joined([*told, WHERE.format(cell=target)], " ")],
        answer=network.query("Bouki", seen)[target],
        working=[
            MAP,
            as_map(hunt, likelihood),
            Checkpoint(LIKELIHOODS, sum(likelihood.values())),
            SHARE.format(cell=target, own=own, total=total),
        ],
        wrong=wrong | {NOT_NORMALISED: likelihood[target] / len(likelihood)},
    )


@template(en="What will the search give?", fr="Que donnera la fouille ?")
def before_a_search(dice: Dice) -> Exercise:
    hunt = draw_hunt(dice, [(3, 2), (3, 3), (4, 2), (4, 3)], searches=1)
    return foresee(hunt, hunt.story)


@template(en="After one search", fr="Après une fouille")
def one_search(dice: Dice) -> Exercise | None:
    hunt = draw_hunt(dice, [(3, 2), (3, 3), (4, 2), (4, 3)], searches=1)
    [(cell, signal)], target = hunt.walk, dice.choice(cells(hunt.grid))
    if target == cell or sum(hunt.nose) == 1:
        return None
    wrong = {m: m(cell, signal, hunt.grid, hunt.nose) for m in (KEPT, SYMMETRIC)}
    wrong[DIAGONALS] = with_diagonals(hunt, hunt.columns[0])
    return locate(hunt, target, {m: normalise(column)[target] for m, column in wrong.items()})


@template(en="After two searches", fr="Après deux fouilles")
def two_searches(dice: Dice) -> Exercise | None:
    hunt = draw_hunt(dice, [(3, 2), (3, 3), (4, 2)], searches=2)
    (first, signal), (second, again) = hunt.walk
    target = dice.choice([cell for cell in cells(hunt.grid) if cell not in (first, second)])
    if not (signal or again):
        return None
    before, after = hunt.columns
    wrong = {LAST_ONLY: normalise(after | {first: 0})[target]}
    if not again:
        wrong[SILENCE_IGNORED] = normalise(before | {second: 0})[target]
    return locate(hunt, target, wrong)


@template(
    en="Problem: one search, in full", fr="Problème : une fouille, de bout en bout", by_name=True
)
def whole_search(dice: Dice) -> Problem:
    hunt = draw_hunt(dice, [(3, 2), (3, 3), (4, 2)], searches=1)
    [(cell, signal)], [column], (network, seen) = hunt.walk, hunt.columns, hunt.model
    others = {other: Text(str(other)) for other in column if other != cell}
    beside = [(x, y) for x, y in others if abs(x - cell[0]) + abs(y - cell[1]) == 1]
    target, count = dice.choice(beside), len(column)
    near, far = (p if signal else 1 - p for p in hunt.nose)
    after, evidence = network.query("Bouki", seen), network.probability(seen)
    return Problem(
        hunt.story,
        [
            Exercise(
                [NEIGHBOURS.format(cell=cell)],
                set(beside),
                [ONE_STEP],
                {DIAGONALS: DIAGONALS(cell, hunt.grid)},
                options=others,
            ),
            replace(
                foresee(hunt, []),
                points=2,
                follows=lambda a: sum(near if other in a else far for other in others) / count,
            ),
            Exercise(
                [joined([IT_HAPPENS, WHERE.format(cell=target)], " ")],
                after[target],
                [BAYES.format(count=count, own=exact_decimal(near), evidence=evidence)],
                {NOT_NORMALISED: near / count, PRIOR_ONLY: Rational(1, count)},
                follows=lambda b: near / count / b,
            ),
            Exercise(
                [ANY_NEIGHBOUR],
                sum(after[other] for other in beside),
                [ALIKE.format(count=len(beside), each=after[target])],
                {PRIOR_ONLY: Rational(len(beside), count)},
                follows=lambda a, c: len(a) * c,
            ),
        ],
    )
