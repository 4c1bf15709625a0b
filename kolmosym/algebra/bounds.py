"""What a generator's own definition says about its size."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from flint import arb, fmpq

from kolmosym.algebra.domain import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    POSITIVE,
    Signs,
    times,
)
from kolmosym.algebra.enclosure import enclose, midpoint
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.ring import Generator, Quotient

if TYPE_CHECKING:
    from kolmosym.algebra.field import Field

HALF = fmpq(1, 2)
# One point on the graph of each increasing function.
ANCHORS: dict[str, tuple[int | fmpq, int | fmpq]] = {
    "exp": (0, 1),
    "atan": (0, 0),
    "log": (1, 0),
    "Phi": (0, HALF),
    "quantile": (HALF, 0),
}


@dataclass(frozen=True)
class Bound:
    """The sign of generator - value is one of `signs`."""

    value: Quotient
    signs: Signs


def own_bounds(field: "Field", generator: Generator) -> Iterator[Bound]:
    lift, argument = field.ring.lift, generator.argument
    if not generator.expr.free_symbols:
        with suppress(Undecided):
            ball = arb(enclose(generator.expr, {}, 40))
            if ball.is_finite():
                middle, radius = midpoint(ball), midpoint(ball.rad())
                yield Bound(lift(middle - radius), NONNEGATIVE)
                yield Bound(lift(middle + radius), NONPOSITIVE)
    if generator.kind == "special":
        for end, signs in zip(generator.expr.open_range(), (POSITIVE, NEGATIVE), strict=True):
            if end is not None:
                yield Bound(lift(end), signs)
    if argument is None:
        return
    match generator.kind:
        case "root":
            yield Bound(lift(0), NONNEGATIVE & _off(field, argument))
        case "parity" | "sin" | "cos":
            yield from (Bound(lift(-1), NONNEGATIVE), Bound(lift(1), NONPOSITIVE))
        case "floor":
            yield from (Bound(argument - 1, POSITIVE), Bound(argument, NONPOSITIVE))
            if field.signs(argument) <= NONNEGATIVE:
                yield Bound(lift(0), NONNEGATIVE)
        case "exp":
            yield Bound(lift(0), POSITIVE)
            yield Bound(argument + 1, NONNEGATIVE & _off(field, argument))
            if field.signs(1 - argument) == POSITIVE:
                yield Bound((1 - argument) ** -1, NONPOSITIVE & _off(field, argument))
        case "log":
            yield Bound(argument - 1, NONPOSITIVE & _off(field, argument - 1))
            yield Bound(1 - argument**-1, NONNEGATIVE & _off(field, argument - 1))
        case "gamma" if field.signs(argument) == POSITIVE:
            yield Bound(lift(0), POSITIVE)
        case "Phi":
            yield from (Bound(lift(0), POSITIVE), Bound(lift(1), NEGATIVE))
    if generator.kind in ANCHORS:
        yield from _by_monotonicity(field, generator, argument)


def _by_monotonicity(field: "Field", generator: Generator, argument: Quotient) -> Iterator[Bound]:
    ring = field.ring
    others = [(a, ring.lift(g.poly)) for g, a in ring.of_kind(generator.kind) if g is not generator]
    if generator.kind == "Phi":
        others += [(-point, 1 - value) for point, value in others]
    point, value = ANCHORS[generator.kind]
    for other, image in [(ring.lift(point), ring.lift(value)), *others]:
        signs = field.signs(argument - other)
        if not signs >= NONZERO:
            yield Bound(image, signs)


def _off(field: "Field", value: Quotient) -> Signs:
    """NONZERO if `value` never vanishes, else every sign."""
    return times(field.signs(value), NONZERO) | NONZERO
