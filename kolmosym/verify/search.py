"""The search for a point at which a claim certainly fails, and the evidence left if none does."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise

from flint import arb, fmpq, fmpq_poly

from kolmosym.algebra.domain import ZERO, Domain
from kolmosym.algebra.enclosure import Point, enclose, rational
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.field import Field
from kolmosym.algebra.functions import Special
from kolmosym.algebra.limits import take_limits, with_consequences
from kolmosym.algebra.paths import Path, limit_along, paths
from kolmosym.algebra.points import contains, points, sign_at, simplest
from kolmosym.algebra.ring import coefficients, factors
from kolmosym.algebra.univariate import LARGEST_DEGREE, landmarks
from kolmosym.verify.problem import Problem

ATTEMPTS = 400
POINTS = 150
POINTS_WITH_PATHS = 16
PATHS = 12
SLICES = 3
AGREED_DIGITS = 30


@dataclass(frozen=True)
class Failure:
    """`problem` has its limits taken, along `path` if there is one, and fails at `point`."""

    problem: Problem
    point: Point
    path: Path | None = None


class Search:
    def __init__(self, problem: Problem, example: int = 0, attempts: int = ATTEMPTS) -> None:
        self._attempts = attempts
        self.problem = problem = problem.examples[example]() if problem.examples else problem
        self.regime = regime = problem.regime
        try:
            self.taken: Problem | None = problem.with_limits_taken()
        except Undecided:
            self.taken = None  # the limit may differ from path to path, or from point to point
        self.domain = (self.taken or problem).domain
        self.symbols = (self.taken or problem).symbols
        if regime:
            sides = (self.taken.left, self.taken.right) if self.taken else ()
            if not any(side.has(*regime.moving) for side in sides):
                self.domain = with_consequences(regime, self.domain).without(regime.moving)
                self.symbols = (self.symbols | regime.parameters) - regime.moving

    def has_witness(self) -> bool:
        """Whether there is a point, and for a limit a path, on which both sides are defined."""
        candidates = self._points(POINTS_WITH_PATHS * 3 if self.regime else 1)
        return any(
            self.regime is None or self._first_path(point) is not None for point in candidates
        )

    def quickly(self) -> Failure | None:
        return self._first_failure(self._points(1)) if self.taken else None

    def thoroughly(self) -> Failure | None:
        if self.taken is None:
            return self._first_failure(self._points(POINTS_WITH_PATHS))
        return self._first_failure(chain(self._points(POINTS), self._critical_points()))

    def agreements(self) -> int:
        """At how many points the claim is seen to hold; an equation, to 30 digits."""
        candidates = self._points(POINTS // 3 if self.problem.gap.has(Special) else POINTS)
        return sum(_agrees(self.problem, point) for point in candidates)

    def typical_points(self, count: int) -> list[Point]:
        """Of moderate size, and with no two values alike where that can be had."""
        sample = list(self._points(40))
        return sorted(
            sample,
            key=lambda p: (
                sum(abs(x) in (0, 1) or not fmpq(1, 20) < abs(x) < 25 for x in p.values())
                - len(set(p.values()))
            ),
        )[:count]

    def _points(self, count: int) -> Iterator[Point]:
        return islice(points(self.domain, self.symbols, self._attempts), count)

    def _first_failure(self, candidates: Iterator[Point]) -> Failure | None:
        for point in candidates:
            if self._failure(point):
                return self._failure(
                    simplest(point, self.domain, lambda moved: bool(self._failure(moved)))
                )
        return None

    def _failure(self, point: Point) -> Failure | None:
        if self.problem.refutable_in and not contains(self.problem.refutable_in, point):
            return None
        if self.taken is not None:
            if not _fails(self.taken, point):
                return None
            return (
                Failure(self.taken, point)
                if not self.regime or self._first_path(point) is not None
                else None
            )
        for path in islice(self._paths(point), PATHS):
            with suppress(Undecided):
                left, right = (
                    take_limits(side, lambda e, regime: limit_along(e, regime, point, path))  # noqa: B023
                    for side in (self.problem.left, self.problem.right)
                )
                if _fails(along := replace(self.problem, left=left, right=right), point):
                    return Failure(along, point, path)
        return None

    def _paths(self, point: Point) -> Iterator[Path]:
        return (
            paths(self.regime, (self.taken or self.problem).domain, point)
            if self.regime
            else iter(())
        )

    def _first_path(self, point: Point) -> Path | None:
        return next(self._paths(point), None)

    def _critical_points(self) -> Iterator[Point]:
        """Along each axis, at and between the roots of the polynomials in the claim."""
        for base in self._points(SLICES):
            for name in base:
                with suppress(Undecided):
                    marks = sorted(set(self._landmarks(base, name)))
                    between = [(a + b) / 2 for a, b in pairwise(marks)]
                    whole = [fmpq(mark.floor() + step) for mark in marks for step in (-1, 0, 1)]
                    moved = (
                        {**base, name: value} for value in dict.fromkeys(marks + between + whole)
                    )
                    yield from (point for point in moved if contains(self.domain, point))

    def _landmarks(self, base: Point, name: object) -> Iterator[fmpq]:
        field = Field(
            Domain(), {other: rational(value) for other, value in base.items() if other != name}
        )
        gap, ring = field.convert((self.taken or self.problem).gap), field.ring
        values = [gap, *(generator.argument for generator in ring.generators if generator.argument)]
        for poly in (part for value in values for part in (value.top, value.bottom)):
            for factor, _ in factors(poly)[1]:
                used = ring.used_by(factor)
                if [g.expr for g in used] == [name] and factor.total_degree() <= LARGEST_DEGREE:
                    numbers = [
                        ring.lift(c).constant or fmpq(0) for c in coefficients(factor, used[0])
                    ]
                    yield from landmarks(fmpq_poly(numbers))


def _fails(problem: Problem, point: Point) -> bool:
    sign = sign_at(problem.gap, point, exact_zero=0 not in problem.signs)
    return sign is not None and sign not in problem.signs


def _agrees(problem: Problem, point: Point) -> bool:
    if problem.signs != ZERO and sign_at(problem.gap, point, exact_zero=False) in problem.signs:
        return True
    try:
        left, right, gap = (
            arb(enclose(e, point, 512, certain=False))
            for e in (problem.left, problem.right, problem.gap)
        )
    except Undecided:
        return False
    size = left.abs_lower().max(right.abs_lower())
    tiny = arb(10) ** -AGREED_DIGITS
    return 0 in problem.signs and gap.abs_upper() <= tiny * (size if size > 0 else tiny**3)
