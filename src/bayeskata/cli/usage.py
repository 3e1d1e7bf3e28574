"""argparse's own words, for which Python ships no French."""

import argparse

from bayeskata.language import Text

FRENCH = {
    "usage: ": "usage : ",
    "positional arguments": "arguments",
    "show this help message and exit": "afficher cette aide",
    "%(prog)s: error: %(message)s\n": "%(prog)s : erreur : %(message)s\n",
    "argument %(argument_name)s: %(message)s": "argument %(argument_name)s : %(message)s",
    "the following arguments are required: %s": "ces arguments sont obligatoires : %s",
    "one of the arguments %s is required": "l’un des arguments %s est obligatoire",
    "unrecognized arguments: %s": "arguments inconnus : %s",
    "not allowed with argument %s": "incompatible avec l’argument %s",
    "expected one argument": "il manque sa valeur",
    "expected at least one argument": "il faut au moins une valeur",
    "invalid %(type)s value: %(value)r": "valeur incorrecte : %(value)r",
    "invalid choice: %(value)r (choose from %(choices)s)": (
        "%(value)r est inconnu (choisissez parmi %(choices)s)"
    ),
}


def translate_argparse() -> None:
    # argparse looks its words up through this name, as gettext's convention has it.
    vars(argparse)["_"] = lambda words: words and str(Text(words, FRENCH.get(words, "")))
