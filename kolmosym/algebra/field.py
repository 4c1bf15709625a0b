"""Expressions as quotients of polynomials, over a domain that settles the signs they need.

SymPy's `simplify` and `equals` guess; this normal form does not. Roots, exponentials and Φ
become generators, after the identities that the domain allows have been applied.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache

import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra import combinatorial, radicals, transcendentals
from kolmosym.algebra.building import substituted
from kolmosym.algebra.domain import ANY, ZERO, Domain, Signs, in_order, is_strict
from kolmosym.algebra.enclosure import exact
from kolmosym.algebra.errors import Undecided, Undefined
from kolmosym.algebra.express import express
from kolmosym.algebra.functions import Finite, OddRoot, Phi, PhiInverse, Special
from kolmosym.algebra.linear import linear_parts
from kolmosym.algebra.rewriting import in_simpler_functions
from kolmosym.algebra.ring import Quotient, Ring, product
from kolmosym.algebra.sign import SignProver


class Field:
    """The normal forms of expressions that are all defined at the points in question.

    `values` fixes some names. A name in `drift` stands for a quantity that only tends to the
    value given there: signs that involve it are those that hold eventually.
    """

    def __init__(
        self,
        domain: Domain,
        values: Mapping[Symbol, Expr] | None = None,
        drift: Mapping[Symbol, Expr] | None = None,
    ) -> None:
        self.domain = domain
        self.drift = drift or {}
        self.ring = Ring()
        self.prover = SignProver(self)
        self.doubts: list[Expr] = []  # expressions whose sign would have simplified something
        self._values = {**eliminated(domain), **(values or {})}
        self._known: dict[Expr, Quotient] = {}
        for condition in domain.conditions:
            with suppress(Undecided):  # a proof that ignores a condition is still a proof
                if condition.signs != ANY:
                    self.prover.assume(self.convert(condition.expr), condition.signs)
        self.doubts.clear()
        self._known = {e: value for e, value in self._known.items() if e.is_Symbol}

    @cached_property
    def plain_domain(self) -> Domain:
        """The one in which to work out a Special, which must not lead back to itself."""
        plain = (c for c in self.domain.conditions if not c.expr.has(Special))
        return Domain(tuple(plain), self.domain.integers)

    def convert(self, expr: Expr) -> Quotient:
        if expr not in self._known:
            self._known[expr] = self._convert(expr)
        return self._known[expr]

    def signs(self, value: Expr | Quotient) -> Signs:
        """The signs that the value may take: always a superset of those that it does take."""
        return self.prover.signs(value if isinstance(value, Quotient) else self.convert(value))

    def is_zero(self, value: Expr | Quotient) -> bool:
        value = value if isinstance(value, Quotient) else self.convert(value)
        # Only roots of roots can be related in ways that the normal form does not see.
        radicands = (g.argument for g in value.generators if g.order and g.argument)
        nested = any(inner.order for radicand in radicands for inner in radicand.generators)
        return value.is_zero or (nested and self.signs(value) == ZERO)

    def is_whole(self, value: Quotient) -> bool:
        """Whether the value is an integer at every point, by its form alone."""
        return (
            value.bottom.is_one()
            and all(coefficient.q == 1 for coefficient in value.top.coeffs())
            and all(self.domain.is_whole(generator.expr) for generator in value.generators)
        )

    def express(self, value: Quotient) -> Expr:
        return express(self, value)

    def at_target(self, value: Quotient) -> Quotient:
        """What `value` becomes when each drifting name takes the value that it tends to."""
        if not self.drifts(value):
            return value
        return self.convert(substituted(self.express(value), self.drift))

    def drifts(self, value: Quotient) -> bool:
        return bool(self.drift) and any(g.expr.has(*self.drift) for g in value.generators)

    def _convert(self, expr: Expr) -> Quotient:
        if expr.is_Rational:
            return self.ring.lift(exact(expr))
        if expr in self._values:
            return self.convert(self._values[expr])
        if expr.is_Symbol or expr is sp.pi:
            return self.ring.adjoin("name", expr)
        if expr is sp.E:
            return transcendentals.exp(self, self.ring.lift(1))
        if expr.is_Atom:
            raise Undefined("it has no finite real value")
        if expr.is_Add:
            return sum(map(self.convert, expr.args), self.ring.lift(0))
        if expr.is_Mul:
            return product(self.ring, [self.convert(factor) for factor in expr.args])
        if expr.is_Pow:
            return transcendentals.power(self, expr.base, expr.exp)
        if (simpler := in_simpler_functions(expr)) is not None:
            return self.convert(simpler)
        if isinstance(expr, sp.Piecewise):
            return self.convert(combinatorial.chosen_case(self, expr))
        if isinstance(expr, sp.binomial):
            return combinatorial.binomial(self, *expr.args)
        if isinstance(expr, OddRoot):
            return radicals.odd_root(self, self.convert(expr.args[0]), int(expr.args[1]))
        if isinstance(expr, Special):
            return self._special(expr)
        if expr.func in _FUNCTIONS:
            return _FUNCTIONS[expr.func](self, self.convert(expr.args[0]))
        if isinstance(expr, sp.polygamma):
            return self.ring.adjoin("opaque", expr)
        raise Undecided(f"the engine has no algebra for {expr.func}")

    def _special(self, expr: Special) -> Quotient:
        try:
            closed = substituted(expr, self._values).closed_form(self.plain_domain)
            if closed is not None:
                return self.convert(closed)
        except Undecided as error:
            self.doubts += [] if error.doubt is None else [error.doubt]
        if not expr.is_finite_in(self.plain_domain):
            doubt = next(reversed(self.doubts), None)
            raise Undecided("a series or an improper integral has no closed form here", doubt)
        for generator in list(self.ring.generators):
            if generator.kind != "special":
                continue
            if generator.expr == expr:
                return self.ring.lift(generator.poly)
            if (related := expr.in_terms_of(generator.expr, self)) is not None:
                return self.convert(related)
        return self.ring.adjoin("special", expr)


_FUNCTIONS: dict[type, Callable[[Field, Quotient], Quotient]] = {
    sp.atan: transcendentals.arctangent,
    sp.cos: lambda field, angle: combinatorial.cosine_and_sine(field, angle)[0],
    sp.sin: lambda field, angle: combinatorial.cosine_and_sine(field, angle)[1],
    sp.gamma: combinatorial.gamma,
    sp.floor: combinatorial.floor,
    Finite: lambda field, _: field.ring.lift(0),
    sp.Abs: radicals.absolute,
    sp.exp: transcendentals.exp,
    sp.log: transcendentals.log,
    Phi: transcendentals.normal_cdf,
    PhiInverse: transcendentals.normal_quantile,
}


def signs_over(expr: Expr, domain: Domain) -> Signs:
    return _signs_over(expr, domain.about(expr.free_symbols))


@lru_cache(maxsize=4096)
def _signs_over(expr: Expr, domain: Domain) -> Signs:
    return Field(domain).signs(expr)


@lru_cache(maxsize=1024)
def eliminated(domain: Domain) -> dict[Symbol, Expr]:
    """Names that the domain's equations determine, in terms of the others."""
    equations = [c.expr for c in domain.conditions if c.signs == ZERO]
    inequalities = Domain(tuple(c for c in domain.conditions if c.signs != ZERO), domain.integers)
    return solved_for(equations, lambda name: True, inequalities)


def solved_for(
    equations: list[Expr], is_unknown: Callable[[Symbol], bool], domain: Domain
) -> dict[Symbol, Expr]:
    """One unknown from each equation that is linear in one, with a slope that cannot vanish."""
    solved: dict[Symbol, Expr] = {}
    for equation in equations:
        top = substituted(equation, solved).as_numer_denom()[0]
        last_first = list(filter(is_unknown, in_order(top.free_symbols)))[::-1]
        for symbol in sorted(last_first, key=domain.integers.__contains__):
            if (parts := linear_parts(top, symbol)) is None:
                continue
            slope, rest = parts
            if (rest.is_Rational and rest != 0) or is_strict(signs_over(slope, domain)):
                solution = {symbol: -rest / slope}
                solved = {name: substituted(e, solution) for name, e in solved.items()} | solution
                break
    return solved
