"""A claim's LaTeX as links: each one relation between two values, for one value of each index."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise, product
from math import prod

from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.names import Name
from kolmosym.paper.latex.plain import plain
from kolmosym.paper.latex.syntax import SIGN, Node
from kolmosym.paper.reading import Bindings
from kolmosym.paper.scope import Scope

MOST_CASES = 200
# The closing ", \quad i = 1, 2" of a formula.
_FAMILY = re.compile(
    r"(?:,|\\q?quad\b|\\text\s*\{\s*for\s*\})(?:\s|\\q?quad\b|\\[,; ]|~|\\text\s*\{\s*for\s*\})*"
    r"\(?\s*(?P<letter>[A-Za-z])\s*=\s*(?P<values>\d+(?:\s*,\s*\d+)+)\s*\)?[\s.,;]*"
    r"(?=$|\\tag|\\label|\\end)"
)


@dataclass(frozen=True)
class Link:
    number: int  # from 1, through all the chains of the claim
    left: Node
    relation: str
    right: Node
    bindings: Bindings

    @property
    def case(self) -> str:
        return ", ".join(f"{letter} = {value}" for letter, value in self.bindings.indices.items())


@dataclass(frozen=True)
class Statement:
    latex: str
    chains: list[Node]
    cases: list[Bindings]
    glyphs: Mapping[Name, tuple[Node, ...]]  # what each lost one may have been

    def links(self) -> Iterator[Link]:
        for chain in self.chains:
            if chain.kind != "chain":
                raise ReadError("a claim needs a relation such as = or <", chain.start).within(
                    self.latex
                )
        steps = (step for c in self.chains for step in zip(c.text, pairwise(c.args), strict=True))
        for number, (relation, (left, right)) in enumerate(steps, 1):
            yield from (Link(number, left, relation, right, case) for case in self.cases)

    def __str__(self) -> str:
        return ",  ".join(map(plain, self.chains))


def read_statement(
    latex: str, scope: Scope, lost: Mapping[str, tuple[str, ...]] | None = None
) -> Statement:
    families: dict[str, tuple[int, ...]] = {}
    formula = latex
    if closing := _FAMILY.search(latex):
        families[closing["letter"]] = tuple(map(int, closing["values"].split(",")))
        formula = latex[: closing.start()] + " " * len(closing[0]) + latex[closing.end() :]
    options = {
        name: texts for key, texts in (lost or {}).items() for name in scope.read_key(key)[0]
    }
    glyphs = {
        n: tuple(scope.parse(text)[0] for text in texts) for n, texts in options.items() if texts
    }
    chains = scope.parse(formula, tuple(glyphs), tuple(families))
    for side in (
        side for chain in chains for side in (chain.args if chain.kind == "chain" else [chain])
    ):
        free = list(_free_indices(side, {*scope.indices, *scope.cases, *families}))
        summed = {node.name.base for node in side.walk() if node.kind == "repeat"}
        for letter, node in free:
            if letter in summed:
                message = (
                    f"ambiguous: {letter} is used beyond its sum; put what is summed in brackets"
                )
                raise ReadError(message, node.start).within(latex)
            families.setdefault(letter, {**scope.indices, **scope.cases}.get(letter, ()))
    if not 0 < prod(map(len, families.values())) <= MOST_CASES:
        raise ReadError(f"the indices must give from 1 to {MOST_CASES} cases").within(latex)
    cases = [
        Bindings(dict(zip(families, values, strict=True))) for values in product(*families.values())
    ]
    return Statement(latex, chains, cases, glyphs)


def _free_indices(node: Node, letters: set[str]) -> Iterator[tuple[str, Node]]:
    if node.kind == "plus or minus":
        yield SIGN, node
    elif node.kind in ("repeat", "integral"):
        letters = letters - {node.name.base}
    elif node.kind in ("name", "call"):
        used = node.name.mentions(letters) + [x for x in letters if node.name == Name(x)]
        yield from ((letter, node) for letter in sorted(used))
    for argument in node.args:
        yield from _free_indices(argument, letters)
