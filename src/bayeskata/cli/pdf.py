import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from bayeskata.handout.pages import edition_name, order_warnings
from bayeskata.handout.reader import course_at_hand
from bayeskata.language import Refusal, Text
from bayeskata.views.pdf import find_browser

ANSWERS_HELP = Text(
    "add the exercises' answers and the released solutions",
    "ajouter la correction des exercices et les corrigés publiés",
)
OUT_HELP = Text("where to write; by default, here", "où écrire ; par défaut, ici")
BROWSER_HELP = Text("the path of Chrome, Chromium or Edge", "le chemin de Chrome, Chromium ou Edge")
NEEDS_EXTRA = Text(
    'A PDF needs the `site` extra ({module} is missing): pip install "bayeskata[site]"',
    'Il faut l’extra `site` pour écrire un PDF ({module} manque) : pip install "bayeskata[site]"',
)
NOT_OFFERED = Text(
    "This course is not written in {lang}: see `languages` in mkdocs.yml.",
    "Ce cours n’est pas écrit en {lang} : voyez `languages` dans mkdocs.yml.",
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--answers", action="store_true", help=str(ANSWERS_HELP))
    parser.add_argument("--out", type=Path, default=Path(), metavar="DIR", help=str(OUT_HELP))
    parser.add_argument("--browser", metavar="PATH", help=str(BROWSER_HELP))


def run(args: Namespace) -> int:
    browser = find_browser(args.browser)
    try:
        from bayeskata.site.book import write_pdfs
    except ModuleNotFoundError as error:
        raise Refusal(NEEDS_EXTRA.format(module=error.name)) from None
    course, settings = course_at_hand()
    if args.lang and args.lang not in settings.languages:
        raise Refusal(NOT_OFFERED.format(lang=args.lang))
    languages = (args.lang,) if args.lang else settings.languages
    released = settings.released if args.answers else ()
    print(edition_name(replace(settings, languages=languages, released=released)), flush=True)
    for warning in order_warnings(course, settings):
        print(warning, file=sys.stderr)
    for pdf in write_pdfs(course, settings, languages, args.out, args.answers, browser):
        print(pdf, flush=True)
    return 0
