"""Exponentials, logarithms, symbolic powers and Φ in normal form."""

from typing import TYPE_CHECKING

import sympy as sp
from flint import fmpq, fmpq_mat
from sympy import Expr

from kolmosym.algebra import radicals
from kolmosym.algebra.building import built
from kolmosym.algebra.domain import NEGATIVE, POSITIVE, ZERO, is_strict
from kolmosym.algebra.errors import Undefined
from kolmosym.algebra.functions import Phi, PhiInverse
from kolmosym.algebra.ring import Quotient, factors_of, product

if TYPE_CHECKING:
    from kolmosym.algebra.field import Field

HALF = fmpq(1, 2)
LARGEST_MULTIPLE = 60


def power(field: "Field", base_expr: Expr, exponent_expr: Expr) -> Quotient:
    base, exponent = field.convert(base_expr), field.convert(exponent_expr)
    if exponent.constant is not None:
        return radicals.power(field, base, exponent.constant)
    signs = field.signs(base)
    if signs == POSITIVE:
        return exp(field, exponent * log(field, base))
    if signs == NEGATIVE and field.is_whole(exponent):
        return parity(field, exponent) * exp(field, exponent * log(field, -base))
    if signs == ZERO and field.signs(exponent) == POSITIVE:
        return field.ring.lift(0)
    field.doubts.append(exponent_expr if signs == ZERO else base_expr)
    expr = built(sp.Pow, field.express(base), field.express(exponent))
    known = [g for g in field.ring.generators if g.expr == expr]
    return field.ring.lift(known[0].poly) if known else field.ring.adjoin("opaque", expr)


def exp(field: "Field", argument: Quotient) -> Quotient:
    ring = field.ring
    pairs = [(a, ring.lift(g.poly)) for g, a in ring.of_kind("exp")]
    pairs += [(ring.lift(g.poly), a) for g, a in ring.of_kind("log")]
    multiples = combination(argument, [logarithm for logarithm, _ in pairs])
    if multiples is None or any(max(abs(m.p), m.q) > LARGEST_MULTIPLE for m in multiples):
        return ring.adjoin("exp", built(sp.exp, field.express(argument)), argument)
    powers = zip(pairs, multiples, strict=True)
    return product(ring, [radicals.power(field, value, m) for (_, value), m in powers])


def log(field: "Field", argument: Quotient) -> Quotient:
    """The logarithm, at the points where the argument is positive."""
    if argument.is_zero or field.signs(argument) == NEGATIVE:
        raise Undefined("it takes the logarithm of a number that is not positive")
    ring = field.ring
    constant, powers = factors_of(argument)
    sizes = [(ring.lift(fmpq(base)), count) for base, count in radicals.prime_powers(constant)]
    sizes += [(radicals.absolute(field, ring.lift(factor)), count) for factor, count in powers]
    return sum((_log_of_factor(field, size) * count for size, count in sizes), ring.lift(0))


def normal_cdf(field: "Field", argument: Quotient) -> Quotient:
    ring = field.ring
    known = [(ring.lift(0), ring.lift(HALF))]
    known += [(a, ring.lift(g.poly)) for g, a in ring.of_kind("Phi")]
    known += [(ring.lift(g.poly), a) for g, a in ring.of_kind("quantile")]
    for point, value in known:
        if field.is_zero(argument - point):
            return value
        if field.is_zero(argument + point):
            return 1 - value
    return ring.adjoin("Phi", Phi(field.express(argument)), argument)


def normal_quantile(field: "Field", argument: Quotient) -> Quotient:
    ring = field.ring
    known = [(ring.lift(HALF), ring.lift(0))]
    known += [(ring.lift(g.poly), a) for g, a in ring.of_kind("Phi")]
    known += [(a, ring.lift(g.poly)) for g, a in ring.of_kind("quantile")]
    for probability, point in known:
        if field.is_zero(argument - probability):
            return point
        if field.is_zero(argument + probability - 1):
            return -point
    return ring.adjoin("quantile", PhiInverse(field.express(argument)), argument)


def arctangent(field: "Field", argument: Quotient) -> Quotient:
    for generator, point in field.ring.of_kind("atan"):
        for sign in (1, -1):
            if field.is_zero(argument - point * sign):
                return field.ring.lift(generator.poly) * sign
    value = sp.atan(field.express(argument))
    return (
        field.ring.adjoin("atan", sp.atan(field.express(argument), evaluate=False), argument)
        if value.has(sp.atan)
        else field.convert(value)
    )


def _log_of_factor(field: "Field", size: Quotient) -> Quotient:
    if size.is_zero:
        raise Undefined("it takes the logarithm of zero")
    for generator in size.generators:
        if generator.argument and size.top == generator.poly:
            if generator.kind == "exp":
                return generator.argument
            if (
                generator.kind == "root"
                and generator.expr.is_Pow
                and is_strict(field.signs(generator.argument))
            ):
                return log(field, generator.argument) / generator.order
    for generator, known in field.ring.of_kind("log"):
        if known.top == size.top:
            return field.ring.lift(generator.poly)
    return field.ring.adjoin("log", built(sp.log, field.express(size)), size)


def parity(field: "Field", exponent: Quotient) -> Quotient:
    """(-1)**exponent for a whole exponent, in which n² counts as n."""
    ring, signs = field.ring, []
    for degrees, count in exponent.top.terms():
        if count.p % 2 == 0:
            continue
        expr = sp.Pow(-1, sp.Mul(*(g.expr for g in exponent.generators if degrees[g.slot])))
        known = [ring.lift(g.poly) for g, _ in ring.of_kind("parity") if g.expr == expr]
        known += [ring.lift(-1)] if expr == -1 else []
        signs.append(known[0] if known else ring.adjoin("parity", expr, ring.lift(1), 2))
    return product(ring, signs)


def combination(target: Quotient, basis: list[Quotient]) -> list[fmpq] | None:
    """Rational multiples of `basis` that sum to `target`, if there are any."""
    if target.is_zero:
        return [fmpq(0)] * len(basis)
    values, bottom = [*basis, target], target.bottom
    for value in basis:
        bottom = bottom * value.bottom / bottom.gcd(value.bottom)
    columns = [target.ring.multiply(v.top, bottom / v.bottom).to_dict() for v in values]
    monomials = list(dict.fromkeys(monomial for column in columns for monomial in column))
    echelon, rank = fmpq_mat([[column.get(m, 0) for column in columns] for m in monomials]).rref()
    multiples = [fmpq(0)] * len(basis)
    for row in echelon.tolist()[:rank]:
        pivot = next(index for index, entry in enumerate(row) if entry != 0)
        if pivot == len(basis):
            return None
        multiples[pivot] = row[-1]
    return multiples
