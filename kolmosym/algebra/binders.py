"""Sums, products and integrals with symbolic ends: what they share."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import Any, Self

import sympy as sp
from flint import arb, fmpq
from sympy import Expr, Symbol

from kolmosym.algebra.building import substituted
from kolmosym.algebra.conditions import follows
from kolmosym.algebra.domain import NONNEGATIVE, POSITIVE, Condition, Domain, in_order, is_strict
from kolmosym.algebra.enclosure import Number, rational
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.field import Field, signs_over
from kolmosym.algebra.functions import Special
from kolmosym.algebra.limits import limit
from kolmosym.algebra.regime import Regime
from kolmosym.algebra.ring import coefficients

SMALL_BITS = 10  # SymPy works out the powers of a number, which takes long for a large one
LARGEST_UNNAMED = 2**SMALL_BITS


class Binder(Special):
    """(body, variable, low, high). The variable is a Dummy, and is not free."""

    is_discrete = False

    @property
    def free_symbols(self) -> set[Symbol]:
        return {s for argument in self.args for s in argument.free_symbols} - {self.args[1]}

    def inside(self, domain: Domain, with_ends: bool = False) -> Domain:
        """With the variable anywhere between its ends; anywhere at all if they may be reversed."""
        _, variable, low, high = self.args
        if not (self.is_discrete or self.runs_upwards(domain)):
            return domain
        gaps = (gap for gap in (variable - low, high - variable) if not gap.has(sp.oo, -sp.oo))
        signs = NONNEGATIVE if self.is_discrete or with_ends else POSITIVE
        inside = domain.given(*(Condition(gap, signs) for gap in gaps))
        return Domain(
            inside.conditions, inside.integers | {variable} if self.is_discrete else inside.integers
        )

    def runs_upwards(self, domain: Domain) -> bool:
        low, high = self.args[2:]
        if low.is_infinite or high.is_infinite:
            return low is not sp.oo and high is not -sp.oo
        return follows(Condition(high - low, NONNEGATIVE), domain)

    def at(self, value: Any) -> Expr:
        return substituted(self.args[0], {self.args[1]: sp.S(value)})

    def closed_form(self, domain: Domain) -> Expr | None:
        """Large numbers are named while it is found, so that no step works out their powers."""
        sizes = sorted({abs(x) for x in self.atoms(sp.Rational) if abs(x) > LARGEST_UNNAMED})
        if not sizes:
            return _closed_form(self, domain)
        names = {size: sp.Dummy("large") for size in sizes}
        rising = pairwise([LARGEST_UNNAMED, *names.values()])
        wider = Domain(
            domain.conditions + tuple(Condition(b - a, POSITIVE) for a, b in rising),
            domain.integers | {name for size, name in names.items() if size.is_Integer},
        )
        named = substituted(self, names | {-size: -name for size, name in names.items()})
        closed = named.worked_out(wider)
        numbers = {name: size for size, name in names.items()}
        return None if closed is None else substituted(closed, numbers)

    def worked_out(self, domain: Domain) -> Expr | None:
        raise NotImplementedError

    def in_terms_of(self, other: Special, field: Field) -> Expr | None:
        if type(other) is not type(self):
            return None
        renamed = other.xreplace({other.args[1]: self.args[1]})
        same_ends = all(
            a == b or (not (a - b).has(sp.oo, -sp.oo, sp.nan) and field.is_zero(a - b))
            for a, b in zip(self.args[2:], other.args[2:], strict=True)
        )
        return (
            other
            if same_ends
            and Field(self.inside(field.plain_domain)).is_zero(self.args[0] - renamed.args[0])
            else None
        )

    def divergence(self) -> int:
        """For one without free names: 1 or -1 if it is shown to be ∞ or -∞, or else 0."""
        return 0

    def fixed_at(self, value: Callable[[Expr], Number], bits: int) -> Self | None:
        """With its free names replaced by their values, if those are short fractions."""
        numbers = {name: value(name) for name in self.free_symbols}
        exact = {
            name: rational(number)
            for name, number in numbers.items()
            if isinstance(number, fmpq) and number.height_bits() <= bits
        }
        with suppress(Undecided):
            return substituted(self, exact) if len(exact) == len(numbers) else None
        return None

    def closed_at(self, value: Callable[[Expr], Number]) -> Number | None:
        """The closed form at a point, which may have one where the whole range has none."""
        if (fixed := self.fixed_at(value, SMALL_BITS)) is None:
            return None
        if (closed := value_of(fixed)) in (sp.oo, -sp.oo):
            return arb.pos_inf() if closed is sp.oo else arb.neg_inf()
        with suppress(Undecided):
            return None if closed is None else value(closed)
        return None


@lru_cache(maxsize=1024)
def value_of(binder: Binder) -> Expr | None:
    """The exact value, which may be ±∞, of one without free names."""
    with suppress(Undecided):
        if (closed := binder.closed_form(Domain())) is not None and not closed.has(sp.zoo):
            return closed
    with suppress(Undecided):
        if sign := binder.divergence():
            return sign * sp.oo
    return None


def heavy_tail(term: Expr, variable: Symbol) -> int:
    """The sign of a term that is in the end no smaller than a multiple of 1/x; else 0."""
    tail = limit(term * variable, Regime(variable), Domain())
    signs = frozenset({int(sp.sign(tail))}) if tail.is_infinite else signs_over(tail, Domain())
    return max(signs) if is_strict(signs) else 0


@lru_cache(maxsize=1024)
def _closed_form(binder: Binder, domain: Domain) -> Expr | None:
    return binder.worked_out(domain)


def with_fresh_variables(expr: Expr) -> Expr:
    """So that it may go inside the very sum or integral that it came from."""
    variables = in_order({binder.args[1] for binder in expr.atoms(Binder)})
    return substituted(expr, {variable: sp.Dummy(variable.name) for variable in variables})


def require(domain: Domain, *conditions: Condition) -> None:
    for condition in conditions:
        if not follows(condition, domain):
            raise Undecided(
                "a sum or an integral needs a condition that the range does not give",
                condition.expr,
            )


def polynomial_and_rest(body: Expr, variable: Symbol) -> list[tuple[Expr, Expr]]:
    """The body as a sum of polynomials in the variable, each times something else."""
    if body.is_Add and not body.is_polynomial(variable):
        return [pair for term in body.args for pair in polynomial_and_rest(term, variable)]
    factors = sp.Mul.make_args(body)
    for factor in factors:
        if factor.is_Add and not factor.is_polynomial(variable):
            others = sp.Mul(*(other for other in factors if other is not factor))
            return [
                pair
                for term in factor.args
                for pair in polynomial_and_rest(term * others, variable)
            ]
    plain = [factor for factor in factors if factor.is_polynomial(variable)]
    return [(sp.Mul(*plain), sp.Mul(*(factor for factor in factors if factor not in plain)))]


def powers_of(expr: Expr, variable: Symbol, domain: Domain) -> list[Expr] | None:
    """The coefficients, lowest first, if the normal form is a polynomial in the variable."""
    field = Field(domain.about(expr.free_symbols))
    value = field.convert(expr)
    holding = [g for g in value.generators if variable in g.expr.free_symbols]
    if not holding:
        return [field.express(value)]
    if [g.expr for g in holding] != [variable] or holding[0] in field.ring.used_by(value.bottom):
        return None
    return [
        field.express(field.ring.quotient(c, value.bottom))
        for c in coefficients(value.top, holding[0])
    ]
