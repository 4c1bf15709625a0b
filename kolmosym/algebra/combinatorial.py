"""Γ, binomial coefficients, sines and cosines, and formulas by cases, in normal form."""

from typing import TYPE_CHECKING

import sympy as sp
from flint import fmpq
from sympy import Expr

from kolmosym.algebra.domain import NEGATIVE, NONNEGATIVE, POSITIVE, rows
from kolmosym.algebra.errors import Undecided, Undefined
from kolmosym.algebra.ring import Quotient, product
from kolmosym.algebra.transcendentals import LARGEST_MULTIPLE, combination

if TYPE_CHECKING:
    from kolmosym.algebra.field import Field

LARGEST_SHIFT = 200


def gamma(field: "Field", argument: Quotient) -> Quotient:
    """Γ(x + 1) = xΓ(x) leads to a value that is known, or has been met already."""
    ring = field.ring
    known = [(a, ring.lift(g.poly)) for g, a in ring.of_kind("gamma")]
    if (value := argument.constant) is not None and value.q <= 2:
        known = [
            (ring.lift(fmpq(1, value.q)), field.convert(sp.gamma(sp.Rational(1, int(value.q)))))
        ]
    for point, image in known:
        shift = (argument - point).constant
        if shift is not None and shift.q == 1 and abs(shift) <= LARGEST_SHIFT:
            lower = point if shift > 0 else argument
            steps = product(ring, [lower + step for step in range(abs(int(shift.p)))])
            return image * steps if shift > 0 else image / steps
    return ring.adjoin("gamma", sp.gamma(field.express(argument), evaluate=False), argument)


def binomial(field: "Field", top: Expr, bottom: Expr) -> Quotient:
    n, k, ring = field.convert(top), field.convert(bottom), field.ring
    if (count := k.constant) is not None and count.q == 1 and 0 <= count <= LARGEST_SHIFT:
        return product(ring, [(n - step) / (step + 1) for step in range(int(count.p))])
    parts = {top: n, bottom: k, top - bottom: n - k}
    if all(field.signs(part + 1) == POSITIVE for part in parts.values()):
        return gamma(field, n + 1) / (gamma(field, k + 1) * gamma(field, n - k + 1))
    outside = any(
        field.domain.is_whole(e) and field.signs(part) == NEGATIVE for e, part in parts.items()
    )
    if outside and field.signs(n) <= NONNEGATIVE:
        return ring.lift(0)
    doubt = next(expr for expr, part in parts.items() if field.signs(part + 1) != POSITIVE)
    raise Undecided("a binomial coefficient may be outside Pascal's triangle", doubt)


def cosine_and_sine(field: "Field", angle: Quotient) -> tuple[Quotient, Quotient]:
    """From the angles met already, by the addition formulas."""
    ring = field.ring
    sines = ring.of_kind("sin")
    multiples = combination(angle, [known for _, known in sines])
    if multiples is None or any(m.q != 1 or abs(m) > LARGEST_MULTIPLE for m in multiples):
        sine = ring.adjoin("sin", sp.sin(expr := field.express(angle), evaluate=False), angle)
        return ring.adjoin("cos", sp.cos(expr, evaluate=False), 1 - sine**2, 2), sine
    cosine, sine = ring.lift(1), ring.lift(0)
    for (generator, _), multiple in zip(sines, multiples, strict=True):
        c = ring.lift(ring.generators[ring.generators.index(generator) + 1].poly)
        s = ring.lift(generator.poly) * (1 if multiple > 0 else -1)
        for _ in range(abs(int(multiple.p))):
            cosine, sine = cosine * c - sine * s, sine * c + cosine * s
    return cosine, sine


def chosen_case(field: "Field", cases: sp.Piecewise) -> Expr:
    """The other cases need not even be defined, so none is looked at until one is known to hold."""
    for value, tests in rows(cases):
        conditions = [(c, field.signs(c.expr)) for c in tests]
        if all(signs <= condition.signs for condition, signs in conditions):
            return value
        if not any(signs.isdisjoint(condition.signs) for condition, signs in conditions):
            doubt = next(c.expr for c, signs in conditions if not signs <= c.signs)
            raise Undecided("which of its cases holds is not settled", doubt)
    raise Undefined("none of its cases holds")
