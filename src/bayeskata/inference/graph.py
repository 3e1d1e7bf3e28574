"""What the arrows alone decide: order, ancestry, blankets and d-separation."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from bayeskata.inference.names import excerpt
from bayeskata.language import Refusal, Text

Parents = Mapping[str, Sequence[str]]
Names = str | Iterable[str]


def several(names: Names) -> tuple[str, ...]:
    """One name is a name, not a sequence of letters."""
    return (names,) if isinstance(names, str) else tuple(names)


def topological(parents: Parents) -> list[str]:
    """Causes before effects. An order that is already so is kept."""
    placed: set[str] = set()
    for variable, causes in parents.items():
        if not placed.issuperset(causes):
            break
        placed.add(variable)
    else:
        return list(parents)
    try:
        return list(TopologicalSorter(parents).static_order())
    except CycleError as error:
        cycle = Text("The arrows form a cycle: {path}.", "Les arcs forment un cycle : {path}.")
        raise Refusal(cycle.format(path=" → ".join(map(excerpt, error.args[1])))) from None


def children(parents: Parents) -> dict[str, list[str]]:
    effects: dict[str, list[str]] = {variable: [] for variable in parents}
    for variable, causes in parents.items():
        for cause in causes:
            effects[cause].append(variable)
    return effects


def reachable(links: Mapping[str, Iterable[str]], start: Iterable[str]) -> set[str]:
    """`start` and all that its links lead to: ancestors by parents, descendants by children."""
    found = set(start)
    frontier = list(found)
    for reached in frontier:
        for variable in links[reached]:
            if variable not in found:
                found.add(variable)
                frontier.append(variable)
    return found


def blanket(parents: Parents, variable: str) -> set[str]:
    """Parents, children, and the children's other parents."""
    families = ([child, *causes] for child, causes in parents.items() if variable in causes)
    return set(parents[variable]).union(*families) - {variable}


def open_path(
    parents: Parents, xs: Collection[str], ys: Collection[str], given: Collection[str]
) -> list[str] | None:
    """A shortest open path from `xs` to `ys`, by Bayes-Ball, or None if they are d-separated."""
    effects, opening = children(parents), reachable(parents, given)
    # A visit is a variable, and whether it was entered by the head of an arrow.
    came_from: dict[tuple[str, bool], tuple[str, bool] | None] = {(x, False): None for x in xs}
    queue = list(came_from)
    for visit in queue:
        variable, by_head = visit
        if variable in ys:
            path, step = [variable], came_from[visit]
            while step:
                path.append(step[0])
                step = came_from[step]
            return path[::-1]
        onward = [] if variable in given else [(child, True) for child in effects[variable]]
        if variable in opening if by_head else variable not in given:
            onward += [(parent, False) for parent in parents[variable]]
        for step in onward:
            if step not in came_from:
                came_from[step] = visit
                queue.append(step)
    return None
