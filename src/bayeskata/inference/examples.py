"""The course's two networks, and small ones made to order for tests."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import TYPE_CHECKING, Any

from bayeskata.exact.write import Exact
from bayeskata.inference.network import YES_NO, Network

if TYPE_CHECKING:
    from random import Random

FRENCH = {
    "yes": "oui",
    "no": "non",
    # Fatou
    "Season": "Saison",
    "Net": "Moustiquaire",
    "Disease": "Maladie",
    "Chills": "Frissons",
    "Temperature": "Température",
    "Test": "Test",
    "rainy": "pluies",
    "dry": "sèche",
    "malaria": "paludisme",
    "flu": "grippe",
    "other": "autre",
    "very_high": "très élevée",
    "high": "élevée",
    "positive": "positif",
    "negative": "négatif",
    # Cheikh
    "Rain": "Pluie",
    "Jam": "Bouchon",
    "Puncture": "Crevaison",
    "Late": "Retard",
    "Complaint": "Plainte",
}


def fatou() -> Network:
    """Fatou's fever, over the whole year. Given Season = rainy, it is the August case."""
    return _in_percent(
        Season=(("rainy", "dry"), (), [[50, 50]]),
        Net=(YES_NO, (), [[50, 50]]),
        Disease=(
            ("malaria", "flu", "other"),
            ("Season", "Net"),
            [[16, 49, 35], [64, 21, 15], [2, 49, 49], [18, 41, 41]],
        ),
        Chills=(YES_NO, ("Disease",), [[80, 20], [30, 70], [10, 90]]),
        Temperature=(("very_high", "high"), ("Disease",), [[70, 30], [20, 80], [5, 95]]),
        Test=(("positive", "negative"), ("Disease",), [[95, 5], [10, 90], [10, 90]]),
    )


def cheikh() -> Network:
    """Cheikh, the bicycle courier."""
    return _in_percent(
        Rain=(YES_NO, (), [[30, 70]]),
        Jam=(YES_NO, ("Rain",), [[70, 30], [20, 80]]),
        Puncture=(YES_NO, (), [[10, 90]]),
        Late=(YES_NO, ("Jam", "Puncture"), [[90, 10], [60, 40], [70, 30], [10, 90]]),
        Complaint=(YES_NO, ("Late",), [[50, 50], [5, 95]]),
    )


def _in_percent(**variables: tuple[Sequence[str], Sequence[str], list[list[int]]]) -> Network:
    """From each variable's states, its parents, and its rows with the last parent fastest."""
    states = {name: own for name, (own, _, _) in variables.items()}
    tables = {
        name: {
            key: {state: Fraction(p, 100) for state, p in zip(own, row, strict=True)}
            for key, row in zip(product(*(states[c] for c in causes)), rows, strict=True)
        }
        for name, (own, causes, rows) in variables.items()
    }
    parents = {name: causes for name, (_, causes, _) in variables.items()}
    return Network(states, parents, tables, french=FRENCH)


def one_observation(prior: Mapping[Any, Exact], likelihood: Mapping[Any, Exact]) -> Network:
    """H → E, where `likelihood[h]` is P(E = yes | H = h)."""
    return _effects(prior, {"E": likelihood})


def several_observations(
    prior: Mapping[Any, Exact], likelihoods: Sequence[Mapping[Any, Exact]]
) -> Network:
    """H → E1, E2…, where `likelihoods[0][h]` is P(E1 = yes | H = h)."""
    return _effects(prior, {f"E{n}": row for n, row in enumerate(likelihoods, 1)})


def _effects(prior: Mapping[Any, Exact], effects: dict[str, Mapping[Any, Exact]]) -> Network:
    states = {"H": tuple(prior)} | dict.fromkeys(effects, YES_NO)
    seen = {name: {(h,): [yes[h], 1 - yes[h]] for h in prior} for name, yes in effects.items()}
    return Network(states, dict.fromkeys(effects, ("H",)), {"H": {(): prior}, **seen})


def random_network(
    rng: "Random", size: int, max_states: int = 3, max_parents: int = 2, zeros: bool = False
) -> Network:
    """A connected network on A, B, C…, whose states are a0, a1…, with nothing symmetric in it.

    Both 2 and `max_states` occur as numbers of states, parents come in any order, and the rows of
    a table differ. Entries are in twentieths, and above 0 unless `zeros`.
    """
    names = [chr(ord("A") + i % 26) * (1 + i // 26) for i in range(size)]
    counts = [2, max_states, *(rng.randint(2, max_states) for _ in names[2:])][:size]
    rng.shuffle(counts)
    states = {
        name: tuple(f"{name.lower()}{i}" for i in range(count))
        for name, count in zip(names, counts, strict=True)
    }
    parents = _random_arrows(rng, names, max_parents)
    tables = {}
    for name in names:
        keys = list(product(*(states[parent] for parent in parents[name])))
        rows = _random_rows(rng, len(keys), len(states[name]), zeros)
        tables[name] = {
            key: dict(zip(states[name], row, strict=True))
            for key, row in zip(keys, rows, strict=True)
        }
    return Network(states, parents, tables)


def _random_arrows(rng: "Random", names: list[str], max_parents: int) -> dict[str, list[str]]:
    parents: dict[str, list[str]] = {}
    orphan: list[str] = []  # a new root, which the next variable adopts to stay connected
    for place, name in enumerate(names):
        if max_parents > 1 and not orphan and 0 < place < len(names) - 1 and rng.random() < 0.3:
            parents[name], orphan = [], [name]
            continue
        earlier = names[: place - len(orphan)]
        count = rng.randint(1, max_parents - len(orphan)) if max_parents else 0
        parents[name], orphan = rng.sample(earlier, min(count, len(earlier))) + orphan, []
        rng.shuffle(parents[name])
    return parents


def _random_rows(rng: "Random", count: int, width: int, zeros: bool) -> list[list[Exact]]:
    total = max(20, width * width)
    rows: list[list[int]] = []
    while len(rows) < count:
        cuts = sorted(rng.sample(range(1, total), width - 1))
        row = [high - low for low, high in zip([0, *cuts], [*cuts, total], strict=True)]
        # Rows of two states run out after 18, so a long table only avoids its latest rows.
        if len(set(row)) >= min(width, 4) and row not in rows[-12:]:
            rows.append(row)
    for row in rows:
        if zeros and rng.random() < 0.3:
            lost, gained = rng.sample(range(width), 2)
            row[lost], row[gained] = 0, row[lost] + row[gained]
    return [[Fraction(n, total) for n in row] for row in rows]
