"""The tree of a formula, as printed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from kolmosym.paper.latex.names import Name

Kind = Literal[
    "number",  # text
    "infinity",
    "illegible",
    "name",  # name
    "call",  # name, and its arguments
    "group",  # text is the opening bracket
    "sum",
    "negate",
    "product",
    "fraction",
    "power",
    "root",  # radicand, and an optional order
    "absolute",
    "transpose",
    "repeat",  # text is \sum or \prod, name the index; the body, then an optional first and last
    "limit",  # the body, then each "tends"; or text names the regime
    "tends",
    "chain",  # sides, with one character of text for each relation between them
    "given",  # an event or statistic, then what it is conditioned on
    "either",  # the readings of an ambiguous part; text says how to settle it
]

IN_LAW = "⇝"  # the relation "tends in distribution to"


@dataclass(frozen=True)
class Node:
    kind: Kind
    start: int
    end: int
    args: tuple["Node", ...] = ()
    text: str = ""
    name: Name = Name("")  # noqa: RUF009  (it is frozen)

    @classmethod
    def over(cls, kind: Kind, *args: "Node", text: str = "") -> "Node":
        return cls(kind, args[0].start, args[-1].end, args, text)

    def walk(self) -> Iterator["Node"]:
        yield self
        for argument in self.args:
            yield from argument.walk()

    @property
    def bare(self) -> "Node":
        """Without the brackets around it."""
        return self.args[0].bare if self.kind == "group" else self
