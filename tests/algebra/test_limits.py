"""Limits where SymPy's are wrong, and random ones against the value at a very large n."""

import mpmath
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from kolmosym.algebra.domain import POSITIVE, Condition, Domain
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.field import Field
from kolmosym.algebra.functions import Phi
from kolmosym.algebra.limits import leading_term, limit
from kolmosym.algebra.regime import Regime

n, a, c, g, J = sp.symbols("n a c g J")
ALL_POSITIVE = Domain(tuple(Condition(name, POSITIVE) for name in (n, a, c, g, J)))


def test_a_square_under_a_root_does_not_hide_the_cancellation():
    expr = sp.sqrt((J**2 + 2 * J + 1) * n**2 + c * n) - (J + 1) * n
    assert sp.cancel(limit(expr, Regime(n), ALL_POSITIVE) - c / (2 * (J + 1))) == 0


def test_a_limit_that_depends_on_an_exponent_says_so():
    with pytest.raises(Undecided, match="depends on g"):
        limit((1 + n) / (1 + n**g), Regime(n), ALL_POSITIVE)


def test_a_limit_through_the_radicals_of_printed_weights_is_not_lost(judged):
    # Theorem 4.1 of Zollanvari and Genton, from its λ and ν alone; SymPy's `limit` gives 0.
    root, size = r"\sqrt{(n_0 + n_1)(4n_0n_1 + n_0 - 3n_1)}", "(n_0 + n_1)"
    define = {
        r"\lambda_i": rf"\frac{{{size} + (-1)^{{i+1}} {root}}}{{2n_0n_1}}",
        r"\nu_i": rf"\frac{{n_0n_1}}{{2{size}}} (1 + (-1)^{{i+1}} \frac{{{size}}}{{{root}}}) d^2",
        "M": r"\frac{1}{2} \sum_i \lambda_i (p + \nu_i)",
        "V": r"\frac{1}{4} \sum_i \lambda_i^2 (2p + 4\nu_i)",
    }
    tables = "[indices]\ni = [1, 2]\n[regime]\ngrows = 'p'\n"
    tables += r"limits = ['p/n_0 \to J_0', 'p/n_1 \to J_1']"
    symbols = {"n_0, n_1, p": "integer >= 2", "d, J_0, J_1": "> 0"}
    verdicts = {
        r"M = \frac{p}{2} (1/n_0 + 1/n_1) + d^2/2": "proved",
        r"\lim \Phi(-M/\sqrt{V}) = \Phi(-\sqrt{d^2 + J_0 + J_1}/2)": "proved",
        r"\lim \Phi(-M/\sqrt{V}) = 0": "refuted",
    }
    for latex, verdict in verdicts.items():
        assert judged(latex, symbols, define=define, tables=tables, seconds=2).verdict == verdict


def formula(random, depth):
    if depth == 0:
        return random.choice([n, n, 1 / n, n + a, a / n, 1 + 1 / n, sp.sqrt(n), a, sp.S(2), -n])
    x, y = formula(random, depth - 1), formula(random, random.randrange(depth))
    return random.choice(
        [
            *(x + y, x - y, x * y, x / (y + 3), x - x.xreplace({n: n + 1})),
            *(sp.sqrt(x**2 + 1) - x, sp.log(1 + x**2), sp.exp(x / (1 + x**2)), sp.exp(-(x**2))),
            *((1 + 1 / (2 + x**2)) ** y, sp.Abs(x, evaluate=False), Phi(x), sp.atan(x), sp.sin(x)),
            sp.gamma(n + a) / sp.gamma(n + 1) / n**a * x,
        ]
    )


def check(random, numeric):
    """Logarithms aside, the leading term is right to many digits at n = 10⁶⁰."""
    expr, value = formula(random, random.choice([1, 2, 2, 3])), random.choice([0.25, 1, 3])
    try:
        term = leading_term(expr, Regime(n), ALL_POSITIVE)
        end = limit(expr, Regime(n), ALL_POSITIVE)
    except Undecided:
        return False
    point = {n: 10**60, a: value}
    size = n ** sp.Rational(term.power)
    scaled, expected = (numeric(e, point, digits=1200)() for e in (expr / size, term.coefficient))
    if scaled is not None and expected is not None:
        assert abs(scaled - expected) <= 1e-5 * (1 + abs(expected)), expr
    if end.is_infinite:
        assert mpmath.sign(expected) == sp.sign(end) and term.power >= 0, expr
    elif not term.coefficient.has(n):
        assert Field(ALL_POSITIVE).is_zero(end - (term.coefficient if term.power == 0 else 0)), expr
    return True


@settings(max_examples=15)
@given(st.randoms(use_true_random=True))
def test_a_leading_term_is_the_value_far_out(numeric, random):
    check(random, numeric)
