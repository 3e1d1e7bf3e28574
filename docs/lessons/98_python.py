# %% hidden
from bayeskata.handout.lesson import Text, translate

translate(rice=Text("rice", "riz"), fish=Text("fish", "poisson"), oil=Text("oil", "huile"))
translate(who=Text("who", "qui"))

# %% [markdown] en
r"""
# The Python you will need

The katas ask for variables, loops, functions, and the few tools on this page. There is no need to read
it all: each step links to the parts that it uses. The examples come from the market and the road, so
that the probabilities are left to you.

## Fractions {#fractions}

`Rational(3, 4)` is the exact fraction 3/4. It stays exact with whole numbers and with other fractions.
"""

# %% [markdown] fr
r"""
# Le Python dont vous aurez besoin

Les katas demandent des variables, des boucles, des fonctions, et les quelques outils de cette page.
Inutile de tout lire : chaque étape renvoie aux parties qui lui servent. Les exemples viennent du marché
et de la route, pour vous laisser les probabilités.

## Fractions {#fractions}

`Rational(3, 4)` est la fraction exacte 3/4. Elle reste exacte avec des entiers et avec d’autres
fractions.
"""

# %%
from sympy import Rational

kilos = Rational(3, 4)
2 * kilos - Rational(1, 6)

# %% [markdown] en
r"""
But `3 / 4` is a float, and so is anything that touches one. To divide two whole numbers, write
`Rational(a, b)`. For roots and the like, take sympy's `sqrt`, `exp`, `log` and `pi`, which stay exact,
and not those of `math`.
"""

# %% [markdown] fr
r"""
Mais `3 / 4` est un flottant, comme tout ce qui en touche un. Pour diviser deux entiers, écrivez
`Rational(a, b)`. Pour les racines et le reste, prenez `sqrt`, `exp`, `log` et `pi` dans sympy, où ils
restent exacts, et non dans `math`.
"""

# %%
from sympy import sqrt

sqrt(kilos)

# %% [markdown] en
r"""
## Dictionaries {#dictionaries}

A dictionary leads from a key to a value. A loop goes through its keys, `.values()` through its values,
and `.items()` through both. `max` with `key=` gives the best *key*.
"""

# %% [markdown] fr
r"""
## Dictionnaires {#dictionaries}

Un dictionnaire mène d’une clé à une valeur. Une boucle parcourt ses clés, `.values()` ses valeurs, et
`.items()` les deux. Avec `key=`, `max` donne la meilleure *clé*.
"""

# %%
price = {
    "rice": 400,
    "fish": 1500,
    "oil": 1200,
}
print(sum(price.values()))
print(max(price, key=price.get))

# %% [markdown] en
r"""
To keep a total for each key, start from `.get(key, 0)`, which gives 0 for a key that is not there yet.
"""

# %% [markdown] fr
r"""
Pour tenir un total par clé, partez de `.get(clé, 0)`, qui donne 0 si la clé n’existe pas encore.
"""

# %%
sales = [
    ("rice", 2), ("oil", 1), ("rice", 5)
]
sold = {}
for item, n in sales:
    sold[item] = sold.get(item, 0) + n
sold

# %% [markdown] en
r"""
A key may be a tuple, such as `("rice", "Monday")`, but not a list. A tuple of one needs its comma:
`("rice",)`. And `a | b` makes a new dictionary out of two, leaving both as they were.

## Comprehensions {#comprehensions}

A comprehension is a loop that builds something, in one expression. Square brackets make a list. Braces
make a set or, with a colon, a dictionary. An `if` keeps only some of the items.
"""

# %% [markdown] fr
r"""
Une clé peut être un tuple, comme `("rice", "Monday")`, mais pas une liste. Un tuple à un seul élément
garde sa virgule : `("rice",)`. Enfin, `a | b` fait un nouveau dictionnaire avec deux autres, sans les
modifier.

## Compréhensions {#comprehensions}

Une compréhension est une boucle qui construit quelque chose, en une seule expression. Des crochets font
une liste. Des accolades font un ensemble ou, avec deux-points, un dictionnaire. Un `if` ne garde que
certains éléments.
"""

# %%
{
    item: francs - 100
    for item, francs in price.items()
    if francs > 1000
}

# %% [markdown] en
r"""
The same loop can feed `sum`, `any` or `all`. `zip` pairs two sequences, item by item.
"""

# %% [markdown] fr
r"""
La même boucle peut alimenter `sum`, `any` ou `all`. `zip` apparie deux suites, élément par élément.
"""

# %%
print(sum(len(item) for item in price))
print(all(n > 1 for n in sold.values()))
pairs = zip("xy", (3, 4), strict=True)
print(dict(pairs))

# %% [markdown] en
r"""
## `normalise` {#normalise}

From kata 3 on, this function is given to you. It divides each value of a dictionary by their sum, and
returns a new dictionary, which adds up to 1. If the sum is 0, it raises `ValueError`.
"""

# %% [markdown] fr
r"""
## `normalise` {#normalise}

À partir du kata 3, cette fonction vous est fournie. Elle divise chaque valeur d’un dictionnaire par leur
somme, et renvoie un nouveau dictionnaire, dont la somme vaut 1. Si la somme est nulle, elle lève
`ValueError`.
"""

# %%
from bayeskata.given import normalise

normalise(sold)

# %% [markdown] en
r"""
## Every combination: `product` {#product}

`product` takes one item from each list, in every possible way. It does the work of nested loops, even
when you do not know how many there will be: the star passes each list as an argument of its own.
"""

# %% [markdown] fr
r"""
## Toutes les combinaisons : `product` {#product}

`product` prend un élément dans chaque liste, de toutes les façons possibles. Il remplace des boucles
imbriquées, même quand on ne sait pas combien il en faudra : l’étoile passe chaque liste comme un
argument à part.
"""

# %%
from itertools import product

menu = [
    ["yassa", "mafé"],
    ["bissap", "bouye"],
]
list(product(*menu))

# %% [markdown] en
r"""
With no list at all there is still one combination, the empty tuple `()`.

## Many into one: `reduce` {#reduce}

`reduce(f, [a, b, c])` is `f(f(a, b), c)`. It turns a function of two things into a function of a whole
list, which must not be empty. To multiply numbers, `math.prod` is ready-made, and keeps fractions exact.
"""

# %% [markdown] fr
r"""
Sans aucune liste, il reste une combinaison : le tuple vide `()`.

## Tout combiner : `reduce` {#reduce}

`reduce(f, [a, b, c])` vaut `f(f(a, b), c)`. D’une fonction de deux choses, il fait une fonction de toute
une liste, qui ne doit pas être vide. Pour multiplier des nombres, `math.prod` est tout prêt, et garde les
fractions exactes.
"""

# %%
from functools import reduce
from math import prod


def link(a, b):
    return f"({a}+{b})"


print(reduce(link, ["a", "b", "c"]))
print(prod([kilos, kilos, 2]))

# %% [markdown] en
r"""
## Recursion {#recursion}

A **recursive** function calls itself on a smaller problem of the same kind. In how many ways can you
climb a staircase, one or two steps at a time? Your first move leaves a shorter staircase, and the same
question.
"""

# %% [markdown] fr
r"""
## Récursivité {#recursion}

Une fonction **récursive** s’appelle elle-même sur un problème plus petit, de même nature. De combien de
façons peut-on monter un escalier, par une ou deux marches à la fois ? Le premier pas laisse un escalier
plus court, et la même question.
"""


# %%
def ways(steps):
    if steps <= 1:
        return 1
    short = ways(steps - 1)
    long = ways(steps - 2)
    return short + long


ways(4)

# %% [markdown] en
r"""
The calls make a tree. The questions go down it, and the answers come back up:

- `ways(4)` = <<ways(3)>> + <<ways(2)>> = <<ways(4)>>
    - `ways(3)` = <<ways(2)>> + <<ways(1)>> = <<ways(3)>>
        - `ways(2)` = `ways(1)` + `ways(0)` = <<ways(2)>>
        - `ways(1)` = <<ways(1)>>
    - `ways(2)` = `ways(1)` + `ways(0)` = <<ways(2)>>

To write one, ask three things. Which cases need no call at all? They come first. How does each call get
nearer to them? If it does not, Python raises `RecursionError`. And, *trusting* the calls to be right,
how do their answers make mine?

An answer may be a list. Here are the climbs themselves:
"""

# %% [markdown] fr
r"""
Les appels forment un arbre. Les questions y descendent, et les réponses remontent :

- `ways(4)` = <<ways(3)>> + <<ways(2)>> = <<ways(4)>>
    - `ways(3)` = <<ways(2)>> + <<ways(1)>> = <<ways(3)>>
        - `ways(2)` = `ways(1)` + `ways(0)` = <<ways(2)>>
        - `ways(1)` = <<ways(1)>>
    - `ways(2)` = `ways(1)` + `ways(0)` = <<ways(2)>>

Pour en écrire une, posez trois questions. Quels cas ne demandent aucun appel ? Ils viennent en premier.
Comment chaque appel s’en rapproche-t-il ? S’il ne le fait pas, Python lève `RecursionError`. Enfin, en
*faisant confiance* aux appels, comment leurs réponses donnent-elles la mienne ?

Une réponse peut être une liste. Voici les montées elles-mêmes :
"""


# %%
def climbs(steps, done=()):
    if sum(done) == steps:
        return [done]
    found = []
    for move in (1, 2):
        more = (*done, move)
        if sum(more) <= steps:
            found += climbs(steps, more)
    return found


climbs(4)

# %% [markdown] en
r"""
## Searching a graph {#graph-search}

A **graph** is things joined by links, such as towns and roads. How many roads does it take to get from
Dakar to each town? Keep what you have **found**, and a list of the towns **waiting** to be looked at.
Take one, and note each of its neighbours that is new.
"""

# %% [markdown] fr
r"""
## Parcourir un graphe {#graph-search}

Un **graphe**, ce sont des choses reliées entre elles, comme des villes par des routes. Combien de routes
faut-il prendre pour aller de Dakar à chaque ville ? On garde ce que l’on a **trouvé**, et une liste des
villes **en attente**. On en prend une, et on note celles de ses voisines qui sont nouvelles.
"""

# %%
roads = {
    "Dakar": ["Thiès", "Mbour"],
    "Thiès": ["Dakar", "Mbour", "Touba"],
    "Mbour": ["Dakar", "Thiès"],
    "Touba": ["Thiès"],
    "Gorée": [],
}
found = {"Dakar": 0}
waiting = ["Dakar"]
while waiting:
    town = waiting.pop(0)
    for near in roads[town]:
        if near not in found:
            found[near] = found[town] + 1
            waiting.append(near)
    print(town, waiting)

# %%
found

# %% [markdown] en
r"""
Each printed line is a town, and those still waiting after it. The test `not in found` is what keeps the
search from going round in circles. What it never finds, like the island of Gorée, cannot be reached.

## Equations: `solve` {#solve}

A sympy symbol computes like a number, and leaves a formula. `solve(formula, x)` gives the *list* of the
values of `x` that make it 0, which may be empty. A taxi takes 500 francs, then 300 per kilometre. How far
do 2,500 francs go?
"""

# %% [markdown] fr
r"""
Chaque ligne affichée est une ville, suivie de celles qui attendent encore. C’est le test `not in found`
qui empêche de tourner en rond. Ce que le parcours ne trouve jamais, comme l’île de Gorée, est hors
d’atteinte.

## Équations : `solve` {#solve}

Un symbole de sympy se calcule comme un nombre, et laisse une formule. `solve(formule, x)` donne la *liste*
des valeurs de `x` qui l’annulent, parfois vide. Un taxi prend 500 francs, puis 300 par kilomètre.
Jusqu’où va-t-on avec 2 500 francs ?
"""

# %%
from sympy import Symbol, limit, oo, solve

x = Symbol("x", real=True)
fare = 500 + 300 * x
solve(fare - 2500, x)

# %% [markdown] en
r"""
Write `a - b`, and not `a == b`, which Python answers at once with `False`. `.subs` puts a value in a
symbol's place, and `limit` finds where a formula tends; `oo` is infinity.
"""

# %% [markdown] fr
r"""
Écrivez `a - b`, et non `a == b`, auquel Python répond aussitôt `False`. `.subs` met une valeur à la place
d’un symbole, et `limit` trouve vers quoi tend une formule ; `oo` est l’infini.
"""

# %%
print(fare.subs(x, 2))
print(limit(fare / x, x, oo))

# %% [markdown] en
r"""
## Logarithms {#logarithms}

`log` is the natural logarithm, and `exp` undoes it. It turns a product into a sum, and a quotient into a
difference. So it can hold numbers that are too small for a float, such as $e^{-1000}$:
"""

# %% [markdown] fr
r"""
## Logarithmes {#logarithms}

`log` est le logarithme népérien, et `exp` le défait. Il change un produit en somme, et un quotient en
différence. Il peut donc porter des nombres trop petits pour un flottant, comme $e^{-1000}$ :
"""

# %%
from math import exp

a, b = -1000, -1002
exp(a), exp(b)

# %% [markdown] en
r"""
Both became 0, and nothing tells them apart any more. To compare them, first **subtract the largest
logarithm** from each. That divides both numbers by the same amount, so their ratio is kept, and the
larger becomes exactly 1.
"""

# %% [markdown] fr
r"""
Les deux sont devenus 0, et plus rien ne les distingue. Pour les comparer, **retranchez d’abord à chacun le
plus grand logarithme**. Cela divise les deux nombres par une même quantité : leur rapport est conservé,
et le plus grand devient exactement 1.
"""

# %%
top = max(a, b)
exp(a - top), exp(b - top)

# %% [markdown] en
r"""
## Random draws {#random}

`Random(seed)` is a source of draws, and the same seed always gives the same ones. Its `.random()` is a
float, spread evenly from 0 up to 1. When a step hands you a source, draw from that one, afresh each time.
"""

# %% [markdown] fr
r"""
## Tirages au sort {#random}

`Random(graine)` est une source de tirages, et la même graine donne toujours les mêmes. Son `.random()` est
un flottant, réparti uniformément de 0 à 1 exclu. Quand une étape vous passe une source, tirez dans
celle-là, et de nouveau à chaque fois.
"""

# %%
from random import Random

rng = Random(1)
[round(rng.random(), 2) for _ in range(5)]

# %% [markdown] en
r"""
## pandas {#pandas}

A `DataFrame` is a table with named columns. `crosstab` counts how often each pair of values occurs.
"""

# %% [markdown] fr
r"""
## pandas {#pandas}

Un `DataFrame` est un tableau aux colonnes nommées. `crosstab` compte combien de fois chaque couple de
valeurs apparaît.
"""

# %%
import pandas as pd

day = pd.DataFrame({
    "who": ["Awa", "Awa", "Ali", "Awa"],
    "what": ["rice", "oil", "oil", "oil"],
})
bags = pd.crosstab(
    day["who"], day["what"]
)
bags

# %% [markdown] en
r"""
`.map(f)` applies a function to every cell. `.sum(axis="columns")` gives the total of each row, and
`.div(totals, axis="index")` divides each row by its own number. Dividing whole numbers gives floats, so
make the cells fractions first.
"""

# %% [markdown] fr
r"""
`.map(f)` applique une fonction à chaque case. `.sum(axis="columns")` donne le total de chaque ligne, et
`.div(totaux, axis="index")` divise chaque ligne par son propre nombre. Diviser des entiers donne des
flottants : changez donc d’abord les cases en fractions.
"""

# %%
bags.map(Rational) / 2
