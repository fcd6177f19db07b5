"""The cores and the memory that this process may use, also in a container or under `ulimit`."""

import ctypes
import math
import os
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

from fcarec.errors import UsageError

_CGROUPS = Path("/sys/fs/cgroup")
_OWN_GROUPS = Path("/proc/self/cgroup")
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # from malloc.h
_SHARE = 0.8  # of the memory; the rest is for Python, its libraries and the system
_BYTES_A_THREAD = 500_000_000  # DuckDB's buffers, and under `ulimit -v` a stack and a heap too


def thread_count() -> int:
    """`FCAREC_THREADS`, else the cores that this process may use and has the memory for."""
    if chosen := os.environ.get("FCAREC_THREADS"):
        if not chosen.isdecimal() or int(chosen) < 1:
            raise UsageError(f"FCAREC_THREADS is {chosen!r}.", "Set it to 1 or more, or unset it.")
        return int(chosen)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    limits = [cores or 1, *_cpu_quotas()]
    if memory := memory_limit():
        limits.append(memory // _BYTES_A_THREAD)
    return max(1, min(limits))


@cache
def memory_limit() -> int | None:
    """The bytes that the work may take, or None where the system does not tell."""
    groups = _limits("", "memory.max") + _limits("memory", "memory.limit_in_bytes")
    limits = [limit for (limit,) in groups]
    if sys.platform != "win32":
        import resource

        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
        given = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
        limits += [limit for limit in given if limit != resource.RLIM_INFINITY]
    return int(min(limits) * _SHARE) if limits else None


@cache
def save_address_space() -> None:
    """Under `ulimit -v`, stop libraries from reserving memory that they will not use.

    The C library would reserve 64 MB for each thread's heap, and keep what large arrays have freed.
    OpenBLAS would reserve 40 MB for each core, and a thread 8 MB for its stack. This has most
    effect before NumPy is imported.
    """
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
            threading.stack_size(2**22)
            with suppress(AttributeError):  # only glibc has these heaps
                ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
                ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2**17)


@cache
def _cpu_quotas() -> list[int]:
    """A quota is so much time in each period. One of 1.5 cores keeps two threads busy."""
    quotas = _limits("", "cpu.max") + _limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us")
    return [math.ceil(quota / period) for quota, period in quotas]


def _limits(controller: str, *files: str) -> list[list[int]]:
    """The numbers in these files, for each control group above this process that sets them.

    Version 2 of control groups has one tree, with no controller's name. Version 1 has a tree each.
    """
    found = []
    for folder in _groups(controller):
        with suppress(OSError, ValueError):  # no such file, or "max"
            numbers = [int(word) for name in files for word in (folder / name).read_text().split()]
            if numbers[0] > 0:
                found.append(numbers)
    return found


def _groups(controller: str) -> list[Path]:
    with suppress(OSError):
        for line in _OWN_GROUPS.read_text(errors="replace").splitlines():
            _, controllers, group = line.split(":", 2)
            if controller in controllers.split(","):
                own = Path(group.lstrip("/"))
                return [_CGROUPS / controller / folder for folder in (own, *own.parents)]
    return []
