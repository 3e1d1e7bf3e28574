"""D-separation: reading independence from the graph alone, with no table and no arithmetic.

A graph is a dictionary from each variable to its parents. This one is Rain -> Jam -> Late:

    parents = {"Rain": (), "Jam": ("Rain",), "Late": ("Jam",)}

It has no cycle, and lists its variables in no particular order.
"""

Parents = dict[str, tuple[str, ...]]
Path = tuple[str, ...]


def children_of(variable: str, parents: Parents) -> set[str]:
    """The variables that receive an arrow from `variable`."""
    raise NotImplementedError


def descendants_of(variable: str, parents: Parents) -> set[str]:
    """The children of `variable`, their children, and so on; not `variable` itself."""
    raise NotImplementedError


def markov_blanket(variable: str, parents: Parents) -> set[str]:
    """The Markov blanket of `variable`: its parents, its children and their other parents."""
    raise NotImplementedError


def triple_kind(left: str, middle: str, right: str, parents: Parents) -> str:
    """How the arrows meet at `middle`: "chain", "fork" (a common cause) or "collider".

    An arrow joins `middle` to `left`, and another joins it to `right`, each one way or the
    other. A chain may run from left to right, or from right to left.
    """
    raise NotImplementedError


def paths_between(x: str, y: str, parents: Parents) -> list[Path]:
    """All the paths from `x` to `y`, each once, in any order; `x` and `y` are different.

    A path is a tuple of variables that starts with `x` and ends with `y`. It may follow an
    arrow in either direction, and it never visits a variable twice.
    """
    raise NotImplementedError


def path_is_open(path: Path, given: set[str], parents: Parents) -> bool:
    """Whether `path` is open, that is not blocked, when the variables in `given` are observed.

    A path has at least two variables, and its two ends are not in `given`.
    """
    raise NotImplementedError


def d_separated(x: str, y: str, given: set[str], parents: Parents) -> bool:
    """Whether observing the variables in `given` d-separates `x` from `y`.

    `x` and `y` are different, and neither is in `given`, which may be empty.
    """
    raise NotImplementedError


def bayes_ball(x: str, given: set[str], parents: Parents) -> set[str]:
    """All the variables that are d-connected to `x`, leaving out `x` and those in `given`.

    `x` is not in `given`. The graph may have billions of paths, so do not list them: your
    time should be proportional to the number of variables and arrows.
    """
    raise NotImplementedError
