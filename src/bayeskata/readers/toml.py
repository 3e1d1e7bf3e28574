"""A network from TOML: one section a variable, one line a row.

[Jam]
states = ["yes", "no"]
parents = ["Rain"]
table.yes = [0.7, 0.3]
table.no = ["1/5", "4/5"]
"""

import re
import tomllib
from typing import Any

from bayeskata.inference import Network
from bayeskata.inference.names import excerpt
from bayeskata.inference.network import YES_NO
from bayeskata.language import Refusal, Text, joined, located
from bayeskata.readers.files import line
from bayeskata.shapes import Key, check

FORMAT = 1
Names = list[str | int | bool]  # TOML reads a bare 1 or true as more than a name
KEYS = {
    "states": Key(Names, 'states = ["a", "b"]'),
    "parents": Key(Names | str, 'parents = ["Rain"]'),
    "table": Key(Any),
}

NEWER = Text(
    "This version reads format 1, and the file has format {found}.",
    "Cette version lit le format 1, et le fichier est au format {found}.",
)
NO_SECTION = Text(
    '"{name}" stands outside any variable. Start each one with a line such as [Rain].',
    "« {name} » est hors de toute variable. Commencez chacune par une ligne telle que [Pluie].",
)
NOT_ROWS = Text(
    "{name} has parents, so it needs a line for each of their combinations of states, "
    "such as table.{example} = […].",
    "{name} a des parents : il faut une ligne par combinaison de leurs états, "
    "comme table.{example} = […].",
)
NOT_TOML = Text("This is not valid TOML: {text}", "Ce n’est pas du TOML valide : {text}")
REPEATED = Text(
    "This variable, key or row is given twice: {text}",
    "Cette variable, clé ou ligne est donnée deux fois : {text}",
)
QUOTE = Text(
    "Fractions, percentages, states in a list and names with accents or spaces need straight "
    'quotes: "1/3", ["Fièvre"].',
    "Les fractions, les pourcentages, les états d’une liste et les noms avec accents ou espaces "
    'se mettent entre guillemets droits : "1/3", ["Fièvre"].',
)


def read_toml(text: str) -> Network:
    sections = _parse(text)
    found = FORMAT if isinstance(sections.get("format"), dict) else sections.pop("format", FORMAT)
    if found != FORMAT:
        raise Refusal(NEWER.format(found=excerpt(found)))
    states, parents = {}, {}
    for name, section in sections.items():
        if not isinstance(section, dict):
            raise Refusal(NO_SECTION.format(name=excerpt(name)))
        check(section, KEYS, excerpt(name))
        states[name] = _names(section.get("states", YES_NO))
        parents[name] = _names(section.get("parents", []))
    tables = {}
    for name, section in sections.items():
        if parents[name] and not isinstance(section.get("table", {}), dict):
            example = ".".join((states.get(cause) or ["…"])[0] for cause in parents[name])
            raise Refusal(NOT_ROWS.format(name=excerpt(name), example=excerpt(example)))
        if "table" in section:
            tables[name] = _rows(section["table"], len(parents[name]))
    return Network(states, parents, tables)


def _parse(text: str) -> dict[str, Any]:
    try:
        # A decimal stays text: no float comes between it and its exact value.
        sections = tomllib.loads(text, parse_float=str)
        repr(sections)  # a hexadecimal integer too long to write in decimal raises here, not later
        return sections
    except (ValueError, RecursionError) as error:
        lines = text.rstrip().split("\n")
        place = re.search(r"at line (\d+)", str(error))
        number = min(int(place[1]), len(lines)) if place else len(lines)
        typed = excerpt(lines[number - 1].strip())
        if re.search("twice|overwrite|Duplicate", str(error)):
            raise Refusal(located(line(number), REPEATED.format(text=typed))) from None
        problem = joined([NOT_TOML.format(text=typed), QUOTE], "\n")
        raise Refusal(located(line(number), problem)) from None


def _names(typed: Names | str) -> list[str]:
    names = [typed] if isinstance(typed, str) else typed
    return [str(name).lower() if isinstance(name, bool) else str(name) for name in names]


def _rows(table: Any, depth: int) -> dict[tuple[str, ...], Any]:
    """table.rainy.yes is a dict within a dict; its row goes under ("rainy", "yes")."""
    rows: dict[tuple[str, ...], Any] = {}
    branches: list[tuple[tuple[str, ...], Any]] = [((), table)]
    for key, branch in branches:
        if len(key) == depth or not isinstance(branch, dict):
            rows[key] = branch
        else:
            branches.extend(((*key, state), rest) for state, rest in branch.items())
    return rows
