# %% hidden
from functools import cache

from bayeskata.handout.lesson import (
    Text,
    choices,
    figure,
    frac,
    label,
    live,
    number,
    pct,
    show,
    solved,
    table,
)
from bayeskata.views import pictures

kata = solved("bouki")
SMELL = {True: Text("smell", "odeur"), False: Text("no smell", "rien")}


def belief_map(belief, visits, alt, caption):
    notes = {cell: SMELL[smelled] for cell, smelled in visits}
    last = [cell for cell, _ in visits[-1:]]
    drawn = pictures.grid(belief, alt=alt, notes=notes, outlined=last, show=frac, maximum=0.9)
    return figure(drawn, caption=caption)


def working(belief, cell, smelled):
    """Bayes' table for one visit, with a row for each kind of cell."""
    likelihood = kata.visit_likelihood(cell, smelled, grid, nose)
    near = kata.adjacent_cells(cell, grid)
    kinds = {
        Text("visited", "visitée"): {cell},
        Text("adjacent", "voisines"): near,
        Text("far", "loin"): belief.keys() - near - {cell},
    }
    rows = []
    for kind, cells in kinds.items():
        prior, chance = sum(belief[b] for b in cells), likelihood[min(cells)]
        rows.append([kind, prior, chance, prior * chance])
    rows.append(["total", 1, None, kata.visit_evidence(belief, cell, smelled, grid, nose)])
    header = [Text("cells", "cases"), "prior", "$P(e \\mid b)$", Text("product", "produit")]
    caption = Text(
        "Each group's total prior × its likelihood. The products add up to the evidence.",
        "A priori total du groupe × vraisemblance. La somme des produits est l’évidence.",
    )
    return table(rows, header=header, cell=frac, caption=caption)


# %% [markdown] en
r"""
# Where is Bouki?

## A hyena in the tall grass

Bouki, the hyena of Senegalese tales, is hiding in the bush, and Ousmane has to find out where. The
bush is a grid of 4 × 4 cells. Ousmane starts from the corner (1, 1), and Bouki lies still in one of
the others. To step into Bouki's cell is to be eaten.

The grass is too tall to see anything, but a hyena smells. If Bouki is in an **adjacent** cell, one
that shares a side with his, Ousmane smells him 9 times in 10. If Bouki is further away, the wind
still fools Ousmane 1 time in 20.
"""

# %% [markdown] fr
r"""
# Où est Bouki ?

## Une hyène dans les hautes herbes

Bouki, l’hyène des contes sénégalais, se cache dans la brousse, et Ousmane doit découvrir où. La
brousse est une grille de 4 × 4 cases. Ousmane part du coin (1, 1), et Bouki reste tapi dans l’une
des autres cases. Entrer dans la case de Bouki, c’est se faire dévorer.

L’herbe est trop haute pour qu’on y voie, mais une hyène, cela se sent. Si Bouki est dans une case
**voisine**, qui a un côté commun avec la sienne, Ousmane le sent 9 fois sur 10. Si Bouki est plus
loin, le vent trompe tout de même Ousmane 1 fois sur 20.
"""

# %%
from sympy import Rational

grid = (4, 4)
nose = Rational(9, 10), Rational(1, 20)
walk = [
    ((1, 1), False),
    ((2, 1), True),
    ((1, 2), True),
]

# %% [markdown] en
r"""
That is his walk so far: no smell at (1, 1), a smell at (2, 1), and a smell again at (1, 2). To get
there he goes back through (1, 1) without stopping to sniff: `walk` lists only the sniffs. A cell is written $(x, y)$, with $x$ running to the right and $y$ upwards.
Where is Bouki?

## The idea: one hypothesis per cell

This is Fatou's diagnosis on a map. The diseases have become cells, and the symptoms smells. Ousmane
does not bet on one cell: he keeps a probability for each, which together make his **belief**. Each
visit [updates it](04_sequential_update.py), and the posterior of one visit is the prior of the next.

## The formula

A visit to a cell $c$ reveals two things: that Ousmane is still alive, and whether he smells
anything. Call the pair $e$. Its likelihood depends only on where Bouki's cell $b$ lies from $c$:

| Bouki is | alive, smell | alive, no smell |
|---|--:|--:|
| in $c$ | 0 | 0 |
| adjacent to $c$ | <<frac(nose[0])>> | <<frac(1 - nose[0])>> |
| far from $c$ | <<frac(nose[1])>> | <<frac(1 - nose[1])>> |

The rest is Bayes' theorem, with the current belief as $P(b)$ and a sum over every cell $k$:

$$P(b \mid e) = \frac{P(b)\,P(e \mid b)}{\sum_{k} P(k)\,P(e \mid k)}$$

We may chain the visits because, once Bouki's cell is fixed, the nose errs independently from one
visit to the next.

## Worked example

In the code, `kata` holds the functions that you will write at the end of this lesson.

### Before the first sniff {.turn}

Ousmane is alive in (1, 1), and has no reason to prefer one of the other cells.
"""

# %% [markdown] fr
r"""
Voilà son parcours jusqu’ici : aucune odeur en (1, 1), une odeur en (2, 1), et une autre en (1, 2).
Pour s’y rendre, il repasse par (1, 1) sans s’arrêter pour flairer : `walk` ne liste que les endroits
où il flaire. Une case se note $(x, y)$, avec $x$ vers la droite
et $y$ vers le haut. Où est Bouki ?

## L’idée : une hypothèse par case

C’est le diagnostic de Fatou, sur une carte. Les maladies sont devenues des cases, et les symptômes
des odeurs. Ousmane ne parie pas sur une case : il tient à jour une probabilité pour chacune, et
l’ensemble forme sa **croyance**. Chaque visite [la met à jour](04_sequential_update.py), et
l’a posteriori d’une visite sert d’a priori à la suivante.

## La formule

La visite d’une case $c$ révèle deux choses : qu’Ousmane est toujours en vie, et s’il sent quelque
chose ou non. Notons $e$ cette double observation. Sa vraisemblance ne dépend que de la position de
la case $b$ de Bouki par rapport à $c$ :

| Bouki est | en vie, odeur | en vie, rien |
|---|--:|--:|
| en $c$ | 0 | 0 |
| voisin de $c$ | <<frac(nose[0])>> | <<frac(1 - nose[0])>> |
| loin de $c$ | <<frac(nose[1])>> | <<frac(1 - nose[1])>> |

Le reste est le théorème de Bayes, où $P(b)$ est la croyance du moment, et où l’on somme sur toutes
les cases $k$ :

$$P(b \mid e) = \frac{P(b)\,P(e \mid b)}{\sum_{k} P(k)\,P(e \mid k)}$$

On peut enchaîner les visites parce que, la case de Bouki étant fixée, les erreurs du flair sont
indépendantes d’une visite à l’autre.

## Exemple détaillé

Dans le code, `kata` contient les fonctions que vous écrirez à la fin de cette leçon.

### Avant de flairer {.turn}

Ousmane est en vie en (1, 1), et rien ne lui fait préférer l’une des autres cases.
"""

# %%
start = kata.starting_belief(
    (1, 1), grid
)

# %% hidden
belief_map(
    start,
    [],
    Text(
        "A 4 by 4 grid: 0 in the bottom left corner, the same value everywhere else.",
        "Une grille de 4 sur 4 : 0 dans le coin en bas à gauche, la même valeur partout ailleurs.",
    ),
    Text("The prior: P(Bouki is here).", "L’a priori : P(Bouki est ici)."),
)

# %% [markdown] en
r"""
### No smell at (1, 1) {.turn}

There are only three likelihoods, so group the cells into three kinds. Two cells are adjacent to the
corner, and the other thirteen are far.
"""

# %% [markdown] fr
r"""
### Aucune odeur en (1, 1) {.turn}

Il n’y a que trois vraisemblances : regroupons donc les cases en trois sortes. Deux cases sont
voisines du coin, et les treize autres en sont loin.
"""

# %%
first = kata.after_walk(
    walk[:1], grid, nose
)

# %% hidden
evidence = [kata.visit_evidence(start, *walk[0], grid, nose)]
working(start, *walk[0])

# %% [markdown] en
r"""
For each cell, multiply its own prior by its likelihood and divide by the evidence. For (2, 1):

$$<<frac(start[2, 1])>> \times <<frac(1 - nose[0])>> \div <<frac(evidence[0])>> = <<frac(first[2, 1])>>$$

The two adjacent cells fall to <<first[1, 2]>>, but not to 0: the nose may have missed him. Each of
the others rises a little, to <<first[2, 2]>>.
"""

# %% [markdown] fr
r"""
Pour chaque case, on multiplie son propre a priori par sa vraisemblance, puis on divise par
l’évidence. Pour (2, 1) :

$$<<frac(start[2, 1])>> \times <<frac(1 - nose[0])>> \div <<frac(evidence[0])>> = <<frac(first[2, 1])>>$$

Les deux cases voisines tombent à <<first[1, 2]>>, mais pas à 0 : le flair a pu le rater. Chacune
des autres monte un peu, à <<first[2, 2]>>.
"""

# %% hidden
belief_map(
    first,
    walk[:1],
    Text(
        "The two cells next to the corner have almost faded.",
        "Les deux cases voisines du coin sont presque effacées.",
    ),
    Text("The belief after one visit.", "La croyance après une visite."),
)

# %% [markdown] en
r"""
### A smell at (2, 1) {.turn}

Ousmane takes the small risk, survives, and smells something. The adjacent cells are now (1, 1),
which is already at 0, (3, 1) and (2, 2).
"""

# %% [markdown] fr
r"""
### Une odeur en (2, 1) {.turn}

Ousmane prend ce petit risque, survit, et sent quelque chose. Les cases voisines sont maintenant
(1, 1), qui est déjà à 0, (3, 1) et (2, 2).
"""

# %%
second = kata.after_walk(
    walk[:2], grid, nose
)

# %% hidden
evidence.append(kata.visit_evidence(first, *walk[1], grid, nose))
show(
    working(first, *walk[1]),
    belief_map(
        second,
        walk[:2],
        Text(
            "Two cells stand out, equally: (3, 1) and (2, 2).",
            "Deux cases ressortent, à égalité : (3, 1) et (2, 2).",
        ),
        Text("The belief after two visits.", "La croyance après deux visites."),
    ),
)

# %% [markdown] en
r"""
This was a surprise, with an evidence of only <<evidence[1]>>, and it moves the belief a long way.
Two suspects tie at <<second[2, 2]>>. Nothing seen so far can tell them apart: they have had the same
likelihood at every visit.

### A smell at (1, 2) {.turn}

To break the tie, Ousmane needs a cell that is adjacent to one suspect and not to the other. (1, 2)
is such a cell, and it is almost safe: <<second[1, 2]>>.
"""

# %% [markdown] fr
r"""
C’est une surprise, dont l’évidence n’est que de <<evidence[1]>>, et elle déplace beaucoup la
croyance. Deux suspectes sont à égalité, à <<second[2, 2]>>. Rien de ce qui a été observé ne les
départage : elles ont eu la même vraisemblance à chaque visite.

### Une odeur en (1, 2) {.turn}

Pour trancher, il faut à Ousmane une case voisine de l’une des suspectes, mais pas de l’autre. C’est
le cas de (1, 2), qui est presque sans danger : <<second[1, 2]>>.
"""

# %%
third = kata.after_walk(
    walk, grid, nose
)

# %% hidden
evidence.append(kata.visit_evidence(second, *walk[2], grid, nose))
show(
    working(second, *walk[2]),
    belief_map(
        third,
        walk,
        Text(
            "The cell (2, 2) now holds most of the belief.",
            "La case (2, 2) concentre désormais l’essentiel de la croyance.",
        ),
        Text("The belief after three visits.", "La croyance après trois visites."),
    ),
)

# %% [markdown] en
r"""
The smell has likelihood <<frac(nose[0])>> for (2, 2) and <<frac(nose[1])>> for (3, 1). This
[likelihood ratio](03_odds_form.py) of <<nose[0] / nose[1]>> turns even odds into
<<third[2, 2] / third[3, 1]>> to 1: <<third[2, 2]>> against <<third[3, 1]>>.

## Where to go next

A belief is there to be acted on. The **frontier** is the unvisited cells adjacent to a visited one,
and the risk of entering a cell is its probability. The safest moves are now:
"""

# %% [markdown] fr
r"""
L’odeur a pour vraisemblance <<frac(nose[0])>> si Bouki est en (2, 2), et <<frac(nose[1])>> s’il est
en (3, 1). Ce [rapport de vraisemblance](03_odds_form.py) de <<nose[0] / nose[1]>> fait passer la
cote de 1 contre 1 à <<third[2, 2] / third[3, 1]>> contre 1 : <<third[2, 2]>> contre <<third[3, 1]>>.

## Où aller ensuite

Une croyance sert à agir. La **frontière** est formée des cases non visitées qui sont voisines d’une
case visitée, et le risque d’entrer dans une case est sa probabilité. Les coups les plus sûrs sont
maintenant :
"""

# %%
kata.safest_moves(walk, grid, nose)

# %% [markdown] en
r"""
We can even say what a visit is worth before making it. Go back to the tie, after two visits. If
Ousmane had to name Bouki's cell there and then, he would be right with probability
<<dec(max(second.values()))>>. If he visits (1, 2) first, he can name one cell after a smell and
another after none. His chance of surviving and being right, over both outcomes, is:
"""

# %% [markdown] fr
r"""
On peut même dire ce que vaut une visite avant de la faire. Revenons à l’égalité, après deux
visites. Si Ousmane devait désigner sur-le-champ la case de Bouki, il aurait raison avec une
probabilité de <<dec(max(second.values()))>>. S’il visite d’abord (1, 2), il peut désigner une case
en cas d’odeur, et une autre sinon. Sa chance de survivre et d’avoir raison, les deux issues
réunies, vaut :
"""

# %%
kata.chance_of_locating(
    second, (1, 2), grid, nose
)

# %% [markdown] en
r"""
## Your own hunt

Bouki has found a new hiding place. You have smelled nothing at (1, 1), and you have time for five
more sniffs. Can you bring one cell to 80% without being eaten?
"""

# %% [markdown] fr
r"""
## À vous de chasser

Bouki a trouvé une nouvelle cachette. Vous n’avez rien senti en (1, 1), et vous avez le temps de
flairer encore cinq fois. Saurez-vous porter une case à 80 % sans vous faire dévorer ?
"""

# %% hidden
# Where Bouki hides in each hunt, and the cells where the nose is wrong.
HUNTS = [((3, 2), []), ((2, 3), [(3, 1)]), ((3, 3), [(1, 3)])]
rounded = cache(pct)
SNIFFS, ENOUGH = 5, Rational(4, 5)
around = {cell: kata.adjacent_cells(cell, grid) for cell in start}
HIDDEN = Text("P(Bouki is here), for each cell.", "P(Bouki est ici), pour chaque case.")


@cache
def belief_after(visits):
    return kata.after_visit(belief_after(visits[:-1]), *visits[-1], grid, nose) if visits else start


def hunt(game, visited):
    lair, errors = HUNTS[game]
    visits = tuple((c, (lair in around[c]) != (c in errors)) for c in sorted(visited - {lair}))
    belief, left = belief_after(visits), SNIFFS + 1 - len(visited)
    suspect = max(belief, key=belief.get)
    over = lair in visited or belief[suspect] >= ENOUGH or not left
    notes = {cell: SMELL[smelled] for cell, smelled in visits} | ({lair: "Bouki"} if over else {})
    shown = {cell: p for cell, p in belief.items() if p}
    drawn = pictures.grid(shown, alt=HIDDEN, notes=notes, outlined=[lair] if over else [], show=rounded, maximum=0.9)
    facts = {"cell": label(lair), "p": number(belief[lair])}
    again = {Text("Another hunt", "Une autre chasse"): {"game": (game + 1) % len(HUNTS), "visited": CORNER}}
    if lair in visited:
        end = Text("**Eaten!** The risk in {cell} was {p}.", "**Dévoré !** Le risque en {cell} était de {p}.")
    elif over and suspect == lair and belief[lair] >= ENOUGH:
        end = Text("**Found!** He is in {cell}, which you put at {p}.", "**Trouvé !** Il est en {cell}, que vous estimiez à {p}.")
    elif over:
        end = Text("**He got away.** He was in {cell}, which you put at {p}.", "**Il vous échappe.** Il était en {cell}, que vous estimiez à {p}.")
    else:
        frontier = sorted({near for cell in visited for near in around[cell]} - visited)
        moves = {cell: {"visited": visited | {cell}} for cell in frontier}
        prompt = Text("Choose a dotted cell. Sniffs left: {n}.", "Choisissez une case en pointillé. Vous pouvez encore flairer {n} fois.")
        said = Text("The highest probability is {p}.", "La plus forte probabilité est de {p}.")
        return [drawn, choices(prompt.format(n=left), moves, on=drawn), said.format(p=number(belief[suspect]))]
    return [drawn, choices("", again), end.format(**facts)]


CORNER = frozenset([(1, 1)])
quiet = kata.after_walk([walk[0], ((2, 1), False)], grid, nose)
live(
    hunt,
    game=0,
    visited=CORNER,
    predict=Text(
        "You step to (2, 1), and smell nothing there either. What happens to the far corner, (4, 4)?",
        "Vous avancez en (2, 1), et n’y sentez rien non plus. Que devient le coin opposé, (4, 4) ?",
    ),
    guesses=[Text("It rises", "Il monte"), Text("It stays", "Il ne bouge pas"), Text("It falls", "Il baisse")],
    answer=Text(
        "It rises, from {before} to {after}. What the cells near you lose, all the others share.",
        "Il monte, de {before} à {after}. Ce que perdent les cases proches de vous, toutes les autres "
        "se le partagent.",
    ).format(before=number(first[4, 4]), after=number(quiet[4, 4])),
    still=figure(hunt(0, CORNER)[0], caption=HIDDEN),
)

# %% [markdown] en
r"""
## Logic is the case of a perfect nose

With a nose that is never wrong, Ousmane could reason without numbers. A smell at (2, 1) means
(3, 1) or (2, 2). A smell at (1, 2) means (1, 3) or (2, 2). There is one Bouki, so he is in (2, 2).
Our formula makes the same deduction:
"""

# %% [markdown] fr
r"""
## La logique, ou le cas du flair parfait

Avec un flair infaillible, Ousmane pourrait raisonner sans nombres. Une odeur en (2, 1) signifie
(3, 1) ou (2, 2). Une odeur en (1, 2) signifie (1, 3) ou (2, 2). Il n’y a qu’un Bouki : il est donc
en (2, 2). Notre formule fait la même déduction :
"""

# %%
perfect = Rational(1), Rational(0)
sure = kata.after_walk(
    walk, grid, perfect
)
sure[2, 2]

# %% hidden
possible = sum(1 for p in third.values() if p > 0)
silent_last = kata.after_walk([*walk[:2], ((1, 2), False)], grid, nose)
again = kata.after_walk([*walk[:2], walk[1], walk[1]], grid, nose)

# %% [markdown] en
r"""
Bouki's cell gets probability <<sure[2, 2]>>. With the real nose, though,
logic deduces nothing from the smells. Any of them may be the wind, so all the
<<possible>> unvisited cells remain possible. Probability agrees that they are possible, and adds
that one of them holds <<pct(third[2, 2])>> of the belief.

## The usual trap

"He smelled nothing, so there is nothing to update." But smelling nothing is
<<dec((1 - nose[1]) / (1 - nose[0]), 1)>> times more probable with Bouki far away than with Bouki
next door, so it is an observation like any other. Skip the first one, and the risk at (2, 1) is
<<start[2, 1]>> where it should be <<first[2, 1]>>.

The other slip is to leave the visited cell in the running. Surviving is an observation too.

??? question "Check yourself: what if there had been no smell at (1, 2)?"

    The tie would break the other way. (2, 2) is multiplied by <<frac(1 - nose[0])>> and (3, 1) by
    <<frac(1 - nose[1])>>, which leaves (3, 1) at <<silent_last[3, 1]>> and (2, 2) at
    <<silent_last[2, 2]>>.

## When the method fails

**The errors are not independent.** Three smells in a row at (2, 1) would raise the two suspects
together from <<pct(2 * second[2, 2])>> to <<pct(2 * again[2, 2], 1)>>. That is right if each false
alarm is a new gust of wind. If it comes from a carcass lying there, the second sniff teaches
nothing, and Ousmane is sure of himself for no reason.

**Bouki moves.** A visited cell is at 0 for ever. If Bouki can walk into it, the belief must be
spread to the adjacent cells between two visits. Robots locate themselves by alternating these two
moves, predict and update.

**There are several hyenas.** A hypothesis is then a whole map of them. With any number of hyenas in
<<len(start) - 1>> cells there are <<2 ** (len(start) - 1)>> maps, and twice as many for each cell
added.

## Summary

- A belief gives each cell a probability. A visit multiplies it by a likelihood, then normalises.
- The likelihood is 0 for the cell that Ousmane survived, and depends on the nose for the others.
- Smelling nothing is an observation, and so is survival.
- With a perfect sensor, probability gives the logical deduction. With a noisy one, it still ranks
  the cells.

Listing every hypothesis will not work for long. The [next lesson](06_parameter_count.py) shows how
fast the list grows, and how a network avoids writing it.
"""

# %% [markdown] fr
r"""
La case de Bouki reçoit la probabilité <<sure[2, 2]>>. Mais avec le vrai flair,
la logique ne déduit rien des odeurs. Chacune peut venir du vent, si bien que les
<<possible>> cases non visitées restent toutes possibles. Les probabilités en conviennent, et
ajoutent que l’une d’elles concentre <<pct(third[2, 2])>> de la croyance.

## Le piège classique

« Il n’a rien senti, donc il n’y a rien à mettre à jour. » Or ne rien sentir est
<<dec((1 - nose[1]) / (1 - nose[0]), 1)>> fois plus probable quand Bouki est loin que lorsqu’il est
à côté : c’est une observation comme une autre. Si l’on saute la première, le risque en (2, 1) est
de <<start[2, 1]>> au lieu de <<first[2, 1]>>.

L’autre étourderie est de laisser en lice la case visitée. Survivre est aussi une observation.

??? question "À vous : et s’il n’y avait pas eu d’odeur en (1, 2) ?"

    L’égalité serait rompue dans l’autre sens. (2, 2) est multipliée par <<frac(1 - nose[0])>> et
    (3, 1) par <<frac(1 - nose[1])>>, ce qui donne <<silent_last[3, 1]>> pour (3, 1) et
    <<silent_last[2, 2]>> pour (2, 2).

## Quand la méthode échoue

**Les erreurs ne sont pas indépendantes.** Trois odeurs de suite en (2, 1) feraient passer les deux
suspectes réunies de <<pct(2 * second[2, 2])>> à <<pct(2 * again[2, 2], 1)>>. C’est juste si chaque
fausse alerte est un nouveau coup de vent. Si elle vient d’une charogne qui traîne là, flairer une
seconde fois n’apprend rien, et Ousmane est sûr de lui sans raison.

**Bouki se déplace.** Une case visitée reste à 0 pour toujours. Si Bouki peut y entrer, il faut
étaler la croyance sur les cases voisines entre deux visites. Les robots se localisent en alternant
ces deux gestes : prédire, puis mettre à jour.

**Il y a plusieurs hyènes.** Une hypothèse est alors une carte entière. Avec un nombre quelconque
d’hyènes dans <<len(start) - 1>> cases, il y a <<2 ** (len(start) - 1)>> cartes, et deux fois plus à
chaque case ajoutée.

## À retenir

- Une croyance donne une probabilité à chaque case. Une visite la multiplie par une vraisemblance,
  puis on normalise.
- La vraisemblance est nulle pour la case où Ousmane a survécu, et dépend du flair pour les autres.
- L’absence d’odeur est une observation, tout comme la survie.
- Avec un capteur parfait, les probabilités redonnent la déduction logique. Avec un capteur bruité,
  elles classent encore les cases.

On ne pourra pas longtemps dresser la liste de toutes les hypothèses. La
[leçon suivante](06_parameter_count.py) montre à quelle vitesse elle s’allonge, et comment un réseau
évite de l’écrire.
"""
