"""One general exact engine: nearly every question in the course is a query on a small network."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from bayeskata.inference import graph
from bayeskata.inference.bouki import bouki
from bayeskata.inference.examples import (
    cheikh,
    fatou,
    one_observation,
    random_network,
    several_observations,
)
from bayeskata.inference.factor import Factor, multiply
from bayeskata.inference.network import Network

if TYPE_CHECKING:
    from bayeskata.inference.errors import classic_errors
    from bayeskata.inference.naive_bayes import Classification, NaiveBayes
    from bayeskata.inference.paths import Junction, Path, Separation, separation
    from bayeskata.inference.posterior import Posterior
    from bayeskata.inference.tracing import Elimination, trace

__all__ = [
    "Classification",
    "Elimination",
    "Factor",
    "Junction",
    "NaiveBayes",
    "Network",
    "Path",
    "Posterior",
    "Separation",
    "bouki",
    "cheikh",
    "classic_errors",
    "fatou",
    "graph",
    "multiply",
    "one_observation",
    "random_network",
    "separation",
    "several_observations",
    "trace",
]

# These load on first use, so that a command starts with only what it needs.
_HOMES = {
    "errors": ["classic_errors"],
    "naive_bayes": ["Classification", "NaiveBayes"],
    "paths": ["Junction", "Path", "Separation", "separation"],
    "posterior": ["Posterior"],
    "tracing": ["Elimination", "trace"],
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return globals().setdefault(name, getattr(import_module(f"{__name__}.{home}"), name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
