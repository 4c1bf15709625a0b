"""The minimax linear rule of two populations, and the coordinates in which it is simplest."""

from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kolmosym.lda.data import Columns, check_symmetric, labels, read_numbers

Floats = NDArray[np.float64]

HALVINGS = 64
# Rounding errors grow with the spread of the ratios in `eigh`, and with its root in `svd`.
EIGH_SPREAD, SVD_SPREAD = 1e5, 1e14
RANGE = 1e50  # of those ratios and of the distance, either side of 1, so that no term overflows


@dataclass(frozen=True)
class Canonical:
    """Two populations in the coordinates in which k₁Σ₁ + k₂Σ₂ = I and both are diagonal.

    The arrays hold floats or mpmath numbers. Their last axis is that of the coordinates.
    """

    ratios: Any  # the eigenvalues of Σ₂⁻¹Σ₁
    difference: Any  # μ₂ - μ₁ along those axes, where Σ₂ = I
    odds: Any  # k₁/k₂

    @property
    def weights(self) -> tuple[Any, Any]:
        return self.odds / (1 + self.odds), 1 / (1 + self.odds)

    @cached_property
    def variances(self) -> tuple[Any, Any]:
        """The diagonals of Σ₁ and Σ₂."""
        first, second = (np.asarray(weight)[..., None] for weight in self.weights)
        pooled = first * self.ratios + second
        return self.ratios / pooled, 1 / pooled

    @cached_property
    def delta(self) -> Any:
        return self.difference * self.variances[1] ** 0.5

    @property
    def y(self) -> Any:
        return self.weights[0] * self.beta(1) ** 0.5

    def beta(self, *populations: int) -> Any:
        """δᵀΣᵢΣⱼ…δ"""
        return np.sum(self._product(populations) * self.delta**2, axis=-1)

    def gamma(self, *populations: int) -> Any:
        """tr(ΣᵢΣⱼ…)"""
        return np.sum(self._product(populations), axis=-1)

    def at(self, index: tuple[int, ...], shape: tuple[int, ...]) -> "Canonical":
        """One of the pairs, once they are broadcast to `shape`."""
        along = (*shape, self.ratios.shape[-1])
        ratios, difference = (np.broadcast_to(a, along) for a in (self.ratios, self.difference))
        return Canonical(ratios[index], difference[index], np.broadcast_to(self.odds, shape)[index])

    def precisely(self, mp: Any) -> "Canonical":
        """A single pair in mpmath numbers, with its k right to their precision."""
        exactly = np.frompyfunc(mp.mpf, 1, 1)
        ratios, difference = exactly(self.ratios), exactly(self.difference)
        near, squares = mp.mpf(self.odds), (difference / max(abs(difference))) ** 2
        odds = mp.findroot(
            partial(_imbalance, ratios, squares), (near, near * (1 + 1e-14)), verify=False
        )
        return Canonical(ratios, difference, odds)

    def _product(self, populations: tuple[int, ...]) -> Any:
        return np.prod([self.variances[j - 1] for j in populations], axis=0)


@dataclass(frozen=True)
class Rule(Canonical):
    """With the way back to the caller's coordinates. Leading axes are those of the arguments."""

    axes: Floats
    centre: Floats  # (μ₁ + μ₂)/2

    def in_callers_coordinates(self, coefficients: Floats, cut_off: Any) -> tuple[Any, Any]:
        vector = (self.axes @ (coefficients * self.variances[1] ** 0.5)[..., None])[..., 0]
        return vector, cut_off + np.sum(vector * self.centre, axis=-1)


def solve_rule(mu1: ArrayLike, mu2: ArrayLike, sigma1: ArrayLike, sigma2: ArrayLike) -> Rule:
    first, second = (_finite(name, mu, 1) for name, mu in (("mu1", mu1), ("mu2", mu2)))
    spreads = {"sigma1": _finite("sigma1", sigma1, 2), "sigma2": _finite("sigma2", sigma2, 2)}
    _check_shapes(first, second, *spreads.values())
    _check_labels(mu1=mu1, mu2=mu2, sigma1=sigma1, sigma2=sigma2)
    if np.any(np.all(first == second, axis=-1)):
        raise ValueError("mu1 and mu2 are equal, so no linear rule tells the populations apart")
    lower1, lower2 = (_cholesky(name, sigma) for name, sigma in spreads.items())
    whiten = np.linalg.inv(lower2)
    with np.errstate(over="ignore"):
        root = whiten @ lower1  # of Σ₁, where Σ₂ = I
        _check_range("the ratio of the two covariances", np.sum(root**2, axis=(-2, -1)))

    def in_axes(ratios: Floats, turn: Floats) -> Rule:
        axes = whiten.mT @ turn
        difference = ((second - first)[..., None, :] @ axes)[..., 0, :]
        _check_range("the distance between the means", np.abs(difference).max(axis=-1))
        ratios = np.broadcast_to(ratios, difference.shape)
        return Rule(ratios, difference, _odds(ratios, difference), axes, (first + second) / 2)

    ratios, turn = np.linalg.eigh(root @ root.mT)
    if np.any(ratios[..., -1] > SVD_SPREAD * ratios[..., 0]):
        raise ValueError(
            "one covariance is singular to working precision beside the other: the ratio of"
            f" their variances changes by more than {SVD_SPREAD:g} with the direction"
        )
    rule = in_axes(ratios, turn)
    # A ratio far below 1/odds and its square counts as 0 in every formula, however it is rounded.
    least = np.maximum(ratios[..., 0], 1 / np.maximum(rule.odds, rule.odds**2))
    if np.all(ratios[..., -1] < EIGH_SPREAD * least):
        return rule
    turn, deviations, _ = np.linalg.svd(root)
    return in_axes(deviations[..., ::-1] ** 2, turn[..., ::-1])


def _imbalance(ratios: Any, squares: Any, odds: Any) -> Any:
    """A multiple of Y₁² - Y₂², which rises with the odds."""
    odds = np.asarray(odds)[..., None]
    return np.sum(squares * (odds**2 * ratios - 1) / (odds * ratios + 1) ** 2, axis=-1)


def _odds(ratios: Floats, difference: Floats) -> Any:
    """By bisection; each coordinate alone would put the root at 1/√ratio."""
    low, high = ratios[..., -1] ** -0.5, ratios[..., 0] ** -0.5
    squares = (difference / np.abs(difference).max(axis=-1, keepdims=True)) ** 2
    for _ in range(HALVINGS):
        middle = np.sqrt(low * high)
        too_high = _imbalance(ratios, squares, middle) > 0
        low, high = np.where(too_high, low, middle), np.where(too_high, middle, high)
    return np.sqrt(low * high)


def _finite(name: str, value: ArrayLike, axes: int) -> Floats:
    array = read_numbers(name, value)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} holds NaN or an infinity")
    return array.reshape((1,) * axes) if array.size == 1 and array.ndim < axes else array


def _check_shapes(mu1: Floats, mu2: Floats, sigma1: Floats, sigma2: Floats) -> None:
    p = mu1.shape[-1]
    shapes = f"mu1 {mu1.shape}, mu2 {mu2.shape}, sigma1 {sigma1.shape}, sigma2 {sigma2.shape}"
    error = ValueError(
        f"the shapes must be (p,) for the means and (p, p) for the covariances, not {shapes}"
    )
    if p == 0 or mu2.shape[-1] != p or not sigma1.shape[-2:] == sigma2.shape[-2:] == (p, p):
        raise error
    try:
        np.broadcast_shapes(mu1.shape[:-1], mu2.shape[:-1], sigma1.shape[:-2], sigma2.shape[:-2])
    except ValueError:
        raise error from None


def _check_labels(**arguments: Any) -> None:
    named = ((name, labels(value)) for name, value in arguments.items())
    for one, other in pairwise(Columns(name, len(names), names) for name, names in named if names):
        one.check(other)


def _check_range(what: str, sizes: Floats) -> None:
    if not np.all((sizes > 1 / RANGE) & (sizes < RANGE)):
        raise ValueError(f"{what} must be between {1 / RANGE:g} and {RANGE:g}")


def _cholesky(name: str, sigma: Floats) -> Any:
    check_symmetric(name, sigma)
    try:
        lower = np.linalg.cholesky(sigma)
    except np.linalg.LinAlgError:
        raise ValueError(f"{name} is not positive definite") from None
    deviations = np.sqrt(np.diagonal(sigma, axis1=-2, axis2=-1))
    if np.any(np.diagonal(lower, axis1=-2, axis2=-1) < 1e-7 * deviations):
        raise ValueError(f"{name} is not positive definite: it is singular to working precision")
    return lower
