"""A time limit that the engine checks as it works, and so needs no signal and no other thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import thread_time

_deadline = ContextVar("deadline", default=inf)


class OutOfTime(Exception):
    """Not an Undecided: no step may take it for an answer and go on."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Of processor time, so that a busy machine changes no verdict."""
    token = _deadline.set(min(_deadline.get(), thread_time() + seconds))
    try:
        yield
    finally:
        _deadline.reset(token)


def check_time() -> None:
    if thread_time() > _deadline.get():
        raise OutOfTime
