"""The chance that the inner product of two isotropic Gaussian vectors is negative.

With A = U/σu and B = V/σv, UᵀV = σuσv(|A + B|² - |A - B|²)/4, and A + B is independent of A - B.
So UᵀV = λ₊χ²(p, ν₊) + λ₋χ²(p, ν₋), which the general routine evaluates. But when ν is large,
the mean of that sum is a small difference of large numbers, and rounding λ and ν ruins it. The
routine is therefore also given the mean itself, p·cov + uv. Nothing else is sensitive to rounding.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from kolmosym.chisq.arguments import (
    FLOAT_DIGITS,
    Array,
    at_each_point,
    check_digits,
    common_shape,
    exact,
    fit_float64,
    read,
    spread,
)

# Moments that were rounded on their way here may break the Cauchy-Schwarz inequality by this much.
_SLACK = 1e-14

# Products of four moments between 1/_RANGE and _RANGE, and their rounding errors, fit in float64.
_RANGE = 1e60


def negative_probability(
    dimension: Any,
    var_u: Any,
    var_v: Any,
    cov: Any,
    uu: Any,
    vv: Any,
    uv: Any,
    digits: int | None = None,
) -> Any:
    """P(UᵀV < 0), for jointly Gaussian vectors U and V of the given dimension.

    Cov(U) = var_u·I, Cov(V) = var_v·I and Cov(U, V) = cov·I, with positive variances. The means
    enter through uu = |EU|², vv = |EV|² and uv = EUᵀEV. All arguments broadcast; the accuracy and
    `digits` are as for `chisq.cdf`.

    >>> print(f"{negative_probability(1, 1, 1, 0.5, 0, 0, 0):.10f}")  # arccos(1/2)/π
    0.3333333333
    """
    check_digits(digits)
    take = partial(read, exactly=digits is not None)
    arguments = {
        "dimension": take("dimension", dimension, minimum=1),
        "var_u": take("var_u", var_u, minimum=0),
        "var_v": take("var_v", var_v, minimum=0),
        "cov": take("cov", cov),
        "uu": take("uu", uu, minimum=0),
        "vv": take("vv", vv, minimum=0),
        "uv": take("uv", uv),
    }
    shape = common_shape(**{name: array.shape for name, array in arguments.items()})
    arrays = [spread(array, shape) for array in arguments.values()]
    if digits is None and fit_float64(*arrays):
        from kolmosym.chisq import batch

        return batch.in_chunks(_in_float64, shape, *arrays)
    return at_each_point(_precisely, digits, shape, *arrays)


def _decompose(
    moments: Any, sqrt: Callable[[Any], Any], cross: Callable[[Any, Any, Any, Any], Any]
) -> tuple[Any, list[Any], list[Any]]:
    """x, weights and nc with UᵀV = Q - x, given sqrt and cross(a, b, c, d) = ab - cd.

    Of each pair, the member that would cancel comes from the other and their product. Conditions
    are written as factors, so that the same lines serve fractions and arrays.
    """
    var_u, var_v, cov, uu, vv, uv = moments
    scale = sqrt(var_u * var_v)
    determinant = cross(var_u, var_v, cov, cov)
    heavy = (scale + abs(cov)) / 2
    light = (determinant > 0) * determinant / (4 * heavy)
    plus, minus = _ordered(heavy, light, cov)

    # λ±ν± = ±σuσv|EA ± EB|²/4.
    long = uu * var_v + vv * var_u + 2 * abs(uv) * scale
    product = cross(uu, var_v, vv, var_u) ** 2 + 4 * var_u * var_v * cross(uu, vv, uv, uv)
    short = (product > 0) * product / (long + (long == 0))
    shift_plus, shift_minus = _ordered(long / (4 * scale), short / (4 * scale), uv)

    # When U and V are perfectly correlated, one weight is zero and its term is a constant.
    x = (minus == 0) * shift_minus - (plus == 0) * shift_plus
    nc = [shift_plus / (plus + (plus == 0)), shift_minus / (minus + (minus == 0))]
    return x, [plus, -minus], nc


def _ordered(first: Any, second: Any, sign: Any) -> tuple[Any, Any]:
    """The pair, swapped where `sign` is negative."""
    keep, swap = sign >= 0, sign < 0
    return keep * first + swap * second, keep * second + swap * first


def _in_float64(dimension: Array, *moments: Array) -> Array:
    from kolmosym.chisq import batch

    sizes = np.abs([dimension, *moments])
    # Arithmetic on NumPy's scalars is ten times as quick as on its arrays of one number.
    p, *values = (array[0] if len(array) == 1 else array for array in (dimension, *moments))
    _, _, cov, _, _, uv = values
    with np.errstate(all="ignore"):
        x, weights, nc = _decompose(values, np.sqrt, _cross)
        mean = np.atleast_1d(_cross(p, cov, -uv, 1.0))
        unusual = ((sizes > _RANGE) | ((sizes < 1 / _RANGE) & (sizes > 0))).any(axis=0)
        for _, broken in _faults(values, 1 + _SLACK):
            unusual |= broken
    # The kernel skips these. The exact route does them, or says what is wrong.
    x = np.where(unusual, np.nan, x)
    terms = (np.column_stack(pair) for pair in (weights, [p, p], nc))
    out, unresolved = batch.attempt(x, mean, *terms, upper=False, log=False)
    for i in [*np.flatnonzero(unusual), *unresolved]:
        row = (array[i] for array in (dimension, *moments))
        out[i] = float(_precisely(*row, digits=FLOAT_DIGITS))
    return out


def _cross(a: Any, b: Any, c: Any, d: Any) -> Any:
    """ab - cd, accurate even where it cancels."""
    return (a * b - c * d) + (_product_error(a, b) - _product_error(c, d))


def _product_error(a: Any, b: Any) -> Any:
    """The rounding error of a*b, by Dekker's split into halves whose products are exact."""
    a_big, b_big = a * (2.0**27 + 1), b * (2.0**27 + 1)
    a_high, b_high = a_big - (a_big - a), b_big - (b_big - b)
    a_low, b_low = a - a_high, b - b_high
    return a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low


def _precisely(*arguments: Any, digits: int) -> Any:
    from kolmosym.chisq import precise

    probability = partial(precise.probability, upper=False, log=False, digits=digits)
    if any(value != value for value in arguments):
        return probability(math.nan, [], [], [])
    dimension, *moments = map(exact, arguments)
    for message, broken in _faults(moments, 1 + Fraction(_SLACK)):
        if broken:
            raise ValueError(message)

    # One square root is rounded, and its error is magnified by at most p + ν₊ + ν₋.
    _, _, nc = _decompose(moments, partial(_sqrt, bits=64), _exact_cross)
    bits = 4 * digits + 64 + math.ceil(dimension + sum(nc)).bit_length()
    x, weights, nc = _decompose(moments, partial(_sqrt, bits=bits), _exact_cross)
    return probability(x, weights, [dimension, dimension], nc)


def _exact_cross(a: Fraction, b: Fraction, c: Fraction, d: Fraction) -> Fraction:
    return a * b - c * d


def _sqrt(value: Fraction, bits: int) -> Fraction:
    root = math.isqrt(value.numerator * value.denominator << 2 * bits)
    return Fraction(root, value.denominator << bits)


def _faults(moments: Any, slack: Any) -> list[tuple[str, Any]]:
    """What no pair of Gaussian vectors can have, and where these moments have it."""
    var_u, var_v, cov, uu, vv, uv = moments
    return [
        ("var_u must be positive, not 0", var_u == 0),
        ("var_v must be positive, not 0", var_v == 0),
        ("cov must be at most sqrt(var_u·var_v) in size", cov * cov > slack * var_u * var_v),
        ("uv must be at most sqrt(uu·vv) in size", uv * uv > slack * uu * vv),
    ]
