"""Expressions that are linear in some variables, taken apart without SymPy's slow `diff`."""

from collections.abc import Callable

import sympy as sp
from sympy import Expr, Symbol

Linear = dict[Expr, Expr]  # the coefficient of each variable; that of 1 is the constant


class NotLinear(ValueError):
    pass


def linear_form(expr: Expr, is_variable: Callable[[Expr], bool]) -> Linear:
    """Raises NotLinear unless linearity is plain from the form of `expr`."""
    if is_variable(expr):
        return {expr: sp.S.One}
    parts = [linear_form(argument, is_variable) for argument in expr.args]
    varying = [part for part in parts if part.keys() != {sp.S.One}]
    if not varying:
        return {sp.S.One: expr}
    if expr.is_Add:
        variables = dict.fromkeys(variable for part in parts for variable in part)
        return {v: sp.Add(*(part[v] for part in parts if v in part)) for v in variables}
    if expr.is_Mul and len(varying) == 1:
        scale = sp.Mul(*(part[sp.S.One] for part in parts if part is not varying[0]))
        return {variable: scale * weight for variable, weight in varying[0].items()}
    raise NotLinear


def linear_parts(expr: Expr, symbol: Symbol) -> tuple[Expr, Expr] | None:
    """(a, b) with expr = a·symbol + b."""
    try:
        form = linear_form(expr, lambda node: node == symbol)
    except NotLinear:
        return None
    return (form[symbol], form.get(sp.S.One, sp.S.Zero)) if form.get(symbol, 0) != 0 else None
