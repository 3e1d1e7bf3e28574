"""The student's commands, run as processes."""

import json
import os
import pty
import select
import signal
import subprocess
import sys
import tarfile
import termios
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

import bayeskata
from bayeskata.course import Course
from bayeskata.runner.progress import Progress, solved
from bayeskata.runner.session import run_kata
from bayeskata.runner.worker import Worker
from bayeskata.workspace import Workspace

BODY = "    total = evidence(prior, likelihood)\n"
NOT_NORMALISED = (" / total for", " for")


@pytest.fixture
def bayes(workspace):
    return workspace.course.kata(2)


def statuses(line):
    (kata,) = json.loads(line)["katas"]
    return kata["name"], [step["status"] for step in kata["steps"]]


def plain_pytest(*args, cwd):
    command = [sys.executable, "-m", "pytest", *args]
    env = os.environ | {"PYTHONIOENCODING": "utf-8"}
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")


@contextmanager
def watching(workspace):
    command = [sys.executable, "-m", "bayeskata", "watch", "--json"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=workspace.root, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def test_check_gives_json_and_an_exit_status(cli, workspace, bayes, solution):
    bayes.file.write_bytes(solution(*NOT_NORMALISED))
    done = cli("check", "2", "--json", "--lang", "fr", cwd=bayes.folder)
    step = json.loads(done.stdout)["katas"][0]["steps"][2]
    assert (done.returncode, step["status"], step["mistake"]) == (1, "wrong", "not-normalised")
    assert step["message"].startswith("La somme vaut 9/20")

    bayes.file.write_bytes(solution())
    assert cli("check", "bayes_theorem", cwd=workspace.root).returncode == 0
    unknown = cli("check", "77", cwd=workspace.root)
    assert (unknown.returncode, "02_bayes_theorem" in unknown.stderr) == (2, True)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_output_is_plain_and_whole_on_an_old_console(workspace, bayes, solution, encoding):
    bayes.file.write_bytes(solution(*NOT_NORMALISED))
    command = [sys.executable, "-m", "bayeskata", "--lang", "fr"]
    env = os.environ | {"PYTHONIOENCODING": encoding}
    shown = subprocess.run(command, cwd=workspace.root, env=env, capture_output=True).stdout
    title = {"ascii": "Le theoreme de Bayes", "cp1252": "Le théorème de Bayes"}[encoding]
    assert f"{title}  ####------" in shown.decode(encoding)
    assert b"x posterior" in shown
    assert b"\x1b" not in shown


def test_plain_pytest_gives_the_same_diagnosis(workspace, bayes, solution):
    bayes.file.write_bytes(solution(*NOT_NORMALISED))
    for args in ([], ["-x"], ["-k", "posterior_in_paris"]):
        done = plain_pytest(*args, cwd=workspace.root)
        assert done.returncode == 1
        assert "These add up to 9/20, not 1." in done.stdout


def test_a_notebook_gives_the_same_diagnosis():
    def posterior(prior, likelihood):
        return {h: prior[h] * likelihood[h] for h in prior}

    def joint(prior, likelihood):
        return posterior(prior, likelihood)

    diagnosis = bayeskata.diagnose(posterior, lang="fr")
    assert (bool(diagnosis), diagnosis.mistake) == (False, "not-normalised")
    assert "La somme vaut 9/20" in repr(diagnosis)
    assert bayeskata.diagnose(joint)
    with pytest.raises(bayeskata.Refusal, match="No kata has a step named 'len'"):
        bayeskata.diagnose(len)


@pytest.mark.parametrize(
    ("code", "status"),
    [("sum(range(10**15))", "timeout"), ("import os; os.abort()", "error")],
)
def test_fatal_code_costs_only_its_step(bayes, solution, code, status):
    manifest = bayes.folder / "kata.toml"  # only the step that fails has a short limit
    quick = manifest.read_text("utf-8").replace('"screening"\n', '"screening"\nseconds = 0.3\n')
    manifest.write_text(quick, "utf-8")
    source = solution('    prior = {"ill"', f'    {code}\n    prior = {{"ill"')
    source += b"\ndef prevalence_needed(t, d, f): return t * f / (t * f + (1 - t) * d)\n"
    bayes.file.write_bytes(source)
    with Worker() as worker:
        results = list(worker.run(bayes))
    assert [r.status for r in results] == ["passed", "passed", "passed", status, "passed"]
    assert results[3].line == source[: source.index(code.encode())].count(b"\n") + 1


def never_done_with_the_right_result(bayes):
    """A test that stands for sympy, when it never finishes with a result."""
    endless = (
        "def test_evidence_for_ever(kata):\n"
        "    while kata.evidence(AUGUST, CHILLS) == Rational(9, 20):\n"
        "        __import__('time').sleep(600)\n"
    )
    bayes.test_file.write_text(bayes.test_file.read_text("utf-8") + endless, "utf-8")


@pytest.mark.slow
def test_a_result_that_the_tests_never_finish_with_costs_only_its_step(bayes, solution):
    never_done_with_the_right_result(bayes)
    bayes.file.write_bytes(solution())
    with Worker() as worker:
        assert [step.fault for step in worker.run(bayes)] == [None, "unjudged", None, None, None]


def test_a_save_ends_a_search_that_is_stuck_on_one_edit(bayes, solution):
    never_done_with_the_right_result(bayes)
    bayes.file.write_bytes(solution(*STARTS_AT_ONE))
    with Worker() as worker:
        verdict, saved = list(worker.run(bayes))[1], time.monotonic() + 1
        assert worker.locate(bayes, verdict, lambda: time.monotonic() > saved).status == "wrong"
        assert list(worker.run(bayes))[1] == verdict


def test_watch_runs_on_each_save_and_moves_on(workspace, bayes, solution):
    with watching(workspace) as process:
        assert statuses(process.stdout.readline()) == ("bayes_theorem", ["todo"] * 5)
        bayes.file.write_bytes(solution(*NOT_NORMALISED))
        assert statuses(process.stdout.readline())[1][:3] == ["passed", "passed", "wrong"]

        draft = bayes.file.with_suffix(".swp")
        draft.write_bytes(solution())
        draft.replace(bayes.file)
        assert statuses(process.stdout.readline()) == ("bayes_theorem", ["passed"] * 5)
        assert statuses(process.stdout.readline())[0] == "odds_form"


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_ctrl_c_during_a_loop_leaves_no_process(workspace, bayes, solution, tmp_path):
    os.mkfifo(pipe := tmp_path / "pid")
    code = f"    import os; open({str(pipe)!r}, 'w').write(str(os.getpid()))\n    while 1: pass\n"
    bayes.file.write_bytes(solution(BODY, code))
    with watching(workspace) as process:
        worker = Path("/proc", pipe.read_text())
        assert worker.name.isdigit()
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=30)[1] == b""
    assert not worker.exists()


def test_hints_come_one_at_a_time_for_the_step_at_hand(cli, workspace, bayes, solution):
    shown = [cli("hint", cwd=workspace.root).stdout for _ in range(4)]
    assert [text.count("Hint") for text in shown] == [1, 2, 3, 3]
    bayes.file.write_bytes(solution(*NOT_NORMALISED))
    assert "posterior\n\n  Hint 1 of 3" in cli("hint", cwd=workspace.root).stdout
    assert "2 of 5 steps" in cli("list", cwd=workspace.root).stdout


@pytest.mark.parametrize("command", ["--help", "list", "hint"])
def test_light_commands_import_neither_sympy_nor_pandas(cli, workspace, command):
    done = cli(command, cwd=workspace.root, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert (done.returncode, "bayeskata.language" in done.stderr) == (0, True)
    assert "sympy" not in done.stderr
    assert "pandas" not in done.stderr


def test_the_solution_needs_a_pass_or_a_yes(cli, workspace, bayes, solution):
    refused = cli("solution", "2", cwd=workspace.root, input="n\n")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert cli("solution", "2", cwd=workspace.root, input="y\n").stdout == solution().decode()
    bayes.file.write_bytes(solution())
    assert cli("solution", "2", cwd=workspace.root).stdout == solution().decode()


def test_reset_keeps_every_version_of_the_work(cli, workspace, bayes):
    stub = bayes.file.read_bytes()
    for work in (b"first = 1", b"second = 2"):
        bayes.file.write_bytes(work)
        assert cli("reset", "2", cwd=workspace.root).returncode == 0
        assert bayes.file.read_bytes() == stub
    copies = (workspace.root / ".bayeskata/backups").iterdir()
    assert sorted(copy.read_bytes() for copy in copies) == [b"first = 1", b"second = 2"]


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("mistakes.py", b"These add", b"Those add", "Those add"),
        ("test_bayes_theorem.py", b"Rational(8, 25)", b"Rational(9, 25)", "1 of 5 steps"),
    ],
)
def test_an_edit_that_keeps_size_and_date_is_seen(cli, bayes, solution, file, old, new, words):
    bayes.file.write_bytes(solution(*NOT_NORMALISED))
    path, caching = bayes.folder / file, {"PYTHONDONTWRITEBYTECODE": ""}
    assert words not in cli("check", 2, cwd=bayes.folder, env=caching).stdout
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert words in cli("check", 2, cwd=bayes.folder, env=caching).stdout


def test_a_run_given_up_half_way_leaves_nothing_for_the_next(bayes, solution):
    with Worker() as worker:
        assert next(worker.run(bayes)).status == "todo"
        bayes.file.write_bytes(solution())
        assert [result.status for result in worker.run(bayes)] == ["passed"] * 5


def test_a_slip_on_the_command_line_is_explained_in_the_user_s_language(cli):
    done = cli("init", "--lang", "fr")
    assert (done.returncode, "ces arguments sont obligatoires : DIR" in done.stderr) == (2, True)
    assert cli("--version").stdout.startswith("bayeskata 0.")


STARTS_AT_ONE = ("likelihood).values())", "likelihood).values(), 1)")


def test_a_folder_may_have_any_name(cli, workspace, solution, tmp_path):
    root = workspace.root.rename(tmp_path / "[L2] Bayes::$HOME")
    (root / "katas/02_bayes_theorem/bayes_theorem.py").write_bytes(solution(*STARTS_AT_ONE))
    steps = json.loads(cli("check", "2", "--json", cwd=root).stdout)["katas"][0]["steps"]
    assert [step["status"] for step in steps[:2]] == ["passed", "wrong"]
    assert [len(step["suspects"]) for step in steps] == [0, 1, 0, 0, 0]


def test_replay_prints_the_call_and_runs_it_alone(cli, workspace, bayes, solution):
    bayes.file.write_bytes(solution(*STARTS_AT_ONE))
    done = cli("replay", cwd=workspace.root)
    assert done.stdout.endswith("print(evidence(prior, likelihood))\n\n29/20\n")
    debugged = cli("replay", "2", "--pdb", cwd=workspace.root, input="p len(prior) * 111\nq\n")
    assert ("(Pdb) 333" in debugged.stdout, debugged.stderr) == (True, "")
    assert "posterior\n\n  Hint 1" in cli("hint", "2", "posterior", cwd=workspace.root).stdout
    unknown = cli("hint", "2", "posterio", cwd=workspace.root)
    assert (unknown.returncode, "joint, evidence" in unknown.stderr) == (2, True)


def test_a_script_prints_its_diagnosis_and_a_near_name_is_suggested(capsys):
    def posterio(prior, likelihood):
        return prior

    with pytest.raises(bayeskata.Refusal, match="Did you mean `posterior`"):
        bayeskata.diagnose(posterio)
    posterio.__name__ = "posterior"
    assert repr(bayeskata.diagnose(posterio)) in capsys.readouterr().out


def test_tests_that_cannot_load_are_named_and_the_student_is_not_blamed(workspace, bayes, solution):
    bayes.file.write_bytes(solution())
    tests = bayes.test_file.read_bytes()
    bayes.test_file.write_text("import no_such_library")
    done = plain_pytest("--tb=no", "-rN", cwd=workspace.root)
    assert "test_bayes_theorem.py: ModuleNotFoundError: No module named 'no_such" in done.stdout
    with Worker() as worker:
        progress = Progress(workspace, worker)
        verdict = progress.check(bayes).steps[0]
        assert "your file is not the cause: test_bayes_theorem.py, Module" in verdict.message.en
        assert not (workspace.root / ".bayeskata/progress").exists()
        bayes.test_file.write_bytes(tests)
        assert progress.check(bayes).passed


@pytest.mark.parametrize(
    "record",
    ["[]", '{"digest": 1}', '{"hints": []}', '{"hints": {"joint": "x"}}', '{"steps": {"a": 1}}'],
)
def test_a_record_of_the_wrong_shape_is_worked_out_again(workspace, bayes, record):
    (folder := workspace.root / ".bayeskata/progress").mkdir()
    (folder / "bayes_theorem.json").write_text(record)
    progress = Progress(workspace, Worker())
    assert set(progress.statuses(bayes).values()) == {"todo"}
    assert progress.next_hint(bayes, bayes.steps[0], 0) == [0]


def test_the_watch_screen_keeps_the_failure_in_sight_at_80_by_24(workspace, bayes, solution):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    env = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "PYTHONIOENCODING": "utf-8"}
    env = {name: value for name, value in env.items() if name not in ("LINES", "COLUMNS")}

    def screen_with(words):
        """Each page ends with the keys."""
        seen = b""
        while not (words.encode() in (page := seen.split(b"\x1b[2J")[-1]) and b"q quit" in page):
            assert select.select([ours], [], [], 300)[0], seen.decode()
            seen += os.read(ours, 65536)
        lines = page.decode().split("\r\n")
        assert sum(len(line) // 81 + 1 for line in lines) <= 24
        return "\n".join(lines)

    command = [sys.executable, "-m", "bayeskata", "--lang", "en"]
    with subprocess.Popen(
        command, cwd=workspace.root, env=env, stdin=theirs, stdout=theirs
    ) as watch:
        try:
            assert "· joint" in screen_with("0 of 5 steps")
            noisy = solution(*STARTS_AT_ONE).replace(
                b"    return sum(", b"    print('a\\n' * 40)\n    return sum("
            )
            bayes.file.write_bytes(noisy)
            screen_with("One small change")
            for number in range(1, 5):
                os.write(ours, b"h")
                page = screen_with(f"Hint {number} of 4")
                assert all(words in page for words in ("✗ evidence", "29/20", "expected", "│"))
            os.write(ours, b"r")
            screen_with("print(evidence(prior, likelihood))")
            os.write(ours, b"l")
            screen_with("03 ")
            bayes.file.write_bytes(solution(BODY, f"    print('so far', 1)\n{BODY}"))
            assert "· to_odds" in screen_with("0 of")
            os.write(ours, b"q")
            assert watch.wait(300) == 1
        finally:
            watch.kill()
            os.close(ours)
            os.close(theirs)


def test_a_released_workspace_keeps_its_progress_and_gets_the_diagnosis(tmp_path, solution):
    with tarfile.open(Path(__file__).parents[1] / "workspace/made_by_0.1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    old = Workspace(Course(tmp_path / "workspace"))
    progress, bayes = Progress(old, worker=None), old.course.kata(2)  # nothing needs running again
    assert all(solved(kata, progress.statuses(kata)) for kata in old.course.katas[:13])
    bayes.file.write_bytes(solution(*STARTS_AT_ONE))
    [verdict] = run_kata(bayes, steps=["evidence"], search=True).steps
    assert (verdict.expected, len(verdict.suspects)) == ([("", ["9/20"])], 1)
