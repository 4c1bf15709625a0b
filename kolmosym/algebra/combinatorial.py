"""Γ, binomial coefficients, floors, sines and cosines, and formulas by cases, in normal form."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import sympy as sp
from flint import fmpq
from sympy import Expr

from kolmosym.algebra.building import built
from kolmosym.algebra.domain import NEGATIVE, NONNEGATIVE, NONPOSITIVE, POSITIVE, rows
from kolmosym.algebra.enclosure import enclose
from kolmosym.algebra.errors import Undecided, Undefined
from kolmosym.algebra.ring import Quotient, coefficients, product
from kolmosym.algebra.transcendentals import HALF, LARGEST_MULTIPLE, combination, parity

if TYPE_CHECKING:
    from kolmosym.algebra.field import Field

LARGEST_SHIFT = 200


def gamma(field: "Field", argument: Quotient) -> Quotient:
    """Γ(x + 1) = xΓ(x) and Legendre's formula lead to a value that has been met already."""
    if field.is_whole(argument) and field.signs(argument) <= NONPOSITIVE:
        raise Undefined("Γ has a pole there")
    ring = field.ring
    known = [(a, ring.lift(g.poly)) for g, a in ring.of_kind("gamma")]
    if (value := argument.constant) is not None and value.q <= 2:
        known = [
            (ring.lift(fmpq(1, value.q)), field.convert(sp.gamma(sp.Rational(1, int(value.q)))))
        ]
    return (
        _by_steps(argument, known)
        or _by_steps(argument, _by_duplication(field, argument, known))
        or ring.adjoin("gamma", sp.gamma(field.express(argument), evaluate=False), argument)
    )


def _by_steps(argument: Quotient, known: Iterable[tuple[Quotient, Quotient]]) -> Quotient | None:
    for point, image in known:
        if (shift := _steps(point, argument)) is not None:
            lower = point if shift > 0 else argument
            steps = product(argument.ring, [lower + step for step in range(abs(shift))])
            return image * steps if shift > 0 else image / steps
    return None


def _steps(start: Quotient, end: Quotient) -> int | None:
    shift = (end - start).constant
    is_near = shift is not None and shift.q == 1 and abs(shift) <= LARGEST_SHIFT
    return int(shift.p) if shift is not None and is_near else None


def _by_duplication(
    field: "Field", wanted: Quotient, known: list[tuple[Quotient, Quotient]]
) -> Iterator[tuple[Quotient, Quotient]]:
    """Γ(x)Γ(x + ½) = 2^(1 - 2x)√π Γ(2x) gives the third of these from the other two."""
    for x, image in known:
        is_double, is_next = (_steps(point, wanted) is not None for point in (x * 2, x + HALF))
        if not (is_double or is_next) or field.signs(x) != POSITIVE:
            continue
        if (other := _by_steps(x + HALF if is_double else x * 2, known)) is not None:
            scale = field.convert(built(sp.Pow, sp.S(2), field.express(1 - x * 2)) * sp.sqrt(sp.pi))
            yield (x * 2, image * other / scale) if is_double else (x + HALF, scale * other / image)


def floor(field: "Field", argument: Quotient) -> Quotient:
    ring = field.ring
    if (value := argument.constant) is not None:
        return ring.lift(fmpq(value.floor()))
    known = [(ring.lift(0), ring.lift(0))]
    for point, image in known + [(a, ring.lift(g.poly)) for g, a in ring.of_kind("floor")]:
        if field.is_whole(argument - point):
            return image + argument - point
    expr = sp.floor(field.express(argument), evaluate=False)
    if not expr.free_symbols and isinstance(number := enclose(expr, {}, 512), fmpq):
        return ring.lift(number)
    field.doubts.append(expr.args[0] - expr)
    return ring.adjoin("floor", expr, argument)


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
    for pi in (g for g in angle.generators if g.expr is sp.pi and angle.bottom.is_one()):
        turns = ring.lift(coefficients(angle.top, pi)[1])
        if not turns.is_zero and field.is_whole(turns):
            cosine, sine = cosine_and_sine(field, angle - turns * pi.poly)
            sign = parity(field, turns)
            return cosine * sign, sine * sign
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
