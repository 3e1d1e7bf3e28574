"""Drawing a template many times, to find what is wrong with it before a student does."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import sqrt
from time import process_time

from bayeskata.course import Kata
from bayeskata.document import Table
from bayeskata.exercises.catalogue import templates
from bayeskata.exercises.exercise import Problem
from bayeskata.exercises.spelling import written
from bayeskata.exercises.statement import words
from bayeskata.exercises.template import Template
from bayeskata.language import Text

MOST_MEAN_DRAWS = 40
LARGEST_SHARE = 0.2  # of the variants that one numeric answer may be right for
LEAST_VARIETY = 0.5  # the share of the statements that must be different

IN_TEMPLATE = Text("exercise {name}: {problem}", "exercice {name} : {problem}")
NO_TEMPLATE = Text("exercises.py has no template", "exercises.py ne contient aucun modèle")
CRASH = Text("seed {seed}: {error}", "graine {seed} : {error}")
INCOMPLETE = Text("it needs a statement and a working", "il faut un énoncé et une correction")
RAGGED = Text("a table has rows of unequal length", "un tableau a des lignes de longueur inégale")
NOT_PLAIN = Text(
    "a text holds code, a float or an unfilled field: {text}",
    "un texte contient du code, un flottant ou un champ non rempli : {text}",
)
SLOW = Text(
    "it takes {draws:.0f} draws to find a variant; most often, {why}",
    "il faut {draws:.0f} tirages pour trouver une variante ; le plus souvent, {why}",
)
GUESSABLE = Text(
    "the answer is {answer} in {count} variants of {seeds}",
    "la réponse est {answer} dans {count} variantes sur {seeds}",
)
REPETITIVE = Text(
    "only {count} different statements in {seeds}",
    "seulement {count} énoncés différents sur {seeds}",
)
NO_MISTAKE = Text("no variant has a known mistake", "aucune variante n’a d’erreur connue")

_NOT_PLAIN = re.compile(r"`|\{[a-z_]+\}|\w_[a-z]{2}|\d\.\d{12}|Text\(|Rational|\b(nan|zoo)\b")


@dataclass
class Stress:
    """What a template did over many seeds."""

    template: Template
    seeds: int
    seconds: float = 0
    variants: list[Problem] = field(default_factory=list)
    flaws: Counter[Text] = field(default_factory=Counter)
    crash: Text | None = None

    @property
    def mean_draws(self) -> float:
        return 1 + self.flaws.total() / self.seeds

    @property
    def statements(self) -> int:
        return len({variant.wording for variant in self.variants})

    @property
    def commonest_answer(self) -> tuple[str, int]:
        answers = (" | ".join(written(p, p.answer) for p in v.parts) for v in self.variants)
        return Counter(answers).most_common(1)[0]

    @property
    def problems(self) -> list[Text]:
        found = [self.crash] if self.crash else [*self._in_one_variant(), *self._over_all()]
        return [IN_TEMPLATE.format(name=self.template.name, problem=p) for p in found]

    def _in_one_variant(self) -> list[Text]:
        return next(filter(None, (list(_faults(variant)) for variant in self.variants)), [])

    def _over_all(self) -> Iterator[Text]:
        if self.mean_draws > MOST_MEAN_DRAWS:
            yield SLOW.format(draws=self.mean_draws, why=self.flaws.most_common(1)[0][0])
        answer, count = self.commonest_answer
        parts = [part for variant in self.variants for part in variant.parts]
        share = max(1 / len(p.options) if p.kind == "choice" else LARGEST_SHARE for p in parts)
        # Four standard deviations: chance alone does not accuse a fair template.
        if count > self.seeds * share + 4 * sqrt(self.seeds * share * (1 - share)):
            yield GUESSABLE.format(answer=answer, count=count, seeds=self.seeds)
        if self.statements < LEAST_VARIETY * self.seeds:
            yield REPETITIVE.format(count=self.statements, seeds=self.seeds)
        if not any(part.wrong or part.options for part in parts):
            yield NO_MISTAKE


def stress(template: Template, seeds: int) -> Stress:
    result = Stress(template, seeds)
    start = process_time()
    for seed in range(seeds):
        try:
            variant, flaws = template.search(seed)
        except Exception as error:  # an author's template may fail in any way
            result.crash = CRASH.format(seed=seed, error=f"{type(error).__name__}: {error}")
            break
        result.variants.append(variant)
        result.flaws.update(flaws)
    result.seconds = process_time() - start
    return result


def exercise_problems(kata: Kata, seeds: int = 20) -> list[Text]:
    """All that is wrong with a kata's exercises, over that many seeds."""
    found = templates(kata)
    return [p for t in found for p in stress(t, seeds).problems] if found else [NO_TEMPLATE]


def _faults(problem: Problem) -> Iterator[Text]:
    parts = problem.parts
    if not all(part.statement and part.working for part in parts):
        yield INCOMPLETE
    blocks = [*problem.story, *(b for part in parts for b in (*part.statement, *part.working))]
    tables = [block for block in blocks if isinstance(block, Table)]
    if any(len(row) != len(table.header) for table in tables for row in table.rows):
        yield RAGGED
    labels = [label for part in parts for label in part.options.values()]
    messages = [mistake.message for part in parts for mistake in part.wrong]
    for text in [*map(words, blocks), *labels, *messages]:
        if side := next(filter(_NOT_PLAIN.search, (text.en, text.fr)), None):
            yield NOT_PLAIN.format(text=side)
