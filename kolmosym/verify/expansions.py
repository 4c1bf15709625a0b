"""A link about an expansion as a problem: equal term by term, or not on some real population."""

from functools import lru_cache, partial
from math import inf

import sympy as sp
from sympy import Expr

from kolmosym.algebra.conditions import follows
from kolmosym.algebra.domain import RELATIONS, Condition
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.tensors import Matrix, Vector
from kolmosym.moments.perturbation import sizes
from kolmosym.moments.perturbation.calculus import Calculus, calculus, needs_expanding
from kolmosym.moments.perturbation.jet import ORDER, Jet
from kolmosym.moments.perturbation.model import EllipticalModel
from kolmosym.moments.perturbation.nodes import Marginal, Mean
from kolmosym.moments.perturbation.populations import Entry, Populations
from kolmosym.paper.asymptotics import BigO, LittleO, without_orders
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.latex.names import Name
from kolmosym.paper.notation import notation_of
from kolmosym.paper.reading import Reading
from kolmosym.verify.problem import Problem

# Dimension and kurtosis; some terms are tied to each other in the plane, and not beyond it.
EXAMPLES = ((2, 0), (3, 1))


def expansion_problem(
    one: Reading, relation: str, other: Reading, model: EllipticalModel, interpreter: Interpreter
) -> Problem:
    engine, left, right = calculus(model), one.expr, other.expr
    scalar = (c for c in one.conditions + other.conditions if not needs_expanding(c.expr))
    needs = tuple(c for c in scalar if not follows(c, interpreter.domain))
    sides = [_jet(side, engine) for side in (left, right)]
    precision = min(side.precision for side in sides)
    first, second = (engine.algebra.truncated(s.cut(precision, s.remainder)) for s in sides)
    difference = first - second
    if relation != "=" and (precision < inf or relation not in RELATIONS):
        raise Undecided("an expansion is compared only with =")
    differs = difference.terms and interpreter.domain == model.domain  # whatever is left out
    if precision < inf and not (differs or left.has(BigO) or right.has(BigO)):
        _refuse_unstated_remainder(sides, [first, second], left - right, engine)
    gap = sp.Add(
        *(
            engine.field.express(v) * (sp.Dummy() if any(m) else 1)
            for m, v in difference.terms.items()
        )
    )
    shown = (first, second) if difference.terms or relation != "=" else (difference, difference)
    examples = [
        partial(_example, shown, relation, needs, engine, interpreter, *example)
        for example in EXAMPLES
    ]
    return Problem(
        gap,
        sp.S.Zero,
        RELATIONS[relation],
        interpreter.domain.given(*needs),
        examples=tuple(examples),
        expanded=(left, right),
        truncated=precision < inf,
    )


def _refuse_unstated_remainder(
    sides: list[Jet], kept: list[Jet], difference: Expr, engine: Calculus
) -> None:
    """Without O(·), a claim is read to order 1/n only if it says nothing of smaller terms."""
    is_cut = any(
        side.precision == inf and (side - shown).terms
        for side, shown in zip(sides, kept, strict=True)
    )
    means = difference.atoms(Mean)
    is_exact = bool(means) and all(engine.jet(mean.args[0]).precision == inf for mean in means)
    if is_cut or not (is_exact or any(jet.terms for jet in kept)):
        raise Undecided("it is derived only to order 1/n; state its remainder with O(·)")


def _jet(side: Expr, engine: Calculus) -> Jet:
    """Without a closing O(·), which must be the size of what an expansion leaves out."""
    expr, orders = without_orders(side)
    jet = engine.jet(expr)
    for order, size in orders.items():
        squared = engine.field.convert(size**2)
        least = -3 if any(monomial.order for monomial in jet.terms) or order.is_stochastic else -4
        allowed = range(-2, -1) if isinstance(order, LittleO) else range(least, -2)
        if sizes.growth(squared, engine.model.sizes) not in allowed:
            raise Undecided(
                "an expansion is exact to order 1/n, and can bear out no other remainder"
            )
    return jet.cut(ORDER, jet.remainder) if orders else jet


def _example(
    sides: tuple[Jet, Jet],
    relation: str,
    needs: tuple[Condition, ...],
    engine: Calculus,
    interpreter: Interpreter,
    dimension: int,
    kurtosis: int,
) -> Problem:
    populations, scope, model = (
        _populations(engine, dimension, kurtosis),
        interpreter.scope,
        engine.model,
    )
    left, right = map(populations.value, sides)
    with_marginal = any(
        engine.field.express(v).has(Marginal) for side in sides for v in side.terms.values()
    )
    assumed = {*interpreter.domain.conditions, *needs} - set(model.domain.conditions)
    names = sp.Tuple(
        left, right, model.dimension, model.kurtosis, *model.given, *(c.expr for c in assumed)
    ).free_symbols
    domain = populations.domain(interpreter.domain.given(*needs).about(names), with_marginal)
    exhibits = {
        Name(base, sub=(str(number),) * (len(model.samples) > 1)): array
        for number, arrays in enumerate(populations.parameters, 1)
        for base, array in zip((r"\mu", r"\Sigma"), arrays, strict=True)
    }
    used = {entry.name.partition("[")[0] for entry in sp.Tuple(left, right).atoms(Entry)}
    in_samples = {
        s.name
        for sample in model.samples
        for s in sp.Tuple(sample.mean, sample.covariance).free_symbols
    }
    for symbol, name in scope.names.items():
        if isinstance(symbol, Vector | Matrix) and symbol.name in used - in_samples:
            exhibits[name] = populations.array(symbol)
    return Problem(
        left,
        right,
        RELATIONS[relation],
        domain,
        exhibits=tuple((n, sp.ImmutableMatrix(m)) for n, m in exhibits.items()),
    )


def forget_expansions() -> None:
    """Claims share their expansions, and with them the room and the work that one ring allows."""
    for shared in (calculus, _populations, notation_of):
        shared.cache_clear()


_populations = lru_cache(maxsize=8)(Populations)
