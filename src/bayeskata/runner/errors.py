"""Python's commonest errors, in a beginner's words. Python has them in English only."""

import re

from bayeskata.language import Text
from bayeskata.runner.results import Frame

OTHER_SYNTAX = Text(
    "Look at that line and the one before it: is a colon, a comma, an operator or a bracket "
    "missing, or one too many?",
    "Regardez cette ligne et la précédente : manque-t-il un deux-points, une virgule, un "
    "opérateur ou une parenthèse, ou y en a-t-il un de trop ?",
)

# The first pattern that is found in the error explains it. Its groups fill in the fields.
_EXPLANATIONS = {
    r"expected ':'": Text(
        "A colon is missing: a line that starts with `if`, `else`, `for`, `while` or `def` ends "
        "with `:`.",
        "Il manque un deux-points : une ligne qui commence par `if`, `else`, `for`, `while` ou "
        "`def` se termine par `:`.",
    ),
    r"'(?P<a>.)' was never closed": Text(
        "The `{a}` that opens on this line is never closed.",
        "Le signe `{a}` ouvert sur cette ligne n’est jamais refermé.",
    ),
    r"(unmatched|closing parenthesis) '(?P<a>.)'": Text(
        "This `{a}` closes nothing, or another kind of bracket. Count them from the left.",
        "Ce signe `{a}` ne ferme rien, ou ferme un signe d’une autre sorte. Comptez-les depuis la "
        "gauche.",
    ),
    r"expected an indented block": Text(
        "After a line that ends with `:`, the next one must be further to the right.",
        "Après une ligne terminée par `:`, la suivante doit être décalée vers la droite.",
    ),
    r"unexpected indent|unindent does not match": Text(
        "This line does not line up with those before it. The lines of a block all start in the "
        "same column.",
        "Cette ligne n’est pas alignée sur les précédentes. Les lignes d’un bloc commencent toutes "
        "à la même colonne.",
    ),
    r"inconsistent use of tabs": Text(
        "Some lines are indented with tabs and others with spaces. Use four spaces everywhere.",
        "Des lignes sont indentées par des tabulations, d’autres par des espaces. Mettez quatre "
        "espaces partout.",
    ),
    r"unterminated .*string": Text(
        "A quotation mark opens on this line and is never closed.",
        "Un guillemet s’ouvre sur cette ligne et n’est jamais refermé.",
    ),
    r"Maybe you meant '=='|cannot assign to": Text(
        "`=` gives a value to the name on its left. To compare two values, write `==`.",
        "`=` donne une valeur au nom placé à sa gauche. Pour comparer deux valeurs, écrivez `==`.",
    ),
    r"forgot a comma": Text(
        "Two values follow each other with nothing between them: a comma is missing, or an "
        "operator such as `*`.",
        "Deux valeurs se suivent sans rien entre elles : il manque une virgule, ou un opérateur "
        "comme `*`.",
    ),
    r"invalid decimal literal": Text(
        "A number touches a name. Python needs the `*` in `2 * x`.",
        "Un nombre est collé à un nom. Python a besoin du `*` dans `2 * x`.",
    ),
    r"invalid (non-printable )?character.*(?P<a>U\+\w+)": Text(
        "This line holds a character that is not Python ({a}), often pasted from a document: a "
        "curly quote, ×, − or a special space. Type the line again.",
        "Cette ligne contient un caractère étranger à Python ({a}), souvent copié d’un document : "
        "guillemet courbe, ×, − ou espace spéciale. Retapez la ligne.",
    ),
    r"'(?P<a>return|break|continue)' (outside|not properly)": Text(
        "This `{a}` stands outside its function or its loop. Is it indented enough?",
        "Ce `{a}` est en dehors de sa fonction ou de sa boucle. Est-il assez indenté ?",
    ),
    r"UnboundLocalError.*variable '(?P<a>\w+)'": Text(
        "`{a}` is used before it has a value. Is it given one first, in every case? A variable "
        "also hides any function of the same name.",
        "`{a}` sert avant d’avoir une valeur. En reçoit-elle une d’abord, dans tous les cas ? Une "
        "variable masque aussi toute fonction du même nom.",
    ),
    r"NameError: name '(?P<a>\w+)'": Text(
        "Nothing is called `{a}` here. Is it misspelt, not imported, or a variable of another "
        "function?",
        "Rien ne s’appelle `{a}` ici. Est-ce une faute de frappe, un import oublié, ou une "
        "variable d’une autre fonction ?",
    ),
    r"ModuleNotFoundError|ImportError": Text(
        "This import finds nothing. Check its spelling; a kata needs only what its stub imports.",
        "Cet import ne trouve rien. Vérifiez son orthographe ; un kata n’a besoin que de ce "
        "qu’importe son fichier de départ.",
    ),
    r"^KeyError: (?P<a>.*)": Text(
        "The dictionary or the set has no key {a}. Is it the right one, and has that key been put "
        "in it yet?",
        "Le dictionnaire ou l’ensemble n’a pas la clé {a}. Est-ce le bon, et cette clé y a-t-elle "
        "déjà été mise ?",
    ),
    r"^IndexError": Text(
        "There is no item at that position. Positions run from 0 to the length minus 1, and an "
        "empty list has none.",
        "Il n’y a pas d’élément à cette position. Les positions vont de 0 à la longueur moins 1, "
        "et une liste vide n’en a aucune.",
    ),
    r"^ZeroDivisionError": Text(
        "This divides by 0. Test the denominator first.",
        "C’est une division par 0. Testez d’abord le dénominateur.",
    ),
    r"truth value of Relational": Text(
        "A Symbol has no value yet, so `<` and `>` cannot decide. `==` can.",
        "Un Symbol n’a pas encore de valeur : `<` et `>` ne peuvent pas trancher. `==` le peut.",
    ),
    r"BooleanAtom not allowed": Text(
        "Comparing Rationals gives sympy's own true and false, which cannot be added. Put "
        "`bool(...)` around the comparison.",
        "Comparer des Rational donne les true et false de sympy, qui ne s’additionnent pas. "
        "Entourez la comparaison de `bool(...)`.",
    ),
    r"TypeError: invalid input": Text(
        "Rational(a, b) takes only numbers. If a or b is already a sympy value, a / b is exact.",
        "Rational(a, b) n’accepte que des nombres. Si a ou b vient déjà de sympy, a / b est exact.",
    ),
    r"'NoneType'": Text(
        "A value here is None: what a function gives when it has no `return`, and what `append`, "
        "`update`, `add` and `sort` give.",
        "Une valeur vaut ici None : c’est ce que donne une fonction sans `return`, et ce que "
        "donnent `append`, `update`, `add` et `sort`.",
    ),
    r"'(builtin_function_or_)?(method|function)'": Text(
        "A function is used here as if it were its result. Are the brackets of the call missing?",
        "Une fonction est prise ici pour son résultat. Manque-t-il les parenthèses de l’appel ?",
    ),
    r"unsupported operand type\(s\) for \^": Text(
        "In Python, `^` is not a power.", "En Python, `^` n’est pas la puissance."
    ),
    r"(for|^TypeError:) '?(?P<op>\S+?)'?(:| not supported between instances of) '(?P<a>[\w.]+)' "
    r"and '(?P<b>[\w.]+)'": Text(
        "`{op}` cannot take a value of type `{a}` with one of type `{b}`. Is each what you think "
        "it is? A loop over a dictionary gives its keys.",
        "`{op}` ne peut pas combiner une valeur de type `{a}` et une de type `{b}`. Chacune "
        "est-elle ce que vous croyez ? Une boucle sur un dictionnaire donne ses clés.",
    ),
    r"can't multiply sequence|can only concatenate": Text(
        "One side is a string, a list or a tuple, and the other does not go with it. Is one of "
        "them a key where you meant its value, or an item where you meant a list?",
        "D’un côté il y a une chaîne, une liste ou un tuple, et l’autre côté ne va pas avec. "
        "Avez-vous pris une clé pour sa valeur, ou un élément pour une liste ?",
    ),
    r"'(?P<a>[\w.]+)' object is not callable": Text(
        "Round brackets call a function, and this is a value of type `{a}`. Did you mean square "
        "brackets or `*`, or does a variable hide a function of the same name?",
        "Les parenthèses appellent une fonction, or c’est une valeur de type `{a}`. Vouliez-vous "
        "des crochets ou `*`, ou une variable masque-t-elle une fonction du même nom ?",
    ),
    r"'(?P<a>[\w.]+)' object is not subscriptable": Text(
        "A value of type `{a}` has no items to take with square brackets.",
        "Une valeur de type `{a}` n’a pas d’éléments à prendre entre crochets.",
    ),
    r"to unpack|cannot unpack": Text(
        "There are not as many values as names to give them to. A loop over a dictionary gives "
        "only its keys; `.items()` gives pairs.",
        "Il n’y a pas autant de valeurs que de noms pour les recevoir. Une boucle sur un "
        "dictionnaire ne donne que ses clés ; `.items()` donne des paires.",
    ),
    r"'(?P<a>[\w.]+)' (object )?is not iterable|(of type '|an iterable, not )(?P<b>\w+)": Text(
        "A single value of type `{a}{b}` stands where a collection is due.",
        "Une valeur seule, de type `{a}{b}`, se trouve là où il faut une collection.",
    ),
    r"unhashable type: '(?P<a>\w+)'": Text(
        "A value of type `{a}` cannot be a dictionary's key, nor be in a set. A tuple can.",
        "Une valeur de type `{a}` ne peut être ni une clé de dictionnaire, ni dans un ensemble. Un "
        "tuple le peut.",
    ),
    r"(?P<a>\w+) indices must be integers": Text(
        "This is a `{a}`, not a dictionary: only a position goes between its square brackets.",
        "C’est un `{a}`, pas un dictionnaire : seule une position peut aller entre ses crochets.",
    ),
    r"'(?P<a>\w+)' object does(n't| not) support item": Text(
        "A `{a}` cannot be changed. Build a new one.",
        "Un `{a}` ne se modifie pas. Construisez-en un nouveau.",
    ),
    r"cannot be interpreted as an integer": Text(
        "A whole number is due here. Is it a collection where you meant its length?",
        "Il faut ici un nombre entier. Avez-vous pris une collection pour sa longueur ?",
    ),
    r"(?P<a>\w+)\(\) (missing \d+ required|takes .* given|got an unexpected)": Text(
        "This call does not give `{a}` the arguments that it takes. Compare it with its `def`.",
        "Cet appel ne donne pas à `{a}` les arguments attendus. Comparez-le à son `def`.",
    ),
    r"'(?P<a>[\w.]+)' object has no attribute '(?P<b>\w+)'": Text(
        "This value is of type `{a}`, which has no `.{b}`. Is it the kind of value that you meant?",
        "Cette valeur est de type `{a}`, qui n’a pas de `.{b}`. Est-ce bien la sorte de valeur que "
        "vous vouliez ?",
    ),
    r"(changed size|keys changed) during iteration": Text(
        "The loop adds to, or takes from, the very collection that it goes through. Loop over a "
        "copy, or build a new one.",
        "La boucle modifie la collection même qu’elle parcourt. Parcourez une copie, ou "
        "construisez-en une nouvelle.",
    ),
    r"(?P<a>min|max)\(\) .*empty": Text(
        "`{a}` was given nothing to choose from.", "`{a}` n’a reçu aucune valeur à comparer."
    ),
    r"not in (list|tuple)": Text(
        "The item that this looks for is not there.", "L’élément cherché ici n’y est pas."
    ),
    r"cannot convert float NaN": Text(
        "A value here is NaN, which is what pandas puts in an empty cell. Which earlier line "
        "leaves a cell empty?",
        "Une valeur vaut ici NaN, ce que pandas met dans une case vide. Quelle ligne précédente "
        "laisse une case vide ?",
    ),
    r"^StopIteration": Text("`next` found no item.", "`next` n’a trouvé aucun élément."),
}


def is_deliberate(chain: list[Frame], error: str) -> bool:
    """Whether a ValueError is a refusal: the code's own `raise`, or that of `normalise`."""
    return "normalise:" in error or any(f.source.lstrip().startswith("raise") for f in chain[-1:])


def explained(error: str) -> Text | None:
    """What an error means, given its last line: "KeyError: 'flu'"."""
    for pattern, explanation in _EXPLANATIONS.items():
        if found := re.search(pattern, error):
            return explanation.format(**found.groupdict(""))
    return None
