"""Finding the katas and their texts. Nothing here imports sympy."""

from bayeskata.course.catalogue import Course, built_in_course, find_course
from bayeskata.course.kata import Kata
from bayeskata.course.manifest import Step
from bayeskata.course.mistakes import Mistake, mistake

__all__ = ["Course", "Kata", "Mistake", "Step", "built_in_course", "find_course", "mistake"]
