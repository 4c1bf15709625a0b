"""The amount of smoothing at which smoothed resubstitution is unbiased."""

from functools import partial
from typing import Any

import mpmath
import numpy as np

from kolmosym.chisq import ConvergenceError
from kolmosym.chisq.arguments import FLOAT_DIGITS, Array
from kolmosym.lda.design import choose, read_design
from kolmosym.lda.expected import expected_error
from kolmosym.lda.formulas import Formulas, to_digits

# Error rates closer than this, relatively, cannot be told apart in float64.
RESOLUTION = 1e-12
SMALLEST_ERROR = 1e-300
# The closed form is √(x - 1) for a ratio x; outside these, float64 keeps too few digits of it.
WELL_CONDITIONED = (0.05, 1e3)

NO_ROOT = "no b removes the bias at {}: "
TOO_HIGH = "the true error is {:.6g}, and smoothing only brings the estimator towards 1/2"
TOO_LOW = "the true error is already below resubstitution's, which smoothing only raises"


def optimal_smoothing(
    *, n0: Any, n1: Any, p: Any, delta: Any, prior: Any = None, method: str = "exact"
) -> Any:
    """The b at which the smoothed estimator has the expectation of the true error.

    The arguments are those of `expected_error`, and broadcast. "exact" removes the bias at these
    sample sizes. "limit" removes it in the Kolmogorov limit, by a closed form that is (3.17) of
    Zollanvari and Genton when n0 = n1. A ValueError says why where no b removes it.

    >>> print(f"{optimal_smoothing(n0=10, n1=40, p=50, delta=2):.10f}")
    1.5257507723
    """
    choose("method", method, ("exact", "limit"))
    given, shape = read_design(False, n0=n0, n1=n1, p=p, delta=delta, prior=prior)
    arrays = np.broadcast_arrays(*given.values())
    known = ~np.any([np.isnan(array) for array in arrays], axis=0)
    design: dict[str, Any] = {name: a[known] for name, a in zip(given, arrays, strict=True)}
    share = design.pop("prior", None)

    # As b grows from 0, the estimator's mean rises from that of resubstitution towards 1/2.
    target = expected_error("true", **design, prior=share, method=method)
    floor = expected_error("resubstitution", **design, method=method)
    for index in np.flatnonzero(target >= 0.5 - RESOLUTION)[:1]:
        raise ValueError(NO_ROOT.format(_where(design, index)) + TOO_HIGH.format(target[index]))
    for index in np.flatnonzero(target < floor * (1 - RESOLUTION))[:1]:
        raise ValueError(NO_ROOT.format(_where(design, index)) + TOO_LOW)

    result = np.full(shape, np.nan)
    exact = method == "exact"
    result[known] = _root(design, target, floor) if exact else _closed_form(design, share, target)
    return result[()]


def _root(design: dict[str, Any], target: Array, floor: Array) -> Array:
    from scipy.optimize.elementwise import find_root
    from scipy.special import ndtri

    for index in np.flatnonzero(target < SMALLEST_ERROR)[:1]:
        where = _where(design, index)
        raise ValueError(f'the true error underflows at {where}; use method="limit"')

    # In the limit the estimator's normal score is proportional to 1/√(1 + b²), so in these
    # coordinates the function is nearly a straight line.
    def excess(shrink: Array, score: Array, *columns: Array) -> Any:
        at: dict[str, Any] = dict(zip(design, columns, strict=True))
        mean = expected_error("smoothed", **at, b=_smoothing(shrink))
        return ndtri(np.maximum(mean, SMALLEST_ERROR / 2)) - score  # it underflows if p ≫ n

    found = find_root(
        excess,
        (1e-18, 1.0),
        args=(ndtri(target), *design.values()),
        tolerances={"xrtol": 1e-14, "fatol": 1e-14},
    )
    unsmoothed = target <= floor * (1 + RESOLUTION)
    if not np.all(found.success | unsmoothed):
        raise ConvergenceError("the search for the optimal smoothing did not converge")
    return np.where(unsmoothed, 0.0, _smoothing(found.x))


def _smoothing(shrink: Array) -> Any:
    """b, from 1/√(1 + b²)."""
    return np.sqrt((1 - shrink) * (1 + shrink)) / shrink


def _closed_form(design: dict[str, Any], prior: Array | None, target: Array) -> Any:
    columns = [*design.values(), *([] if prior is None else [prior])]
    with np.errstate(all="ignore"):
        b = _in_the_limit(Formulas(), *columns)
    low, high = WELL_CONDITIONED
    delicate = np.flatnonzero(~((b > low) & (b < high) & (target > SMALLEST_ERROR)))
    context = mpmath.mp.clone() if len(delicate) else None
    for index in delicate:
        square = to_digits(partial(_square, [c[index] for c in columns]), FLOAT_DIGITS, context)
        if square < 0:
            raise ValueError(NO_ROOT.format(_where(design, index)) + TOO_LOW)
        b[index] = float(square) ** 0.5
    return b


def _in_the_limit(
    formulas: Formulas, n0: Any, n1: Any, p: Any, delta: Any, prior: Any = None
) -> Any:
    if prior is None:  # the classes may change places, and 1 - share must not cancel
        n0, n1 = np.minimum(n0, n1), np.maximum(n0, n1)
    share = n0 / (n0 + n1) if prior is None else prior
    return formulas["b_opt_unbalanced"](p / n0, p / n1, delta, share)


def _square(row: list[float], formulas: Formulas) -> Any:
    """b², which is real even where b is not."""
    return (_in_the_limit(formulas, *map(formulas.context.mpf, row)) ** 2).real


def _where(design: dict[str, Any], index: np.intp) -> str:
    return ", ".join(f"{name} = {values[index]:g}" for name, values in design.items())
