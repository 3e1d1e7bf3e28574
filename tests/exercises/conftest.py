from exam_fixtures import exam, own_course

__all__ = ["exam", "own_course"]
