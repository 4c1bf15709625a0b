"""Roots in normal form: factor the radicand, and take apart what has a known sign."""

from typing import TYPE_CHECKING

import sympy as sp
from flint import fmpq, fmpz

from kolmosym.algebra.building import built
from kolmosym.algebra.domain import NONNEGATIVE, NONPOSITIVE, POSITIVE, ZERO
from kolmosym.algebra.errors import Undecided, Undefined
from kolmosym.algebra.functions import OddRoot
from kolmosym.algebra.ring import LARGEST_POWER, Quotient, factors_of, product

if TYPE_CHECKING:
    from kolmosym.algebra.field import Field


def power(field: "Field", base: Quotient, exponent: fmpq) -> Quotient:
    """base**exponent; for a fractional exponent, at the points where base >= 0."""
    if exponent.q == 1:
        return base ** int(exponent.p)
    if base.is_zero:
        return base ** (1 if exponent > 0 else -1)
    if exponent.q > LARGEST_POWER:
        raise Undecided(f"a root of order {exponent.q} is too deep")
    return _root(field, base, int(exponent.q)) ** int(exponent.p)


def absolute(field: "Field", value: Quotient) -> Quotient:
    if (sign := _weak_sign(field, value)) is not None:
        return value * sign
    constant, powers = factors_of(value)
    sizes = [_size(field, field.ring.lift(factor)) ** power for factor, power in powers]
    return product(field.ring, sizes) * abs(constant)


def odd_root(field: "Field", value: Quotient, order: int) -> Quotient:
    if (sign := _weak_sign(field, value)) is not None:
        return power(field, value * sign, fmpq(1, order)) * sign
    field.doubts += [field.express(field.ring.lift(factor)) for factor, _ in factors_of(value)[1]]
    return field.ring.adjoin("opaque", OddRoot(field.express(value), order))


def prime_powers(number: fmpq) -> list[tuple[fmpz, int]]:
    """Powers whose product is |number|. A part with no small factor is left whole."""
    return [
        (base, sign * int(count))
        for part, sign in ((abs(number.p), 1), (number.q, -1))
        for base, count in (part.factor_smooth(20) if part.bit_length() < 1000 else [(part, 1)])
    ]


def _weak_sign(field: "Field", value: Quotient) -> int | None:
    signs = field.signs(value)
    return (
        0 if signs == ZERO else 1 if signs <= NONNEGATIVE else -1 if signs <= NONPOSITIVE else None
    )


def _size(field: "Field", factor: Quotient) -> Quotient:
    """The absolute value of an irreducible polynomial."""
    if (sign := _weak_sign(field, factor)) is not None:
        return factor * sign
    field.doubts.append(expr := field.express(factor))
    return _adjoin_root(field, factor * factor, 2, sp.Abs(expr, evaluate=False))


def _root(field: "Field", value: Quotient, order: int) -> Quotient:
    ring = field.ring
    constant, powers = factors_of(value)
    parts = [_signed_root(field, ring.lift(fmpq(b)), n, order) for b, n in prime_powers(constant)]
    rest = ring.lift(1 if constant > 0 else -1)
    may_vanish, unsigned = [], []
    for factor, count in [(ring.lift(factor), count) for factor, count in powers]:
        sign = _weak_sign(field, factor)
        if sign == 0:
            return ring.lift(0) ** (1 if count > 0 else -1)
        if sign is None and count % 2:
            unsigned.append(factor)
            count -= 1
        rest *= (sign or 1) ** (count % 2)
        if count == 0:
            continue
        size = _size(field, factor)
        if count > 0 and 0 in field.signs(size):
            may_vanish.append((size, count))
        else:
            parts.append(_signed_root(field, size, count, order))
    if not unsigned and rest.constant == 1:
        parts += [_signed_root(field, size, count, order) for size, count in may_vanish]
        return product(ring, parts)
    if not unsigned and not may_vanish:
        raise Undefined("it takes a root of a negative number")
    # Where one factor vanishes the others may have any sign, so these stay under one root.
    together = unsigned + [size**count for size, count in may_vanish]
    if len(together) > 1:
        field.doubts += map(field.express, unsigned + [size for size, _ in may_vanish])
    rest *= product(ring, together)
    return product(ring, [*parts, _adjoin_root(field, rest, order)])


def _signed_root(field: "Field", base: Quotient, count: int, order: int) -> Quotient:
    """base**(count/order) for base >= 0, from roots of prime order, so that x^(1/6) meets √x."""
    exponent = fmpq(count, order)
    primes = [(int(prime), int(depth)) for prime, depth in exponent.q.factor()]
    if len(primes) > 1 and field.signs(base) != POSITIVE:
        field.doubts.append(field.express(base))
        return _adjoin_root(field, base, int(exponent.q)) ** int(exponent.p)
    parts = []
    for prime, depth in primes:
        root, modulus = base, prime**depth
        for _ in range(depth):
            root = _adjoin_root(field, root, prime)
        share = int(exponent.p) * pow(int(exponent.q) // modulus, -1, modulus) % modulus
        parts.append((root**share, fmpq(share, modulus)))
    whole = exponent - sum((share for _, share in parts), fmpq(0))
    return product(field.ring, [base ** int(whole.p), *(root for root, _ in parts)])


def _adjoin_root(
    field: "Field", radicand: Quotient, order: int, expr: sp.Expr | None = None
) -> Quotient:
    for generator, known in field.ring.of_kind("root"):
        if generator.order == order and known.top == radicand.top:
            return field.ring.lift(generator.poly)
    if expr is None:
        expr = built(sp.Pow, field.express(radicand), sp.Rational(1, order))
    return field.ring.adjoin("root", expr, radicand, order)
