"""One general exact engine: nearly every question in the course is a query on a small network."""

from bayeskata.inference import graph
from bayeskata.inference.bouki import bouki
from bayeskata.inference.errors import classic_errors
from bayeskata.inference.examples import (
    cheikh,
    fatou,
    one_observation,
    random_network,
    several_observations,
)
from bayeskata.inference.factor import Factor, multiply
from bayeskata.inference.naive_bayes import Classification, NaiveBayes
from bayeskata.inference.network import Network
from bayeskata.inference.paths import Junction, Path, Separation, separation
from bayeskata.inference.tracing import Elimination, trace

__all__ = [
    "Classification",
    "Elimination",
    "Factor",
    "Junction",
    "NaiveBayes",
    "Network",
    "Path",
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
