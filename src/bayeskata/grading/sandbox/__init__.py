"""Running a student's file in another process, which can do nothing but answer calls."""
