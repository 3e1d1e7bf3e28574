"""Running a kata's tests on a student's code, and saying what went wrong.

Import from the modules: `session` needs pytest and sympy, `student` only sympy, and `results`
and `worker` neither.
"""
