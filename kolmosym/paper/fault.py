"""One misprint, planted in the right derivation to see what it would cause."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import sympy as sp
from sympy import Expr

from kolmosym.paper.latex.names import Name


@dataclass(frozen=True, eq=False)
class Fault:
    """Wrong values for defined names, or a wrong polynomial wherever the right one occurs."""

    values: Mapping[Name, Expr] = field(default_factory=dict)
    polynomial: tuple[Expr, Expr] | None = None  # right, wrong

    def planted(self, name: Name, expr: Expr) -> Expr:
        return self.values.get(name, self.distort(expr))

    def distort(self, expr: Expr) -> Expr:
        if self.polynomial is None or not self.polynomial[0].free_symbols <= expr.free_symbols:
            return expr
        right, wrong = self.polynomial
        size, shape = _primitive(right)
        alike = (a for a in expr.atoms(sp.Add) if a.free_symbols == right.free_symbols)
        parts = {add: _primitive(add) for add in alike if add.is_polynomial()}
        return expr.xreplace(
            {add: c / size * wrong for add, (c, rest) in parts.items() if rest == shape}
        )


@lru_cache(maxsize=1024)
def _primitive(polynomial: Expr) -> tuple[Expr, Expr]:
    """A number, and what all the multiples of the polynomial have in common."""
    content, rest = sp.expand(polynomial).primitive()
    return (-content, -rest) if rest.could_extract_minus_sign() else (content, rest)


NO_FAULT = Fault()
