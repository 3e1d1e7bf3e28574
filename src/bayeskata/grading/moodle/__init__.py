"""What comes from Moodle and goes back to it: the grading worksheet, and the feedback zip."""
