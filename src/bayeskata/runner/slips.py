"""The kinds of slip, and what to say of each. None of these words gives the replacement away."""

from enum import StrEnum, auto

from bayeskata.language import Text


class Slip(StrEnum):
    # Something that is there is wrong.
    OPERATOR = auto()
    COMPARISON = auto()
    CONSTANT = auto()
    NAME = auto()
    FUNCTION = auto()
    SWAPPED = auto()
    BRACKETS = auto()
    EXTRA_PART = auto()
    EXTRA_STATEMENT = auto()
    ACCUMULATION = auto()
    JUMP = auto()
    CONDITION = auto()
    INDENTATION = auto()
    PLACE = auto()
    ITEMS = auto()
    VALUE = auto()
    SPELLING = auto()
    ORDER = auto()
    OVERWRITTEN = auto()
    BRANCHES = auto()
    ITEM_ORDER = auto()
    ONE_OR_ALL = auto()
    BY_VALUE = auto()
    SHADOWED = auto()
    ZERO_IS_FALSE = auto()
    ZERO_DROPPED = auto()
    # Something is missing.
    COMPLEMENT = auto()
    OFF_BY_ONE = auto()
    INVERSE = auto()
    SIGN = auto()
    MISSING_FACTOR = auto()
    MISSING_STEP = auto()
    MISSING_CASE = auto()
    LOST_RESULT = auto()
    SHARED = auto()
    INEXACT = auto()
    NOT_UNDONE = auto()
    # These can be told from the code alone.
    RETURN_IN_LOOP = auto()
    NEVER_RESET = auto()
    EQUALS_PLUS = auto()
    CARET = auto()
    SPENT = auto()
    HIDDEN = auto()
    KEPT_BETWEEN_CALLS = auto()
    CHANGED_IN_LOOP = auto()
    BY_POSITION = auto()
    REPEATED = auto()
    GIVES_NONE = auto()
    UNFINISHED = auto()
    # These are seen as the code runs.
    LETTERS = auto()
    LEFT_OVER = auto()
    SAME_KEY = auto()
    NEVER_TRUE = auto()
    ALWAYS_TRUE = auto()


WORDS = {
    Slip.OPERATOR: Text("Check each operation.", "Vérifiez chaque opération."),
    Slip.COMPARISON: Text("Check the comparison.", "Vérifiez la comparaison."),
    Slip.CONSTANT: Text("Check the constant.", "Vérifiez la constante."),
    Slip.NAME: Text(
        "Is each variable the one that you mean?", "Chaque variable est-elle bien la bonne ?"
    ),
    Slip.FUNCTION: Text(
        "Is this the function that you mean?", "Est-ce bien la fonction que vous voulez ?"
    ),
    Slip.SWAPPED: Text("Is everything in the right order?", "Tout est-il dans le bon ordre ?"),
    Slip.BRACKETS: Text(
        "In which order does Python do these operations?",
        "Dans quel ordre Python fait-il ces opérations ?",
    ),
    Slip.EXTRA_PART: Text("Does every part belong here?", "Chaque partie a-t-elle sa place ici ?"),
    Slip.EXTRA_STATEMENT: Text("Should this happen at all?", "Cela doit-il vraiment avoir lieu ?"),
    Slip.ACCUMULATION: Text(
        "What should become of the value that was there before?",
        "Que doit devenir la valeur qui était là avant ?",
    ),
    Slip.JUMP: Text(
        "What should the loop do after this line?", "Que doit faire la boucle après cette ligne ?"
    ),
    Slip.CONDITION: Text("Check the condition.", "Vérifiez la condition."),
    Slip.INDENTATION: Text(
        "Check its indentation: when should it run?",
        "Vérifiez son indentation : quand doit-elle s’exécuter ?",
    ),
    Slip.PLACE: Text(
        "Should it run once, or on each pass of the loop?",
        "Doit-elle s’exécuter une fois, ou à chaque tour de boucle ?",
    ),
    Slip.ITEMS: Text(
        "Does it go through the right items?", "Les éléments parcourus sont-ils les bons ?"
    ),
    Slip.VALUE: Text(
        "Is each value the one that you need?", "Chaque valeur est-elle celle qu’il vous faut ?"
    ),
    Slip.SPELLING: Text("Check the spelling.", "Vérifiez l’orthographe."),
    Slip.ORDER: Text("Does it come at the right moment?", "Vient-elle au bon moment ?"),
    Slip.OVERWRITTEN: Text(
        "Does the next pass of the loop still need the old value?",
        "Le tour suivant de la boucle a-t-il encore besoin de l’ancienne valeur ?",
    ),
    Slip.BY_POSITION: Text(
        "`zip` pairs by position. Are the keys always in the same order?",
        "`zip` associe par position. Les clés sont-elles toujours dans le même ordre ?",
    ),
    Slip.BRANCHES: Text(
        "Can more than one of these branches run?",
        "Plusieurs de ces branches peuvent-elles s’exécuter ?",
    ),
    Slip.ITEM_ORDER: Text(
        "In which order do the items come?", "Dans quel ordre les éléments viennent-ils ?"
    ),
    Slip.ONE_OR_ALL: Text(
        "Is one item enough to decide, or does it take them all?",
        "Un seul élément suffit-il pour décider, ou les faut-il tous ?",
    ),
    Slip.BY_VALUE: Text(
        "What if two items have the same value?", "Et si deux éléments ont la même valeur ?"
    ),
    Slip.SHADOWED: Text(
        "This loop takes a name that is in use: what becomes of its old value?",
        "Cette boucle prend un nom déjà utilisé : que devient son ancienne valeur ?",
    ),
    Slip.ZERO_IS_FALSE: Text(
        "For Python, 0 counts as false. What if a value is 0?",
        "Pour Python, 0 compte comme faux. Et si une valeur est nulle ?",
    ),
    Slip.ZERO_DROPPED: Text(
        "Adding two Counters drops the entries that are 0.",
        "Additionner deux Counter supprime les entrées nulles.",
    ),
    Slip.COMPLEMENT: Text(
        "Which event is this the probability of?", "De quel événement est-ce la probabilité ?"
    ),
    Slip.OFF_BY_ONE: Text("Count again, on a small case.", "Recomptez, sur un petit cas."),
    Slip.INVERSE: Text("What goes above, and what below?", "Que faut-il en haut, et en bas ?"),
    Slip.SIGN: Text("Check the signs.", "Vérifiez les signes."),
    Slip.MISSING_FACTOR: Text("Is the formula complete?", "La formule est-elle complète ?"),
    Slip.MISSING_STEP: Text(
        "Is something left to do here?", "Reste-t-il quelque chose à faire ici ?"
    ),
    Slip.MISSING_CASE: Text(
        "Is there a case that needs to be treated apart?", "Un cas doit-il être traité à part ?"
    ),
    Slip.LOST_RESULT: Text("Where does its result go?", "Où va son résultat ?"),
    Slip.SHARED: Text(
        "One object is shared here: changing it in one place changes it everywhere.",
        "Un même objet est partagé ici : le modifier à un endroit le modifie partout.",
    ),
    Slip.INEXACT: Text(
        "Exactness is lost on this line.", "C’est ici que le calcul cesse d’être exact."
    ),
    Slip.NOT_UNDONE: Text(
        "When this call comes back, is the choice that it tried still in place?",
        "Au retour de cet appel, le choix qu’il a essayé est-il toujours en place ?",
    ),
    Slip.RETURN_IN_LOOP: Text(
        "This `return` is inside the loop, and ends it too soon.",
        "Ce `return` est dans la boucle, et l’arrête trop tôt.",
    ),
    Slip.NEVER_RESET: Text(
        "This is set only once, so each pass of the loop starts from what the last one left.",
        "Ceci n’est initialisé qu’une fois : chaque tour de boucle repart de ce qu’a laissé le "
        "précédent.",
    ),
    Slip.EQUALS_PLUS: Text(
        "Python reads this as `=`, then a sign: the old value is lost.",
        "Python lit ici `=`, puis un signe : l’ancienne valeur est perdue.",
    ),
    Slip.CARET: Text("In Python, `^` is not a power.", "En Python, `^` n’est pas la puissance."),
    Slip.SPENT: Text(
        "This can be gone through only once: after that, it is empty.",
        "Ceci ne se parcourt qu’une fois : ensuite, c’est vide.",
    ),
    Slip.HIDDEN: Text(
        "This second `def` hides an earlier one of the same name.",
        "Ce second `def` en masque un premier, du même nom.",
    ),
    Slip.KEPT_BETWEEN_CALLS: Text(
        "This is made only once, so each call starts from what the last one left.",
        "Ceci n’est créé qu’une fois : chaque appel repart de ce qu’a laissé le précédent.",
    ),
    Slip.REPEATED: Text(
        "The same thing is written twice here. Should it be?",
        "La même chose est écrite deux fois ici. Est-ce voulu ?",
    ),
    Slip.GIVES_NONE: Text(
        "This method changes its collection, and returns None.",
        "Cette méthode modifie sa collection, et renvoie None.",
    ),
    Slip.CHANGED_IN_LOOP: Text(
        "This changes the very collection that the loop goes through.",
        "Ceci modifie la collection même que la boucle parcourt.",
    ),
    Slip.UNFINISHED: Text(
        "This divides by a total that the loop is still adding to.",
        "Ceci divise par un total que la boucle n’a pas fini de calculer.",
    ),
    Slip.LETTERS: Text(
        "A string is taken letter by letter here.", "Ici, une chaîne est prise lettre par lettre."
    ),
    Slip.LEFT_OVER: Text(
        "`zip` stops at the end of the shorter sequence, and drops the rest of the other.",
        "`zip` s’arrête à la fin de la suite la plus courte, et ignore le reste de l’autre.",
    ),
    Slip.SAME_KEY: Text(
        "The same key comes twice here, and its second value replaces the first.",
        "La même clé revient ici, et sa seconde valeur remplace la première.",
    ),
    Slip.NEVER_TRUE: Text(
        "A comparison here is never true, in any test. What does it compare?",
        "Une comparaison n’est ici jamais vraie, dans aucun test. Que compare-t-elle ?",
    ),
    Slip.ALWAYS_TRUE: Text(
        "A comparison here is always true, in every test. What does it compare?",
        "Une comparaison est ici toujours vraie, dans tous les tests. Que compare-t-elle ?",
    ),
}
