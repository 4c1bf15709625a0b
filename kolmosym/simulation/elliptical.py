"""The sample minimax linear rule, trained on simulated normal or multivariate t samples."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any, Unpack

import numpy as np
from scipy.special import ndtr, stdtr

from kolmosym.simulation.gaussian import rotated_vectors
from kolmosym.simulation.monte_carlo import (
    Array,
    Estimate,
    Options,
    batch_for,
    controlled,
    read_count,
    run,
)

Estimators = Callable[[Array, Array], Mapping[str, Array]]
BISECTIONS = 45


@dataclass(frozen=True)
class Drawn:
    """Samples of one population, with a replicate on the first axis."""

    mean: Array
    covariance: Array
    noise: Array  # the errors of both in standard coordinates, whose mean is 0
    rows: Array | None


@dataclass(frozen=True)
class Population:
    mean: Array
    root: Array  # of the covariance
    n: int
    df: float | None

    def draw(self, rng: np.random.Generator, size: int, raw: bool) -> Drawn:
        p, rows = len(self.mean), None
        if raw:
            points = rng.standard_normal((size, p, self.n))
            if self.df:
                points *= np.sqrt((self.df - 2) / rng.chisquare(self.df, (size, 1, self.n)))
            rows = (self.root @ points + self.mean[:, None]).mT
            mean = points.mean(axis=2)
            residuals = points - mean[..., None]
        else:
            mean = rng.standard_normal((size, p)) / np.sqrt(self.n)
            residuals = np.moveaxis(rotated_vectors(rng, size, p, self.n - 1), 2, 0)
        covariance = residuals @ residuals.mT / (self.n - 1)
        noise = np.hstack([mean, (covariance - np.eye(p))[:, *np.triu_indices(p)]])
        return Drawn(
            self.mean + mean @ self.root.T, self.root @ covariance @ self.root.T, noise, rows
        )

    def tail(self, score: Array) -> Any:
        """The chance that a projection lies so many standard deviations above its mean."""
        if self.df is None:
            return ndtr(-score)
        return stdtr(self.df, -score * np.sqrt(self.df / (self.df - 2)))

    def score(self, b: Array, c: Array) -> Any:
        return (c - b @ self.mean) / np.linalg.norm(b @ self.root, axis=1)


def minimax(
    mu1: Any,
    mu2: Any,
    sigma1: Any,
    sigma2: Any,
    *,
    n1: int,
    n2: int,
    df: float | None = None,
    estimators: Estimators | None = None,
    control: bool = False,
    **options: Unpack[Options],
) -> dict[str, Estimate]:
    """The means of the rule's "K", "Y", "Z1", "Z2", "B" and "C", and of its error rates.

    The error rates have one value for each class: "true", "plug-in" and "plug-in - true".

    df: the degrees of freedom of t populations, whose covariances are still `sigma1` and `sigma2`.
    estimators: a function of two stacks of samples, each (replicate, row, column), that returns
        more estimates of the error rates by name.
    control: use the sample moments as control variates. The means stay; their standard errors
        fall, and `variance` is then no longer that of the statistic.
    options: `replicates`, `rng`, `executor` and `progress`, as for `run`.
    """
    if df is not None and not (isinstance(df, Real) and 2 < float(df) < np.inf):
        raise ValueError(f"df must be above 2, for a covariance to exist, or None; not {df!r}")
    p = np.size(mu1)
    populations = _population(1, mu1, sigma1, n1, df, p), _population(2, mu2, sigma2, n2, df, p)
    raw = df is not None or estimators is not None
    draw = partial(_statistics, *populations, raw, estimators, control)
    return run(
        draw,
        batch=batch_for(p * (sum(each.n for each in populations) if raw else 4 * p)),
        **options,
    )


def _statistics(
    first: Population,
    second: Population,
    raw: bool,
    estimators: Estimators | None,
    control: bool,
    rng: np.random.Generator,
    size: int,
) -> dict[str, Array]:
    one, two = first.draw(rng, size, raw), second.draw(rng, size, raw)
    k, b = _rule(one, two)
    spread = np.einsum("ri,rij,rj->r", b, one.covariance, b)
    y, c = k * np.sqrt(spread), np.sum(b * one.mean, axis=1) + k * spread
    z1, z2 = first.score(b, c), -second.score(b, c)
    true = np.column_stack([first.tail(z1), second.tail(z2)])
    estimates = {"plug-in": np.broadcast_to(first.tail(y)[:, None], true.shape)}
    if estimators and one.rows is not None and two.rows is not None:
        estimates |= estimators(one.rows, two.rows)
    values = {"K": k, "Y": y, "Z1": z1, "Z2": z2, "B": b, "C": c, "true": true, **estimates}
    values |= {f"{name} - true": estimate - true for name, estimate in estimates.items()}
    if control:
        noise = np.hstack([one.noise, two.noise])
        return {name: controlled(value, noise) for name, value in values.items()}
    return values


def _rule(one: Drawn, two: Drawn) -> tuple[Array, Array]:
    """K and B, by bisection on Y₁² = Y₂² in axes where S₁ is I and S₂ is diagonal."""
    whiten = np.linalg.inv(np.linalg.cholesky(one.covariance))
    ratios, turn = np.linalg.eigh(whiten @ two.covariance @ whiten.mT)
    axes = turn.mT @ whiten
    gap = np.einsum("rij,rj->ir", axes, two.mean - one.mean, order="C")
    ratios, k = np.ascontiguousarray(ratios.T), np.full(len(ratios), 0.5)
    for step in 0.5 ** np.arange(2, BISECTIONS):
        b = gap / (k + (1 - k) * ratios)
        k -= np.copysign(step, np.sum(b**2 * (k**2 - (1 - k) ** 2 * ratios), axis=0))
    return k, np.einsum("rij,ir->rj", axes, gap / (k + (1 - k) * ratios))


def _population(j: int, mu: Any, sigma: Any, n: int, df: float | None, p: int) -> Population:
    mean, covariance = np.array(mu, float, ndmin=1), np.array(sigma, float, ndmin=2)
    if mean.shape != (p,) or covariance.shape != (p, p):
        raise ValueError(
            f"mu{j} and sigma{j} must have the shapes {(p,)} and {(p, p)},"
            f" not {mean.shape} and {covariance.shape}"
        )
    if not (np.isfinite(mean).all() and np.isfinite(covariance).all()):
        raise ValueError(f"mu{j} and sigma{j} must be finite, with no NaN")
    n = read_count(f"n{j}", n, p + 1)
    try:
        root = np.linalg.cholesky(covariance)
    except np.linalg.LinAlgError:
        raise ValueError(f"sigma{j} is singular or not positive definite") from None
    scale = np.sqrt(np.diag(covariance))
    if np.any(np.abs(covariance - covariance.T) > 1e-6 * np.outer(scale, scale)):
        raise ValueError(f"sigma{j} is not symmetric")
    return Population(mean, root, n, df)
