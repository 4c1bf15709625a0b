"""One call of a built-in function, with its arguments still as printed."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from sympy import Expr, Symbol

from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.reading import Bindings

if TYPE_CHECKING:
    from kolmosym.paper.interpreter import Interpreter


@dataclass(frozen=True)
class Call:
    interpreter: "Interpreter"
    node: Node
    bindings: Bindings

    def values(self, count: int) -> list[Expr]:
        return [self.interpreter.value(argument, self.bindings) for argument in self.nodes(count)]

    def scalars(self, count: int) -> list[Expr]:
        return [self.interpreter.scalar(argument, self.bindings) for argument in self.nodes(count)]

    def nodes(self, count: int) -> tuple[Node, ...]:
        if len(self.node.args) != count:
            raise self.error(f"takes {count} argument{'s' * (count > 1)}")
        return self.node.args

    def error(self, message: str) -> ReadError:
        return ReadError(f"{self.node.name} {message}", self.node.start)

    def symbol(self, node: Node) -> Symbol:
        if not (value := self.interpreter.scalar(node, self.bindings)).is_Symbol:
            raise ReadError("expected a name from [symbols] here", node.start)
        return value

    def event(self, node: Node) -> Expr:
        """The statistic that is negative when the event happens."""
        if node.kind != "chain" or node.text not in ("<", "≤", ">", "≥"):
            raise self.error("takes one inequality")
        left, right = (self.interpreter.scalar(side, self.bindings) for side in node.args)
        return left - right if node.text in "<≤" else right - left
