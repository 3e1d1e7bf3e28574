"""Paper exercises, drawn from a seed. This is all that a kata's exercises.py needs."""

from bayeskata.document import Table
from bayeskata.exact.write import exact_decimal
from bayeskata.exact.write import exact_percent as percent
from bayeskata.exercises.dice import Dice
from bayeskata.exercises.exercise import YES_NO, Exercise, reworded, slip
from bayeskata.exercises.statement import Block, Derivation, Graph
from bayeskata.exercises.template import Template, template, templates
from bayeskata.exercises.working import bayes_table

__all__ = [
    "YES_NO",
    "Block",
    "Derivation",
    "Dice",
    "Exercise",
    "Graph",
    "Table",
    "Template",
    "bayes_table",
    "exact_decimal",
    "percent",
    "reworded",
    "slip",
    "template",
    "templates",
]
