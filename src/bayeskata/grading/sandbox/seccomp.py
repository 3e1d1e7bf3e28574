"""A filter of system calls, compiled by the system's libseccomp. The figures are seccomp.h's."""

import ctypes
import os
from ctypes import c_int, c_uint32, c_uint64, c_void_p

ALLOW = 0x7FFF0000
FAIL = 0x00050000  # or-ed with an errno
LESS, LESS_OR_EQUAL, EQUAL, MASKED_EQUAL = 2, 3, 4, 7


class Argument(ctypes.Structure):
    """A condition: `Argument(1, LESS, 5)`, or `Argument(1, MASKED_EQUAL, mask, value)`."""

    _fields_ = (("place", c_uint32), ("test", c_int), ("first", c_uint64), ("second", c_uint64))


class Filter:
    """A call made for another architecture kills the process."""

    def __init__(self, default: int) -> None:
        self._library = ctypes.CDLL("libseccomp.so.2")
        self._library.seccomp_init.restype = c_void_p
        self._filter = c_void_p(self._library.seccomp_init(c_uint32(default)))
        if not self._filter:
            raise OSError("seccomp_init")

    def add(self, action: int, call: str, *conditions: Argument) -> None:
        """A call that this architecture lacks needs no rule."""
        number = self._library.seccomp_syscall_resolve_name(call.encode())
        if number >= 0:
            array = (Argument * len(conditions))(*conditions)
            add = self._library.seccomp_rule_add_array
            _check(add(self._filter, c_uint32(action), number, len(conditions), array))

    def load(self) -> None:
        _check(self._library.seccomp_load(self._filter))


def _check(result: int) -> None:
    if result < 0:
        raise OSError(-result, os.strerror(-result))
