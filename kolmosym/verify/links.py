"""From a link of a claim to the problems that decide it."""

from dataclasses import replace
from functools import partial

import sympy as sp
from sympy import Expr

from kolmosym.algebra.binders import Binder, value_of
from kolmosym.algebra.building import built
from kolmosym.algebra.domain import (
    NONNEGATIVE,
    NONZERO,
    POSITIVE,
    RELATIONS,
    ZERO,
    Condition,
    Domain,
    Signs,
    in_order,
)
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.field import eliminated
from kolmosym.algebra.regime import Limit, Regime
from kolmosym.algebra.tensors import Dot, shape
from kolmosym.moments.gaussian import ChiSquare, Coordinate, Gram, gram_bounds
from kolmosym.moments.operators import Indicator
from kolmosym.moments.perturbation.calculus import needs_expanding
from kolmosym.paper.asymptotics import NO_REGIME, BigO, LittleO, without_orders
from kolmosym.paper.derived import limit_in_law
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.syntax import IN_LAW, SIGN, Node
from kolmosym.paper.reading import Reading
from kolmosym.paper.statement import Link
from kolmosym.paper.vocabulary import FUNCTIONS
from kolmosym.verify.expansions import expansion_problem
from kolmosym.verify.problem import Problem


def problems(link: Link, interpreter: Interpreter) -> list[Problem]:
    if link.relation == IN_LAW:
        return _in_law(link, interpreter)
    left, right = (interpreter.read(side, link.bindings) for side in (link.left, link.right))
    if link.relation in "≈≃":
        return [_rounded(link, _problem(left, right, NONNEGATIVE, interpreter))]
    if shape(left.expr) != shape(right.expr) and 0 not in (left.expr, right.expr):
        raise ReadError(
            f"it compares a {shape(left.expr)} with a {shape(right.expr)}", link.right.start
        )
    if link.relation != "=" and not (left.expr - right.expr).is_commutative:
        raise Undecided("vectors and matrices are compared only with =")
    model = interpreter.setting.elliptical
    if model and (needs_expanding(left.expr) or needs_expanding(right.expr)):
        return [expansion_problem(left, link.relation, right, model, interpreter)]
    if left.expr.has(BigO) or right.expr.has(BigO):
        return _orders(link, left, right, interpreter)
    for side in (link.left, link.right) if left.regime or right.regime else ():
        _refuse_loose_limit(side, interpreter, link)
    signed = [
        side
        for side in (link.left, link.right)
        if any(n.kind == "plus or minus" or n.name.mentions([SIGN]) for n in side.walk())
    ]
    problem = _problem(left, right, RELATIONS[link.relation], interpreter)
    return [_either_sign(problem, link, signed[0], interpreter) if len(signed) == 1 else problem]


def _either_sign(problem: Problem, link: Link, signed: Node, interpreter: Interpreter) -> Problem:
    """With ± on one side alone, the author may mean both signs, or one of them."""
    if link.relation != "=" or problem.examples or problem.regime:
        raise Undecided("± on one side alone is decided only in a plain equation")
    if signed.kind == "plus or minus":
        return replace(problem, left=problem.left**2, right=problem.right**2)
    flipped = replace(
        link.bindings, indices={**link.bindings.indices, SIGN: -link.bindings.indices[SIGN]}
    )
    other = interpreter.difference(link.left, link.right, flipped)
    # Between numbers, a ± b may well mean anything from a - b to a + b.
    is_numeric = not interpreter.read(signed, link.bindings).expr.free_symbols
    outside = Condition(other.expr * problem.gap, POSITIVE)
    apart = outside if is_numeric else Condition(other.expr, NONZERO)
    return replace(problem, refutable_in=problem.domain.given(*other.conditions, apart))


def _problem(left: Reading, right: Reading, signs: Signs, interpreter: Interpreter) -> Problem:
    both = interpreter.apart(lambda: sp.Tuple(interpreter.use(left), interpreter.use(right)))
    outside = (
        side.replace(lambda e: isinstance(e, Binder | Limit), lambda _: sp.Dummy())
        for side in both.expr
    )
    if both.expr.has(sp.oo, -sp.oo) and any(
        e.has(sp.oo, -sp.oo) and not e.is_infinite for e in outside
    ):
        raise Undecided("it does arithmetic with ∞")
    if both.expr.has(sp.zoo, sp.nan):
        raise Undecided("a side has no value: it divides by zero")
    if both.expr.has(ChiSquare, Indicator):
        raise Undecided("a random variable is compared only through E, Var or P")
    model = interpreter.setting.model
    first, second = sides = [_or_infinite(model.scalar(side), both.expr) for side in both.expr]
    needs = tuple(replace(c, expr=model.scalar(c.expr)) for c in both.conditions)
    domain = _in_scalars(interpreter)
    assumed = set(domain.conditions) - set(interpreter.setting.domain.conditions)
    names = sp.Tuple(*sides, *(c.expr for c in (*needs, *assumed))).free_symbols
    if both.regime:
        names |= both.regime.moving | both.regime.parameters
    problem = Problem(first, second, signs, domain.given(*needs).about(names), both.regime, needs)
    grams = {name for name in names if isinstance(name, Gram)}
    if not grams and not any(isinstance(name, Coordinate) for name in names):
        return problem if problem.regime else problem.without_irrational_names()
    examples = (partial(_on_one_axis, problem, interpreter),)
    return replace(problem, domain=problem.domain.given(*gram_bounds(grams)), examples=examples)


def _or_infinite(side: Expr, sides: sp.Tuple) -> Expr:
    """±∞ for a series or an integral that is compared with ∞ and is shown to diverge."""
    if isinstance(side, Binder) and not side.free_symbols and {sp.oo, -sp.oo} & {*sides}:
        return value if (value := value_of(side)) in (sp.oo, -sp.oo) else side
    return side


def _in_scalars(interpreter: Interpreter) -> Domain:
    """The domain, with any inner product that is assumed written as the claim's are."""
    domain, model = interpreter.domain, interpreter.setting.model
    conditions = (
        replace(c, expr=model.scalar(c.expr)) if c.expr.has(Dot) else c for c in domain.conditions
    )
    return replace(domain, conditions=tuple(conditions))


def _on_one_axis(problem: Problem, interpreter: Interpreter) -> Problem:
    """Vectors that all lie along one axis exist in every dimension, and serve as examples."""
    model = interpreter.setting.model
    # An average is free of its named members only if it has others too.
    shared = [(pair, share) for pair, share in model.covariances.items() if len(pair) == 2]
    shares = ([share for pair, share in shared if vector in pair] for vector in model.means)
    apart = [Condition(1 - sp.Add(*each), POSITIVE) for each in shares if each]
    domain = _in_scalars(interpreter).given(*problem.needs, *apart, *model.givens())
    products = {
        gram: gram.product() for gram in problem.symbols | domain.symbols if isinstance(gram, Gram)
    }
    left, right = problem.left.xreplace(products), problem.right.xreplace(products)
    domain = replace(
        domain,
        conditions=tuple(replace(c, expr=c.expr.xreplace(products)) for c in domain.conditions),
    )
    names = sp.Tuple(*problem.symbols).xreplace(products).free_symbols
    example = replace(problem, left=left, right=right, domain=domain.about(names))
    if not model.is_random(left - right):
        return example
    # Where random sides merely touch, the claim may still hold with probability one.
    return replace(example, refutable_in=example.domain.given(Condition(example.gap, NONZERO)))


def _refuse_loose_limit(side: Node, interpreter: Interpreter, link: Link) -> None:
    """In 2 lim a + 1/n, the author may mean the limit to cover 1/n."""
    reading = interpreter.read(side, link.bindings)
    outside = reading.expr.replace(Limit, lambda *_: sp.Dummy())
    if reading.regime and reading.expr.has(Limit) and outside.has(*reading.regime.moving):
        raise ReadError(r"ambiguous: put what \lim covers in brackets", side.start)


def _orders(link: Link, left: Reading, right: Reading, interpreter: Interpreter) -> list[Problem]:
    """a + O(g) = b + O(h) says that a - b and g are both O(h)."""
    if (regime := interpreter.setting.regime) is None:
        raise ReadError(f"O(·) {NO_REGIME}", link.right.start)
    if link.relation != "=":
        raise Undecided("O(·) and o(·) are decided only in an equation")
    if interpreter.setting.model.is_random(left.expr - right.expr):
        raise Undecided("the order of a random quantity is derived only in a [perturbation]")
    if not right.expr.has(BigO):
        left, right = right, left
    (known, loose), (claimed, allowed) = without_orders(left.expr), without_orders(right.expr)
    _refuse_other_regime(regime, left.expr - right.expr, [*loose.values(), *allowed.values()])
    little = {isinstance(order, LittleO) for order in allowed}
    if len(little) > 1:
        raise Undecided("one side mixes O(·) and o(·)")
    size = (
        sp.Add(*(sp.Abs(h, evaluate=False) for h in allowed.values()))
        if len(allowed) > 1
        else sp.Add(*allowed.values())
    )
    found = []
    for small, is_little in [
        (known - claimed, False),
        *((h, isinstance(o, LittleO)) for o, h in loose.items()),
    ]:
        ratio = Reading(Limit.of(small / size, regime), left.conditions + right.conditions, regime)
        problem = _problem(
            ratio, Reading(sp.S.Zero, (), left.regime or right.regime), ZERO, interpreter
        )
        found.append(replace(problem, bounded=is_little or little == {False}, remainder=small))
    return found


def _refuse_other_regime(regime: Regime, whole: Expr, sizes: list[Expr]) -> None:
    """Whoever writes O(h²) lets h move, and in a regime that fixes h it would say nothing."""
    for part in (*(term for size in sizes for term in sp.Add.make_args(size)), whole):
        if part.free_symbols and regime.moving.isdisjoint(part.free_symbols):
            name = in_order(part.free_symbols)[0]
            raise Undecided(f"its order is about {name}, which does not move in the [regime]")


def _in_law(link: Link, interpreter: Interpreter) -> list[Problem]:
    law = link.right
    if law.kind != "call" or FUNCTIONS.get(law.name) != "N" or len(law.args) != 2:
        raise Undecided("the only limit law that is derived is N(mean, variance)")
    limit, basis = limit_in_law(interpreter, link.left, link.bindings)
    return [
        _problem(
            replace(basis, expr=derived),
            interpreter.read(printed, link.bindings),
            ZERO,
            interpreter,
        )
        for derived, printed in zip((limit.mean, limit.variance), law.args, strict=True)
    ]


def _rounded(link: Link, problem: Problem) -> Problem:
    """A number ≈ a decimal says that the decimal is the number, rounded."""
    tolerances = [_half_unit(link.right)]
    if tolerances[0] or not problem.right.is_Rational:  # in 0.998 ≈ 1, it is the 1 that is rough
        tolerances.append(_half_unit(link.left))
    is_rough = link.left.kind == "number" and "." not in link.left.text  # as in 10 ≈ 9.87
    tolerance = None if is_rough else max(filter(None, tolerances), default=None)
    taken = problem.with_limits_taken()
    varying = (taken.left - taken.right).xreplace(eliminated(taken.domain)).free_symbols
    if tolerance is None or varying:
        raise Undecided(
            f"{link.relation} states no accuracy; state an order with O(·) to have it checked"
        )
    return replace(problem, tolerance=tolerance)


def _half_unit(node: Node) -> Expr | None:
    """Half a unit in the last place of 0.25, -0.25 or 2.5 × 10^{-1}."""
    match node:
        case Node(kind="negate" | "group", args=(inner,)):
            return _half_unit(inner)
        case Node(kind="number", text=text) if "." in text:
            return sp.Rational(1, 2 * 10 ** len(text.partition(".")[2]))
        case Node(
            kind="product", args=(decimal, Node(kind="power", args=(Node(text="10"), exponent)))
        ):
            negative = exponent.kind == "negate"
            digits, unit = (exponent.args[0] if negative else exponent).text, _half_unit(decimal)
            if unit and digits.isdigit():
                return unit * built(sp.Pow, sp.S(10), sp.S(int(digits) * (-1 if negative else 1)))
    return None
