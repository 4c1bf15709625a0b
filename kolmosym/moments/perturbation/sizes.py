"""Coefficients as series in the sample sizes, or in any other name."""

from collections.abc import Collection
from fractions import Fraction

from flint import fmpq
from sympy import Dummy, Symbol

from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.expansion import Expander
from kolmosym.algebra.field import Field
from kolmosym.algebra.ring import Poly, Quotient, coefficients
from kolmosym.algebra.series import Series


def growth(value: Quotient, sizes: Collection[Symbol]) -> int:
    """The power of n with which `value` grows, as all the sizes grow in proportion."""
    return max(_by_degree(value.top, value, sizes)) - max(_by_degree(value.bottom, value, sizes))


def down_to(field: Field, value: Quotient, sizes: Collection[Symbol], order: Fraction) -> Quotient:
    """The terms of `value` that are at least of the size n**-order."""
    terms = _series(field, value, sizes, -1, order).terms
    return sum((term for exponent, term in terms.items() if exponent <= order), field.ring.lift(0))


def coefficient(field: Field, value: Quotient, name: Symbol, power: int) -> Quotient:
    """Of name**power, in the expansion about name = 0."""
    term = _series(field, value, [name], 1, Fraction(power)).terms.get(Fraction(power))
    return field.ring.lift(0) if term is None else term / field.convert(name) ** power


def _series(
    field: Field, value: Quotient, names: Collection[Symbol], sign: int, order: Fraction
) -> Series:
    top, bottom = (
        Series.of(
            {
                Fraction(sign * d): field.ring.lift(p)
                for d, p in _by_degree(poly, value, names).items()
            }
        )
        for poly in (value.top, value.bottom)
    )
    depth = Fraction(max(order - top.valuation + bottom.valuation, 0)) + 1
    return top * Expander(field, Dummy(), depth).power(bottom, fmpq(-1))


def _by_degree(poly: Poly, value: Quotient, names: Collection[Symbol]) -> dict[int, Poly]:
    parts = {0: poly}
    for generator in value.ring.used_by(poly):
        if generator.expr in names:
            split: dict[int, Poly] = {}
            for degree, part in parts.items():
                for power, c in enumerate(coefficients(part, generator)):
                    if not c.is_zero():
                        split[degree + power] = c * generator.poly**power + split.get(
                            degree + power, 0
                        )
            parts = split
        elif generator.kind != "name" and generator.expr.has(*names):
            raise Undecided(f"{generator.expr} is not rational in {', '.join(map(str, names))}")
    return parts
