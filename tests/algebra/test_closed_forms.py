"""Closed forms of random sums, products and integrals, against adding up and quadrature."""

from itertools import product

import mpmath
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from kolmosym.algebra.domain import NONNEGATIVE, POSITIVE, Condition, Domain
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.functions import phi
from kolmosym.algebra.integrals import Integration
from kolmosym.algebra.sums import Product, Summation

n, a, p = sp.symbols("n a p")
k = sp.Dummy("k")
DOMAIN = Domain(
    (Condition(n, NONNEGATIVE), *(Condition(e, POSITIVE) for e in (a, p, 1 - p))), frozenset({n})
)
POINTS = [{n: i, a: x, p: 0.25} for i, x in product((0, 1, 2, 5), (0.5, 1, 3))]

TERMS = [k, k - 2, k + a, n - k, k**2, p**k, (-p) ** k, a**k, (1 - p) ** (n - k), (-1) ** k]
TERMS += [sp.binomial(n, k), sp.binomial(n + 1, k), sp.binomial(k + n, k), sp.binomial(n, k - 1)]
TERMS += [1 / sp.factorial(k), 1 / (k + 1), 1 / ((k + 1) * (k + 2)), sp.exp(-a * k)]
INTEGRANDS = [k, k - 1, k**2, sp.exp(-a * k), sp.exp(-k), sp.exp(-(k**2)), phi(k - a), k**a, 1 / k]
INTEGRANDS += [sp.sqrt(k**2), sp.sqrt(k), (1 - k) ** a, 1 / (1 + k**2), (1 + k) ** -3, k**-3]
INTEGRANDS += [sp.exp(-sp.Abs(k, evaluate=False)), (1 + k**2 / a) ** -(a + 2), sp.exp(-(k**3))]
ENDS = [(0, 1), (0, a), (a, 0), (-1, 1), (2, 3)]
ENDS += [(0, sp.oo), (1, sp.oo), (-sp.oo, sp.oo), (-sp.oo, -a)]


def closed(kind, body, low, high):
    try:
        return kind(body, k, low, high).closed_form(DOMAIN)
    except Undecided:
        return None


def agree(first, second):
    return first is not None and abs(first - second) <= 1e-9 * (1 + abs(second))


def check_sum(random, numeric):
    kind = random.choice([Summation, Summation, Summation, Product])
    body = sp.Mul(*random.sample(TERMS, random.randint(1, 3)))
    low = sp.S(random.choice([0, 0, 1, 2]))
    high = random.choice([n + low - 1, n + low, n, n + 1, 2 * n + low, sp.oo])
    if (form := closed(kind, body, low, high)) is None:
        return False
    for point in random.sample(POINTS, 4):
        last = 300 if high is sp.oo else high.subs(point)
        terms = list(map(numeric(body, point, k), range(low, last + 1)))
        if None not in terms and (high is not sp.oo or abs(terms[-1]) < 1e-15):
            total = (mpmath.fprod if kind is Product else mpmath.fsum)(terms)
            assert agree(numeric(form, point)(), total), (body, low, high, point)
    return True


def check_integral(random, numeric):
    body = sp.Mul(*random.sample(INTEGRANDS, random.randint(1, 3)))
    low, high = map(sp.S, random.choice(ENDS))
    if (form := closed(Integration, body, low, high)) is None:
        return False
    point = random.choice(POINTS)
    ends = [mpmath.mpf(float(end.subs(point))) for end in (low, high)]
    ends[1:1] = [0] if ends[0] * ends[1] < 0 else []
    with mpmath.workdps(25):
        total = mpmath.quad(numeric(body, point, k), ends)
    assert agree(numeric(form, point)(), total), (body, low, high, point)
    return True


@settings(max_examples=25)
@given(st.randoms(use_true_random=True))
def test_a_closed_sum_or_product_is_its_terms_put_together(numeric, random):
    check_sum(random, numeric)


@settings(max_examples=25)
@given(st.randoms(use_true_random=True))
def test_a_closed_integral_is_what_quadrature_gives(numeric, random):
    check_integral(random, numeric)
