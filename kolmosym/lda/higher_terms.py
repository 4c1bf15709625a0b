"""Terms of the expansion beyond the generated ones, derived on first use."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from msgspec.structs import replace as replace_keys
from sympy import Expr

from kolmosym.chisq.arguments import exact
from kolmosym.codegen.lambdify import lambdify
from kolmosym.paper.derivation import Function, load
from kolmosym.paper.derived import derive
from kolmosym.paper.reading import Bindings

# The formula of the next order takes a minute to derive; its value at one point, under a second.
HIGHEST_SYMBOLIC_ORDER = 4


@cache
def formula(estimator: str, order: int, precise: bool) -> Callable[..., Any]:
    return lambdify(derive(_term(estimator, order)), "mpmath" if precise else "numpy")


def at_point(estimator: str, order: int, context: Any, *values: Any) -> Any:
    if any(value != value for value in values):
        return context.nan
    point = tuple(_simplest(value, context) for value in values)
    return context.convert(_exactly(estimator, order, point).evalf(context.dps + 5))


@lru_cache(maxsize=256)
def _exactly(estimator: str, order: int, point: tuple[Fraction, ...]) -> Expr:
    term = _term(estimator, order)
    given = (f"{name} = {value}" for name, value in zip(term.entry.arguments, point, strict=True))
    return term.interpreter(*given).read_latex(term.entry.latex, Bindings()).expr


def _simplest(value: Any, context: Any) -> Fraction:
    """A ratio of counts as it was before rounding, which keeps the algebra small."""
    number = Fraction(exact(value))
    simple = number.limit_denominator(10**9)
    return simple if context.mpf(simple.numerator) / simple.denominator == value else number


@cache
def _term(estimator: str, order: int) -> Function:
    functions = load("zollanvari-genton").functions
    first = next(f for f in functions if f.entry.name == f"{estimator}_term1")
    return replace(first, entry=replace_keys(first.entry, define={"k": str(order)}))
