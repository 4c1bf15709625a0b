"""Only what is right is emitted: a function may not rest on a refuted formula.

A refuted equation casts doubt on each side that is only written down; a side that is derived from
the definitions (a mean, a limit) is right by construction. A proved correction clears the sides
that it keeps, and gives the right value for those that it changes.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import sympy as sp
from sympy import Expr

from kolmosym.algebra.conditions import follows
from kolmosym.algebra.domain import Condition
from kolmosym.codegen.claims import (
    ORDERS,
    UNREADABLE,
    Judged,
    Read,
    definition,
    operations,
    same,
    sides_of,
    unfolded,
)
from kolmosym.errors import KolmosymError
from kolmosym.paper.asymptotics import BigO
from kolmosym.paper.derivation import Function
from kolmosym.paper.derived import Result, Value, derive, simplified
from kolmosym.paper.latex.plain import plain
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.reading import Bindings
from kolmosym.paper.statement import read_statement

SHORTEST_TELLING = 8  # nodes; a shorter formula, such as n - 1, may recur by chance
REMEDY = "Record its correction as `erratum.correction`, which is proved before it is used."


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
                return simplified(interpreter, interpreter.read(self.node, self.case))
        return self.written


class Vetting:
    def __init__(self, claims: list[Judged]) -> None:
        self.claims = claims
        self.doubtful = [side for each in claims if each.printed for side in _doubtful(each)]

    def vetted(self, function: Function) -> tuple[Result, list[str]]:
        """What may be emitted for a function, and what its reader should be told."""
        formula = _Formula(function)
        result, notes = formula.result, []
        for side in self.doubtful:
            wholly, partly = formula.is_wholly(side), formula.has_part(side)
            if not (wholly or partly) or side.judged.finding.verdict != "refuted":
                continue
            claim, right = side.judged, _corrected(side)
            if right is None:
                raise formula.refusal(claim, f"rests on {plain(side.node)}", REMEDY)
            if not _is_kept(side, right):
                if not wholly or not right.value.free_symbols <= set(result.arguments):
                    remedy = f"Write it with the correction: {claim.finding.repair}"
                    raise formula.refusal(claim, f"rests on {plain(side.node)}", remedy)
                values = [
                    _mended(v, right) if k in wholly else v for k, v in enumerate(result.values)
                ]
                result = replace(result, values=values)
                notes.append(
                    f"Corrected: {claim.label} is refuted as printed. This is its proved "
                    f"correction, {right.read.statement}."
                )
            elif claim.finding.correction_assumes:
                assumes = " and ".join(claim.finding.correction_assumes)
                notes.append(f"Corrected: {claim.label} holds only where {assumes}.")
            else:
                continue  # this side stands wherever it is defined
            result = formula.narrowed(result, right)
        for claim in self._sources(function):
            if not notes and formula.is_written and not _gives(claim, result):
                raise formula.refusal(claim, "names it as its source", REMEDY)
            notes = notes or [
                f"{claim.label} is refuted as printed; this is not the printed formula."
            ]
        return result, list(dict.fromkeys(notes))

    def _sources(self, function: Function) -> Iterator[Judged]:
        """The refuted claims whose label stands in `source`."""
        for claim in self.claims:
            label = rf"(?<![\w./-]){re.escape(claim.label)}(?![\w/-]|\.\w)"
            if re.search(label, function.entry.source or "") and claim.finding.verdict == "refuted":
                yield claim


class _Formula:
    """A function's LaTeX, with all that it is made of."""

    def __init__(self, function: Function) -> None:
        self.function, result = function, derive(function)
        interpreter = function.interpreter(*function.entry.within)
        scope = interpreter.scope
        statement = read_statement(function.entry.latex, scope)
        self.sides = [(sides_of(c)[0], case) for c in statement.chains for case in statement.cases]
        if any(chain.kind == "chain" and "⇝" not in chain.text for chain in statement.chains):
            raise KolmosymError(
                f"{function.place}: {result.label}: `latex` must be a value, not a relation; "
                "state the relation as a [[claim]]"
            )
        parts = [part for node, case in self.sides for part in unfolded(node, scope, case.indices)]
        self.is_written = not any(operations(n, scope, case.indices) for n, case in self.sides)
        self.definitions = [found for n, at in parts if (found := definition(n, scope, at))]
        self.texts = {plain(node.bare) for node, _ in parts}
        self.named: set[Expr] = set()  # the values of the names that it uses
        self.parts: set[Expr] = set()
        for node, indices in parts:
            with suppress(*UNREADABLE):
                if node.args or definition(node, scope, indices):
                    if not operations(node, scope, indices):
                        value = interpreter.read(node, Bindings(indices)).expr
                        (self.parts if node.args else self.named).add(value)
        # SymPy cancels x/x, but the formula as it is written still has no value at 0.
        readings = (interpreter.read(*side) for side in self.sides if self.is_written)
        needs = [need for reading in readings for need in reading.conditions]
        own = [c for c in interpreter.domain.conditions if c not in result.domain.conditions]
        self.result = _given(result, [*own, *needs])

    def is_wholly(self, side: Side) -> list[int]:
        """The outputs that are this side."""
        if side.written is None or not self.is_written:
            return []
        if self.function.entry.new and not self.has_part(side):
            return []
        values = enumerate(self.result.values)
        return [k for k, value in values if same(value.expr, side.written, self.result.domain)]

    def has_part(self, side: Side) -> bool:
        scope = side.read.interpreter.scope
        if defined := definition(side.node.bare, scope, side.case.indices):
            return defined in self.definitions or side.written in self.named
        if self.function.entry.new or len(list(side.node.walk())) < SHORTEST_TELLING:
            return side.written in self.named and not self.function.entry.new
        if side.written is None:
            return plain(side.node.bare) in self.texts
        return side.written in self.parts

    def narrowed(self, result: Result, right: Side) -> Result:
        """To where the correction is proved."""
        interpreter = right.read.interpreter
        assumed = set(interpreter.domain.conditions) - set(interpreter.setting.domain.conditions)
        if any(not c.expr.free_symbols <= set(result.arguments) for c in assumed):
            reason = "its correction assumes something of names that are not arguments"
            raise self.refusal(right.judged, reason, "Add them to `arguments`.")
        return _given(result, list(interpreter.domain.conditions))

    def refusal(self, claim: Judged, reason: str, remedy: str) -> KolmosymError:
        return KolmosymError(
            f"{self.function.place}: {self.result.label} is not emitted: {claim.label} "
            f"({claim.claim.place}) is refuted, and {self.result.label} {reason}.\n{remedy}"
        )


def _sides(judged: Judged, read: Read) -> list[Side]:
    return [
        Side(judged, read, (c, s, k), node, case)
        for c, chain in enumerate(read.statement.chains)
        for s, node in enumerate(sides_of(chain))
        for k, case in enumerate(read.statement.cases)
    ]


def _doubtful(judged: Judged) -> Iterator[Side]:
    """The sides that may be the wrong one, if the claim is refuted."""
    assert judged.printed is not None
    sides = _sides(judged, judged.printed)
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


def _corrected(side: Side) -> Side | None:
    """The side that stands in its place in the proved correction."""
    if side.judged.proved is None:
        return None
    printed, proved = _sides(side.judged, side.read), _sides(side.judged, side.judged.proved)
    usable = [other for other in proved if other.value is not None]
    kept = [other for other in usable if _is_kept(side, other)]
    alike = [each.place for each in printed] == [each.place for each in proved]
    in_place = [other for other in usable if alike and other.place == side.place]
    # With several cases, the right value of another case is still the wrong one here.
    return next(iter([o for o in kept if o.place[2] == side.place[2]] + in_place), None)


def _is_kept(side: Side, right: Side) -> bool:
    return side.value is not None and same(side.value, right.value, right.read.interpreter.domain)


def _gives(claim: Judged, result: Result) -> bool:
    """Whether each output is a side that is known to be right."""
    if claim.printed is None:
        return False
    right = _sides(claim, claim.proved) if claim.proved else []
    right += [s for s in _sides(claim, claim.printed) if s.place[1] == 0 and s.operations - ORDERS]
    values = [side.value for side in right if side.value is not None]
    return all(any(same(v.expr, value, result.domain) for value in values) for v in result.values)


def _mended(value: Value, right: Side) -> Value:
    scope = right.read.interpreter.scope
    latex = scope.latex(right.value)
    return replace(value, text=plain(right.node), latex=latex, expr=right.value, shown=latex)


def _given(result: Result, conditions: list[Condition]) -> Result:
    domain = result.domain
    for condition in conditions:
        if condition.expr.free_symbols <= set(result.arguments) and not follows(condition, domain):
            domain = domain.given(condition)
    return replace(result, domain=domain)
