"""Vectors and matrices of any dimension, as SymPy expressions that do not commute."""

from typing import Literal

import sympy as sp
from sympy import Expr

from kolmosym.algebra.building import built
from kolmosym.algebra.functions import RealFunction

Shape = Literal["scalar", "vector", "row", "matrix"]


class ShapeError(ValueError):
    """An operation on operands whose shapes do not fit."""


class Vector(sp.Symbol):  # type: ignore[misc]
    def __new__(cls, name: str) -> "Vector":
        return super().__new__(cls, name, commutative=False)  # type: ignore[no-any-return]


class Matrix(sp.Symbol):  # type: ignore[misc]
    """A symmetric matrix."""

    def __new__(cls, name: str) -> "Matrix":
        return super().__new__(cls, name, commutative=False)  # type: ignore[no-any-return]


IDENTITY = Matrix("I")


class Row(sp.Function):  # type: ignore[misc]
    """The transpose of a vector."""

    is_commutative = False


class ShapedLikeFirst(sp.Function):  # type: ignore[misc]
    """A function whose value has the shape of its first argument."""


class Dot(RealFunction):
    """The inner product of two vectors."""


class Trace(RealFunction):
    """The trace of a matrix."""


def shape(expr: Expr) -> Shape:
    if expr.is_commutative:
        return "scalar"
    if isinstance(expr, Vector):
        return "vector"
    if isinstance(expr, Row):
        return "row"
    if expr.is_Add or isinstance(expr, ShapedLikeFirst):
        return shape(expr.args[0])
    if expr.is_Mul:
        factors = expr.args_cnc()[1]
        if len(factors) == 1 or shape(factors[-1]) == "vector":
            return shape(factors[-1])
    return "matrix"


def add(terms: list[Expr]) -> Expr:
    if len(shapes := {shape(term) for term in terms if term != 0}) > 1:
        raise ShapeError(f"it adds a {' to a '.join(sorted(shapes))}")
    return built(sp.Add, *terms)


def transpose(expr: Expr) -> Expr:
    kind = shape(expr)
    if kind == "vector":
        return Row(expr)
    if isinstance(expr, Row):
        return expr.args[0]
    if kind == "scalar" or expr.is_Symbol:
        return expr
    if isinstance(expr, ShapedLikeFirst):
        return expr.func(transpose(expr.args[0]), *expr.args[1:])
    if expr.is_Pow:
        return transpose(expr.base) ** expr.exp
    return expr.func(*map(transpose, reversed(expr.args)))


def multiply(factors: list[Expr]) -> Expr:
    """The product from left to right; a row that meets a vector closes into a scalar."""
    scalars, tensor = [], sp.S.One
    for factor in factors:
        match shape(tensor), shape(factor):
            case _, "scalar":
                scalars.append(factor)
            case "row", "vector":
                scalars.append(_dot(transpose(tensor), factor))
                tensor = sp.S.One
            case "row", "matrix":
                tensor = Row(transpose(factor) * transpose(tensor))
            case ("scalar", _) | ("matrix", "matrix" | "vector") | ("vector", "row"):
                tensor *= factor
            case left, right:
                raise ShapeError(f"it multiplies a {left} by a {right}")
    return built(sp.Mul, *scalars, tensor)


def _dot(first: Expr, second: Expr) -> Expr:
    (a, u), (b, v) = (_scale_apart(vector) for vector in (first, second))
    return a * b * Dot(u, v)


def _scale_apart(tensor: Expr) -> tuple[Expr, Expr]:
    scalars, rest = tensor.args_cnc()
    return sp.Mul(*scalars), sp.Mul(*rest)
