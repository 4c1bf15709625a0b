"""The two ways in which exact algebra stops short of an answer."""

from sympy import Expr


class Undecided(Exception):
    """The question is too large, or outside what the engine does.

    `doubt` is an expression whose sign would have let the work go on.
    """

    def __init__(self, reason: str, doubt: Expr | None = None) -> None:
        super().__init__(reason)
        self.doubt = doubt


class Undefined(Undecided):
    """The expression has no real value."""
