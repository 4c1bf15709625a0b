"""The value of a side under every edit and every pair of edits at once, in float64.

Half a million pairs are too many to read one by one. Each node instead passes up an array of the
values that it can take, and only those that come out equal to the other side are read and proved.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kolmosym.paper.latex.names import Name
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.vocabulary import FUNCTIONS
from kolmosym.verify.repair.edits import Edit, Editor, places

Values = NDArray[np.float64]  # the last axis is that of the sample points

MOST_PAIRS = 2_000_000


@dataclass(frozen=True)
class Variants:
    """The values of one node, each with the numbers of the edits that give it."""

    values: Values
    edits: NDArray[np.intp]


def operation(node: Node, is_built_in: Callable[[Name], bool]) -> Callable[..., Any] | None:
    """How a node's value follows from those of its arguments; None where only algebra knows."""
    from scipy import special

    if node.kind == "call":
        name = FUNCTIONS.get(node.name) if is_built_in(node.name) else None
        functions: dict[str, Callable[..., Any]] = {
            "exp": np.exp,
            "log": np.log,
            "sqrt": np.sqrt,
            "sin": np.sin,
            "cos": np.cos,
            "tanh": np.tanh,
            "Phi": special.ndtr,
            "phi": lambda x: np.exp(-x * x / 2) / np.sqrt(2 * np.pi),
            "Gamma": special.gamma,
            "Beta": special.beta,
            "min": lambda *x: reduce(np.minimum, x),
            "max": lambda *x: reduce(np.maximum, x),
        }
        return functions.get(name or "")
    operations: dict[str, Callable[..., Any]] = {
        "group": np.positive,
        "sum": lambda *terms: reduce(np.add, terms),
        "negate": np.negative,
        "product": lambda *factors: reduce(np.multiply, factors),
        "fraction": np.divide,
        "power": np.power,
        "root": lambda x, order=2.0: x ** (1 / order),
        "absolute": np.abs,
        "factorial": lambda n: special.gamma(n + 1),
        "binomial": special.binom,
        "positive part": lambda x: np.maximum(x, 0),
    }
    return operations.get(node.kind)


class Tabulator:
    """`leaf` gives the values of a node that `rule` has no operation for."""

    def __init__(
        self,
        source: str,
        editor: Editor,
        leaf: Callable[[Node], Values],
        rule: Callable[[Node], Any],
    ) -> None:
        self._source, self._editor, self._leaf, self._rule = source, editor, leaf, rule
        self.edits: list[Edit] = []

    def value(self, node: Node) -> Values:
        apply = self._rule(node)
        return self._leaf(node) if apply is None else apply(*map(self.value, node.args))

    def variants(self, node: Node, most: int, parent: Node | None = None) -> list[Variants]:
        """With no edit, with one, and so on up to `most`."""
        apply = self._rule(node)
        inner = [self.variants(argument, most, node) for argument in node.args] if apply else []
        plain = [argument[0].values for argument in inner]
        base = apply(*plain) if apply else self._leaf(node)[None]
        found: list[list[Variants]] = [
            [Variants(base, np.empty((1, 0), np.intp))],
            *([] for _ in range(most)),
        ]
        for index, argument in enumerate(inner):
            for count in range(1, most + 1):
                values = apply(*plain[:index], argument[count].values, *plain[index + 1 :])
                found[count].append(Variants(values, argument[count].edits))
        for i, j in combinations(range(len(inner)), 2) if most > 1 else ():
            first, second = inner[i][1], inner[j][1]
            arguments = [
                first.values[:, None] if k == i else second.values[None] if k == j else v
                for k, v in enumerate(plain)
            ]
            found[2].append(
                Variants(
                    apply(*arguments).reshape(-1, base.shape[-1]), _pairs(first.edits, second.edits)
                )
            )
        inside = _joined(found[1], base, 1)
        for edit in self._editor.edits(places(node, self._source, parent)):
            number = np.array([[len(self.edits)]])
            self.edits.append(edit)
            if edit.effect is not None:
                found[1].append(
                    Variants(edit.effect(base, self._named).reshape(base.shape), number)
                )
                if most > 1 and edit.keeps_inside and len(inside.values):
                    found[2].append(
                        Variants(
                            edit.effect(inside.values, self._named), _pairs(number, inside.edits)
                        )
                    )
        return [_joined(variants, base, count) for count, variants in enumerate(found)]

    def _named(self, name: Name) -> Values:
        return self._leaf(Node("name", 0, 0, name=name))


def _pairs(first: NDArray[np.intp], second: NDArray[np.intp]) -> NDArray[np.intp]:
    return np.column_stack([np.repeat(first, len(second)), np.tile(second[:, 0], len(first))])


def _joined(variants: list[Variants], base: Values, count: int) -> Variants:
    return Variants(
        np.concatenate([base[:0], *(v.values for v in variants)]),
        np.concatenate([np.empty((0, count), np.intp), *(v.edits for v in variants)]),
    )
