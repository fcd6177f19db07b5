"""Keeps compiled kernels on disk, under a digest of all that went into them. This imports numba.

numba's own cache looks only at a kernel's file, so it would serve old code after a callee or a
constant in another file has changed. It also lets an unreadable cache file end the program.
"""

import hashlib
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.runtime import rtsys

_LIBRARIES = ("numba", "numpy", "math", "builtins")  # numba keys its cache on its own version


def keep_on_disk(dispatcher: Any) -> None:
    """What `cache=True` does, but with this cache. With no writable folder, nothing is kept."""
    with suppress(RuntimeError):
        dispatcher._cache = _Cache(dispatcher)


class _Cache(FunctionCache):  # type: ignore[misc]
    def __init__(self, dispatcher: Any) -> None:
        super().__init__(dispatcher.py_func)
        self._dispatcher = dispatcher
        function = dispatcher.py_func
        name = f"{function.__module__}.{function.__name__}"
        self._prefix = f"{name}.{sys.implementation.cache_tag}-"

    @cached_property
    def _digest(self) -> str:
        """Taken at the first call, when all the names that the kernel uses are defined."""
        text = "\n".join(_ingredients(self._dispatcher, set()))
        return hashlib.sha256(text.encode()).hexdigest()[:20]

    def load_overload(self, signature: Any, context: Any) -> Any:
        name = self._prefix + self._digest
        self._cache_file = IndexDataCacheFile(self.cache_path, name, self._digest)
        # numba would first import all that it needs to compile, SciPy's BLAS included, which is
        # a quarter of a small build. Code that is compiled already needs only the runtime.
        rtsys.initialize(context)
        try:
            return self._load_overload(signature, context)
        except Exception:  # noqa: BLE001 - a damaged pickle can raise anything
            self._remove(current=True)
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        self._remove(current=False)
        with suppress(OSError):  # the kernel works all the same, and is compiled again next time
            super().save_overload(signature, compiled)

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        """A named tuple whose fields were reordered is another type of the same name."""
        return super()._index_key(signature, codegen), tuple(_fields(signature))

    def _remove(self, *, current: bool) -> None:
        """Remove this kernel's files: those of its present digest, or those of earlier ones."""
        with suppress(OSError):
            for file in Path(self.cache_path).glob(f"{self._prefix}*.nb[ic]"):
                if (self._digest in file.name) == current:
                    file.unlink()


def _fields(types: Any) -> Iterator[str]:
    for each in getattr(types, "args", types):
        yield from getattr(each, "fields", ())
        yield from _fields(getattr(each, "types", ()))


def _ingredients(value: Any, seen: set[int]) -> Iterator[str]:
    """Describes a kernel's code and options, and then each function and constant that it names."""
    if function := getattr(value, "py_func", None) or getattr(value, "_defn", None):
        yield repr(sorted(getattr(value, "targetoptions", {}).items()))
        yield from _ingredients(function, seen)
    elif isinstance(value, FunctionType) and not _is_library(value.__module__):
        if id(value) not in seen:
            seen.add(id(value))
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            for part in (value.__code__, value.__defaults__, *cells, *_named(value)):
                yield from _ingredients(part, seen)
    elif isinstance(value, CodeType):
        yield repr((value.co_code, value.co_names, value.co_varnames, value.co_argcount))
        yield from _ingredients(value.co_consts, seen)
    elif isinstance(value, tuple):
        yield repr((len(value), getattr(value, "_fields", ())))
        for part in value:
            yield from _ingredients(part, seen)
    elif isinstance(value, np.ndarray):
        yield repr((value.dtype, value.shape, value.tobytes()))
    elif callable(value) or isinstance(value, ModuleType):
        record = getattr(value, "_fields", ()), getattr(value, "_field_defaults", ())
        yield repr((getattr(value, "__name__", ""), record))
    else:
        yield repr(sorted(map(repr, value)) if isinstance(value, frozenset) else value)


def _named(function: FunctionType) -> list[Any]:
    """The globals that a function may read, also through a module's name."""
    names = sorted(set(_names(function.__code__)))
    found = [function.__globals__[name] for name in names if name in function.__globals__]
    for module in found:  # grows, for a module within a module
        if isinstance(module, ModuleType) and not _is_library(module.__name__):
            inner = (vars(module)[name] for name in names if name in vars(module))
            found += [value for value in inner if all(value is not each for each in found)]
    return found


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES
