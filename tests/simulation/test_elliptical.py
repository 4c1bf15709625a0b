import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.stats import multivariate_t

from kolmosym import simulation

MU = np.array([0.0, 1]), np.array([1.5, 0])
SIGMA = np.array([[1, 0.3], [0.3, 0.5]]), np.array([[4, -1], [-1, 2.0]])


def simulated(**options):
    return simulation.minimax(*MU, *SIGMA, **{"n1": 8, "n2": 12, "rng": 0} | options)


def by_definition(x1, x2):
    s1, s2 = np.cov(x1.T), np.cov(x2.T)

    def b(k):
        return np.linalg.solve(k * s1 + (1 - k) * s2, x2.mean(0) - x1.mean(0))

    k = brentq(lambda k: k**2 * b(k) @ s1 @ b(k) - (1 - k) ** 2 * b(k) @ s2 @ b(k), 0, 1)
    return k, b(k), b(k) @ x1.mean(0) + k * b(k) @ s1 @ b(k)


def test_the_rule_is_its_definition_and_its_error_that_on_new_t_points():
    rules = []

    def keep(x1, x2):
        rules.extend(map(by_definition, x1, x2))
        return {}

    found = simulated(df=5, estimators=keep, replicates=5)
    for name, values in zip("KBC", zip(*rules, strict=True), strict=True):
        assert found[name].mean == pytest.approx(np.mean(values, axis=0))
    new1, new2 = (
        multivariate_t(mu, sigma * 3 / 5, df=5, seed=1).rvs(200_000)
        for mu, sigma in zip(MU, SIGMA, strict=True)
    )
    errors = [(np.mean(new1 @ b >= c), np.mean(new2 @ b < c)) for _, b, c in rules]
    assert found["true"].mean == pytest.approx(np.mean(errors, axis=0), abs=0.003)


def test_t_samples_have_the_covariance_and_the_kurtosis_asked_for():
    def moments(x1, x2):
        centred = x2 - MU[1]
        return {"second": np.mean(centred**2, axis=1), "fourth": np.mean(centred**4, axis=1)}

    found = simulated(df=14, estimators=moments, replicates=20_000)
    assert np.all(abs(found["second"].score(np.diag(SIGMA[1]))) < 4)
    assert np.all(abs(found["fourth"].score(3 * (1 + 2 / 10) * np.diag(SIGMA[1]) ** 2)) < 4)


@pytest.mark.parametrize("options", [{"estimators": lambda x1, x2: {}}, {"control": True}])
def test_raw_samples_and_control_variates_leave_the_means(options):
    plain, other = simulated(replicates=30_000), simulated(replicates=30_000, rng=1, **options)
    for name, estimate in plain.items():
        spread = np.hypot(estimate.standard_error, other[name].standard_error)
        assert np.all(abs(estimate.mean - other[name].mean) < 4 * spread)


def test_control_variates_resolve_the_coefficient_of_one_over_n():
    # In one dimension K = s₂/(s₁ + s₂); at σ = 1 and 2 its bias is 5/(54 n₁) + O(1/n₂).
    found = simulation.minimax(
        -0.5, 2, 1, 4, n1=2000, n2=10**9, control=True, replicates=20_000, rng=0
    )["K"]
    assert 2000 * found.standard_error < 0.001
    assert abs(found.score(2 / 3 + 5 / 54 / 2000)) < 4


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"n2": 2}, "n2 must be a whole number of at least 3"),
        ({"df": 2}, "df must be above 2"),
        ({"mu2": [1, 2, 3]}, "shapes"),
        ({"mu1": [0, np.nan]}, "NaN"),
        ({"sigma2": np.ones((2, 2))}, "sigma2 is singular"),
        ({"sigma1": [[1, 0.5], [0, 1]]}, "not symmetric"),
    ],
)
def test_bad_input_names_its_cause(change, message):
    given = dict(zip(("mu1", "mu2", "sigma1", "sigma2"), MU + SIGMA, strict=True))
    with pytest.raises(ValueError, match=message):
        simulation.minimax(**given | {"n1": 8, "n2": 12} | change)
