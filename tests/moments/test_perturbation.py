"""The calculus on one elliptical sample, against known first-order results."""

import pytest

SAMPLE = r"""
[perturbation]
dimension = 'p'
kurtosis = '\kappa'
samples = [
  { size = 'n', mean = '\mu', covariance = '\Sigma', mean_error = 'D', covariance_error = 'V' },
]
given = ['\mu^T \Sigma^{-1} \mu = \theta']
"""
SYMBOLS = {
    "n": "integer >= 2",
    "p": "integer >= 1",
    r"\kappa": ">= 0",
    r"\theta": "> 0",
    "x": "real",
    r"\mu, D, a": "vector",
    r"\Sigma, V": "matrix",
}
DEFINE = {"S": r"\Sigma + V", "m": r"\mu + D", "T": "m^T S^{-1} m"}


@pytest.fixture
def verdict(judged):
    return lambda latex, **more: (
        judged(latex, SYMBOLS, define=DEFINE, tables=SAMPLE, **more).verdict
    )


@pytest.mark.parametrize(
    "latex",
    [
        r"E[T] = \theta + \frac{p + \theta((p + 1)(\kappa + 1) + \kappa)}{n}",
        r"\mathrm{Var}[T] = \frac{4\theta + (3\kappa + 2)\theta^2}{n}",
        r"\mathrm{Var}[\log T] = \frac{4/\theta + 3\kappa + 2}{n}",
        r"\mathrm{Var}[\operatorname{tr}(S)] = \frac{2(\kappa + 1)\operatorname{tr}(\Sigma^2)"
        r" + \kappa\operatorname{tr}(\Sigma)^2}{n}",
        r"E[S^{-1} a] = \left(1 + \frac{(p + 2)\kappa + p + 1}{n}\right)\Sigma^{-1} a",
        r"\operatorname{root}(x, x^2 = T, \sqrt{\theta}) = \sqrt{T}",
    ],
)
def test_a_true_expansion_is_proved_and_a_scaled_one_refuted(verdict, latex):
    assert verdict(latex) == "proved"
    assert (
        verdict(
            latex.replace(") = \\sqrt{T}", ") = 2\\sqrt{T}") if "root" in latex else "2" + latex
        )
        == "refuted"
    )


def test_matrices_do_not_commute(verdict):
    assert verdict(r"a^T V \Sigma \mu = a^T \Sigma V \mu") == "refuted"
    assert verdict(r"a^T V \Sigma \mu = \mu^T \Sigma V a") == "proved"


def test_an_assumption_narrows_the_claim(verdict):
    normal = r"\mathrm{Var}[T] = \frac{4\theta + 2\theta^2}{n}"
    assert (verdict(normal), verdict(normal, assume=[r"\kappa = 0"])) == ("refuted", "proved")


def test_a_factor_of_n_cannot_bring_back_what_was_dropped(verdict):
    assert verdict(r"n\mathrm{Var}[T] = 4\theta + (3\kappa + 2)\theta^2") == "undecided"
