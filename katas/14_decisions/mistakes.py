"""Wrong computations that the tests recognise. None of them is the answer."""

from dataclasses import replace

from sympy import Matrix, Rational

from bayeskata.course import mistake
from bayeskata.inference import NaiveBayes, one_observation

Table = dict[str, Rational]
Tables = dict[str, Table]


def _largest(table: Table) -> str:
    verdict = NaiveBayes.learn({"sign": ["any"], "h": ["any"]}, "h").classify({})
    return replace(verdict, posterior=table).best[0]


def _joint(prior: Table, likelihood: Table) -> Table:
    network = one_observation(prior, likelihood)
    return {h: network.probability({"H": h, "E": "yes"}) for h in prior}


def _bills(weights: Table, costs: Tables) -> list[Rational]:
    grid = Matrix([[row[h] for h in weights] for row in costs.values()])
    return list(grid * Matrix(list(weights.values())))


def _error(prior: Table, likelihood: Table, guess: str) -> Rational:
    return sum(p for h, p in _joint(prior, likelihood).items() if h != guess)


@mistake(
    "ml_choice",
    en="This is the highest likelihood itself. Which hypothesis has it?",
    fr="C’est la plus grande vraisemblance elle-même. Quelle hypothèse l’atteint ?",
)
def value_for_label(likelihood: Table) -> Rational:
    return max(likelihood.values())


@mistake(
    "ml_choice",
    en="This is the last name in alphabetical order: `max` on a dictionary compares its keys. "
    "What should it compare?",
    fr="C’est le dernier nom dans l’ordre alphabétique : sur un dictionnaire, `max` compare les "
    "clés. Que devrait-il comparer ?",
    only_if=r"max\(",
)
def names_compared(likelihood: Table) -> str:
    return max(likelihood)


@mistake(
    "map_choice",
    en="You chose by the likelihood alone. Should chills mean malaria in Paris too?",
    fr="Vous choisissez d’après la seule vraisemblance. À Paris aussi, des frissons doivent-ils "
    "faire conclure au paludisme ?",
)
def ml_for_map(prior: Table, likelihood: Table) -> str:
    return _largest(likelihood)


@mistake(
    "map_choice",
    en="You chose by the prior alone. Where does the observation come in?",
    fr="Vous choisissez d’après le seul a priori. Où l’observation intervient-elle ?",
)
def prior_alone(prior: Table, likelihood: Table) -> str:
    return _largest(prior)


@mistake(
    "map_choice",
    en="You added the prior and the likelihood. How does Bayes' theorem combine them?",
    fr="Vous additionnez l’a priori et la vraisemblance. Comment le théorème de Bayes les "
    "combine-t-il ?",
    only_if=r"\+",
)
def added(prior: Table, likelihood: Table) -> str:
    return _largest({h: prior[h] + likelihood[h] for h in prior})


@mistake(
    "bayes_error",
    en="This is the probability of being right. What is asked?",
    fr="C’est la probabilité d’avoir raison. Que demande-t-on ?",
)
def accuracy(prior: Table, sensor: Tables) -> Rational:
    joints = [_joint(prior, likelihood) for likelihood in sensor.values()]
    return sum(joint[_largest(joint)] for joint in joints)


@mistake(
    "bayes_error",
    en="This is the error of someone who never looks at the sensor. Is the best guess the same "
    "for every reading?",
    fr="C’est l’erreur de quelqu’un qui ne regarde jamais le capteur. La meilleure réponse "
    "est-elle la même pour tous les résultats ?",
)
def prior_error(prior: Table, sensor: Tables) -> Rational:
    return 1 - max(prior.values())


@mistake(
    "bayes_error",
    en="You answer each reading by maximum likelihood. Which rule is wrong least often?",
    fr="Vous répondez à chaque résultat par le maximum de vraisemblance. Quelle règle se trompe "
    "le moins souvent ?",
)
def error_of_ml(prior: Table, sensor: Tables) -> Rational:
    return sum(_error(prior, row, _largest(row)) for row in sensor.values())


@mistake(
    "bayes_error",
    en="You count only the least probable hypothesis as an error. With three hypotheses, how many "
    "does a guess leave out?",
    fr="Vous ne comptez comme erreur que l’hypothèse la moins probable. Avec trois hypothèses, "
    "combien une réponse en écarte-t-elle ?",
)
def min_for_many_classes(prior: Table, sensor: Tables) -> Rational:
    return sum(min(_joint(prior, likelihood).values()) for likelihood in sensor.values())


@mistake(
    "expectation",
    en="This is the plain average of the values. Do they all come up equally often?",
    fr="C’est la moyenne simple des valeurs. Reviennent-elles toutes aussi souvent ?",
)
def plain_average(belief: Table, values: Table) -> Rational:
    return Rational(sum(values.values()), len(values))


@mistake(
    "expectation",
    en="This is the value of the most probable case. What about the other cases?",
    fr="C’est la valeur du cas le plus probable. Que deviennent les autres cas ?",
)
def mode(belief: Table, values: Table) -> Rational:
    return values[_largest(belief)]


@mistake(
    "expectation",
    en="You weighted the values, then divided by their number. What do the weights already add "
    "up to?",
    fr="Vous pondérez les valeurs, puis vous divisez par leur nombre. Que vaut déjà la somme des "
    "poids ?",
)
def divides_again(belief: Table, values: Table) -> Rational:
    return _bills(belief, {"": values})[0] / len(values)


@mistake(
    "expectation",
    en="You paired probabilities and values by position. Do the two dictionaries list their keys "
    "in the same order?",
    fr="Vous associez probabilités et valeurs d’après leur rang. Les deux dictionnaires "
    "donnent-ils leurs clés dans le même ordre ?",
)
def paired_by_position(belief: Table, values: Table) -> Rational:
    return _bills(belief, {"": dict(zip(belief, values.values(), strict=True))})[0]


@mistake(
    "cheapest_action",
    en="You act as if the most probable hypothesis were certain. What does that cost on the days "
    "when it is false?",
    fr="Vous agissez comme si l’hypothèse la plus probable était certaine. Combien cela coûte-t-il "
    "les jours où elle est fausse ?",
)
def acts_on_the_favourite(belief: Table, costs: Tables) -> str:
    return _largest({action: -row[_largest(belief)] for action, row in costs.items()})


@mistake(
    "cheapest_action",
    en="You chose the action whose worst case is the mildest. Does it matter how probable that "
    "case is?",
    fr="Vous choisissez l’action dont le pire cas est le moins grave. La probabilité de ce cas "
    "est-elle sans importance ?",
    only_if=r"max\(",
)
def fears_the_worst(belief: Table, costs: Tables) -> str:
    return _largest({action: -max(row.values()) for action, row in costs.items()})


@mistake(
    "cheapest_action",
    en="This is the action whose expected cost is the highest. Is a cost something that you want "
    "more of?",
    fr="C’est l’action dont le coût espéré est le plus élevé. Un coût est-il une chose dont on "
    "veut davantage ?",
)
def dearest(belief: Table, costs: Tables) -> str:
    return _largest(dict(zip(costs, _bills(belief, costs), strict=True)))


@mistake(
    "treatment_threshold",
    en="The two costs have changed places. If missing the illness is very grave, should you treat "
    "sooner, or later?",
    fr="Les deux coûts sont intervertis. Si rater la maladie est très grave, faut-il traiter plus "
    "tôt, ou plus tard ?",
)
def costs_swapped(needless: Rational, missed: Rational) -> Rational:
    return 1 / (1 + needless / missed)


@mistake(
    "treatment_threshold",
    en="These are the odds at the threshold. Which probability has these odds?",
    fr="C’est la cote au seuil. Quelle probabilité a cette cote ?",
)
def threshold_in_odds(needless: Rational, missed: Rational) -> Rational:
    return needless / missed


@mistake(
    "cost_after_reading",
    en="This is the cost of acting without the reading. Must the action be the same whatever the "
    "sensor says?",
    fr="C’est le coût d’une action prise sans le résultat. L’action doit-elle être la même quoi "
    "que dise le capteur ?",
)
def acts_before_reading(belief: Table, costs: Tables, sensor: Tables) -> Rational:
    return min(_bills(belief, costs))


@mistake(
    "cost_after_reading",
    en="You took the plain average of the costs after each reading. Are the readings all equally "
    "probable?",
    fr="Vous faites la moyenne simple des coûts après chaque résultat. Les résultats sont-ils "
    "tous aussi probables ?",
)
def readings_averaged(belief: Table, costs: Tables, sensor: Tables) -> Rational:
    beliefs = [one_observation(belief, row).query("H", {"E": "yes"}) for row in sensor.values()]
    return sum(min(_bills(after, costs)) for after in beliefs) / len(beliefs)


@mistake(
    "cost_after_reading",
    en="You added the costs after each reading, as if every reading happened. How often does "
    "each one occur?",
    fr="Vous additionnez les coûts après chaque résultat, comme si tous se produisaient. À "
    "quelle fréquence chacun se produit-il ?",
)
def readings_added(belief: Table, costs: Tables, sensor: Tables) -> Rational:
    return readings_averaged(belief, costs, sensor) * len(sensor)


@mistake(
    "cost_after_reading",
    en="The probability of each reading counts twice. What must a belief add up to, before you "
    "take an expected cost under it?",
    fr="La probabilité de chaque résultat compte deux fois. Que doit valoir la somme d’une "
    "croyance avant d’en tirer un coût espéré ?",
)
def weighted_twice(belief: Table, costs: Tables, sensor: Tables) -> Rational:
    joints = [_joint(belief, row) for row in sensor.values()]
    return sum(sum(joint.values()) * min(_bills(joint, costs)) for joint in joints)


@mistake(
    "best_plan_cost",
    en="You buy every test that is allowed. When is it better to stop and act?",
    fr="Vous achetez tous les tests permis. Quand vaut-il mieux s’arrêter et agir ?",
)
def always_tests(
    belief: Table, costs: Tables, sensor: Tables, price: Rational, tests: int
) -> Rational:
    cases = [belief]
    for _ in range(tests):
        cases = [{h: case[h] * row[h] for h in case} for case in cases for row in sensor.values()]
    return tests * price + sum(min(_bills(case, costs)) for case in cases)


@mistake(
    "best_plan_cost",
    en="Your plan never pays for its tests. Where does `price` come in?",
    fr="Votre plan ne paie jamais ses tests. Où intervient `price` ?",
)
def price_forgotten(
    belief: Table, costs: Tables, sensor: Tables, price: Rational, tests: int
) -> Rational:
    return always_tests(belief, costs, sensor, Rational(0), tests)


@mistake(
    "best_plan_cost",
    en="You settle the number of tests in advance. Why not look at the first result before "
    "paying for the second?",
    fr="Vous fixez d’avance le nombre de tests. Pourquoi ne pas regarder le premier résultat "
    "avant de payer le deuxième ?",
    unless=r"best_plan_cost",
)
def plan_fixed_in_advance(
    belief: Table, costs: Tables, sensor: Tables, price: Rational, tests: int
) -> Rational:
    return min(always_tests(belief, costs, sensor, price, n) for n in range(tests + 1))


@mistake(
    "best_plan_cost",
    en="Your plan never buys more than one test. After the first reading, which choice comes up "
    "again?",
    fr="Votre plan n’achète jamais plus d’un test. Après le premier résultat, quel choix se "
    "présente de nouveau ?",
    unless=r"best_plan_cost",
)
def one_test_at_most(
    belief: Table, costs: Tables, sensor: Tables, price: Rational, tests: int
) -> Rational:
    return plan_fixed_in_advance(belief, costs, sensor, price, min(tests, 1))
