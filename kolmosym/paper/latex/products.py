"""Every way to read a run of factors: a/bc and \\log p/n each have two."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Literal

from kolmosym.paper.latex.syntax import Node

MOST_READINGS = 8


@dataclass(frozen=True)
class Factor:
    joint: Literal["", "·", "/"]  # what joins it to the one before
    node: Node

    @property
    def awaits_argument(self) -> bool:
        return self.node.kind == "call" and not self.node.args


def product_of(factors: list[Factor]) -> Node:
    if len(factors) == 1:
        return factors[0].node
    runs = (list(run) for run in product(*map(_options, factors)))
    readings = list(islice((node for run in runs for node in _readings(run)), MOST_READINGS))
    if len(readings) == 1:
        return readings[0]
    remedies = (factor.node.text for factor in factors if factor.node.kind == "either")
    return Node.over("either", *readings, text=next(remedies, r"use \frac or brackets"))


def _options(factor: Factor) -> list[Factor]:
    nodes = factor.node.args if factor.node.kind == "either" else [factor.node]
    return [replace(factor, node=node) for node in nodes]


def _readings(factors: list[Factor]) -> Iterator[Node]:
    for grouped in _groupings(factors):
        run: list[Node] = []
        for factor in grouped:
            if factor.joint == "/":
                run = [Node.over("fraction", _joined(run), factor.node, text="/")]
            else:
                run.append(factor.node)
        yield _joined(run)


def _groupings(factors: list[Factor]) -> Iterator[list[Factor]]:
    """The run with a choice made of how far each slash and each bare function reaches."""
    plain = next((i for i, f in enumerate(factors) if f.joint == "/" or f.awaits_argument), None)
    if plain is None:
        yield factors
        return
    first, rest = factors[plain], factors[plain:]
    for end in _reaches(rest):
        inside = [replace(rest[0], joint=""), *rest[1:end]]
        for node in _readings(inside) if first.joint == "/" else _calls(inside):
            for others in _groupings(rest[end:]):
                yield [*factors[:plain], Factor(first.joint, node), *others]


def _reaches(factors: list[Factor]) -> Iterator[int]:
    is_call = factors[0].joint != "/"
    for end in range(1, len(factors) + 1):
        if factors[end - 1].awaits_argument:
            continue
        yield end
        after = factors[end] if end < len(factors) else None
        if after is None or after.joint not in (("", "/") if is_call else ("",)):
            return
        if is_call and after.joint == "" and after.node.kind == "call":
            return  # \log x \log y


def _calls(factors: list[Factor]) -> Iterator[Node]:
    for argument in _readings(factors[1:]):
        call = replace(factors[0].node, args=(argument,), end=argument.end)
        yield with_power(call)


def with_power(call: Node) -> Node:
    """\\log^2 x: a call whose text holds the power printed on the function's name."""
    if not call.text:
        return call
    exponent = Node("number", call.start, call.end, text=call.text)
    return Node("power", call.start, call.end, (replace(call, text=""), exponent))


def _joined(nodes: list[Node]) -> Node:
    return nodes[0] if len(nodes) == 1 else Node.over("product", *nodes)
