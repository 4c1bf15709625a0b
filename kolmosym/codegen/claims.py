"""What the claims of a paper say, for the code that is made from it. Each is judged on demand."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from flint import arb
from sympy import Expr, Symbol

from kolmosym.algebra.domain import Domain
from kolmosym.algebra.enclosure import Point, enclose
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.field import Field
from kolmosym.algebra.points import points
from kolmosym.errors import KolmosymError
from kolmosym.moments.perturbation.calculus import calculus, needs_expanding
from kolmosym.paper.derivation import Claim, Paper
from kolmosym.paper.derived import simplified
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.reading import Reading
from kolmosym.paper.scope import Defined, Indices, Scope, member
from kolmosym.paper.statement import Statement, read_statement
from kolmosym.paper.vocabulary import FUNCTIONS
from kolmosym.verify.finding import Finding
from kolmosym.verify.judge import judge_all

UNREADABLE = (ReadError, Undecided, KolmosymError)
# Built-in functions that compute, where the others derive something from the definitions.
ELEMENTARY = {"exp", "log", "sqrt", "min", "max", "swap", "Gamma", "Beta", "erf"}
ELEMENTARY |= {"Phi", "phi", "PhiInverse", "sin", "cos", "tan", "arctan", "sinh", "cosh", "tanh"}
ORDERS = frozenset({"O", "o", "O_p"})


@dataclass(frozen=True)
class Read:
    statement: Statement
    interpreter: Interpreter


@dataclass(frozen=True)
class Judged:
    paper: Paper
    claim: Claim

    @property
    def label(self) -> str:
        return self.claim.entry.label

    @cached_property
    def printed(self) -> Read | None:
        return self._read(self.claim.entry.latex, ())

    @cached_property
    def finding(self) -> Finding:
        return next(judge_all(replace(self.paper, claims=[self.claim])))

    @cached_property
    def corrected(self) -> Read | None:
        """As its record has it, proved or not."""
        entry = self.claim.entry
        if entry.erratum is None:
            return None
        return self._read(entry.erratum.correction or entry.latex, entry.erratum.assume)

    @cached_property
    def proved(self) -> Read | None:
        """The claim if it is proved, or else its recorded correction if that is."""
        if self.finding.verdict == "proved":
            return self.printed
        erratum = self.claim.entry.erratum
        recorded = erratum and (erratum.correction or erratum.assume)
        mended = recorded and self.finding.repair and not self.finding.correction_trouble
        return self.corrected if mended else None

    def _read(self, latex: str, assume: tuple[str, ...]) -> Read | None:
        try:
            interpreter = self.claim.interpreter(*assume)
            return Read(
                read_statement(latex, interpreter.scope, self.claim.entry.lost), interpreter
            )
        except UNREADABLE:
            return None


def sides_of(chain: Node) -> tuple[Node, ...]:
    return chain.args if chain.kind == "chain" else (chain,)


def definition(node: Node, scope: Scope, indices: Indices) -> Defined | None:
    if node.kind not in ("name", "call"):
        return None
    meaning = scope.meanings.get(member(node.name, indices, scope.indices))
    return meaning if isinstance(meaning, Defined) else None


def operation(node: Node, scope: Scope) -> str | None:
    """The built-in that this node applies, unless it is an elementary function."""
    if node.kind == "limit":
        return "lim"
    name = FUNCTIONS.get(node.name) if node.kind == "call" else None
    return None if name in ELEMENTARY or node.name in scope.meanings else name


def unfolded(node: Node, scope: Scope, indices: Indices) -> Iterator[tuple[Node, Indices]]:
    """The nodes of a formula, and of every definition that it rests on."""
    waiting, opened = [(node, indices)], []
    while waiting:
        root, indices = waiting.pop()
        for part in root.walk():
            yield part, indices
            if (defined := definition(part, scope, indices)) and defined not in opened:
                opened.append(defined)
                bodies = scope.parse(defined.latex, defined.parameters)
                waiting += ((body, defined.indices) for body in bodies)


def made_of(node: Node, scope: Scope, indices: Indices) -> list[Defined]:
    parts = unfolded(node, scope, indices)
    return [defined for part, at in parts if (defined := definition(part, scope, at))]


def operations(node: Node, scope: Scope, indices: Indices) -> set[str]:
    """Empty for a formula that is only written down, and that nothing derives."""
    return {name for part, _ in unfolded(node, scope, indices) if (name := operation(part, scope))}


def worked_out(interpreter: Interpreter, reading: Reading) -> Expr:
    model = interpreter.setting.elliptical
    if model and needs_expanding(reading.expr):
        return calculus(model).express(calculus(model).jet(reading.expr))
    return simplified(interpreter, reading)


def same(first: Expr, second: Expr, domain: Domain) -> bool:
    """Whether they are proved equal. One point tells most pairs apart, and far sooner."""
    if first == second:
        return True
    if _names(first) != _names(second) or not (first.is_commutative and second.is_commutative):
        return False
    domain = _about(domain, _names(first))
    try:
        return _probe(first, domain).overlaps(_probe(second, domain)) and Field(domain).is_zero(
            first - second
        )
    except Undecided:
        return False


_about = lru_cache(maxsize=256)(Domain.about)


@lru_cache(maxsize=4096)
def _names(expr: Expr) -> frozenset[Symbol]:
    return frozenset(expr.free_symbols)


@lru_cache(maxsize=4096)
def _probe(expr: Expr, domain: Domain) -> arb:
    """The value at one point of the domain; where there is none, a ball that overlaps any."""
    with suppress(Undecided):
        for point in _some_points(domain, _names(expr))[-1:]:
            return arb(enclose(expr, point))
    return arb.nan()


@lru_cache(maxsize=256)
def _some_points(domain: Domain, names: frozenset[Symbol]) -> list[Point]:
    return list(points(domain, names, 14))
