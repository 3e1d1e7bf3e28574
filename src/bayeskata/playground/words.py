"""What the scripts say around Python's verdicts. They fill in the {fields}."""

import json
from collections.abc import Mapping

from bayeskata.document.typography import spaced
from bayeskata.language import Text


def written(words: Mapping[str, Text]) -> str:
    return json.dumps({name: spaced(text) for name, text in words.items()}, ensure_ascii=False)


# Fetching Python and running it, on either page.
PYTHON = {
    "willFetch": Text(
        "The first run fetches about {size}. After that, the course works offline.",
        "Le premier lancement télécharge environ {size}. Ensuite, le cours marche hors ligne.",
    ),
    "willFetchEachTime": Text(
        "The first run fetches about {size}. At this address, the browser keeps no offline copy.",
        "Le premier lancement télécharge environ {size}. À cette adresse, le navigateur ne garde "
        "pas de copie hors ligne.",
    ),
    "willUpdate": Text(
        "The course has changed: the next run fetches about {size}.",
        "Le cours a changé : le prochain lancement télécharge environ {size}.",
    ),
    "fetch": Text("Fetch it now", "Télécharger maintenant"),
    "fetching": Text("Fetching Python: {done} of {size}", "Python arrive : {done} sur {size}"),
    "interrupted": Text(
        "The download stopped. What has arrived is kept.",
        "Le téléchargement s’est arrêté. Ce qui est arrivé est conservé.",
    ),
    "unchecked": Text(
        "No connection: the course and its tests may have changed.",
        "Pas de connexion : le cours et ses tests ont pu changer.",
    ),
    "behind": Text(
        "The course has changed, but its new tests could not be fetched: these are the old ones.",
        "Le cours a changé, mais ses nouveaux tests n’ont pas pu être téléchargés : ce sont les "
        "anciens qui tournent.",
    ),
    "outdated": Text(
        "The course has changed: reload this page to get its new tests.",
        "Le cours a changé : rechargez cette page pour avoir ses nouveaux tests.",
    ),
    "copying": Text("Copying the course for offline use…", "Copie du cours pour le hors-ligne…"),
    "offline": Text("The course now works offline.", "Le cours marche maintenant hors ligne."),
    "notOffline": Text(
        "This browser keeps no offline copy of this site.",
        "Ce navigateur ne garde pas de copie hors ligne de ce site.",
    ),
    "partlyOffline": Text(
        "The offline copy is not complete. It will be at the next run with a connection.",
        "La copie hors ligne est incomplète. Elle se terminera au prochain lancement connecté.",
    ),
    "starting": Text("Starting Python…", "Python démarre…"),
    "unreachable": Text(
        "The connection failed. Try again when it is back.",
        "La connexion a échoué. Réessayez à son retour.",
    ),
    "broken": Text(
        "Python could not run here. Close other tabs, or update your browser. ({cause})",
        "Python n’a pas pu tourner ici. Fermez d’autres onglets, ou mettez votre navigateur à "
        "jour. ({cause})",
    ),
}

PROGRESS = {
    "untested": Text("begun, untested", "commencé, à tester"),
    "resume": Text("Resume: {title}", "Reprendre : {title}"),
    "resumeHere": Text("Resume here", "Reprendre ici"),
}

WORKBENCH = {
    "untested": PROGRESS["untested"],
    "editor": Text("Your code", "Votre code"),
    "running": Text("Running the tests…", "Tests en cours…"),
    "stopped": Text("Stopped. Your code is as you left it.", "Arrêté. Votre code est intact."),
    "verdict": Text("{name}: {label}", "{name} : {label}"),
    "line": Text("Go to line {line}", "Aller à la ligne {line}"),
    "hint": Text("Show a hint", "Voir un indice"),
    "nextStep": Text("Next step: {name}", "Étape suivante : {name}"),
    "nextKata": Text("Next kata: {title}", "Kata suivant : {title}"),
    "archive": Text("my-katas.zip", "mes-katas.zip"),
    "nothingYet": Text(
        "There is nothing to download yet: no kata is begun.",
        "Rien à télécharger pour l’instant : aucun kata n’est commencé.",
    ),
    "undo": Text("Undo", "Annuler"),
    "restore": Text("Restore", "Restaurer"),
    "resetDone": Text("Back to the starting file.", "Retour au fichier de départ."),
    "loadDone": Text("Loaded: {files}.", "Chargé : {files}."),
    "restoreDone": Text("Restored: {files}.", "Restauré : {files}."),
    "keptWork": Text(
        "Your work on {files} is kept: what you loaded had no step written.",
        "Votre travail sur {files} est conservé : aucune étape n’était écrite dans ce que vous "
        "avez chargé.",
    ),
    "unchanged": Text(
        "Nothing has changed: it is the same code.", "Rien ne change : c’est le même code."
    ),
    "resetBefore": Text("before a reset", "avant une réinitialisation"),
    "loadBefore": Text("before loading", "avant un chargement"),
    "restoreBefore": Text("before restoring", "avant une restauration"),
    "eraseSure": Text(
        "Erase your work on every kata from this browser? This is final: download it first.",
        "Effacer de ce navigateur votre travail sur tous les katas ? C’est définitif : "
        "téléchargez-le d’abord.",
    ),
    "notAZip": Text(
        "{file} is not a zip that can be read. Nothing was loaded.",
        "{file} n’est pas un zip lisible. Rien n’a été chargé.",
    ),
    "noKata": Text(
        "{file} holds no file named after a kata of this course. Nothing was loaded.",
        "{file} ne contient aucun fichier au nom d’un kata de ce cours. Rien n’a été chargé.",
    ),
    "tooLarge": Text(
        "{file} is over the limit of {size}. Nothing was loaded.",
        "{file} dépasse la limite de {size}. Rien n’a été chargé.",
    ),
    "ambiguous": Text(
        "The zip holds several different {file}. Nothing was loaded.",
        "Le zip contient plusieurs {file} différents. Rien n’a été chargé.",
    ),
    "notUtf8": Text(
        "{file} is not saved as UTF-8. Nothing was loaded.",
        "{file} n’est pas enregistré en UTF-8. Rien n’a été chargé.",
    ),
}

CALCULATOR = {
    "calculating": Text("Calculating…", "Calcul en cours…"),
    "stopped": Text("Stopped.", "Arrêté."),
    "tooLong": Text(
        "This question takes too long on this device. Ask it in a terminal: bayeskata query",
        "Cette question est trop longue pour cet appareil. Posez-la dans un terminal : "
        "bayeskata query",
    ),
    "name": Text("Hypothesis", "Hypothèse"),
    "prior": Text("Prior P(h)", "A priori P(h)"),
    "likelihood": Text("P(E{number} | h)", "P(E{number} | h)"),
    "cell": Text("{column}, row {row}", "{column}, ligne {row}"),
    "inUse": Text("In use: {name}", "Fichier utilisé : {name}"),
    "tooLarge": Text("{file} is over the limit of {size}.", "{file} dépasse la limite de {size}."),
    "copied": Text("The link is copied.", "Le lien est copié."),
    "copyByHand": Text(
        "The link is this page’s address: copy it from the address bar.",
        "Le lien est l’adresse de cette page : copiez-la depuis la barre d’adresse.",
    ),
    "fileLeftOut": Text(
        "The file is too large for a link: send it alongside.",
        "Le fichier est trop gros pour un lien : envoyez-le à côté.",
    ),
    "badLink": Text(
        "This link is cut short or damaged, so its question is not shown.",
        "Ce lien est tronqué ou abîmé : sa question n’est donc pas affichée.",
    ),
}
