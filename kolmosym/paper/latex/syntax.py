"""The tree of a formula, as printed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from kolmosym.paper.latex.names import Name

Kind = Literal[
    "number",  # text
    "infinity",
    "illegible",
    "unspecified",  # an ellipsis, or a sum without a range; text says which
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
    "norm",
    "transpose",
    "factorial",
    "binomial",
    "positive part",
    "plus or minus",  # text is \pm or \mp
    "cases",  # each "case"
    "case",  # a value, then the comparisons under which it applies
    "derivative",  # a formula, then each name that it is differentiated in
    "primed",  # a call; text has the primes
    "integral",  # name is the variable; the body, then the ends
    "at",  # a formula, then equations that give names their values
    "repeat",  # text is \sum or \prod, name the index; the body, then an optional first and last
    "limit",  # the body, then each "tends"; or text names the regime
    "tends",
    "chain",  # sides, with one character of text for each relation between them
    "given",  # an event or statistic, then what it is conditioned on
    "either",  # the readings of an ambiguous part; text says how to settle it
]

SIGN = r"\pm"  # an index with the values 1 and -1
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
