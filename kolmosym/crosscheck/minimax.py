"""`minimax.expansion` against numerical derivatives of the rule, defined here again."""

from functools import partial
from typing import Any

import mpmath
import numpy as np
from numpy.typing import ArrayLike

from kolmosym.crosscheck.check import Check
from kolmosym.crosscheck.derivatives import numerical_terms
from kolmosym.minimax.expansion import expansion

DIGITS = 100
TOLERANCE = 1e-10
SCALARS = ("K", "Y", "Z1", "Z2", "C")
# Covariances that do not commute, means that do not sum to zero, and tails that are not normal.
EXAMPLE = ([1, -2], [2.5, 0], [[2, 0.5], [0.5, 1]], [[1, -0.75], [-0.75, 3]], 0.5)


def check_minimax() -> Check:
    error = worst_disagreement(*EXAMPLE)
    detail = f"every term in 1/n agrees to {error:.0e} (p = 2, κ = 0.5)"
    return Check("expansion", "minimax.expansion", error <= TOLERANCE, error, detail)


def worst_disagreement(
    mu1: ArrayLike, mu2: ArrayLike, sigma1: ArrayLike, sigma2: ArrayLike, kappa: float
) -> float:
    """Relative to the size of each quantity: its value, or its two terms in 1/n."""
    ours = expansion(mu1, mu2, sigma1, sigma2, kappa)
    mp = mpmath.mp.clone()
    mp.dps = DIGITS
    means, covariances = (
        [mp.matrix(np.asarray(x, dtype=float).tolist()) for x in pair]
        for pair in ((mu1, mu2), (sigma1, sigma2))
    )
    statistic = partial(_sample_rule, mp, float(ours.k), means, covariances)
    centre = np.array(list(statistic(means, covariances)), dtype=float)
    terms = list(numerical_terms(statistic, means, covariances, mp.mpf(kappa), mp))
    mean, variance = (
        np.array([list(getattr(t, what)) for t in terms], dtype=float)
        for what in ("mean", "variance")
    )
    rows: dict[str, Any] = {name: row for row, name in enumerate(SCALARS)} | {
        "B": slice(len(SCALARS), None)
    }
    values = {"K": ours.k, "Y": ours.y, "C": ours.c, "B": ours.b}
    triples: list[Any] = [
        (value, centre[rows[name]], mean[:, rows[name]]) for name, value in values.items()
    ]
    triples += [(ours.mean[name], mean[:, row], centre[row]) for name, row in rows.items()]
    triples += [(pair, variance[:, rows[name]], 0) for name, pair in ours.variance.items()]
    return max(
        float(np.abs(np.array(got) - right).max() / (np.abs(right).max() + np.abs(also).max()))
        for got, right, also in triples
    )


def _sample_rule(
    mp: Any,
    near: float,
    true_means: list[Any],
    true_covariances: list[Any],
    means: list[Any],
    covariances: list[Any],
) -> Any:
    def coefficients(k: Any) -> Any:
        return mp.lu_solve(k * covariances[0] + (1 - k) * covariances[1], means[1] - means[0])

    def spread(b: Any, covariance: Any) -> Any:
        return mp.sqrt(mp.fdot(b, covariance * b))

    def imbalance(k: Any) -> Any:
        b = coefficients(k)
        return k * spread(b, covariances[0]) / ((1 - k) * spread(b, covariances[1])) - 1

    k = mp.findroot(imbalance, (mp.mpf(near), near * (1 - mp.mpf(10) ** -12)))
    b = coefficients(k)
    c = mp.fdot(b, means[0]) + k * spread(b, covariances[0]) ** 2
    first = (c - mp.fdot(b, true_means[0])) / spread(b, true_covariances[0])
    second = (mp.fdot(b, true_means[1]) - c) / spread(b, true_covariances[1])
    return mp.matrix([k, k * spread(b, covariances[0]), first, second, c, *b])
