"""The compiled loop over points: the special cases, the choice of tail, and the integral."""

import math
from typing import Any

from kolmosym.chisq.compiling import entry_point, inlined
from kolmosym.chisq.quadrature import integrate
from kolmosym.chisq.saddle import find_saddle, partial_excess

# Marks a point that float64 could not do. No probability, nor its logarithm, has this value.
UNRESOLVED = math.inf


@entry_point
def fill(
    out: Any,
    x: Any,
    excess: Any,
    weights: Any,
    df: Any,
    nc: Any,
    upper: bool,
    log: bool,
    terms: Any,
    scratch: Any,
) -> int:
    """Write each point's probability to `out`, and return how many are UNRESOLVED.

    `excess` is E Q - x where the caller knows it better than the rounded terms tell, else NaN.
    """
    unresolved = 0
    for i in range(len(out)):
        count, unknown = 0, math.isnan(x[i])
        for j in range(len(terms)):
            term = terms[count]
            term.weight, term.h, term.half_nc = weights[i, j], df[i, j] / 2, nc[i, j] / 2
            term.zeta = 0.0
            unknown |= math.isnan(term.weight + term.h + term.half_nc)
            count += term.weight != 0
        if unknown:
            out[i] = math.nan
            continue
        upper_is_smaller, log_tail = _smaller_tail(terms[:count], x[i], excess[i], scratch)
        if not log_tail < 0:
            out[i] = UNRESOLVED
            unresolved += 1
        elif upper == upper_is_smaller:
            out[i] = log_tail if log else math.exp(log_tail)
        else:
            tail = math.exp(log_tail)
            out[i] = math.log1p(0.0 - tail) if log else 1.0 - tail
    return unresolved


@inlined
def _smaller_tail(terms: Any, x: float, excess: float, scratch: Any) -> tuple[bool, float]:
    """Whether x is at or above the mean, and the log probability of the tail beyond it, or NaN."""
    positive = negative = False
    largest, smallest = abs(x), abs(x) if x else math.inf
    for j in range(len(terms)):
        weight = terms[j].weight
        positive, negative = positive or weight > 0, negative or weight < 0
        largest = abs(weight) if abs(weight) > largest else largest
        smallest = abs(weight) if abs(weight) < smallest else smallest
    if x == math.inf or (x >= 0 and not positive):
        return True, -math.inf
    if x == -math.inf or (x <= 0 and not negative):
        return False, -math.inf

    # A power of two rescales without rounding, and keeps both ends of the range from overflow.
    unit = math.ldexp(1.0, -math.frexp(math.sqrt(largest) * math.sqrt(smallest))[1])
    x, excess = _rescale(terms, x, excess, unit)
    excess = partial_excess(terms, x, excess, math.inf)
    if not (math.isfinite(excess) and largest * unit < 1e290):
        return True, math.nan
    upper_is_smaller = excess <= 0
    x, excess = _rescale(terms, x, excess, 1.0 if upper_is_smaller else -1.0)

    c, height, width = find_saddle(terms, x, excess)
    # The integral adds less than 1000 to the logarithm, which is lost in the rounding of 1e17.
    if not height > -1e17:
        return upper_is_smaller, height if height > -math.inf else math.nan
    return upper_is_smaller, height + math.log(integrate(terms, x, excess, c, width, scratch))


@inlined
def _rescale(terms: Any, x: float, excess: float, factor: float) -> tuple[float, float]:
    for j in range(len(terms)):
        terms[j].weight *= factor
    return x * factor, excess * factor
