"""A figure to play with: Python draws every case that can be reached, and the page looks it up."""

import json
import re
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from bayeskata.document import Block, Section
from bayeskata.document.html import Html, tag
from bayeskata.document.spans import Markup
from bayeskata.handout import ASSETS
from bayeskata.handout.beside import publish
from bayeskata.handout.context import Output, translated
from bayeskata.handout.display import as_output
from bayeskata.handout.markup import to_html
from bayeskata.handout.numbers import frac
from bayeskata.handout.tables import label
from bayeskata.language import Refusal, Text
from bayeskata.views.pictures import Label, Picture

MAX_CASES = 2000

PREDICT = Text("Predict first\n{: .admonition-title}", "Prédisez d’abord\n{: .admonition-title}")
READY = Text("I have my guess", "J’ai mon idée")
ANSWER = Text("Was your prediction right?", "Aviez-vous vu juste ?")
RESTART = Text("Start again", "Recommencer")
NOT_LOADED = Text(
    "The figure could not be loaded. Check the connection, and choose again.",
    "La figure n’a pas pu être chargée. Vérifiez la connexion, puis choisissez de nouveau.",
)
TOO_MANY = Text(
    "A figure may have {most} cases, and this one has more: give it fewer values or choices.",
    "Une figure peut avoir {most} cas, et celle-ci en a plus : réduisez ses valeurs ou ses choix.",
)
NOT_A_VALUE = Text(
    "The slider “{name}” must start at one of its values.",
    "Le curseur « {name} » doit partir de l’une de ses valeurs.",
)
NOT_IN_STATE = Text(
    "A choice sets {name}, which must be an argument of `live`, and not a slider.",
    "Un choix modifie {name}, qui doit être un argument de `live`, et non un curseur.",
)
CHANGEABLE = Text(
    "{name} must be a value that cannot change: a tuple for a list, a frozenset for a set.",
    "{name} doit être immuable : un tuple pour une liste, un frozenset pour un ensemble.",
)

State = Mapping[str, Any]
Case = tuple[State, list[Any]]  # the arguments that are not sliders, and what is then shown


@dataclass(frozen=True)
class Slider:
    name: Label
    values: list[Any]
    start: Any
    show: Callable[[Any], object]


@dataclass(frozen=True)
class Choices:
    prompt: Label
    changes: Mapping[Any, State]
    on: Picture | None
    pressed: Collection[Any] | None


def slider(
    name: Label, values: Iterable[Any], start: Any, show: Callable[[Any], object] = frac
) -> Slider:
    """An argument of a live figure that the reader moves along `values`. `show` writes one."""
    values = list(values)
    if start not in values:
        raise Refusal(NOT_A_VALUE.format(name=name))
    return Slider(translated(name), values, start, show)


def choices(
    prompt: Label,
    changes: Mapping[Any, State],
    *,
    on: Picture | None = None,
    pressed: Collection[Any] | None = None,
) -> Choices:
    """A button for each of `{name: the arguments that it changes}`, in a live figure.

    With `on`, each lies over the variable or the cell of that name in the picture.
    """
    return Choices(translated(prompt), changes, on, pressed)


def live(
    draw: Callable[..., Any],
    *,
    predict: Label,
    guesses: Iterable[Label] = (),
    answer: Label = "",
    still: object = None,
    **arguments: Any,
) -> Output:
    """What `draw(**arguments)` returns, again whenever a slider or a choice changes them.

    The reader first commits to a prediction. Until then, and on paper, they see `still`, which
    by default is the first case.
    """
    sliders = {name: value for name, value in arguments.items() if isinstance(value, Slider)}
    start = {name: value for name, value in arguments.items() if name not in sliders}
    if still is None:
        still = draw(**start, **{name: each.start for name, each in sliders.items()})
    fixed = [as_output(part) for part in _parts(still) if not isinstance(part, Choices)]
    question = [Markup(PREDICT), Markup(translated(predict))]
    options = [*map(translated, guesses)] or [READY]
    folded = [Section([Markup(translated(answer))], "question", ANSWER)] if answer else []
    cases: list[Case] = []

    def blocks() -> list[Block]:
        guessing: list[Block] = []
        if script := publish("live.js", ASSETS / "live.js"):
            cases[:] = cases or _explore(draw, start, sliders)
            guessing.append(Markup(_guessing(options, script, _table(cases, sliders))))
        drawn = Section([block for part in fixed for block in part.blocks()], "still")
        box = Section([*question, *guessing], "admonition")
        return [Section([box, drawn], "live-figure"), *folded]

    return Output(blocks)


def _parts(drawn: Any) -> list[Any]:
    return [part for part in (drawn if isinstance(drawn, list) else [drawn]) if part is not None]


def _key(state: State) -> tuple[Any, ...]:
    for name, value in state.items():
        if not isinstance(value, Hashable):
            raise Refusal(CHANGEABLE.format(name=name))
    return tuple(state.values())


def _explore(draw: Callable[..., Any], start: State, sliders: Mapping[str, Slider]) -> list[Case]:
    """Each state that choices lead to, the start first, with each position of the sliders."""
    cases: list[Case] = []
    states, known = [start], {_key(start)}
    for state in states:
        for values in product(*(each.values for each in sliders.values())):
            if len(cases) == MAX_CASES:
                raise Refusal(TOO_MANY.format(most=frac(MAX_CASES)))
            parts = _parts(draw(**state, **dict(zip(sliders, values, strict=True))))
            cases.append((state, parts))
            for change in (c for p in parts if isinstance(p, Choices) for c in p.changes.values()):
                if unknown := change.keys() - start.keys():
                    raise Refusal(NOT_IN_STATE.format(name=min(unknown)))
                if _key(after := {**state, **change}) not in known:
                    known.add(_key(after))
                    states.append(after)
    return cases


def _guessing(options: list[Label], script: str, table: bytes) -> Html:
    buttons = (tag("button", option, type="button", aria_pressed="false") for option in options)
    cases, style = publish("cases.js", table), publish("live.css", ASSETS / "live.css")
    return tag(
        "div",
        tag("p", *buttons, style="choices"),
        tag("p", NOT_LOADED, role="alert", hidden=True),
        tag("script", src=script, defer=True, data_cases=cases, data_style=style),
        style="guesses screen-only",
        hidden=True,
    )


def _table(cases: list[Case], sliders: Mapping[str, Slider]) -> bytes:
    """A script, since a folder serves no JSON. Cases share most of their tags, written once."""
    ranks = {key: n for n, key in enumerate(dict.fromkeys(_key(state) for state, _ in cases))}
    pieces: dict[str, int] = {}

    def packed(html: Iterable[str]) -> list[int]:
        return [pieces.setdefault(p, len(pieces)) for p in re.split("(?=<[^/])", "".join(html))]

    def written(state: State, parts: list[Any], words: str) -> list[list[int]]:
        groups = [part for part in parts if isinstance(part, Choices)]

        def buttons(group: Choices) -> list[Html]:
            leads = ((name, {**state, **change}) for name, change in group.changes.items())
            return [_button(group, name, ranks[_key(after)]) for name, after in leads]

        pictures = (
            tag("div", Html(p.svg()), *(b for g in groups if g.on is p for b in buttons(g)))
            for p in parts
            if isinstance(p, Picture)
        )
        rows = (
            tag("p", tag("span", g.prompt), *(() if g.on else buttons(g)), style="choices")
            for g in groups
        )
        return [packed(pictures), packed(rows), packed(words)]

    words = _words([parts for _, parts in cases])
    table = {
        "cases": [written(*case, said) for case, said in zip(cases, words, strict=True)],
        "pieces": list(pieces),
        "sliders": [
            [str(s.name), [str(s.show(value)) for value in s.values], s.values.index(s.start)]
            for s in sliders.values()
        ],
        "restart": str(RESTART),
    }
    return f"document.currentScript.table = {json.dumps(table, separators=(',', ':'))};".encode()


def _button(group: Choices, name: Any, rank: int) -> Html:
    attributes: dict[str, Any] = {"type": "button", "data_to": rank}
    if group.pressed is not None:
        attributes["aria_pressed"] = str(name in group.pressed).lower()
    if not group.on:
        return tag("button", label(name), **attributes)
    whole = (group.on.width, group.on.height) * 2
    shares = (100 * part / side for part, side in zip(group.on.places[name], whole, strict=True))
    place = "left:{:.1f}%;top:{:.1f}%;width:{:.1f}%;height:{:.1f}%".format(*shares)
    return tag("button", aria_label=label(name), data_place=place, **attributes)


def _words(cases: list[list[Any]]) -> list[str]:
    """All that is neither a picture nor a choice, as HTML. One conversion is quicker than many."""
    written = [
        "\n\n".join(as_output(p).markdown() for p in parts if not isinstance(p, Picture | Choices))
        for parts in cases
    ]
    distinct, gap = list(dict.fromkeys(written)), "<p>\N{SYMBOL FOR RECORD SEPARATOR}</p>"
    converted = to_html(f"\n\n{gap[3]}\n\n".join(distinct)).split(gap)
    html = dict(zip(distinct, converted, strict=True))
    return [html[markdown].strip() for markdown in written]
