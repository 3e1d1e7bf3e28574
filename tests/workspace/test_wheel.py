import subprocess
import sys
import zipfile


def test_the_wheel_carries_the_whole_course_inside_the_package(cli, course, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=course.root, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "installed")
    tops = {path.name.partition("-")[0] for path in (tmp_path / "installed").iterdir()}
    assert tops == {"bayeskata"}

    def files(folder):
        found = (path for path in (tmp_path / folder).rglob("*") if path.is_file())
        return {path.relative_to(tmp_path / folder): path.read_bytes() for path in found}

    installed = {"PYTHONPATH": str(tmp_path / "installed")}
    for name, options in (("student", []), ("instructor", ["--instructor"])):
        assert cli("init", f"{name}-wheel", *options, cwd=tmp_path, env=installed).returncode == 0
        assert cli("init", name, *options, cwd=tmp_path).returncode == 0
    assert files("student-wheel") == files("student")
    assert files("instructor-wheel").keys() == files("instructor").keys()
    assert (tmp_path / "instructor-wheel/.github/workflows/pages.yml").exists()
