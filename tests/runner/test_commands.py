"""The student's commands, run as processes."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import bayeskata
from bayeskata.runner.worker import Worker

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
