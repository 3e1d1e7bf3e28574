import io
import sys
from zipfile import ZIP_DEFLATED, ZipFile

import pytest


@pytest.fixture(scope="session")
def needs_sandbox():
    if sys.platform != "linux":
        pytest.skip("the sandbox needs Linux")
    import ctypes

    if ctypes.CDLL(None).syscall(444, 0, 0, 1) < 1:
        pytest.skip("this kernel has no Landlock")


@pytest.fixture(scope="session")
def zipped():
    def pack(files, method=ZIP_DEFLATED):
        buffer = io.BytesIO()
        with ZipFile(buffer, "w", method) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return buffer.getvalue()

    return pack


@pytest.fixture(scope="session")
def written():
    def write(folder, files):
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder

    return write


@pytest.fixture(scope="session")
def kata(course):
    return course.kata("bayes_theorem")


@pytest.fixture(scope="session")
def solution(course, kata):
    return course.solution(kata).read_text("utf-8")
