"""One general exact engine: nearly every question in the course is a query on a small network."""

from bayeskata.inference.examples import cheikh, fatou, one_observation, random_network
from bayeskata.inference.network import Network

__all__ = ["Network", "cheikh", "fatou", "one_observation", "random_network"]
