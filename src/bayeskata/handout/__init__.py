"""Lessons: running one, and making it a page, a notebook or a chapter of the PDF."""

from pathlib import Path

ASSETS = Path(__file__).parent / "assets"
