"""Wrong computations that the tests recognise. None of them is the answer."""

from itertools import product
from math import prod

from bayeskata.course import mistake

Parents = States = dict[str, tuple[str, ...]]
Rows = set[tuple[str, ...]]


def _sizes(variables: tuple[str, ...], states: States) -> list[int]:
    return [len(states[variable]) for variable in variables]


def _free(variable: str, parents: Parents, states: States) -> int:
    return k_not_k_minus_1(variable, parents, states) - rows_only(variable, parents, states)


def _all_but_the_first(sizes: list[int]) -> int:
    return sum(map(any, product(*map(range, sizes))))


@mistake(
    "boolean_parameters",
    en="You counted the cells. If you know all of them but one, can you still choose the last?",
    fr="Vous avez compté les cases. Si vous les connaissez toutes sauf une, pouvez-vous encore "
    "choisir la dernière ?",
)
def every_boolean_cell(n: int) -> int:
    return 2**n


@mistake(
    "boolean_parameters",
    en="In your count, each variable adds two cells. Write out the table for three variables: "
    "what does the third do to the number of cells?",
    fr="Dans votre compte, chaque variable ajoute deux cases. Écrivez la table de trois "
    "variables : que fait la troisième au nombre de cases ?",
)
def twice_for_power(n: int) -> int:
    return 2 * n - 1


@mistake(
    "boolean_parameters",
    en="You took 1 off the exponent, which halves the table. How many cells follow from the "
    "others: half of them, or just one?",
    fr="Vous avez retiré 1 à l’exposant, ce qui divise la table par deux. Combien de cases se "
    "déduisent des autres : la moitié, ou une seule ?",
    only_if=r"\*\* \(|pow\(",
)
def minus_one_in_exponent(n: int) -> int:
    return 2 ** (n - 1)


@mistake(
    "boolean_parameters",
    en="In Python, `^` is not a power: it combines bits. Which operator raises to a power?",
    fr="En Python, `^` n’est pas la puissance : il combine des bits. Quel opérateur élève à une "
    "puissance ?",
    only_if=r"\^",
)
def caret_for_power(n: int) -> int:
    return 2 ^ n - 1


@mistake(
    "full_table_parameters",
    en="You counted the cells of the joint table. What do they add up to, and what does that "
    "say about the last one?",
    fr="Vous avez compté les cases de la table jointe. Que vaut leur somme, et qu’en "
    "déduisez-vous pour la dernière ?",
)
def every_cell(states: States) -> int:
    return prod(map(len, states.values()))


@mistake(
    "full_table_parameters",
    en="You counted each variable on its own, as if they were all independent. How many "
    "combinations of states must a joint table hold?",
    fr="Vous avez compté chaque variable à part, comme si toutes étaient indépendantes. Combien "
    "de combinaisons d’états une table jointe doit-elle contenir ?",
)
def all_independent(states: States) -> int:
    return sum(len(own) - 1 for own in states.values())


@mistake(
    "full_table_parameters",
    en="This is the product of the numbers of states, with 1 taken off each. How many sums must "
    "come to 1 in a joint table: one per variable, or one in all?",
    fr="C’est le produit des nombres d’états, chacun diminué de 1. Combien de sommes doivent "
    "valoir 1 dans une table jointe : une par variable, ou une en tout ?",
)
def minus_one_per_variable(states: States) -> int:
    return prod(len(own) - 1 for own in states.values())


@mistake(
    "full_table_parameters",
    en="You gave two states to every variable. Do they all have two?",
    fr="Vous donnez deux états à chaque variable. En ont-elles toutes deux ?",
)
def all_binary(states: States) -> int:
    return _all_but_the_first([2] * len(states))


@mistake(
    "full_table_parameters",
    en="You added the numbers of states. With 3 diseases and 2 seasons, how many combinations "
    "are there?",
    fr="Vous avez additionné les nombres d’états. Avec 3 maladies et 2 saisons, combien y a-t-il "
    "de combinaisons ?",
)
def states_added(states: States) -> int:
    return sum(map(len, states.values())) - 1


@mistake(
    "full_table_parameters",
    en="You counted the letters in the variables' names. A loop over a dictionary gives its "
    "keys: where are the states?",
    fr="Vous comptez les lettres du nom des variables. Une boucle sur un dictionnaire donne ses "
    "clés : où sont les états ?",
)
def letters_counted(states: States) -> int:
    return prod(map(len, states)) - 1


@mistake(
    "table_rows",
    en="Your rows include the state of the variable itself. In its table, do its own states "
    "label the rows or the columns?",
    fr="Vos lignes contiennent l’état de la variable elle-même. Dans sa table, ses propres états "
    "sont-ils en lignes ou en colonnes ?",
)
def own_state_in_row(variable: str, parents: Parents, states: States) -> Rows:
    return set(product(*(states[v] for v in (*parents[variable], variable))))


@mistake(
    "table_rows",
    en="You paired the first states together, then the second ones, as `zip` does. Can the rainy "
    "season not go with either state of the net?",
    fr="Vous associez les premiers états entre eux, puis les deuxièmes, comme le fait `zip`. La "
    "saison des pluies ne peut-elle pas aller avec chaque état de la moustiquaire ?",
)
def zipped(variable: str, parents: Parents, states: States) -> Rows:
    return set(zip(*(states[parent] for parent in parents[variable]), strict=False))


@mistake(
    "table_rows",
    en="Each of your rows holds all the states of one parent: `product` was given one list. How "
    "do you pass it each parent's states as a separate argument?",
    fr="Chacune de vos lignes contient tous les états d’un parent : `product` a reçu une seule "
    "liste. Comment lui passer les états de chaque parent comme des arguments distincts ?",
    only_if=r"product\(",
)
def star_missing(variable: str, parents: Parents, states: States) -> list[tuple]:
    return [(states[parent],) for parent in parents[variable]]


@mistake(
    "table_parameters",
    en="You counted every number in the table. What does each row add up to?",
    fr="Vous avez compté tous les nombres de la table. Que vaut la somme de chaque ligne ?",
)
def k_not_k_minus_1(variable: str, parents: Parents, states: States) -> int:
    return prod(_sizes((variable, *parents[variable]), states))


@mistake(
    "table_parameters",
    en="You took 1 off the whole table. Is it the table that adds up to 1, or each of its rows?",
    fr="Vous avez retiré 1 à la table entière. Est-ce la table qui a pour somme 1, ou chacune de "
    "ses lignes ?",
)
def minus_one_per_table(variable: str, parents: Parents, states: States) -> int:
    return prod(_sizes((variable, *parents[variable]), states)) - 1


@mistake(
    "table_parameters",
    en="You took 1 off the parents' states too. Can one row be deduced from the other rows?",
    fr="Vous avez aussi retiré 1 aux états des parents. Une ligne peut-elle se déduire des autres "
    "lignes ?",
)
def parents_minus_one(variable: str, parents: Parents, states: States) -> int:
    return prod(size - 1 for size in _sizes((variable, *parents[variable]), states))


@mistake(
    "table_parameters",
    en="You added the parents' numbers of states. How many combinations do two parents make, if "
    "one has 3 states and the other 4?",
    fr="Vous avez additionné les nombres d’états des parents. Combien de combinaisons forment "
    "deux parents, l’un à 3 états et l’autre à 4 ?",
)
def parents_added(variable: str, parents: Parents, states: States) -> int:
    return (sum(_sizes(parents[variable], states)) or 1) * (len(states[variable]) - 1)


@mistake(
    "table_parameters",
    en="In your count, each parent doubles the rows. Do they all have two states?",
    fr="Dans votre compte, chaque parent double le nombre de lignes. Ont-ils tous deux états ?",
)
def parents_all_binary(variable: str, parents: Parents, states: States) -> int:
    return 2 ** len(parents[variable]) * (len(states[variable]) - 1)


@mistake(
    "table_parameters",
    en="You counted one number for each row, which suits a yes/no variable only. How many are "
    "free in a row of three states?",
    fr="Vous comptez un nombre par ligne, ce qui ne vaut que pour une variable oui/non. Combien "
    "sont libres dans une ligne de trois états ?",
)
def rows_only(variable: str, parents: Parents, states: States) -> int:
    return prod(_sizes(parents[variable], states))


@mistake(
    "table_parameters",
    en="You counted one row for each parent. What does a row stand for: a parent, or a "
    "combination of the parents' states?",
    fr="Vous comptez une ligne par parent. Que représente une ligne : un parent, ou une "
    "combinaison d’états des parents ?",
)
def row_per_parent(variable: str, parents: Parents, states: States) -> int:
    return len(parents[variable]) * (len(states[variable]) - 1)


@mistake(
    "network_parameters",
    en="You left out the variables that have no parent. Where would their probabilities come from?",
    fr="Vous avez oublié les variables sans parent. D’où viendraient leurs probabilités ?",
)
def roots_omitted(parents: Parents, states: States) -> int:
    return sum(_free(v, parents, states) for v in parents if parents[v])


@mistake(
    "network_parameters",
    en="This is the count for the full joint table. Where does the graph come in?",
    fr="C’est le compte de la table jointe complète. Où le graphe intervient-il ?",
)
def full_joint(parents: Parents, states: States) -> int:
    return _all_but_the_first(_sizes(tuple(states), states))


@mistake(
    "network_parameters",
    en="You counted every number in every table. In one row, how many can you choose freely?",
    fr="Vous avez compté tous les nombres de toutes les tables. Dans une ligne, combien "
    "pouvez-vous en choisir librement ?",
)
def every_entry(parents: Parents, states: States) -> int:
    return sum(k_not_k_minus_1(variable, parents, states) for variable in parents)


@mistake(
    "network_parameters",
    en="You took 1 off the total. Each row has already lost its last number: is any other one "
    "not free?",
    fr="Vous retirez 1 au total. Chaque ligne a déjà perdu son dernier nombre : en reste-t-il un "
    "qui ne soit pas libre ?",
)
def minus_one_again(parents: Parents, states: States) -> int:
    roots = sum(len(states[v]) - 1 for v in parents if not parents[v])
    return roots_omitted(parents, states) + roots - 1


@mistake(
    "network_parameters",
    en="You multiplied the tables' counts. If one table needs 3 numbers and another 8, how many "
    "do you write down?",
    fr="Vous multipliez les comptes des tables. Si une table demande 3 nombres et une autre 8, "
    "combien en écrivez-vous ?",
)
def tables_multiplied(parents: Parents, states: States) -> int:
    return prod(_free(variable, parents, states) for variable in parents)


@mistake(
    "symptom_parameters",
    en="You counted the symptoms' tables only. Does the disease not have a table of its own?",
    fr="Vous n’avez compté que les tables des symptômes. La maladie n’a-t-elle pas sa propre "
    "table ?",
)
def prior_omitted(diseases: int, symptoms: int) -> int:
    return diseases * symptoms


@mistake(
    "symptom_parameters",
    en="You counted every probability of the prior as free. What do they add up to?",
    fr="Vous comptez comme libres toutes les probabilités de l’a priori. Que vaut leur somme ?",
)
def whole_prior(diseases: int, symptoms: int) -> int:
    return diseases * (symptoms + 1)


@mistake(
    "symptom_parameters",
    en="You gave each symptom one number fewer than there are diseases. Must the probabilities "
    "of a symptom under the different diseases add up to 1?",
    fr="Vous donnez à chaque symptôme un nombre de moins qu’il n’y a de maladies. Les probabilités "
    "d’un symptôme sous les différentes maladies doivent-elles avoir pour somme 1 ?",
)
def columns_add_to_one(diseases: int, symptoms: int) -> int:
    return (diseases - 1) * (symptoms + 1)


@mistake(
    "causes_first",
    en="This is the order of the dictionary. What if it lists an effect before its cause?",
    fr="C’est l’ordre du dictionnaire. Et s’il donne un effet avant sa cause ?",
)
def as_listed(parents: Parents) -> list[str]:
    return list(parents)


@mistake(
    "causes_first",
    en="You sorted by number of parents. Can a variable with one parent not be the child of a "
    "variable with two?",
    fr="Vous avez trié par nombre de parents. Une variable à un seul parent ne peut-elle pas être "
    "l’enfant d’une variable qui en a deux ?",
    only_if=r"sort",
)
def fewest_parents_first(parents: Parents) -> list[str]:
    return sorted(parents, key=lambda variable: len(parents[variable]))


@mistake(
    "causes_first",
    en="You went through the variables only once. What becomes of those whose parents were not "
    "placed yet?",
    fr="Vous ne parcourez les variables qu’une fois. Que deviennent celles dont les parents "
    "n’étaient pas encore placés ?",
    unless=r"while",
)
def single_pass(parents: Parents) -> list[str]:
    order: list[str] = []
    for variable in parents:
        if set(parents[variable]) <= set(order):
            order.append(variable)
    return order
