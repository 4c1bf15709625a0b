import mpmath
import numpy as np
import pytest
import sympy as sp

from kolmosym.algebra.domain import POSITIVE, Condition, Domain
from kolmosym.algebra.functions import Phi
from kolmosym.codegen import nodes, stabilise
from kolmosym.codegen.nodes import Choose, Expm1, Log1p, PhiSpan
from kolmosym.codegen.rewrites import Rewrites
from kolmosym.codegen.rounding import estimate, values_of

x, y = sp.symbols("x y")
POSITIVE_Y = Domain((Condition(y, POSITIVE),))
mp = mpmath.mp.clone()
mp.dps = 80


@pytest.mark.parametrize(
    ("old", "new", "equal"),
    [
        (sp.exp(x) - 1, Expm1(x), True),
        (sp.exp(x) - 1, Expm1(-x), False),
        (sp.log(1 + y), Log1p(y), True),
        (sp.log(2 + y), Log1p(y), False),
        (sp.sqrt(x**2), Choose(x, x, -x), True),
        (sp.sqrt(x**2), Choose(x, -x, x), False),
        (sp.sqrt(x**2), Choose(x - 1, x, -x), False),
        (Phi(x + y) - Phi(x), PhiSpan(x + y, x, y), True),
        (Phi(x + y) - Phi(x), PhiSpan(x + y, x, 2 * y), False),
    ],
)
def test_proof(old, new, equal):
    assert stabilise.is_equal(old, new, POSITIVE_Y) is equal


def test_a_wrong_rewrite_is_never_taken(monkeypatch):
    monkeypatch.setattr(Rewrites, "rules", lambda *_: [("a guess", [1 / (2 * sp.sqrt(y))])])
    formula = sp.sqrt(y + 2) - sp.sqrt(y + 1)
    assert stabilise.stabilised.__wrapped__(formula, (y,), POSITIVE_Y, False) == (formula, [])


def test_a_stable_formula_is_left_alone():
    formula = sp.sqrt(x**2 + y) + y
    assert stabilise.stabilised(formula, (x, y), POSITIVE_Y) == (formula, [])


def test_estimate_blames_cancellation_but_not_conditioning():
    columns = {x: np.array([1 + 1e-9, 1e8])}
    root = sp.sqrt(x**2 + 1) - x
    assert (estimate(root, columns, frozenset()).excess > 0).tolist() == [False, True]
    assert estimate(root, columns, frozenset()).suspects == [root]
    assert estimate(x**2 - 1, columns, frozenset()).loss == 0


def test_estimate_sees_the_rounding_of_what_a_helper_is_passed():
    shifted = nodes.CentralQuantile(x - sp.S.Half)
    assert estimate(shifted, {x: np.array([1e-9])}, frozenset()).loss > 10


def test_a_gain_is_not_paid_for_elsewhere(monkeypatch):
    """The conjugate alone mends most points, and ruins those with x < 0."""
    root = sp.sqrt(x**2 + 1)
    monkeypatch.setattr(Rewrites, "rules", lambda *_: [("one-sided", [1 / (root + x)])])
    wide = Domain((Condition(x + 10**4, POSITIVE),))
    assert stabilise.stabilised.__wrapped__(root - x, (x,), wide, False) == (root - x, [])


# Each series at the edge of its use, where what is cut off is largest.
@pytest.mark.parametrize(
    ("kind", "exact", "points"),
    [
        (nodes.Log1pTail, lambda a: mp.log1p(a) - a, [(0.2499,), (-0.2499,), (0.25,)]),
        (nodes.ExpTail, lambda a: mp.expm1(a) - a, [(0.2499,), (-0.2499,), (0.25,)]),
        (nodes.Mills, lambda a: mp.ncdf(-a) / mp.npdf(a), [(2,), (1.99,), (1e9,)]),
        (
            nodes.ExpCubicTail,
            lambda a: mp.expm1(a) - a - a * a / 2,
            [(0.4999,), (-0.4999,), (0.5,)],
        ),
        (
            nodes.LogKernel,
            lambda k, a: k * mp.log(a) - a - mp.loggamma(k),
            [(10, 10), (9, 2), (1e9, 1e9 + 1e4), (50, 1e-9)],
        ),
        (nodes.LogPhi, lambda a: mp.log(mp.ncdf(a)), [(-1e-9,), (-50,), (5,)]),
        (nodes.CentralQuantile, lambda a: mp.sqrt(2) * mp.erfinv(2 * a), [(0.00999,), (0.01,)]),
        (
            PhiSpan,
            lambda a, b, _: mp.ncdf(a) - mp.ncdf(b),
            [(0.24, -0.24, 0.48), (6.0625, 5.953125, 0.109375)],
        ),
        (
            nodes.LogRising,
            lambda a, d: mp.loggamma(a + d) - mp.loggamma(a),
            [(10, 0.5), (1e9, 0.5), (15, -5)],
        ),
    ],
)
def test_composite_methods(kind, exact, points):
    names = sp.symbols(nodes.COMPOSITES[kind].parameters, seq=True)
    method = nodes.spelled_out(kind(*names))
    computed = values_of(method, dict(zip(names, np.array(points, float).T, strict=True)))[method]
    expected = [float(exact(*map(mp.mpf, point))) for point in points]
    np.testing.assert_allclose(computed, expected, rtol=2e-14)
