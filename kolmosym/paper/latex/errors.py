"""A formula that cannot be read."""

from collections.abc import Sequence

from sympy import Expr

CONTEXT = 32  # characters shown on each side of the place


class ReadError(Exception):
    """`start` is the place in `source`; an ambiguous formula has its `readings`."""

    def __init__(self, message: str, start: int = 0, readings: Sequence[Expr] = ()) -> None:
        super().__init__(message)
        self.message, self.start, self.readings = message, start, list(readings)
        self.source: str | None = None

    def within(self, source: str) -> "ReadError":
        """Name the text that `start` refers to, unless an inner formula already has."""
        self.source = source if self.source is None else self.source
        return self

    def __str__(self) -> str:
        if not self.source:
            return self.message
        before, after = self.source[: self.start], self.source[self.start :]
        before = ("…" if len(before) > CONTEXT else "") + before[-CONTEXT:]
        after = after[:CONTEXT] + ("…" if len(after) > CONTEXT else "")
        excerpt = " ".join(f"{before}▶{after}".split())
        return f"{self.message}\nat character {self.start + 1}: {excerpt}"
