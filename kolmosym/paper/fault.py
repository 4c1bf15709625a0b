"""One misprint, planted in the right derivation to see what it would cause."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import sympy as sp
from sympy import Expr

from kolmosym.paper.latex.names import Name


@dataclass(frozen=True, eq=False)
class Fault:
    """Wrong values for defined names, or a wrong expression wherever the right one occurs."""

    values: Mapping[Name, Expr] = field(default_factory=dict)
    swap: tuple[Expr, Expr] | None = None  # right, wrong

    def planted(self, name: Name, expr: Expr) -> Expr:
        return self.values.get(name, self.distort(expr))

    def distort(self, expr: Expr) -> Expr:
        if self.swap is None or not self.swap[0].free_symbols <= expr.free_symbols:
            return expr
        right, wrong = self.swap
        if not (right.is_Add and right.is_polynomial()):
            return expr.subs(right, wrong)
        alike = (a for a in expr.atoms(sp.Add) if a.free_symbols == right.free_symbols)
        multiples = {add: sp.cancel(add / right) for add in alike if add.is_polynomial()}
        return expr.xreplace({add: m * wrong for add, m in multiples.items() if m.is_Rational})


NO_FAULT = Fault()
