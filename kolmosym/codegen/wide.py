"""Polynomials in double-double arithmetic: the last resort for a sum that cancels.

A wide number is a pair of floats whose sum it is. Only sums and products of them are needed.
"""

from functools import reduce

import sympy as sp
from sympy import Expr

from kolmosym.algebra.functions import RealFunction
from kolmosym.codegen.nodes import Narrow, Wide


class WideSum(RealFunction):
    pass


class WideProduct(RealFunction):
    pass


PAIRS = (Wide, WideSum, WideProduct)
NAMES = {Wide: "wide", WideSum: "wide_sum", WideProduct: "wide_product", Narrow: "narrow"}


def calls(prefix: str) -> dict[type, str]:
    return {
        kind: prefix + name + ("({})" if kind in (Wide, Narrow) else "({}, {})")
        for kind, name in NAMES.items()
    }


def compensated(total: Expr) -> Expr:
    """Marked so that its sums and products are taken in wide numbers."""

    def marked(node: Expr) -> Expr:
        if node.is_Add or node.is_Mul or (node.is_Pow and node.exp.is_Integer and node.exp > 0):
            return node.func(*map(marked, node.args))
        return node if node.is_Rational else Wide(node)

    content, whole = total.primitive()
    return content * Narrow(marked(whole))


def in_pairs(node: Expr) -> Expr:
    """What stands under a `Narrow`, as operations on two wide numbers at a time."""
    if node.is_Add or node.is_Mul:
        return reduce(WideSum if node.is_Add else WideProduct, map(in_pairs, node.args))
    if node.is_Pow:
        half, odd = divmod(node.exp, 2)
        root = in_pairs(sp.Pow(node.base, half))
        square = WideProduct(root, root)
        return WideProduct(square, in_pairs(node.base)) if odd else square
    return node if isinstance(node, Wide) else Wide(node)
