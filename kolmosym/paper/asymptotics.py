"""What \\lim, O and o mean in a file."""

from typing import TYPE_CHECKING

import sympy as sp
from sympy import Expr

from kolmosym.algebra import limits
from kolmosym.algebra.conditions import follows
from kolmosym.algebra.domain import ZERO, Condition
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.functions import RealFunction
from kolmosym.algebra.linear import NotLinear, linear_form
from kolmosym.algebra.regime import Limit, Regime
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.plain import plain
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.reading import Bindings, Reading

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
    regime = _regime(interpreter, node, tendencies, bindings)
    reading = interpreter.apart(lambda: interpreter.scalar(body, bindings))
    if interpreter.setting.model.is_random(reading.expr):
        raise Undecided(r"the limit of a random quantity needs E, P or \xrightarrow{D}")
    interpreter.use(reading)
    return interpreter.use(Reading(Limit.of(reading.expr, regime), (), regime))


def _regime(
    interpreter: "Interpreter", node: Node, tendencies: list[Node], bindings: Bindings
) -> Regime:
    """The file's regime, if it bears out what is printed under the limit."""
    setting = interpreter.setting
    pairs = [[interpreter.scalar(side, bindings) for side in tends.args] for tends in tendencies]
    regime = setting.regime
    grows_alone = len(pairs) == 1 and pairs[0][0].is_Symbol and pairs[0][1] is sp.oo
    if grows_alone and (regime is None or pairs[0][0] not in regime.moving):
        return Regime(pairs[0][0])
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
