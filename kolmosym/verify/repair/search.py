"""Candidates for a repair in order of size, and the first of them that is proved."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import isqrt
from typing import Any

import numpy as np
from flint import arb
from sympy import Expr

from kolmosym.algebra.enclosure import Point, enclose
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.limits import settled
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.names import Name
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.latex.typeset import typeset
from kolmosym.paper.reading import Bindings
from kolmosym.paper.scope import Declared, Defined
from kolmosym.paper.statement import Link, Statement, read_statement
from kolmosym.verify.decide import is_proved
from kolmosym.verify.problem import Problem
from kolmosym.verify.repair.edits import Edit, Editor, Splice, places, spliced
from kolmosym.verify.repair.numeric import MOST_PAIRS, Tabulator, Values, operation
from kolmosym.verify.search import Search

POINTS = 3
MOST_NAMES = 14
MOST_READ = 400  # candidates that are read in full, for want of a numerical filter
MOST_PROVED = 12  # of those that pass the filter
AGREEMENT = 1e-9
OTHER_RELATIONS = {
    "<": (r"\le", ">", r"\ge"),
    ">": (r"\ge", "<", r"\le"),
    "≤": (r"\ge",),
    "≥": (r"\le",),
}

Candidate = tuple[Splice, ...]


def repair(
    statement: Statement, link: Link, problem: Problem, interpreter: Interpreter
) -> str | None:
    """The claim's LaTeX after the smallest edit, or pair of edits, that makes all of it proved."""
    if statement.glyphs or problem.expanded:
        return None
    tried = set()
    with np.errstate(all="ignore"):
        for candidate in _Candidates(statement, link, problem, interpreter).in_order():
            latex = spliced(statement.latex, candidate)
            if latex not in tried:
                tried.add(latex)
                with suppress(ReadError, Undecided):
                    if is_proved(
                        read_statement(latex, interpreter.scope), interpreter, first=link.number
                    ):
                        return latex
    return None


class _Candidates:
    def __init__(
        self, statement: Statement, link: Link, problem: Problem, interpreter: Interpreter
    ) -> None:
        self._statement, self._link, self._problem, self._interpreter = (
            statement,
            link,
            problem,
            interpreter,
        )
        # A side that is one name is what the claim is about; the typo is in the other.
        sides = [link.right, link.left]
        self._sides = [side for side in sides if side.kind not in ("name", "number")] or sides[:1]
        self._leaves: dict[str, Values] = {}
        self._columns: list[tuple[Bindings, Point]] = []
        if link.relation == "=" and problem.remainder is None and not problem.examples:
            cases = [link.bindings, *(case for case in statement.cases if case != link.bindings)]
            sample = Search(problem).typical_points(POINTS)
            self._columns = [
                (cases[index % len(cases)], point) for index, point in enumerate(sample)
            ]
        self._editor = Editor(statement.latex, self._names())

    def in_order(self) -> Iterator[Candidate]:
        if self._problem.tolerance is not None:
            yield from self._rounded()
        elif self._link.relation in OTHER_RELATIONS:
            yield from self._relations()
        else:
            yield from islice(self._filtered(1), MOST_PROVED)
            yield from islice(self._unfiltered(), MOST_READ)
            yield from islice(self._filtered(2), MOST_PROVED)

    def _filtered(self, count: int) -> Iterator[Candidate]:
        found: list[tuple[int, int, Candidate]] = []
        for rank, side in enumerate(self._sides if self._columns else ()):
            table = Tabulator(self._statement.latex, self._editor, self._leaf, self._rule)
            other = table.value(self._link.left if side is self._link.right else self._link.right)
            table.variants(side, 1)
            if count > 1 and len(table.edits) > isqrt(2 * MOST_PAIRS):
                continue
            variants = table.variants(side, count)[count]
            for numbers in variants.edits[_agree(variants.values, other)][:200]:
                edits = [table.edits[number] for number in numbers]
                found.append(
                    (sum(e.rarity for e in edits), rank, tuple(s for e in edits for s in e.splices))
                )
            for edit in self._editor.rereadings(side) if count == 1 else ():
                with suppress(ReadError):
                    if self._agrees_when_reread(edit, table):
                        found.append((edit.rarity, rank, edit.splices))
        return (
            candidate
            for *_, candidate in sorted(
                found,
                key=lambda f: (*f[:2], sum(len(s[2]) for s in f[2]), -sum(s[0] for s in f[2])),
            )
        )

    def _agrees_when_reread(self, edit: Edit, table: Tabulator) -> bool:
        statement = read_statement(
            spliced(self._statement.latex, edit.splices), self._interpreter.scope
        )
        links = (link for link in statement.links() if link.number == self._link.number)
        return any(
            _agree(table.value(link.left), table.value(link.right)) for link in islice(links, 1)
        )

    def _unfiltered(self) -> Iterator[Candidate]:
        """Single edits where no filter reaches: under a limit or an operator, or beside O(·)."""

        def edits(node: Node, parent: Node | None, hidden: bool) -> Iterator[Edit]:
            if hidden:
                yield from self._editor.edits(places(node, self._statement.latex, parent))
            elif node.args and self._rule(node) is None:
                yield from self._editor.rereadings(node)
            is_order = node.kind == "call" and node.name.base in "Oo"
            for argument in (
                () if is_order else node.args[: 1 if node.kind in ("limit", "derivative") else None]
            ):
                yield from edits(argument, node, hidden or self._rule(node) is None)

        found = [edit for side in self._sides for edit in edits(side, None, not self._columns)]
        if not self._columns:
            found += (edit for side in self._sides for edit in self._editor.rereadings(side))
        return (edit.splices for edit in sorted(found, key=lambda edit: edit.rarity))

    def _relations(self) -> Iterator[Candidate]:
        link = self._link
        yield from (
            ((link.left.end, link.right.start, f" {other} "),)
            for other in OTHER_RELATIONS[link.relation]
        )

    def _rounded(self) -> Iterator[Candidate]:
        taken = self._problem.with_limits_taken()
        (point,) = Search(self._problem).typical_points(1)
        for side, printed, value in (
            (self._link.right, taken.right, taken.left),
            (self._link.left, taken.left, taken.right),
        ):
            for node in islice(
                (n for n in side.walk() if n.kind == "number" and "." in n.text), printed != 0
            ):
                scaled = _number(value / printed, point) * float(node.text)
                yield ((node.start, node.end, f"{scaled:.{len(node.text.partition('.')[2])}f}"),)

    def _names(self) -> list[Name]:
        """Those in the claim, then any other that has a value at the claim's points."""
        scope = self._interpreter.scope
        printed = [n.name for c in self._statement.chains for n in c.walk() if n.kind == "name"]
        known = (
            n
            for n, m in scope.meanings.items()
            if isinstance(m, Declared) and m.symbol in self._problem.symbols
        )
        aliases = (
            n
            for n, m in scope.meanings.items()
            if isinstance(m, Defined) and not m.parameters and len(m.latex) < 12
        )
        siblings = (n for n in scope.vocabulary.values if n.stem in {name.stem for name in printed})
        names = dict.fromkeys([*printed, *known, *sorted(siblings, key=str), *aliases])
        subject = self._link.left.name if self._link.left.kind == "name" else None
        usable = (
            n
            for n in names
            if n != subject
            and (not self._columns or np.isfinite(self._leaf(Node("name", 0, 0, name=n))).all())
        )
        return list(islice(usable if self._columns else dict.fromkeys(printed), MOST_NAMES))

    def _rule(self, node: Node) -> object:
        return operation(node, lambda name: name not in self._interpreter.scope.meanings)

    def _leaf(self, node: Node) -> Values:
        if (key := typeset(node)) not in self._leaves:
            self._leaves[key] = np.array([self._value(node, *column) for column in self._columns])
        return self._leaves[key]

    def _value(self, node: Node, case: Bindings, point: Point) -> float:
        try:
            expr = self._interpreter.read(node, case).expr
            return _number(
                self._interpreter.setting.model.scalar(settled(expr, self._problem.domain)), point
            )
        except (ReadError, Undecided):
            return np.nan


def _number(expr: Expr, point: Point) -> float:
    return float(arb(enclose(expr, point, certain=False)).mid()) if expr.is_commutative else np.nan


def _agree(values: Values, other: Values) -> Any:
    return np.all(np.abs(values - other) <= AGREEMENT * np.maximum(np.abs(other), 1e-3), axis=-1)
