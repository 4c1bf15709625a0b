"""What the built-in functions mean in a file with [perturbation]."""

from collections.abc import Callable

from sympy import Expr

from kolmosym.algebra.tensors import shape
from kolmosym.moments.perturbation import nodes
from kolmosym.moments.perturbation.jet import ORDER
from kolmosym.paper.call import Call
from kolmosym.paper.latex.syntax import Node


def _covariance(call: Call, count: int) -> Expr:
    values = call.scalars(count)
    first, second = values[0], values[-1]
    return nodes.Mean(first * second) - nodes.Mean(first) * nodes.Mean(second)


def _order(call: Call) -> Expr:
    statistic, order = call.values(2)
    if order not in range(ORDER + 1):
        raise call.error(f"takes a statistic, then an order from 0 to {ORDER}")
    return nodes.Order(statistic, order)


def _part(call: Call) -> Expr:
    statistic, power = call.values(2)
    name, exponent = power.as_base_exp()
    if not (name.is_Symbol and name.is_commutative and exponent.is_Integer):
        raise call.error("takes a statistic, then a whole power of a name from [symbols]")
    return nodes.Part(statistic, name, exponent)


def _binding(
    kind: type[nodes.Root | nodes.Slope], call: Call, body: Callable[[Node], Expr]
) -> Expr:
    name, formula, at = call.nodes(3)
    variable = call.symbol(name)
    bound = nodes.Bound(variable.name)
    return kind(
        body(formula).xreplace({variable: bound}), bound, call.interpreter.scalar(at, call.bindings)
    )


def _root(call: Call) -> Expr:
    def difference(equation: Node) -> Expr:
        if equation.kind != "chain" or equation.text != "=":
            raise call.error("takes a name, an equation, and the root without noise")
        return call.interpreter.difference(equation.args[0], equation.args[1], call.bindings).expr

    return _binding(nodes.Root, call, difference)


def _slope(call: Call) -> Expr:
    return _binding(nodes.Slope, call, lambda node: call.interpreter.read(node, call.bindings).expr)


def _component(call: Call) -> Expr:
    vector, index, *basis = call.values(max(len(call.node.args), 3))
    if index not in range(1, len(basis) + 1) or {shape(v) for v in (vector, *basis)} != {"vector"}:
        raise call.error("takes a vector, a position, and the vectors of a basis")
    return nodes.Component(vector, index, *basis)


def _marginal(call: Call) -> Expr:
    point, order = call.scalars(2)
    if order not in range(10):
        raise call.error("takes a point, then the order of a derivative")
    return nodes.Marginal(point, order)


OPERATIONS: dict[str, Callable[[Call], Expr]] = {
    "E": lambda call: nodes.Mean(*call.values(1)),
    "Var": lambda call: _covariance(call, 1),
    "Cov": lambda call: _covariance(call, 2),
    "order": _order,
    "matched": lambda call: nodes.Matched(*call.values(1)),
    "part": _part,
    "root": _root,
    "slope": _slope,
    "component": _component,
    "marginal": _marginal,
}
