"""Estimates of the error of the rule that two samples train, for a known covariance."""

import math
from numbers import Real
from typing import Any

import numpy as np

from kolmosym.chisq.arguments import Array
from kolmosym.lda.data import check_rows, read_covariance, read_samples, square_root
from kolmosym.lda.design import LARGEST, choose, read_design
from kolmosym.lda.expected import expected_error
from kolmosym.lda.formulas import Formulas
from kolmosym.lda.smoothing import RESOLUTION

ESTIMATORS = ("smoothed", "resubstitution", "plug-in", "leave-one-out")


def estimate_error(
    x0: Any, x1: Any, covariance: Any, estimator: str = "smoothed", b: float | None = None
) -> float:
    """The estimated error rate, with the classes weighted by their shares of the rows.

    x0, x1: arrays or data frames, with a row for each observation.
    covariance: the known covariance of both classes: a matrix, its diagonal, or one variance.
    estimator: "smoothed", "resubstitution", "plug-in" or "leave-one-out".
    b: the smoothing. By default `estimated_smoothing` chooses it from the data.

    >>> estimate_error([0, 1, 3], [2, 4, 5], 1, "resubstitution")
    0.3333333333333333
    """
    from scipy.linalg import norm
    from scipy.special import ndtr

    choose("estimator", estimator, ESTIMATORS)
    if b is not None and estimator != "smoothed":
        raise ValueError("b applies only to the smoothed estimator")
    if b is not None and not (isinstance(b, Real) and b >= 0):
        raise ValueError(f"b must be one number, at least 0, not {b!r}")
    x0, x1, columns = read_samples(x0=x0, x1=x1)
    check_rows("x0", x0, 2)
    check_rows("x1", x1, 2)
    root = square_root("covariance", read_covariance(covariance, columns), columns)

    (n0, p), n1 = x0.shape, len(x1)
    mean0, mean1 = x0.mean(axis=0), x1.mean(axis=0)
    difference = _solved(root, mean0 - mean1)
    distance = float(norm(difference))  # which, unlike NumPy's, cannot underflow
    if estimator == "plug-in":
        return float(ndtr(-distance / 2))

    # Anderson's W, with the sign that is positive on the point's own side. Its unit is near the
    # distance, so that it stays in range, and a power of 2, so that ties stay ties.
    unit = math.ldexp(1, math.frexp(distance)[1])
    centre, coefficients = (mean0 + mean1) / 2, _solved(root, difference / unit, transposed=True)
    margins = [(x0 - centre) @ coefficients, (centre - x1) @ coefficients]
    if estimator == "leave-one-out":
        margins[0] -= _pull(root, x0 - mean0, unit)
        margins[1] -= _pull(root, x1 - mean1, unit)
    if estimator == "smoothed" and b is None:
        b = estimated_smoothing(min(distance, LARGEST), n0=n0, n1=n1, p=p)
    if not b:
        return float(np.mean(np.concatenate([margins[0] <= 0, margins[1] < 0])))
    if distance == 0:
        return 0.5
    with np.errstate(over="ignore"):
        return float(np.mean(ndtr(-np.concatenate(margins) * (unit / distance) / float(b))))


def estimated_smoothing(distance: Any, *, n0: Any, n1: Any, p: Any) -> Any:
    """The default b, from the Mahalanobis distance δ̂ between the sample means.

    It is the limit's optimal smoothing at the unbiased δ̂² − p/n0 − p/n1. That can be negative,
    so it is held above 2δ̂²/(p + 2). docs/data.md compares this with the other choices.
    """
    design, _ = read_design(False, n0=n0, n1=n1, p=p, distance=distance)
    n0, n1, p, square = design["n0"], design["n1"], design["p"], design["distance"] ** 2
    return smoothing_at(np.maximum(square - p / n0 - p / n1, 2 * square / (p + 2)), n0, n1, p)


def smoothing_at(square: Any, n0: Any, n1: Any, p: Any) -> Any:
    """The limit's optimal smoothing at δ² = `square`, with a value wherever an estimate needs one.

    It is infinite where the true error is 1/2, and 0 where that error or b is lost to rounding.
    """
    delta = np.sqrt(square)
    true = expected_error("true", n0=n0, n1=n1, p=p, delta=delta, method="limit")
    with np.errstate(all="ignore"):
        b = Formulas()["b_opt_unbalanced"](p / n0, p / n1, delta, n0 / (n0 + n1))
    return np.select([true >= 0.5 - RESOLUTION, np.isnan(b) & (true >= 0)], [np.inf, 0.0], b)[()]


def _pull(root: Array, residuals: Array, unit: float) -> Any:
    """How far each point moves its own margin by being in the sample.

    Twice the margin is the squared distance to the other mean less that to the point's own, and
    leaving the point out stretches the latter by n/(n − 1).
    """
    count, whitened = len(residuals), _solved(root, residuals) / math.sqrt(unit)
    return np.einsum("ij,ij->i", whitened, whitened) * (count - 0.5) / (count - 1) ** 2


def _solved(root: Array, rows: Array, transposed: bool = False) -> Any:
    if root.ndim == 1:
        return rows / root
    from scipy.linalg import solve_triangular

    trans: Any = int(transposed)
    return solve_triangular(root, rows.T, trans=trans, lower=True, check_finite=False).T
