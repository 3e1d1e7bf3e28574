"""One general exact engine: nearly every question in the course is a query on a small network."""

from bayeskata.inference.errors import classic_errors
from bayeskata.inference.examples import (
    cheikh,
    fatou,
    one_observation,
    random_network,
    several_observations,
)
from bayeskata.inference.factor import Factor
from bayeskata.inference.naive_bayes import Classification, NaiveBayes
from bayeskata.inference.network import Network
from bayeskata.inference.paths import Separation, separation
from bayeskata.inference.tracing import Elimination, trace

__all__ = [
    "Classification",
    "Elimination",
    "Factor",
    "NaiveBayes",
    "Network",
    "Separation",
    "cheikh",
    "classic_errors",
    "fatou",
    "one_observation",
    "random_network",
    "separation",
    "several_observations",
    "trace",
]
