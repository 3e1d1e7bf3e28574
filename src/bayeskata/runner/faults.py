"""What to say when a call gives no exact result at all."""

from bayeskata.course import Step
from bayeskata.language import Text
from bayeskata.runner.results import Status, StepResult

_RAISED = Text("Your code raised {detail}", "Votre code a levé {detail}")

# The fields are {name}, {detail} and {seconds}.
MESSAGES: dict[str, tuple[Status, Text]] = {
    "todo": (
        "todo",
        Text(
            "Replace `raise NotImplementedError` with your code.",
            "Remplacez `raise NotImplementedError` par votre code.",
        ),
    ),
    "timeout": (
        "timeout",
        Text(
            "Your code was still running after {seconds} s, and was stopped. Does each loop "
            "end? If so, does it do far more work than the method needs?",
            "Votre code tournait encore après {seconds} s : il a été arrêté. Chaque boucle "
            "se termine-t-elle ? Si oui, fait-il bien plus de calculs que nécessaire ?",
        ),
    ),
    "float": (
        "inexact",
        Text(
            "Your result holds a float, so it is not exact: {detail}. A float gets in through a "
            "decimal such as 0.8 or 1.0, a `/` between two plain ints such as 1 / 2, `float`, "
            "`round` or `math`, and spreads to all it touches. Write Rational(a, b) for a / b, "
            "and a ** b for a power.",
            "Votre résultat contient un flottant, donc une valeur approchée : {detail}. Un "
            "flottant vient d’un décimal comme 0.8 ou 1.0, d’un `/` entre deux int comme 1 / 2, de "
            "`float`, `round` ou `math`, et contamine tout le calcul. Écrivez Rational(a, b) pour "
            "a / b, et a ** b pour une puissance.",
        ),
    ),
    "float-inside": (
        "inexact",
        Text(
            "{detail} is a float in disguise: Rational(a / b) and Rational(0.8) get a number "
            "that is already rounded. Write Rational(a, b), with a comma.",
            "{detail} est un flottant déguisé : Rational(a / b) et Rational(0.8) reçoivent un "
            "nombre déjà arrondi. Écrivez Rational(a, b), avec une virgule.",
        ),
    ),
    "bool": (
        "inexact",
        Text(
            "{detail} is a truth value, where a number is due. It comes from a comparison such "
            "as `==` or `>`, or from `not`, `any` or `all`.",
            "{detail} est un booléen, là où il faut un nombre. Il vient d’une comparaison comme "
            "`==` ou `>`, ou de `not`, `any` ou `all`.",
        ),
    ),
    "nan": (
        "inexact",
        Text(
            "Your result holds nan, “not a number”. sympy gives it for 0 / 0 without raising an "
            "error, and pandas for a missing cell. Test the denominator before you divide.",
            "Votre résultat contient nan, « pas un nombre ». sympy le donne pour 0 / 0 sans lever "
            "d’erreur, et pandas pour une case vide. Testez le dénominateur avant de diviser.",
        ),
    ),
    "zoo": (
        "inexact",
        Text(
            "Your result holds zoo: sympy gives it for a division by 0, or log(0), without "
            "raising an error. Test for 0 first.",
            "Votre résultat contient zoo : sympy le donne pour une division par 0, ou log(0), "
            "sans lever d’erreur. Testez d’abord le cas de 0.",
        ),
    ),
    "exception": ("error", _RAISED),
    "refused": ("error", _RAISED),
    "syntax": (
        "error",
        Text(
            "Python cannot read your file: {detail}. Look at that line and the one before it.",
            "Python ne peut pas lire votre fichier : {detail}. Regardez cette ligne et la "
            "précédente.",
        ),
    ),
    "encoding": (
        "error",
        Text(
            "Your file is not saved as UTF-8. In your editor, choose Save As, then UTF-8.",
            "Votre fichier n’est pas en UTF-8. Dans votre éditeur, choisissez Enregistrer sous, "
            "puis UTF-8.",
        ),
    ),
    "no-file": (
        "error",
        Text(
            "The file {detail} is missing or cannot be read. Did you move it or rename it?",
            "Le fichier {detail} est absent ou illisible. L’avez-vous déplacé ou renommé ?",
        ),
    ),
    "missing": (
        "error",
        Text(
            "Your file has no function `{name}`. The tests call it by that name: was it renamed, "
            "deleted, or indented into another one?",
            "Votre fichier n’a pas de fonction `{name}`. Les tests l’appellent par ce nom : "
            "a-t-elle été renommée, supprimée, ou indentée dans une autre ?",
        ),
    ),
    "renamed": (
        "error",
        Text(
            "Your file has no function `{name}`, but it has `{detail}`. Give it back its name.",
            "Votre fichier n’a pas de fonction `{name}`, mais il a `{detail}`. Rendez-lui son nom.",
        ),
    ),
    "signature": (
        "error",
        Text(
            "The tests call `{name}` with {detail} argument(s), and yours no longer takes that "
            "many. Put its `def` line back as it was.",
            "Les tests appellent `{name}` avec {detail} argument(s), ce que votre fonction "
            "n’accepte plus. Rétablissez sa ligne `def`.",
        ),
    ),
    "no-return": (
        "error",
        Text(
            "`{name}` returned None. Does every path through it end with `return`? Printing a "
            "value does not return it.",
            "`{name}` a renvoyé None. Chaque chemin se termine-t-il par un `return` ? Afficher "
            "une valeur ne la renvoie pas.",
        ),
    ),
    "mutated": (
        "error",
        Text(
            "`{name}` changed its argument `{detail}`, which the caller still needs. Build a new "
            "value, or work on a copy.",
            "`{name}` a modifié son argument `{detail}`, dont l’appelant a encore besoin. "
            "Construisez une nouvelle valeur, ou travaillez sur une copie.",
        ),
    ),
    "not-data": (
        "error",
        Text(
            "Your result holds a value of type `{detail}`, which the tests cannot take. What "
            "does the statement ask for? Is a pair of brackets missing after a function's name?",
            "Votre résultat contient une valeur de type `{detail}`, que les tests n’acceptent "
            "pas. Que demande l’énoncé ? Manque-t-il des parenthèses après un nom de fonction ?",
        ),
    ),
    "dots": (
        "error",
        Text(
            "Your result still holds `...`. Replace each one with its value.",
            "Votre résultat contient encore `...`. Remplacez chacun par sa valeur.",
        ),
    ),
    "returned-error": (
        "error",
        Text(
            "You returned ValueError. An error is raised: `raise ValueError(...)`.",
            "Vous renvoyez ValueError. Une erreur se lève : `raise ValueError(...)`.",
        ),
    ),
    "input": (
        "error",
        Text(
            "Your code waits for the keyboard, with `input()` or `breakpoint()`, and nobody types "
            "during a test. All that a function needs is in its arguments; `print` shows a value.",
            "Votre code attend le clavier, avec `input()` ou `breakpoint()`, or personne ne tape "
            "pendant un test. Tout est dans les arguments ; `print` affiche une valeur.",
        ),
    ),
    "exit": (
        "error",
        Text(
            "Your code tried to end the program. Leave a function with `return`, or with `raise "
            "ValueError(...)` if there is no answer.",
            "Votre code a tenté d’arrêter le programme. Quittez une fonction par `return`, ou par "
            "`raise ValueError(...)` s’il n’y a pas de réponse.",
        ),
    ),
    "engine": (
        "error",
        Text(
            "Your file imports `{detail}`. Of bayeskata, a kata may use only `bayeskata.given`: "
            "the rest would do the work for you. Try it in a notebook or in another file.",
            "Votre fichier importe `{detail}`. De bayeskata, un kata ne peut utiliser que "
            "`bayeskata.given` : le reste ferait le travail à votre place. Essayez-le dans un "
            "notebook ou dans un autre fichier.",
        ),
    ),
    "recursion": (
        "error",
        Text(
            "Your code calls itself without end. Which case should stop it, and does each call "
            "get closer to that case?",
            "Votre code s’appelle lui-même sans fin. Quel cas doit l’arrêter, et chaque appel "
            "s’en rapproche-t-il ?",
        ),
    ),
    "too-large": (
        "error",
        Text(
            "Your result is far too large to be checked. Does a list grow without end?",
            "Votre résultat est trop gros pour être vérifié. Une liste grandit-elle sans fin ?",
        ),
    ),
    "too-many-files": (
        "error",
        Text(
            "Your code made too many files, and was stopped. A kata needs none.",
            "Votre code a créé trop de fichiers : il a été arrêté. Un kata n’en demande aucun.",
        ),
    ),
    "unjudged": (
        "error",
        Text(
            "The tests could not finish checking your result. Is it a huge number or formula?",
            "Les tests n’ont pas pu finir de vérifier votre résultat. Est-ce un nombre ou une "
            "formule énorme ?",
        ),
    ),
    "crash": (
        "error",
        Text(
            "Python itself stopped while it ran your code. Does it build something huge?",
            "Python lui-même s’est arrêté en exécutant votre code. Construit-il un objet énorme ?",
        ),
    ),
}

# sympy's errors that a beginner meets, by the words that give them away.
ADVICE = {
    "truth value of Relational": Text(
        "A Symbol has no value yet, so `<` and `>` cannot decide. `==` can.",
        "Un Symbol n’a pas encore de valeur : `<` et `>` ne peuvent pas trancher. `==` le peut.",
    ),
    "BooleanAtom not allowed": Text(
        "Comparing Rationals gives sympy's own true and false, which cannot be added. Put "
        "`bool(...)` around the comparison.",
        "Comparer des Rational donne les true et false de sympy, qui ne s’additionnent pas. "
        "Entourez la comparaison de `bool(...)`.",
    ),
    "TypeError: invalid input": Text(
        "Rational(a, b) takes only numbers. If a or b is already a sympy value, a / b is exact.",
        "Rational(a, b) n’accepte que des nombres. Si a ou b vient déjà de sympy, a / b est exact.",
    ),
}


def explain(fault: str, name: str, detail: str, seconds: float) -> tuple[Status, Text]:
    status, message = MESSAGES.get(fault, MESSAGES["crash"])
    return status, message.format(name=name, detail=detail, seconds=f"{seconds:g}")


def cut_short(step: Step, fault: str, line: int | None = None) -> StepResult:
    """The verdict on a step whose process was lost, and its record with it."""
    return StepResult(step.name, *explain(fault, step.name, "", step.seconds), line=line)
