"""The search for a point at which a claim certainly fails."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice, pairwise

import sympy as sp
from flint import fmpq, fmpq_poly
from sympy import Expr

from kolmosym.algebra.building import substituted
from kolmosym.algebra.domain import Domain
from kolmosym.algebra.enclosure import Point, enclose, midpoint, rational
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.field import Field
from kolmosym.algebra.functions import Special
from kolmosym.algebra.limits import take_limits, with_consequences
from kolmosym.algebra.paths import Path, limit_along, paths
from kolmosym.algebra.points import contains, points, sign_at, simplest
from kolmosym.algebra.ring import coefficients, factors
from kolmosym.algebra.univariate import LARGEST_DEGREE, landmarks
from kolmosym.verify.problem import Problem
from kolmosym.verify.walk import Walk

ATTEMPTS = 400
CASE_ATTEMPTS = 60
POINTS = 150
POINTS_OF_A_CASE = 6
POINTS_WITH_PATHS = 16
PATHS = 12
SLICES = 3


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
        if any(condition.expr.has(Special) for condition in self.domain.conditions):
            self._attempts = min(attempts, 2 * CASE_ATTEMPTS)  # each is costly
        self.symbols = (self.taken or problem).symbols
        if regime:
            sides = (self.taken.left, self.taken.right) if self.taken else ()
            if not any(side.has(*regime.moving) for side in sides):
                self.domain = with_consequences(regime, self.domain).without(regime.moving)
                self.symbols = (self.symbols | regime.parameters) - regime.moving

    def has_witness(self) -> bool:
        """Whether there is a point, and for a limit a path, on which both sides are defined."""
        candidates = self.points(POINTS_WITH_PATHS * 3 if self.regime else 1)
        return any(
            self.regime is None or self._first_path(point) is not None for point in candidates
        )

    def quickly(self) -> Failure | None:
        return self._first_failure(self.points(1)) if self.taken else None

    def sample(self) -> Iterator[Point]:
        """Fewer points where each costs a sum, an integral or a probability."""
        return self.points(POINTS // 3 if self.problem.gap.has(Special) else POINTS)

    def briefly(self) -> Failure | None:
        return self._first_failure(self.points(POINTS_OF_A_CASE))

    def thoroughly(self) -> Failure | None:
        if self.taken is None:
            return self._first_failure(self.points(POINTS_WITH_PATHS))
        if failure := self._first_failure(chain(self.sample(), self._critical_points())):
            return failure
        return None if self.problem.examples else self._first_failure(iter(self.walk.suspects))

    @cached_property
    def walk(self) -> Walk:
        problem = self.taken or self.problem
        bases = self.typical_points(1 if problem.gap.has(Special) else SLICES - 1)
        # A bound is most often tight where the other names are at their simplest.
        if bases and len(bases[0]) > 1:
            bases.append(simplest(bases[0], self.domain, lambda _: True))
        return Walk(problem.gap, problem.signs, self.domain, bases)

    def typical_points(self, count: int) -> list[Point]:
        """Of moderate size, and with no two values alike where that can be had."""
        sample = list(self.points(40))
        return sorted(
            sample,
            key=lambda p: (
                sum(abs(x) in (0, 1) or not fmpq(1, 20) < abs(x) < 25 for x in p.values())
                - len(set(p.values()))
            ),
        )[:count]

    def points(self, count: int) -> Iterator[Point]:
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
        powers = (self.taken or self.problem).gap.atoms(sp.Pow)
        if any(power.exp.is_Integer and abs(power.exp) > LARGEST_DEGREE for power in powers):
            return
        for base in self.points(SLICES):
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
        gap, ring = field.convert(_roughly((self.taken or self.problem).gap)), field.ring
        values = [gap, *(generator.argument for generator in ring.generators if generator.argument)]
        for poly in (part for value in values for part in (value.top, value.bottom)):
            for factor, _ in factors(poly)[1]:
                used = ring.used_by(factor)
                if [g.expr for g in used] == [name] and factor.total_degree() <= LARGEST_DEGREE:
                    numbers = [
                        ring.lift(c).constant or fmpq(0) for c in coefficients(factor, used[0])
                    ]
                    yield from landmarks(fmpq_poly(numbers))


def _roughly(expr: Expr) -> Expr:
    """With fractions close to its irrational constants, so that x - π has a root to go by."""
    constants = expr.atoms(sp.NumberSymbol, sp.Pow, sp.exp, sp.log)
    near = {c: rational(midpoint(enclose(c, {}, 64))) for c in constants if not c.free_symbols}
    return substituted(expr, near)


def _fails(problem: Problem, point: Point) -> bool:
    sign = sign_at(problem.gap, point, exact_zero=0 not in problem.signs)
    return sign is not None and sign not in problem.signs
