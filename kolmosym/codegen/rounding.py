"""A first-order estimate of the digits that float64 loses, and of the nodes that lose them.

One backward sweep gives the effect of each rounding on the result, and the condition number with
it. The estimate varies smoothly, where measured errors depend on the platform's last bit, so the
choices made from it are the same everywhere.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
import sympy as sp
from numpy.typing import NDArray
from scipy import special
from sympy import Expr, Symbol

from kolmosym.algebra.functions import Phi, PhiInverse
from kolmosym.codegen.nodes import (
    Choose,
    Expm1,
    HermiteMean,
    Log1p,
    LogGamma,
    MillsTail,
    Narrow,
    Passed,
    Wide,
    in_order_of_use,
    spelled_out,
)

Floats = NDArray[np.float64]
Columns = Mapping[Symbol, Floats]

# Targets, in units of one rounding; they leave a margin below the bar that code must meet.
ROUNDINGS_ALLOWED = 250
CONDITION_ALLOWED = 8
NEGLIGIBLE = 1e-280  # smaller results are near underflow, and are held to an absolute error
HUGE = 1e280  # larger ones are near overflow, and may come out infinite
SMALLEST_NORMAL = np.finfo(np.float64).tiny
MOST_BITS = 60


def _density(x: Floats) -> Any:
    return np.exp(-x * x / 2) / np.sqrt(2 * np.pi)


def _mills_tail(x: Floats) -> Any:
    return reduce(lambda tail, k: k / (x + tail), range(110, 1, -1), 0 * x)


def _hermite_mean(a: Floats, v: Floats) -> Any:
    nodes, weights = special.roots_legendre(8)
    return sum(w / 2 * np.exp(-a * s - v * s * s / 2) for s, w in zip(nodes, weights, strict=True))


# Each function, and its derivative from its argument and value.
_FUNCTIONS: dict[type, tuple[Callable[..., Any], Callable[[Any, Any], Any]]] = {
    sp.Abs: (np.abs, lambda x, _: np.sign(x)),
    sp.floor: (np.floor, lambda *_: 1.0),  # on average
    sp.exp: (np.exp, lambda _, y: y),
    sp.log: (np.log, lambda x, _: 1 / x),
    sp.sin: (np.sin, lambda x, _: np.cos(x)),
    sp.cos: (np.cos, lambda x, _: -np.sin(x)),
    sp.tan: (np.tan, lambda _, y: 1 + y * y),
    sp.atan: (np.arctan, lambda x, _: 1 / (1 + x * x)),
    sp.erf: (special.erf, lambda x, _: 2 * np.exp(-x * x) / np.sqrt(np.pi)),
    sp.gamma: (special.gamma, lambda x, y: y * special.digamma(x)),
    LogGamma: (special.gammaln, lambda x, _: special.digamma(x)),
    Log1p: (np.log1p, lambda x, _: 1 / (1 + x)),
    Expm1: (np.expm1, lambda x, _: np.exp(x)),
    MillsTail: (_mills_tail, lambda x, y: -y / (x + y)),  # nearly
    HermiteMean: (_hermite_mean, lambda *_: 0.0),  # too flat to magnify an error
    Passed: (np.positive, lambda *_: 1.0),
    Wide: (np.positive, lambda *_: 1.0),
    Narrow: (np.positive, lambda *_: 1.0),
    Phi: (special.ndtr, lambda x, _: _density(x)),
    PhiInverse: (special.ndtri, lambda _, y: 1 / _density(y)),
}


@dataclass(frozen=True)
class Estimate:
    excess: Floats  # at each point, the bits lost beyond the target; negative within it
    suspects: list[Expr]  # the nodes that magnify errors there, innermost first

    @property
    def loss(self) -> float:
        """A point that misses the target counts even if it only just does."""
        return float(np.mean(np.where(self.excess > 0, self.excess + 1, 0)))


@np.errstate(all="ignore")
def values_of(expr: Expr, columns: Columns) -> dict[Expr, Any]:
    """The float64 value of every node of an expression in primitives."""
    values: dict[Expr, Any] = dict(columns)
    for node in in_order_of_use(expr):
        if node not in values:
            values[node] = _value(node, [values[argument] for argument in node.args])
    return values


def _value(node: Expr, args: list[Any]) -> Any:
    if not args:
        return np.float64(float(node))
    if node.is_Add or node.is_Mul:
        return reduce(np.add if node.is_Add else np.multiply, args)
    if node.is_Pow:
        return args[0] ** args[1]
    if isinstance(node, Choose):
        return np.where(args[0] >= 0, args[1], args[2])
    return _FUNCTIONS[node.func][0](*args)


@np.errstate(all="ignore")
def estimate(expr: Expr, columns: Columns, integers: frozenset[Symbol]) -> Estimate:
    """Whole arguments are exact, so the condition number here is that in the others."""
    root = spelled_out(expr)
    values, nodes = values_of(root, columns), in_order_of_use(root)
    whole: set[Expr] = set(integers)
    wide: set[Expr] = set()
    for node in nodes:
        closed = (
            node.is_Add or node.is_Mul or (node.is_Pow and node.exp.is_Integer and node.exp > 0)
        )
        if node.is_Integer or (
            (closed or isinstance(node, Passed)) and whole.issuperset(node.args)
        ):
            whole.add(node)
        if isinstance(node, Wide) or (closed and not wide.isdisjoint(node.args)):
            wide.add(node)
    zeros = np.zeros_like(next(iter(columns.values())))
    effects = {root: zeros + 1}  # the derivative of the result by each node
    error, condition, magnified = zeros, zeros, {}
    for node in reversed(nodes):
        if node not in effects:
            continue
        effect, value = effects.pop(node), values[node]
        args = [values[argument] for argument in node.args]
        if node.is_Symbol and node not in whole:
            condition = condition + abs(_times(effect, value))
        if not node.args:
            continue
        rounding = _rounding(node, args, value, node in whole) * (2.0**-50 if node in wide else 1)
        error = np.hypot(error, _times(effect, rounding))
        passed = zeros
        for index, argument in enumerate(node.args):
            if not argument.is_Number:
                share = _times(effect, _slope(node, index, args, value))
                effects[argument] = effects.get(argument, 0) + share
                passed = passed + abs(_times(share, args[index]))
        kept = abs(_times(effect, value)) * (len(args) + 1)
        magnified[node] = np.where(np.isfinite(kept) & (passed <= kept), 0, passed + kept)
    result = abs(values[root]) + NEGLIGIBLE
    allowed = np.maximum(ROUNDINGS_ALLOWED * result, CONDITION_ALLOWED * condition)
    excess = np.clip(np.nan_to_num(np.log2(error / allowed), nan=MOST_BITS), -MOST_BITS, MOST_BITS)
    bad = excess > 0
    suspects = [n for n in reversed(magnified) if np.any(bad & ~(32 * magnified[n] < allowed))]
    return Estimate(excess, suspects)


def _times(effect: Any, factor: Any) -> Any:
    """What has no effect, such as a branch not taken, may be infinite or NaN."""
    return np.where((effect == 0) | (factor == 0), 0.0, effect * factor)


def _rounding(node: Expr, args: list[Any], value: Any, whole: bool) -> Any:
    if isinstance(node, Choose | Passed | sp.Abs | sp.floor):
        return 0.0
    rounding = abs(value)
    if node.is_Add and len(args) > 2:  # in whatever order it is summed
        rounding = reduce(np.hypot, args, rounding)
    elif not node.is_Add:
        # Signs and powers of 2 multiply exactly.
        exact = sum(_is_power_of_two(factor) for factor in node.args) if node.is_Mul else 0
        rounding = rounding * np.sqrt(
            len(args) - exact - node.is_Mul
        ) + SMALLEST_NORMAL * _underflow(node, args)
    return np.where(rounding < 2.0**52, 0.0, rounding) if whole else rounding


def _is_power_of_two(number: Expr) -> bool:
    return bool(number.is_Rational) and abs(number.p * number.q).bit_count() == 1


def _underflow(node: Expr, args: list[Any]) -> Any:
    """The share of the smallest float that may be lost: no more than the value itself."""
    if isinstance(node, sp.exp | Phi):
        logarithm = special.log_ndtr(args[0]) if isinstance(node, Phi) else args[0]
        return np.exp(np.minimum(logarithm + 745, 0))
    return reduce(np.logical_and, [argument != 0 for argument in args])


def _slope(node: Expr, index: int, args: list[Any], value: Any) -> Any:
    if node.is_Add:
        return 1.0
    if node.is_Mul:
        return reduce(np.multiply, args[:index] + args[index + 1 :])
    if node.is_Pow:
        base, exponent = args
        return (
            _times(value, np.log(abs(base))) if index else _times(exponent, base ** (exponent - 1))
        )
    if isinstance(node, Choose):
        return (0.0, args[0] >= 0, args[0] < 0)[index]
    return _FUNCTIONS[node.func][1](args[0], value)
