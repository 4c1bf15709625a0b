"""The mathematics that a file's names stand in: their domain, regime and random model."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import sympy as sp
from msgspec.structs import astuple
from sympy import Expr, Symbol

from kolmosym.algebra.conditions import first_impossible
from kolmosym.algebra.domain import NONZERO, RELATIONS, ZERO, Condition, Domain
from kolmosym.algebra.points import points
from kolmosym.algebra.regime import SIDE, STEPS, Regime
from kolmosym.algebra.tensors import Vector, shape
from kolmosym.errors import KolmosymError
from kolmosym.moments.gaussian import Coordinate, GaussianModel
from kolmosym.moments.perturbation.model import EllipticalModel, Sample
from kolmosym.paper import schema
from kolmosym.paper.calculus import sign_by_infinity
from kolmosym.paper.fault import NO_FAULT, Fault
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.latex.constructs import tendencies
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.names import Name
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.reading import Bindings
from kolmosym.paper.scope import Declared, Defined, Indices, Random, Scope, at, member

SAMPLE_SHAPES = ["scalar", "vector", "matrix", "vector", "matrix"]


class Setting:
    def __init__(self, scope: Scope, fault: Fault = NO_FAULT) -> None:
        self.scope, self.fault = scope, fault
        self._unassuming = Interpreter(self, Domain())
        self._interpreters: dict[tuple[str, ...], Interpreter] = {}

    def check(self, own_regime: bool) -> None:
        """Refuse the file now, with a place, if anything that its claims rest on is unusable."""
        _ = self.domain, self.model, self.elliptical
        if own_regime:  # an inherited one may have lost its names, and is then unused
            _ = self.regime
        for meaning in self.scope.meanings.values():
            if isinstance(meaning, Defined):
                with at(meaning.place):
                    self.scope.parse(meaning.latex, meaning.parameters)

    def interpreter(self, assume: tuple[str, ...], place: str) -> Interpreter:
        """One that reads formulas under these assumptions."""
        if assume not in self._interpreters:
            domain = self.domain
            for latex in assume:  # a limit in one may need those before it
                domain = domain.given(*self._conditions(Interpreter(self, domain), latex))
            if assume:
                self._refuse_empty(domain, place)
            self._interpreters[assume] = Interpreter(self, domain)
        return self._interpreters[assume]

    @cached_property
    def domain(self) -> Domain:
        declared = [m for m in self.scope.meanings.values() if isinstance(m, Declared)]
        domain = Domain(
            (Condition(SIDE, NONZERO),),
            integers=frozenset(m.symbol for m in declared if m.range.kind == "integer"),
        )
        for meaning in declared:
            with at(meaning.place):
                for latex in meaning.range.relations:
                    domain = domain.given(*self._conditions(self._unassuming, latex))
            if meaning.range.relations:
                self._refuse_empty(domain.about([meaning.symbol]), meaning.place)
        return domain

    @cached_property
    def regime(self) -> Regime | None:
        if self.scope.regime is None:
            return None
        table, place = self.scope.regime
        with at(place):
            grows, *others = (
                self._unassuming.scalar(n, Bindings()) for n in self.scope.parse(table.grows)
            )
            limits = [(other, sp.oo) for other in others]
            if (1 / grows).is_Symbol:  # that name tends to 0
                grows, limits = STEPS, [(STEPS / grows, SIDE), *limits]
            if not grows.is_Symbol:
                raise ReadError("`grows` must be a name from [symbols], or 1 over one")
            for latex in table.limits:
                try:
                    pairs = tendencies(self.scope.parser(latex))
                    limits += (
                        tuple(self._unassuming.scalar(n, Bindings()) for n in t.args) for t in pairs
                    )
                except ReadError as error:
                    raise error.within(latex) from None
            regime = Regime(grows, tuple(pair for pair in limits if pair != (grows, sp.oo)))
            _ = regime.courses
        return regime

    @cached_property
    def model(self) -> GaussianModel:
        randoms = [m for m in self.scope.meanings.values() if isinstance(m, Random)]
        for random in randoms:
            if (random.entry.mean is None) == (random.entry.chi_square is None):
                raise KolmosymError(f"{random.place}: give either `mean` or `chi_square`")
        vectors = [random for random in randoms if isinstance(random.symbol, Vector)]
        if vectors and self.scope.gaussian is None:
            raise KolmosymError(
                f"{vectors[0].place}: random vectors need [gaussian], with their `dimension`"
            )
        table, place = self.scope.gaussian or (schema.GaussianTable(dimension="1"), "")
        with at(place):
            given = [
                c.expr
                for latex in table.given
                for c in self._conditions(self._unassuming, latex, "=")
            ]
            dimension, covariance = (
                self._value(table.dimension, {}),
                self._value(table.covariance, {}),
            )
        means = {Coordinate(vector.symbol.name): self._mean(vector) for vector in vectors}
        covariances = dict(
            entry for vector in vectors for entry in self._covariances(vector, vectors)
        )
        return GaussianModel(
            dimension, covariance, means, covariances, tuple(given), self.domain, self.fault.distort
        )

    @cached_property
    def elliptical(self) -> EllipticalModel | None:
        if self.scope.perturbation is None:
            return None
        table, place = self.scope.perturbation
        with at(place):
            samples = []
            for entry in table.samples:
                sample = Sample(*(self._value(latex, {}) for latex in astuple(entry)))
                names = (sample.size, sample.mean_error, sample.covariance_error)
                if [shape(e) for e in vars(sample).values()] != SAMPLE_SHAPES or not all(
                    n.is_Symbol for n in names
                ):
                    raise ReadError(
                        "a sample needs a vector mean and a matrix covariance; "
                        "its size and its two errors must be names from [symbols]"
                    )
                samples.append(sample)
            given = (
                c.expr
                for text in table.given
                for c in self._conditions(self._unassuming, text, "=")
                if c.signs == ZERO
            )
            scalars = (self._value(latex, {}) for latex in (table.dimension, table.kurtosis))
            dimension, kurtosis = scalars
            return EllipticalModel(dimension, kurtosis, tuple(samples), tuple(given), self.domain)

    def behind(self, expr: Expr) -> set[Symbol]:
        """The names on which the vectors and matrices in `expr` depend through the model."""
        if (sampled := self.elliptical) is not None:
            parts = [sampled.dimension, sampled.kurtosis, *sampled.sizes, *sampled.given]
        else:
            model = self.model
            law = [model.dimension, model.covariance, *model.covariances.values()]
            parts = [*model.given, *(law if model.is_random(expr) else ())]
        return {name for name in sp.Tuple(*parts).free_symbols if name.is_commutative}

    def _mean(self, vector: Random) -> Expr:
        with at(vector.place):
            mean = self._value(vector.entry.mean or "0", vector.indices)
            fixed = all(
                isinstance(self.scope.meanings[self.scope.names[v]], Declared)
                for v in mean.atoms(Vector)
            )
            if mean != 0 and (shape(mean) != "vector" or not fixed):
                raise ReadError(
                    "`mean` must be 0, or made of names that [symbols] declares as 'vector'"
                )
        return mean.xreplace({v: Coordinate(v.name) for v in mean.atoms(Vector)})

    def _covariances(
        self, vector: Random, vectors: Iterable[Random]
    ) -> Iterator[tuple[frozenset[Coordinate], Expr]]:
        """An average of n has the variance 1/n, and that covariance with each of its members."""
        own = Coordinate(vector.symbol.name)
        with at(vector.place):
            share = 1 / self._value(vector.entry.average_of, vector.indices)
            yield frozenset({own}), share
            for name in self._members(vector):
                single = self.scope.meanings.get(name)
                if not (
                    isinstance(single, Random)
                    and single.entry.mean
                    and single.entry.average_of == "1"
                ):
                    raise ReadError(f"{name.latex} must be a single vector from [random]")
                if self._mean(single) != self._mean(vector):
                    raise ReadError(
                        f"{name.latex} must have the mean of the sample that includes it"
                    )
                if sum(name in self._members(other) for other in vectors) > 1:
                    raise ReadError(
                        f"{name.latex} is in two samples; define one average from the other"
                    )
                yield frozenset({own, Coordinate(single.symbol.name)}), share

    def _members(self, vector: Random) -> list[Name]:
        names = map(self.scope.name, vector.entry.including)
        return [member(name, vector.indices, self.scope.indices) for name in names]

    def _value(self, latex: str, indices: Indices) -> Expr:
        return self._unassuming.read_latex(latex, Bindings(indices)).expr

    def _conditions(
        self, interpreter: Interpreter, latex: str, allowed: str = "=<>≤≥≠"
    ) -> Iterator[Condition]:
        nodes = self.scope.parse(latex)
        try:
            for index, node in enumerate(nodes):
                # In "a, b > 0" the names before the relation share it.
                chain = next((n for n in nodes[index:] if n.kind == "chain"), node)
                if (
                    chain.kind != "chain"
                    or not set(chain.text) <= set(allowed)
                    or (chain is not node and len(chain.text) > 1)
                ):
                    raise ReadError(
                        f"expected a relation with one of {' '.join(allowed)}", node.start
                    )
                if _may_share_bounds(node, nodes[index + 1 :]):
                    raise ReadError(
                        "ambiguous: give each name its own bounds, as in 0 < a < 1, 0 < b < 1",
                        node.end,
                    )
                sides = chain.args if chain is node else (node, chain.args[1])
                for relation, (left, right) in zip(chain.text, pairwise(sides), strict=True):
                    reading = interpreter.difference(left, right, Bindings())
                    if sign := sign_by_infinity(reading.expr):
                        reading = replace(reading, expr=sp.Integer(sign))
                    reading = interpreter.with_limits_taken(reading) if reading.regime else reading
                    yield from reading.conditions
                    yield Condition(reading.expr, RELATIONS[relation])
        except ReadError as error:
            raise error.within(latex) from None

    def _refuse_empty(self, domain: Domain, place: str) -> None:
        if next(points(domain, (), 30), None) is None and (condition := first_impossible(domain)):
            raise KolmosymError(
                f"{place}: the ranges and assumptions contradict each other: "
                f"the rest rule out {self.scope.condition_text(condition)}"
            )


def _may_share_bounds(node: Node, later: list[Node]) -> bool:
    """0 < a, b < 1 may bound both names on both sides."""
    last = next((other for other in later if other.kind == "chain"), None)
    if node.kind != "chain" or last is None or len(node.text + last.text) != 2:
        return False
    kinds = [side.kind for side in (*node.args, last.args[0])]
    is_rising = set(node.text + last.text) <= {"<", "≤"}
    return is_rising and kinds[0] != "name" and kinds[1:] == ["name", "name"]
