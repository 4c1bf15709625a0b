"""A question for algebra: has left - right one of these signs?"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra.building import substituted
from kolmosym.algebra.domain import (
    Condition,
    Domain,
    Signs,
)
from kolmosym.algebra.field import eliminated
from kolmosym.algebra.functions import Finite, Special
from kolmosym.algebra.limits import settled, with_consequences
from kolmosym.algebra.regime import Limit, Regime
from kolmosym.paper.latex.names import Name


@dataclass(frozen=True)
class Problem:
    left: Expr
    right: Expr
    signs: Signs
    domain: Domain
    regime: Regime | None = None
    needs: tuple[Condition, ...] = ()  # for both sides to be defined; part of the domain
    tolerance: Expr | None = None  # for a rounded decimal
    bounded: bool = False  # for O(·): the claim is only that left is finite
    remainder: Expr | None = None  # for O(·) and o(·): what must be small
    refutable_in: Domain | None = None  # if a failure elsewhere would prove nothing
    # For vectors and matrices: the same problem in explicit coordinates, and what those make up.
    examples: tuple[Callable[[], "Problem"], ...] = field(default=(), compare=False)
    exhibits: tuple[tuple[Name, sp.ImmutableMatrix], ...] = ()
    expanded: tuple[Expr, Expr] | None = None  # the sides before a perturbation expansion
    replaced: tuple[tuple[Symbol, Expr], ...] = ()  # names that gave way to their assumed values
    truncated: bool = False  # they are compared only to order 1/n

    @property
    def gap(self) -> Expr:
        """Has one of `signs` exactly where the claim holds."""
        if self.left.is_infinite or self.right.is_infinite:
            ranks = [sp.sign(side) if side.is_infinite else 0 for side in (self.left, self.right)]
            finite = (Finite(side) for side in (self.left, self.right) if side.has(Special))
            return sp.Add(ranks[0] - ranks[1], *finite)
        if self.bounded:
            return Finite(self.left) if self.left.has(Special) else sp.S.Zero
        difference = self.left - self.right
        return (
            difference
            if self.tolerance is None
            else self.tolerance - sp.Abs(difference, evaluate=False)
        )

    @property
    def symbols(self) -> set[Symbol]:
        return self.left.free_symbols | self.right.free_symbols | self.domain.symbols  # type: ignore[no-any-return]

    def without_irrational_names(self) -> "Problem":
        """Points are rational, so a name that is assumed to be √x or eˣ gives way to that."""
        solved = eliminated(self.domain).items()
        values = {name: value for name, value in solved if is_irrational(value)}
        return self.with_values(values) if self.domain.integers.isdisjoint(values) else self

    def with_values(self, values: Mapping[Symbol, Expr]) -> "Problem":
        if not values:
            return self
        conditions = (replace(c, expr=substituted(c.expr, values)) for c in self.domain.conditions)
        return replace(
            self,
            replaced=tuple(values.items()),
            left=substituted(self.left, values),
            right=substituted(self.right, values),
            domain=replace(self.domain, conditions=tuple(conditions)),
        )

    def with_limits_taken(self) -> "Problem":
        """With its limits replaced by what they are on every path."""
        if self.regime is None:
            return self
        plain = Domain(
            tuple(c for c in self.domain.conditions if not c.expr.has(Limit)), self.domain.integers
        )
        conditions = (replace(c, expr=settled(c.expr, plain)) for c in self.domain.conditions)
        domain = with_consequences(self.regime, replace(plain, conditions=tuple(conditions)))
        return replace(
            self, left=settled(self.left, plain), right=settled(self.right, plain), domain=domain
        )


def is_irrational(expr: Expr) -> bool:
    roots = [power for power in expr.atoms(sp.Pow) if not power.exp.is_Integer]
    return expr.has(sp.Function, sp.NumberSymbol) or bool(roots)
