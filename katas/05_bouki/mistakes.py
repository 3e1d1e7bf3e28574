"""Wrong computations that the tests recognise. None of them is the answer."""

from itertools import product

from sympy import Rational

from bayeskata.course import mistake
from bayeskata.given import normalise
from bayeskata.inference import bouki

Cell = Grid = tuple[int, int]
Nose = tuple[Rational, Rational]
Table = dict[Cell, Rational]
Walk = list[tuple[Cell, bool]]


def _cells(grid: Grid) -> list[Cell]:
    return list(product(*(range(1, side + 1) for side in grid)))


def _column(cell: Cell, smelled: bool, grid: Grid, nose: Nose) -> Table:
    network, seen = bouki([(cell, smelled)], grid, nose)
    return {b: row[seen["Visit 1"]] for (b,), row in network.tables["Visit 1"].items()}


def _near(cell: Cell, grid: Grid) -> set[Cell]:
    """Where Bouki can be, if a perfect nose smells him from `cell`."""
    return {b for b, p in _column(cell, True, grid, (1, 0)).items() if p}


def _ask(walk: Walk, grid: Grid, nose: Nose, prior: Table | None = None) -> Table:
    network, seen = bouki(walk, grid, nose, prior)
    return network.query("Bouki", seen)


def _start(walk: Walk, grid: Grid) -> Table:
    """The belief left by a first visit with a nose that tells nothing."""
    return _ask(walk[:1], grid, (Rational(1, 2), Rational(1, 2)))


def _lowest(risks: Table) -> set[Cell]:
    return {cell for cell in risks if risks[cell] == min(risks.values())}


@mistake(
    "starting_belief",
    en="You spread the belief over all the cells. Ousmane is standing in one of them, alive: "
    "can Bouki be there?",
    fr="Vous répartissez la croyance sur toutes les cases. Or Ousmane se tient dans l’une d’elles, "
    "bien vivant : Bouki peut-il s’y trouver ?",
)
def start_included(start: Cell, grid: Grid) -> Table:
    return normalise(dict.fromkeys(_cells(grid), 1))


@mistake(
    "starting_belief",
    en="These add up to {total}, not 1. Once the start is ruled out, how many cells are left to "
    "share the belief?",
    fr="La somme vaut {total}, et non 1. Une fois la case de départ exclue, combien de cases se "
    "partagent la croyance ?",
)
def start_still_counted(start: Cell, grid: Grid) -> Table:
    return start_included(start, grid) | {start: 0}


@mistake(
    "starting_belief",
    en="Your numbers are right, but the start is not among your keys. What will the next steps "
    "read for that cell?",
    fr="Vos nombres sont justes, mais la case de départ n’est pas parmi vos clés. Que liront les "
    "étapes suivantes pour cette case ?",
)
def start_left_out(start: Cell, grid: Grid) -> Table:
    return {b: p for b, p in _start([(start, True)], grid).items() if p}


@mistake(
    "adjacent_cells",
    en="You count the diagonal cells too. Do they share a side with the cell, or only a corner?",
    fr="Vous comptez aussi les cases en diagonale. Ont-elles un côté commun avec la case, ou "
    "seulement un coin ?",
)
def diagonals(cell: Cell, grid: Grid) -> set[Cell]:
    x, y = cell
    return {(a, b) for a, b in _cells(grid) if max(abs(a - x), abs(b - y)) == 1}


@mistake(
    "adjacent_cells",
    en="You always return four cells, even beyond the edge. How many neighbours has a corner?",
    fr="Vous renvoyez toujours quatre cases, même au-delà du bord. Combien de voisines a un coin ?",
)
def off_the_grid(cell: Cell, grid: Grid) -> set[Cell]:
    x, y = cell
    return {(x + a - 2, y + b - 2) for a, b in _near((2, 2), (3, 3))}


@mistake(
    "adjacent_cells",
    en="You number the cells from 0, like a Python list. What are the smallest and the largest x "
    "on this grid?",
    fr="Vous numérotez les cases à partir de 0, comme une liste Python. Quels sont le plus petit "
    "et le plus grand x sur cette grille ?",
)
def numbered_from_zero(cell: Cell, grid: Grid) -> set[Cell]:
    return off_the_grid(cell, grid) & set(product(*map(range, grid)))


@mistake(
    "adjacent_cells",
    en="You bound x by the height and y by the width, which a square grid hides. In which order "
    "does `grid` give them?",
    fr="Vous bornez x par la hauteur et y par la largeur, ce qu’une grille carrée masque. Dans "
    "quel ordre `grid` les donne-t-il ?",
)
def axes_swapped(cell: Cell, grid: Grid) -> set[Cell]:
    return off_the_grid(cell, grid) & set(_cells(grid[::-1]))


@mistake(
    "visit_likelihood",
    en="Your likelihoods are all 0 or 1, as if the nose were never wrong. What do the two numbers "
    "in `nose` say?",
    fr="Vos vraisemblances valent toutes 0 ou 1, comme si le flair était infaillible. Que disent "
    "les deux nombres de `nose` ?",
)
def noiseless(cell: Cell, smelled: bool, grid: Grid, nose: Nose) -> Table:
    return _column(cell, smelled, grid, (1, 0))


@mistake(
    "visit_likelihood",
    en="You took 1 − detection as the false-alarm rate. Missing a hyena that is near and smelling "
    "one that is far are different errors: where is the second one given?",
    fr="Vous prenez 1 − detection comme taux de fausses alertes. Rater une hyène proche et sentir "
    "une hyène lointaine sont deux erreurs distinctes : où la seconde est-elle donnée ?",
)
def symmetric_noise(cell: Cell, smelled: bool, grid: Grid, nose: Nose) -> Table:
    return _column(cell, smelled, grid, (nose[0], 1 - nose[0]))


@mistake(
    "visit_likelihood",
    en="You treat the visited cell like a distant one. If Bouki were in it, would Ousmane have "
    "survived the visit?",
    fr="Vous traitez la case visitée comme une case lointaine. Si Bouki s’y trouvait, Ousmane "
    "aurait-il survécu à la visite ?",
    unless=r"(?<!\[)\b0\b",
)
def visited_cell_kept(cell: Cell, smelled: bool, grid: Grid, nose: Nose) -> Table:
    return _column(cell, smelled, grid, nose) | {cell: nose[1] if smelled else 1 - nose[1]}


@mistake(
    "visit_likelihood",
    en="Your result is that of a smell, even when `smelled` is False. If a smell has probability "
    "p, what is the probability of no smell?",
    fr="Votre résultat est celui d’une odeur, même quand `smelled` vaut False. Si une odeur a une "
    "probabilité p, quelle est celle de l’absence d’odeur ?",
)
def silence_as_smell(cell: Cell, smelled: bool, grid: Grid, nose: Nose) -> Table:
    return _column(cell, True, grid, nose)


@mistake(
    "visit_likelihood",
    en="With no smell, you swap the two rates. With Bouki next door, how do P(smell) and "
    "P(no smell) relate to each other?",
    fr="En l’absence d’odeur, vous échangez les deux taux. Quand Bouki est à côté, quel lien y "
    "a-t-il entre P(odeur) et P(pas d’odeur) ?",
)
def rates_swapped(cell: Cell, smelled: bool, grid: Grid, nose: Nose) -> Table:
    return _column(cell, True, grid, nose if smelled else nose[::-1])


@mistake(
    "visit_likelihood",
    en="With no smell, you give the visited cell a likelihood of 1. If Bouki were in it, would "
    "Ousmane come out alive, having smelled nothing?",
    fr="En l’absence d’odeur, vous donnez à la case visitée une vraisemblance de 1. Si Bouki s’y "
    "trouvait, Ousmane en sortirait-il vivant, sans avoir rien senti ?",
)
def caught_as_silence(cell: Cell, smelled: bool, grid: Grid, nose: Nose) -> Table:
    return _column(cell, smelled, grid, nose) | {cell: 0 if smelled else 1}


@mistake(
    "visit_evidence",
    en="You added the likelihoods as they are. Should a cell where Bouki can hardly be count as "
    "much as a probable one?",
    fr="Vous additionnez les vraisemblances telles quelles. Une case où Bouki n’a presque aucune "
    "chance d’être doit-elle compter autant qu’une case probable ?",
)
def belief_left_out(belief: Table, cell: Cell, smelled: bool, grid: Grid, nose: Nose) -> Rational:
    return sum(_column(cell, smelled, grid, nose).values())


@mistake(
    "visit_evidence",
    en="You take survival for granted: this is P(what he smells | he survives). Before the visit, "
    "was he sure to come out of it alive?",
    fr="Vous tenez la survie pour acquise : c’est P(ce qu’il sent | il survit). Avant la visite, "
    "était-il sûr d’en sortir vivant ?",
)
def survival_assumed(belief: Table, cell: Cell, smelled: bool, grid: Grid, nose: Nose) -> Rational:
    network, seen = bouki([(cell, smelled)], grid, nose, normalise(belief | {cell: 0}))
    return network.probability(seen)


@mistake(
    "after_visit",
    en="These add up to {total}, not 1. Bouki is somewhere: what must you divide by?",
    fr="La somme vaut {total}, et non 1. Bouki est bien quelque part : par quoi faut-il diviser ?",
)
def not_normalised(belief: Table, cell: Cell, smelled: bool, grid: Grid, nose: Nose) -> Table:
    network, seen = bouki([(cell, smelled)], grid, nose, belief)
    return {b: network.probability(seen | {"Bouki": b}) for b in belief}


@mistake(
    "after_visit",
    en="These are the likelihoods, normalised: `belief` has no effect on them. Should Ousmane "
    "forget all that he knew before this visit?",
    fr="Ce sont les vraisemblances, normalisées : `belief` n’y change rien. Ousmane doit-il "
    "oublier tout ce qu’il savait avant cette visite ?",
)
def belief_forgotten(belief: Table, cell: Cell, smelled: bool, grid: Grid, nose: Nose) -> Table:
    return _ask([(cell, smelled)], grid, nose)


@mistake(
    "after_walk",
    en="Only the last visit counts in your result: you go back to the starting belief each time. "
    "What should the prior of the second visit be?",
    fr="Seule la dernière visite compte dans votre résultat : vous repartez chaque fois de la "
    "croyance initiale. Quel doit être l’a priori de la deuxième visite ?",
)
def prior_reused(walk: Walk, grid: Grid, nose: Nose) -> Table:
    return _ask(walk[-1:], grid, nose, _start(walk, grid))


@mistake(
    "after_walk",
    en="The visits with no smell have no effect on your result. Is smelling nothing as probable "
    "with Bouki next door as with Bouki far away?",
    fr="Les visites sans odeur sont sans effet sur votre résultat. Ne rien sentir est-il aussi "
    "probable quand Bouki est à côté que lorsqu’il est loin ?",
)
def silence_ignored(walk: Walk, grid: Grid, nose: Nose) -> Table:
    return _ask(
        [(cell, smelled) for cell, smelled in walk if smelled], grid, nose, _start(walk, grid)
    )


@mistake(
    "after_walk",
    en="You use the first visit only as a starting point. What did Ousmane smell there?",
    fr="La première visite ne vous sert que de point de départ. Qu’est-ce qu’Ousmane y a senti ?",
)
def first_visit_skipped(walk: Walk, grid: Grid, nose: Nose) -> Table:
    return _ask(walk[1:], grid, nose, _start(walk, grid))


@mistake(
    "after_walk",
    en="You keep one visit per cell. With a nose that can be wrong, does a second sniff in the "
    "same place teach nothing?",
    fr="Vous ne gardez qu’une visite par case. Avec un flair qui peut se tromper, flairer une "
    "seconde fois au même endroit n’apprend-il rien ?",
)
def returns_dropped(walk: Walk, grid: Grid, nose: Nose) -> Table:
    return _ask(list(dict(walk).items()), grid, nose)


@mistake(
    "after_walk",
    en="You always rule out (1, 1) at the outset. Where does this walk start?",
    fr="Vous excluez toujours (1, 1) au départ. Où ce parcours commence-t-il ?",
)
def corner_start(walk: Walk, grid: Grid, nose: Nose) -> Table:
    return _ask(walk, grid, nose, _start([((1, 1), True)], grid))


@mistake(
    "safest_moves",
    en="You look only around the last cell. Ousmane can walk back safely: which other cells are "
    "within his reach?",
    fr="Vous ne regardez qu’autour de la dernière case. Ousmane peut revenir sur ses pas sans "
    "risque : quelles autres cases sont à sa portée ?",
)
def last_cell_only(walk: Walk, grid: Grid, nose: Nose) -> set[Cell]:
    belief, (last, _) = _ask(walk, grid, nose), walk[-1]
    return _lowest({b: belief[b] for b in _near(last, grid) - set(dict(walk))})


@mistake(
    "safest_moves",
    en="These cells are safe because Ousmane has been there already. Which cells are left to "
    "explore?",
    fr="Ces cases sont sûres parce qu’Ousmane y est déjà passé. Quelles cases lui restent à "
    "explorer ?",
)
def visited_cells_offered(walk: Walk, grid: Grid, nose: Nose) -> set[Cell]:
    return _lowest(_ask(walk, grid, nose))


@mistake(
    "safest_moves",
    en="You choose among all the unvisited cells. Can Ousmane get to each of them without "
    "crossing an unknown one?",
    fr="Vous choisissez parmi toutes les cases non visitées. Ousmane peut-il atteindre chacune "
    "d’elles sans traverser une case inconnue ?",
)
def beyond_the_frontier(walk: Walk, grid: Grid, nose: Nose) -> set[Cell]:
    belief = _ask(walk, grid, nose)
    return _lowest({b: belief[b] for b in belief.keys() - dict(walk)})


@mistake(
    "chance_of_locating",
    en="This is his chance if he names a cell now, without the visit. Would he name the same cell "
    "after a smell as after none?",
    fr="C’est sa chance s’il désigne une case tout de suite, sans la visite. Désignerait-il la "
    "même case avec et sans odeur ?",
)
def visit_not_used(belief: Table, cell: Cell, grid: Grid, nose: Nose) -> Rational:
    return max(belief.values())


@mistake(
    "chance_of_locating",
    en="You added the best posterior of each outcome, as if both were certain to happen. How much "
    "should each outcome weigh?",
    fr="Vous additionnez le meilleur a posteriori de chaque issue, comme si les deux étaient "
    "certaines. Quel poids donner à chacune ?",
)
def outcomes_unweighted(belief: Table, cell: Cell, grid: Grid, nose: Nose) -> Rational:
    return sum(max(_ask([(cell, s)], grid, nose, belief).values()) for s in (True, False))


@mistake(
    "chance_of_locating",
    en="You took the plain average of the best posteriors. Are a smell and no smell equally "
    "probable, and is he sure to survive?",
    fr="Vous faites la moyenne simple des meilleurs a posteriori. Une odeur et son absence sont-"
    "elles aussi probables, et est-il sûr de survivre ?",
)
def outcomes_averaged(belief: Table, cell: Cell, grid: Grid, nose: Nose) -> Rational:
    return outcomes_unweighted(belief, cell, grid, nose) / 2


@mistake(
    "chance_of_locating",
    en="You count only the case where he smells Bouki. If he smells nothing, can he not still "
    "name the right cell?",
    fr="Vous ne comptez que le cas où il sent Bouki. S’il ne sent rien, ne peut-il pas tout de "
    "même désigner la bonne case ?",
    unless=r"False",
)
def smell_only(belief: Table, cell: Cell, grid: Grid, nose: Nose) -> Rational:
    return max(not_normalised(belief, cell, True, grid, nose).values())


@mistake(
    "chance_of_locating",
    en="You multiplied the chance of surviving by the best probability before the visit. What does "
    "Ousmane learn there, besides being alive?",
    fr="Vous multipliez la probabilité de survivre par la meilleure probabilité d’avant la visite. "
    "Qu’est-ce qu’Ousmane y apprend, en plus d’être en vie ?",
)
def smell_not_used(belief: Table, cell: Cell, grid: Grid, nose: Nose) -> Rational:
    return (1 - belief[cell]) * max(belief.values())
