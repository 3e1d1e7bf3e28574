"""What the Linux kernel lets a student's process do. None of this needs root or any set-up.

Landlock decides which files it opens, seccomp which system calls it makes, and resource limits
how much it takes. A process applies all three to itself, and cannot undo them.
"""

import ctypes
import errno
import os
import resource
import signal
import struct
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from bayeskata.grading.sandbox.limits import OPEN_FILES, SCRATCH_FILE_SIZE
from bayeskata.grading.sandbox.quota import limit, limit_memory
from bayeskata.grading.sandbox.seccomp import (
    ALLOW,
    EQUAL,
    FAIL,
    LESS,
    LESS_OR_EQUAL,
    MASKED_EQUAL,
    Argument,
    Filter,
)

# From linux/landlock.h and linux/prctl.h.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
WRITE_FILE, READ_FILE, READ_DIR, REMOVE_FILE, MAKE_FILE = 1 << 1, 1 << 2, 1 << 3, 1 << 5, 1 << 8
EVERY_RIGHT = (1 << 13) - 1  # of Linux 5.13; the filter below covers those added since
SET_PDEATHSIG, SET_NO_NEW_PRIVS = 1, 38

SYSTEM = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/share/zoneinfo", "/etc/ld.so.cache")

# Anything else fails: sockets, new processes and threads, signals, chmod, ptrace, io_uring...
SYSTEM_CALLS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 ftruncate
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    getdents64 getcwd chdir unlink unlinkat rename renameat renameat2
    brk mmap munmap mremap mprotect futex
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall setitimer getitimer
    clock_gettime clock_getres gettimeofday time times getrusage
    nanosleep clock_nanosleep select pselect6 poll ppoll
    getpid gettid getuid geteuid getgid getegid getrandom uname sysinfo sched_getaffinity
    exit exit_group
"""

_libc = ctypes.CDLL(None, use_errno=True)


class Confinement:
    """Prepared once, then entered by each fork."""

    def __init__(self, libraries: Iterable[Path], private: Iterable[Path], scratch: Path) -> None:
        self._rules = _call("syscall", CREATE_RULESET, struct.pack("=Q", EVERY_RIGHT), 8, 0)
        roots = {*libraries, *map(Path, SYSTEM), Path(sys.base_prefix, "lib")}
        roots = {root.resolve() for root in roots if root.exists()}
        closed = {path.resolve() for path in (*private, *_installed_copies(roots))}
        for root in roots:
            for path in _all_but(closed, root):
                self._allow(path, READ_FILE | READ_DIR if path.is_dir() else READ_FILE)
        self._allow(Path(os.devnull), READ_FILE | WRITE_FILE)
        self._allow(scratch, READ_DIR | READ_FILE | WRITE_FILE | MAKE_FILE | REMOVE_FILE)
        self._filter = _filter()

    def enter(self) -> None:
        _call("prctl", SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
        Path("/proc/self/oom_score_adj").write_bytes(b"1000")  # the first to go if memory is short
        limit_memory()
        limit(resource.RLIMIT_FSIZE, SCRATCH_FILE_SIZE)
        limit(resource.RLIMIT_NOFILE, OPEN_FILES)
        limit(resource.RLIMIT_CORE, 1)  # unlike 0, this also keeps a crash reporter away
        _call("prctl", SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        _call("syscall", RESTRICT_SELF, self._rules, 0)
        os.close(self._rules)
        self._filter.load()

    def _allow(self, path: Path, rights: int) -> None:
        handle = os.open(path, os.O_PATH)
        try:
            _call("syscall", ADD_RULE, self._rules, 1, struct.pack("=Qi", rights, handle), 0)
        finally:
            os.close(handle)


def _installed_copies(roots: Iterable[Path]) -> Iterator[Path]:
    """An installed bayeskata holds the engine, the tests and the solutions."""
    for root in roots:
        for folder in ("", "*-packages/", "python*/*-packages/"):
            yield from root.glob(f"{folder}bayeskata*")


def _all_but(closed: set[Path], path: Path) -> Iterator[Path]:
    """Landlock only adds rights: a folder with a closed one inside is opened piece by piece."""
    if path in closed:
        return
    if not any(path in secret.parents for secret in closed):
        yield path
        return
    for child in path.iterdir():
        if not child.is_symlink():
            yield from _all_but(closed, child)


def _filter() -> Filter:
    allowed = Filter(FAIL | errno.EACCES)
    for name in SYSTEM_CALLS.split():
        allowed.add(ALLOW, name)
    # Before Linux 6.2, Landlock lets O_TRUNC empty a file that may only be read.
    for mask, flags in ((os.O_TRUNC, 0), (os.O_ACCMODE, os.O_WRONLY), (os.O_ACCMODE, os.O_RDWR)):
        allowed.add(ALLOW, "open", Argument(1, MASKED_EQUAL, mask, flags))
        allowed.add(ALLOW, "openat", Argument(2, MASKED_EQUAL, mask, flags))
    # A descriptor's flags, up to F_SETFL; later commands lock files and signal other processes.
    allowed.add(ALLOW, "fcntl", Argument(1, LESS_OR_EQUAL, 4))
    # Advice from 100 up lets root take pages away from the whole machine.
    allowed.add(ALLOW, "madvise", Argument(2, LESS, 100))
    # Limits can be read, not set.
    allowed.add(ALLOW, "prlimit64", Argument(2, EQUAL, 0))
    return allowed


def _call(function: str, *args: int | bytes) -> int:
    result = _libc[function](*(a if isinstance(a, bytes) else ctypes.c_long(a) for a in args))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return int(result)
