"""Conditions that come from an expression, and conditions that cannot hold."""

from collections.abc import Iterator

import sympy as sp
from sympy import Expr

from kolmosym.algebra.domain import ANY, NONNEGATIVE, NONZERO, POSITIVE, Condition, Domain
from kolmosym.algebra.errors import Undecided, Undefined
from kolmosym.algebra.field import signs_over
from kolmosym.algebra.functions import PhiInverse


def nonzero(expr: Expr) -> Iterator[Condition]:
    """That `expr` is not zero, factor by factor."""
    for factor in sp.Mul.make_args(expr):
        if factor.is_Pow and factor.exp.is_Rational:
            yield from nonzero(factor.base)
        elif not (factor.is_Rational and factor != 0) and not isinstance(factor, sp.exp):
            yield Condition(factor, NONZERO)


def for_power(base: Expr, exponent: Expr) -> Iterator[Condition]:
    """What a power with a rational exponent asks of its base."""
    if exponent < 0:
        yield from nonzero(base)
    if not exponent.is_Integer:
        yield Condition(base, NONNEGATIVE)


def to_be_defined(expr: Expr) -> list[Condition]:
    """The conditions under which `expr`, as it stands, has a real value; innermost first."""
    if isinstance(expr, sp.Piecewise):
        return of_cases([(to_be_defined(value), test) for value, test in expr.args])
    found = dict.fromkeys(need for argument in expr.args for need in to_be_defined(argument))
    free = expr.free_symbols if found else set()
    return list(
        dict.fromkeys([*(c for c in found if c.expr.free_symbols <= free), *asked_by(expr)])
    )


def asked_by(node: Expr) -> Iterator[Condition]:
    """What the outermost operation alone needs of its arguments."""
    if node.is_Pow:
        yield from for_power(*node.args) if node.exp.is_Rational else [is_real(*node.args)]
    elif isinstance(node, sp.log | PhiInverse):
        yield Condition(node.args[0], POSITIVE)
    if isinstance(node, PhiInverse):
        yield Condition(1 - node.args[0], POSITIVE)
    elif isinstance(node, sp.gamma):
        yield Condition(node, ANY)
    elif isinstance(node, sp.factorial):
        yield Condition(sp.gamma(node.args[0] + 1, evaluate=False), ANY)
    elif isinstance(node, sp.tan):
        yield Condition(sp.cos(node.args[0]), NONZERO)


def of_cases(cases: list[tuple[list[Condition], Expr]]) -> list[Condition]:
    """What each case needs is needed only where it is the one chosen; and one must be."""
    tests = [test for _, test in cases]
    found = (
        []
        if sp.true in tests
        else [Condition(sp.Piecewise(*((1, t) for t in tests), (0, True)), POSITIVE)]
    )
    for index, (needs, test) in enumerate(cases):
        for need in needs:
            met = max(need.signs)
            choice = sp.Piecewise(
                *((met, earlier) for earlier in tests[:index]),
                (need.expr, test),
                (met, True),
                evaluate=False,
            )
            found.append(Condition(choice, need.signs))
    return found


def is_real(base: Expr, exponent: Expr) -> Condition:
    """That a power with a symbolic exponent has a real value."""
    return Condition(sp.Pow(base, exponent, evaluate=False), ANY)


def follows(condition: Condition, domain: Domain) -> bool:
    if condition.signs == ANY and isinstance(condition.expr, sp.gamma):
        return follows(Condition(condition.expr.args[0], POSITIVE), domain)
    if condition.signs == ANY and condition.expr.is_Pow:
        base, exponent = condition.expr.args
        has_root = domain.is_whole(exponent) or follows(Condition(base, NONNEGATIVE), domain)
        no_pole = Condition(base, NONZERO), Condition(exponent, NONNEGATIVE)
        return has_root and any(follows(either, domain) for either in no_pole)
    if condition.signs == ANY:  # a normal form presumes that there is a value
        return bool(condition.expr.is_Rational)
    try:
        return signs_over(condition.expr, domain) <= condition.signs
    except Undecided:
        return False


def contradicts(condition: Condition, domain: Domain) -> bool:
    try:
        return signs_over(condition.expr, domain).isdisjoint(condition.signs)
    except Undefined:
        return True
    except Undecided:
        return False


def first_impossible(domain: Domain) -> Condition | None:
    """A condition that the others are proved to rule out."""
    for condition in reversed(domain.conditions):
        others = tuple(other for other in domain.conditions if other != condition)
        if contradicts(condition, Domain(others, domain.integers)):
            return condition
    return None
