"""Whether a kata is sound: the stub fails, the solution passes, the mistakes are named."""

import ast
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from bayeskata.authoring.constants import constants_pass, visible_answers
from bayeskata.authoring.imports import import_problems, imported
from bayeskata.authoring.texts import text_problems
from bayeskata.course import Course, Kata, Step
from bayeskata.course.kata import functions
from bayeskata.exercises.stress import exercise_problems
from bayeskata.language import Refusal, Text, joined
from bayeskata.runner.session import Judge, in_session
from bayeskata.runner.student import FunctionStudent, LocalStudent, Reply
from bayeskata.workspace.leaks import copies_in_kata, is_own

RunLesson = Callable[[Path, Course, tuple[str, ...]], object]

SEEDS = range(3)

MISSING = Text("{file} is missing.", "{file} est absent.")
NOT_PYTHON = Text("{file} is not Python: {error}", "{file} n’est pas du Python : {error}")
NO_FUNCTION = Text("{file} has no function `{step}`.", "{file} n’a pas de fonction `{step}`.")
DIFFERS = Text(
    "`{step}` has another signature or docstring in the stub than in the solution.",
    "`{step}` n’a pas la même signature ou la même docstring dans le fichier de départ et dans le "
    "corrigé.",
)
IMPORTS_TOOL = Text(
    "The solution imports {module}; a kata may import only the standard library, sympy, pandas "
    "and bayeskata.given.",
    "Le corrigé importe {module} ; un kata ne peut importer que la bibliothèque standard, sympy, "
    "pandas et bayeskata.given.",
)
STRAY_TEST = Text(
    "{test} belongs to no step: name it test_<step>_<what>.",
    "{test} n’appartient à aucune étape : nommez-le test_<étape>_<quoi>.",
)
NO_TEST = Text(
    "`{step}` has no visible test: name one test_{step}_<what>.",
    "`{step}` n’a aucun test visible : nommez-en un test_{step}_<quoi>.",
)
IMPORTS_STUB = Text(
    "{file} imports {name}. A test takes the argument `kata`, and calls kata.<step>(…).",
    "{file} importe {name}. Un test prend l’argument `kata`, et appelle kata.<étape>(…).",
)
BAD_CALL = Text(
    "{test}, line {line}: it may call only kata.{step}, and without naming the arguments.",
    "{test}, ligne {line} : il ne peut appeler que kata.{step}, et sans nommer les arguments.",
)
IDLE_TEST = Text(
    "{test} never calls the student's function.",
    "{test} n’appelle jamais la fonction de l’étudiant.",
)
STUB_NOT_TODO = Text(
    "On the stub, `{step}` is {status}; its body should be `raise NotImplementedError`.",
    "Dans le fichier de départ, `{step}` donne {status} ; son corps doit être "
    "`raise NotImplementedError`.",
)
SOLUTION_FAILS = Text(
    "The solution fails `{step}` with seed {seed}: {message}",
    "Le corrigé échoue à `{step}` avec la graine {seed} : {message}",
)
ALLOW = Text(
    'If that is meant, give the step `allow = ["bool"]` or `allow = ["float"]` in kata.toml.',
    'Si c’est voulu, ajoutez à l’étape `allow = ["bool"]` ou `allow = ["float"]` dans kata.toml.',
)
CONSTANTS_PASS = Text(
    "`{step}` can be passed by returning the answers of the visible tests. Add a private test, or "
    "one that asks for `rng` and has many possible answers; or give the step `points = 0`.",
    "On peut réussir `{step}` en renvoyant les réponses des tests visibles. Ajoutez un test privé, "
    "ou un test qui demande `rng` et a beaucoup de réponses possibles ; ou mettez `points = 0`.",
)
STRAY_MISTAKE = Text(
    "The mistake {name} is declared for `{step}`, which is not a step.",
    "L’erreur {name} est déclarée pour `{step}`, qui n’est pas une étape.",
)
MISTAKE_PASSES = Text(
    "The mistake {name} passes `{step}`: add a test that it fails, or remove it if it is right.",
    "L’erreur {name} réussit `{step}` : ajoutez un test qui la détecte, ou retirez-la si elle est "
    "juste.",
)
MISTAKE_UNNAMED = Text(
    "The mistake {name} is not recognised with seed {seed}: no input tells it from another "
    "mistake, or it gives no exact result. The student would read: {message}",
    "L’erreur {name} n’est pas reconnue avec la graine {seed} : aucune entrée ne la distingue "
    "d’une autre, ou elle ne donne pas de résultat exact. L’étudiant lirait : {message}",
)


def problems(
    course: Course, kata: Kata, languages: tuple[str, ...], run_lesson: RunLesson | None = None
) -> list[Text]:
    """All that is wrong with a kata; nothing if it is sound."""
    try:
        if found := list(_file_problems(course, kata)):
            return found
        visible = in_session([kata], partial(_visible_answers, course, kata))
        found += in_session([kata], partial(_run_problems, course, kata, visible), private=True)
        found += text_problems(course, kata, languages)
        if (kata.folder / "exercises.py").exists():
            found += exercise_problems(kata)
        if is_own(kata):
            found += copies_in_kata(course, kata)
            if run_lesson and course.lesson(kata).exists() and not found:
                run_lesson(course.lesson(kata), course, languages)
    except Refusal as refusal:
        return [refusal.text]
    return list(dict.fromkeys(found))


def _file_problems(course: Course, kata: Kata) -> Iterator[Text]:
    needed = [kata.file, course.solution(kata), kata.test_file, *kata.private_tests]
    optional = [kata.folder / "mistakes.py", kata.folder / "exercises.py", course.lesson(kata)]
    paths = [*needed, *filter(Path.exists, optional)]
    trees = {path.relative_to(course.root): parsed(path, course) for path in paths}
    stub, solution, *tests = list(trees)[: len(needed)]

    for step in kata.steps:
        found = {file: functions(trees[file]).get(step.name) for file in (stub, solution)}
        yield from (NO_FUNCTION.format(file=f, step=step.name) for f in found if not found[f])
        if len({_interface(function) for function in found.values() if function}) > 1:
            yield DIFFERS.format(step=step.name)
    for module in imported(trees[solution]):
        allowed = module.partition(".")[0] in {*sys.stdlib_module_names, "sympy", "pandas"}
        if not (allowed or module.startswith("bayeskata.given")):
            yield IMPORTS_TOOL.format(module=module)
    for file in trees:
        yield from import_problems(file, trees[file])
    for file in tests:
        yield from _test_problems(kata, file, trees[file])
    tested = set(map(kata.step_of, functions(trees[tests[0]])))
    yield from (NO_TEST.format(step=step.name) for step in kata.steps if step not in tested)


def parsed(path: Path, course: Course) -> ast.Module:
    file = path.relative_to(course.root)
    try:
        return ast.parse(path.read_bytes())
    except FileNotFoundError:
        raise Refusal(MISSING.format(file=file)) from None
    except SyntaxError as error:
        raise Refusal(NOT_PYTHON.format(file=file, error=error)) from None


def _test_problems(kata: Kata, file: Path, tree: ast.Module) -> Iterator[Text]:
    if any(module.partition(".")[0] == kata.name for module in imported(tree)):
        yield IMPORTS_STUB.format(file=file.name, name=kata.name)
    tests = {name: test for name, test in functions(tree).items() if name.startswith("test")}
    for name, test in tests.items():
        if not (step := kata.step_of(name)):
            yield STRAY_TEST.format(test=name)
            continue
        for node in ast.walk(test):
            match node:
                case ast.Call(ast.Attribute(ast.Name("kata"), called), keywords=named):
                    if named or called != step.name:
                        yield BAD_CALL.format(test=name, line=node.lineno, step=step.name)


def _interface(function: ast.FunctionDef) -> tuple[str, str, str | None]:
    returns = ast.dump(function.returns) if function.returns else ""
    return ast.dump(function.args), returns, ast.get_docstring(function)


def _visible_answers(course: Course, kata: Kata, judge: Judge) -> dict[Step, dict[str, Reply]]:
    """For each step that earns points. One with no parameter is done by hand: it is a constant."""
    solution = LocalStudent(course.solution(kata))
    marked = (step for step in kata.steps if step.points and kata.parameters(step))
    return {step: visible_answers(judge, kata, step, solution) for step in marked}


def _run_problems(
    course: Course, kata: Kata, visible: dict[Step, dict[str, Reply]], judge: Judge
) -> list[Text]:
    found = [
        STUB_NOT_TODO.format(step=result.name, status=result.status)
        for result in judge.run(kata, LocalStudent(kata.file))
        if result.status != "todo"
    ]
    for seed in SEEDS:
        for result in judge.run(kata, LocalStudent(course.solution(kata)), seed):
            if not result.passed:
                failure = SOLUTION_FAILS.format(step=result.name, seed=seed, message=result.message)
                inexact = result.status == "inexact"
                # Alone: if it is the tests that are broken, the stub is not to blame.
                return [joined([failure, ALLOW], " ") if inexact else failure]
            trials = judge.trials[kata, kata.step(result.name)]
            found += [IDLE_TEST.format(test=trial.test) for trial in trials if not trial.calls]
    copied = (step for step in visible if constants_pass(judge, kata, step, visible[step]))
    found += [CONSTANTS_PASS.format(step=step.name) for step in copied]
    return [*found, *_mistake_problems(kata, judge)]


def _mistake_problems(kata: Kata, judge: Judge) -> Iterator[Text]:
    for mistake in kata.mistakes:
        names = {"name": mistake.name, "step": mistake.step}
        student = FunctionStudent({mistake.step: mistake.compute})
        for seed in SEEDS:
            result = next(judge.run(kata, student, seed, [mistake.step]), None)
            if result is None:
                yield STRAY_MISTAKE.format(**names)
            elif result.passed:
                yield MISTAKE_PASSES.format(**names)
            elif result.mistake != mistake.name:
                yield MISTAKE_UNNAMED.format(**names, seed=seed, message=result.message)
                break
