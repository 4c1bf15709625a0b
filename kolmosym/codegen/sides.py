"""The sides of a refuted claim: which are in doubt, and what its correction makes of each."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import sympy as sp
from sympy import Expr

from kolmosym.codegen.claims import (
    ORDERS,
    UNREADABLE,
    Judged,
    Read,
    definition,
    made_of,
    operations,
    same,
    sides_of,
    worked_out,
)
from kolmosym.paper.asymptotics import BigO
from kolmosym.paper.derived import Result
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.reading import Bindings
from kolmosym.paper.scope import Defined


@dataclass(frozen=True)
class Side:
    """One side of a claim, for one value of each index."""

    judged: Judged
    read: Read
    place: tuple[int, int, int]  # chain, side and case
    node: Node
    case: Bindings

    @cached_property
    def operations(self) -> set[str]:
        return operations(self.node, self.read.interpreter.scope, self.case.indices)

    @cached_property
    def written(self) -> Expr | None:
        """Its value without any O(·), unless it has to be derived."""
        if self.operations <= ORDERS:
            with suppress(*UNREADABLE):
                value = self.read.interpreter.read(self.node, self.case).expr
                return value.xreplace(dict.fromkeys(value.atoms(BigO), sp.S.Zero))
        return None

    @cached_property
    def value(self) -> Expr | None:
        with suppress(*UNREADABLE):
            interpreter = self.read.interpreter
            if self.written is None:
                return worked_out(interpreter, interpreter.read(self.node, self.case))
        return self.written

    @property
    def names(self) -> set[sp.Symbol]:
        return set() if self.value is None else set(self.value.free_symbols)


def all_sides(judged: Judged, read: Read) -> list[Side]:
    return [
        Side(judged, read, (c, s, k), node, case)
        for c, chain in enumerate(read.statement.chains)
        for s, node in enumerate(sides_of(chain))
        for k, case in enumerate(read.statement.cases)
    ]


def doubtful_sides(judged: Judged) -> Iterator[Side]:
    """The sides that may be the wrong one, if the claim is refuted."""
    assert judged.printed is not None
    sides = all_sides(judged, judged.printed)
    for side in sides:
        chain, position, _ = side.place
        relations = judged.printed.statement.chains[chain].text[max(position - 1, 0) : position + 1]
        others = [
            other for other in sides if other.place[0] == chain and other.place[1] != position
        ]
        expanded = not side.operations & ORDERS and any(o.operations & ORDERS for o in others)
        derived = side.operations - ORDERS and (
            position == 0 or not any(other.operations - ORDERS for other in others)
        )
        scope = side.read.interpreter.scope
        trivial = not side.node.bare.args and not definition(
            side.node.bare, scope, side.case.indices
        )
        if "=" in relations and not (expanded or derived or trivial):
            yield side


def doubtful_names(sides: list[Side]) -> list[Defined]:
    """What an equation such as γλm² + am = 1 is about: the names that no other in it is made of."""
    direct: list[Defined] = []
    inner: list[Defined] = []
    for side in sides:
        scope, indices = side.read.interpreter.scope, side.case.indices
        if definition(side.node.bare, scope, indices):
            return []  # the equation is about this side
        for node in side.node.walk():
            if (defined := definition(node, scope, indices)) and not operations(
                node, scope, indices
            ):
                direct.append(defined)
                inner += (other for other in made_of(node, scope, indices) if other != defined)
    return [defined for defined in direct if defined not in inner]


def bears_out(claim: Judged, defined: Defined) -> bool:
    """Whether the name is in an equation that holds, as printed or as corrected."""

    def mentions(read: Read | None) -> bool:
        return read is not None and any(
            defined in made_of(side.node, read.interpreter.scope, side.case.indices)
            for side in all_sides(claim, read)
            if "=" in read.statement.chains[side.place[0]].text
        )

    return (mentions(claim.printed) and claim.finding.holds) or (
        mentions(claim.corrected) and claim.proved is claim.corrected
    )


def corrected_side(side: Side) -> Side | None:
    """The side that stands in its place in the proved correction."""
    if side.judged.proved is None:
        return None
    printed, proved = all_sides(side.judged, side.read), all_sides(side.judged, side.judged.proved)
    usable = [other for other in proved if other.value is not None]
    kept = [other for other in usable if is_kept(side, other)]
    alike = [each.place for each in printed] == [each.place for each in proved]
    in_place = [other for other in usable if alike and other.place == side.place]
    # With several cases, the right value of another case is still the wrong one here.
    return next(iter([o for o in kept if o.place[2] == side.place[2]] + in_place), None)


def is_kept(side: Side, right: Side) -> bool:
    return side.value is not None and same(side.value, right.value, right.read.interpreter.domain)


def gives(claim: Judged, result: Result) -> bool:
    """Whether each output is a side that is known to be right."""
    if claim.printed is None:
        return False
    right = all_sides(claim, claim.proved) if claim.proved else []
    right += [
        s for s in all_sides(claim, claim.printed) if s.place[1] == 0 and s.operations - ORDERS
    ]
    values = [side.value for side in right if side.value is not None]
    return all(any(same(v.expr, value, result.domain) for value in values) for v in result.values)
