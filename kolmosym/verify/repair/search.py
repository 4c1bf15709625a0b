"""Candidates for a repair in order of size, and the first of them that is proved."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, permutations
from math import isqrt

import numpy as np

from kolmosym.algebra.errors import Undecided
from kolmosym.errors import KolmosymError
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.names import Name
from kolmosym.paper.latex.syntax import IN_LAW, Node
from kolmosym.paper.scope import Declared, Defined
from kolmosym.paper.statement import Link, Statement, read_statement
from kolmosym.verify.decide import is_proved
from kolmosym.verify.problem import Problem
from kolmosym.verify.repair.edits import Edit, Editor, Splice, places, spliced
from kolmosym.verify.repair.numeric import MOST_PAIRS, Tabulator
from kolmosym.verify.repair.probe import Probe, is_order, number
from kolmosym.verify.search import Search

MOST_NAMES = 14
NEAREST = 8  # of the latest definitions, which a claim is likeliest to be about
MOST_READ = 400  # candidates that are read in full, for want of a numerical filter
MOST_PROVED = 12  # of those that pass the filter
SLACK = 0.1  # in the logarithm of the gap between the sides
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
    if statement.glyphs:
        return None
    tried = set()
    with np.errstate(all="ignore"):
        for candidate in _Candidates(statement, link, problem, interpreter).in_order():
            latex = spliced(statement.latex, candidate)
            if latex not in tried:
                tried.add(latex)
                with suppress(KolmosymError, ReadError, Undecided):
                    if is_proved(
                        read_statement(latex, interpreter.scope), interpreter, first=link.number
                    ):
                        return latex
    return None


class _Candidates:
    def __init__(
        self, statement: Statement, link: Link, problem: Problem, interpreter: Interpreter
    ) -> None:
        self._statement, self._link = statement, link
        self._problem, self._interpreter = problem, interpreter
        # A side that is one name is what the claim is about; the typo is in the other.
        sides = [link.right, link.left]
        self._sides = [side for side in sides if side.kind != "name"] or sides[:1]
        self._probe = Probe(statement, link, problem, interpreter, problem.remainder is not None)
        self._names = self._usable_names()
        self._editor = Editor(statement.latex, self._names)

    def in_order(self) -> Iterator[Candidate]:
        if self._problem.tolerance is not None:
            yield from self._rounded()
            return
        yield from self._relations()
        yield from self._filtered(1, self._probe)
        if self._probe.is_exact and self._problem.regime:
            far = Probe(self._statement, self._link, self._problem, self._interpreter, far=True)
            yield from self._filtered(1, far)
        if self._link.relation in ("=", IN_LAW):
            yield from islice(self._unfiltered(), MOST_READ)
        if self._probe.is_exact:
            yield from self._filtered(2, self._probe)
        yield from self._weaker_orders()
        if self._probe.is_exact:
            yield from self._other_subjects()

    def _filtered(self, count: int, probe: Probe) -> Iterator[Candidate]:
        found: list[tuple[float, int, int, Candidate]] = []
        for rank, side in enumerate(self._sides if probe.columns else ()):
            table = Tabulator(self._statement.latex, self._editor, probe.leaf, probe.rule)
            if count > 1:
                table.variants(side, 1)  # to count the edits
                if len(table.edits) > isqrt(2 * MOST_PAIRS):
                    continue
            variants = table.variants(side, count)[count]
            misfits = probe.misfit(
                *(
                    variants.values if each is side else table.value(each)
                    for each in (self._link.left, self._link.right)
                )
            )
            fitting = np.flatnonzero(np.isfinite(misfits))
            for index in fitting[np.argsort(misfits[fitting], kind="stable")][:200]:
                edits = [table.edits[which] for which in variants.edits[index]]
                splices = tuple(splice for edit in edits for splice in edit.splices)
                found.append((misfits[index], sum(e.rarity for e in edits), rank, splices))
            for edit in self._editor.rereadings(side) if count == 1 else ():
                with suppress(ReadError):
                    if np.isfinite(misfit := self._misfit_when_reread(edit, table, probe)):
                        found.append((misfit, edit.rarity, rank, edit.splices))
        best = sorted(found, key=_preference)[:MOST_PROVED]
        if self._link.relation != "=":  # any bound can be made true by making it slack
            best = [each for each in best if each[0] <= best[0][0] + SLACK]
        if probe.far:  # all that come near enough to be proved are as good
            best.sort(key=lambda each: _preference(each)[1:])
        return (candidate for *_, candidate in best)

    def _misfit_when_reread(self, edit: Edit, table: Tabulator, probe: Probe) -> float:
        statement = read_statement(
            spliced(self._statement.latex, edit.splices), self._interpreter.scope
        )
        for link in statement.links():
            if link.number == self._link.number:
                return float(probe.misfit(table.value(link.left), table.value(link.right)))
        return np.inf

    def _unfiltered(self) -> Iterator[Candidate]:
        """Single edits where no filter reaches: under a limit or an operator, or of matrices."""
        source, blind = self._statement.latex, not self._probe.columns

        def edits(node: Node, parent: Node | None, editor: Editor, hidden: bool) -> Iterator[Edit]:
            if is_order(node):
                return
            if node.kind == "tends":
                yield from edits(node.args[1], node, editor, True)
                return
            if hidden:
                yield from editor.edits(places(node, source, parent))
            elif node.args and self._probe.rule(node) is None:
                yield from editor.rereadings(node)
            inner = editor.knowing(_bound_by(node))
            for argument in node.args[: 1 if node.kind == "derivative" else None]:
                yield from edits(argument, node, inner, hidden or self._probe.rule(node) is None)

        found = [edit for side in self._sides for edit in edits(side, None, self._editor, blind)]
        if blind:
            found += (edit for side in self._sides for edit in self._editor.rereadings(side))
        return (edit.splices for edit in sorted(found, key=lambda edit: edit.rarity))

    def _other_subjects(self) -> Iterator[Candidate]:
        """The formula may be right, but of another name."""
        table = Tabulator(self._statement.latex, self._editor, self._probe.leaf, self._probe.rule)
        for side, other in permutations((self._link.left, self._link.right)):
            for name in self._names if side.kind == "name" and self._probe.columns else ():
                value = self._probe.leaf(Node("name", 0, 0, name=name))
                if other.name != name and np.isfinite(
                    self._probe.misfit(value, table.value(other))
                ):
                    yield ((side.start, side.end, name.latex),)

    def _weaker_orders(self) -> Iterator[Candidate]:
        for order in filter(is_order, self._link.right.walk()):
            for node in order.walk():
                if node.kind == "number" and node.text.isdigit() and int(node.text) > 1:
                    yield ((node.start, node.end, str(int(node.text) - 1)),)

    def _relations(self) -> Iterator[Candidate]:
        link = self._link
        yield from (
            ((link.left.end, link.right.start, f" {other} "),)
            for other in OTHER_RELATIONS.get(link.relation, ())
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
                scaled = number(value / printed, point) * float(node.text)
                yield ((node.start, node.end, f"{scaled:.{len(node.text.partition('.')[2])}f}"),)

    def _usable_names(self) -> list[Name]:
        """Those in the claim and their kin, then any other that has a value at its points."""
        scope, problem, probe = self._interpreter.scope, self._problem, self._probe
        printed = [n.name for c in self._statement.chains for n in c.walk() if n.kind == "name"]
        stems = {name.stem for name in printed}
        siblings = sorted((n for n in scope.vocabulary.values if n.stem in stems), key=str)
        if not probe.columns:
            return list(dict.fromkeys(printed + siblings))[:MOST_NAMES]
        declared = {m.symbol: n for n, m in scope.meanings.items() if isinstance(m, Declared)}
        known = [name for symbol, name in declared.items() if symbol in problem.symbols]
        defined = {n: m for n, m in scope.meanings.items() if isinstance(m, Defined)}
        plain = [name for name, meaning in defined.items() if not meaning.parameters]
        aliases = [name for name in plain if len(defined[name].latex) < 12]
        names = dict.fromkeys([*printed, *known, *siblings, *aliases, *plain[::-1][:NEAREST]])
        grows = declared.get(problem.regime.grows) if problem.regime else None
        subject = self._link.left.name if self._link.left.kind == "name" else None
        usable = (
            name
            for name in names
            if name != subject
            and (name == grows or np.isfinite(probe.leaf(Node("name", 0, 0, name=name))).all())
        )
        return list(islice(usable, MOST_NAMES))


def _bound_by(node: Node) -> list[Name]:
    """The names that have a value only inside it."""
    if node.kind in ("repeat", "integral"):
        return [node.name]
    return [t.args[0].name for t in node.args if t.kind == "tends" and t.args[0].kind == "name"]


def _preference(found: tuple[float, int, int, Candidate]) -> tuple[float, ...]:
    """The best fit, the commonest typo, the right side, the shortest text, the latest place."""
    misfit, rarity, rank, splices = found
    length, start = sum(len(s[2]) for s in splices), sum(s[0] for s in splices)
    return float(f"{misfit:.6g}"), rarity, rank, length, -start
