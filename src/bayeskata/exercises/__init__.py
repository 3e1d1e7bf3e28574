"""Paper exercises, drawn from a seed. This is all that a file of exercises needs."""

from bayeskata.document import Table
from bayeskata.exact.write import decimal, exact_decimal
from bayeskata.exact.write import exact_percent as percent
from bayeskata.exercises.catalogue import templates
from bayeskata.exercises.dice import Dice
from bayeskata.exercises.exercise import YES_NO, Exercise, Problem, reworded, slip
from bayeskata.exercises.network_case import NetworkCase
from bayeskata.exercises.statement import Block, Checkpoint, Derivation, Graph
from bayeskata.exercises.template import Template, template
from bayeskata.exercises.working import bayes_table

__all__ = [
    "YES_NO",
    "Block",
    "Checkpoint",
    "Derivation",
    "Dice",
    "Exercise",
    "Graph",
    "NetworkCase",
    "Problem",
    "Table",
    "Template",
    "bayes_table",
    "decimal",
    "exact_decimal",
    "percent",
    "reworded",
    "slip",
    "template",
    "templates",
]
