"""How kernels are compiled. Importing this module does not import numba."""

import functools
import logging
import sys
import time
from collections.abc import Callable
from types import FunctionType
from typing import Any, ClassVar, Generic, ParamSpec, TypeVar, cast

P = ParamSpec("P")
R = TypeVar("R")

log = logging.getLogger(__name__)

# Interpreting goes on until it has cost a fair share of what loading numba would (about 0.5 s).
_PATIENCE_SECONDS = 0.1


def kernel(function: Callable[P, R], **options: Any) -> Callable[P, R]:
    """Compile on first call, without the GIL, and cache the result on disk."""
    import numba

    from fcarec.kernel_cache import keep_on_disk

    _announce_compilation()
    compiled = numba.njit(**{"nogil": True, "error_model": "numpy", **options})(function)
    keep_on_disk(compiled)
    return cast("Callable[P, R]", compiled)


def inline(function: Callable[P, R]) -> Callable[P, R]:
    """A helper whose body is copied into the kernels that call it."""
    return kernel(function, inline="always")


class tiered(Generic[P, R]):
    """A kernel that is interpreted until compiling it pays.

    A command that answers one query would spend longer loading numba than running the loops
    in Python, while a server or a bulk job needs them compiled. The same source serves both, so
    it must not rely on integer overflow or implicit widening. It may call, by their plain names,
    other `tiered` kernels and `tiered_inline` helpers, from any module.
    """

    targetoptions: ClassVar[dict[str, Any]] = {}
    _interpreted_seconds = 0.0

    def __init__(self, function: Callable[P, R]) -> None:
        self.py_func = function  # numba looks for this name and `targetoptions` in a callee

    @functools.cached_property
    def compiled(self) -> Callable[P, R]:
        return kernel(self.py_func, **self.targetoptions)

    @functools.cached_property
    def interpreted(self) -> Callable[P, R]:
        """The plain function, which calls the plain functions of its helpers."""
        plain = cast("FunctionType", self.py_func)
        used = {name: plain.__globals__.get(name) for name in plain.__code__.co_names}
        helpers = {
            name: each.interpreted for name, each in used.items() if isinstance(each, tiered)
        }
        if not helpers:
            return self.py_func
        names = plain.__globals__ | helpers
        return FunctionType(plain.__code__, names, None, plain.__defaults__, plain.__closure__)

    @property
    def _numba_type_(self) -> object:
        """What numba takes this for, where a compiled kernel calls it."""
        return cast("Any", self.compiled)._numba_type_

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        if _is_compiling():
            return self.compiled(*args, **kwargs)
        start = time.perf_counter()
        result = self.interpreted(*args, **kwargs)
        tiered._interpreted_seconds += time.perf_counter() - start
        return result

    def sized(self, steps: int) -> Callable[P, R]:
        """The form to call for about this many loop steps: a long call is never interpreted."""
        return self.compiled if steps > 1_000_000 or _is_compiling() else self


class tiered_inline(tiered[P, R]):
    """A short helper for `tiered` kernels. Compiled, its body is copied into its callers."""

    targetoptions: ClassVar[dict[str, Any]] = {"inline": "always"}


def _is_compiling() -> bool:
    return tiered._interpreted_seconds > _PATIENCE_SECONDS or "numba" in sys.modules


def prefer_compiled() -> None:
    """Stop interpreting: the caller is about to make many calls."""
    tiered._interpreted_seconds = float("inf")


@functools.cache
def _announce_compilation() -> None:
    from numba.core import event

    class Announcer(event.Listener):  # type: ignore[misc]
        announced = False

        def on_start(self, _: object) -> None:
            if not self.announced:
                self.announced = True
                log.info("Compiling kernels for this machine; this happens once.")

        def on_end(self, _: object) -> None:
            """numba requires the method; only the start is news."""

    event.register("numba:compile", Announcer())
