"""Polynomials in one name, whose signs are decided outright by isolating their roots."""

from itertools import pairwise
from typing import Any

from flint import ctx, fmpq, fmpq_poly

from kolmosym.algebra.domain import ANY, Signs
from kolmosym.algebra.enclosure import midpoint, sign_of

LARGEST_DEGREE = 120


def landmarks(poly: fmpq_poly) -> list[fmpq]:
    """Each rational root, and a rational close on either side of every other real root."""
    return [end for interval in _isolated_roots(poly) for end in dict.fromkeys(interval)]


def signs_between(poly: fmpq_poly, ends: list[tuple[fmpq, Signs]], whole: bool) -> Signs:
    """The signs of `poly` at the x for which each x - end has one of its signs."""
    if poly.degree() > LARGEST_DEGREE:
        return ANY

    def allowed(x: fmpq) -> bool:
        return all(sign_of(x - end) in signs for end, signs in ends)

    roots = _isolated_roots(poly)
    marks = sorted({x for pair in roots for x in pair} | {end for end, _ in ends} | {fmpq(0)})
    if whole:
        points = [fmpq(x.floor() + step) for x in marks for step in (-1, 0, 1)]
    else:
        points = [marks[0] - 1, *marks, marks[-1] + 1, *((a + b) / 2 for a, b in pairwise(marks))]
    for low, high in roots:
        blurred = high - low >= 1 or any(low <= end <= high for end, _ in ends)
        if low != high and blurred:
            return ANY
    found = {sign_of(poly(x)) or 0 for x in points if allowed(x)}
    if not whole and any(low != high and allowed(low) for low, high in roots):
        found.add(0)
    return frozenset(found) if _apart(roots) else ANY


def _isolated_roots(poly: fmpq_poly) -> list[tuple[fmpq, fmpq]]:
    intervals = []
    for factor, _ in poly.factor()[1]:
        if factor.degree() == 1:
            root = -factor[0] / factor[1]
            intervals.append((root, root))
            continue
        with ctx.workprec(128):
            roots: list[Any] = factor.complex_roots()
        balls = [root.real for root, _ in roots if root.imag == 0]
        for ball in balls:
            middle, radius = midpoint(ball), midpoint(ball.rad())
            intervals.append((middle - radius, middle + radius))
    return sorted(intervals)


def _apart(intervals: list[tuple[fmpq, fmpq]]) -> bool:
    return all(first[1] < second[0] for first, second in pairwise(intervals))
