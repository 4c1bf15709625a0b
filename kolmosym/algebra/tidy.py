"""Equal but simpler forms of an expression, for reading and for later work."""

from collections.abc import Iterator
from functools import lru_cache

import sympy as sp
from sympy import Expr

from kolmosym.algebra.domain import NONPOSITIVE, Domain, is_strict
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.express import written_out
from kolmosym.algebra.field import Field
from kolmosym.algebra.functions import phi
from kolmosym.algebra.ring import Quotient, coefficients

LONGEST_REGROUPED = 80  # terms; beyond that no grouping reads well


def factored(expr: Expr, domain: Domain) -> Expr:
    """The normal form, in irreducible factors."""
    return _factored(expr, domain.about(expr.free_symbols))


@lru_cache(maxsize=4096)
def _factored(expr: Expr, domain: Domain) -> Expr:
    field = Field(domain)
    return field.express(rationalised(field, field.convert(expr)))


def tidy(expr: Expr, domain: Domain) -> Expr:
    """The shortest of a few equal forms; `expr` itself where algebra cannot handle it."""
    try:
        return min([*map(_roots_joined, _forms(expr, domain)), expr], key=_length)
    except Undecided:
        return expr


def rationalised(field: Field, value: Quotient) -> Quotient:
    """With square roots moved out of the denominator, where the conjugate cannot vanish."""
    ring = field.ring
    for root in reversed(ring.generators):
        if root.kind == "root" and root.order == 2 and root in ring.used_by(value.bottom):
            plain, multiple = coefficients(value.bottom, root)
            conjugate = plain - multiple * root.poly
            if is_strict(field.signs(ring.lift(conjugate))):
                top, bottom = (ring.multiply(p, conjugate) for p in (value.top, value.bottom))
                value = ring.quotient(top, bottom)
    return value


def _forms(expr: Expr, domain: Domain) -> Iterator[Expr]:
    field = Field(domain.about(expr.free_symbols))
    plain = field.convert(expr)
    value = rationalised(field, plain)
    yield field.express(value)
    yield field.express(plain)
    if expr.has(sp.exp, phi) and any(g.expr is sp.pi for g in field.ring.generators):
        yield sp.Add(
            *(_with_density(field, term) for term in sp.Add.make_args(field.express(plain)))
        )
    if len(value.bottom) == 1 and len(value.top) <= LONGEST_REGROUPED:
        yield _nested(field, value)


def _nested(field: Field, value: Quotient) -> Expr:
    """A quotient with one term below, as δ²(1 + 1/n) + p(…): by the names that only multiply."""
    ring = field.ring
    below = ring.used_by(value.bottom)
    bottom = written_out(ring, value.bottom)
    terms = [term / bottom for term in sp.Add.make_args(written_out(ring, value.top))]
    names = sorted((g.expr for g in ring.used_by(value.top) if g not in below), key=str)
    groupings = [sp.collect(sp.Add(*terms), names[i:] + names[:i]) for i in range(len(names))]
    return min(groupings, key=_length, default=sp.Add(*terms))


def _with_density(field: Field, term: Expr) -> Expr:
    """exp(-z²/2)/√(2π) as φ(z)."""
    for exponential in sorted(term.atoms(sp.exp), key=str)[:1]:
        if field.signs(exponential.args[0]) <= NONPOSITIVE:
            z = field.express(field.convert(sp.sqrt(-2 * exponential.args[0]))).replace(
                sp.Abs, lambda x: x
            )
            return field.express(field.convert(term / phi(z))) * phi(z)
    return term


def _roots_joined(expr: Expr) -> Expr:
    """√a·√b as √(ab), which is sound for the real roots of a normal form."""

    def joined(product: Expr) -> Expr:
        roots = [
            f for f in product.args if f.is_Pow and f.exp == sp.S.Half and not f.base.is_Rational
        ]
        rest = (factor for factor in product.args if factor not in roots)
        return (
            sp.Mul(*rest, sp.sqrt(sp.Mul(*(root.base for root in roots)))) if roots[1:] else product
        )

    return expr.replace(lambda node: node.is_Mul, joined)


def _length(expr: Expr) -> int:
    return sum(1 for _ in sp.preorder_traversal(expr))
