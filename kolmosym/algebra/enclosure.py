"""The value of an expression at a point: an exact rational, or a ball that surely holds it."""

from collections.abc import Callable, Mapping
from functools import reduce
from math import comb, factorial
from operator import add, mul

import sympy as sp
from flint import arb, ctx, fmpq
from sympy import Expr, Symbol

from kolmosym.algebra.budget import check_time
from kolmosym.algebra.domain import rows
from kolmosym.algebra.errors import Undecided, Undefined
from kolmosym.algebra.functions import Finite, OddRoot, Phi, PhiInverse, Special, phi
from kolmosym.algebra.rewriting import in_simpler_functions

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


def enclose(
    expr: Expr, point: Mapping[Symbol, Number], bits: int = 128, certain: bool = True
) -> Number:
    """Raises Undefined where there is no value; a ball is infinite where `bits` cannot tell."""
    check_time()
    known: dict[Expr, Number] = dict(point)

    def value(node: Expr, also: Mapping[Symbol, Number] | None = None) -> Number:
        if also:
            return enclose(node, {**point, **also}, bits, certain)
        if node not in known:
            known[node] = _apply(node, value, certain)
        return known[node]

    with ctx.workprec(bits):
        return value(expr)


def _apply(node: Expr, value: Callable[..., Number], certain: bool) -> Number:
    if node.is_Rational:
        return exact(node)
    if isinstance(node, Special):
        return node.enclose(value) if certain else node.estimate(value)
    if isinstance(node, sp.Piecewise):
        return _by_cases(node, value)
    if node.func in _RULES:
        return _RULES[node.func](*map(value, node.args))
    if (simpler := in_simpler_functions(node)) is not None:
        return value(simpler)
    if node.is_Atom and not node.is_Symbol:
        raise Undefined("it has no real value")
    raise Undecided(f"{node.func} has no certified value")


def _by_cases(cases: sp.Piecewise, value: Callable[[Expr], Number]) -> Number:
    for formula, conditions in rows(cases):
        signs = [(sign_of(value(c.expr)), c.signs) for c in conditions]
        if any(sign is None for sign, _ in signs):
            return arb.nan()
        if all(sign in allowed for sign, allowed in signs):
            return value(formula)
    raise Undefined("none of its cases holds")


def _gamma(x: Number) -> Number:
    if isinstance(x, fmpq) and x.q == 1 and x < 1000:
        if x <= 0:
            raise Undefined("Γ has a pole there")
        return fmpq(factorial(int(x.p) - 1))
    return arb(x).gamma()


def _binomial(n: Number, k: Number) -> Number:
    if isinstance(k, fmpq) and k.q == 1 and k < 1000:
        if isinstance(n, fmpq) and n.q == 1 and n >= 0 and k >= 0:
            return fmpq(comb(int(n.p), int(k.p)))
        if isinstance(n, arb) and k > 0:
            return (n - k + 1).rising(k.p) / factorial(int(k.p))
        return reduce(mul, ((n - i) / (i + 1) for i in range(int(k.p))), fmpq(int(k >= 0)))
    return _gamma(n + 1) * arb(k + 1).rgamma() * arb(n - k + 1).rgamma()


def _polygamma(order: fmpq, x: Number) -> Number:
    m = int(order.p)
    if m and not x > 0:
        return arb.nan()
    return arb(m + 1).zeta(arb(x)) * factorial(m) * (-1) ** (m + 1) if m else arb(x).digamma()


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
        if exponent.p % 2 == 0 and exponent > 0 and sign_of(base) is None and arb(base).is_finite():
            return arb(0).union(arb(base).abs_upper() ** exponent.p)
        return arb(base) ** exponent.p
    if base < 0:
        if isinstance(exponent, arb) and exponent.contains_integer():
            return arb.nan()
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


def _larger(first: Number, second: Number) -> Number:
    return first if first >= second else second if second >= first else arb(first).max(second)


def _floor(x: Number) -> Number:
    if isinstance(x, fmpq):
        return fmpq(x.floor())
    whole = x.floor().unique_fmpz() if abs(x) < 2**ctx.prec else None
    return x.floor() if whole is None else fmpq(whole)


def _quantile(probability: Number) -> Number:
    if probability <= 0 or probability >= 1:
        raise Undefined("it takes a quantile outside (0, 1)")
    return -arb(2 * probability).erfcinv() * arb(2).sqrt()


_RULES: dict[type, Callable[..., Number]] = {
    sp.Add: lambda *terms: reduce(add, terms),
    sp.Mul: lambda *terms: reduce(mul, terms),
    sp.Pow: _power,
    sp.Abs: abs,
    sp.Max: lambda *values: reduce(_larger, values),
    sp.Min: lambda *values: -reduce(_larger, (-value for value in values)),
    sp.floor: _floor,
    Finite: lambda x: fmpq(0) if arb(x).is_finite() else arb.nan(),
    sp.exp: lambda x: arb(x).exp(),
    sp.log: _log,
    type(sp.pi): arb.pi,
    type(sp.E): arb.const_e,
    sp.gamma: _gamma,
    sp.binomial: _binomial,
    sp.polygamma: _polygamma,
    sp.sin: lambda x: arb(x).sin(),
    sp.cos: lambda x: arb(x).cos(),
    sp.atan: lambda x: arb(x).atan(),
    sp.erf: lambda x: arb(x).erf(),
    type(sp.EulerGamma): arb.const_euler,
    OddRoot: _odd_root,
    Phi: lambda x: (-arb(x) / arb(2).sqrt()).erfc() / 2,
    phi: lambda x: (-arb(x * x) / 2).exp() / (2 * arb.pi()).sqrt(),
    PhiInverse: _quantile,
}
