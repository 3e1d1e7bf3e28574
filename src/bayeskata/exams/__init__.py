"""Exams: sheets drawn from a seed, their key, and a question bank for Moodle."""
