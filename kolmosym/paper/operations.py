"""What each built-in function does with its arguments."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

import sympy as sp
from sympy import Expr

from kolmosym.algebra.building import built
from kolmosym.algebra.conditions import nonzero
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.functions import Phi, PhiInverse, phi
from kolmosym.algebra.limits import coefficient, with_consequences
from kolmosym.algebra.solve import solve
from kolmosym.algebra.tensors import Matrix, Trace, Vector, shape
from kolmosym.moments.gaussian import ChiSquare
from kolmosym.moments.operators import GaussianOperators, Indicator
from kolmosym.paper import perturbed
from kolmosym.paper.asymptotics import NO_REGIME, BigO, LittleO, StochasticO
from kolmosym.paper.calculus import compared
from kolmosym.paper.call import Call
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.reading import Bindings, Reading

if TYPE_CHECKING:
    from kolmosym.paper.interpreter import Interpreter

HIGHEST_CUMULANT = 24
HIGHEST_COEFFICIENT = 100


def apply(operation: str, interpreter: "Interpreter", node: Node, bindings: Bindings) -> Expr:
    call = Call(interpreter, node, bindings)
    if operation in _PLAIN:
        return _PLAIN[operation](call)
    if interpreter.scope.perturbation and operation in perturbed.OPERATIONS:
        return perturbed.OPERATIONS[operation](call)
    if operation not in _RANDOM:
        raise call.error("needs a [perturbation]; to use it as a name, declare it")
    model = interpreter.setting.model

    def derive() -> Expr:
        return _RANDOM[operation](call, GaussianOperators(model, interpreter.conditions))

    reading = interpreter.apart(derive)
    # What fails on a set of samples of probability zero is no condition on the result.
    conditions = [
        c
        for c in reading.conditions
        if model.is_random(reading.expr) or not model.is_random(c.expr)
    ]
    relied_on = model.domain.about(reading.expr.free_symbols).conditions
    return interpreter.use(Reading(reading.expr, (*conditions, *relied_on), reading.regime))


def _function(function: Callable[..., Expr], call: Call) -> Expr:
    return call.interpreter.applied(function, *call.scalars(1))


def _extreme(function: Callable[..., Expr], call: Call) -> Expr:
    values = call.scalars(max(len(call.node.args), 2))
    if any(value.has(sp.oo, -sp.oo, sp.zoo, sp.nan, sp.I) for value in values):
        raise Undecided("min and max take finite real numbers")
    return built(function, *values)


def _arcsine(call: Call) -> Expr:
    (x,), interpreter = call.scalars(1), call.interpreter
    cosine = interpreter.power(1 - x**2, sp.S.Half)
    return 2 * interpreter.applied(sp.atan, x / (1 + cosine))


def _beta(call: Call) -> Expr:
    a, b = call.scalars(2)
    first, second, both = (call.interpreter.applied(sp.gamma, x) for x in (a, b, a + b))
    return first * second / both


def _double_factorial(interpreter: "Interpreter", n: Expr) -> Expr:
    is_whole = interpreter.domain.is_whole
    if not is_whole(n):
        raise Undecided("a double factorial is worked out only of an integer")
    is_odd = 0 if is_whole(n / 2) else 1 if is_whole((n + 1) / 2) else (1 - (-1) ** n) / 2
    even = interpreter.power(sp.Integer(2), n / 2) * interpreter.applied(sp.gamma, n / 2 + 1)
    return even * (1 + is_odd * (sp.sqrt(2 / sp.pi) - 1))


def _indicator(call: Call) -> Expr:
    (event,) = call.nodes(1)
    if (statistic := call.event(event)).has(ChiSquare, Vector, Matrix):
        return Indicator(statistic)
    test = compared("<" if event.text in "<>" else "≤", statistic, sp.S.Zero)
    return sp.Piecewise((1, test), (0, True))


def _order(kind: type[BigO], call: Call) -> Expr:
    (size,) = call.scalars(1)
    call.interpreter.conditions += nonzero(size)
    return kind(sp.Integer(call.node.start)) * size


def _trace(call: Call) -> Expr:
    (matrix,) = call.values(1)
    if shape(matrix) != "matrix":
        raise call.error("takes a matrix")
    return Trace(matrix)


def _normal(call: Call) -> Expr:
    raise call.error(r"names a law only after \xrightarrow{D}; to use it as a name, declare it")


def _swap(call: Call) -> Expr:
    formula, *names = call.node.args
    if not names or len(names) % 2:
        raise call.error("takes a formula, then the names to exchange in pairs")
    symbols, interpreter = list(map(call.symbol, names)), call.interpreter
    pairs = dict(zip(symbols[::2], symbols[1::2], strict=True))
    reading = interpreter.apart(lambda: interpreter.value(formula, call.bindings))
    return interpreter.use(
        interpreter.substituted(reading, pairs | {b: a for a, b in pairs.items()})
    )


def _solve(call: Call) -> Expr:
    name, equation = call.nodes(2)
    if equation.kind != "chain" or equation.text != "=":
        raise call.error("takes a name, then one equation")
    unknown, interpreter = call.symbol(name), call.interpreter
    left, right = equation.args
    reading = interpreter.with_limits_taken(interpreter.difference(left, right, call.bindings))
    domain = interpreter.domain.given(*reading.conditions)
    if reading.regime:
        domain = with_consequences(reading.regime, domain).without(reading.regime.moving)
    root = solve(reading.expr, unknown, domain)
    relied_on = interpreter.domain.about(reading.expr.free_symbols).conditions
    others = (c for c in reading.conditions + relied_on if not c.expr.has(unknown))
    return interpreter.use(Reading(root.value, (*others, *root.conditions), reading.regime))


def _coefficient(call: Call) -> Expr:
    formula, order = call.nodes(2)
    interpreter = call.interpreter
    power, regime = interpreter.scalar(order, call.bindings), interpreter.setting.regime
    if regime is None or not power.is_Rational:
        raise call.error(f"takes a formula and a number, and {NO_REGIME}")
    if abs(power) > HIGHEST_COEFFICIENT:
        raise Undecided(f"coefficients are derived up to the order {HIGHEST_COEFFICIENT}")
    reading = interpreter.with_limits_taken(
        interpreter.apart(lambda: interpreter.scalar(formula, call.bindings))
    )
    value = coefficient(
        reading.expr,
        Fraction(int(power.p), int(power.q)),
        regime,
        interpreter.domain.given(*reading.conditions),
    )
    relied_on = interpreter.domain.about(reading.expr.free_symbols).conditions
    return interpreter.use(Reading(value, reading.conditions + relied_on, regime))


def _expectation(call: Call, operators: GaussianOperators) -> Expr:
    if call.nodes(1)[0].kind == "given":
        raise Undecided("conditional expectations are not derived")
    return operators.expectation(_random(call, operators, call.values(1))[0])


def _covariance(call: Call, operators: GaussianOperators, count: int) -> Expr:
    values = _random(call, operators, call.values(count))
    if {shape(value) for value in values} not in ({"scalar"}, {"vector"}):
        raise call.error("takes numbers, or vectors")
    return operators.covariance(values[0], values[-1])


def _probability(call: Call, operators: GaussianOperators) -> Expr:
    (event,) = call.nodes(1)
    event, *given = event.args if event.kind == "given" else (event,)
    vectors = tuple(call.interpreter.value(node, call.bindings) for node in given)
    if not all(isinstance(vector, Vector) for vector in vectors):
        raise call.error("can be conditioned only on vectors from [random]")
    return operators.probability(call.event(event), vectors)


def _cumulant(call: Call, operators: GaussianOperators) -> Expr:
    statistic, order = call.scalars(2)
    if order not in range(1, HIGHEST_CUMULANT + 1):
        raise call.error(f"takes a statistic, then an order from 1 to {HIGHEST_CUMULANT}")
    return operators.model.cumulant(_random(call, operators, [statistic])[0], int(order))


def _correlation(call: Call, operators: GaussianOperators) -> Expr:
    _, var_u, var_v, cov = operators.inner_product(*call.scalars(1)).args[:4]
    return cov / sp.sqrt(var_u * var_v)


def _scale(call: Call, operators: GaussianOperators) -> Expr:
    _, var_u, var_v = operators.inner_product(*call.scalars(1)).args[:3]
    return sp.sqrt(var_u * var_v) / 2


def _random(call: Call, operators: GaussianOperators, values: list[Expr]) -> list[Expr]:
    """To take for a constant what the author means to be random would refute the truth."""
    if not any(map(operators.model.is_random, values)):
        raise Undecided(f"nothing in {call.node.name}(…) is declared in [random]")
    return values


OF_INTEGERS: dict[str, Callable[["Interpreter", Expr], Expr]] = {
    r"\lfloor": lambda interpreter, x: interpreter.applied(sp.floor, x),
    r"\lceil": lambda interpreter, x: -interpreter.applied(sp.floor, -x),
    "!!": _double_factorial,
}
_OF_ONE_NUMBER: dict[str, Callable[..., Expr]] = {
    "exp": sp.exp,
    "log": sp.log,
    "Phi": Phi,
    "phi": phi,
    "PhiInverse": PhiInverse,
    "Gamma": sp.gamma,
    "erf": sp.erf,
    "sin": sp.sin,
    "cos": sp.cos,
    "tan": sp.tan,
    "arctan": sp.atan,
    "sinh": lambda x: (sp.exp(x) - sp.exp(-x)) / 2,
    "cosh": lambda x: (sp.exp(x) + sp.exp(-x)) / 2,
    "tanh": lambda x: 1 - 2 / (sp.exp(2 * x) + 1),
}
_PLAIN: dict[str, Callable[[Call], Expr]] = {
    **{name: partial(_function, function) for name, function in _OF_ONE_NUMBER.items()},
    "sqrt": lambda call: call.interpreter.power(call.scalars(1)[0], sp.S.Half),
    "min": partial(_extreme, sp.Min),
    "max": partial(_extreme, sp.Max),
    "arcsin": _arcsine,
    "arccos": lambda call: sp.pi / 2 - _arcsine(call),
    "Beta": _beta,
    "log2": lambda call: _function(sp.log, call) / sp.log(2),
    "log10": lambda call: _function(sp.log, call) / sp.log(10),
    "I": _indicator,
    "N": _normal,
    "O": lambda call: _order(BigO, call),
    "o": lambda call: _order(LittleO, call),
    "O_p": lambda call: _order(StochasticO, call),
    "tr": _trace,
    "swap": _swap,
    "solve": _solve,
    "coefficient": _coefficient,
}
_RANDOM: dict[str, Callable[[Call, GaussianOperators], Expr]] = {
    "E": _expectation,
    "Var": lambda call, operators: _covariance(call, operators, 1),
    "Cov": lambda call, operators: _covariance(call, operators, 2),
    "P": _probability,
    "cumulant": _cumulant,
    "weight": lambda call, operators: operators.term(*call.scalars(2)).args[0],
    "noncentrality": lambda call, operators: operators.term(*call.scalars(2)).args[2],
    "correlation": _correlation,
    "scale": _scale,
}
