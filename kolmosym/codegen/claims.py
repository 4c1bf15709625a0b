"""What the claims of a paper say, for the code that is made from it. Each is judged on demand."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from sympy import Expr

from kolmosym.algebra.domain import Domain
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.field import Field
from kolmosym.errors import KolmosymError
from kolmosym.paper.derivation import Claim, Paper
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.scope import Defined, Indices, Scope, member
from kolmosym.paper.statement import Statement, read_statement
from kolmosym.paper.vocabulary import FUNCTIONS
from kolmosym.verify.finding import Finding
from kolmosym.verify.judge import judge_all

UNREADABLE = (ReadError, Undecided, KolmosymError)
# Built-in functions that compute, where the others derive something from the definitions.
ELEMENTARY = frozenset(
    [
        "exp",
        "log",
        "sqrt",
        "Phi",
        "phi",
        "PhiInverse",
        "sin",
        "cos",
        "tan",
        "atan",
        "erf",
        "gamma",
        "factorial",
        "binomial",
        "min",
        "max",
        "swap",
    ]
)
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
    def proved(self) -> Read | None:
        """The claim if it is proved, or else its correction if that is."""
        if self.finding.verdict == "proved":
            return self.printed
        erratum, repair = self.claim.entry.erratum, self.finding.repair
        if erratum and repair == (erratum.correction or self.claim.entry.latex):
            return self._read(repair, erratum.assume)
        return None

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


def operations(node: Node, scope: Scope, indices: Indices) -> set[str]:
    """Empty for a formula that is only written down, and that nothing derives."""
    return {name for part, _ in unfolded(node, scope, indices) if (name := operation(part, scope))}


def same(first: Expr, second: Expr, domain: Domain) -> bool:
    if first == second:
        return True
    if first.free_symbols != second.free_symbols or not (first - second).is_commutative:
        return False
    try:
        return Field(domain.about(first.free_symbols)).is_zero(first - second)
    except Undecided:
        return False
