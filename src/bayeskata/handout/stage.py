"""The lesson that is running: its course, its own labels, and what it has shown so far."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bayeskata.course import Course
from bayeskata.handout.markup import to_html
from bayeskata.language import LANGUAGES, Refusal, Text, speaking
from bayeskata.views.labels import LABELS

UNTRANSLATED = Text(
    "{text!r} has no `{lang}` translation", "{text!r} n’a pas de traduction `{lang}`"
)


@dataclass(frozen=True)
class Block(Text):
    """Markdown in each language, which also displays itself in Jupyter."""

    def _repr_html_(self) -> str:
        return to_html(str(self))


@dataclass
class Stage:
    course: Course | None = None  # None in a downloaded notebook
    languages: tuple[str, ...] = ()
    labels: dict[str, Text] = field(default_factory=LABELS.copy)
    shown: list[Block] = field(default_factory=list)


_stages = [Stage()]


def stage() -> Stage:
    return _stages[-1]


@contextmanager
def staged(course: Course, languages: tuple[str, ...]) -> Iterator[Stage]:
    _stages.append(Stage(course, languages))
    try:
        yield stage()
    finally:
        _stages.pop()


def block(write: Callable[[], str]) -> Block:
    """What `write` returns in each language."""

    def side(lang: str) -> str:
        with speaking(lang):
            return write()

    return Block(*map(side, LANGUAGES))


def translated(text: Text | str) -> Text | str:
    """`text`, once it is known to exist in each of the course's languages."""
    if isinstance(text, Text) and len(stage().languages) > 1:
        for lang in LANGUAGES:
            if not getattr(text, lang):
                raise Refusal(UNTRANSLATED.format(text=str(text), lang=lang))
    return text
