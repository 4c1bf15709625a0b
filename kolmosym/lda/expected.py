"""The expected error of the rule, and the expectation of each of its estimators."""

from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import Any

import mpmath
import numpy as np

from kolmosym.chisq.arguments import FLOAT_DIGITS, at_each_point, check_digits
from kolmosym.chisq.inner_product import negative_probability
from kolmosym.lda.design import choose, read_design
from kolmosym.lda.formulas import Formulas, to_digits

ESTIMATORS = {
    "true": "true_error",
    "resubstitution": "resubstitution",
    "plug-in": "plug_in",
    "smoothed": "smoothed",
    "leave-one-out": "leave_one_out",
}
METHODS = ("exact", "limit", "redundant", "expansion")
HIGHEST_ORDER = 8  # the next can take minutes at one point
NEGLIGIBLE_DELTA = 1e-25  # changes no float64 result, and its square may underflow


def expected_error(
    estimator: str,
    *,
    n0: Any,
    n1: Any,
    p: Any,
    delta: Any,
    b: Any = None,
    prior: Any = None,
    population: int | None = None,
    method: str = "exact",
    order: int | None = None,
    digits: int | None = None,
) -> Any:
    """The mean over training samples of the true error, or of one of its estimators.

    The classes are N(μ₀, Σ) and N(μ₁, Σ) in `p` dimensions, at the Mahalanobis distance `delta`,
    with `n0` and `n1` training points. All numeric arguments broadcast.

    estimator: "true", "resubstitution", "plug-in", "smoothed" (needs `b`) or "leave-one-out".
    method: "exact"; "limit", as n0, n1 and p grow in proportion; "redundant", the normal
        approximation with the finite-sample mean and variance; or "expansion", the limit plus
        the terms up to 1/p**order.
    prior: the probability of class 0 in the true error. By default it is n0/(n0 + n1), which the
        estimators always use.
    population: 0 or 1, for the error of that class alone.
    digits: return mpmath numbers that are right to so many digits.

    >>> print(f"{expected_error('true', n0=5, n1=8, p=10, delta=2):.10f}")
    0.2301099719
    """
    _check_options(estimator, b, prior, population, method, order)
    check_digits(digits)
    design, shape = read_design(
        digits is not None, n0=n0, n1=n1, p=p, delta=delta, b=b, prior=prior
    )
    error = _Error(ESTIMATORS[estimator], population, method, int(order or 0))
    precisely = partial(_precisely, error, list(design))
    if digits is not None:
        columns = np.broadcast_arrays(*design.values())
        return at_each_point(partial(precisely, mpmath.mp.clone()), digits, shape, *columns)
    design["delta"] = design["delta"] * (design["delta"] > NEGLIGIBLE_DELTA)
    if method != "expansion":
        return np.asarray(error(Formulas(), None, **design))[()]
    with np.errstate(all="ignore"):
        result = np.array(error(Formulas(), None, **design))
    overflowed = np.argwhere(~np.isfinite(result) & np.isfinite(sum(design.values())))
    for index in map(tuple, overflowed):
        point = (np.broadcast_to(array, shape)[index] for array in design.values())
        result[index] = precisely(mpmath.mp.clone(), *point, digits=FLOAT_DIGITS)
    return result[()]


@dataclass(frozen=True)
class _Error:
    name: str
    population: int | None
    method: str
    order: int

    def __call__(
        self,
        formulas: Formulas,
        digits: int | None,
        n0: Any,
        n1: Any,
        p: Any,
        delta: Any,
        b: Any = None,
        prior: Any = None,
    ) -> Any:
        of_first = partial(
            self._first_class, formulas, digits, p, (delta,) if b is None else (delta, b)
        )
        if self.population == 1:
            return of_first(n1, n0)
        if self.population == 0 or self.name == "plug_in":  # which is the same in both classes
            return of_first(n0, n1)
        weights = (n0, n1) if prior is None else (prior, 1 - prior)
        return (weights[0] * of_first(n0, n1) + weights[1] * of_first(n1, n0)) / (
            weights[0] + weights[1]
        )

    def _first_class(
        self,
        formulas: Formulas,
        digits: int | None,
        p: Any,
        rest: tuple[Any, ...],
        n0: Any,
        n1: Any,
    ) -> Any:
        if self.method == "exact":
            moments = formulas[f"{self.name}_moments"](n0, n1, *rest)
            value = negative_probability(p, *moments, digits)  # type: ignore[call-arg]
            return formulas.context.convert(value) if digits else value
        if self.method == "redundant":
            return formulas[f"{self.name}_redundant"](n0, n1, p, *rest)
        # Leave-one-out is the true error with one point fewer, and is best expanded as that.
        name, n0 = ("true_error", n0 - 1) if self.name == "leave_one_out" else (self.name, n0)
        ratios = (p / n0, p / n1, *rest)
        terms = (formulas.term(name, k)(*ratios) / p**k for k in range(1, self.order + 1))
        return sum(terms, formulas[f"{name}_limit"](*ratios))


def _precisely(error: _Error, names: list[str], context: Any, *values: Any, digits: int) -> Any:
    if any(value != value for value in values):
        return mpmath.nan

    def evaluate(formulas: Formulas) -> Any:
        point = dict(zip(names, map(context.convert, values), strict=True))
        return error(formulas, digits + 3, **point)

    if error.method != "exact":
        return to_digits(evaluate, digits, context)
    context.dps = digits + 80  # the moments have no cancellation that this does not cover
    return mpmath.mp.make_mpf(evaluate(Formulas(context))._mpf_)


def _check_options(
    estimator: str, b: Any, prior: Any, population: int | None, method: str, order: int | None
) -> None:
    choose("estimator", estimator, ESTIMATORS)
    choose("method", method, METHODS)
    choose("population", population, (None, 0, 1))
    if (b is None) == (estimator == "smoothed"):
        raise ValueError("b is needed for the smoothed estimator, and applies to no other")
    if prior is not None and (estimator != "true" or population is not None):
        raise ValueError("prior applies only to the true error of both classes together")
    if (order is None) == (method == "expansion"):
        raise ValueError('order is needed for method="expansion", and applies to no other')
    if order is not None and (
        isinstance(order, bool)
        or not isinstance(order, Integral)
        or not 0 <= order <= HIGHEST_ORDER
    ):
        raise ValueError(f"order must be a whole number from 0 to {HIGHEST_ORDER}, not {order!r}")
