"""No step may be solved before a student starts: that stub would publish its solution."""

from collections.abc import Sequence

from bayeskata.course import Kata
from bayeskata.handout.cache import Cache, files_in
from bayeskata.language import Refusal, Text

PASSES = Text(
    "{path} is what students start from, and it already passes: {steps}.",
    "{path} est le fichier de départ des étudiants, et il réussit déjà : {steps}.",
)


def check_stubs(katas: Sequence[Kata], cache: Cache) -> None:
    keys = {kata: cache.key(files_in(kata.folder)) for kata in katas}
    unchecked = [kata for kata in katas if not cache.find(f"stubs/{kata.name}", keys[kata])]
    if not unchecked:
        return
    from bayeskata.runner.session import Judge, in_session  # pytest: not for a cached build
    from bayeskata.runner.student import LocalStudent

    def check(judge: Judge) -> None:
        for kata in unchecked:
            passed = [step.name for step in judge.run(kata, LocalStudent(kata.stub)) if step.passed]
            if passed:
                raise Refusal(PASSES.format(path=kata.stub, steps=", ".join(passed)))
            cache.keep(f"stubs/{kata.name}", keys[kata], True)

    in_session(unchecked, check)
