"""The 1/n terms of any statistic of sample means and covariances, by numerical differentiation.

For a statistic T, E[T] - T is half the sum of its second derivatives along independent
directions of the noise, and Var[T] the sum of its squared first derivatives. No algebra is used.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

Statistic = Callable[[list[Any], list[Any]], Any]  # means, covariances -> a column of values


@dataclass(frozen=True)
class Terms:
    """For one sample: the coefficients of 1/n in the mean and the variance of each value."""

    mean: Any
    variance: Any


def numerical_terms(
    statistic: Statistic, means: list[Any], covariances: list[Any], kappa: Any, mp: Any
) -> Iterator[Terms]:
    step = mp.mpf(10) ** (-mp.dps // 4)
    centre = statistic(means, covariances)
    for sample, covariance in enumerate(covariances):
        mean = variance = mp.zeros(len(centre), 1)
        for weight, shift, stretch in _directions(covariance, kappa, mp):
            values = []
            for size in (step, -step):
                moved = list(means), list(covariances)
                moved[0][sample] = means[sample] + size * shift
                moved[1][sample] = covariance + size * stretch
                values.append(statistic(*moved))
            mean = mean + weight * (values[0] - 2 * centre + values[1]) / (2 * step**2)
            variance = variance + weight * ((values[0] - values[1]) / (2 * step)).apply(
                lambda x: x**2
            )
        yield Terms(mean, variance)


def _directions(covariance: Any, kappa: Any, mp: Any) -> Iterator[tuple[Any, Any, Any]]:
    """Uncorrelated directions of the mean and the covariance, each with n times its variance.

    In whitened coordinates, n Var(S_aa) = 2(κ + 1) + κ, n Var(S_ab) = κ + 1, n Cov(S_aa, S_bb) = κ.
    """
    size, root = covariance.rows, mp.cholesky(covariance)
    columns, still, steady = (
        [root.column(a) for a in range(size)],
        mp.zeros(size, 1),
        mp.zeros(size),
    )
    yield kappa, still, covariance
    for a, first in enumerate(columns):
        yield 1, first, steady
        yield 2 * (kappa + 1), still, first * first.T
        for second in columns[:a]:
            yield kappa + 1, still, first * second.T + second * first.T
