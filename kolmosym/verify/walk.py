"""Where a claim that holds at sampled points may yet fail: far out, or where it is tightest."""

from collections.abc import Callable
from itertools import pairwise

from flint import arb, fmpq
from sympy import Expr, Symbol

from kolmosym.algebra.domain import NONNEGATIVE, NONPOSITIVE, NONZERO, ZERO, Domain, Signs
from kolmosym.algebra.enclosure import Point, enclose, sign_of
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.functions import Special
from kolmosym.algebra.points import axis, contains

BITS = 256
DIPS = 3  # followed on each axis
HALVINGS = 44
FAR = 10**8


class Walk:
    """Walks along each axis from each base, and goes on from the lowest margin that it finds."""

    def __init__(self, gap: Expr, signs: Signs, domain: Domain, bases: list[Point]) -> None:
        self._gap, self._signs, self._domain = gap, signs, domain
        self.suspects: list[Point] = []  # to be tested exactly
        self.touches = False  # the sides may meet or cross, which the claim rules out
        self._sense = 1 if signs <= NONNEGATIVE else -1 if signs <= NONPOSITIVE else 0
        if signs == ZERO and gap.has(Special):
            return
        for base in bases:
            for name in [*base] * (1 if signs == ZERO else min(len(base), 2)):
                base = self._along(base, name)

    def _along(self, base: Point, name: Symbol) -> Point:
        values = axis(self._domain, name, base)
        if self._signs == ZERO:
            far = ({**base, name: x} for x in values if x.height_bits() > FAR.bit_length())
            self.suspects += (point for point in far if contains(self._domain, point))
            return base

        def margin(x: fmpq) -> arb | None:
            return self._margin({**base, name: x})

        seen = [(x, m) for x in values if (m := margin(x)) is not None and sign_of(m)]
        self.suspects += ({**base, name: x} for x, m in seen if m < 0)
        self.touches |= any(m < 0 for _, m in seen)
        self.touches |= _keeps_falling(seen[-3:]) or _keeps_falling(seen[2::-1])
        dips = [
            (lowest.mid(), a, x, b)
            for ((a, before), (x, lowest)), (_, (b, after)) in pairwise(pairwise(seen))
            if (lowest < before and not lowest > after) or (lowest < after and not lowest > before)
        ]
        self.touches |= len(dips) > 2 * DIPS  # it oscillates, and most dips go unseen
        bottoms = [
            self._bottom(margin, a, x, b, whole=name in self._domain.integers)
            for _, a, x, b in sorted(dips)[:DIPS]
        ]
        self.suspects += ({**base, name: x} for _, x in bottoms)
        return {**base, name: min(bottoms)[1]} if bottoms else base

    def _bottom(
        self, margin: Callable[[fmpq], arb | None], a: fmpq, x: fmpq, b: fmpq, whole: bool
    ) -> tuple[arb, fmpq]:
        """The least margin between a and b, and a short decimal at which it is taken."""

        def height(point: fmpq) -> arb:
            value = margin(point)
            return arb.pos_inf() if value is None else value.mid() if sign_of(value) else arb(0)

        history = [height(x)]
        for _ in range(HALVINGS):
            near = [fmpq(y.floor()) if whole else y for y in ((a + x) / 2, (x + b) / 2)]
            left, right = (height(y) if y != x else history[-1] for y in near)
            history.append(min(left, history[-1], right))
            if left < history[-2] and left <= right:
                x, b = near[0], x
            elif right < history[-2]:
                a, x = x, near[1]
            else:
                a, b = near
        # A margin that keeps shrinking with the bracket is on its way to zero.
        vanishing = not whole and history[-1] <= history[HALVINGS // 2] / 16
        self.touches |= vanishing and 0 not in self._signs
        rounded = (fmpq(round(x * 10**digits), 10**digits) for digits in range(8))
        return history[-1], next((y for y in rounded if height(y) <= history[-1]), x)

    def _margin(self, point: Point) -> arb | None:
        """Positive where the claim holds. For ≠, the first sign seen is the one to be kept."""
        try:
            value = arb(enclose(self._gap, point, BITS)) if contains(self._domain, point) else None
        except Undecided:
            return None
        if value is None or not value.is_finite():
            return None
        if self._signs == NONZERO and not self._sense:
            self._sense = sign_of(value) or 0
        return value * self._sense


def _keeps_falling(last: list[tuple[fmpq, arb]]) -> bool:
    """Whether the margin still falls by ever more, at the farthest values that could be tried."""
    if len(last) < 3 or any(x.height_bits() < 16 for x, _ in last):
        return False
    first, second, third = (margin for _, margin in last)
    return second - third > first - second > 0
