"""A joint limit: one name grows, and others move with it so that given ratios converge."""

from dataclasses import dataclass
from functools import lru_cache

import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra.domain import in_order
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.functions import RealFunction
from kolmosym.algebra.linear import linear_parts

# An ordinary limit z → a is taken as z = a + SIDE/STEPS, where STEPS grows and SIDE is not zero.
STEPS, SIDE = sp.Symbol("(steps)"), sp.Symbol("side")


class Side(sp.Dummy):  # type: ignore[misc]
    """Like SIDE, for one limit alone."""


@dataclass(frozen=True)
class Course:
    """How one name moves: it is `solution` in terms of `drift`, which tends to `drift_target`."""

    name: Symbol
    ratio: Expr
    target: Expr
    drift: Symbol
    solution: Expr

    @property
    def drift_target(self) -> Expr:
        return sp.S.Zero if self.target.is_infinite else self.target


@dataclass(frozen=True)
class Regime:
    grows: Symbol
    limits: tuple[tuple[Expr, Expr], ...] = ()  # (ratio, what it tends to)

    @property
    def courses(self) -> tuple[Course, ...]:
        """In an order in which each solution needs only the names before it."""
        return _courses(self)

    @property
    def moving(self) -> set[Symbol]:
        return {self.grows, *(course.name for course in self.courses)}

    @property
    def parameters(self) -> set[Symbol]:
        return {symbol for _, target in self.limits for symbol in target.free_symbols}

    @property
    def drift(self) -> dict[Symbol, Expr]:
        return {course.drift: course.drift_target for course in self.courses}

    @property
    def every_path(self) -> dict[Symbol, Expr]:
        """Each moving name in terms of the growing one and the drifting ratios."""
        path: dict[Symbol, Expr] = {}
        for course in self.courses:
            path[course.name] = course.solution.xreplace(path)
        return path


class Limit(RealFunction):
    """The limit of its first argument; the others spell out the regime."""

    @classmethod
    def of(cls, expr: Expr, regime: Regime) -> "Limit":
        return cls(expr, regime.grows, *(side for pair in regime.limits for side in pair))

    @property
    def regime(self) -> Regime:
        return Regime(self.args[1], tuple(zip(self.args[2::2], self.args[3::2], strict=True)))


@lru_cache(maxsize=256)
def _courses(regime: Regime) -> tuple[Course, ...]:
    courses: list[Course] = []
    waiting, moving = list(regime.limits), {regime.grows}
    while waiting:
        ready = [pair for pair in waiting if len(pair[0].free_symbols - moving) == 1]
        if not ready:
            names = ", ".join(map(str, in_order(waiting[0][0].free_symbols - moving))) or "none"
            raise Undecided(f"each limit must move exactly one more name, but one moves {names}")
        waiting.remove(ready[0])
        ratio, target = ready[0]
        (name,) = ratio.free_symbols - moving
        drift = sp.Dummy(f"{name}_ratio")
        top, bottom = (1 / ratio if target.is_infinite else ratio).as_numer_denom()
        if (parts := linear_parts(top - drift * bottom, name)) is None:
            raise Undecided(f"{ratio} must be a quotient of terms that are linear in {name}")
        courses.append(Course(name, ratio, target, drift, -parts[1] / parts[0]))
        moving.add(name)
    if clash := moving & regime.parameters:
        raise Undecided(f"{in_order(clash)[0]} moves, so nothing can tend to it")
    return tuple(courses)
