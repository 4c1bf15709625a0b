"""Definite integrals: those of the gamma, beta, normal and t families exactly, the rest by number.

The family of an integrand is read off its logarithmic derivative, in normal form.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from itertools import pairwise

import sympy as sp
from flint import arb
from sympy import Expr, Symbol

from kolmosym.algebra.binders import Binder, heavy_tail, polynomial_and_rest, powers_of, require
from kolmosym.algebra.building import substituted
from kolmosym.algebra.conditions import follows, to_be_defined
from kolmosym.algebra.domain import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    POSITIVE,
    Condition,
    Domain,
)
from kolmosym.algebra.enclosure import Number, midpoint
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.functions import Phi, is_smooth
from kolmosym.algebra.limits import limit
from kolmosym.algebra.linear import linear_parts
from kolmosym.algebra.quadrature import integrated
from kolmosym.algebra.regime import Regime

STRIPS = 400
HIGHEST_DEGREE = 24
NO_FAMILY = (sp.sin, sp.cos, sp.tan, sp.atan, sp.erf, Phi)


class Integration(Binder):
    def worked_out(self, domain: Domain) -> Expr | None:
        body, variable, low, high = self.args
        if low is sp.oo or high is -sp.oo:
            return None
        if not (body.is_polynomial(variable) or self.runs_upwards(domain)):
            if (turned := Integration(-body, variable, high, low)).runs_upwards(domain):
                return turned.closed_form(domain)
            require(domain, Condition(high - low, NONNEGATIVE))
        if low is -sp.oo and body.has(sp.Abs) and high is sp.oo:
            unsigned = {sp.Abs(s * variable, evaluate=False): variable for s in (1, -1)}
            halves = [  # each must converge by itself
                Integration(substituted(half, unsigned), variable, 0, high).closed_form(domain)
                for half in (body, self.at(-variable))
            ]
            return None if None in halves else sp.Add(*halves)
        inside = self.inside(domain)
        for inner in (e for e in sp.preorder_traversal(body) if isinstance(e, Binder)):
            if (closed := inner.closed_form(inside)) is None:
                return None
            opened = Integration(substituted(body, {inner: closed}), variable, low, high)
            return opened.closed_form(domain)
        if any(call.has(variable) for call in body.atoms(*NO_FAMILY)):
            return None
        if not is_smooth(body, variable) or not all(
            follows(n, inside) for n in to_be_defined(body) if n.expr.has(variable)
        ):
            return None
        total = sp.S.Zero
        for polynomial, rest in polynomial_and_rest(body, variable):
            weights = powers_of(polynomial, variable, domain)
            if weights is None or len(weights) > HIGHEST_DEGREE:
                return None
            kernel = _Kernel(Integration(rest, variable, low, high), domain)
            moments = (family(kernel) for family in _FAMILIES)
            if (found := next(filter(None, moments), None)) is None:
                return None
            total += sp.Add(*(weight * found(m) for m, weight in enumerate(weights) if weight != 0))
        return total

    def enclose(self, value: Callable[..., Number]) -> Number:
        """Without a closed form, from the range of the integrand on each of many strips."""
        if (closed := self.closed_at(value)) is not None:
            return closed
        body, variable, low, high = self.args
        if low.is_infinite or high.is_infinite:
            return arb.nan()
        start = arb(value(low))
        width, total = (value(high) - start) / STRIPS, arb(0)
        for strip in range(STRIPS):
            total += value(
                body, {variable: (start + strip * width).union(start + (strip + 1) * width)}
            )
            if not total.is_finite():
                break
        return total * width

    def estimate(self, value: Callable[..., Number]) -> Number:
        """Piece by piece, since a peak or a corner is likely where a term such as x - a is 0."""
        if (closed := self.closed_at(value)) is not None:
            return closed
        body, variable, low, high = self.args
        if low is sp.oo or high is -sp.oo:
            return arb.nan()
        start, end = (None if e.is_infinite else arb(value(e)).mid() for e in (low, high))
        if start is not None and end is not None and start > end:
            return -Integration(body, variable, high, low).estimate(value)
        cuts = set()
        for root in _landmarks(body, variable):
            with suppress(Undecided):
                cuts.add(midpoint(value(root)))
        inner = (arb(cut).mid() for cut in sorted(cuts))
        ends = [x for x in inner if (start is None or x > start) and (end is None or x < end)]
        pieces = (
            integrated(lambda x: arb(value(body, {variable: x})), a, b)
            for a, b in pairwise([start, *ends, end])
        )
        return sum(pieces, arb(0))

    def divergence(self) -> int:
        """Each end must be harmless, or add an infinity of the same sign as the other does."""
        body, variable, low, high = self.args
        needs = to_be_defined(body)
        if self.is_finite_in(Domain()):
            return 0
        if not (self.runs_upwards(Domain()) and is_smooth(body, variable, sp.Abs)):
            return 0
        if low == high or not all(follows(need, self.inside(Domain())) for need in needs):
            return 0
        signs = set()
        for end, inwards in ((low, 1), (high, -1)):
            if end.is_infinite:
                term = self.at(-inwards * variable)
            else:
                term = self.at(end + inwards / variable) / variable**2
            if sign := heavy_tail(term, variable):
                signs.add(sign)
            elif limit(term * variable ** sp.Rational(21, 20), Regime(variable), Domain()) != 0:
                return 0
        return signs.pop() if len(signs) == 1 else 0

    def is_finite_in(self, domain: Domain) -> bool:
        body, variable, low, high = self.args
        needs = (need for need in to_be_defined(body) if need.expr.has(variable))
        closed = self.inside(domain, with_ends=True)
        return not (low.is_infinite or high.is_infinite or body.has(Binder)) and all(
            follows(need, closed) for need in needs
        )


@lru_cache(maxsize=64)
def _landmarks(body: Expr, variable: Symbol) -> set[Expr]:
    tests = (test.lhs - test.rhs for test in body.atoms(sp.Rel))
    gaps = (a - b for node in body.atoms(sp.Max, sp.Min) for a, b in pairwise(node.args))
    lines = (linear_parts(expr, variable) for expr in (*body.atoms(sp.Add), *tests, *gaps))
    roots = (-rest / slope for slope, rest in filter(None, lines))
    return {sp.S.Zero, *(root for root in roots if root.free_symbols <= body.free_symbols)}


Moments = Callable[[int], Expr]  # ∫ xᵐ·kernel, on demand: one that is not used may diverge


class _Kernel:
    """The part of an integrand that is not a polynomial."""

    def __init__(self, integral: Integration, domain: Domain) -> None:
        self.body, self.x, self.low, self.high = integral.args
        self.at, self.domain, self._inside = integral.at, domain, integral.inside(domain)

    def slope_times(self, factor: Expr) -> list[Expr] | None:
        """The logarithmic derivative times `factor`, if that is a polynomial."""
        return powers_of(self.body.diff(self.x) / self.body * factor, self.x, self._inside)

    def constant(self, expr: Expr) -> Expr | None:
        powers = powers_of(expr, self.x, self._inside)
        return powers[0] if powers and len(powers) == 1 else None

    def need(self, *positive: Expr) -> None:
        require(self.domain, *(Condition(expr, POSITIVE) for expr in positive))


def _exponential(kernel: _Kernel) -> Moments | None:
    """1, exp(cx) and exp(cx - dx²/2), between any ends, by parts."""
    slope = kernel.slope_times(sp.S.One)
    if (
        slope is None
        or len(slope) > 2
        or not all(follows(n, kernel.domain) for n in to_be_defined(kernel.body))
    ):
        return None
    c, d = slope[0], -slope[1] if slope[1:] else sp.S.Zero
    ends = ((kernel.high, 1), (kernel.low, -1))
    if c == d == 0:
        finite = not any(end.is_infinite for end, _ in ends)
        return (
            (lambda m: kernel.body * (kernel.high ** (m + 1) - kernel.low ** (m + 1)) / (m + 1))
            if finite
            else None
        )

    def across(power: int) -> Expr:
        return sp.Add(
            *(sign * end**power * kernel.at(end) for end, sign in ends if not end.is_infinite)
        )

    def linear(m: int) -> Expr:
        require(kernel.domain, Condition(c, NONZERO))
        kernel.need(*(-c * sign for end, sign in ends if end.is_infinite))
        return (across(m) - (m * linear(m - 1) if m else 0)) / c

    @cache
    def normal(m: int) -> Expr:
        kernel.need(d)
        if m:
            return (c * normal(m - 1) + (m - 1) * normal(max(m - 2, 0)) - across(m - 1)) / d
        mass = (
            int(sign > 0) if end.is_infinite else sign * Phi((end - c / d) * sp.sqrt(d))
            for end, sign in ends
        )
        # The formula need not hold outside the range, so the peak is reached from an end.
        known = next((end for end, _ in ends if not end.is_infinite), c / d)
        peak = kernel.at(known) * sp.exp(d * (known - c / d) ** 2 / 2)
        return peak * sp.sqrt(2 * sp.pi / d) * sp.Add(*mass)

    return linear if d == 0 else normal


def _gamma(kernel: _Kernel) -> Moments | None:
    """xˢ between positive ends, and xˢexp(-cxᵏ) from 0 to ∞."""
    x, low, high = kernel.x, kernel.low, kernel.high
    elasticity = x * kernel.body.diff(x) / kernel.body  # s - ckxᵏ
    if low.is_infinite:
        return None
    if (s := kernel.constant(elasticity)) is not None:
        k = sp.S.Zero
    else:
        if (low, high) != (0, sp.oo):
            return None
        bend = x * elasticity.diff(x)
        k = kernel.constant(x * bend.diff(x) / bend)
        if k is None or (s := kernel.constant(elasticity - bend / k)) is None:
            return None

    def power(m: int) -> Expr:
        rise = s + m + 1
        if rise == 0 and not high.is_infinite:
            kernel.need(low)
            return low ** (m + 1) * kernel.at(low) * sp.log(high / low)
        require(
            kernel.domain,
            Condition(rise, NEGATIVE if high is sp.oo else POSITIVE if low == 0 else NONZERO),
        )
        kernel.need(*([low] if low != 0 or high is sp.oo else []))
        top, bottom = (
            0 if end in (0, sp.oo) else end ** (m + 1) * kernel.at(end) for end in (high, low)
        )
        return (top - bottom) / rise

    def gamma(m: int) -> Expr:
        rate, shape = (s - elasticity.xreplace({x: sp.S.One})) / k, (s + m + 1) / k
        kernel.need(k, rate, shape)
        return kernel.at(1) * sp.exp(rate) * sp.gamma(shape) / (k * rate**shape)

    return power if k == 0 else gamma


def _beta(kernel: _Kernel) -> Moments | None:
    """(x - low)ᵃ(high - x)ᵇ."""
    x, low, high = kernel.x, kernel.low, kernel.high
    if low.is_infinite or high.is_infinite:
        return None
    slope, width = kernel.slope_times((x - low) * (high - x)), high - low
    if slope is None or len(slope) > 2:
        return None
    line = slope[0] + sp.Add(*slope[1:]) * x
    a, b = line.xreplace({x: low}) / width, -line.xreplace({x: high}) / width

    def moment(m: int) -> Expr:
        kernel.need(a + 1, b + 1, width)
        terms = (
            sp.binomial(m, i) * low ** (m - i) * width ** (i + 1) * _beta_function(a + i + 1, b + 1)
            for i in range(m + 1)
        )
        return kernel.at(low + width / 2) * 2 ** (a + b) * sp.Add(*terms)

    return moment


def _heavy_tailed(kernel: _Kernel) -> Moments | None:
    """xˢ(1 + cxᵏ)⁻ʳ from 0 to ∞; or over the line, if it is even."""
    x, whole_line = kernel.x, kernel.low is -sp.oo
    if kernel.high is not sp.oo or not (whole_line or kernel.low == 0):
        return None
    for base in sorted((p.base for p in kernel.body.atoms(sp.Pow) if p.base.is_Add), key=str):
        terms = powers_of(base, x, kernel.domain)
        if (
            terms is None
            or len(terms) < 2
            or terms[0] == 0
            or any(term != 0 for term in terms[1:-1])
        ):
            continue
        k, c = len(terms) - 1, terms[-1] / terms[0]
        slope = kernel.slope_times(x * (1 + c * x**k))
        if slope is None or len(slope) > k + 1 or any(term != 0 for term in slope[1:k]):
            continue
        s = slope[0]
        if whole_line and (s != 0 or k % 2):
            continue
        r = (s - sp.Add(*slope[k:]) / c) / k

        def moment(m: int, k: int = k, c: Expr = c, s: Expr = s, r: Expr = r) -> Expr:
            shape = (s + m + 1) / k
            kernel.need(c, shape, r - shape)
            halves = 1 + (-1) ** m if whole_line else 1
            return (
                halves
                * kernel.at(1)
                * (1 + c) ** r
                * _beta_function(shape, r - shape)
                / (k * c**shape)
            )

        return moment
    return None


def _beta_function(a: Expr, b: Expr) -> Expr:
    return sp.gamma(a) * sp.gamma(b) / sp.gamma(a + b)


_FAMILIES = (_exponential, _gamma, _beta, _heavy_tailed)
