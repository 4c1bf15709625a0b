"""Proved claims, restated as relations among the emitted functions."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import sympy as sp
from sympy import Expr

from kolmosym.algebra.domain import RELATIONS, Condition, in_order
from kolmosym.algebra.field import eliminated
from kolmosym.algebra.functions import RealFunction
from kolmosym.algebra.regime import Limit
from kolmosym.codegen.claims import (
    UNREADABLE,
    Judged,
    Read,
    definition,
    operation,
    same,
    worked_out,
)
from kolmosym.codegen.nodes import in_order_of_use
from kolmosym.codegen.routine import Routine, routine
from kolmosym.moments.perturbation.calculus import needs_expanding
from kolmosym.paper.derived import Result, Value
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.latex.plain import plain
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.reading import Bindings
from kolmosym.paper.statement import Link
from kolmosym.verify.links import problems


class Output(RealFunction):
    """The number of a function, that of one of its outputs, and its arguments."""


@dataclass(frozen=True)
class Relation:
    """`gap`, a routine in the claim's names and the values of `calls`, compares so with 0."""

    label: str
    text: str
    names: list[sp.Symbol]
    calls: dict[sp.Symbol, Output]
    gap: Routine
    relation: str


def relations(claims: list[Judged], results: list[Result]) -> Iterator[Relation]:
    for claim in claims:
        # Judging is the costly step, so it waits until the claim is known to be of use.
        likely = claim.corrected or claim.printed
        if likely and (found := list(_restated(claim, likely, results))) and claim.proved:
            yield from found if claim.proved is likely else _restated(claim, claim.proved, results)


def _restated(claim: Judged, read: Read, results: list[Result]) -> Iterator[Relation]:
    with suppress(*UNREADABLE):
        caller = _Caller(read.interpreter, results)
        for link in read.statement.links():
            with suppress(*UNREADABLE):
                if link.relation in RELATIONS and (found := _relation(claim, link, caller)):
                    yield found


def _relation(claim: Judged, link: Link, caller: "_Caller") -> Relation | None:
    left, right = (caller.read(side, link.bindings).expr for side in (link.left, link.right))
    if not (left - right).has(Output):  # a side may be an emitted formula, written out
        matched = caller.output(left)
        left, right = (left, caller.output(right) or right) if matched is None else (matched, right)
    if not (left - right).has(Output):
        return None
    (problem,) = problems(link, caller.plain)
    domain = problem.with_limits_taken().domain
    fixed = eliminated(domain)
    gap = (left - right).xreplace(fixed)
    outputs = [node for node in in_order_of_use(gap) if isinstance(node, Output)]
    if not outputs or any(argument.has(Output) for call in outputs for argument in call.args):
        return None
    conditions = (Condition(c.expr.xreplace(fixed), c.signs) for c in domain.conditions)
    domain = replace(domain, conditions=tuple(c for c in conditions if c.expr.free_symbols))
    domain = domain.about(gap.free_symbols)
    names = in_order(gap.free_symbols | domain.symbols)
    taken = {name.name for name in names}
    fresh = (symbol for symbol in sp.numbered_symbols("f", start=1) if symbol.name not in taken)
    calls = dict(zip(fresh, outputs, strict=False))
    gap = gap.xreplace({call: name for name, call in calls.items()})
    scope = caller.scope
    arguments = sp.Add(*(argument for call in outputs for argument in call.args))
    for expr in (*(c.expr for c in domain.conditions), arguments):  # refuses what has no code
        routine(Result(claim.label, None, [Value("", "", expr, "")], names, domain, scope))
    code = routine(Result(claim.label, None, [Value("", "", gap, "")], names, domain, scope))
    text = plain(Node.over("chain", link.left, link.right, text=link.relation))
    text += f", for {link.case}" * bool(link.case) + " (as corrected)" * (not claim.finding.holds)
    return Relation(claim.label, text, names, calls, code, link.relation)


class _Caller(Interpreter):
    """Reads each name, mean or limit that an emitted function computes as a call of it."""

    def __init__(self, interpreter: Interpreter, results: list[Result]) -> None:
        super().__init__(interpreter.setting, interpreter.domain)
        self.plain, self.results = interpreter, results

    def value(self, node: Node, bindings: Bindings) -> Expr:
        derives = operation(node, self.scope)
        if not derives and not definition(node, self.scope, bindings.indices):
            return super().value(node, bindings)
        if any(value.has(Output) for value in bindings.parameters.values()):
            return super().value(node, bindings)
        reading = self.plain.read(node, bindings)
        if not reading.expr.is_commutative:
            return reading.expr
        worked = derives or reading.expr.has(Limit) or needs_expanding(reading.expr)
        value = worked_out(self.plain, reading) if worked else reading.expr
        arguments = [] if derives else [self.plain.read(a, bindings).expr for a in node.args]
        if (call := self.output(value, arguments)) is not None:
            return call
        within = value if derives else super().value(node, bindings)
        return within if within.has(Output) else value

    def output(self, value: Expr, given: list[Expr] | None = None) -> Expr | None:
        """A call that is proved to have this value: at `given` arguments, or at its own."""
        for number, result in enumerate(self.results if value.free_symbols or given else ()):
            for index, output in enumerate(each.expr for each in result.values):
                if (
                    given
                    and len(given) == len(result.arguments)
                    and all(x.is_commutative for x in given)
                ):
                    placed = dict(zip(result.arguments, given, strict=True))
                    if same(output.xreplace(placed), value, self.domain):
                        return Output(number, index, *given)
                if same(output, value, self.domain):
                    return Output(number, index, *result.arguments)
        return None
