"""The one root of an equation in a domain: peel off functions, square away roots, then verify."""

from collections.abc import Iterator
from dataclasses import dataclass

import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra import transcendentals
from kolmosym.algebra.building import substituted
from kolmosym.algebra.conditions import contradicts, follows, to_be_defined
from kolmosym.algebra.domain import ZERO, Condition, Domain
from kolmosym.algebra.errors import Undecided, Undefined
from kolmosym.algebra.field import Field
from kolmosym.algebra.ring import Generator, Poly, coefficients, factors
from kolmosym.algebra.tidy import tidy

INVERSES = {
    "Phi": transcendentals.normal_quantile,
    "quantile": transcendentals.normal_cdf,
    "exp": transcendentals.log,
    "log": transcendentals.exp,
}


@dataclass(frozen=True)
class Root:
    """Where `conditions` hold, `value` is the only root; elsewhere there is none."""

    value: Expr
    conditions: tuple[Condition, ...]


def solve(expr: Expr, unknown: Symbol, domain: Domain) -> Root:
    """The value of `unknown` in the domain at which `expr` is zero."""
    if unknown in domain.integers:
        raise Undecided(f"the engine does not solve for an integer such as {unknown}")
    domain = domain.about(expr.free_symbols)
    field, rest = Field(domain), domain.without([unknown])
    on_unknown = [c for c in domain.conditions if c.expr.has(unknown)]
    roots: list[Root] = []
    for value in dict.fromkeys(_candidates(field, field.convert(expr).top, unknown, 12)):
        at = {unknown: value}
        needs = to_be_defined(value) + [
            Condition(substituted(c.expr, at), c.signs) for c in on_unknown
        ]
        equation, there = Condition(substituted(expr, at), ZERO), rest.given(*needs)
        stages = (rest.given(*needs[:i]) for i in range(len(needs) + 1))
        if any(map(contradicts, [*needs, equation], stages)):
            continue
        if not follows(equation, there):
            raise Undecided(f"{unknown} = {value} may solve the equation only in part of the range")
        open_needs = tuple(need for need in needs if not follows(need, rest))
        roots.append(Root(tidy(value, there), open_needs))
    for root in roots:
        if all(
            follows(Condition(root.value - r.value, ZERO), rest.given(*r.conditions)) for r in roots
        ):
            return root
    if not roots:
        raise Undefined(f"no {unknown} in its range solves the equation")
    raise Undecided(f"several values of {unknown} may solve the equation; narrow its range")


def _candidates(field: Field, poly: Poly, unknown: Symbol, depth: int) -> Iterator[Expr]:
    """Values of `unknown` among which are all the roots of `poly`."""
    if poly.is_zero() or depth == 0:
        raise Undecided(f"the engine cannot isolate {unknown} in this equation")
    ring = field.ring
    for factor, _ in factors(poly)[1]:
        if 0 not in field.signs(ring.lift(factor)):
            continue
        holding = [g for g in ring.used_by(factor) if g.expr.has(unknown)]
        if not holding:
            raise Undecided(
                f"every {unknown} solves the equation where {field.express(ring.lift(factor))} = 0"
            )
        outer, powers = holding[0], coefficients(factor, holding[0])
        if outer.kind == "root" and outer.order == 2:
            conjugate = powers[0] - powers[1] * outer.poly
            norm = ring.multiply(factor, conjugate) if powers[0] else outer.argument.top  # type: ignore[union-attr]
            yield from _candidates(field, norm, unknown, depth - 1)
            continue
        for value in _polynomial_roots(field, powers, outer):
            if outer.expr == unknown:
                yield value
            elif outer.kind in INVERSES and outer.argument:
                inner = outer.argument - INVERSES[outer.kind](field, field.convert(value))
                yield from _candidates(field, inner.top, unknown, depth - 1)
            else:
                raise Undecided(f"the engine cannot isolate {unknown} in {outer.expr}")


def _polynomial_roots(field: Field, powers: list[Poly], generator: Generator) -> list[Expr]:
    ring = field.ring
    if 0 in field.signs(ring.lift(powers[-1])):
        raise Undecided(f"the coefficient of {generator.expr} may vanish")
    monic = [ring.quotient(power, powers[-1]) for power in powers]
    if len(monic) == 2:
        return [field.express(-monic[0])]
    if len(monic) == 3:
        middle, spread = field.express(-monic[1] / 2), field.express(monic[1] ** 2 / 4 - monic[0])
        return [middle + sp.sqrt(spread), middle - sp.sqrt(spread)]
    raise Undecided(f"the equation has degree {len(monic) - 1} in {generator.expr}")
