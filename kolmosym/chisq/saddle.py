"""The saddle point c of exp K(t)/t, and K there, in float64.

With h = df/2, z = 2·weight·c, ζ = z/(1 - z) and ν = nc/(2(1 - z)), a term adds

    -h log(1 - z) + ζ·nc/2 to K,      ζ(h + ν) to cK′,      ζ²(h + 2ν) to c²K″.

At df = 1e20 these are of size 1e10 and cancel to order one. So a term with a small ζ is *centred*:
its part linear in c, which is c times its mean, is taken out and summed with x in twice the
precision. A term with a large ζ is left alone, since there centring is what would cancel.

The unknown is m, where 1/(2c) = m + the largest positive weight. Unlike c, it ranges over all
positive numbers, and it gives 1 - z accurately however near c comes to the singularity.
"""

import math
from typing import Any

import numpy as np

from kolmosym.chisq.compiling import compiled, fma, inlined
from kolmosym.chisq.elementary import SERIES_RADIUS, log_remainder

# `slope` is the term's part of cK′, less the linear part if it is centred.
TERM = np.dtype([(name, np.float64) for name in ("weight", "h", "half_nc", "zeta", "nu", "slope")])

# The largest |ζ| of a centred term.
CENTRED = 0.5

# A saddle nearer than this to the singularity has K < -1e30, and K stops changing on the way.
_NEAREST = 1e-30


@inlined
def _add_product(high: float, low: float, a: float, b: float) -> tuple[float, float]:
    """high + low + a·b, with the rounding errors of the product and the sum gathered in `low`."""
    product = a * b
    total = high + product
    part = total - high
    return total, low + (fma(a, b, -product) + ((high - (total - part)) + (product - part)))


@compiled
def partial_excess(terms: Any, x: float, excess: float, limit: float) -> float:
    """The mean of the terms with |ζ| ≤ limit, less x. `excess` is that of all terms, or NaN."""
    high, low, complete = -x, 0.0, True
    for j in range(len(terms)):
        term = terms[j]
        if abs(term.zeta) <= limit:
            high, low = _add_product(high, low, term.weight, 2.0 * term.h)
            high, low = _add_product(high, low, term.weight, 2.0 * term.half_nc)
        else:
            complete = False
    return excess if complete and excess == excess else high + low


@compiled
def find_saddle(terms: Any, x: float, excess: float) -> tuple[float, float, float]:
    """Return c, K(c) and the peak's width relative to c, and fill in `terms`. K is NaN on failure.

    Newton's method on log(gain/loss), the positive and negative parts of cK′ - 1, is nearly
    exact over hundreds of decades of m, since both behave like its powers.
    """
    largest = variance = 0.0
    for j in range(len(terms)):
        term = terms[j]
        largest = term.weight if term.weight > largest else largest
        variance += 4.0 * term.weight * term.weight * (term.h + 2.0 * term.half_nc)
    scale = variance / (math.sqrt(excess * excess + 4.0 * variance) - excess)  # if Q were normal
    m = scale * (scale / (scale + largest))
    low, high = 1e-300, 1e300
    for iteration in range(150):
        if not low < m < high or (iteration > 10 and iteration % 2 == 0):
            m = math.sqrt(low) * math.sqrt(high)
        m = m if m > _NEAREST * largest else _NEAREST * largest
        scale = m + largest
        gain, loss, gain_curvature, loss_curvature = _tilt(terms, m, largest)
        linear = partial_excess(terms, x, excess, CENTRED) / (2.0 * scale)
        gain, loss = (gain + linear, loss) if linear > 0 else (gain, loss - linear)
        width = math.sqrt(m / scale) / math.sqrt(gain_curvature + loss_curvature)
        # Any c gives the right integral, so a tenth of the width is near enough.
        miss = abs(gain - loss)
        pinned = gain < loss and m == _NEAREST * largest
        if pinned or miss < 1e-14 * loss or (width > 0 and miss * width < 0.1):
            return 0.5 / scale, _height(terms, m, largest, linear), width
        low, high = (low, m) if gain < loss else (m, high)
        m *= math.exp(math.log(gain / loss) / (gain_curvature / gain + loss_curvature / loss))
    return math.nan, math.nan, math.nan


@inlined
def _tilt(terms: Any, m: float, largest: float) -> tuple[float, float, float, float]:
    """Fill in `terms`. Return the gain, the loss, and their parts of (c²K″ + 1)·|dlog c/dlog m|."""
    scale = m + largest
    rate = m / scale
    gain, loss, gain_curvature, loss_curvature = 0.0, 1.0, 0.0, rate
    for j in range(len(terms)):
        term = terms[j]
        distance = m + (largest - term.weight)
        term.zeta = zeta = term.weight / distance
        term.nu = term.half_nc * (scale / distance)
        if abs(zeta) <= CENTRED:
            term.slope = term.weight / scale * (zeta * (term.h + term.half_nc * (2.0 + zeta)))
        else:
            term.slope = zeta * (term.h + term.nu)
        curvature = zeta * rate * (zeta * (term.h + 2.0 * term.nu))
        if term.slope < 0:
            loss, loss_curvature = loss - term.slope, loss_curvature + curvature
        else:
            gain, gain_curvature = gain + term.slope, gain_curvature + curvature
    return gain, loss, gain_curvature, loss_curvature


@inlined
def _height(terms: Any, m: float, largest: float, linear: float) -> float:
    """K(c), or NaN if even twice the precision was too little for `linear`."""
    scale = m + largest
    height, rounding, cancelled = linear, 0.0, 0.0
    for j in range(len(terms)):
        term = terms[j]
        z, distance = term.weight / scale, m + (largest - term.weight)
        centred = abs(term.zeta) <= CENTRED
        if abs(z) <= SERIES_RADIUS:
            central = log_remainder(complex(z, 0.0)).real
        elif centred:
            central = -math.log1p(-z) - z
        elif scale > 1e-300 * distance:
            central = math.log(scale / distance)
        else:
            central = math.log(scale) - math.log(distance)
        height, rounding = _add_product(height, rounding, term.h, central)
        noncentral = z * term.zeta if centred else term.zeta
        height, rounding = _add_product(height, rounding, term.half_nc, noncentral)
        cancelled += abs(z) * (term.h + term.half_nc) if centred else 0.0
    if cancelled * len(terms) > 1e15 * (1000.0 + abs(height)):
        return math.nan
    return height + rounding
