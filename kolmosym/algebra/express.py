"""From a normal form back to an expression that a person would write."""

from typing import TYPE_CHECKING

import sympy as sp
from sympy import Expr

from kolmosym.algebra.enclosure import rational
from kolmosym.algebra.ring import Generator, Poly, Quotient, Ring, coefficients, factors_of

if TYPE_CHECKING:
    from kolmosym.algebra.field import Field

# A sum reads best with these factored out: α Φ(a) + β Φ(b), not one long numerator.
COLLECTED = ("Phi", "special", "exp", "log")


def express(field: "Field", value: Quotient) -> Expr:
    """A product of irreducible factors; or a sum of them, one for each transcendental term."""
    ring = field.ring
    if value.constant is not None:
        return rational(value.constant)
    below = ring.used_by(value.bottom)
    for generator in ring.used_by(value.top):
        if generator.kind in COLLECTED and generator not in below:
            return collected(field, value, generator)
    constant, powers = factors_of(value)
    parts = []
    for factor, count in powers:
        if sum(1 if c > 0 else -1 for c in factor.coeffs()) < 0:
            factor, constant = -factor, constant * (-1) ** (count % 2)
        parts.append(written_out(ring, factor) ** count)
    return sp.Mul(rational(constant), *parts)


def collected(field: "Field", value: Quotient, generator: Generator) -> Expr:
    """`value` by powers of a generator that its denominator lacks."""
    powers = [field.ring.quotient(c, value.bottom) for c in coefficients(value.top, generator)]
    return sp.Add(*(express(field, c) * generator.expr**k for k, c in enumerate(powers)))


def written_out(ring: Ring, poly: Poly) -> Expr:
    generators = ring.used_by(poly)
    terms = (
        sp.Mul(rational(coefficient), *(g.expr ** int(exponents[g.slot]) for g in generators))
        for exponents, coefficient in poly.terms()
    )
    return sp.Add(*terms)
