# %% hidden
from sympy import Rational

from bayeskata import inference
from bayeskata.given import normalise
from bayeskata.handout.lesson import Text, figure, label, solved, table
from bayeskata.views.pictures import Axis, Plot, bars

clinic = inference.fatou()
model = clinic.parents, clinic.states, clinic.tables
seen = {"Chills": "yes", "Test": "positive"}
year = clinic.query("Disease")
signs = {v: {d: clinic.tables[v][d,] for d in year} for v in seen}
likelihoods = [{d: signs[v][d][seen[v]] for d in year} for v in seen]
enumeration, odds, sampling = solved("enumeration"), solved("odds_form"), solved("sampling")
updating = solved("sequential_update")


def by_joint_table():
    worlds = enumeration.matching_worlds({}, clinic.states)
    cells = {tuple(world.values()): clinic.probability(world) for world in worlds}
    place = list(clinic.states).index
    given = {place(v): state for v, state in seen.items()}
    return solved("joint_table").ask_table(cells, {place("Disease"): "malaria"}, given)


def by_odds():
    ratio = odds.ratio_against_rest(year, updating.combined_likelihood(likelihoods), "malaria")
    return ratio, odds.update_by_ratio(year["malaria"], ratio)


order, draws = ["Temperature", "Net", "Season"], 1000
ratio, from_odds = by_odds()
exact = {
    "table": by_joint_table(),
    "bayes": updating.belief_history(year, likelihoods)[-1]["malaria"],
    "odds": from_odds,
    "enumeration": enumeration.enumeration_query("Disease", seen, *model)["malaria"],
    "elimination": solved("elimination").elimination_query("Disease", seen, order, *model)[
        "malaria"
    ],
    "naive": normalise(solved("naive_bayes").class_scores(year, signs, seen))["malaria"],
}
(answer,) = set(exact.values())
rejected = sampling.rejection_sampling("Disease", seen, draws, 1, *model)["malaria"]
weighted = sampling.likelihood_weighting("Disease", seen, draws, 1, *model)["malaria"]
costs = inference.trace(clinic, "Disease", seen, order)
products = len(year) * len(seen)
full = solved("parameter_count").full_table_parameters(clinic.states)
in_august = clinic.query("Disease", seen | {"Season": "rainy"})["malaria"]
all_signs = clinic.query("Disease", seen | {"Season": "rainy", "Temperature": "very_high"})

# %% [markdown] en
r"""
# Choosing a method

## One question, every method

Fatou has chills and a positive rapid test. Suppose that we know nothing else, not even the season.
How probable is malaria? You now have many ways to find out. Here they all are, each run on the same
figures, those of the whole year.

| method and cost | answer |
|---|--:|
| [Joint table](01_joint_table.py)<br><<full>> numbers to find first | <<exact["table"]>> |
| [Bayes' theorem](02_bayes_theorem.py), [twice](04_sequential_update.py)<br><<products>> multiplications | <<exact["bayes"]>> |
| [Odds](03_odds_form.py)<br>one product, once the ratio <<frac(ratio)>> is known | <<exact["odds"]>> |
| [Naive Bayes](11_naive_bayes.py)<br><<products>> multiplications | <<exact["naive"]>> |
| [Enumeration](07_enumeration.py)<br><<costs.enumeration_cost>> multiplications | <<exact["enumeration"]>> |
| [Elimination](09_elimination.py)<br><<costs.cost>> multiplications | <<exact["elimination"]>> |
| [Rejection sampling](10_sampling.py)<br><<draws>> draws, about <<pct(costs.evidence)>> kept | ≈ <<dec(rejected)>> |
| [Likelihood weighting](10_sampling.py)<br><<draws>> draws, all kept | ≈ <<dec(weighted)>> |

The six exact methods give the very same fraction. They are one computation, arranged in different
ways: **multiply, add up over what you do not know, normalise**. The two samplers only come close, and
another seed would give other digits.

Bayes' theorem, the odds and naive Bayes look cheapest because they were handed the prior of the
disease, ready made. The network methods had to work it out from the season and the net. The three
cheap methods also need the symptoms to be independent given the disease, as they are in this network.

Other observations make another question. Knowing that it is August, the answer becomes
<<in_august>>; with the very high temperature as well, <<all_signs["malaria"]>>.

## How to choose

Ask these three questions in turn, and stop at the first yes.

**Two or three variables, and counts of their combinations?** Use the joint table. It assumes
nothing, but $n$ yes/no variables need $2^n - 1$ numbers.

**One hidden cause, and clues that are independent given that cause?** Use Bayes' theorem, one
observation after another; with only two hypotheses, odds let you do it in your head. If the tables are
learned from examples, this is naive Bayes: [smooth the counts](12_laplace_smoothing.py), and use
[bell curves](13_gaussian_bayes.py) for measurements. The cost is proportional to the number of
clues.

**Several causes, or causes of causes?** Build a [network](06_parameter_count.py), and check its
[independences](08_d_separation.py) against what you know. Then:

- with a handful of hidden variables, enumerate: $O(d^n)$ worlds, for $n$ variables of $d$ states;
- with a graph close to a tree, eliminate: $O(n\,d^{w+1})$, for an order of width $w$;
- with a graph too tangled for that, sample. A hundred times more draws give one more correct
  digit. Prefer weighting to rejection when the observations are rare.

Whichever you use, a probability is not yet an action. To [decide](14_decisions.py), weigh the cost of
each action by the posterior.

??? question "Check yourself: which method sorts text messages into scams and honest ones, from their words?"

    Naive Bayes, with smoothing. There is one hidden cause and thousands of clues, far too many for a
    joint table, and the tables can be counted from messages that are already sorted.

??? question "And for a fault among 200 relay masts, each linked to one or two others?"

    A network, with elimination. Enumeration would face $2^{200}$ worlds, but the graph is close to a
    tree, so the factors stay small and the answer is exact.

## Exactness does not repair bad tables

A fraction like <<frac(answer)>> looks beyond dispute. It is exact *given the model*, and says nothing
of whether the model is right. Use Dakar's tables on a patient in Paris, in January:
"""

# %% [markdown] fr
r"""
# Choisir une méthode

## Une question, toutes les méthodes

Fatou a des frissons et un TDR positif. Supposons que l’on ne sache rien d’autre, pas même la saison.
Quelle est la probabilité du paludisme ? Vous connaissez maintenant bien des façons de la calculer. Les
voici toutes, appliquées aux mêmes chiffres, ceux de l’année entière.

| méthode et coût | réponse |
|---|--:|
| [Table jointe](01_joint_table.py)<br><<full>> nombres à trouver d’abord | <<exact["table"]>> |
| [Théorème de Bayes](02_bayes_theorem.py), [deux fois](04_sequential_update.py)<br><<products>> multiplications | <<exact["bayes"]>> |
| [Cotes](03_odds_form.py)<br>un produit, une fois connu le rapport <<frac(ratio)>> | <<exact["odds"]>> |
| [Bayésien naïf](11_naive_bayes.py)<br><<products>> multiplications | <<exact["naive"]>> |
| [Énumération](07_enumeration.py)<br><<costs.enumeration_cost>> multiplications | <<exact["enumeration"]>> |
| [Élimination](09_elimination.py)<br><<costs.cost>> multiplications | <<exact["elimination"]>> |
| [Échantillonnage par rejet](10_sampling.py)<br><<draws>> tirages, environ <<pct(costs.evidence)>> gardés | ≈ <<dec(rejected)>> |
| [Pondération par la vraisemblance](10_sampling.py)<br><<draws>> tirages, tous gardés | ≈ <<dec(weighted)>> |

Les six méthodes exactes donnent la même fraction. Ce n’est qu’un seul calcul, organisé de diverses
façons : **multiplier, sommer sur ce que l’on ignore, normaliser**. Les deux échantillonnages ne font
que s’en approcher, et une autre graine donnerait d’autres décimales.

Le théorème de Bayes, les cotes et le classifieur naïf semblent les moins chers parce qu’on leur a
fourni l’a priori de la maladie tout prêt. Les méthodes sur réseau ont dû le calculer à partir de la
saison et de la moustiquaire. Les trois méthodes rapides exigent aussi des symptômes indépendants
sachant la maladie, ce qui est le cas dans ce réseau.

D’autres observations font une autre question. Sachant que l’on est en août, la réponse devient
<<in_august>> ; avec en plus la température très élevée, <<all_signs["malaria"]>>.

## Comment choisir

Posez ces trois questions dans l’ordre, et arrêtez-vous au premier oui.

**Deux ou trois variables, et les effectifs de leurs combinaisons ?** Prenez la table jointe. Elle
ne suppose rien, mais $n$ variables oui/non demandent $2^n - 1$ nombres.

**Une cause cachée, et des indices indépendants sachant cette cause ?** Appliquez le théorème de
Bayes, une observation après l’autre ; à deux hypothèses, les cotes permettent de le faire de tête. Si les tables
sont apprises sur des exemples, c’est le classifieur bayésien naïf :
[lissez les effectifs](12_laplace_smoothing.py), et prenez des
[courbes en cloche](13_gaussian_bayes.py) pour les mesures. Le coût est proportionnel au nombre
d’indices.

**Plusieurs causes, ou des causes de causes ?** Construisez un [réseau](06_parameter_count.py), et
confrontez ses [indépendances](08_d_separation.py) à ce que vous savez. Ensuite :

- avec quelques variables cachées, énumérez : $O(d^n)$ mondes, pour $n$ variables à $d$ états ;
- avec un graphe proche d’un arbre, éliminez : $O(n\,d^{w+1})$, pour un ordre de largeur $w$ ;
- avec un graphe trop enchevêtré, échantillonnez. Cent fois plus de tirages donnent une décimale
  juste de plus. Préférez la pondération au rejet quand les observations sont rares.

Quelle que soit la méthode, une probabilité n’est pas encore une action. Pour
[décider](14_decisions.py), on pondère le coût de chaque action par l’a posteriori.

??? question "À vous : quelle méthode pour trier des SMS en arnaques et messages honnêtes, d’après leurs mots ?"

    Le classifieur bayésien naïf, avec lissage. Il y a une seule cause cachée et des milliers d’indices,
    bien trop pour une table jointe, et les tables se comptent sur des messages déjà triés.

??? question "Et pour chercher une panne parmi 200 antennes relais, chacune reliée à une ou deux autres ?"

    Un réseau, avec élimination. L’énumération affronterait $2^{200}$ mondes, mais le graphe est proche
    d’un arbre : les facteurs restent petits et la réponse est exacte.

## L’exactitude ne répare pas de mauvaises tables

Une fraction comme <<frac(answer)>> paraît indiscutable. Elle est exacte *pour ce modèle*, et ne dit pas
si le modèle est juste. Appliquons les tables de Dakar à un patient de Paris, en janvier :
"""

# %% hidden
paris = {"malaria": Rational(1, 1000), "flu": Rational(700, 1000), "other": Rational(299, 1000)}
in_paris = updating.belief_history(paris, likelihoods)[-1]["malaria"]
figure(
    bars(
        {
            Text("Dakar's prior, exact", "a priori de Dakar, calcul exact"): answer,
            Text("Dakar's prior, by rejection", "a priori de Dakar, par rejet"): rejected,
            Text("Paris's prior, exact", "a priori de Paris, calcul exact"): in_paris,
        },
        maximum=1,
        alt=Text(
            "Two long bars, almost equal, for Dakar's prior, and a very short one for Paris's.",
            "Deux longues barres presque égales pour l’a priori de Dakar, une très courte pour "
            "celui de Paris.",
        ),
    ),
    caption=Text(
        "P(malaria | chills, positive). The prior matters far more than the method.",
        "P(paludisme | frissons, positif). L’a priori compte bien plus que la méthode.",
    ),
)

# %% [markdown] en
r"""
Sampling was off by <<dec(abs(rejected - answer))>>. The wrong prior is off by
<<dec(answer - in_paris)>>, with no rounding error at all: the right answer in Paris is <<in_paris>>.

So before you trust a result, ask where each table came from and whether it fits this population. Then
change the numbers that you are least sure of, and see whether your decision changes. Fractions serve to
check a computation, since two right ones agree to the last digit. Report a rounded figure.

## Given tables, and learned ones

Fatou's tables were **given**: someone who knows the field wrote them down. That needs no data and is
easy to discuss, but it carries that person's errors. The tennis tables were **learned** from 14 days.
There are two broad ways to learn.

A **parametric** method chooses a shape, and sums the data up in a few numbers: a table of frequencies,
or a mean and a variance. After that the data can be thrown away. Naive Bayes is parametric.

A **local** method assumes no shape. It keeps all the data, and answers each question from the examples
that resemble it most. To guess whether tennis is played at 73 °F and 81% humidity, the method of the
**nearest neighbours** looks at the closest days, here five:
"""

# %% [markdown] fr
r"""
L’échantillonnage se trompait de <<dec(abs(rejected - answer))>>. Avec le mauvais a priori, l’erreur est de
<<dec(answer - in_paris)>>, sans la moindre erreur d’arrondi : à Paris, la bonne réponse est <<in_paris>>.

Avant de vous fier à un résultat, demandez donc d’où vient chaque table et si elle convient à cette
population. Modifiez ensuite les nombres dont vous êtes le moins sûr, et voyez si votre décision
change. Les fractions servent à vérifier un calcul, car deux calculs justes coïncident jusqu’au
dernier chiffre. Annoncez un résultat arrondi.

## Tables données, tables apprises

Les tables de Fatou étaient **données** : quelqu’un qui connaît le domaine les a écrites. Cela ne demande
pas de données et se discute facilement, mais on hérite de ses erreurs. Les tables du tennis étaient
**apprises** sur 14 jours. Il y a deux grandes façons d’apprendre.

Une méthode **paramétrique** choisit une forme, et résume les données en quelques nombres : une table de
fréquences, ou une moyenne et une variance. On peut ensuite jeter les données. Le classifieur bayésien
naïf est paramétrique.

Une méthode **locale** ne suppose aucune forme. Elle garde toutes les données, et répond à chaque question
d’après les exemples qui lui ressemblent le plus. Pour deviner si l’on joue au tennis par 73 °F et 81 %
d’humidité, la méthode des **plus proches voisins** regarde les jours les plus proches, ici cinq :
"""

# %%
from bayeskata.draw import weather


def remoteness(day):
    heat = day["fahrenheit"] - 73
    damp = day["humidity_percent"] - 81
    return heat**2 + damp**2


days = weather.days()
days.sort(key=remoteness)
[day["play"] for day in days[:5]]

# %% hidden
today = {"fahrenheit": 73, "humidity_percent": 81}
local = Rational(sum(day["play"] == "no" for day in days[:5]), 5)
bells = solved("gaussian_bayes").gaussian_posterior(weather.days(), "play", today)["no"]
plot = Plot(
    Text(
        "The 14 days by temperature and humidity. Of the five nearest to today, one had no tennis.",
        "Les 14 jours selon la température et l’humidité. Parmi les cinq plus proches "
        "d’aujourd’hui, un seul est sans tennis.",
    ),
    Axis(label("fahrenheit"), 50, 100),
    Axis(label("humidity_percent"), 60, 100),
    height=240,
)
for day in days[:5]:
    ends = [plot.at(*(point[measure] for measure in today)) for point in (today, day)]
    plot.line(ends, stroke_opacity=0.5)
played = {"yes": Text("tennis", "tennis"), "no": Text("no tennis", "pas de tennis")}
for rank, (play, name) in enumerate(played.items()):
    points = [[day[measure] for measure in today] for day in days if day["play"] == play]
    plot.points(points, name, rank=rank)
plot.mark(*today.values(), "?", below=True)
figure(
    plot,
    caption=Text(
        "Today (?), joined to its five nearest neighbours.",
        "Aujourd’hui (?), relié à ses cinq plus proches voisins.",
    ),
)

# %% [markdown] en
r"""
The neighbours put the probability of no tennis at <<local>>. Gaussian naive Bayes, on the same two
columns, says <<dec(bells)>>. Neither is the truth: 14 days are very few.

| | parametric | local |
|---|---|---|
| keeps | a few numbers | all the data |
| needs | few examples | many examples |
| fails when | the shape is wrong | features are too many |

## Summary

- Every exact method multiplies, sums out what is hidden, and normalises. On one model they differ in cost, never in
  their answer.
- Independence is what makes a large problem small. It is also an assumption, to be checked.
- When exact inference costs too much, sample.
- An answer is only as good as its tables.

## Glossary

In French, *évidence* is only the number P(e). What was seen is *les observations*.
"""

# %% [markdown] fr
r"""
D’après les voisins, la probabilité de ne pas jouer vaut <<local>>. Le classifieur naïf gaussien, sur les
deux mêmes colonnes, donne <<dec(bells)>>. Aucun ne détient la vérité : 14 jours, c’est très peu.

| | paramétrique | locale |
|---|---|---|
| garde | quelques nombres | toutes les données |
| demande | peu d’exemples | beaucoup d’exemples |
| échoue si | la forme est fausse | il y a trop d’attributs |

## À retenir

- Toute méthode exacte multiplie, somme sur ce qui est caché, et normalise. Sur un même modèle, elles diffèrent par leur coût,
  jamais par leur réponse.
- L’indépendance est ce qui rend petit un grand problème. C’est aussi une hypothèse, à vérifier.
- Quand l’inférence exacte coûte trop cher, on échantillonne.
- Une réponse ne vaut que ce que valent ses tables.

## Glossaire

En anglais, *evidence* désigne à la fois les observations et le nombre P(e). En français, « évidence » ne
désigne que ce nombre.
"""

# %% hidden
GLOSSARY = """
Bayes error = erreur de Bayes
Bayesian network = réseau bayésien
binning = discrétisation
chain = chaîne
chills = frissons
collider = v-structure
conditional independence = indépendance conditionnelle
conditional probability table (CPT) = table de probabilités conditionnelles
d-separation = d-séparation
density = densité
distribution = loi de probabilité
enumeration = énumération
evidence, P(e) = évidence, P(e)
expectation = espérance
explaining away = explication concurrente
factor = facteur
false alarm = fausse alerte
feature = attribut
flu = grippe
fork = cause commune
forward sampling = échantillonnage direct
free parameter = paramètre libre
given = sachant
hidden variable = variable cachée
joint distribution = loi jointe
likelihood = vraisemblance
likelihood ratio = rapport de vraisemblance
likelihood weighting = pondération par la vraisemblance
malaria = paludisme
marginal distribution = loi marginale
Markov blanket = couverture de Markov
maximum a posteriori (MAP) = maximum a posteriori (MAP)
maximum likelihood = maximum de vraisemblance
mosquito net = moustiquaire
naive Bayes = classifieur bayésien naïf
nearest neighbours = plus proches voisins
observations (evidence) = observations
odds = cote
posterior = a posteriori
prior = a priori
product rule = règle du produit
prosecutor's fallacy = erreur du procureur
rainy season = saison des pluies
random variable = variable aléatoire
rapid test = test de diagnostic rapide (TDR)
rejection sampling = échantillonnage par rejet
seed = graine
smoothing = lissage
standard deviation = écart type
state = état
total probability = probabilités totales
treewidth = largeur d’arbre
variable elimination = élimination de variables
"""
english = [line.split(" = ") for line in GLOSSARY.strip().splitlines()]
french = sorted(english, key=lambda terms: terms[1].lower().translate(str.maketrans("éè", "ee")))
table(
    [[Text(en[0], fr[1]), Text(en[1], fr[0])] for en, fr in zip(english, french, strict=True)],
    header=[Text("English", "français"), Text("French", "anglais")],
)
