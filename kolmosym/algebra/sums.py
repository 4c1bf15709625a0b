"""Sums and products with symbolic ends.

A closed form comes from an antidifference that is verified here, or from the binomial and
exponential series, which the ratio of successive terms identifies.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from operator import mul

import sympy as sp
from flint import arb, fmpq
from sympy import Expr
from sympy.concrete.gosper import gosper_term

from kolmosym.algebra.binders import Binder, heavy_tail, polynomial_and_rest, powers_of, require
from kolmosym.algebra.budget import watched
from kolmosym.algebra.building import substituted
from kolmosym.algebra.conditions import follows, to_be_defined
from kolmosym.algebra.domain import (
    NONNEGATIVE,
    NONZERO,
    POSITIVE,
    ZERO,
    Condition,
    Domain,
    is_strict,
)
from kolmosym.algebra.enclosure import LARGEST_EXACT_BITS, Number, enclose, midpoint, rational
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.field import signs_over
from kolmosym.algebra.functions import JUMPS, KINKS
from kolmosym.algebra.limits import limit
from kolmosym.algebra.linear import linear_parts
from kolmosym.algebra.regime import STEPS, Regime
from kolmosym.algebra.tidy import factored

MOST_TERMS = 300  # added one by one
MOST_TERMS_OF_A_SERIES = 6000
SLOWEST = fmpq(199, 200)
FEW_TERMS = 4  # written out, as when a case fixes an end
HIGHEST_DEGREE = 12
HIGHEST_POLYNOMIAL = 60
WIDEST_SHIFT = 30  # between factors such as k and k + 30; Gosper tries each step


class Repeated(Binder):
    is_discrete = True

    def enclose(self, value: Callable[..., Number]) -> Number:
        body, variable, low, high = self.args
        if high is sp.oo:
            closed = self.closed_at(value)
            return self._by_ratio(value) if closed is None else closed
        first, last = value(low), value(high)
        if not (isinstance(first, fmpq) and isinstance(last, fmpq) and first.q == last.q == 1):
            return arb.nan()
        is_product = isinstance(self, Product)
        total: Number = fmpq(int(is_product))
        for start, count in _blocks(int(first.p), int(last.p)):
            block = fmpq(start) if count == 1 else arb(start).union(arb(start + count - 1))
            term = value(body, {variable: block})
            total = total * _raised(term, count) if is_product else total + term * count
            if isinstance(total, fmpq) and total.height_bits() > LARGEST_EXACT_BITS:
                total = arb(total)
            if isinstance(total, arb) and not total.is_finite():
                break
        return total

    def _by_ratio(self, value: Callable[..., Number]) -> Number:
        """Terms that fall geometrically: enough of them, and a bound on the rest."""
        body, variable = self.args[:2]
        fixed = self.fixed_at(value, bits=64) if isinstance(self, Summation) else None
        if fixed is None or (decay := _decay(fixed)) is None:
            return arb.nan()
        (start, ratio), total = decay, arb(0)
        for index in range(int(fixed.args[2]), start + MOST_TERMS_OF_A_SERIES):
            total += (term := value(body, {variable: fmpq(index)}))
            rest = abs(arb(term)) * ratio / (1 - ratio)
            if index >= start and not rest > abs(total) * 1e-36:
                break
        return total + arb(0, rest.upper())

    def is_finite_in(self, domain: Domain) -> bool:
        inner = self.args[0].atoms(Binder)
        return self.args[3] is not sp.oo and all(b.is_finite_in(self.inside(domain)) for b in inner)

    def require_whole_ends(self, domain: Domain) -> None:
        """A limit takes whole steps. The sum may be empty, but not by more than one term."""
        low, high = self.args[2:]
        counted = Domain((), domain.integers | {STEPS})
        if not all(map(counted.is_whole, {low} if high is sp.oo else {low, high})):
            raise Undecided("the ends of a sum or a product must be integers")
        if high is not sp.oo:
            require(domain, Condition(high - low + 1, NONNEGATIVE))


@lru_cache(maxsize=256)
def _decay(series: Repeated) -> tuple[int, fmpq] | None:
    """An index from which on each term is at most some share, below 1, of the one before."""
    body, variable, low, _ = series.args
    with suppress(Undecided):
        inside = series.inside(Domain())
        if low.is_Integer and all(follows(need, inside) for need in to_be_defined(body)):
            ratio = factored(series.at(variable + 1) / body, inside)
            if ratio.is_rational_function(variable):
                final = abs(midpoint(enclose(limit(ratio, Regime(variable), inside), {})))
                share = fmpq((final * 1000).ceil() + 1, 1000) + (1 - final) / 8
                for start in (int(low) + steps for steps in (0, 10, 100, 1000) if share < SLOWEST):
                    late = inside.given(Condition(variable - start, NONNEGATIVE))
                    if follows(Condition(rational(share) ** 2 - ratio**2, NONNEGATIVE), late):
                        return start, share
    return None


def _blocks(first: int, last: int) -> Iterator[tuple[int, int]]:
    """Runs of terms, by start and count: single ones at first, then ever longer."""
    if last - first > 10**12:
        raise Undecided("it has too many terms to be added up")
    start = first
    while start <= last:
        done = start - first
        count = min(1 if done < MOST_TERMS else done // 30, last - start + 1)
        yield start, count
        start += count


def _exponentials_apart(expr: Expr) -> Expr:
    """exp(t(k + 1)) as exp(tk) exp(t), so that exp(tk) cancels from the ratio of two terms."""
    return expr.replace(sp.exp, lambda x: sp.Mul(*map(sp.exp, sp.Add.make_args(sp.expand_mul(x)))))


def _raised(term: Number, count: int) -> Number:
    return term if count == 1 else arb(term) ** count


class Summation(Repeated):
    def worked_out(self, domain: Domain) -> Expr | None:
        body, variable, low, high = self.args
        self.require_whole_ends(domain)
        if (count := high - low + 1) in range(FEW_TERMS):
            return sp.Add(*(self.at(low + step) for step in range(count)))
        for method in (self._of_polynomial, self._with_power_of_zero):
            if (whole := method(domain)) is not None:
                return whole
        parts = [
            self.func(p * rest, variable, low, high)._of_one_kind(p, rest, domain)
            for p, rest in polynomial_and_rest(body, variable)
        ]
        if None not in parts:
            return sp.Add(*parts)
        if parts[1:] and (whole := self._telescoped(domain)) is not None:
            return whole
        for power in sp.ordered(body.atoms(sp.Pow)):
            is_geometric = power.exp.has(variable) and not power.base.has(variable)
            if is_geometric and not is_strict(signs_over(power.base, domain)):
                raise Undecided(f"the sum depends on the sign of {power.base}", power.base)
        return None

    def _with_power_of_zero(self, domain: Domain) -> Expr | None:
        """With a factor such as 0ᵏ, no term but the one at an end can be other than zero."""
        body, variable, low, high = self.args
        for factor in sp.Mul.make_args(body):
            base, exponent = factor.as_base_exp()
            slope, rest = linear_parts(exponent, variable) or (sp.S.Zero, sp.S.Zero)
            end = low if slope.is_positive else high if slope.is_negative else sp.oo
            if end is not sp.oo and follows(Condition(base, ZERO), domain):
                require(domain, Condition(slope * end + rest, NONNEGATIVE))
                require(domain, *([] if high is sp.oo else [Condition(high - low, NONNEGATIVE)]))
                return self.at(end)
        return None

    def divergence(self) -> int:
        body, variable, _, high = self.args
        inside = self.inside(Domain())
        if high is sp.oo and all(follows(need, inside) for need in to_be_defined(body)):
            self.require_whole_ends(Domain())
            return heavy_tail(body, variable)
        return 0

    def _of_polynomial(self, domain: Domain) -> Expr | None:
        """By Faulhaber's formula. The body may be a sum itself, whose value is a polynomial."""
        body, variable, low, high = self.args
        if high is sp.oo or not (body.is_polynomial(variable) or body.has(Binder)):
            return None
        weights = powers_of(body, variable, self.inside(domain))
        if weights is None or len(weights) > HIGHEST_POLYNOMIAL:
            return None
        powers = (sp.bernoulli(m, variable) / m for m in range(1, len(weights) + 1))
        partial = sp.Add(*map(mul, weights, powers))
        return substituted(partial, {variable: high + 1}) - substituted(partial, {variable: low})

    def _of_one_kind(self, polynomial: Expr, rest: Expr, domain: Domain) -> Expr | None:
        _, variable, low, high = self.args
        if not rest.has(variable):
            return self._of_polynomial(domain)
        base, exponent = rest.as_base_exp()
        if high is sp.oo and base == variable and low == 1 and not polynomial.has(variable):
            return polynomial * sp.zeta(-exponent) if exponent in range(-2, -40, -2) else None
        for start in dict.fromkeys([low, *([sp.S.Zero] if low in range(1, 4) else [])]):
            total = self.func(self.args[0], variable, start, high)._as_series(
                polynomial, rest, domain
            )
            if total is not None:
                return total - sp.Add(*(self.at(start + step) for step in range(low - start)))
        return self._telescoped(domain)

    def _telescoped(self, domain: Domain) -> Expr | None:
        """Gosper's algorithm only proposes; the difference is checked in normal form."""
        body, variable, low, high = self.args
        if (
            sp.count_ops(body) > 30
            or body.has(Binder, sp.binomial, *JUMPS, *KINKS)
            or any(abs(e.as_coeff_Add()[0]) > WIDEST_SHIFT for e in body.atoms(sp.Add))
            or any(
                abs(n) > HIGHEST_DEGREE for p in body.atoms(sp.Pow) for n in p.exp.atoms(sp.Integer)
            )
        ):
            return None
        try:
            with watched():
                ratio = gosper_term(body, variable)
        except (sp.PolynomialError, NotImplementedError, ValueError, TypeError):
            return None
        if ratio is None:
            return None
        inside = self.inside(domain)
        here = factored(ratio * body, inside)
        after = here.xreplace({variable: variable + 1})
        needs = to_be_defined(here) + to_be_defined(after)
        require(domain, *(need for need in needs if not need.expr.has(variable)))
        if not all(
            follows(need, inside) for need in [*needs, Condition(after - here - body, ZERO)]
        ):
            return None
        if high is not sp.oo:
            require(
                domain,
                *(
                    Condition(c.expr.xreplace({variable: low}), c.signs)
                    for c in to_be_defined(here)
                ),
            )
        end = (
            limit(here, Regime(variable), inside)
            if high is sp.oo
            else after.xreplace({variable: high})
        )
        return None if end.is_infinite else end - here.xreplace({variable: low})

    def _as_series(self, polynomial: Expr, term: Expr, domain: Domain) -> Expr | None:
        """Σ P(k)tₖ with tₖ₊₁/tₖ = (a + bk)/(k + 1), through the factorial moments of tₖ."""
        _, variable, low, high = self.args
        before_last = self.func(term, variable, sp.S.Zero, high - low - 1).inside(domain)
        polynomial, term = (
            expr.xreplace({variable: variable + low}) for expr in (polynomial, term)
        )
        if not all(
            follows(need, self.func(term, variable, sp.S.Zero, high - low).inside(domain))
            for need in to_be_defined(term)
        ):
            return None
        after, here = map(_exponentials_apart, (term.xreplace({variable: variable + 1}), term))
        ratio = powers_of(after / here * (variable + 1), variable, before_last)
        weights = powers_of(polynomial, variable, domain)
        if ratio is None or weights is None or len(ratio) > 2 or len(weights) > HIGHEST_DEGREE:
            return None
        a, b = (*ratio, sp.S.Zero)[:2]
        if high is not sp.oo:
            if not follows(Condition(a + b * (high - low), ZERO), domain):
                return None
            require(domain, Condition(high - low, NONNEGATIVE))
            require(domain, *([Condition(1 - b, NONZERO)] if weights[1:] else []))
            total = (1 - b) ** (high - low)
        else:
            require(domain, Condition(1 - b**2, POSITIVE))
            total = sp.exp(a) if b == 0 else (1 - b) ** factored(-a / b, domain)
        values = [polynomial.xreplace({variable: sp.Integer(k)}) for k in range(len(weights))]
        moment, moments = sp.S.One, []
        for order in range(len(weights)):  # Newton's forward differences
            moments.append(values[0] * moment)
            values = [later - earlier for earlier, later in pairwise(values)]
            moment *= (a + b * order) / ((1 - b) * (order + 1))
        return term.xreplace({variable: sp.S.Zero}) * total * sp.Add(*moments)


class Product(Repeated):
    def worked_out(self, domain: Domain) -> Expr | None:
        """Of constants, and of positive factors that are linear in the variable."""
        body, variable, low, high = self.args
        if high is sp.oo:
            return None
        self.require_whole_ends(domain)
        inside, parts = self.inside(domain), []
        for factor in sp.Mul.make_args(factored(body, inside)):
            base, exponent = factor.as_base_exp()
            line = powers_of(base, variable, domain)
            if line is None or len(line) > 2 or exponent.has(variable):
                return None
            total = line[-1] ** (high - low + 1)
            if len(line) == 2:
                require(domain, Condition(line[1], NONZERO))
                shift = line[0] / line[1]
                rising = follows(Condition(low + shift, POSITIVE), domain)
                if not (rising or follows(Condition(-high - shift, POSITIVE), domain)):
                    return None
                ends = (
                    (high + shift + 1, low + shift) if rising else (1 - low - shift, -high - shift)
                )
                total = (
                    (line[1] if rising else -line[1]) ** (high - low + 1)
                    * sp.gamma(ends[0])
                    / sp.gamma(ends[1])
                )
            parts.append(total**exponent)
        return sp.Mul(*parts)
