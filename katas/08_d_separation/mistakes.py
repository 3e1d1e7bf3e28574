"""Wrong computations that the tests recognise. None of them is the answer."""

from bayeskata.course import mistake
from bayeskata.inference import Junction, graph, separation

Parents = dict[str, tuple[str, ...]]
Path = tuple[str, ...]


def _below(variable: str, parents: Parents) -> set[str]:
    return graph.reachable(graph.children(parents), [variable])


def _junctions(path: Path, given: set[str], parents: Parents) -> tuple[Junction, ...]:
    judged = separation(parents, path[0], path[-1], given).paths
    return next(found.junctions for found in judged if found.nodes == tuple(path))


@mistake(
    "children_of",
    en="These are the parents. In whose tuple of parents does a variable with children appear?",
    fr="Ce sont les parents. Dans le tuple de parents de qui figure une variable qui a des "
    "enfants ?",
)
def parents_for_children(variable: str, parents: Parents) -> set[str]:
    return set(parents[variable])


@mistake(
    "descendants_of",
    en="You stopped at the children. What about their own children?",
    fr="Vous vous arrêtez aux enfants. Et leurs propres enfants ?",
    unless=r"while|descendants_of",
)
def one_generation(variable: str, parents: Parents) -> set[str]:
    return set(graph.children(parents)[variable])


@mistake(
    "descendants_of",
    en="Your result holds the variable itself. Can you get back to it by following arrows?",
    fr="Votre résultat contient la variable elle-même. Peut-on y revenir en suivant les flèches ?",
)
def own_descendant(variable: str, parents: Parents) -> set[str]:
    return _below(variable, parents)


@mistake(
    "descendants_of",
    en="You stopped at the grandchildren. How many generations can a graph have?",
    fr="Vous vous arrêtez aux petits-enfants. Combien de générations un graphe peut-il avoir ?",
    unless=r"descendants_of",
)
def two_generations(variable: str, parents: Parents) -> set[str]:
    near = one_generation(variable, parents)
    return near.union(*(one_generation(child, parents) for child in near))


@mistake(
    "markov_blanket",
    en="You kept the direct neighbours only. Once a child is known, which other variables can "
    "explain it?",
    fr="Vous ne gardez que les voisins directs. Une fois un enfant connu, quelles autres variables "
    "peuvent l’expliquer ?",
)
def no_co_parents(variable: str, parents: Parents) -> set[str]:
    return {*parents[variable], *graph.children(parents)[variable]}


@mistake(
    "markov_blanket",
    en="The variable is in its own blanket. How did it get in, among its children's parents?",
    fr="La variable figure dans sa propre couverture. Comment s’est-elle glissée parmi les parents "
    "de ses enfants ?",
)
def includes_self(variable: str, parents: Parents) -> set[str]:
    has_children = graph.children(parents)[variable]
    return graph.blanket(parents, variable) | ({variable} if has_children else set())


@mistake(
    "markov_blanket",
    en="You took the other children of the parents. Once a parent is known, do they still tell "
    "you anything? Whose other parents do?",
    fr="Vous prenez les autres enfants des parents. Une fois un parent connu, apprennent-ils "
    "encore quelque chose ? De qui faut-il prendre les autres parents ?",
)
def siblings(variable: str, parents: Parents) -> set[str]:
    brood = {child for parent in parents[variable] for child in graph.children(parents)[parent]}
    return no_co_parents(variable, parents) | brood - {variable}


@mistake(
    "triple_kind",
    en="You swapped fork and collider. In a collider, do the arrows leave the middle or meet "
    "there?",
    fr="Vous confondez cause commune et v-structure. Dans une v-structure, les flèches "
    "partent-elles du milieu, ou s’y rencontrent-elles ?",
)
def fork_for_collider(left: str, middle: str, right: str, parents: Parents) -> str:
    triple = {v: tuple(set(parents[v]) & {left, middle, right}) for v in (left, middle, right)}
    (junction,) = _junctions((left, middle, right), set(), triple)
    return {"fork": "collider", "collider": "fork"}.get(junction.kind, junction.kind)


@mistake(
    "triple_kind",
    en="You counted all the parents of the middle. Which of its arrows belong to this triple?",
    fr="Vous comptez tous les parents du milieu. Lesquelles de ses flèches font partie du "
    "triplet ?",
    only_if=r"len\(",
)
def every_parent_counted(left: str, middle: str, right: str, parents: Parents) -> str:
    return {0: "fork", 1: "chain"}.get(len(parents[middle]), "collider")


@mistake(
    "triple_kind",
    en="You answer “collider” whenever `right` is a parent of the middle. Python reads `a and b "
    "in c` as `a and (b in c)`: is `left` tested too?",
    fr="Vous répondez « collider » dès que `right` est un parent du milieu. Python lit `a and b "
    "in c` comme `a and (b in c)` : `left` est-il testé lui aussi ?",
    only_if=r"left and right( in|\))",
)
def left_not_tested(left: str, middle: str, right: str, parents: Parents) -> str:
    if right in parents[middle]:
        return "collider"
    return "chain" if left in parents[middle] else "fork"


@mistake(
    "paths_between",
    en="Your paths only follow the arrows forwards. How would one reach a common cause?",
    fr="Vos chemins ne suivent les flèches que dans leur sens. Comment atteindre une cause "
    "commune ?",
)
def forwards_only(x: str, y: str, parents: Parents) -> set[Path]:
    return {path.nodes for path in separation(parents, x, y).paths if all(path.forward)}


@mistake(
    "path_is_open",
    en="In your answers, a collider behaves like a chain. Two separate causes of one effect: are "
    "they linked before the effect is known, or after?",
    fr="Dans vos réponses, une v-structure se comporte comme une chaîne. Deux causes distinctes "
    "d’un même effet sont-elles liées avant que l’effet soit connu, ou après ?",
    unless=r"descendants_of",
)
def collider_as_chain(path: Path, given: set[str], parents: Parents) -> bool:
    return not any(variable in given for variable in path)


@mistake(
    "path_is_open",
    en="You open a collider only when it is itself observed. If you see one of its effects, do "
    "you learn nothing about it?",
    fr="Vous n’ouvrez une v-structure que si son milieu est observé. Voir un effet de ce milieu "
    "n’apprend-il rien sur lui ?",
    unless=r"descendants_of|children_of",
)
def collider_descendant_missed(path: Path, given: set[str], parents: Parents) -> bool:
    return all(j.open and j.opened_by in (None, j.node) for j in _junctions(path, given, parents))


@mistake(
    "path_is_open",
    en="You looked at the collider's children, and no further. What would a grandchild tell you?",
    fr="Vous regardez les enfants de la v-structure, sans aller plus loin. Que vous apprendrait un "
    "petit-enfant ?",
    unless=r"descendants_of|while",
)
def children_only(path: Path, given: set[str], parents: Parents) -> bool:
    near = {v for v in given if v in path or set(parents[v]) & set(path)}
    return all(junction.open for junction in _junctions(path, near, parents))


@mistake(
    "path_is_open",
    en="You call a path open as soon as one triple passes. If a single one blocks, what gets "
    "through?",
    fr="Vous déclarez un chemin ouvert dès qu’un triplet laisse passer. Si un seul bloque, "
    "qu’est-ce qui passe ?",
)
def any_open_triple(path: Path, given: set[str], parents: Parents) -> bool:
    # `max` gives no answer on a single arrow, where versions of this mistake differ.
    return max(junction.open for junction in _junctions(path, given, parents))


@mistake(
    "path_is_open",
    en="You judged the path on its first triple. Can it not be blocked further on?",
    fr="Vous jugez le chemin sur son premier triplet. Ne peut-il pas être bloqué plus loin ?",
)
def first_triple_only(path: Path, given: set[str], parents: Parents) -> bool:
    return all(junction.open for junction in _junctions(path, given, parents)[:1])


@mistake(
    "d_separated",
    en="You answer “separated” as soon as one path is blocked. What if another is open?",
    fr="Vous répondez « séparées » dès qu’un chemin est bloqué. Et si un autre est ouvert ?",
)
def one_blocked_path_suffices(x: str, y: str, given: set[str], parents: Parents) -> bool:
    # `min` gives no answer when there is no path, where versions of this mistake differ.
    return not min(path.open for path in separation(parents, x, y, given).paths)


@mistake(
    "d_separated",
    en="Every answer is the wrong way round. Does an open path separate, or connect?",
    fr="Toutes vos réponses sont inversées. Un chemin ouvert sépare-t-il, ou connecte-t-il ?",
)
def connected_for_separated(x: str, y: str, given: set[str], parents: Parents) -> bool:
    return not separation(parents, x, y, given).separated


@mistake(
    "d_separated",
    en="You only counted the paths whose arrows all point the same way. Can two variables not be "
    "linked through a common cause, or a common effect?",
    fr="Vous ne comptez que les chemins dont toutes les flèches vont dans le même sens. Deux "
    "variables ne peuvent-elles pas être liées par une cause commune, ou un effet commun ?",
)
def directed_paths_only(x: str, y: str, given: set[str], parents: Parents) -> bool:
    judged = separation(parents, x, y, given).paths
    return not any(path.open and len(set(path.forward)) == 1 for path in judged)


@mistake(
    "bayes_ball",
    en="Your ball stops at every observed variable. What should it do when it comes down onto one?",
    fr="Votre balle s’arrête à toute variable observée. Que doit-elle faire quand elle y arrive en "
    "descendant ?",
)
def never_bounces(x: str, given: set[str], parents: Parents) -> set[str]:
    cut = {v: tuple(set(parents[v]) - set(given)) for v in parents if v not in given}
    return graph.reachable(graph.children(cut), graph.reachable(cut, [x])) - {x}


@mistake(
    "bayes_ball",
    en="Your ball ignores the direction of the arrows. Coming down to an unobserved variable, may "
    "it go back up to another parent?",
    fr="Votre balle ignore le sens des flèches. Descendue sur une variable non observée, peut-elle "
    "remonter vers un autre parent ?",
)
def direction_ignored(x: str, given: set[str], parents: Parents) -> set[str]:
    links = {v: no_co_parents(v, parents) - set(given) for v in parents}
    return graph.reachable(links, [x]) - {x}
