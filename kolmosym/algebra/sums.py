"""Sums and products with symbolic ends.

A closed form comes from an antidifference that is verified here, or from the binomial and
exponential series, which the ratio of successive terms identifies.
"""

from collections.abc import Callable
from functools import reduce
from itertools import pairwise
from operator import add, mul

import sympy as sp
from flint import arb, fmpq
from sympy import Expr
from sympy.concrete.gosper import gosper_term

from kolmosym.algebra.binders import Binder, polynomial_and_rest, powers_of, require
from kolmosym.algebra.conditions import follows, to_be_defined
from kolmosym.algebra.domain import NONNEGATIVE, NONZERO, POSITIVE, ZERO, Condition, Domain
from kolmosym.algebra.enclosure import Number
from kolmosym.algebra.limits import limit
from kolmosym.algebra.regime import Regime
from kolmosym.algebra.tidy import factored

MOST_TERMS = 300  # added one by one
HIGHEST_DEGREE = 12


class Repeated(Binder):
    is_discrete = True

    def enclose(self, value: Callable[..., Number]) -> Number:
        body, variable, low, high = self.args
        join = mul if isinstance(self, Product) else add
        empty: Number = fmpq(int(join is mul))
        if high is not sp.oo:
            first, last = value(low), value(high)
            if isinstance(first, fmpq) and isinstance(last, fmpq) and last - first < MOST_TERMS:
                terms = (
                    value(body, {variable: fmpq(k)}) for k in range(int(first.p), int(last.p) + 1)
                )
                return reduce(join, terms, empty)
            return arb.nan()
        closed = self.closed_at(value)
        return arb.nan() if closed is None else closed


class Summation(Repeated):
    def closed_form(self, domain: Domain) -> Expr | None:
        body, variable, low, high = self.args
        if high is not sp.oo:
            require(domain, Condition(high - low + 1, NONNEGATIVE))
        if (whole := self._telescoped(domain)) is not None:
            return whole
        parts = [
            self.func(p * rest, variable, low, high)._of_one_kind(p, rest, domain)
            for p, rest in polynomial_and_rest(body, variable)
        ]
        return None if None in parts else sp.Add(*parts)

    def _of_one_kind(self, polynomial: Expr, rest: Expr, domain: Domain) -> Expr | None:
        _, variable, low, high = self.args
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
            or body.has(Binder, sp.binomial, sp.Piecewise)
            or any(
                abs(n) > HIGHEST_DEGREE for p in body.atoms(sp.Pow) for n in p.exp.atoms(sp.Integer)
            )
        ):
            return None
        try:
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
        ratio = powers_of(
            term.xreplace({variable: variable + 1}) / term * (variable + 1), variable, before_last
        )
        weights = powers_of(polynomial, variable, domain)
        if ratio is None or weights is None or len(ratio) > 2 or len(weights) > HIGHEST_DEGREE:
            return None
        a, b = (*ratio, sp.S.Zero)[:2]
        if high is not sp.oo:
            if not follows(Condition(a + b * (high - low), ZERO), domain):
                return None
            require(domain, Condition(1 - b, NONZERO))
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
    def closed_form(self, domain: Domain) -> Expr | None:
        """Of constants, and of positive factors that are linear in the variable."""
        body, variable, low, high = self.args
        if high is sp.oo:
            return None
        require(domain, Condition(high - low + 1, NONNEGATIVE))
        inside, parts = self.inside(domain), []
        for factor in sp.Mul.make_args(factored(body, inside)):
            base, exponent = factor.as_base_exp()
            line = powers_of(base, variable, domain)
            if line is None or len(line) > 2 or exponent.has(variable):
                return None
            total = line[-1] ** (high - low + 1)
            if len(line) == 2:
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
