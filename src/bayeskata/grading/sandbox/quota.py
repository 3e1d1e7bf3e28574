"""Resource limits that a Linux process sets on itself."""

import resource
from pathlib import Path

from bayeskata.grading.sandbox.limits import MEMORY


def limit(kind: int, most: int) -> None:
    _, hard = resource.getrlimit(kind)
    most = most if hard == resource.RLIM_INFINITY else min(most, hard)
    resource.setrlimit(kind, (most, most))


def limit_memory() -> None:
    pages = int(Path("/proc/self/statm").read_bytes().split()[0])
    limit(resource.RLIMIT_AS, pages * resource.getpagesize() + MEMORY)
