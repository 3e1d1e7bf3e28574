"""Wrong computations that the tests recognise. None of them is the answer."""

from math import prod

from sympy import Rational

from bayeskata.course import mistake
from bayeskata.given import normalise
from bayeskata.inference import Factor, Network, trace

Parents = States = dict[str, tuple[str, ...]]
Distribution = dict[str, Rational]
Tables = dict[str, dict[tuple[str, ...], Distribution]]
Assignment = dict[str, str]


def _network(parents: Parents, *rest: dict) -> Network:
    """The engine's network, from `parents, states, tables` or from `parents, tables`."""
    tables = rest[-1]
    return Network({v: tuple(next(iter(tables[v].values()))) for v in tables}, parents, tables)


def _entries(world: Assignment, network: Network) -> Distribution:
    causes = {v: {p: world[p] for p in network.parents[v]} for v in world}
    return {v: network.query(v, causes[v])[world[v]] for v in world}


def _first_states(states: States) -> Assignment:
    return {variable: own[0] for variable, own in states.items()}


def _matches(x: str, y: str, case: Assignment, network: Network) -> list[bool]:
    """For each pair of states, whether the engine finds that y tells nothing about x."""
    seen = [case | {y: s} for s in network.states[y] if network.probability(case | {y: s})]
    return [
        network.query(x, given)[s] == network.query(x, case)[s]
        for given in seen
        for s in network.states[x]
    ]


def _cost(states: States) -> int:
    """What the engine counts with nothing observed, on tables that say nothing."""
    tables = {v: {(): normalise(dict.fromkeys(states[v], 1))} for v in states}
    return trace(Network(states, {}, tables), next(iter(states)), {}).enumeration_cost


def _cases(known: list[str], states: States) -> list[Assignment]:
    blank = Factor({v: states[v] for v in known}, [0] * prod(len(states[v]) for v in known))
    return [dict(zip(known, key, strict=True)) for key in blank.table]


@mistake(
    "table_entry",
    en="You always read the first row of the table. What decides which row applies?",
    fr="Vous lisez toujours la première ligne de la table. Qu’est-ce qui décide de la ligne à "
    "lire ?",
)
def first_row(variable: str, world: Assignment, parents: Parents, tables: Tables) -> Rational:
    return next(iter(tables[variable].values()))[world[variable]]


@mistake(
    "table_entry",
    en="You returned a whole row of the table. Which of its entries does `world` point to?",
    fr="Vous renvoyez toute une ligne de la table. Laquelle de ses cases `world` désigne-t-il ?",
)
def whole_row(variable: str, world: Assignment, parents: Parents, tables: Tables) -> Distribution:
    return _network(parents, tables).query(variable, {p: world[p] for p in parents[variable]})


@mistake(
    "world_probability",
    en="You added the entries. All of them must happen together: which rule gives P(a, b)?",
    fr="Vous avez additionné les cases. Tout doit se produire à la fois : quelle règle donne "
    "P(a, b) ?",
)
def entries_added(world: Assignment, parents: Parents, tables: Tables) -> Rational:
    return sum(_entries(world, _network(parents, tables)).values())


@mistake(
    "world_probability",
    en="You left out the variables that have no parent. Are their states certain?",
    fr="Vous avez oublié les variables sans parent. Leurs états sont-ils certains ?",
)
def priors_dropped(world: Assignment, parents: Parents, tables: Tables) -> Rational:
    entries = _entries(world, _network(parents, tables))
    return prod(entries[variable] for variable in world if parents[variable])


@mistake(
    "matching_worlds",
    en="Your worlds lack the variables of the event. How will you find their table entries?",
    fr="Il manque à vos mondes les variables de l’événement. Comment lirez-vous leurs tables ?",
)
def event_left_out(event: Assignment, states: States) -> list[Assignment]:
    return _cases([variable for variable in states if variable not in event], states)


@mistake(
    "matching_worlds",
    en="You listed every world. Which states may a variable of `event` take?",
    fr="Vous énumérez tous les mondes. Quels états une variable de `event` peut-elle prendre ?",
)
def event_ignored(event: Assignment, states: States) -> list[Assignment]:
    return _cases(list(states), states)


@mistake(
    "matching_worlds",
    en="All your worlds are the same. Do you make a new dictionary for each, or keep changing a "
    "single one?",
    fr="Vos mondes sont tous identiques. Créez-vous un nouveau dictionnaire pour chacun, ou "
    "modifiez-vous toujours le même ?",
)
def one_dictionary(event: Assignment, states: States) -> list[Assignment]:
    return [{v: own[-1] for v, own in states.items()} | event] * worlds_only(event, states)


@mistake(
    "event_probability",
    en="You counted a single world. In how many ways can the other variables turn out?",
    fr="Vous ne comptez qu’un seul monde. Combien de valeurs les autres variables peuvent-elles "
    "prendre ?",
)
def one_world(event: Assignment, parents: Parents, states: States, tables: Tables) -> Rational:
    return _network(parents, tables).probability(_first_states(states) | event)


@mistake(
    "event_probability",
    en="This is the share of the worlds that match the event. Are the worlds all equally probable?",
    fr="C’est la part des mondes qui s’accordent avec l’événement. Les mondes sont-ils tous aussi "
    "probables ?",
)
def worlds_counted(event: Assignment, parents: Parents, states: States, tables: Tables) -> Rational:
    return Rational(1, prod(len(states[variable]) for variable in event))


@mistake(
    "event_probability",
    en="You multiplied the probabilities of the parts of the event, as if they were independent. "
    "Are they, when one influences the other or they share a cause?",
    fr="Vous avez multiplié les probabilités des parties de l’événement, comme si elles étaient "
    "indépendantes. Le sont-elles, quand l’une agit sur l’autre ou qu’elles ont une cause "
    "commune ?",
)
def assumes_independence(event: Assignment, *data: dict) -> Rational:
    network = _network(*data)
    return prod(network.probability({variable: event[variable]}) for variable in event)


@mistake(
    "enumeration_query",
    en="These add up to {total}, not 1. You have P(variable, observations): what is left to do?",
    fr="La somme vaut {total}, et non 1. Vous avez P(variable, observations) : que reste-t-il à "
    "faire ?",
)
def not_normalised(variable: str, given: Assignment, *data: dict) -> Distribution:
    network = _network(*data)
    return {s: network.probability(given | {variable: s}) for s in network.states[variable]}


@mistake(
    "enumeration_query",
    en="This is the distribution before any observation. Should an observed variable be summed "
    "over all its states?",
    fr="C’est la loi avant toute observation. Faut-il sommer une variable observée sur tous ses "
    "états ?",
)
def evidence_summed_out(variable: str, given: Assignment, *data: dict) -> Distribution:
    return _network(*data).query(variable)


@mistake(
    "enumeration_query",
    en="Only the observed parents of the variable count in your result. Does seeing an effect "
    "teach nothing about its cause?",
    fr="Seuls les parents observés de la variable comptent dans votre résultat. Voir un effet "
    "n’apprend-il rien sur sa cause ?",
)
def parents_only(variable: str, given: Assignment, *data: dict) -> Distribution:
    network = _network(*data)
    return network.query(variable, {v: given[v] for v in network.parents[variable] if v in given})


@mistake(
    "enumeration_query",
    en="You fixed each hidden variable to its first state. Nobody observed it: which of its "
    "states must you count?",
    fr="Vous fixez chaque variable cachée à son premier état. Or personne ne l’a observée : "
    "lesquels de ses états faut-il compter ?",
)
def hidden_fixed(variable: str, given: Assignment, *data: dict) -> Distribution:
    network = _network(*data)
    return normalise(not_normalised(variable, _first_states(network.states) | given, *data))


@mistake(
    "enumeration_cost",
    en="You counted one multiplication for each factor. How many does a × b × c take?",
    fr="Vous comptez une multiplication par facteur. Combien en faut-il pour a × b × c ?",
)
def factors_for_multiplications(given: Assignment, states: States) -> int:
    return worlds_only(given, states) * len(states)


@mistake(
    "enumeration_cost",
    en="This is the number of worlds. What does each of them cost?",
    fr="C’est le nombre de mondes. Combien coûte chacun d’eux ?",
)
def worlds_only(given: Assignment, states: States) -> int:
    return len(event_left_out(given, states))


@mistake(
    "enumeration_cost",
    en="You counted all the worlds. Does enumeration visit those that contradict an observation?",
    fr="Vous comptez tous les mondes. L’énumération visite-t-elle ceux qui contredisent une "
    "observation ?",
)
def observations_ignored(given: Assignment, states: States) -> int:
    return _cost(states)


@mistake(
    "enumeration_cost",
    en="You gave no factor to the observed variables. Their state is fixed, but does their table "
    "leave the product?",
    fr="Vous ne comptez aucun facteur pour les variables observées. Leur état est fixé, mais leur "
    "table sort-elle du produit ?",
)
def observed_factors_dropped(given: Assignment, states: States) -> int:
    return _cost({v: states[v] for v in states if v not in given})


@mistake(
    "enumeration_cost",
    en="You count two states for every variable. How many has the disease?",
    fr="Vous comptez deux états pour chaque variable. Combien la maladie en a-t-elle ?",
)
def all_binary(given: Assignment, states: States) -> int:
    return _cost(dict.fromkeys(states, ("yes", "no"))) // 2 ** len(given)


@mistake(
    "independent_given",
    en="Your answers are those of plain independence. How do the `known` variables come in?",
    fr="Vos réponses sont celles de l’indépendance simple. Comment interviennent les variables de "
    "`known` ?",
)
def known_ignored(x: str, y: str, known: list[str], *data: dict) -> bool:
    return all(_matches(x, y, {}, _network(*data)))


@mistake(
    "independent_given",
    en="You answer True as soon as one equality holds. How many must hold?",
    fr="Vous répondez True dès qu’une égalité est vérifiée. Combien doivent l’être ?",
)
def one_equality_suffices(x: str, y: str, known: list[str], *data: dict) -> bool:
    network = _network(*data)
    return any(any(_matches(x, y, z, network)) for z in _cases(known, network.states))


@mistake(
    "independent_given",
    en="Only the first state of the known variables decides your answer. Could x and y be linked "
    "in another case? Does a `return` or a `break` end your loop too early?",
    fr="Seul le premier état des variables connues décide de votre réponse. x et y ne pourraient-"
    "elles pas être liées dans un autre cas ? Un `return` ou un `break` arrête-t-il votre "
    "boucle trop tôt ?",
)
def first_case_only(x: str, y: str, known: list[str], *data: dict) -> bool:
    network = _network(*data)
    return all(_matches(x, y, _cases(known, network.states)[0], network))


@mistake(
    "independent_given",
    en="Your equality fails whenever z is uncertain, even if x and y are independent. Is each of "
    "its probabilities conditional on z? A joint one is not.",
    fr="Votre égalité échoue dès que z est incertain, même si x et y sont indépendantes. Chacune "
    "de ses probabilités est-elle conditionnée par z ? Une probabilité jointe ne l’est pas.",
    unless="/|enumeration_query",  # many a wrong formula is False just as often
)
def joints_compared(x: str, y: str, known: list[str], *data: dict) -> bool:
    network = _network(*data)
    certain = [z for z in _cases(known, network.states) if network.probability(z) == 1]
    return bool(certain) and all(_matches(x, y, certain[0], network))
