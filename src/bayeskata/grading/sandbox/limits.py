"""What a student's code may take. The manual's table states the same figures."""

MEMORY = 2**29  # on top of Python and its libraries
LONGEST_REPLY = 8 * 2**20
OPEN_FILES = 64
SCRATCH_FILES = 20
SCRATCH_FILE_SIZE = 2**20

GRACE_SECONDS = 1
HELPED_TIME = 2  # times a call's limit, when earlier steps are answered from outside


def step_seconds(call_seconds: float) -> float:
    """For all the calls of a step together, with room to import a large library."""
    return 10 * call_seconds + 10


def wall_seconds(call_seconds: float) -> float:
    """The backstop: so long that no busy machine comes near it."""
    return 20 * step_seconds(call_seconds)


def judge_seconds(call_seconds: float) -> float:
    """For the tests themselves to look at a step's results."""
    return 2 * call_seconds + 2
