"""A time limit that the engine checks as it works, and so needs no signal and no other thread."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from inspect import CO_GENERATOR
from math import inf
from time import monotonic, thread_time
from types import FrameType


@dataclass
class _Budget:
    deadline: float  # in processor time
    safe_until: float = 0  # on the wall clock, which is never slower and is far cheaper to read


_budget = ContextVar("budget", default=_Budget(inf, inf))  # noqa: B039  (it is never changed)


class OutOfTime(Exception):
    """Not an Undecided: no step may take it for an answer and go on."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Of processor time, so that a busy machine changes no verdict."""
    token = _budget.set(_Budget(min(_budget.get().deadline, thread_time() + seconds)))
    try:
        yield
    finally:
        _budget.reset(token)


def check_time() -> None:
    budget, now = _budget.get(), monotonic()
    if now > budget.safe_until:
        if (left := budget.deadline - thread_time()) < 0:
            raise OutOfTime
        budget.safe_until = now + left


@contextmanager
def watched() -> Iterator[None]:
    """Checks the time at every call, for a SymPy algorithm that knows nothing of the limit."""

    def on_call(frame: FrameType, event: str, argument: object) -> None:
        # A generator may be entered only to be closed, and an error there is ignored.
        if not frame.f_code.co_flags & CO_GENERATOR:
            check_time()

    outer = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(outer)
