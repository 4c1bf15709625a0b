"""Runs the float64 kernel over arrays of any size, in chunks and on all cores.

The threads are Python's own and live for one call. Numba's thread pools, depending on which one
it finds, abort the process after a fork or when called from two threads at once.
"""

import math
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numba
import numpy as np

from kolmosym.chisq import kernel
from kolmosym.chisq.arguments import FLOAT_DIGITS, Array
from kolmosym.chisq.quadrature import SCRATCH_SIZE
from kolmosym.chisq.saddle import TERM

# Numbers of one argument in a chunk: some milliseconds of work, and it stays in the cache.
_CHUNK = 2**14

# The cores that this process may use, unless the environment variable of this name says otherwise.
_THREADS: int = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]


def in_chunks(function: Callable[..., Array], shape: tuple[int, ...], *arrays: Array) -> Any:
    """Apply `function` to float64 copies of a few rows of each array, flattened over `shape`."""
    size = math.prod(shape)
    rows = max(1, _CHUNK // max(1, *(math.prod(array.shape[len(shape) :]) for array in arrays)))
    result = np.empty(size)
    starts, lock = iter(range(0, size, rows)), threading.Lock()

    def next_start() -> int | None:
        with lock:
            return next(starts, None)

    def work() -> None:
        for start in iter(next_start, None):
            stop = min(start + rows, size)
            result[start:stop] = function(*(_copy(a, len(shape), start, stop) for a in arrays))

    others = min(math.ceil(size / rows), _THREADS) - 1
    if others < 1:
        work()
        return result.reshape(shape)[()]
    with ThreadPoolExecutor(others) as pool:
        futures = [pool.submit(work) for _ in range(others)]
        try:
            work()
        finally:
            starts = iter(())  # After an error or Ctrl-C, the other threads stop too.
    for future in futures:
        future.result()
    return result.reshape(shape)


def attempt(
    x: Array, excess: Array, weights: Array, df: Array, nc: Array, *, upper: bool, log: bool
) -> tuple[Array, list[int]]:
    """The kernel's value for each row, and the rows that it could not do."""
    out = np.empty(len(x))
    terms, scratch = np.empty(weights.shape[1], TERM), np.empty(SCRATCH_SIZE)
    failed = kernel.fill(out, x, excess, weights, df, nc, upper, log, terms, scratch)
    return out, np.flatnonzero(out == kernel.UNRESOLVED).tolist() if failed else []


def probabilities(
    x: Array, weights: Array, df: Array, nc: Array, *, upper: bool, log: bool
) -> Array:
    """The probability for each row. The rare row beyond float64 is done in higher precision."""
    out, unresolved = attempt(x, np.full(len(x), np.nan), weights, df, nc, upper=upper, log=log)
    for i in unresolved:
        from kolmosym.chisq.precise import probability

        row = (array[i] for array in (x, weights, df, nc))
        out[i] = float(probability(*row, upper=upper, log=log, digits=FLOAT_DIGITS))
    return out


def _copy(array: Array, leading: int, start: int, stop: int) -> Array:
    """Rows start to stop. Slicing `flat` reads a broadcast view without materialising it."""
    row = array.shape[leading:]
    length = math.prod(row)
    flat = array.reshape(-1) if array.flags.c_contiguous else array.flat
    values = flat[start * length : stop * length]
    return values.astype(np.float64).reshape(stop - start, *row)
