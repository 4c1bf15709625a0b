"""What follows a factor and binds to it: powers, transposes, factorials and positive parts."""

from dataclasses import replace
from typing import TYPE_CHECKING

from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.lookup import is_transpose_mark
from kolmosym.paper.latex.opaque import opaque
from kolmosym.paper.latex.syntax import Node

if TYPE_CHECKING:
    from kolmosym.paper.latex.parser import Parser

OF_A_MOMENT = "add brackets, as in E[(X - a)^2]"


def with_postfixes(parser: "Parser", node: Node) -> Node:
    cursor, raised = parser.cursor, node.kind == "power"
    while not (node.kind == "call" and not node.args):
        _refuse_factorial_or_unequal(parser)
        is_bracket = node.kind == "group" and node.text != "{"
        if cursor.text == "_" and is_bracket and not cursor.is_at("_", "+"):  # [F]₀¹ or (a)ₙ
            cursor.scripts()
            node = opaque(parser, "_", node, node)
        if cursor.accept(r"\%"):
            return opaque(parser, r"\%", node, node)
        if cursor.text not in ("^", "'", "!") and not cursor.is_at("_", "+"):
            return node
        refuse_hidden_sum(node)
        if cursor.accept("!"):
            _refuse_factorial_or_unequal(parser)
            twice = cursor.accept("!")
            node = (
                opaque(parser, "!!", node, node) if twice else parser.node("factorial", node, node)
            )
            raised = False
        elif cursor.is_at("_", "+") or cursor.is_at("^", "+"):
            cursor.take(), cursor.argument()
            node, raised = parser.node("positive part", node, node), False
        elif is_transpose_mark(cursor, parser.vocabulary):
            node = parser.node("transpose", node, node)
        elif raised:
            raise cursor.error("ambiguous: two superscripts in a row; use braces")
        else:
            node, raised = _raised(parser, node), True
    return node


def refuse_hidden_sum(node: Node) -> None:
    if node.kind == "group" and node.text == "{" and node.args[0].kind in ("sum", "negate"):
        raise ReadError(
            "ambiguous: braces do not print, so this sum has no brackets; use ( )", node.start
        )


def _refuse_factorial_or_unequal(parser: "Parser") -> None:
    """x!=0"""
    token = parser.cursor.peek()
    if token.text == "≠" and token.end - token.start == 2 and not token.spaced:
        raise parser.cursor.error(r"ambiguous: write \ne, or put a space between ! and =")


def _raised(parser: "Parser", base: Node) -> Node:
    cursor = parser.cursor
    cursor.expect("^")
    if cursor.text.isdigit():
        digit, start = parser.argument(), cursor.index - 1
        if cursor.peek().spaced or not cursor.at_number:
            return _power(parser, base, digit)
        as_set = Node.over("product", _power(parser, base, digit), parser.number())
        cursor.index = start
        as_meant = _power(parser, base, parser.number())
        return Node.over("either", as_set, as_meant, text="put the exponent in braces")
    exponent = parser.group() if cursor.text == "(" else parser.argument()
    if exponent.text == "(" and cursor.peek(-1).text == "}" and not exponent.bare.args:
        raise ReadError(
            "ambiguous: a bracketed superscript; declare it as part of a name", exponent.start
        )
    return _power(parser, base, exponent)


def _power(parser: "Parser", base: Node, exponent: Node) -> Node:
    """log(x)² and E(X - μ)² are printed with either meaning."""
    power = parser.node("power", base, base, exponent)
    if base.kind != "call" or len(base.args) != 1:
        return power
    (inner,) = base.args
    if base.name.base in ("log", "ln", "sin", "cos") or (
        base.name.base == "E" and inner.kind == "sum"
    ):
        raised = parser.node("power", inner, Node.over("group", inner, text="("), exponent)
        within = replace(base, args=(raised,), end=power.end)
        if base.name.base == "E":
            return Node.over("either", within, power, text=OF_A_MOMENT)
        return Node.over("either", power, within, text="add brackets")
    return power
