"""A derived result as straight-line code, in no particular language."""

from dataclasses import dataclass

import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra.conditions import follows, to_be_defined
from kolmosym.algebra.domain import ANY, Condition
from kolmosym.algebra.functions import OddRoot, Phi, PhiInverse, phi
from kolmosym.errors import KolmosymError
from kolmosym.paper.derived import Result

COMPUTABLE = (sp.Abs, sp.exp, sp.log, OddRoot, Phi, PhiInverse, phi)


@dataclass(frozen=True)
class Routine:
    name: str
    about: str
    arguments: list[Symbol]
    integers: list[Symbol]
    conditions: list[Condition]  # outside them there is no value
    steps: list[tuple[Symbol, Expr]]
    outputs: list[Expr]


def routine(result: Result) -> Routine:
    outputs = [value.expr for value in result.values]
    for expr in outputs:
        others = (call for call in expr.atoms(sp.Function) if not isinstance(call, COMPUTABLE))
        if any(others) or not expr.is_commutative or expr.is_infinite:
            raise KolmosymError(f"{result.label} has no closed form, so no code can be made of it")
    needs = (need for expr in outputs for need in to_be_defined(expr))
    open_needs = [need for need in dict.fromkeys(needs) if not follows(need, result.domain)]
    steps, outputs = sp.cse(outputs, sp.numbered_symbols("t", exclude=result.arguments))
    return Routine(
        result.label,
        result.about or result.label,
        result.arguments,
        [argument for argument in result.arguments if argument in result.domain.integers],
        [c for c in (*result.domain.conditions, *open_needs) if c.signs != ANY],
        steps,
        outputs,
    )
