"""What to say when a call gives no exact result at all."""

from bayeskata.course import Step
from bayeskata.language import Text
from bayeskata.runner.results import Fault, Status, StepResult

_RAISED = Text("Your code raised {detail}", "Votre code a levé {detail}")

# The fields are {name}, {detail} and {seconds}.
MESSAGES: dict[Fault, tuple[Status, Text]] = {
    Fault.TODO: (
        "todo",
        Text(
            "Replace `raise NotImplementedError` with your code.",
            "Remplacez `raise NotImplementedError` par votre code.",
        ),
    ),
    Fault.TIMEOUT: (
        "timeout",
        Text(
            "Your code was still running after {seconds} s, and was stopped. Does each loop "
            "end? If so, does it do far more work than the method needs?",
            "Votre code tournait encore après {seconds} s : il a été arrêté. Chaque boucle "
            "se termine-t-elle ? Si oui, fait-il bien plus de calculs que nécessaire ?",
        ),
    ),
    Fault.FLOAT: (
        "inexact",
        Text(
            "Your result holds a float, so it is not exact: {detail}. A float gets in through a "
            "decimal such as 0.8 or 1.0, a `/` between two plain ints such as 1/2, `float`, "
            "`round` or `math`, and spreads to all it touches. Write Rational(a, b) for a/b, "
            "and a**b for a power.",
            "Votre résultat contient un flottant, donc une valeur approchée : {detail}. Un "
            "flottant vient d’un décimal comme 0.8 ou 1.0, d’un `/` entre deux int comme 1/2, de "
            "`float`, `round` ou `math`, et contamine tout le calcul. Écrivez Rational(a, b) pour "
            "a/b, et a**b pour une puissance.",
        ),
    ),
    Fault.FLOAT_INSIDE: (
        "inexact",
        Text(
            "{detail} is a float in disguise: Rational(a / b) and Rational(0.8) get a number "
            "that is already rounded. Write Rational(a, b), with a comma.",
            "{detail} est un flottant déguisé : Rational(a / b) et Rational(0.8) reçoivent un "
            "nombre déjà arrondi. Écrivez Rational(a, b), avec une virgule.",
        ),
    ),
    Fault.BOOL: (
        "inexact",
        Text(
            "{detail} is a truth value, where a number is due. It comes from a comparison such "
            "as `==` or `>`, or from `not`, `any` or `all`.",
            "{detail} est un booléen, là où il faut un nombre. Il vient d’une comparaison comme "
            "`==` ou `>`, ou de `not`, `any` ou `all`.",
        ),
    ),
    Fault.NAN: (
        "inexact",
        Text(
            "Your result holds nan, “not a number”. sympy gives it for 0 / 0 without raising an "
            "error, and pandas for a missing cell. Test the denominator before you divide.",
            "Votre résultat contient nan, « pas un nombre ». sympy le donne pour 0 / 0 sans lever "
            "d’erreur, et pandas pour une case vide. Testez le dénominateur avant de diviser.",
        ),
    ),
    Fault.ZOO: (
        "inexact",
        Text(
            "Your result holds zoo: sympy gives it for a division by 0, or log(0), without "
            "raising an error. Test for 0 first.",
            "Votre résultat contient zoo : sympy le donne pour une division par 0, ou log(0), "
            "sans lever d’erreur. Testez d’abord le cas de 0.",
        ),
    ),
    Fault.EXCEPTION: ("error", _RAISED),
    Fault.REFUSED: ("error", _RAISED),
    Fault.SYNTAX: (
        "error",
        Text(
            "Python cannot read your file, so no step can run.",
            "Python ne peut pas lire votre fichier : aucune étape ne peut s’exécuter.",
        ),
    ),
    Fault.ENCODING: (
        "error",
        Text(
            "Your file is not saved as UTF-8. In your editor, choose Save As, then UTF-8.",
            "Votre fichier n’est pas en UTF-8. Dans votre éditeur, choisissez Enregistrer sous, "
            "puis UTF-8.",
        ),
    ),
    Fault.NO_FILE: (
        "error",
        Text(
            "The file {detail} is missing or cannot be read. Did you move it or rename it?",
            "Le fichier {detail} est absent ou illisible. L’avez-vous déplacé ou renommé ?",
        ),
    ),
    Fault.MISSING: (
        "error",
        Text(
            "Your file has no function `{name}`. The tests call it by that name: was it renamed, "
            "deleted, or indented into another one?",
            "Votre fichier n’a pas de fonction `{name}`. Les tests l’appellent par ce nom : "
            "a-t-elle été renommée, supprimée, ou indentée dans une autre ?",
        ),
    ),
    Fault.RENAMED: (
        "error",
        Text(
            "Your file has no function `{name}`, but it has `{detail}`. Give it back its name.",
            "Votre fichier n’a pas de fonction `{name}`, mais il a `{detail}`. Rendez-lui son nom.",
        ),
    ),
    Fault.SIGNATURE: (
        "error",
        Text(
            "The tests call `{name}` with {detail} argument(s), and yours no longer takes that "
            "many. Put its `def` line back as it was.",
            "Les tests appellent `{name}` avec {detail} argument(s), ce que votre fonction "
            "n’accepte plus. Rétablissez sa ligne `def`.",
        ),
    ),
    Fault.NO_RETURN: (
        "error",
        Text(
            "`{name}` returned None. Does it reach a `return` in every case? Printing a "
            "value does not return it.",
            "`{name}` a renvoyé None. Atteint-elle un `return` dans tous les cas ? Afficher "
            "une valeur ne la renvoie pas.",
        ),
    ),
    Fault.MUTATED: (
        "error",
        Text(
            "`{name}` changed its argument `{detail}`, which the caller still needs. Build a new "
            "value, or work on a copy.",
            "`{name}` a modifié son argument `{detail}`, dont l’appelant a encore besoin. "
            "Construisez une nouvelle valeur, ou travaillez sur une copie.",
        ),
    ),
    Fault.NOT_DATA: (
        "error",
        Text(
            "Your result holds a value of type `{detail}`, which the tests cannot take. What "
            "does the statement ask for? Is a pair of brackets missing after a function's name?",
            "Votre résultat contient une valeur de type `{detail}`, que les tests n’acceptent "
            "pas. Que demande l’énoncé ? Manque-t-il des parenthèses après un nom de fonction ?",
        ),
    ),
    Fault.DOTS: (
        "error",
        Text(
            "Your result still holds `...`. Replace each one with its value.",
            "Votre résultat contient encore `...`. Remplacez chacun par sa valeur.",
        ),
    ),
    Fault.RETURNED_ERROR: (
        "error",
        Text(
            "You returned ValueError. An error is raised: `raise ValueError(...)`.",
            "Vous renvoyez ValueError. Une erreur se lève : `raise ValueError(...)`.",
        ),
    ),
    Fault.INPUT: (
        "error",
        Text(
            "Your code waits for the keyboard, with `input()` or `breakpoint()`, and nobody types "
            "during a test. All that a function needs is in its arguments; `print` shows a value.",
            "Votre code attend le clavier, avec `input()` ou `breakpoint()`, or personne ne tape "
            "pendant un test. Tout est dans les arguments ; `print` affiche une valeur.",
        ),
    ),
    Fault.EXIT: (
        "error",
        Text(
            "Your code tried to end the program. Leave a function with `return`, or with `raise "
            "ValueError(...)` if there is no answer.",
            "Votre code a tenté d’arrêter le programme. Quittez une fonction par `return`, ou par "
            "`raise ValueError(...)` s’il n’y a pas de réponse.",
        ),
    ),
    Fault.ENGINE: (
        "error",
        Text(
            "Your file imports `{detail}`. Of bayeskata, a kata may use only `bayeskata.given`: "
            "the rest would do the work for you. Try it in a notebook or in another file.",
            "Votre fichier importe `{detail}`. De bayeskata, un kata ne peut utiliser que "
            "`bayeskata.given` : le reste ferait le travail à votre place. Essayez-le dans un "
            "notebook ou dans un autre fichier.",
        ),
    ),
    Fault.RECURSION: (
        "error",
        Text(
            "Your code calls itself without end. Which case should stop it, and does each call "
            "get closer to that case?",
            "Votre code s’appelle lui-même sans fin. Quel cas doit l’arrêter, et chaque appel "
            "s’en rapproche-t-il ?",
        ),
    ),
    Fault.TOO_LARGE: (
        "error",
        Text(
            "Your result is far too large to be checked. Does a list grow without end?",
            "Votre résultat est trop gros pour être vérifié. Une liste grandit-elle sans fin ?",
        ),
    ),
    Fault.TOO_MANY_FILES: (
        "error",
        Text(
            "Your code made too many files, and was stopped. A kata needs none.",
            "Votre code a créé trop de fichiers : il a été arrêté. Un kata n’en demande aucun.",
        ),
    ),
    Fault.UNJUDGED: (
        "error",
        Text(
            "The tests could not finish checking your result. Is it a huge number or formula?",
            "Les tests n’ont pas pu finir de vérifier votre résultat. Est-ce un nombre ou une "
            "formule énorme ?",
        ),
    ),
    Fault.CRASH: (
        "error",
        Text(
            "Python itself stopped while it ran your code. Does it build something huge?",
            "Python lui-même s’est arrêté en exécutant votre code. Construit-il un objet énorme ?",
        ),
    ),
    Fault.MEMORY: (
        "error",
        Text(
            "Your code asked for more than 512 MB of memory, and was stopped. Does a list or a "
            "number keep growing, as with `out += out` in a loop, or is it built far too large?",
            "Votre code a demandé plus de 512 Mo de mémoire : il a été arrêté. Une liste ou un "
            "nombre grandit-il sans cesse, comme avec `out += out` dans une boucle, ou est-il "
            "construit bien trop grand ?",
        ),
    ),
    Fault.BROKEN_TESTS: (
        "error",
        Text(
            "The tests of this step could not run, and your file is not the cause: {detail}. Try "
            "again. If this stays, `bayeskata upgrade` puts the tests back and keeps your work.",
            "Les tests de cette étape n’ont pas pu s’exécuter, et votre fichier n’y est pour "
            "rien : {detail}. Réessayez. Si cela persiste, `bayeskata upgrade` rétablit les "
            "tests sans toucher à votre travail.",
        ),
    ),
}


def cut_short(step: Step, fault: str, line: int | None = None, detail: object = "") -> StepResult:
    """The verdict on a step that gave no result to look at."""
    status, message = MESSAGES[Fault(fault)]
    message = message.format(name=step.name, detail=detail, seconds=f"{step.seconds:g}")
    return StepResult(step.name, status, message, line=line, fault=Fault(fault))
