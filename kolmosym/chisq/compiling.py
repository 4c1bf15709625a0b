"""How the float64 kernel is compiled: Numba's options, its cache, and the two intrinsics."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

_njit: Any = numba.njit

# Nothing compiled allocates, so reference counting (_nrt) would be pure cost.
_OPTIONS = {"error_model": "numpy", "nogil": True, "_nrt": False, "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Compile a function for other compiled functions to call, in strict IEEE arithmetic."""
    return cast(Function, _njit(function, no_cpython_wrapper=True, **_OPTIONS))


def inlined(function: Function) -> Function:
    """The same, but merged into the caller's loop, so that the loop can use SIMD."""
    return cast(Function, _njit(function, no_cpython_wrapper=True, forceinline=True, **_OPTIONS))


def entry_point(function: Function) -> Function:
    """Compile a function for Python to call, and cache it if any folder can be written."""
    # Numba watches only the function's own file. With the checksum in its name, an edit to a
    # function that it calls cannot leave a stale kernel in use.
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    function.__qualname__ += f"_{zlib.crc32(sources):08x}"
    try:
        return cast(Function, _njit(function, cache=True, **_OPTIONS))
    except RuntimeError:
        return cast(Function, _njit(function, **_OPTIONS))


def _fma(_context: Any, a: Any, b: Any, c: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.fma(*arguments)

    return numba.float64(numba.float64, numba.float64, numba.float64), generate


def _polynomial(_context: Any, x: Any, coefficients: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        x, values = arguments
        *lower, total = (builder.extract_value(values, i) for i in range(coefficients.count))
        for value in reversed(lower):
            product = builder.fmul(total, x, flags=["contract"])
            total = builder.fadd(product, value, flags=["contract"])
        return total

    return numba.float64(numba.float64, coefficients), generate


# a·b + c with one rounding, so that fma(a, b, -a*b) is the rounding error of a*b.
fma: Callable[[float, float, float], float] = cast(Any, intrinsic)(_fma)

# Σ coefficients[k]·x^k, unrolled: an inner loop would keep the outer one from using SIMD.
polynomial: Callable[[float, tuple[float, ...]], float] = cast(Any, intrinsic)(_polynomial)
