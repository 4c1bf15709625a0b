"""E, Var, Cov and P of statistics in a Gaussian model, and the parameters of their laws."""

from itertools import product
from math import comb, factorial, prod

import sympy as sp
from sympy import Expr

from kolmosym.algebra.conditions import nonzero
from kolmosym.algebra.domain import POSITIVE, Condition, Regular
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.field import signs_over
from kolmosym.algebra.functions import Phi, RealFunction
from kolmosym.algebra.tensors import Vector, shape
from kolmosym.algebra.tidy import factored
from kolmosym.moments.forms import InnerProduct, Law, Weighted
from kolmosym.moments.gaussian import (
    Coordinate,
    GaussianModel,
    Pair,
    Quadratic,
    is_linear,
    weights_of,
)
from kolmosym.moments.probability import Negative

HIGHEST_MOMENT = 8


class Indicator(RealFunction):
    """1 where its argument is negative, and 0 where it is positive."""


class GaussianOperators:
    """Each result holds under `conditions`, which grow as the operators are used."""

    def __init__(self, model: GaussianModel, conditions: list[Condition]) -> None:
        self.model, self.conditions = model, conditions

    def expectation(self, expr: Expr) -> Expr:
        model = self.model
        if not model.is_random(expr):
            return expr
        if shape(expr) == "vector":
            mean = model.mean(self._linear(expr))
            return mean.xreplace({c: Vector(c.name) for c in mean.atoms(Coordinate)})
        if expr.is_Add:
            return sp.Add(*map(self.expectation, expr.args))
        random = [factor for factor in sp.Mul.make_args(expr) if model.is_random(factor)]
        scale = sp.Mul(*(factor for factor in sp.Mul.make_args(expr) if factor not in random))
        match random:
            case [single] if single.is_Add:
                return scale * self.expectation(single)
            case [Indicator() as event]:
                return scale * self.probability(event.args[0])
            case [Phi() as smoothed]:
                return scale * self._smoothed(smoothed.args[0])
        return scale * self._product_moment(random)

    def covariance(self, first: Expr, second: Expr) -> Expr:
        """Of vectors with a covariance matrix, the multiple of that matrix."""
        if shape(first) == shape(second) == "vector":
            unit = self.model.covariance if self.model.covariance.is_commutative else 1
            return unit * self.model.covary(self._linear(first), self._linear(second))
        if first == second:
            return self.model.cumulant(first, 2)
        return (self.model.cumulant(first + second, 2) - self.model.cumulant(first - second, 2)) / 4

    def probability(self, statistic: Expr, given: tuple[Expr, ...] = ()) -> Expr:
        """P(statistic < 0), or the same given the values of some random vectors."""
        model = self.model
        form = model.quadratic(statistic)
        if not form.pairs and not form.chi_squares:
            raise Undecided("the event in P is not random")
        known = {Coordinate(vector.name) for vector in given}
        free = set(model.means) - known
        if len(form.pairs) == 1 and not form.chi_squares:
            (pair,) = form.pairs
            for first, second in ((pair.first, pair.second), (pair.second, pair.first)):
                if not second.has(*free):
                    return self._normal(form.constant, first, second, free)
        if given:
            raise Undecided("the statistic is not linear in what is left random")
        return Negative.of(self.law(form))

    def law(self, form: Quadratic) -> Law:
        """The law, where no weight vanishes; so it has no atom, and < and ≤ agree."""
        law = self.model.law(form)
        for part in law.parts:
            if isinstance(part, InnerProduct):
                _, var_u, var_v, cov = part.args[:4]
                self._need_nonzero(factored(var_u * var_v - cov**2, self.model.domain))
            else:
                self._need_nonzero(part.args[0])
        return law

    def term(self, statistic: Expr, index: Expr) -> Weighted:
        """λᵢχ²(p, νᵢ); of an inner product, the first has the positive weight."""
        terms = self.law(self.model.quadratic(statistic)).terms()
        if index not in range(1, len(terms) + 1):
            raise Undecided(f"the statistic has {len(terms)} chi-square terms, and no term {index}")
        return terms[int(index) - 1]

    def inner_product(self, statistic: Expr) -> InnerProduct:
        law = self.law(self.model.quadratic(statistic))
        if law.constant != 0 or len(law.parts) != 1 or not isinstance(law.parts[0], InnerProduct):
            raise Undecided("the statistic is not an inner product of two random vectors")
        return law.parts[0]

    def _need_nonzero(self, expr: Expr) -> None:
        self.conditions += (Regular(c.expr, c.signs) for c in nonzero(expr))

    def _linear(self, vector: Expr) -> Expr:
        linear = self.model.scalar(vector)
        if any(map(self.model.is_random, weights_of(linear).values())):
            raise Undecided("the vector is not linear in the Gaussian vectors")
        return linear

    def _normal(self, constant: Expr, first: Expr, second: Expr, free: set[Coordinate]) -> Expr:
        """P(constant + firstᵀsecond < 0), where only the `free` vectors in `first` are random."""
        model = self.model
        noise = sp.Add(*(weight * c for c, weight in weights_of(first).items() if c in free))
        if any(model.covary(noise, known) != 0 for known in set(model.means) - free):
            raise Undecided("what is left random is not independent of what is given")
        variance = model.covary(noise, noise) * model.dot(second, second)
        self._need_nonzero(variance)
        centre = first.xreplace({c: model.means[c] for c in free})
        return Phi(-(constant + model.dot(centre, second)) / sp.sqrt(variance))

    def _smoothed(self, argument: Expr) -> Expr:
        """E Φ(UᵀV/‖V‖) = P((Z - U)ᵀV < 0), for a new standard normal vector Z."""
        model = self.model
        powers = (p for p in argument.atoms(sp.Pow) if p.exp.is_Rational and p.exp.q == 2)
        roots = {power.base for power in powers if model.is_random(power)}
        for length in sorted(roots, key=str):
            square = model.quadratic(length)
            form = model.quadratic(_distributed(argument, sp.sqrt(length)))
            if any(q.constant != 0 or q.chi_squares or len(q.pairs) != 1 for q in (square, form)):
                continue
            direction, (pair,) = square.pairs[0].second, form.pairs
            stretch = factored(square.pairs[0].first / direction, model.domain)
            other = factored(pair.first * pair.second / direction, model.domain)
            positive = not stretch.has(Coordinate) and signs_over(stretch, model.domain) == POSITIVE
            if positive and is_linear(other):
                widened, noise = model.with_noise()
                noisy = Quadratic(
                    sp.S.Zero, (Pair(noise * sp.sqrt(stretch) - other, direction),), ()
                )
                return Negative.of(GaussianOperators(widened, self.conditions).law(noisy))
        raise Undecided("E Φ(·) is derived only for an argument of the form UᵀV/‖V‖")

    def _product_moment(self, factors: list[Expr]) -> Expr:
        powers = [factor.as_base_exp() for factor in factors]
        if not all(power.is_Integer and power > 0 for _, power in powers):
            raise Undecided("E is derived for polynomials in quadratic forms, indicators and Φ")
        if (degree := int(sum(power for _, power in powers))) > HIGHEST_MOMENT:
            raise Undecided(f"moments are derived up to order {HIGHEST_MOMENT}")
        if len(powers) == 1:
            return self._moment(powers[0][0], degree)
        # Polarisation: a mixed moment is a finite difference of the moments of sums.
        total = sp.S.Zero
        for counts in product(*(range(power + 1) for _, power in powers)):
            steps = list(zip(powers, counts, strict=True))
            weight = (-1) ** (degree - sum(counts)) * prod(comb(n, k) for (_, n), k in steps)
            total += weight * self._moment(sp.Add(*(k * base for (base, _), k in steps)), degree)
        return total / factorial(degree)

    def _moment(self, statistic: Expr, degree: int) -> Expr:
        cumulants = [self.model.cumulant(statistic, order) for order in range(1, degree + 1)]
        moments = [sp.S.One]
        for n in range(degree):
            moments.append(
                sp.Add(*(comb(n, k) * cumulants[k] * moments[n - k] for k in range(n + 1)))
            )
        return moments[-1]


def _distributed(total: Expr, factor: Expr) -> Expr:
    return sp.Add(*(term * factor for term in sp.Add.make_args(total)))
