"""The lesson that is running: its course, its own labels, and what it has shown so far."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bayeskata.course import Course
from bayeskata.document import Block, Document
from bayeskata.handout.markup import to_html
from bayeskata.language import LANGUAGES, Refusal, Text
from bayeskata.views.labels import LABELS

UNTRANSLATED = Text(
    "{text!r} has no `{lang}` translation", "{text!r} n’a pas de traduction `{lang}`"
)


class Output(Document):
    """What a cell shows. Jupyter gets it as HTML, since it strips a drawing out of Markdown."""

    def _repr_html_(self) -> str:
        return to_html(self.markdown())


@dataclass
class Context:
    course: Course | None = None  # None in a downloaded notebook
    languages: tuple[str, ...] = ()
    labels: dict[str, Text] = field(default_factory=LABELS.copy)
    shown: list[Output] = field(default_factory=list)


_contexts = [Context()]


def context() -> Context:
    return _contexts[-1]


@contextmanager
def running(course: Course, languages: tuple[str, ...]) -> Iterator[Context]:
    _contexts.append(Context(course, languages))
    try:
        yield context()
    finally:
        _contexts.pop()


def output(*blocks: Block) -> Output:
    return Output(lambda: blocks)


def translated(text: Text | str) -> Text | str:
    """`text`, once it is known to exist in each of the course's languages."""
    if isinstance(text, Text) and len(context().languages) > 1:
        for lang in LANGUAGES:
            if not getattr(text, lang):
                raise Refusal(UNTRANSLATED.format(text=str(text), lang=lang))
    return text
