"""Expressions built with care: left alone, SymPy works out 10⁹! or 9^(9^9) on meeting them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache

import sympy as sp
from flint import arb
from sympy import Expr

from kolmosym.algebra.enclosure import enclose
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.functions import Special
from kolmosym.algebra.ring import LARGEST_BITS

LARGEST_WORKED_OUT = 1000  # of the argument of a factorial or a binomial coefficient
LARGEST_ARGUMENT_BITS = 2000
LARGEST_RADICAND_BITS = 500  # SymPy would try to factor it
MOST_BITS_JOINED = 1_000_000
MOST_NODES = 200_000
MOST_NODES_EXAMINED = 2000
TOO_MANY_DIGITS = "a number in it has too many digits to work with"


def built(function: Callable[..., Expr], *arguments: Expr) -> Expr:
    """function(*arguments), left unevaluated or refused where evaluating would not end soon."""
    if function is sp.Add or function is sp.Mul:
        if sum(map(_bits, arguments)) > MOST_BITS_JOINED:
            raise Undecided(TOO_MANY_DIGITS)
        if max(map(_bits, sp.Add.make_args(joined := function(*arguments)))) > LARGEST_BITS:
            raise Undecided(TOO_MANY_DIGITS)
        return joined
    if function is sp.Pow:
        _refuse_large_power(*arguments)
    elif isinstance(function, sp.FunctionClass) and function is not sp.Piecewise:
        if function is sp.exp:
            _refuse_large_exponential(*arguments)
        if _stays_as_it_is(function, arguments):
            return function(*arguments, evaluate=False)
        refuse_huge(*arguments)
    return function(*arguments)


def substituted(expr: Expr, values: Mapping[Expr, Expr]) -> Expr:
    """Like `xreplace`."""
    known = dict(values)

    def visit(node: Expr) -> Expr:
        if node not in known:
            arguments = tuple(map(visit, node.args))
            known[node] = node if arguments == node.args else built(node.func, *arguments)
        return known[node]

    return visit(expr)


def refuse_long(expr: Expr) -> None:
    """Each of forty definitions may use the one before it twice."""
    if _nodes(expr) > MOST_NODES:
        raise Undecided(f"written out, it has more than {MOST_NODES:,} parts")


def _stays_as_it_is(function: type, arguments: tuple[Expr, ...]) -> bool:
    """Where SymPy would take long, or would decide by floating point, or go complex."""
    if sum(map(_nodes, arguments)) > MOST_NODES_EXAMINED:
        return True
    if function in (sp.gamma, sp.factorial, sp.binomial):
        if any(a.is_Rational and abs(a) > LARGEST_WORKED_OUT for a in arguments):
            return True
        return function is sp.binomial and not all(a.is_Rational for a in arguments)
    if function is sp.log:
        return bool(arguments[0].is_Rational and _bits(arguments[0]) > LARGEST_RADICAND_BITS)
    return function in (sp.Abs, sp.floor, sp.Max, sp.Min) and not all(
        argument.is_Rational for argument in arguments
    )


def _refuse_large_power(base: Expr, exponent: Expr) -> None:
    if not exponent.is_Rational:
        refuse_huge(exponent)
        return
    bits = _bits(base)
    if bits * abs(exponent) > LARGEST_BITS or (exponent.q > 1 and bits > LARGEST_RADICAND_BITS):
        raise Undecided(TOO_MANY_DIGITS)


def _refuse_large_exponential(argument: Expr) -> None:
    """SymPy turns exp(k log 3) into a power of 3."""
    for term in sp.Add.make_args(argument):
        count, rest = term.as_coeff_Mul()
        if isinstance(rest, sp.log):
            _refuse_large_power(rest.args[0], count)


def refuse_huge(*arguments: Expr) -> None:
    """To find the sign of sin x or of exp x - 1, SymPy works to as many digits as x has."""
    for argument in arguments:
        if not (argument.free_symbols or argument.is_infinite or argument.has(Special)):
            size = arb(0)
            with suppress(Undecided):
                size = abs(arb(enclose(argument, {}, 2 * LARGEST_ARGUMENT_BITS)))
            if size > arb(2) ** LARGEST_ARGUMENT_BITS:
                raise Undecided(TOO_MANY_DIGITS)


def _bits(expr: Expr) -> int:
    """Of the numbers that it has as terms or factors."""
    if expr.is_Rational:
        return int(max(abs(expr.p), expr.q).bit_length() - 1)
    if expr.is_Pow:
        return _bits(expr.base) if expr.base.is_Rational and expr.exp.is_Rational else 0
    return sum(map(_bits, expr.args)) if expr.is_Mul else 0


@lru_cache(maxsize=16384)
def _nodes(expr: Expr) -> int:
    return 1 + sum(map(_nodes, expr.args))
