"""The public functions: they read their arguments, and choose float64 or many digits."""

from functools import partial
from typing import Any

from kolmosym.chisq.arguments import (
    at_each_point,
    check_digits,
    common_shape,
    fit_float64,
    read,
    spread,
)


def cdf(x: Any, weights: Any, df: Any, nc: Any = 0, digits: int | None = None) -> Any:
    """P(Q ≤ x), for Q = Σ weights[j] · χ²(df[j], nc[j]) with independent terms.

    Terms lie along the last axis of `weights`, `df` and `nc`; the other axes broadcast with `x`.
    Weights are finite and of either sign, df ≥ 1, and nc ≥ 0 is the sum of the squared means.

    The result is float64, with a relative error below 1e-11 down to 1e-300. With `digits` it is an
    mpmath number right to that many digits. Arguments are never rounded: strings, fractions and
    large integers are read exactly, at a cost of milliseconds a point.

    Raises ValueError outside the domain, and ConvergenceError rather than lose accuracy.

    >>> print(f"{cdf(0, [1, -3], df=2):.10f}")
    0.7500000000
    >>> import mpmath
    >>> mpmath.nstr(cdf(3, 1, df=2, digits=25), 25)  # 1 - exp(-3/2)
    '0.7768698398515701710667195'
    """
    return _evaluate(x, weights, df, nc, digits, upper=False, log=False)


def sf(x: Any, weights: Any, df: Any, nc: Any = 0, digits: int | None = None) -> Any:
    """P(Q > x), accurate where 1 - cdf is not. The arguments are those of `cdf`.

    >>> print(f"{sf(200, [1, 2, 3], df=1):.9e}")
    6.954121948e-16
    """
    return _evaluate(x, weights, df, nc, digits, upper=True, log=False)


def logcdf(x: Any, weights: Any, df: Any, nc: Any = 0, digits: int | None = None) -> Any:
    """log P(Q ≤ x), accurate also where `cdf` rounds to 0 or 1. The arguments are those of `cdf`.

    >>> print(f"{logcdf(1e4, 1, df=1, nc=1e5):.5f}")
    -23383.51869
    """
    return _evaluate(x, weights, df, nc, digits, upper=False, log=True)


def logsf(x: Any, weights: Any, df: Any, nc: Any = 0, digits: int | None = None) -> Any:
    """log P(Q > x), accurate also where `sf` rounds to 0 or 1. The arguments are those of `cdf`.

    >>> print(f"{logsf(1e6, 1, df=2):.4f}")
    -500000.0000
    """
    return _evaluate(x, weights, df, nc, digits, upper=True, log=True)


def _evaluate(
    x: Any, weights: Any, df: Any, nc: Any, digits: int | None, *, upper: bool, log: bool
) -> Any:
    check_digits(digits)
    exactly = digits is not None
    x = read("x", x, exactly=exactly, finite=False)
    weights = read("weights", weights, exactly=exactly)
    df = read("df", df, exactly=exactly, minimum=1)
    nc = read("nc", nc, exactly=exactly, minimum=0)
    *leading, count = common_shape(weights=weights.shape, df=df.shape, nc=nc.shape) or (1,)
    shape = common_shape(x=x.shape, **{"weights, df and nc without the last axis": tuple(leading)})
    x = spread(x, shape)
    terms = [spread(array, (*shape, count)) for array in (weights, df, nc)]

    # Each route is imported on first use: Numba alone takes a third of a second.
    if digits is None and fit_float64(x, *terms):
        from kolmosym.chisq import batch

        return batch.in_chunks(partial(batch.probabilities, upper=upper, log=log), shape, x, *terms)
    from kolmosym.chisq import precise

    point = partial(precise.probability, upper=upper, log=log)
    return at_each_point(point, digits, shape, x, *terms)
