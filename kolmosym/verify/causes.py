"""Which earlier misprint, put alone into the right derivation, reproduces a claim as printed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from sympy import Expr, S

from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.field import Field
from kolmosym.algebra.ring import factors_of
from kolmosym.paper.derivation import Claim
from kolmosym.paper.fault import NO_FAULT, Fault
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.latex.names import Name
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.notation import Notation
from kolmosym.paper.scope import Defined, Meaning
from kolmosym.paper.statement import Link, Statement
from kolmosym.verify.decide import holds
from kolmosym.verify.glyphs import fillings
from kolmosym.verify.links import problems
from kolmosym.verify.problem import Problem

RECENT_FAULTS = 40  # older ones are not tried, so that the work stays linear in the claims
MOST_TERM_FAULTS = 4


@dataclass(frozen=True)
class Refuted:
    claim: Claim
    statement: Statement  # with its lost glyphs still open
    link: Link
    problem: Problem


@dataclass(frozen=True)
class _Known:
    label: str
    fault: Fault = NO_FAULT
    # A later file may give the same name another meaning.
    meanings: dict[Name, Meaning] = field(default_factory=dict)
    right_value: Expr = S.One  # of the name that the fault changes
    sides: dict[Expr, Expr] = field(default_factory=dict)  # a false equation, used as if true


class Causes:
    """Takes the refuted claims in order."""

    def __init__(self) -> None:
        self._known: list[_Known] = []

    def of(self, refuted: Refuted) -> dict[str, Statement]:
        """By the label of each cause, the claim with the glyphs that the cause gives it."""
        meanings = refuted.claim.interpreter().scope.meanings
        labels: dict[str, Statement] = {}
        for known in self._known[-RECENT_FAULTS:]:
            applies = all(meanings.get(name) == meaning for name, meaning in known.meanings.items())
            if applies and known.label not in labels and (filled := _reproduced(known, refuted)):
                labels[known.label] = replace(refuted.statement, glyphs=filled.glyphs)
        if not labels and refuted.link.relation == "=" and refuted.problem.remainder is None:
            with suppress(Undecided):
                self._known += _faults(refuted)
        return labels


def _faults(refuted: Refuted) -> Iterator[_Known]:
    link, problem, label = refuted.link, refuted.problem, refuted.claim.entry.label
    interpreter = refuted.claim.interpreter()
    name = interpreter.scope.member(link.left.name, link.bindings.indices)
    meaning = interpreter.scope.meanings.get(name)
    if link.left.kind == "name" and isinstance(meaning, Defined):
        right_value = interpreter.read(link.left, link.bindings).expr
        for value in _wrong_values(refuted, interpreter):
            yield _Known(label, Fault(values={name: value}), {name: meaning}, right_value)
    elif problem.left.args and not problem.examples:
        yield _Known(label, sides={problem.left: problem.right})
    if not problem.examples:
        yield from (_Known(label, f) for f in _misprinted_factor(problem.with_limits_taken()))


def _wrong_values(refuted: Refuted, interpreter: Interpreter) -> Iterator[Expr]:
    """The printed value; and in an expansion, the right one with each wrong term alone."""
    link = refuted.link
    yield interpreter.read(link.right, link.bindings).expr
    if refuted.problem.expanded:
        left, right = refuted.problem.expanded
        notation = Notation.of(interpreter, link.bindings.indices)
        errors = notation.terms(right - left)
        if 1 < len(errors) <= MOST_TERM_FAULTS:
            yield from (left + notation.restored(error * term) for term, error in errors.items())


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


def _reproduced(known: _Known, refuted: Refuted) -> Statement | None:
    link = refuted.link
    if not all(map(refuted.problem.left.has, known.sides)):
        return None
    expanded = refuted.problem.expanded  # an expansion keeps what it is made of in sight
    if expanded and known.meanings and not any(side.has(known.right_value) for side in expanded):
        return None
    faithful, faulty = refuted.claim.interpreter(), refuted.claim.interpreter(fault=known.fault)
    chain = Node.over("chain", link.left, link.right, text=link.relation)
    alone = replace(refuted.statement, chains=[chain], cases=[link.bindings])
    with suppress(Undecided):
        sides = (link.left, link.right)
        if known.meanings and all(
            faithful.read(s, link.bindings) == faulty.read(s, link.bindings) for s in sides
        ):
            return None
        for filled in fillings(alone, faulty):
            posed = problems(next(filled.links()), faulty)
            if all(
                holds(replace(p, left=known.fault.distort(p.left).subs(known.sides))) for p in posed
            ):
                return filled
    return None
