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

from kolmosym.chisq.arguments import Exact, at_each_point, check_digits, common_shape, read

# Moments that were rounded on their way here may break the Cauchy-Schwarz inequality by this much.
_SLACK = 1e-14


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
    arrays = [np.broadcast_to(array, shape) for array in arguments.values()]
    if digits is None:
        raise NotImplementedError
    return at_each_point(partial(_precisely, digits=int(digits)), shape, *arrays)


def _decompose(
    moments: Any, sqrt: Callable[[Any], Any], cross: Callable[[Any, Any, Any, Any], Any]
) -> tuple[Any, Any, Any, Any]:
    """λ₊, λ₋, and σu²σv²|EA ± EB|², in any arithmetic, given cross(a, b, c, d) = ab - cd.

    Of each pair, the member that would cancel is found from the other and their product.
    """
    var_u, var_v, cov, uu, vv, uv = moments
    scale = sqrt(var_u * var_v)
    big_weight = (scale + abs(cov)) / 2
    small_weight = cross(var_u, var_v, cov, cov) / (4 * big_weight)
    long = uu * var_v + vv * var_u + 2 * abs(uv) * scale
    product = cross(uu, var_v, vv, var_u) ** 2 + 4 * var_u * var_v * cross(uu, vv, uv, uv)
    short = (product > 0) * product / (long + (long == 0))
    return (
        (cov >= 0) * big_weight + (cov < 0) * small_weight,
        -((cov >= 0) * small_weight + (cov < 0) * big_weight),
        ((uv >= 0) * long + (uv < 0) * short) / (4 * scale),
        ((uv >= 0) * short + (uv < 0) * long) / (4 * scale),
    )


def _precisely(dimension: Exact, *moments: Exact, digits: int) -> Any:
    from kolmosym.chisq import precise

    probability = partial(precise.probability, upper=False, log=False, digits=digits)
    if any(value != value for value in (dimension, *moments)):
        return probability(math.nan, [], [], [])
    var_u, var_v, cov, uu, vv, uv = map(Fraction, moments)
    _check_moments(var_u, var_v, cov, uu, vv, uv)

    # One square root is rounded. Its error is magnified by at most p + ν₊ + ν₋.
    independence = 1 - cov**2 / (var_u * var_v)
    size = dimension + (uu / var_u + vv / var_v) / (independence if independence > 0 else 1)
    sqrt = partial(_sqrt, bits=4 * digits + 64 + math.ceil(size).bit_length())
    plus, minus, mean_plus, mean_minus = _decompose(
        (var_u, var_v, cov, uu, vv, uv), sqrt, lambda a, b, c, d: a * b - c * d
    )
    x, weights, nc = Fraction(0), [], []
    for sign, weight, mean in ((1, plus, mean_plus), (-1, minus, mean_minus)):
        if sign * weight > 0:
            weights.append(weight)
            nc.append(mean / abs(weight))
        else:  # U and V are perfectly correlated, and this term is a constant.
            x -= sign * mean
    return probability(x, weights, [dimension] * len(weights), nc)


def _sqrt(value: Fraction, bits: int) -> Fraction:
    root = math.isqrt(value.numerator * value.denominator << 2 * bits)
    return Fraction(root, value.denominator << bits)


def _check_moments(var_u: Any, var_v: Any, cov: Any, uu: Any, vv: Any, uv: Any) -> None:
    slack = 1 + Fraction(_SLACK)
    for name, variance in (("var_u", var_u), ("var_v", var_v)):
        if variance == 0:
            raise ValueError(f"{name} must be positive, not 0")
    if cov**2 > slack * var_u * var_v:
        raise ValueError(f"cov must be at most sqrt(var_u·var_v) in size, not {float(cov)}")
    if uv**2 > slack * uu * vv:
        raise ValueError(f"uv must be at most sqrt(uu·vv) in size, not {float(uv)}")
