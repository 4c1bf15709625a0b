"""Integrals by the double exponential rules: evidence for a claim, but never against it.

The error is estimated, from successive halvings of the step and from the outermost terms.
"""

from collections.abc import Callable
from functools import cache

from flint import arb, ctx

REACH = 5.5  # in t; the nodes come within 10⁻⁸³ of a finite end, and go out to 10⁸³
FINEST_LEVEL = 7
SETTLED = 1e-21  # a halving that changes less than this leaves some 33 digits right
NEGLIGIBLE = 1e-36
DIVERGING = 1e-4  # the share of the outermost terms


def integrated(function: Callable[[arb], arb], low: arb | None, high: arb | None) -> arb:
    """At most one end is None, for infinity. The result is not finite if it seems to diverge."""

    def term(t: float) -> arb:
        u, slope = _node(t, ctx.prec)
        if low is not None and high is not None:
            share = u * u / (1 + u * u)
            width = high - low
            return function(low + width * share) * width * 2 * share * (1 - share) * slope
        return function(low + u if low is not None else (high or 0) - u) * u * slope

    reach = REACH - 0.5 * (low is not None and high is not None)
    coarse = {k / 2: term(k / 2) for k in range(-int(2 * reach), int(2 * reach) + 1)}
    total, scale = sum(coarse.values(), arb(0)), sum(map(abs, coarse.values()), arb(0))
    tails = abs(coarse[-reach]) + abs(coarse[reach])
    if not tails <= scale * DIVERGING:
        return arb.nan()
    weighty = [t for t, value in coarse.items() if not abs(value) <= scale * NEGLIGIBLE] or [0]
    start, end = max(min(weighty) - 0.5, -reach), min(max(weighty) + 0.5, reach)
    estimate = total / 2
    for level in range(2, FINEST_LEVEL + 1):
        step = 2.0**-level
        count = round((end - start) / step)
        total += sum((term(start + k * step) for k in range(1, count, 2)), arb(0))
        change, estimate = abs(total * step - estimate).upper(), total * step
        if not change > scale * SETTLED:
            change *= SETTLED**0.6
            break
    return estimate + arb(0, (change + tails + scale * NEGLIGIBLE).upper())


@cache
def _node(t: float, bits: int) -> tuple[arb, arb]:
    """u = exp(π/2 sinh t), and the derivative of its logarithm."""
    half_pi = arb.pi() / 2
    return (half_pi * arb(t).sinh()).exp().mid(), half_pi * arb(t).cosh()
