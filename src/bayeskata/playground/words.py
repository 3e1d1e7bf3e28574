"""What the page says around the runner's verdicts. The script fills in the {fields}."""

from bayeskata.language import Text

TITLE = Text("Solve it in this page", "Résoudre dans cette page")
INVITATION = Text(
    "With nothing to install, write your code here and run the same tests, on a phone too.",
    "Sans rien installer, écrivez votre code ici et lancez les mêmes tests, même sur un téléphone.",
)
OPEN = Text("Open the editor", "Ouvrir l’éditeur")
NO_SCRIPT = Text("The editor needs JavaScript.", "L’éditeur a besoin de JavaScript.")
FROM_A_FOLDER = Text(
    "This page was opened from a folder, and a browser runs Python only in a page that comes from "
    "a website. Open the course’s site, or run the tests in a terminal as shown above.",
    "Cette page a été ouverte depuis un dossier, or un navigateur ne lance Python que dans une "
    "page venue d’un site. Ouvrez le site du cours, ou lancez les tests dans un terminal, comme "
    "indiqué plus haut.",
)
UNLOADED = Text(
    "The editor did not load. Check your connection, then try again.",
    "L’éditeur ne s’est pas chargé. Vérifiez la connexion, puis réessayez.",
)

PAGE = {
    "editor": Text("Your code: {file}", "Votre code : {file}"),
    "keys": Text(
        "Ctrl+Enter or Ctrl+S runs the tests. Tab indents; Esc then Tab leaves the editor.",
        "Ctrl+Entrée ou Ctrl+S lance les tests. Tab indente ; Échap puis Tab quitte l’éditeur.",
    ),
    "indent": Text("Indent", "Indenter"),
    "dedent": Text("Unindent", "Désindenter"),
    "undoEdit": Text("Undo typing", "Annuler la frappe"),
    "redoEdit": Text("Redo typing", "Rétablir la frappe"),
    "run": Text("Run the tests", "Lancer les tests"),
    "stop": Text("Stop", "Arrêter"),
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
    "fetching": Text("Fetching Python: {done} of {size}", "Python arrive : {done} sur {size}"),
    "starting": Text("Starting Python…", "Python démarre…"),
    "running": Text("Running the tests…", "Tests en cours…"),
    "stopped": Text("Stopped. Your code is as you left it.", "Arrêté. Votre code est intact."),
    "changed": Text(
        "The code or its tests have changed since these results.",
        "Le code ou ses tests ont changé depuis ces résultats.",
    ),
    "unreachable": Text(
        "The connection failed. Run the tests again when it is back: what has arrived is kept.",
        "La connexion a échoué. Relancez les tests à son retour : ce qui est arrivé est conservé.",
    ),
    "broken": Text(
        "Python could not run here. Close other tabs, or update your browser. ({cause})",
        "Python n’a pas pu tourner ici. Fermez d’autres onglets, ou mettez votre navigateur à "
        "jour. ({cause})",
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
    "saved": Text("saved in this browser", "enregistré dans ce navigateur"),
    "unsaved": Text(
        "This browser cannot store your work. Download it before you leave this page.",
        "Ce navigateur ne peut pas enregistrer votre travail. Téléchargez-le avant de quitter "
        "cette page.",
    ),
    "newStub": Text(
        "The starting file has changed since you began: see the new one",
        "Le fichier de départ a changé depuis vos débuts : voir le nouveau",
    ),
    "download": Text("Download my work", "Télécharger mon travail"),
    "archive": Text("my-katas.zip", "mes-katas.zip"),
    "load": Text("Load a zip", "Charger un zip"),
    "reset": Text("Reset", "Réinitialiser"),
    "undo": Text("Undo", "Annuler"),
    "restore": Text("Restore", "Restaurer"),
    "resetDone": Text("Back to the starting file.", "Retour au fichier de départ."),
    "loadDone": Text("Loaded: {files}.", "Chargé : {files}."),
    "restoreDone": Text("Restored: {files}.", "Restauré : {files}."),
    "unchanged": Text(
        "Nothing has changed: it is the same code.", "Rien ne change : c’est le même code."
    ),
    "resetBefore": Text("before a reset", "avant une réinitialisation"),
    "loadBefore": Text("before loading a zip", "avant le chargement d’un zip"),
    "restoreBefore": Text("before restoring", "avant une restauration"),
    "versions": Text("Earlier versions", "Versions précédentes"),
    "overview": Text("All my katas", "Tous mes katas"),
    "erase": Text("Erase my work from this browser", "Effacer mon travail de ce navigateur"),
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
