"""The generated formulas by name, in float64 or in one mpmath context."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

import mpmath
import numpy as np

from kolmosym.chisq import ConvergenceError

HIGHEST_GENERATED_ORDER = 2
MOST_DOUBLINGS = 10


class Formulas:
    def __init__(self, context: Any = None) -> None:
        self.context = context

    def __getitem__(self, name: str) -> Callable[..., Any]:
        module = "digits" if self.context else "floats"
        return self._bound(getattr(import_module(f"kolmosym.lda.generated.{module}"), name))

    def term(self, estimator: str, order: int) -> Callable[..., Any]:
        """The coefficient of 1/p**order."""
        if order <= HIGHEST_GENERATED_ORDER:
            return self[f"{estimator}_term{order}"]
        from kolmosym.lda import higher_terms  # which alone needs SymPy

        if order <= higher_terms.HIGHEST_SYMBOLIC_ORDER:
            return self._bound(higher_terms.formula(estimator, order, bool(self.context)))
        at_point = partial(higher_terms.at_point, estimator, order, self.context or mpmath.fp)
        return at_point if self.context else np.vectorize(at_point, otypes=[float])

    def _bound(self, function: Callable[..., Any]) -> Callable[..., Any]:
        return partial(function, mp=self.context) if self.context else function


def to_digits(evaluate: Callable[[Formulas], Any], digits: int, context: Any) -> Any:
    """Raise the working precision until a further rise leaves `digits` digits unchanged."""
    previous = None
    for doubling in range(MOST_DOUBLINGS):
        context.dps = digits + (30 << doubling)
        value = evaluate(Formulas(context))
        if previous is not None and abs(value - previous) <= abs(value) / 10 ** (digits + 2):
            return mpmath.mp.make_mpf(value._mpf_)
        previous = value
    raise ConvergenceError(f"the formula does not settle to {digits} digits")
