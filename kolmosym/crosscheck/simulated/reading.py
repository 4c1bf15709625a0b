"""A formula with its E, Var, Cov and P left as they are, for simulation to fill in."""

from collections.abc import Mapping

from sympy import Expr

from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.functions import RealFunction
from kolmosym.algebra.tensors import shape
from kolmosym.moments.operators import Indicator
from kolmosym.paper.call import Call
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.reading import Bindings, Reading
from kolmosym.paper.vocabulary import FUNCTIONS

# Functions of a value alone. Any other needs its argument derived, not simulated.
ELEMENTARY = ("exp", "log", "sqrt", "Phi", "phi", "PhiInverse")


class Moment(RealFunction):
    """The mean of one statistic, or the covariance of two."""


class Underived(Interpreter):
    """Leaves the outermost moments alone, even in definitions; `derived` reads all inside them."""

    def __init__(self, derived: Interpreter) -> None:
        super().__init__(derived.setting, derived.domain)
        self.derived = derived

    def value(self, node: Node, bindings: Bindings) -> Expr:
        built_in = node.kind == "call" and node.name not in self.scope.meanings
        operation = FUNCTIONS.get(node.name) if built_in else None
        if node.kind != "limit" and operation in (None, *ELEMENTARY):
            return super().value(node, bindings)
        _refuse_moments(*bindings.parameters.values())
        call = Call(self.derived, node, bindings)
        return self.use(self.derived.apart(lambda: self._moment(operation, call)))

    def substituted(self, reading: Reading, values: Mapping[Expr, Expr]) -> Reading:
        """A statistic's law depends on names that do not appear in it, so none can be replaced."""
        if any(name != value for name, value in values.items()):
            _refuse_moments(reading.expr)
        return super().substituted(reading, values)

    def _moment(self, operation: str | None, call: Call) -> Expr:
        conditional = any(argument.kind == "given" for argument in call.node.args)
        match None if conditional else operation:
            case "P":
                statistics = [Indicator(call.event(*call.nodes(1)))]
            case "E" if shape((statistics := call.values(1))[0]) == "scalar":
                pass
            case "Var":
                statistics = call.values(1) * 2
            case "Cov":
                statistics = call.values(2)
            case _:
                return self.derived.value(call.node, call.bindings)
        if not all(map(self.setting.model.is_random, statistics)):
            raise Undecided("there is nothing random to draw")
        return Moment(*statistics)


def _refuse_moments(*exprs: Expr) -> None:
    if any(expr.has(Moment) for expr in exprs):
        raise Undecided("a moment is needed in closed form")
