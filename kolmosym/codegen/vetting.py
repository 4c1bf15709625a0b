"""Only what is right is emitted: a function may not rest on a refuted formula.

A refuted equation casts doubt on each side that is only written down; a side that is derived from
the definitions (a mean, a limit) is right by construction. A proved correction clears the sides
that it keeps, and gives the right value for those that it changes.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from sympy import Expr

from kolmosym.algebra.conditions import follows
from kolmosym.algebra.domain import Condition
from kolmosym.codegen.claims import (
    UNREADABLE,
    Judged,
    definition,
    operations,
    same,
    sides_of,
    unfolded,
)
from kolmosym.codegen.sides import (
    Side,
    bears_out,
    corrected_side,
    doubtful_names,
    doubtful_sides,
    gives,
    is_kept,
)
from kolmosym.errors import KolmosymError
from kolmosym.paper.derivation import Function
from kolmosym.paper.derived import Result, Value, derive
from kolmosym.paper.latex.plain import plain
from kolmosym.paper.reading import Bindings
from kolmosym.paper.scope import Indices
from kolmosym.paper.statement import read_statement

SHORTEST_TELLING = 8  # nodes; a shorter formula, such as n - 1, may recur by chance
REMEDY = "Record its correction as `erratum.correction`, which is proved before it is used."


class Vetting:
    def __init__(self, claims: list[Judged]) -> None:
        self.claims = claims
        doubts = [list(doubtful_sides(each)) for each in claims if each.printed]
        self.doubtful = [side for sides in doubts for side in sides]
        self.names = [(sides[0].judged, name) for sides in doubts for name in doubtful_names(sides)]

    def vetted(self, function: Function) -> tuple[Result, list[str]]:
        """What may be emitted for a function, and what its reader should be told."""
        formula = _Formula(function)
        result, notes = formula.result, []
        for side in self.doubtful:
            if not formula.rests_on(side) or side.judged.finding.verdict != "refuted":
                continue
            claim, right = side.judged, corrected_side(side)
            if right is None:
                raise formula.refusal(claim, f"rests on {plain(side.node)}", REMEDY)
            if not is_kept(side, right):
                copies = formula.copies(side)
                if not copies or right.names - set(result.arguments):
                    remedy = f"Write it with the correction: {claim.finding.repair}"
                    raise formula.refusal(claim, f"rests on {plain(side.node)}", remedy)
                values = [
                    _mended(v, right) if k in copies else v for k, v in enumerate(result.values)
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
        for claim, name in self.names:
            if (
                name in formula.definitions
                and claim.finding.verdict == "refuted"
                and not any(bears_out(other, name) for other in (claim, *self.claims))
            ):
                reason = f"rests on the definition {name.latex}, which that equation is about"
                raise formula.refusal(claim, reason, f"{REMEDY} Or mend the definition.")
        for claim in self._sources(function):
            if all(formula.written) and not gives(claim, result):
                raise formula.refusal(claim, "names it as its source", REMEDY)
            if not any(note.startswith(f"Corrected: {claim.label} ") for note in notes):
                notes.append(f"{claim.label} is refuted as printed; this is the right formula.")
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
        if any(c.kind == "chain" and "⇝" not in c.text for c in statement.chains):
            raise KolmosymError(
                f"{function.place}: {result.label}: `latex` must be a value, not a relation; "
                "state the relation as a [[claim]]"
            )
        parts = [part for node, case in self.sides for part in unfolded(node, scope, case.indices)]
        in_law = len(result.values) != len(self.sides)
        self.written = [not (in_law or operations(n, scope, at.indices)) for n, at in self.sides]
        self.definitions = [found for n, at in parts if (found := definition(n, scope, at))]
        self.texts = {plain(node.bare) for node, _ in parts}
        self.named: list[tuple[Expr, Indices]] = []  # the values of the names that it uses
        self.parts: list[tuple[Expr, Indices]] = []
        for node, indices in parts:
            with suppress(*UNREADABLE):
                compound = node.args or definition(node, scope, indices)
                if compound and not operations(node, scope, indices):
                    value = interpreter.read(node, Bindings(indices)).expr
                    (self.parts if node.args else self.named).append((value, indices))
        # SymPy cancels x/x, but the formula as it is written still has no value at 0.
        self.readings = {
            k: interpreter.read(*s) for k, s in enumerate(self.sides) if self.written[k]
        }
        needs = [need for reading in self.readings.values() for need in reading.conditions]
        own = [c for c in interpreter.domain.conditions if c not in result.domain.conditions]
        self.result = _given(result, [*own, *needs])

    def rests_on(self, side: Side) -> bool:
        """Whether it uses that side: by name, as a part, or as an output in any equal form."""
        named = _among(side, self.named)
        if defined := definition(side.node.bare, side.read.interpreter.scope, side.case.indices):
            named = named or defined in self.definitions
        if named or self.function.entry.new:
            return named
        telling = len(list(side.node.walk())) >= SHORTEST_TELLING
        if side.written is None:
            return telling and plain(side.node.bare) in self.texts
        return (telling and _among(side, self.parts)) or any(
            _agree(self.sides[k][1].indices, side)
            and same(self.result.values[k].expr, side.written, self.result.domain)
            for k in self.readings
        )

    def copies(self, side: Side) -> list[int]:
        """The outputs that are that side as it stands, so that its correction is surely meant."""
        return [
            index
            for index, reading in self.readings.items()
            if reading.expr == side.written and self.sides[index][1].indices == side.case.indices
        ]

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


def _among(side: Side, values: list[tuple[Expr, Indices]]) -> bool:
    return any(value == side.written and _agree(indices, side) for value, indices in values)


def _agree(indices: Indices, side: Side) -> bool:
    """What is wrong for i = 1 may be right for i = 2."""
    return all(side.case.indices.get(letter, value) == value for letter, value in indices.items())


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
