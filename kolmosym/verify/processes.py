"""Worker processes that end with the block that started them, also after Ctrl-C."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import Pool, pool
from typing import TypeVar

T = TypeVar("T")


def workers_of(count: int) -> pool.Pool:
    # Ctrl-C is for this process, which then ends the others as it leaves the block.
    return Pool(count, signal.signal, (signal.SIGINT, signal.SIG_IGN))


@contextmanager
def aside(work: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """A way to get the result of `work`, which another process does meanwhile."""
    with workers_of(1) as other:
        yield other.apply_async(work).get
