"""Sums, products and integrals with symbolic ends: what they share."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import sympy as sp
from flint import fmpq
from sympy import Expr, Symbol

from kolmosym.algebra.conditions import follows
from kolmosym.algebra.domain import NONNEGATIVE, POSITIVE, Condition, Domain
from kolmosym.algebra.enclosure import Number, rational
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.field import Field
from kolmosym.algebra.functions import Special
from kolmosym.algebra.ring import coefficients

SMALL_BITS = 10  # SymPy works out the powers of a number, which takes long for a large one


class Binder(Special):
    """(body, variable, low, high). The variable is a Dummy, and is not free."""

    is_discrete = False

    @property
    def free_symbols(self) -> set[Symbol]:
        return {s for argument in self.args for s in argument.free_symbols} - {self.args[1]}

    def inside(self, domain: Domain) -> Domain:
        """With the variable anywhere between its ends."""
        _, variable, low, high = self.args
        gaps = (gap for gap in (variable - low, high - variable) if not gap.has(sp.oo, -sp.oo))
        inside = domain.given(
            *(Condition(gap, NONNEGATIVE if self.is_discrete else POSITIVE) for gap in gaps)
        )
        return Domain(
            inside.conditions, inside.integers | {variable} if self.is_discrete else inside.integers
        )

    def at(self, value: Any) -> Expr:
        return self.args[0].xreplace({self.args[1]: sp.S(value)})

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
            and Field(self.inside(field.domain)).is_zero(self.args[0] - renamed.args[0])
            else None
        )

    def closed_at(self, value: Callable[[Expr], Number]) -> Number | None:
        """The closed form at a point, which may have one where the whole range has none."""
        numbers = {name: value(name) for name in self.free_symbols}
        exact = {
            name: rational(number)
            for name, number in numbers.items()
            if isinstance(number, fmpq) and number.height_bits() <= SMALL_BITS
        }
        if len(exact) == len(numbers):
            with suppress(Undecided):
                node = self.xreplace(exact)
                if (closed := node.closed_form(Domain())) is not None:
                    return value(closed)
        return None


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
    holding = [generator for generator in value.generators if generator.expr.has(variable)]
    if not holding:
        return [field.express(value)]
    if [g.expr for g in holding] != [variable] or holding[0] in field.ring.used_by(value.bottom):
        return None
    return [
        field.express(field.ring.quotient(c, value.bottom))
        for c in coefficients(value.top, holding[0])
    ]
