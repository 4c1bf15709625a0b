"""What numeric code is made of, beyond the functions of a formula.

Each node has a meaning, in which rewrites are proved. A `Composite` also has a method in simpler
nodes, from which a target that lacks it gets a small function of its own.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, reduce

import sympy as sp
from sympy import Expr, Rational

from kolmosym.algebra.functions import OddRoot, Phi, PhiInverse, RealFunction, phi

HALF = sp.S.Half
MILLS_TAIL_FROM = 2  # where the 110 terms of its continued fraction are enough


class Choose(RealFunction):
    """The second argument where the first is at least 0, and the third elsewhere."""


class Log1p(RealFunction):
    """log(1 + x)"""


class Expm1(RealFunction):
    """exp(x) - 1"""


class LogGamma(RealFunction):
    """log Γ(x), for x > 0"""


class Passed(RealFunction):
    """x itself, as a function receives it: already rounded, so that none of its terms cancels."""


class Wide(RealFunction):
    """x itself; sums and products of such are taken with twice the digits."""


class Narrow(RealFunction):
    """x itself, rounded from twice the digits."""


class Log1pTail(RealFunction):
    """log(1 + x) - x"""


class ExpTail(RealFunction):
    """exp(x) - 1 - x"""


class ExpCubicTail(RealFunction):
    """exp(x) - 1 - x - x²/2"""


class Mills(RealFunction):
    """Φ(-x)/φ(x)"""


class MillsTail(RealFunction):
    """The t for which Φ(-x)/φ(x) = 1/(x + 1/(x + t))"""


class LogPhi(RealFunction):
    """log Φ(x)"""


class PhiSpan(RealFunction):
    """Φ(a) - Φ(b), given also the width a - b"""


class HermiteMean(RealFunction):
    """The mean of exp(-as - vs²/2) over |s| < 1, for |a| ≤ 1/2 and v ≤ 1/16"""


class CentralQuantile(RealFunction):
    """Φ⁻¹(1/2 + x)"""


class Stirling(RealFunction):
    """What log Γ(x) has beyond Stirling's formula."""


class LogRising(RealFunction):
    """log(Γ(x + d)/Γ(x))"""


class LogKernel(RealFunction):
    """log(xᵏ exp(-x)/Γ(k)), the heart of the Poisson, gamma, binomial and beta laws."""


MEANINGS: dict[type, Callable[..., Expr]] = {
    Wide: lambda x: x,
    Narrow: lambda x: x,
    Log1p: lambda x: sp.log(1 + x),
    Expm1: lambda x: sp.exp(x) - 1,
    LogGamma: lambda x: sp.log(sp.gamma(x)),
    Log1pTail: lambda x: sp.log(1 + x) - x,
    ExpTail: lambda x: sp.exp(x) - 1 - x,
    ExpCubicTail: lambda x: sp.exp(x) - 1 - x - x**2 / 2,
    Mills: lambda x: Phi(-x) / phi(x),
    MillsTail: lambda x: 1 / (phi(x) / Phi(-x) - x) - x,
    LogPhi: lambda x: sp.log(Phi(x)),
    # The bracket makes a proof fail unless the width is right.
    PhiSpan: lambda a, b, width: Phi(a) - Phi(b) + (a - b - width),
    CentralQuantile: lambda x: PhiInverse(HALF + x),
    LogRising: lambda x, d: sp.log(sp.gamma(x + d) / sp.gamma(x)),
    LogKernel: lambda k, x: k * sp.log(x) - x - sp.log(sp.gamma(k)),
    sp.erf: lambda x: 2 * Phi(sp.sqrt(2) * x) - 1,
}


def size(x: Expr) -> Expr:
    return sp.Abs(x, evaluate=False)


def _series(x: Expr, coefficients: list[Expr]) -> Expr:
    return reduce(lambda rest, c: c + x * rest, reversed(coefficients))


def _log1p_tail(x: Expr) -> Expr:
    t = x / (2 + x)  # log(1 + x) = 2 artanh t
    odd = _series(t**2, [Rational(2, 2 * k + 3) for k in range(9)])
    return Choose(size(x) - Rational(1, 4), Log1p(x) - x, t * (t**2 * odd - x))


def _exp_tail(x: Expr) -> Expr:
    near = x**2 * _series(x, [1 / sp.factorial(k) for k in range(2, 14)])
    return Choose(size(x) - Rational(1, 4), Expm1(x) - x, near)


def _exp_cubic_tail(x: Expr) -> Expr:
    near = x**3 * _series(x, [1 / sp.factorial(k) for k in range(3, 17)])
    return Choose(size(x) - HALF, Expm1(x) - x - x**2 / 2, near)


def _mills(x: Expr) -> Expr:
    return Choose(x - MILLS_TAIL_FROM, 1 / (x + 1 / (x + MillsTail(x))), Phi(-x) / phi(x))


def _log_phi(x: Expr) -> Expr:
    lower = sp.log(Mills(-x) / sp.sqrt(2 * sp.pi)) - x**2 / 2
    return Choose(x, Log1p(-Phi(-x)), lower)


def _phi_span(a: Expr, b: Expr, width: Expr) -> Expr:
    x, h = b + width / 2, width / 2
    apart = Choose(a + b, Phi(-b) - Phi(-a), Phi(a) - Phi(b))
    return Choose(size(h) * (2 + size(x)) - HALF, apart, width * phi(x) * HermiteMean(x * h, h**2))


def _central_quantile(x: Expr) -> Expr:
    s = sp.sqrt(2 * sp.pi) * x
    terms = [Rational(c, sp.factorial(2 * k + 1)) for k, c in enumerate([1, 1, 7, 127, 4369])]
    return Choose(size(x) - Rational(1, 100), PhiInverse(HALF + x), s * _series(s**2, terms))


def _stirling(x: Expr) -> Expr:
    terms = [sp.bernoulli(k) / (k * (k - 1)) for k in range(2, 16, 2)]
    return _series(1 / x**2, terms) / x


def _log_rising(x: Expr, d: Expr) -> Expr:
    large = (x - HALF) * Log1p(d / x) + d * (sp.log(x + d) - 1) + Stirling(x + d) - Stirling(x)
    return Choose(x + (d - size(d)) / 2 - 10, large, LogGamma(x + d) - LogGamma(x))


def _log_kernel(k: Expr, x: Expr) -> Expr:
    gap = (x - k) / k
    deviance = Choose(gap + HALF, Log1pTail(gap), sp.log(x / k) - gap)
    large = k * deviance + sp.log(k / (2 * sp.pi)) / 2 - Stirling(k)
    return Choose(k - 10, large, k * sp.log(x) - x - LogGamma(k))


def _binomial(n: Expr, k: Expr) -> Expr:
    least = Choose(n - 2 * k, k, n - k)
    ratio = sp.gamma(n + 1) / (sp.gamma(k + 1) * sp.gamma(n - k + 1))
    large = sp.exp(LogRising(n - least + 1, least) - LogGamma(least + 1))
    return Choose(least, Choose(n - 20, large, ratio), Choose(-off_poles(least + 1), 0, ratio))


def off_poles(x: Expr) -> Expr:
    """Positive, except that it is 0 at the poles of Γ."""
    return Choose(-x, x - sp.floor(x, evaluate=False), 1)


@dataclass(frozen=True)
class Composite:
    name: str
    parameters: str
    about: str
    method: Callable[..., Expr]


# A series is cut where the rest is below float64's rounding. Each uses only those before it.
COMPOSITES: dict[type, Composite] = {
    phi: Composite("normal_pdf", "x", "The normal density", lambda x: phi(x).elementary()),
    OddRoot: Composite(
        "real_root",
        "x k",
        "The real root of odd order",
        lambda x, k: Choose(x, size(x) ** (1 / k), -(size(x) ** (1 / k))),
    ),
    Log1pTail: Composite("log1p_tail", "x", "log(1 + x) - x, by a series near 0", _log1p_tail),
    ExpTail: Composite("exp_tail", "x", "exp(x) - 1 - x, by a series near 0", _exp_tail),
    ExpCubicTail: Composite("exp_cubic_tail", "x", "exp(x) - 1 - x - x^2/2", _exp_cubic_tail),
    Mills: Composite("mills", "x", "Mills' ratio, by a continued fraction in the tail", _mills),
    LogPhi: Composite("log_normal_cdf", "x", "The logarithm of the normal cdf", _log_phi),
    PhiSpan: Composite("normal_mass", "a b width", "The normal mass from b to a", _phi_span),
    CentralQuantile: Composite(
        "central_quantile", "x", "The normal quantile of 1/2 + x", _central_quantile
    ),
    Stirling: Composite("stirling", "x", "The rest of Stirling's series, for x >= 10", _stirling),
    LogRising: Composite("log_rising", "x d", "log(gamma(x + d)/gamma(x))", _log_rising),
    LogKernel: Composite("log_kernel", "k x", "log(x^k exp(-x)/gamma(k))", _log_kernel),
    sp.binomial: Composite("binomial", "n k", "The binomial coefficient", _binomial),
}
PRIMITIVES = (
    *(sp.Abs, sp.floor, sp.exp, sp.log, sp.sin, sp.cos, sp.tan, sp.atan, sp.erf, sp.gamma),
    *(Phi, PhiInverse, Choose, Log1p, Expm1, LogGamma, MillsTail, HermiteMean),
)


def rebuilt(expr: Expr, rule: Callable[[Expr], Expr]) -> Expr:
    """`rule` applied from the leaves up, once to each distinct node."""
    known: dict[Expr, Expr] = {}

    def visit(node: Expr) -> Expr:
        if node not in known:
            known[node] = rule(_with_arguments(node, tuple(map(visit, node.args))))
        return known[node]

    return visit(expr)


def _with_arguments(node: Expr, args: tuple[Expr, ...]) -> Expr:
    if args == node.args:
        return node
    # SymPy would take the modulus of a complex number.
    return size(*args) if node.func is sp.Abs else node.func(*args)


def in_order_of_use(*exprs: Expr) -> list[Expr]:
    """Each distinct node once, after its arguments."""
    seen: dict[Expr, None] = {}

    def visit(node: Expr) -> None:
        if node not in seen:
            for argument in node.args:
                visit(argument)
            seen[node] = None

    for expr in exprs:
        visit(expr)
    return list(seen)


def meaning(expr: Expr) -> Expr:
    return rebuilt(expr, lambda n: MEANINGS[n.func](*n.args) if n.func in MEANINGS else n)


@lru_cache(maxsize=16384)
def spelled_out(expr: Expr) -> Expr:
    """In primitives alone."""
    node = _with_arguments(expr, tuple(map(spelled_out, expr.args)))
    if node.func not in COMPOSITES:
        return node
    passed = (Passed(argument) if argument.is_Add else argument for argument in node.args)
    return spelled_out(COMPOSITES[node.func].method(*passed))


def lowered(expr: Expr) -> Expr:
    """With cases, extremes and factorials in the nodes that every target has."""
    return rebuilt(expr, _lowered)


def _lowered(node: Expr) -> Expr:
    if isinstance(node, sp.Piecewise):
        return reduce(lambda rest, case: _case(case[1], case[0], rest), node.args[::-1], sp.nan)
    if isinstance(node, sp.Max):
        return reduce(lambda a, b: Choose(a - b, a, b), node.args)
    if isinstance(node, sp.Min):
        return reduce(lambda a, b: Choose(a - b, b, a), node.args)
    if isinstance(node, sp.factorial):
        return sp.gamma(node.args[0] + 1)
    return node


def _case(test: Expr, yes: Expr, no: Expr) -> Expr:
    if test in (sp.true, sp.false):
        return yes if test else no
    if isinstance(test, sp.And):
        return reduce(lambda inner, part: _case(part, inner, no), test.args, yes)
    if isinstance(test, sp.Or):
        return reduce(lambda inner, part: _case(part, yes, inner), test.args, no)
    if not test.is_Relational:
        return _case(test.to_nnf(), yes, no)
    gap = test.lhs - test.rhs
    signed = {">=": gap, "<": gap, "<=": -gap, ">": -gap}.get(test.rel_op, -size(gap))
    return Choose(signed, yes, no) if test.rel_op in (">=", "<=", "==") else Choose(signed, no, yes)
