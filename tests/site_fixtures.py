"""The built site and a browser, shared by all the tests."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from filelock import FileLock

from bayeskata.language import Refusal
from bayeskata.views.pdf import find_browser


def mkdocs_build(root, *options, **variables):
    """Run `mkdocs build --strict`; `solutions="none"` sets BAYESKATA_SOLUTIONS."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("BAYESKATA_")}
    env |= {f"BAYESKATA_{name.upper()}": value for name, value in variables.items()}
    return subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", "--strict", *map(str, options)],
        cwd=root,
        env=env | {"LC_ALL": "C.UTF-8", "PYTHONIOENCODING": "utf-8"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128  # with the usual 5, a browser's burst of requests is turned away


@contextmanager
def served(site):
    """The address of a folder on the loopback, under a sub-path."""
    with Server(("127.0.0.1", 0), partial(QuietHandler, directory=site.parent)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}"
        finally:
            server.shutdown()


@pytest.fixture(scope="session")
def site(course, tmp_path_factory):
    """The whole course, built once even if pytest-xdist shares the tests out."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "handout"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "downloads" / "site.zip").exists():
            built = mkdocs_build(course.root, "--site-dir", folder)
            assert built.returncode == 0, built.stdout
    return folder


@pytest.fixture(scope="session")
def site_url(site):
    with served(site) as url:
        yield url


@pytest.fixture(scope="session")
def browser_path():
    try:
        return find_browser()
    except Refusal:
        pytest.skip("Chromium is not installed")


# Not for the session: while Playwright runs, its event loop keeps any other out of the thread.
@pytest.fixture(scope="module")
def chromium(browser_path):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path)
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    """A phone's tab. A console error or a request to another host fails the test."""
    context = chromium.new_context(viewport={"width": 360, "height": 740}, locale="en-GB")
    tab, faults = context.new_page(), []

    def note_message(message):
        # A test's server may stop while the page is still copying the site.
        if message.type == "error" and "net::ERR_CONNECTION" not in message.text:
            faults.append(f"{message.text} {message.location['url']}")

    def refuse(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    tab.on("console", note_message)
    tab.on("pageerror", lambda error: faults.append(str(error)))
    context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), refuse)
    yield tab
    context.close()
    assert not faults
