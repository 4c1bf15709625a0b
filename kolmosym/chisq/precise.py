"""The contour integral of `contours`, to any number of digits.

The formulas are the plain ones: where they cancel, extra bits pay for it. The arithmetic is Arb's,
which is ten times faster than mpmath's and bounds its own rounding error.
"""

import itertools
import math
import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, NamedTuple

import mpmath
from flint import acb, arb, ctx, fmpq
from mpmath.libmp import from_man_exp

from kolmosym.chisq.arguments import exact
from kolmosym.chisq.contours import MAX_RISE, STRETCH, ConvergenceError, bend_of_attempt

_GUARD_DIGITS = 3
_MAX_HALVINGS = 7

# Arb's precision is global, so threads take turns; a forked child must not inherit a held lock.
_lock = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


class _Term(NamedTuple):
    weight: Fraction
    df: Fraction
    nc: Fraction


class _Saddle(NamedTuple):
    """K(c(1 + s)) = height - drift·s + Σ {-h log(1 - ζs) + ν ζs/(1 - ζs)}, over (ζ, h, ν)."""

    height: arb
    drift: arb
    terms: list[tuple[arb, arb, arb]]
    width: arb


def probability(
    x: Any,
    weights: Iterable[Any],
    df: Iterable[Any],
    nc: Iterable[Any],
    *,
    upper: bool,
    log: bool,
    digits: int,
) -> Any:
    """P(Q > x) if `upper`, else P(Q ≤ x), or its logarithm, as an mpmath number."""
    if any(value != value for value in (x, *weights, *df, *nc)):
        return mpmath.nan
    x = exact(x)
    rows = zip(weights, df, nc, strict=True)
    terms = [_Term(*(Fraction(exact(value)) for value in row)) for row in rows if row[0]]
    upper_is_smaller = x >= sum(term.weight * (term.df + term.nc) for term in terms)
    if not upper_is_smaller:
        x, terms = -x, [term._replace(weight=-term.weight) for term in terms]
    wanted_is_smaller = upper == upper_is_smaller
    if isinstance(x, float) or (x >= 0 and all(term.weight < 0 for term in terms)):
        return mpmath.mpf(((1, 0), (0, "-inf"))[log][wanted_is_smaller])

    bits = math.ceil((digits + _GUARD_DIGITS) * math.log2(10))
    with _precision(bits + _cancelled_bits(x, terms) + 40):
        tail = _upper_tail(x, terms, bits)
        if wanted_is_smaller:
            value = tail.log() if log else tail
        else:
            value = (-tail).log1p() if log else 1 - tail
        if value.rel_accuracy_bits() < bits:
            raise ConvergenceError(f"rounding left fewer than {digits} digits of the probability")
        mantissa, exponent = value.mid().man_exp()
    return mpmath.mp.make_mpf(from_man_exp(int(mantissa), int(exponent), bits, "n"))


@contextmanager
def _precision(bits: int) -> Iterator[None]:
    with _lock, ctx.workprec(bits):
        yield


def _cancelled_bits(x: Fraction, terms: list[_Term]) -> int:
    """The size of the parts of K, which may cancel to a number of order one."""
    largest = max(term.weight for term in terms)
    size = sum(term.df + term.nc for term in terms) + (abs(x) / largest if largest > 0 else 0)
    return math.ceil(size).bit_length()


def _ball(value: Fraction) -> arb:
    return arb(fmpq(value.numerator, value.denominator))


def _upper_tail(x: Fraction, terms: list[_Term], bits: int) -> arb:
    saddle = _find_saddle(x, terms)
    direction = (x > 0) - (x < 0)
    contours = [_refine(saddle, bend_of_attempt(i, direction), bits) for i in range(3)]
    for _ in range(_MAX_HALVINGS):
        for contour in contours:
            if (integral := next(contour, None)) is not None:
                return saddle.height.exp() * integral / arb.pi()
    raise ConvergenceError("the integral for the probability did not converge on any contour")


def _find_saddle(x: Fraction, terms: list[_Term]) -> _Saddle:
    """Bisect in log m, where 1/(2c) = m + the largest positive weight: then m ranges freely."""
    largest = max(Fraction(0), *(term.weight for term in terms))
    balls = [[_ball(v) for v in (w, largest - w, df / 2, nc / 2)] for w, df, nc in terms]
    m = _ball(max(abs(term.weight) for term in terms)).mid()
    low = high = None
    leap = arb(2)
    for _ in range(ctx.prec + 200):
        scale = m + _ball(largest)
        drift = _ball(x) / (2 * scale)
        tilted = [(w / (m + gap), h, half_nc * scale / (m + gap)) for w, gap, h, half_nc in balls]
        slope = sum((zeta * (h + nu) for zeta, h, nu in tilted), -drift - 1)
        curvature = sum((zeta * zeta * (h + 2 * nu) for zeta, h, nu in tilted), arb(1))
        if 100 * slope * slope < curvature:
            height = -drift
            for w, gap, h, half_nc in balls:
                height += half_nc * w / (m + gap) - h * ((m + gap) / scale).log()
            return _Saddle(height, drift, tilted, curvature.rsqrt().mid())
        low, high = (m, high) if slope > 0 else (low, m)
        if low is None or high is None:
            m = (m / leap if low is None else m * leap).mid()
            leap *= leap
        else:
            m = (low * high).sqrt().mid()
    raise ConvergenceError("the saddle point of the probability's integral was not found")


def _refine(saddle: _Saddle, bend: float, bits: int) -> Iterator[arb | None]:
    """Halve the step: yield None while the sum moves, then the sum. Stop on a bad contour."""
    # The error falls like exp(-2π·strip/step), where the strip of analyticity is π/4 or π/8.
    step = arb((2.8 if bend else 5.2) / (bits + 10))
    tolerance = arb(2) ** -bits
    cutoff = (tolerance * saddle.width / 256).log()
    total = _sum_nodes(saddle, bend, step, step, cutoff)
    if total is None:
        return
    total += acb(0, STRETCH * saddle.width / 2)
    while (midpoints := _sum_nodes(saddle, bend, step / 2, step, cutoff)) is not None:
        converged = abs(total - midpoints) < tolerance * total.imag
        total, step = total + midpoints, step / 2
        yield total.imag * step if converged else None


def _sum_nodes(saddle: _Saddle, bend: float, start: arb, step: arb, cutoff: arb) -> acb | None:
    """Σ (u·Re g + i·Im g) over u = start + k·step, or None if the integrand g grows."""
    up = STRETCH * saddle.width
    across = up * bend
    total, lowest = acb(0), arb(0)
    for k in itertools.count():
        u = start + k * step
        sinh, cosh = u.sinh_cosh()
        s = acb(across * (cosh - 1), up * sinh)
        exponent = -saddle.drift * s
        for zeta, h, nu in saddle.terms:
            y = zeta * s
            factor = 1 - y
            exponent += nu * y / factor - h * factor.log()
        size = exponent.real
        if size < cutoff:
            break
        if not size < lowest + MAX_RISE:
            return None
        lowest = min(lowest, size)
        g = exponent.exp() * acb(across * sinh, up * cosh) / (1 + s)
        total += acb(u * g.real, g.imag)
    return total
