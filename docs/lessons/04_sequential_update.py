# %% hidden
from bayeskata.handout.lesson import (
    Text,
    choices,
    dec,
    figure,
    frac,
    label,
    live,
    solved,
    table,
    translate,
)
from bayeskata.views.pictures import Axis, curves, graph, number

kata = solved("sequential_update")
translate(
    dry_chain=Text("dry chain", "chaîne sèche"),
    worn_brake=Text("worn brake", "frein usé"),
    loose_spoke=Text("loose spoke", "rayon desserré"),
)


def update(before, likelihood):
    """One update, laid out as on paper."""
    after = kata.belief_history(before, [likelihood])[-1]
    columns = {Text("before", "avant"): before, r"$P(e \mid h)$": likelihood}
    return table(columns | {Text("after", "après"): after})


# %% [markdown] en
r"""
# One observation after another

## The consultation goes on

Fatou has chills, and Dr Ndoye does not stop there. The thermometer shows a very high temperature,
above 39.5 °C. Then comes a rapid test for malaria, which is positive. Each of the three
observations has its own likelihood.
"""

# %% [markdown] fr
r"""
# Une observation après l’autre

## La consultation continue

Fatou a des frissons, et le Dr Ndoye ne s’en tient pas là. Le thermomètre indique une température
très élevée, au-dessus de 39,5 °C. Vient ensuite un test de diagnostic rapide (TDR) du paludisme,
qui est positif. Chacune de ces trois observations a sa propre vraisemblance.
"""

# %%
from sympy import Rational


def percents(m, f, o):
    return {
        "malaria": Rational(m, 100),
        "flu": Rational(f, 100),
        "other": Rational(o, 100),
    }


august = percents(40, 35, 25)
chills = percents(80, 30, 10)
very_high = percents(70, 20, 5)
positive = percents(95, 10, 10)

# %% [markdown] en
r"""
Must the doctor start again from nothing at each new result?

## The idea: the posterior becomes the prior

No. A prior is only what you believe *before the next observation*. After the chills, the doctor
believes the posterior that [Bayes' theorem](02_bayes_theorem.py) gave. That belief is the prior for
the thermometer, whose posterior is the prior for the test.

## The formula

Bayes' theorem for a second observation $e_2$, with the first, $e_1$, known throughout, reads

$$P(h \mid e_1, e_2) \propto P(h \mid e_1)\,P(e_2 \mid h, e_1)$$

The sign $\propto$, "is proportional to", means that we still have to normalise over the hypotheses.

The last factor is a nuisance: no table gives the chance of a very high temperature in patients with
malaria *and chills*. So we make an assumption. Two observations are **conditionally independent**
given the hypothesis if, once the hypothesis is known, one tells nothing more about the other:

$$P(e_2 \mid h, e_1) = P(e_2 \mid h)$$

Here it says that among patients with malaria, those with chills are no more and no less often
burning hot than the rest, and likewise for each disease. The disease causes each sign, and the signs
do not act on one another. Each update then needs only one likelihood:

$$P(h \mid e_1, e_2) \propto P(h \mid e_1)\,P(e_2 \mid h)$$

## Worked example
"""

# %% [markdown] fr
r"""
Faut-il tout reprendre à zéro à chaque nouveau résultat ?

## L’idée : l’a posteriori devient l’a priori

Non. Un a priori n’est que ce que l’on croit *avant la prochaine observation*. Après les frissons, la
croyance du médecin est l’a posteriori donné par le [théorème de Bayes](02_bayes_theorem.py). Elle
sert d’a priori pour le thermomètre, dont l’a posteriori sert d’a priori pour le test.

## La formule

Le théorème de Bayes pour une deuxième observation $e_2$, la première, $e_1$, étant connue d’un bout
à l’autre, s’écrit

$$P(h \mid e_1, e_2) \propto P(h \mid e_1)\,P(e_2 \mid h, e_1)$$

Le signe $\propto$, « est proportionnel à », rappelle qu’il reste à normaliser sur les hypothèses.

Le dernier facteur est gênant : aucune table ne donne la probabilité d’une température très élevée
chez les patients qui ont le paludisme *et des frissons*. On fait donc une supposition. Deux
observations sont **conditionnellement indépendantes** sachant l’hypothèse si, une fois celle-ci
connue, l’une n’apprend plus rien sur l’autre :

$$P(e_2 \mid h, e_1) = P(e_2 \mid h)$$

Ici, cela veut dire que, parmi les patients atteints de paludisme, ceux qui frissonnent ne sont ni
plus ni moins souvent brûlants que les autres, et de même pour chaque maladie. La maladie cause
chaque signe, et les signes n’agissent pas les uns sur les autres. Chaque mise à jour ne demande
alors qu’une vraisemblance :

$$P(h \mid e_1, e_2) \propto P(h \mid e_1)\,P(e_2 \mid h)$$

## Exemple détaillé
"""

# %%
seen = [chills, very_high, positive]
beliefs = kata.belief_history(
    august, seen
)

# %% [markdown] en
r"""
### Chills {.turn}

Start from the August prior. Multiply along each line, then divide by the total of the products,
<<kata.chance_of_next(august, [], chills)>>.
"""

# %% [markdown] fr
r"""
### Des frissons {.turn}

On part de l’a priori d’août. On multiplie sur chaque ligne, puis on divise par le total des
produits, <<kata.chance_of_next(august, [], chills)>>.
"""

# %% hidden
update(beliefs[0], chills)

# %% [markdown] en
r"""
### A very high temperature {.turn}

The column "after" becomes the column "before". The move is the same, and this time the products add
up to <<kata.chance_of_next(august, seen[:1], very_high)>>.
"""

# %% [markdown] fr
r"""
### Une température très élevée {.turn}

La colonne « après » devient la colonne « avant ». Le geste est le même, et cette fois la somme des
produits vaut <<kata.chance_of_next(august, seen[:1], very_high)>>.
"""

# %% hidden
update(beliefs[1], very_high)

# %% [markdown] en
r"""
### A positive test {.turn}

Once more, with a total of <<kata.chance_of_next(august, seen[:2], positive)>>. No sign was a proof,
but together they leave little doubt.
"""

# %% [markdown] fr
r"""
### Un test positif {.turn}

Une fois encore, avec un total de <<kata.chance_of_next(august, seen[:2], positive)>>. Aucun signe
n’était une preuve, mais ensemble ils ne laissent guère de doute.
"""

# %% hidden
update(beliefs[2], positive)

# %% [markdown] en
r"""
## If the test had been negative

A sign that was looked for and not found is an observation too. Its likelihood is $1 - P(e \mid h)$,
under each hypothesis. A sign that nobody looked for is different: it changes nothing.
"""

# %% [markdown] fr
r"""
## Si le test avait été négatif

Un signe cherché et non trouvé est lui aussi une observation. Sa vraisemblance vaut
$1 - P(e \mid h)$, sous chaque hypothèse. Un signe que personne n’a cherché, c’est autre chose : il
ne change rien.
"""

# %%
negative = kata.likelihood_of_absence(
    positive
)
doubt = kata.belief_history(
    august, [chills, very_high, negative]
)[-1]
doubt

# %% hidden
stages = [label("prior"), label("chills"), Text("temp."), Text("test")]
malaria = [(n, belief["malaria"]) for n, belief in enumerate(beliefs)]
plot = curves(
    {
        Text("test positive", "test positif"): malaria,
        Text("test negative", "test négatif"): [malaria[2], (3, doubt["malaria"])],
    },
    x=Axis(low=-0.3, high=3.3, ticks=dict(enumerate(stages))),
    y=Axis(Text("P(malaria)", "P(paludisme)"), 0, 1),
    alt=Text(
        "The belief in malaria climbs at each sign. After a negative test, it falls back below "
        "where it started.",
        "La croyance au paludisme monte à chaque signe. Après un test négatif, elle retombe sous "
        "son point de départ.",
    ),
)
for n, p in malaria:
    plot.mark(n, p, number(p, 2), below=n == 0)
plot.mark(3, doubt["malaria"], number(doubt["malaria"], 2), below=True)
still = figure(
    plot,
    caption=Text(
        "One negative test outweighs the two symptoms, without ruling malaria out.",
        "Un seul test négatif pèse plus que les deux symptômes, sans exclure le paludisme.",
    ),
)
signs = {"chills": chills, "temp.": very_high, "test": positive}
asked = {
    "chills": Text("Chills", "Frissons"),
    "temp.": Text("Very high temperature", "Température très élevée"),
    "test": Text("Positive test", "Test positif"),
}


def consultation(findings):
    history = [kata.after_findings(august, signs, findings[:n]) for n in range(len(findings) + 1)]
    path = [(n, belief["malaria"]) for n, belief in enumerate(history)]
    ticks = [Text("{s} {f}").format(s=label(s), f="+" if f == "yes" else "−") for s, f in findings]
    plot = curves(
        {"": path},
        x=Axis(low=-0.3, high=3.3, ticks=dict(enumerate([label("prior"), *ticks]))),
        y=Axis(Text("P(malaria)", "P(paludisme)"), 0, 1),
        alt=Text("The belief in malaria after each finding.", "La croyance au paludisme après chaque observation."),
        height=150,
    )
    for n, p in path:
        plot.mark(n, p, dec(p, 2), below=p > 0.9)

    def ticked(finding):
        """A second tick takes a finding back, and its opposite replaces it."""
        others = tuple(other for other in findings if other[0] != finding[0])
        return {"findings": others if finding in findings else (*others, finding)}

    ticking = [
        choices(asked[sign], {f: ticked((sign, f)) for f in ("yes", "no")}, pressed=[dict(findings).get(sign)])
        for sign in signs
    ]
    said = Text("Malaria **{malaria}**, flu {flu}, other {other}.", "Paludisme **{malaria}**, grippe {flu}, autre {other}.")
    return [plot, *ticking, said.format(**{h: frac(p) for h, p in history[-1].items()})]


live(
    consultation,
    findings=(),
    predict=Text(
        "Suppose that the negative test comes first, and the two symptoms afterwards. Does the belief "
        "in malaria end higher, lower or the same?",
        "Supposez que le test négatif arrive en premier, et les deux symptômes ensuite. La croyance au "
        "paludisme finit-elle plus haut, plus bas ou au même point ?",
    ),
    guesses=[Text("Higher", "Plus haut"), Text("Lower", "Plus bas"), Text("The same", "Au même point")],
    answer=Text(
        "The same. It first drops to {low}, then climbs back to exactly {end}.",
        "Au même point. Elle tombe d’abord à {low}, puis remonte exactement à {end}.",
    ).format(low=frac(kata.belief_history(august, [negative])[-1]["malaria"]), end=frac(doubt["malaria"])),
    still=still,
)

# %% [markdown] en
r"""
## The order does not matter

Unroll the updates, and all that is left is one product, normalised once at the end:

$$
\begin{aligned}
&P(h \mid e_1, \dots, e_n) \\
&\quad \propto P(h)\,P(e_1 \mid h) \cdots P(e_n \mid h)
\end{aligned}
$$

A product is the same in any order. Had the test come first, the path would differ, but not its end.
On paper, this is also the quickest way.
"""

# %% [markdown] fr
r"""
## L’ordre est sans importance

En déroulant les mises à jour, il ne reste qu’un produit, normalisé une seule fois à la fin :

$$
\begin{aligned}
&P(h \mid e_1, \dots, e_n) \\
&\quad \propto P(h)\,P(e_1 \mid h) \cdots P(e_n \mid h)
\end{aligned}
$$

Un produit ne dépend pas de l’ordre de ses facteurs. Si le test était venu en premier, le chemin
serait différent, mais pas l’arrivée. Sur papier, c’est aussi la méthode la plus rapide.
"""

# %%
backwards = kata.belief_history(
    august, [positive, very_high, chills]
)
backwards[-1]["malaria"]

# %% [markdown] en
r"""
## Your turn: Cheikh's bicycle

Cheikh's bicycle makes a noise. It has one of three faults, and each is more or less likely to be
heard when he pedals and when he brakes. Given the fault, the two noises are independent.
"""

# %% [markdown] fr
r"""
## À vous : le vélo de Cheikh

Le vélo de Cheikh fait du bruit. Il a une panne parmi trois, et chacune s’entend plus ou moins quand
Cheikh pédale et quand il freine. Sachant la panne, les deux bruits sont indépendants.
"""

# %% hidden
faults, pedalling, braking = (
    dict(zip(["dry_chain", "worn_brake", "loose_spoke"], (Rational(n, 10) for n in tenths), strict=True))
    for tenths in ([5, 3, 2], [9, 2, 6], [1, 8, 5])
)
quiet = [pedalling, kata.likelihood_of_absence(braking)]
weights = [faults[h] * p for h, p in kata.combined_likelihood(quiet).items()]
table(
    {
        "prior": faults,
        Text("pedalling", "en pédalant"): pedalling,
        Text("braking", "en freinant"): braking,
    },
    cell=lambda p: dec(p, 1),
    caption=Text(
        "The prior of each fault, and the probability of a noise given that fault.",
        "L’a priori de chaque panne, et la probabilité d’un bruit sachant cette panne.",
    ),
)

# %% [markdown] en
r"""
??? question "Check yourself: a noise when he pedals, and none when he brakes. Is it the chain?"

    Multiply the prior, "pedalling", and 1 minus "braking". The products are
    <<dec(weights[0])>>, <<dec(weights[1])>> and <<dec(weights[2])>>. Divided by their sum, the
    chain's is <<kata.belief_history(faults, quiet)[-1]["dry_chain"]>>.

In the kata you will work out, by hand, the day when he hears both noises. The winner may surprise
you.

## The usual trap

**Independent given the disease does not mean independent.** As long as the disease is unknown,
chills do say something about the test, because they point to malaria. A positive test has
probability <<kata.chance_of_next(august, [], positive)>> at first. After chills, the same sum of
products starts from the new belief, and gives:
"""

# %% [markdown] fr
r"""
??? question "Du bruit quand il pédale, aucun quand il freine. Est-ce la chaîne ?"

    On multiplie l’a priori, « en pédalant », et 1 moins « en freinant ». Les produits valent
    <<dec(weights[0])>>, puis <<dec(weights[1])>> et <<dec(weights[2])>>. Divisé par leur somme, celui
    de la chaîne donne <<kata.belief_history(faults, quiet)[-1]["dry_chain"]>>.

Dans le kata, vous traiterez à la main le jour où il entend les deux bruits. La panne qui l’emporte
pourrait vous surprendre.

## Le piège classique

**Indépendantes sachant la maladie ne veut pas dire indépendantes.** Tant que la maladie est
inconnue, les frissons renseignent bel et bien sur le test, puisqu’ils évoquent le paludisme. Au
départ, un test positif a pour probabilité <<kata.chance_of_next(august, [], positive)>>. Après les
frissons, la même somme de produits part de la nouvelle croyance, et donne :
"""

# %%
kata.chance_of_next(
    august, [chills], positive
)

# %% [markdown] en
r"""
So you may multiply the likelihoods $P(e \mid h)$, but never the plain probabilities $P(e)$. Get the
denominator by adding up the products.
"""

# %% [markdown] fr
r"""
On peut donc multiplier les vraisemblances $P(e \mid h)$, mais jamais les simples probabilités
$P(e)$. Le dénominateur s’obtient en additionnant les produits.
"""

# %% [markdown] en
r"""
## Looking ahead: a tree by hand

Knowing the chance of the next result, the doctor can plan. Take an August patient, and a doctor who
will be convinced of malaria at 9/10, and will pay for two tests at most. How often does that happen?

Each result has a probability, and leads to a new belief. Draw them all, as a tree:
"""

# %% [markdown] fr
r"""
## Anticiper : un arbre à la main

Connaître la probabilité du prochain résultat permet de prévoir. Prenons un patient d’août, et un
médecin qui sera convaincu du paludisme à 9/10 et paiera deux tests au plus. Quelle chance a-t-il
d’être convaincu ?

Chaque résultat a une probabilité, et mène à une nouvelle croyance. Dessinons-les tous, en arbre :
"""

# %% hidden
results = {"+": positive, "−": negative}
stories = ["", "+", "−", "++", "+−", "−+", "−−"]
believed = {s: kata.belief_history(august, [results[r] for r in s])[-1] for s in stories}
chance = {s: kata.chance_of_next(believed[s[:-1]], [], results[s[-1]]) for s in stories[1:]}
target = Rational(9, 10)
convinced = kata.chance_to_convince(august, positive, "malaria", target, 2)
assert convinced == chance["+"] * chance["++"]
figure(
    graph(
        {s: (s[:-1],) if s else () for s in stories},
        names={s: " ".join(s) or Text("no test", "aucun test") for s in stories},
        notes={s: dec(believed[s]["malaria"]) for s in stories},
        highlighted=[s for s in stories if believed[s]["malaria"] >= target],
        alt=Text(
            "A tree of two tests. Only two positives bring the belief to 9/10.",
            "L’arbre de deux tests. Seuls deux positifs portent la croyance à 9/10.",
        ),
    ),
    caption=Text(
        "P(malaria) after each series of results. Only the outlined one convinces.",
        "P(paludisme) après chaque suite de résultats. Seule celle qui est entourée convainc.",
    ),
)

# %% [markdown] en
r"""
Now give each box its chance of ending in conviction, from the bottom up:

1. No test is left on the last row. The box `+ +` is worth 1, and the three others 0.
2. From `+`, the next test is positive with probability <<frac(chance["++"])>>. So that box is worth
   <<frac(chance["++"])>> × 1 + <<frac(chance["+−"])>> × 0. In the same way, `−` is worth 0.
3. At the top: <<frac(chance["+"])>> × <<frac(chance["++"])>> + <<frac(chance["−"])>> × 0 =
   <<convinced>>.

Every box asks the *same question*, with another belief and one test fewer. A function can therefore
answer it by calling itself on each branch: that is [recursion](98_python.py#recursion). It stops at a
box that already convinces, or that has no test left. This is the kata's last step.
"""

# %% [markdown] fr
r"""
Donnons maintenant à chaque case sa chance d’aboutir à la conviction, de bas en haut :

1. Sur la dernière ligne, il ne reste aucun test. La case `+ +` vaut 1, et les trois autres 0.
2. Depuis `+`, le test suivant est positif avec la probabilité <<frac(chance["++"])>>. Cette case vaut
   donc <<frac(chance["++"])>> × 1 + <<frac(chance["+−"])>> × 0. De même, `−` vaut 0.
3. Au sommet : <<frac(chance["+"])>> × <<frac(chance["++"])>> + <<frac(chance["−"])>> × 0 =
   <<convinced>>.

Chaque case pose la *même question*, avec une autre croyance et un test de moins. Une fonction peut
donc y répondre en s’appelant elle-même sur chaque branche : c’est la
[récursivité](98_python.py#recursion). Elle s’arrête à une case qui convainc déjà, ou qui n’a plus de
test. C’est la dernière étape du kata.
"""

# %% [markdown] en
r"""
## When the method fails

**The same fact, counted again.** A nurse, a student and the doctor each ask Fatou whether she has
chills. That is one observation, since the first answer settles the other two. Treat them as three,
and the method grows sure of itself for no reason:
"""

# %% [markdown] fr
r"""
## Quand la méthode échoue

**Le même fait, compté plusieurs fois.** Une infirmière, un étudiant et le médecin demandent tour à
tour à Fatou si elle a des frissons. Cela ne fait qu’une observation, car la première réponse
détermine les deux autres. Si on en compte trois, la méthode devient sûre d’elle sans raison :
"""

# %%
echo = kata.belief_history(
    august, [chills, chills, chills]
)
echo[-1]["malaria"]

# %% [markdown] en
r"""
The right answer is still <<beliefs[1]["malaria"]>>. Two tests from the same spoiled box have the
same flaw. Before you multiply, ask: if I knew the disease, would the first result help me to guess
the second?

**The truth moves.** We assumed that Fatou keeps the same disease from the first observation to the
last. Last month's test is about another fever.

## Summary

- Each posterior is the prior for the next observation.
- If the observations are independent given the hypothesis, their likelihoods multiply, in any
  order.
- A negative result has likelihood $1 - P(e \mid h)$. A missing result is simply left out.
- Dependent observations, counted as independent, can make you far too sure.

In the [next lesson](05_bouki.py), the same updates track down a hyena.
"""

# %% [markdown] fr
r"""
La bonne réponse reste <<beliefs[1]["malaria"]>>. Deux tests tirés d’une même boîte abîmée posent le
même problème. Avant de multiplier, demandez-vous : si je connaissais la maladie, le premier résultat
m’aiderait-il à deviner le second ?

**La vérité change.** Nous avons supposé que Fatou garde la même maladie de la première observation à
la dernière. Le test du mois dernier concerne une autre fièvre.

## À retenir

- Chaque a posteriori sert d’a priori pour l’observation suivante.
- Si les observations sont indépendantes sachant l’hypothèse, leurs vraisemblances se multiplient,
  dans n’importe quel ordre.
- Un résultat négatif a pour vraisemblance $1 - P(e \mid h)$. Un résultat manquant est simplement
  laissé de côté.
- Des observations dépendantes, comptées comme indépendantes, peuvent rendre bien trop sûr de soi.

Dans la [leçon suivante](05_bouki.py), les mêmes mises à jour débusquent une hyène.
"""
