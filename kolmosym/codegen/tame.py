"""The mpmath context of the references. Its source also goes into each generated test file."""

from typing import Any

import mpmath


def tame_context() -> Any:
    """mpmath, taking vast arguments as infinite: it would never finish exp(-2**1e9)."""
    mp = mpmath.mp.clone()

    def tamed(function: Any) -> Any:
        def call(*arguments: Any, **options: Any) -> Any:
            *others, x = arguments
            x = x * mp.inf if mp.mag(x) > 500 else x
            return function(*others, x, **options)

        return call

    for name in ("exp", "power", "ncdf", "npdf", "erf", "gamma", "sin", "cos", "tan"):
        setattr(mp, name, tamed(getattr(mp, name)))
    return mp
