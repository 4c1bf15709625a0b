"""A few points at which a link is evaluated in float64, to tell which edits are worth a proof."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from flint import arb, fmpq
from sympy import Expr

from kolmosym.algebra.domain import POSITIVE
from kolmosym.algebra.enclosure import Point, enclose, midpoint
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.limits import settled
from kolmosym.algebra.paths import paths
from kolmosym.errors import KolmosymError
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.syntax import IN_LAW, Node
from kolmosym.paper.latex.typeset import typeset
from kolmosym.paper.reading import Bindings
from kolmosym.paper.statement import Link, Statement
from kolmosym.verify.problem import Problem
from kolmosym.verify.repair.numeric import Values, operation
from kolmosym.verify.search import Search

POINTS = 3
POINTS_FOR_A_BOUND = 40
AGREEMENT = 1e-9
LARGE = 100  # the growing name, beside O(·): nⁿ is still a float64
LARGER = 10**6  # under a limit


class Probe:
    """With `far`, a limit or an order is only approached, at a large value of the growing name."""

    def __init__(
        self, statement: Statement, link: Link, problem: Problem, reader: Interpreter, far: bool
    ) -> None:
        self._problem, self._interpreter, self.far = problem, reader, far
        self._leaves: dict[str, Values] = {}
        self.is_exact = link.relation == "=" and not far
        cases = [link.bindings, *(case for case in statement.cases if case != link.bindings)]
        self.columns = [(cases[i % len(cases)], point) for i, point in enumerate(self._points())]
        sides = (node for side in (link.left, link.right) for node in self._leaves_of(side))
        if link.relation == IN_LAW or any(np.isnan(self.leaf(node)).any() for node in sides):
            self.columns = []  # the claim has no value here, so nothing can be filtered

    def rule(self, node: Node) -> Callable[..., Any] | None:
        if self.far and node.kind == "limit":
            return lambda *body_and_tendencies: np.broadcast_arrays(*body_and_tendencies)[0]
        return operation(node, lambda name: name not in self._interpreter.scope.meanings)

    def leaf(self, node: Node) -> Values:
        if (key := typeset(node)) not in self._leaves:
            self._leaves[key] = np.array([self._value(node, *column) for column in self.columns])
        return self._leaves[key]

    def misfit(self, left: Values, right: Values) -> Any:
        """Infinite where the link fails. Least for the tightest bound, or the least remainder."""
        gap, size = left - right, np.maximum(np.minimum(np.abs(left), np.abs(right)), 1e-3)
        fits = np.abs(gap) <= AGREEMENT * size
        distance = np.log(np.abs(gap) + 1e-12)
        if self.is_exact:
            return np.where(fits.all(axis=-1), 0, np.inf)
        if self.far:
            return np.where(np.isfinite(gap).all(axis=-1), distance.mean(axis=-1), np.inf)
        fits |= gap > 0 if self._problem.signs >= POSITIVE else gap < 0
        # An edit that cancels what the bound is about is no repair.
        varies = np.ptp(gap, axis=-1) > AGREEMENT if len(self.columns) > 1 else True
        return np.where(fits.all(axis=-1) & varies, distance.min(axis=-1), np.inf)

    def _leaves_of(self, node: Node) -> Iterator[Node]:
        if self.rule(node) is None:
            yield node
        else:
            for argument in node.args[: 1 if node.kind == "limit" else None]:
                yield from self._leaves_of(argument)

    def _points(self) -> list[Point]:
        problem = self._problem
        if problem.examples:
            return []
        search = Search(problem)
        if not self.far or problem.regime is None:
            return search.typical_points(POINTS if self.is_exact else POINTS_FOR_A_BOUND)
        search.symbols |= problem.symbols - problem.regime.moving  # a limit may have lost some
        found: list[Point] = []
        for point in search.typical_points(POINTS):
            if (path := next(paths(problem.regime, search.domain, point), None)) is not None:
                far = {
                    **point,
                    problem.regime.grows: fmpq(LARGE if problem.remainder is not None else LARGER),
                }
                found.append(far | {n: midpoint(enclose(e, far)) for n, e in path.items()})
        return found

    def _value(self, node: Node, case: Bindings, point: Point) -> float:
        if is_order(node):
            return 0.0
        try:
            expr = self._interpreter.read(node, case).expr
            return number(
                self._interpreter.setting.model.scalar(settled(expr, self._problem.domain)), point
            )
        except (KolmosymError, ReadError, Undecided):
            return np.nan


def is_order(node: Node) -> bool:
    return node.kind == "call" and node.name.base in ("O", "o")


def number(expr: Expr, point: Point) -> float:
    return float(arb(enclose(expr, point, certain=False)).mid()) if expr.is_commutative else np.nan
