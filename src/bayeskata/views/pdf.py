"""Printing a page through the Chrome, Chromium or Edge that is installed."""

import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from bayeskata.language import Refusal, Text
from bayeskata.workspace.leaks import PRIVATE_MARK

COMMANDS = ("chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge", "msedge")
MAC_APPS = ("Google Chrome", "Chromium", "Microsoft Edge")
WINDOWS_APPS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
WINDOWS_FOLDERS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
PATIENCE = 300  # seconds

NO_BROWSER = Text(
    "A PDF needs Chrome, Chromium or Edge, and none was found. Install one, or give its path "
    "with --browser.",
    "Il faut Chrome, Chromium ou Edge pour écrire un PDF, et aucun n’a été trouvé. Installez-en "
    "un, ou indiquez son chemin avec --browser.",
)
NOT_A_PROGRAM = Text("{name} is not a program.", "{name} n’est pas un programme.")
NO_PDF = Text("{browser} wrote no PDF. {said}", "{browser} n’a pas écrit de PDF. {said}")


def find_browser(name: str | None = None) -> str:
    usual = [
        *COMMANDS,
        *(f"/Applications/{app}.app/Contents/MacOS/{app}" for app in MAC_APPS),
        *(f"{os.getenv(folder)}/{app}" for app in WINDOWS_APPS for folder in WINDOWS_FOLDERS),
    ]
    found = next(filter(None, map(shutil.which, [name] if name else usual)), None)
    if not found:
        raise Refusal(NOT_A_PROGRAM.format(name=name) if name else NO_BROWSER)
    return found


def print_page(browser: str, html: bytes, files: Mapping[str, bytes | Path], pdf: Path) -> None:
    """`files` are those that the page refers to. An old PDF stays until the new one is whole."""
    # Beside the PDF, since a browser installed as a snap cannot see the temporary folder.
    with TemporaryDirectory(prefix="printing-", dir=pdf.parent, ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        page, draft = folder / "page.html", folder / "page.pdf"
        page.write_bytes(html)
        for address, file in files.items():
            (folder / address).write_bytes(file.read_bytes() if isinstance(file, Path) else file)
        # Chromium refuses to start as root, as in a container, with its sandbox on.
        as_root = hasattr(os, "geteuid") and os.geteuid() == 0
        command = [
            browser,
            "--headless",
            *["--no-sandbox"] * as_root,
            "--disable-background-networking",
            "--no-pdf-header-footer",
            "--generate-pdf-document-outline",
            f"--user-data-dir={folder / 'profile'}",
            f"--print-to-pdf={draft}",
            page.as_uri(),
        ]
        try:
            said = subprocess.run(command, capture_output=True, timeout=PATIENCE).stderr
        except subprocess.TimeoutExpired as error:
            said = str(error).encode()
        if not draft.exists():
            raise Refusal(NO_PDF.format(browser=browser, said=said[-400:].decode(errors="replace")))
        if PRIVATE_MARK in html:
            with draft.open("ab") as end:
                end.write(b"\n%" + PRIVATE_MARK + b"\n")  # a comment
        draft.replace(pdf)
