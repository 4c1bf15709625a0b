"""A routine's domain as its reader is told it."""

from collections.abc import Callable, Mapping

from sympy import Expr

from kolmosym.algebra.domain import ANY
from kolmosym.codegen.routine import Routine, compared

MIRRORED = {">": "<", ">=": "<="}


def conditions(code: Routine, show: Callable[[Expr], str], signs: Mapping[str, str]) -> list[str]:
    """In the order of the arguments, with two bounds on one name as 0 < p < 1."""
    tests = [compared(c.expr, c) for c in code.domain.conditions if c.signs != ANY]
    clauses: list[list[Expr | str]] = []
    for name in code.arguments:
        own = sorted((t for t in tests if t[0] == name and t[2].is_number), key=lambda t: t[1])
        tests = [test for test in tests if test not in own]
        match own:
            case [(_, "<" | "<=" as below, high), (_, ">" | ">=" as above, low)]:
                clauses.append([low, MIRRORED[above], name, below, high])
            case _:
                clauses += map(list, own)
    return [
        " ".join(signs.get(part, part) if isinstance(part, str) else show(part) for part in clause)
        for clause in (*clauses, *tests)
    ]
