"""The expansion of any statistic that is built from sample means and covariances."""

from dataclasses import replace
from functools import lru_cache, reduce
from math import inf
from operator import add

import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.field import solved_for
from kolmosym.algebra.ring import Quotient
from kolmosym.algebra.tensors import Dot, Matrix, Trace, Vector
from kolmosym.moments.perturbation import nodes, sizes
from kolmosym.moments.perturbation.algebra import Fixed, JetAlgebra
from kolmosym.moments.perturbation.jet import ONE, ORDER, Jet, Monomial
from kolmosym.moments.perturbation.model import EllipticalModel
from kolmosym.moments.perturbation.words import Closed, Letter

Known = dict[Expr, Jet]
# Terms of a Root that are kept as names, such as K_f, and not written out.
Abbreviations = frozenset[tuple[nodes.Root, int, Symbol]]
LARGEST_POWER = 24


@lru_cache(maxsize=16)
def calculus(model: EllipticalModel, abbreviations: Abbreviations = frozenset()) -> "Calculus":
    """One for each model, so that every claim shares the expansions."""
    plain = Calculus(model, {})
    equations = [plain.scalar(equation) for equation in model.given]
    known = solved_for(equations, lambda name: isinstance(name, Fixed), model.domain)
    return Calculus(model, known, abbreviations)


def needs_expanding(expr: Expr) -> bool:
    return any(
        isinstance(node, nodes.Operation | Vector | Matrix) for node in sp.preorder_traversal(expr)
    )


class Calculus:
    def __init__(
        self,
        model: EllipticalModel,
        known: dict[Symbol, Expr],
        abbreviations: Abbreviations = frozenset(),
    ) -> None:
        self.model, self.algebra = model, JetAlgebra(model, known)
        self.field = self.algebra.field
        self._abbreviations = {(root, order): name for root, order, name in abbreviations}
        self._known: Known = {}

    def jet(self, expr: Expr) -> Jet:
        return self._value(expr, self._known)

    def scalar(self, expr: Expr) -> Expr:
        """The value of an expression without noise, with Fixed names for what is not known."""
        jet = self.algebra.truncated(self.jet(expr))
        if jet.shape != "scalar" or jet.terms.keys() - {ONE}:
            raise Undecided("expected a number that does not depend on the samples")
        return self.field.express(jet.terms.get(ONE, self.field.ring.lift(0)))

    def spelled(self, monomial: Monomial, shape: str) -> Expr:
        return sp.Mul(
            *map(self.algebra.spelled, monomial.scalars), self.algebra.tensor(monomial.word, shape)
        )

    def express(self, jet: Jet) -> Expr:
        terms = self.algebra.truncated(jet).terms.items()
        return sp.Add(
            *(self.algebra.express(value) * self.spelled(m, jet.shape) for m, value in terms)
        )

    def _value(self, expr: Expr, known: Known) -> Jet:
        if expr not in known:
            known[expr] = self._expand(expr, known)
        return known[expr]

    def _expand(self, expr: Expr, known: Known) -> Jet:
        algebra, args = self.algebra, expr.args
        if isinstance(expr, Vector | Matrix):
            return algebra.letter(expr)
        if not args:
            return algebra.constant(self.field.convert(expr))
        if isinstance(expr, nodes.Root):
            return self._root(expr, self._value(args[2], known), known)
        if isinstance(expr, nodes.Slope):
            return self._slope(args[0], args[1], self._value(args[2], known), known)
        jets = [self._value(argument, known) for argument in args]
        match expr:
            case sp.Add():
                return reduce(add, jets)
            case sp.Mul():
                return reduce(algebra.times, jets)
            case sp.Pow():
                return self._power(expr, *jets)
            case Dot():
                return algebra.dot(*jets)
            case Trace():
                return algebra.trace(*jets)
            case nodes.Mean():
                return algebra.mean(
                    jets[0], {s.size: self.jet(s.covariance) for s in self.model.samples}
                )
            case nodes.Order():
                return jets[0].part(int(args[1]))
            case nodes.Matched():
                return jets[0].where(algebra.is_matched)
            case nodes.Part():
                return self._part(algebra.truncated(jets[0]), args[1], int(args[2]))
            case nodes.Component():
                return algebra.constant(_components(jets[0], jets[2:])[int(args[1]) - 1])
        if jets[0].shape != "scalar" or not all(map(_is_constant, jets[1:])):
            raise Undecided(f"the expansion has no rule for {expr.func}")
        return algebra.function(expr.func(_X, *args[1:]), _X, jets[0])

    def _part(self, jet: Jet, name: Symbol, power: int) -> Jet:
        terms = [(m, sizes.coefficient(self.field, v, name, power)) for m, v in jet.terms.items()]
        if jet.precision == inf or name not in self.model.sizes:
            return jet.with_terms(terms)
        if power != -1 or any(monomial.order for monomial in jet.terms):
            raise Undecided("of the powers of a sample size, only 1/n in an expectation is known")
        return Jet(jet.shape, {}).with_terms(terms)

    def _power(self, expr: Expr, base: Jet, exponent: Jet) -> Jet:
        algebra, power = self.algebra, expr.exp
        if not _is_constant(exponent):
            return algebra.function(
                sp.exp(_X), _X, algebra.times(exponent, algebra.function(sp.log(_X), _X, base))
            )
        if base.shape == "scalar" and (_is_constant(base) or power not in range(1, LARGEST_POWER)):
            return algebra.function(_X**power, _X, base)
        if abs(power) > LARGEST_POWER:
            raise Undecided(f"the power {power} is too large to expand")
        return reduce(
            algebra.times, [algebra.inverse(base) if power < 0 else base] * abs(int(power))
        )

    def _at(self, expr: Expr, variable: Symbol, value: Jet, known: Known) -> Jet:
        outer = {name: jet for name, jet in known.items() if isinstance(name, nodes.Bound)}
        return self._value(expr, outer | {variable: value})

    def _slope(self, expr: Expr, variable: Symbol, at: Jet, known: Known) -> Jet:
        name = f"(step {sum(isinstance(key, nodes.Bound) for key in known)})"
        step = Closed("small", (Letter(name),))
        moved = self._at(expr, variable, at + self.algebra.small(name, 1), known)
        terms = (
            (Monomial(m.order - 1, tuple(s for s in m.scalars if s != step), m.word), value)
            for m, value in moved.terms.items()
            if m.scalars.count(step) == 1
        )
        return replace(moved, precision=moved.precision - 1).with_terms(terms)

    def _root(self, root: nodes.Root, start: Jet, known: Known) -> Jet:
        """Each step along the chord of the noiseless problem gains one order."""
        expr, variable, _ = root.args
        value = start.part(0)
        slope = self._slope(expr, variable, value, known).terms.get(ONE, self.field.ring.lift(0))
        step = self.algebra.constant(self.algebra.pivot(slope) ** -1)
        for order in range(1, ORDER + 1):
            residual = self.algebra.bounded(
                self.algebra.times(step, self._at(expr, variable, value, known))
            )
            if residual.part(0).terms:
                raise Undecided("without noise, the starting value does not solve the equation")
            if (name := self._abbreviations.get((root, order))) is not None:
                value += self.algebra.small(name.name, order)
            else:
                value -= residual.part(order)
        return value.cut(ORDER, 0)


_X = sp.Dummy("x")


def _is_constant(jet: Jet) -> bool:
    return jet.precision == inf and jet.terms.keys() <= {ONE}


def _components(vector: Jet, basis: list[Jet]) -> list[Quotient]:
    """By elimination, one word at a time."""
    if any(jet.precision < inf for jet in (vector, *basis)) or not all(jet.terms for jet in basis):
        raise Undecided("components are taken of an exact vector, in a basis without a zero")
    one = next(iter(basis[0].terms.values())) ** 0
    tags = [Monomial(0, (), (Letter("(basis)", index),)) for index in range(len(basis))]
    rows = [jet + Jet(jet.shape, {tag: one}) for jet, tag in zip(basis, tags, strict=True)] + [
        vector
    ]
    for index in range(len(basis)):
        row = rows[index]
        pivot = max(
            (m for m in row.terms if m not in tags), key=lambda m: len(m.word), default=None
        )
        if pivot is None:
            raise Undecided("the vectors of the basis are not independent")
        rows[index + 1 :] = [
            r - row.scaled(r.terms.get(pivot, one * 0) / row.terms[pivot])
            for r in rows[index + 1 :]
        ]
    if rows[-1].terms.keys() - set(tags):
        raise Undecided("the vector is not a combination of the basis")
    return [-rows[-1].terms.get(tag, one * 0) for tag in tags]
