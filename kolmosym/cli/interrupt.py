"""Ctrl-C ends a command quietly, after the clean-up that its `finally` blocks do."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer
from types import FrameType

INTERRUPTED = 128 + signal.SIGINT
PATIENCE = 2.0  # seconds


@contextmanager
def ending_on_interrupt() -> Iterator[None]:
    """An import or a destructor may swallow a KeyboardInterrupt, or make another error of it.

    So it is raised again until the command has ended, and whatever comes out counts as it.
    """
    owner, pressed = os.getpid(), False

    def interrupt(number: int, frame: FrameType | None) -> None:
        nonlocal pressed
        if os.getpid() == owner:  # a worker is ended by its owner
            pressed = True
            sys.unraisablehook = lambda _: None
            again = Timer(PATIENCE, os.kill, [owner, number])
            again.daemon = True
            again.start()
            raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:  # as it is for a background job
        signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the rest is Python's own clean-up
        if pressed:
            sys.exit(INTERRUPTED)
