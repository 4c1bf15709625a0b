"""Taking expressions apart and putting them together, for the rewrites."""

import sympy as sp
from sympy import Expr

from kolmosym.algebra.domain import Domain
from kolmosym.algebra.field import Field
from kolmosym.codegen.nodes import (
    Choose,
    rebuilt,
)


def normal(expr: Expr) -> Expr:
    """Factored as a rational function of the names, roots and calls in it."""
    masks: dict[Expr, Expr] = {}

    def masked(node: Expr) -> Expr:
        if node.is_Add or node.is_Mul or (node.is_Pow and node.exp.is_Integer):
            return node.func(*map(masked, node.args))
        if node.is_Rational or node.is_Symbol:
            return node
        return masks.setdefault(node, sp.Symbol(f"#{len(masks)}"))

    field = Field(Domain())
    return field.express(field.convert(masked(expr))).xreplace({v: k for k, v in masks.items()})


def opposite_calls(a: Expr, b: Expr, kind: type) -> tuple[Expr, Expr, Expr] | None:
    """c, x and y, if the terms are c·f(x) and -c·f(y)."""
    first, second = factors_of_kind(a, kind), factors_of_kind(b, kind)
    if len(first) == len(second) == 1 and a / first[0] == -b / second[0]:
        return a / first[0], first[0].args[0], second[0].args[0]
    return None


def joined_logs(total: Expr) -> Expr:
    """Logarithms with equal or opposite multiples as one; a lone log(1 + x) is the next rewrite."""
    groups: dict[Expr, Expr] = {}
    rest = []
    for term in sp.Add.make_args(total):
        if len(logs := factors_of_kind(term, sp.log)) != 1:
            rest.append(term)
            continue
        multiple = term / logs[0]
        sign = -1 if -multiple in groups else 1
        groups[sign * multiple] = groups.get(sign * multiple, 1) * logs[0].args[0] ** sign
    return sp.Add(*rest, *(multiple * sp.log(x) for multiple, x in groups.items()))


def factors_of_kind(expr: Expr, kind: type, any_power: bool = False) -> list[Expr]:
    factors = (f for term in sp.Add.make_args(expr) for f in sp.Mul.make_args(term))
    bases = (f.base if any_power and f.is_Pow else f for f in factors)
    return list(dict.fromkeys(base for base in bases if isinstance(base, kind)))


def exponentials(total: Expr) -> list[Expr]:
    """The factors of its terms that have a name in their exponent."""
    powers = factors_of_kind(total, sp.exp | sp.Pow)
    return [power for power in powers if power.as_base_exp()[1].free_symbols]


def exponent_of(power: Expr) -> Expr:
    """To the base e."""
    base, exponent = power.as_base_exp()
    return exponent * sp.log(base)


def collected(total: Expr, names: set[Expr]) -> Expr:
    """With its terms gathered, so that their coefficients are factored polynomials in `names`."""
    groups: dict[Expr, list[Expr]] = {}
    for term in total.args:
        own = (
            f for f in sp.Mul.make_args(term) if f.free_symbols <= names and not f.has(sp.Function)
        )
        coefficient = sp.Mul(*own)
        groups.setdefault(term / coefficient, []).append(coefficient)
    return sp.Add(*(normal(sp.Add(*group)) * rest for rest, group in groups.items()))


def first_branches(expr: Expr) -> Expr:
    """As it was before a rewrite by cases, so that algebra can see through it."""
    return rebuilt(expr, lambda node: node.args[1] if isinstance(node, Choose) else node)


def powers_of(name: Expr, total: Expr) -> set[Expr]:
    return {power for power in total.atoms(sp.Pow) if power.base == name}


def is_root(factor: Expr) -> bool:
    return bool(factor.is_Pow and factor.exp.is_Rational and factor.exp.q == 2)


def grows_fast(factor: Expr) -> bool:
    base, exponent = factor.as_base_exp()
    return isinstance(base, sp.gamma) or not exponent.is_Number
