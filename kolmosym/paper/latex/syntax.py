"""The tree of a formula, as printed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.names import Name

DEEPEST_TREE = 170
LARGEST_TREE = 50_000

Kind = Literal[
    "number",  # text
    "infinity",
    "illegible",
    "unspecified",  # name is its key in OPAQUE, and text the reason; the parts that were read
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


class Opaque(NamedTuple):
    """How to show it, with %s for its parts, and why it has no value."""

    plain: str
    latex: str
    reason: str = ""  # none, if the interpreter works it out


def _over_a_set(word: str, latex: str) -> Opaque:
    return Opaque(
        f"{word}[…] %s", rf"{latex}_{{\ldots}} %s", f"{word} over a set is not worked out"
    )


_RANGE = "{0} is worked out only with a range, as in {0}_{{i=1}}^{{n}}"
OPAQUE = {
    "…": Opaque("…%s", r"\cdots%s", r"an ellipsis is not filled in; write it with \sum or \prod"),
    "·": Opaque("·%s", r"\cdot%s", "a dot stands for an argument; give it a name"),
    "∈": Opaque("%s ∈ …", r"%s \in \ldots", "statements about sets are not worked out"),
    ":": Opaque("%s : …", r"%s : \ldots", "statements about sets are not worked out"),
    ",": Opaque("%s, …", r"%s, \ldots", "a list, an interval or a set is not worked out"),
    "!!": Opaque("%s!!", "%s!!"),
    "_": Opaque("%s_…", r"{%s}_{\ldots}", "a subscript on a bracket or a bar is not worked out"),
    "^": Opaque("%s", "%s", "a function with this superscript is not worked out"),
    "words": Opaque("“…”%s", r"\ldots%s", "a condition in words is not worked out"),
    "-": Opaque("%s−", "%s-", "a limit from the left is not worked out; write it with \\lim"),
    "+": Opaque("%s+", "%s+", "a limit from the right is not worked out; write it with \\lim"),
    r"\%": Opaque(
        "%s%%", r"\frac{%s}{100}", "a percentage is not worked out; write it as a fraction"
    ),
    r"\#": Opaque("#%s", r"\left|%s\right|", "the size of a set is not worked out"),
    r"\accented": Opaque("⟦%s⟧", r"\widehat{%s}", "an accent over a formula is not worked out"),
    r"\partial": Opaque(
        "∂(%s)/∂…", r"\partial (%s) / \partial \ldots", "a derivative is worked out only in a name"
    ),
    r"\oint": Opaque(
        "∮ %s d…", r"\int_{\circ} %s \, d\ldots", "a contour integral is not worked out"
    ),
    "indicator": Opaque("I(%s)", "I(%s)", "an indicator is worked out only of one inequality"),
    r"\lfloor": Opaque("⌊%s⌋", r"\lfloor %s \rfloor"),
    r"\lceil": Opaque("⌈%s⌉", r"\lceil %s \rceil"),
    r"\sum": Opaque("∑ %s", r"\sum %s", _RANGE.format(r"\sum")),
    r"\prod": Opaque("∏ %s", r"\prod %s", _RANGE.format(r"\prod")),
    r"\int": Opaque(
        "∫ %s d…",
        r"\int %s \, d\ldots",
        r"an integral is worked out only between two ends and in a variable, as in \int_0^1 … dx",
    ),
    r"\maximum": _over_a_set("max", r"\max"),
    r"\minimum": _over_a_set("min", r"\min"),
    r"\argmax": _over_a_set("argmax", r"\arg\max"),
    r"\argmin": _over_a_set("argmin", r"\arg\min"),
    **{f"\\{word}": _over_a_set(word, f"\\{word}") for word in ("sup", "inf", "limsup", "liminf")},
}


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


def bounded(tree: Node) -> Node:
    """Every pass recurses, and visits an ambiguous part once for each reading around it."""
    level, size = [tree], 0
    for _ in range(DEEPEST_TREE):
        level = [argument for node in level for argument in node.args]
        if not level:
            return tree
        if (size := size + len(level)) > LARGEST_TREE:
            raise ReadError(r"ambiguous in too many ways; use \frac or brackets", tree.start)
    raise ReadError(f"operations nest more than {DEEPEST_TREE} deep", tree.start)
