"""What code should give at many points, by mpmath, and how close it came.

Agreement of two precisions proves nothing (1 - Φ(40) is 0 at both), so mpmath's precision is raised
until its value lies in a narrow ball that surely holds the true one.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import mpmath
import numpy as np
import sympy as sp
from flint import arb, ctx, fmpq
from sympy import Expr, Symbol

from kolmosym.algebra.domain import ANY
from kolmosym.algebra.enclosure import enclose
from kolmosym.algebra.errors import Undecided, Undefined
from kolmosym.algebra.points import contains, points
from kolmosym.codegen import sampling
from kolmosym.codegen.nodes import in_order_of_use, size
from kolmosym.codegen.python import compiled
from kolmosym.codegen.rounding import HUGE, NEGLIGIBLE
from kolmosym.codegen.routine import Routine, routine
from kolmosym.codegen.sampling import Row
from kolmosym.codegen.tame import tame_context
from kolmosym.errors import KolmosymError
from kolmosym.paper.derived import Result

DIGITS = 50
PRECISIONS = (256, 1280, 3840)  # bits
FLOOR = 1e-13
EPSILON = float(np.finfo(np.float64).eps)
SCATTERED, SCATTERED_IF_LONG, LONG = 480, 120, 200  # points; nodes
NUDGE = fmpq(1, 2**70)


@dataclass(frozen=True)
class Miss:
    """How far one value is off. `allowed` is the bar there, or 0 where it was not needed."""

    row: Row
    output: int
    value: float
    exact: float
    error: float
    allowed: float


@dataclass(frozen=True)
class Accuracy:
    worst: Miss  # the largest relative error
    failures: list[Miss]  # the furthest above the bar first


class Reference:
    """A result as it was derived, with no rewrite, at the points on which `code` is to be tried."""

    def __init__(self, result: Result, code: Routine) -> None:
        self.result, self.code, self.plain = result, code, routine(result)
        self.names, self.domain = tuple(result.arguments), self.plain.domain
        self.bits = 0  # the most that any point needed
        self._mpmath = compiled(self.plain, "mpmath", guarded=False)
        self._context = tame_context()
        self.exact: dict[Row, list[mpmath.mpf] | None] = {}  # None outside the domain
        long = len(in_order_of_use(*self.plain.outputs)) > LONG
        spread = self._spread(SCATTERED_IF_LONG if long else SCATTERED)
        for row in dict.fromkeys(
            [*self.edges, *self.branches, *spread, *self.hardest(code), *self.hardest(self.plain)]
        ):
            with suppress(Undecided):
                self.exact[row] = self._exact(row)
        if not self.inside:
            raise KolmosymError(
                f"{result.label}: no point of its domain was found at which to try it; "
                "check its ranges and `assume`"
            )

    @property
    def inside(self) -> list[Row]:
        return [row for row, values in self.exact.items() if values is not None]

    @cached_property
    def edges(self) -> list[Row]:
        """A few simple points, each moved to the ends of the domain and past them."""
        simple = points(self.domain, self.names, 12)
        centres = [tuple(float(point[name]) for name in self.names) for point in simple]
        centres.sort(key=lambda row: (-len(set(row) - {0, 1}), row))
        return [row for c in centres[:1] for row in sampling.edges(self.names, self.domain, c)]

    @cached_property
    def branches(self) -> list[Row]:
        varying = (output for output in self.code.outputs if output.free_symbols)
        return [row for e in varying for row in sampling.in_each_branch(e, self.names, self.domain)]

    def hardest(self, code: Routine) -> list[Row]:
        spots = (
            sampling.weak_spots(output, self.names, self.domain)[0]
            for output in code.outputs
            if output.free_symbols
        )
        return [row for columns in spots for row in sampling.rows(columns)]

    def judge(self, computed: Sequence[Sequence[float]]) -> Accuracy:
        """`computed` has the outputs at each row of `exact`."""
        misses = [
            self._miss(row, index, float(value), None if exact is None else exact[index])
            for (row, exact), values in zip(self.exact.items(), computed, strict=True)
            for index, value in enumerate(values)
        ]
        failures = [miss for miss in misses if miss.error > max(miss.allowed, FLOOR)]
        return Accuracy(
            max((m for m in misses if m.exact != 0), key=lambda m: m.error, default=misses[0]),
            sorted(failures, key=lambda m: -m.error / max(m.allowed, FLOOR)),
        )

    def _spread(self, count: int) -> list[Row]:
        if not self.names:
            return [()]
        anywhere = sampling.rows(sampling.scattered(self.names, self.domain))
        within = sampling.rows(sampling.inside(self.names, self.domain))
        return [row for row in anywhere[: count // 4] if all(map(math.isfinite, row))] + within[
            :count
        ]

    def _miss(self, row: Row, index: int, value: float, exact: mpmath.mpf | None) -> Miss:
        if exact is None:
            return Miss(row, index, value, math.nan, 0.0 if math.isnan(value) else math.inf, 0)
        nearest = float(exact)
        if value == nearest or (abs(exact) > HUGE and not math.isfinite(value)):
            return Miss(row, index, value, nearest, 0.0, 0)
        scale = max(abs(exact), NEGLIGIBLE)
        error = float(abs(value - exact) / scale) if math.isfinite(value) else math.inf
        sensitivity = self._sensitivity(row, index) if FLOOR < error < math.inf else 0
        return Miss(row, index, value, nearest, error, float(10 * EPSILON * sensitivity / scale))

    def _sensitivity(self, row: Row, index: int) -> mpmath.mpf:
        """Σ |x ∂f/∂x|, which is the condition number times |f|."""
        expr, point = self.result.values[index].expr, self._point(row)
        here, total = _settled(expr, point)[0], mpmath.mpf(0)
        for name in self.names:
            slopes = []  # the smaller side, so that a jump does not excuse everything
            for side in (1, -1):
                with suppress(Undecided), ctx.workprec(PRECISIONS[0]):
                    moved = {**point, name: point[name] * (1 + side * NUDGE)}
                    slopes.append(abs(_settled(expr, moved)[0] - here) / NUDGE)
            total += min((self._context.mpf(slope.mid()) for slope in slopes), default=0)
        return total

    def _point(self, row: Row) -> dict[Symbol, fmpq]:
        return {name: fmpq(*x.as_integer_ratio()) for name, x in zip(self.names, row, strict=True)}

    def _exact(self, row: Row) -> list[mpmath.mpf] | None:
        """Raises Undecided for a point that cannot serve."""
        point = self._point(row)
        for condition in self.domain.conditions:
            if condition.signs != ANY and condition.expr.is_Add:
                with suppress(Undefined):
                    terms = sp.Add(*map(size, condition.expr.args))
                    gap, scale = (arb(enclose(e, point)) for e in (size(condition.expr), terms))
                    if 0 < gap * 10**14 < scale:
                        raise Undecided("it is within a rounding of the boundary")
        if not contains(self.domain, point):
            return None
        try:
            balls, needs = zip(*(_settled(v.expr, point) for v in self.result.values), strict=True)
        except Undefined:
            return None
        except Undecided:
            self.bits = PRECISIONS[-1]
            raise
        mp = self._context
        for bits in (bits for bits in PRECISIONS if bits >= max(needs)):
            mp.prec, self.bits = bits, max(self.bits, bits)
            with suppress(ArithmeticError):
                values = self._mpmath(*row, mp=mp)
                values = list(values) if isinstance(values, tuple) else [values]
                if all(
                    abs(value - mp.mpf(ball.mid())) * 10**DIGITS <= max(abs(value), NEGLIGIBLE)
                    for value, ball in zip(values, balls, strict=True)
                ):
                    return values
        raise Undecided("mpmath does not settle")


def _settled(expr: Expr, point: dict[Symbol, fmpq]) -> tuple[arb, int]:
    """A ball that is narrow enough, and the bits that it took."""
    for bits in PRECISIONS:
        with ctx.workprec(bits):
            ball = arb(enclose(expr, point, bits))
            if ball.rad() * 10 ** (DIGITS + 1) <= abs(ball.mid()).max(arb(NEGLIGIBLE)):
                return ball, bits
    raise Undecided("too many digits cancel")
