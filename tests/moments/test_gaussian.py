"""Statistics that no bundled paper has, against textbook moments."""

import pytest

VECTORS = r"""
[regime]
grows = 'n'
limits = ['p/n \to \gamma']
[gaussian]
dimension = 'p'
covariance = '\sigma^2'
given = ['\mu^T \mu = m^2']
[random]
'\bar X' = { mean = '\mu', average_of = 'n', including = ['X'] }
'X' = { mean = '\mu' }
'Y' = { mean = '0' }
'Q' = { chi_square = 'p', noncentrality = 'm' }
"""
SYMBOLS = {"n": "integer >= 2", "p": "integer >= 1", r"m, \sigma, \gamma": "> 0", r"\mu": "vector"}


@pytest.mark.parametrize(
    "latex",
    [
        r"E(\|\bar X\|^2) = m^2 + p\sigma^2/n",
        r"\mathrm{Var}(\bar X^T \bar X) = 2p\sigma^4/n^2 + 4\sigma^2 m^2/n",
        r"E[(X - \bar X)^T (X - \bar X)] = p\sigma^2 (n - 1)/n",
        r"\mathrm{Cov}(X^T X, \bar X^T \bar X) = 2p\sigma^4/n^2 + 4\sigma^2 m^2/n",
        r"\mathrm{Var}(X^T Y + \bar X^T \bar X) = p\sigma^4 + \sigma^2 m^2"
        r" + 2p\sigma^4/n^2 + 4\sigma^2 m^2/n",
        r"\operatorname{cumulant}(Q, 4) = 48(p + 4m)",
        r"\operatorname{cumulant}(X^T Y, 3) = 0",
        r"E[Q^2] = (p + m)^2 + 2(p + 2m)",
        r"E[Q X^T X] = (p + m)(m^2 + p\sigma^2)",
        r"P(\mu^T \bar X < 0) = \Phi(-m\sqrt{n}/\sigma)",
        r"P(X^T Y > 0) = P(X^T Y < 0)",
        r"\lim P(\bar X^T \bar X > m^2 + p\sigma^2/n) = \frac{1}{2}",
        r"\lim P(\bar X^T \bar X < m^2) = 0",
    ],
)
def test_a_true_moment_is_proved_and_a_shifted_one_refuted(judged, latex):
    assert judged(latex, SYMBOLS, tables=VECTORS).verdict == "proved"
    assert judged(latex + " + 0.01", SYMBOLS, tables=VECTORS, seconds=1).verdict == "refuted"


def test_a_probability_is_expanded_from_its_cumulants(judged):
    # The median of χ² lies 2/3 below its mean.
    tables = "[regime]\ngrows = 'p'\n[random]\n'Q' = { chi_square = 'p' }"
    latex = r"P(Q < p) = \frac{1}{2} + \frac{1}{%d\sqrt{\pi p}} + O(p^{-3/2})"
    verdicts = [judged(latex % c, {"p": "integer >= 1"}, tables=tables).verdict for c in (3, 2)]
    assert verdicts == ["proved", "refuted"]


def test_a_weight_that_does_not_vanish_is_named_as_the_failing_condition(judged):
    tables = "[regime]\ngrows = 'n'\n[random]\n'Q' = { chi_square = '3' }"
    finding = judged(r"Q \xrightarrow{D} N(3, 6)", {"n": "integer >= 1"}, tables=tables)
    assert finding.verdict == "undecided"
    assert "each λ tends to 0" in finding.reason


def test_a_name_that_is_not_random_is_not_taken_for_a_constant(judged):
    assert judged("E(x) = m", {"x, m": "real"}).verdict == "undecided"
