"""A literate, test-driven course on probability, Bayes and Bayesian networks."""

from importlib import import_module
from typing import Any

# Each name loads on first use, so that the command line starts without sympy.
_HOMES = {
    "Refusal": "language",
    "set_language": "language",
    "diagnose": "notebook",
    "ask": "api",
    "bayes": "api",
    "check_answer": "api",
    "classify": "api",
    "Network": "api",
    "read_network": "api",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
