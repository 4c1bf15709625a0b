"""Which earlier misprint, put alone into the right derivation, reproduces a claim as printed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from sympy import Expr

from kolmosym.algebra.domain import ZERO
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.field import Field
from kolmosym.algebra.ring import factors_of
from kolmosym.paper.derivation import Claim
from kolmosym.paper.fault import NO_FAULT, Fault
from kolmosym.paper.latex.names import Name
from kolmosym.paper.scope import Defined, Meaning, member
from kolmosym.paper.statement import Statement
from kolmosym.verify.decide import Decision
from kolmosym.verify.problem import Problem, problems
from kolmosym.verify.prove import prove
from kolmosym.verify.search import Search

RECENT_FAULTS = 40  # older ones are not tried, so that the work stays linear in the claims


@dataclass(frozen=True)
class _Known:
    label: str
    fault: Fault
    meanings: dict[Name, Meaning]  # a later file may give the same name another meaning
    sides: dict[Expr, Expr]  # a false equation, used as if it were true


class Causes:
    """Takes the refuted claims in order."""

    def __init__(self) -> None:
        self._known: list[_Known] = []

    def of(self, claim: Claim, statement: Statement, decision: Decision) -> list[str]:
        meanings, labels = claim.interpreter().scope.meanings, []
        for known in self._known[-RECENT_FAULTS:]:
            applies = all(meanings.get(name) == meaning for name, meaning in known.meanings.items())
            if (
                applies
                and known.label not in labels
                and _reproduces(known, claim, statement, decision)
            ):
                labels.append(known.label)
        if not labels:
            self._known += _faults(claim, statement, decision)
        return labels


def _faults(claim: Claim, statement: Statement, decision: Decision) -> Iterator[_Known]:
    link, problem, interpreter = decision.link, decision.problem, claim.interpreter()
    if link is None or problem is None or problem.signs != ZERO or problem.remainder is not None:
        return
    scope, label = interpreter.scope, claim.entry.label
    names = [member(link.left.name, case.indices, scope.indices) for case in statement.cases]
    if link.left.kind == "name" and all(
        isinstance(scope.meanings.get(name), Defined) for name in names
    ):
        printed = (interpreter.read(link.right, case).expr for case in statement.cases)
        meanings = {name: scope.meanings[name] for name in names}
        yield _Known(label, Fault(values=dict(zip(names, printed, strict=True))), meanings, {})
    elif problem.left.args:
        yield _Known(label, NO_FAULT, {}, {problem.left: problem.right})
    with suppress(Undecided):
        yield from (
            _Known(label, fault, {}, {})
            for fault in _misprinted_factor(problem.with_limits_taken())
        )


def _misprinted_factor(problem: Problem) -> Iterator[Fault]:
    """The fault, if the two sides differ in one polynomial factor, perhaps under a root."""
    field = Field(problem.domain)
    constant, powers = factors_of((field.convert(problem.left) / field.convert(problem.right)) ** 2)
    if len(powers) != 2 or powers[0][1] != -powers[1][1] or abs(constant) != 1:
        return
    first, second = (field.express(field.ring.lift(factor)) for factor, _ in powers)
    left = field.express(field.convert(problem.left))
    for right, wrong in ((first, second), (second, first)):
        if right.is_Add and (fault := Fault(polynomial=(right, wrong))).distort(left) != left:
            yield fault


def _reproduces(known: _Known, claim: Claim, statement: Statement, decision: Decision) -> bool:
    if not all(decision.problem and decision.problem.left.has(side) for side in known.sides):
        return False
    interpreter = claim.interpreter(fault=known.fault)
    try:
        for link in statement.links():
            if decision.link and link.number == decision.link.number:
                for problem in problems(link, interpreter):
                    problem = replace(
                        problem, left=known.fault.distort(problem.left).subs(known.sides)
                    )
                    search = Search(problem)
                    if problem == decision.problem or not search.has_witness() or search.quickly():
                        return False
                    prove(problem)
    except Undecided:
        return False
    return True
