"""For whoever writes katas: scaffolding one, and checking a whole course."""

from bayeskata.course import Course, find_course
from bayeskata.language import Refusal, Text

NOT_A_COURSE = Text(
    "{root} has no solutions/ folder. To write katas, start from: bayeskata init DIR --instructor",
    "{root} n’a pas de dossier solutions/. Pour écrire des katas, partez de : "
    "bayeskata init DOSSIER --instructor",
)


def find_authored_course() -> Course:
    course = find_course()
    if not (course.root / "solutions").is_dir():
        raise Refusal(NOT_A_COURSE.format(root=course.root))
    return course
