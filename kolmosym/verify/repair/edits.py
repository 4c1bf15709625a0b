"""The small edits that typos really are, each as a change to the text and to one node's value."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise
from typing import Any

from numpy import full_like

from kolmosym.paper.latex.names import Name
from kolmosym.paper.latex.syntax import Node

Splice = tuple[int, int, str]  # this stretch of the source becomes that text
Effect = Callable[[Any, Callable[[Name], Any]], Any]

NUMBERS = (*range(13), 15, 16, 24, 32)
COEFFICIENTS = (2, 3, 4, 5, 6, 8)
POWERS = (2, 3, 4)
MOST_BRACKETINGS = 150


@dataclass(frozen=True)
class Edit:
    """`effect` gives the node's new value, from its old one and the values of names."""

    splices: tuple[Splice, ...]
    rarity: int  # among edits that mend equally well, the least rare is offered
    effect: Effect | None = None  # None: read it again
    keeps_inside: bool = False  # edits inside the node can be made as well


@dataclass(frozen=True)
class Place:
    """A node, with what an edit must know of its surroundings."""

    node: Node
    parent: Node | None
    is_term: bool  # it is added to others, or stands alone: a factor can go before or after it
    is_bare: bool  # it is a TeX argument without braces


class Editor:
    def __init__(self, source: str, names: list[Name]) -> None:
        self._source, self._names = source, names

    def knowing(self, names: list[Name]) -> "Editor":
        return Editor(self._source, list(dict.fromkeys([*names, *self._names])))

    def edits(self, place: Place) -> Iterator[Edit]:
        node, parent = place.node, place.parent
        if node.kind == "number":
            yield from self._numbers(place)
        if node.kind == "name":
            for name in (name for name in self._names if name != node.name):
                rarity = 2 if name.stem == node.name.stem else 4
                yield self._replaced(place, name.latex, rarity, _becomes(name))
        if node.kind == "negate" or (place.is_term and (parent is None or parent.kind != "negate")):
            yield from self._sign(place)
        if place.is_term and node.kind not in ("negate", "sum"):
            yield from self._lost_factors(place)
        if (
            node.kind in ("name", "group", "call", "primed")
            and not place.is_bare
            and (parent is None or parent.kind != "power" or parent.args[0] is not node)
        ):
            for power in POWERS:
                yield Edit(
                    ((node.end, node.end, f"^{power}"),),
                    2 + power,
                    _raised(power),
                    True,
                )
        if parent is not None and parent.kind == "product":
            spare = self._gap_after(node, parent)
            yield Edit(((node.start, spare, ""),), 5, _becomes(1))
        if parent is not None and parent.kind == "sum" and node is not parent.args[0]:
            start = node.start if node.kind == "negate" else self._sign_before(node)
            if start is not None:
                yield Edit(((start, node.end, ""),), 7, _becomes(0))

    def rereadings(self, side: Node) -> Iterator[Edit]:
        """Edits that reshape the tree: brackets, roots, lost ones and upturned fractions."""
        count = 0
        for node in side.walk():
            if node.kind == "sum":
                for first, last in _stretches(node):
                    if (count := count + 1) <= MOST_BRACKETINGS:
                        yield Edit(((first, first, "("), (last, last, ")")), 3)
                if not any(_is_number(term) for term in node.args):
                    yield from (Edit(((node.end, node.end, f" {sign} 1"),), 8) for sign in "+-")
            if node.kind == "group" and node.text != "{":
                yield from self._moved_brackets(node, side)
            if node.kind == "fraction" and not node.text:
                top, bottom = (self._text(part) for part in node.args)
                yield Edit(((node.start, node.end, rf"\frac{{{bottom}}}{{{top}}}"),), 5)
            if node.kind == "root":
                yield Edit(((node.start, node.end, f"({self._text(node.args[0])})"),), 5)
            elif node.kind in ("name", "group", "fraction"):
                yield Edit(((node.start, node.end, rf"\sqrt{{{self._text(node.bare)}}}"),), 6)

    def _numbers(self, place: Place) -> Iterator[Edit]:
        old, parent = Fraction(place.node.text), place.parent
        near = (old - 1, old + 1, 2 * old, old / 2)
        # Nobody means to print x + 0 or 0/x.
        least = parent is not None and parent.kind not in ("tends", "repeat", "integral", "case")
        for new in dict.fromkeys(
            n for n in (*near, *NUMBERS) if n != old and n >= least and n == int(n)
        ):
            dropped = (
                new == 1
                and parent is not None
                and parent.kind == "power"
                and parent.args[1] is place.node
            )
            if (
                dropped
                and parent is not None
                and "_" not in self._source[place.node.end : parent.end + 1]
            ):
                yield Edit(((parent.args[0].end, parent.end, ""),), 2, _becomes(1))
            elif new != 1 or parent is None or parent.kind != "product":
                yield self._replaced(place, str(new), 2 if new in near else 3, _becomes(int(new)))

    def _sign(self, place: Place) -> Iterator[Edit]:
        node, parent = place.node, place.parent
        follows = parent is not None and parent.kind == "sum" and node is not parent.args[0]
        if node.kind == "negate":
            splice = (node.start, node.start + 1, "+" * follows)
        elif follows and (at := self._sign_before(node)) is not None:
            splice = (at, at + 1, "-")
        elif (before := self._source[: node.start].rstrip()).endswith("+"):
            splice = (len(before) - 1, len(before), "-")
        elif not follows and node.kind != "sum" and not place.is_bare:
            splice = (node.start, node.start, "-")
        else:
            return
        yield Edit((splice,), 1 + (splice[0] == splice[1]), _times(-1), True)

    def _lost_factors(self, place: Place) -> Iterator[Edit]:
        node = place.node
        if place.is_bare:
            return
        leads_with_number = self._source[node.start].isdigit()
        for factor in () if leads_with_number else COEFFICIENTS:
            mixed = r" \cdot " * bool(re.match(r"\\[dt]?frac\{?\d", self._text(node)))
            yield Edit(
                ((node.start, node.start, f"{factor}{mixed}"),),
                3,
                _times(factor),
                True,
            )
        ends_in_slash = any(
            n.kind == "fraction" and n.text and n.end == node.end for n in node.walk()
        )
        for factor in () if ends_in_slash else (2, 4):
            yield Edit(((node.end, node.end, f"/{factor}"),), 5, _times(factor, -1), True)
        for name in self._names:
            for power in (1, 2, -1):
                if node.kind == "number" and node.text == "1" and power > 0:
                    splice = (node.start, node.end, name.latex + "^2" * (power == 2))
                elif power > 0 and (bare := self._bare_call(node)):
                    splice = (bare.start, bare.start, f" {name.latex}{'^2' * (power == 2)} ")
                elif ends_in_slash and power < 0:
                    continue
                else:
                    joint = "/" if power < 0 else r" \cdot " if ends_in_slash else " "
                    splice = (node.end, node.end, joint + name.latex + "^2" * (power == 2))
                yield Edit((splice,), 5 + (power < 0), _times(name, power), True)

    def _bare_call(self, term: Node) -> Node | None:
        """A closing \\cos x, after which a factor would be ambiguous."""
        last = term.args[-1] if term.kind == "product" else term
        return last if last.kind == "call" and self._source[last.end - 1] not in ")]}" else None

    def _moved_brackets(self, group: Node, side: Node) -> Iterator[Edit]:
        inner = group.args[0]
        opener, closer = (group.start, inner.start, ""), (inner.end, group.end, "")
        if inner.kind not in ("sum", "negate"):
            return
        yield Edit((opener, closer), 3)
        around = [
            node
            for node in side.walk()
            if node.kind == "sum" and node.start <= group.start and group.end <= node.end
        ]
        terms = [term for node in (*around[-1:], inner) for term in node.args]
        opening, closing = self._source[slice(*opener[:2])], self._source[slice(*closer[:2])]
        for term in terms:
            if term.end not in (group.end, inner.end) and term.end > inner.start:
                yield Edit((closer, (term.end, term.end, closing)), 4)
            if term.start not in (group.start, inner.start) and term.start < inner.end:
                start = term.args[0].start if term.kind == "negate" else term.start
                yield Edit((opener, (start, start, opening)), 4)

    def _replaced(self, place: Place, text: str, rarity: int, effect: Effect) -> Edit:
        node = place.node
        after = " " * (text[-1].isalpha() and self._source[node.end : node.end + 1].isalpha())
        before = " " * (text[0].isalpha() and self._source[node.start - 1 : node.start].isalpha())
        text = f"{{{text}}}" if place.is_bare and len(text) > 1 else before + text + after
        return Edit(((node.start, node.end, text),), rarity, effect)

    def _sign_before(self, node: Node) -> int | None:
        at = self._source.rfind("+", 0, node.start)
        return at if at >= 0 else None

    def _gap_after(self, node: Node, parent: Node) -> int:
        later = [second.start for first, second in pairwise(parent.args) if first is node]
        return later[0] if later else node.end

    def _text(self, node: Node) -> str:
        return self._source[node.start : node.end]


def _is_number(term: Node) -> bool:
    return (term.args[0] if term.kind == "negate" else term).kind == "number"


def _becomes(value: Name | int) -> Effect:
    return lambda old, named: named(value) if isinstance(value, Name) else full_like(old, value)


def _times(factor: Name | int, power: int = 1) -> Effect:
    return lambda old, named: old * _becomes(factor)(old, named) ** power


def _raised(power: int) -> Effect:
    return lambda old, _: old**power


def _stretches(total: Node) -> Iterator[tuple[int, int]]:
    """From any factor of one term to any factor of a later one."""
    runs = [list(_factors(term)) for term in total.args]
    for first, last in combinations(runs, 2):
        yield from dict.fromkeys((a.start, b.end) for a in first for b in last)


def _factors(term: Node) -> Iterator[Node]:
    if term.kind in ("negate", "product") or (term.kind == "fraction" and term.text):
        for part in term.args:
            yield from _factors(part)
    else:
        yield term
        if term.kind in ("power", "factorial"):
            yield term.args[0]


def places(node: Node, source: str, parent: Node | None = None) -> Place:
    in_script = parent is not None and (
        parent.kind in ("root", "binomial")
        or (parent.kind == "fraction" and not parent.text)
        or (parent.kind == "power" and parent.args[1] is node)
    )
    is_bare = in_script and not source[: node.start].rstrip().endswith("{") and node.kind != "group"
    is_term = (
        parent is None
        or in_script
        or parent.kind
        in ("sum", "negate", "group", "call", "absolute", "limit", "case", "integral")
    )
    return Place(node, parent, is_term, is_bare)


def spliced(source: str, splices: tuple[Splice, ...]) -> str:
    for start, end, text in sorted(splices, reverse=True):
        source = source[:start] + text + source[end:]
    return source
