"""The value of an expression at a point: an exact rational, or a ball that surely holds it."""

from collections.abc import Callable, Mapping
from functools import reduce
from operator import add, mul

import sympy as sp
from flint import arb, ctx, fmpq
from sympy import Expr, Symbol

from kolmosym.algebra.errors import Undecided, Undefined
from kolmosym.algebra.functions import OddRoot, Phi, PhiInverse, Special, phi

Number = fmpq | arb
Point = Mapping[Symbol, fmpq]

LARGEST_EXACT_BITS = 20_000


def exact(number: sp.Rational) -> fmpq:
    return fmpq(int(number.p), int(number.q))


def rational(number: fmpq) -> sp.Rational:
    return sp.Rational(int(number.p), int(number.q))


def midpoint(number: Number) -> fmpq:
    if isinstance(number, fmpq):
        return number
    mantissa, exponent = number.mid().man_exp()
    if abs(exponent) > LARGEST_EXACT_BITS:
        raise Undecided("a value is too far from 1 to be written out")
    return fmpq(mantissa) * fmpq(2) ** int(exponent)


def sign_of(number: Number) -> int | None:
    """None for a ball that reaches both sides of zero."""
    return 1 if number > 0 else -1 if number < 0 else 0 if number == 0 else None


def enclose(expr: Expr, point: Point, bits: int = 128) -> Number:
    """Raises Undefined where there is no value; a ball is infinite where `bits` cannot tell."""
    known: dict[Expr, Number] = dict(point)

    def value(node: Expr) -> Number:
        if node not in known:
            known[node] = _apply(node, value)
        return known[node]

    with ctx.workprec(bits):
        return value(expr)


def _apply(node: Expr, value: Callable[[Expr], Number]) -> Number:
    if node.is_Rational:
        return exact(node)
    if isinstance(node, Special):
        return node.enclose(value)
    if node.func in _RULES:
        return _RULES[node.func](*map(value, node.args))
    if node.is_Atom and not node.is_Symbol:
        raise Undefined("it has no real value")
    raise Undecided(f"{node.func} has no certified value")


def _power(base: Number, exponent: Number) -> Number:
    if base == 0:
        if exponent < 0:
            raise Undefined("it divides by zero")
        return fmpq(0) if exponent > 0 else fmpq(1) if exponent == 0 else arb.nan()
    if isinstance(exponent, fmpq) and exponent.q == 1:
        if isinstance(base, fmpq) and (
            abs(base) == 1 or base.height_bits() * abs(exponent) < LARGEST_EXACT_BITS
        ):
            return base ** int(exponent.p % 2 if abs(base) == 1 else exponent.p)
        return arb(base) ** exponent.p
    if base < 0:
        raise Undefined("it takes a root of a negative number")
    if isinstance(base, fmpq) and isinstance(exponent, fmpq) and exponent.q < 100:
        root = fmpq(base.p.root(int(exponent.q)), base.q.root(int(exponent.q)))
        if root ** int(exponent.q) == base:
            return _power(root, fmpq(exponent.p))
    return arb(base) ** arb(exponent) if base > 0 else arb.nan()


def _odd_root(radicand: Number, order: fmpq) -> Number:
    return -_power(-radicand, 1 / order) if radicand < 0 else _power(radicand, 1 / order)


def _log(argument: Number) -> Number:
    if argument <= 0:
        raise Undefined("it takes the logarithm of a number that is not positive")
    return arb(argument).log()


def _quantile(probability: Number) -> Number:
    if probability <= 0 or probability >= 1:
        raise Undefined("it takes a quantile outside (0, 1)")
    return -arb(2 * probability).erfcinv() * arb(2).sqrt()


_RULES: dict[type, Callable[..., Number]] = {
    sp.Add: lambda *terms: reduce(add, terms),
    sp.Mul: lambda *terms: reduce(mul, terms),
    sp.Pow: _power,
    sp.Abs: abs,
    sp.exp: lambda x: arb(x).exp(),
    sp.log: _log,
    type(sp.pi): arb.pi,
    type(sp.E): arb.const_e,
    OddRoot: _odd_root,
    Phi: lambda x: (-arb(x) / arb(2).sqrt()).erfc() / 2,
    phi: lambda x: (-arb(x * x) / 2).exp() / (2 * arb.pi()).sqrt(),
    PhiInverse: _quantile,
}
