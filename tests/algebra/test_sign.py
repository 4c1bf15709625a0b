"""Equality and sign: where SymPy guesses, and on random domains against a grid of points."""

from itertools import product

import mpmath
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from kolmosym.algebra.domain import ANY, POSITIVE, RELATIONS, ZERO, Condition, Domain
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.field import Field, signs_over

x, y, n, J, K = sp.symbols("x y n J K")
GRID = list(
    product([-3, -1, -0.5, 0, 0.25, 1, 1.5, 2, 7], [-2, -1, 0, 0.5, 1, 4], [-2, -1, 0, 1, 2, 5])
)


@pytest.mark.parametrize(
    ("root", "value"),
    [
        (sp.sqrt(J**2 + 2 * J * K + K**2), J + K),
        (sp.sqrt(J + K + 2 * sp.sqrt(J * K)), sp.sqrt(J) + sp.sqrt(K)),
    ],
)
def test_a_root_is_taken_where_the_signs_are_known_and_only_there(root, value):
    positive = Domain((Condition(J, POSITIVE), Condition(K, POSITIVE)))
    assert Field(positive).is_zero(root - value)
    assert not Field(positive).is_zero(root + value)
    assert not Field(Domain()).is_zero(sp.sqrt(J**2 + 2 * J * K + K**2) - J - K)


def polynomial(random, degree):
    factors = [1, x, y, n, x, y, sp.sqrt(x**2 + y**2), sp.exp(x), sp.log(1 + y**2), sp.floor(x)]
    factors = factors[: random.choice([4, 4, 4, 4, 7, 10])]
    terms = (
        random.choice([-2, -1, 1, 1, 2]) * sp.Mul(*random.choices(factors, k=degree))
        for _ in range(random.randint(1, 3))
    )
    return sp.Add(*terms, random.choice([-1, 0, 0, 1]))


def check(random, numeric):
    relations = [*RELATIONS.values(), POSITIVE, POSITIVE]
    conditions = [
        Condition(polynomial(random, random.choice([1, 1, 2])), random.choice(relations))
        for _ in range(random.randint(1, 3))
    ]
    expr = random.choice(conditions).expr * polynomial(random, 1) + random.choice(conditions).expr
    expr = random.choice([expr, expr, polynomial(random, 2)])
    try:
        signs = signs_over(expr, Domain(tuple(conditions), frozenset({n})))
    except Undecided:
        return False
    if signs == ANY:
        return False

    def sign_of(expr):
        function = numeric(expr, {}, x, y, n)
        return lambda point: int(mpmath.sign(mpmath.chop(function(*point), 1e-20)))

    inside = GRID
    for condition in conditions:
        sign = sign_of(condition.expr)
        inside = [point for point in inside if sign(point) in condition.signs]
    assert set(map(sign_of(expr), inside)) <= signs, (expr, conditions)
    return bool(inside) and signs != ZERO


@settings(max_examples=25)
@given(st.randoms(use_true_random=True))
def test_the_signs_that_are_proved_hold_every_sign_that_is_seen(numeric, random):
    check(random, numeric)
