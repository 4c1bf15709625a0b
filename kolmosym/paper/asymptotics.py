"""What \\lim, O and o mean in a file."""

from dataclasses import replace
from typing import TYPE_CHECKING

import sympy as sp
from sympy import Expr

from kolmosym.algebra import limits
from kolmosym.algebra.conditions import follows, nonzero
from kolmosym.algebra.domain import ZERO, Condition
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.functions import RealFunction
from kolmosym.algebra.linear import NotLinear, linear_form
from kolmosym.algebra.regime import STEPS, Limit, Regime, Side
from kolmosym.paper.calculus import bound
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.plain import plain
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.reading import Bindings, Reading
from kolmosym.paper.scope import Declared

if TYPE_CHECKING:
    from kolmosym.paper.interpreter import Interpreter

NO_REGIME = "needs a [regime] that says which name grows"


class BigO(RealFunction):
    """O(1). Its argument keeps it apart from every other."""

    is_stochastic = False


class StochasticO(BigO):
    """Bounded in probability."""

    is_stochastic = True


class LittleO(BigO):
    """o(1)."""


def without_orders(expr: Expr) -> tuple[Expr, dict[Expr, Expr]]:
    """The expression without its O(·) terms, and the size of each."""
    if not expr.has(BigO):
        return expr, {}
    try:
        sizes = linear_form(expr, lambda node: isinstance(node, BigO))
    except NotLinear:
        raise Undecided(
            "O(·) may be added and scaled, but not put inside a function or a power"
        ) from None
    return sizes.pop(sp.S.One, sp.S.Zero), sizes


def limit(interpreter: "Interpreter", node: Node, bindings: Bindings) -> Expr:
    body, *tendencies = node.args
    if (
        len(tendencies) == 1
        and tendencies[0].args[0].kind == "name"
        and _is_ordinary(interpreter, tendencies[0], bindings)
    ):
        return _ordinary(interpreter, body, tendencies[0], bindings)
    regime = _regime(interpreter, node, tendencies, bindings)
    reading = interpreter.apart(lambda: interpreter.scalar(body, bindings))
    if interpreter.setting.model.is_random(reading.expr):
        raise Undecided(r"the limit of a random quantity needs E, P or \xrightarrow{D}")
    interpreter.use(reading)
    return interpreter.use(Reading(Limit.of(reading.expr, regime), (), regime))


def _is_ordinary(interpreter: "Interpreter", tends: Node, bindings: Bindings) -> bool:
    """Whether one name moves by itself, and not as a part of the file's regime."""
    meaning, regime = interpreter.scope.meanings.get(tends.args[0].name), interpreter.setting.regime
    if not isinstance(meaning, Declared):
        return meaning is None
    if regime is None or meaning.symbol not in regime.moving:
        return True
    target = interpreter.scalar(tends.args[1], bindings)
    return bool(tends.text) or limits.limit(meaning.symbol, regime, interpreter.domain) != target


def _ordinary(interpreter: "Interpreter", body: Node, tends: Node, bindings: Bindings) -> Expr:
    """z → a from each side that the range of z allows, or from the side that is marked."""
    variable, inner = bound(interpreter, tends.args[0].name, bindings)
    target, domain = interpreter.scalar(tends.args[1], bindings), interpreter.domain
    reading = interpreter.apart(lambda: interpreter.scalar(body, inner))
    if target is sp.oo and not variable.is_Dummy:
        regime = Regime(variable)
    elif variable in domain.integers:
        raise Undecided(f"{variable} is an integer, and tends to nothing but ∞")
    else:
        side = {"+": sp.S.One, "-": -sp.S.One}.get(tends.text, Side("side"))
        course = sp.sign(target) * STEPS if target.is_infinite else target + side / STEPS
        in_range = tuple(c for c in domain.conditions if c.expr.has(variable))
        reading = replace(reading, conditions=(*reading.conditions, *in_range, *nonzero(side)))
        reading, regime = interpreter.substituted(reading, {variable: course}), Regime(STEPS)
    return interpreter.use(Reading(Limit.of(interpreter.use(reading), regime), (), regime))


def _regime(
    interpreter: "Interpreter", node: Node, tendencies: list[Node], bindings: Bindings
) -> Regime:
    """The file's regime, if it bears out what is printed under the limit."""
    setting = interpreter.setting
    pairs = [[interpreter.scalar(side, bindings) for side in tends.args] for tends in tendencies]
    regime = setting.regime
    if regime is None or setting.scope.regime is None:
        raise ReadError(f"this limit {NO_REGIME}", node.start)
    if node.text and _letters(node.text) != _letters(setting.scope.regime[0].name):
        raise ReadError(f"no regime is called {node.text}; give [regime] that `name`", node.start)
    for tends, (moving, target) in zip(tendencies, pairs, strict=True):
        value = limits.limit(moving, regime, interpreter.domain)
        infinite = value.is_infinite or target.is_infinite
        if not (
            value == target
            if infinite
            else follows(Condition(value - target, ZERO), interpreter.domain)
        ):
            raise Undecided(f"{plain(tends)} does not follow from the file's regime")
    return regime


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
