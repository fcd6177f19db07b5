"""What the mining kernels share. Importing this module imports numba."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic
from numpy.typing import NDArray

from fcarec.jit import kernel

P = ParamSpec("P")
R = TypeVar("R")
A = TypeVar("A", bound=NDArray[Any])

Words = NDArray[np.int64]
"""Bitsets. Signed, because numba makes a float of a sum of signed and unsigned numbers."""

Ranks = NDArray[np.uint32]
"""Indices for hot loops. Unsigned, which spares numba its test for a negative index."""

Flag = NDArray[np.uint8]

signed = cast("Callable[[Any], int]", np.int64)
unsigned = cast("Callable[[Any], int]", np.uint64)

ZERO, ONE = signed(0), signed(1)
"""To start what is passed between kernels: for a plain 0, numba compiles the callee once more."""


def _popcount(_context: Any, word: Any) -> Any:
    return word(word), lambda _context, builder, _signature, args: builder.ctpop(args[0])


popcount: Callable[[Any], int] = intrinsic(_popcount)


def _prefetch(_context: Any, array: Any, index: Any) -> Any:
    def lower(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        data = context.make_array(array)(context, builder, args[0]).data
        address = builder.bitcast(builder.gep(data, [args[1]]), cgutils.voidptr_t)
        flags = [cgutils.int32_t(flag) for flag in (0, 3, 1)]  # to read, to keep near, as data
        kind = ir.FunctionType(ir.VoidType(), [address.type, *(flag.type for flag in flags)])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(hint, [address, *flags])

    return types.void(array, types.int64), lower


prefetch: Callable[[Any, Any], None] = intrinsic(_prefetch)
"""Ask the processor for `array[index]` ahead of its use. Any index is harmless."""


def plain(array: A) -> A:
    """The array as contiguous and writeable: numba compiles anew for any other kind."""
    return cast("A", np.require(array, requirements=("C", "W")))


def lean(function: Callable[P, R]) -> Callable[P, R]:
    """A kernel that allocates nothing, so it can go without numba's reference counting."""
    return kernel(function, _nrt=False, no_cfunc_wrapper=True)


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """A lean kernel that only kernels may call. Without an entry from Python it compiles sooner."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return kernel(function, _nrt=False, **options)
