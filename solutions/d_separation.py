"""D-separation: reading independence from the graph alone, with no table and no arithmetic.

A graph is a dictionary from each variable to its parents. This one is Rain -> Jam -> Late:

    parents = {"Rain": (), "Jam": ("Rain",), "Late": ("Jam",)}

It has no cycle, and lists its variables in no particular order.
"""

Parents = dict[str, tuple[str, ...]]
Path = tuple[str, ...]


def children_of(variable: str, parents: Parents) -> set[str]:
    """The variables that receive an arrow from `variable`."""
    return {child for child in parents if variable in parents[child]}


def descendants_of(variable: str, parents: Parents) -> set[str]:
    """The children of `variable`, their children, and so on; not `variable` itself."""
    found = set()
    waiting = [variable]
    while waiting:
        for child in children_of(waiting.pop(), parents):
            if child not in found:
                found.add(child)
                waiting.append(child)
    return found


def markov_blanket(variable: str, parents: Parents) -> set[str]:
    """The Markov blanket of `variable`: its parents, its children and their other parents."""
    children = children_of(variable, parents)
    co_parents = {parent for child in children for parent in parents[child]}
    return (set(parents[variable]) | children | co_parents) - {variable}


def triple_kind(left: str, middle: str, right: str, parents: Parents) -> str:
    """How the arrows meet at `middle`: "chain", "fork" (a common cause) or "collider".

    An arrow joins `middle` to `left`, and another joins it to `right`, each one way or the
    other. A chain may run from left to right, or from right to left.
    """
    if left in parents[middle] and right in parents[middle]:
        return "collider"
    if left in parents[middle] or right in parents[middle]:
        return "chain"
    return "fork"


def paths_between(x: str, y: str, parents: Parents) -> list[Path]:
    """All the paths from `x` to `y`, each once, in any order; `x` and `y` are different.

    A path is a tuple of variables that starts with `x` and ends with `y`. It may follow an
    arrow in either direction, and it never visits a variable twice.
    """

    def extend(path: Path) -> list[Path]:
        last = path[-1]
        if last == y:
            return [path]
        neighbours = set(parents[last]) | children_of(last, parents)
        paths = []
        for neighbour in sorted(neighbours):
            if neighbour not in path:
                paths += extend((*path, neighbour))
        return paths

    return extend((x,))


def path_is_open(path: Path, given: set[str], parents: Parents) -> bool:
    """Whether `path` is open, that is not blocked, when the variables in `given` are observed.

    A path has at least two variables, and its two ends are not in `given`.
    """
    for i in range(1, len(path) - 1):
        left, middle, right = path[i - 1], path[i], path[i + 1]
        if triple_kind(left, middle, right, parents) == "collider":
            openers = {middle} | descendants_of(middle, parents)
            if not any(v in given for v in openers):
                return False
        elif middle in given:
            return False
    return True


def d_separated(x: str, y: str, given: set[str], parents: Parents) -> bool:
    """Whether observing the variables in `given` d-separates `x` from `y`.

    `x` and `y` are different, and neither is in `given`, which may be empty.
    """
    return not any(path_is_open(path, given, parents) for path in paths_between(x, y, parents))


def bayes_ball(x: str, given: set[str], parents: Parents) -> set[str]:
    """All the variables that are d-connected to `x`, leaving out `x` and those in `given`.

    `x` is not in `given`. The graph may have billions of paths, so do not list them: your
    time should be proportional to the number of variables and arrows.
    """
    children: dict[str, list[str]] = {variable: [] for variable in parents}
    for child in parents:
        for parent in parents[child]:
            children[parent].append(child)

    balls = [(x, "up")]
    seen = set()
    while balls:
        ball = balls.pop()
        if ball in seen:
            continue
        seen.add(ball)
        variable, going = ball
        if variable not in given:
            balls += [(child, "down") for child in children[variable]]
        passes_up = going == "up" and variable not in given
        bounces_up = going == "down" and variable in given
        if passes_up or bounces_up:
            balls += [(parent, "up") for parent in parents[variable]]
    reached = {variable for variable, _ in seen}
    return reached - given - {x}
