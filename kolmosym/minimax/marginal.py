"""Ψ, the law of one standardised coordinate of an elliptical population."""

from typing import Any, Protocol

import numpy as np

# Near the end of a bounded law, ψ′ may have a pole. No expansion holds there, so it is capped.
LEAST_ROOM = 0.1


class Marginal(Protocol):
    """A symmetric law of unit variance, such as a frozen distribution of `scipy.stats`."""

    def sf(self, x: Any, /) -> Any: ...

    def pdf(self, x: Any, /) -> Any: ...


def tail_and_derivatives(y: Any, kappa: Any, marginal: Marginal | None = None) -> tuple[Any, ...]:
    """1 - Ψ(y), ψ(y) and ψ′(y), for y ≥ 0.

    By default Ψ is the law of Pearson's system with this κ: t above 0, normal at 0, beta below.
    """
    if marginal is not None:
        return _of_users_law(y, marginal)
    heavy = _of_t(y, np.maximum(kappa, 0))
    if not np.any(is_light := kappa < -1e-9):
        return heavy
    light = _of_beta(y, np.where(is_light, kappa, -0.1))
    return tuple(np.where(is_light, *pair) for pair in zip(light, heavy, strict=True))


def _of_t(y: Any, kappa: Any) -> tuple[Any, ...]:
    from scipy.special import ndtr, poch, stdtr

    is_normal = kappa < 1e-20
    df = 4 + 2 / np.where(is_normal, 1.0, kappa)
    t_density = (
        poch(df / 2, 0.5)
        / np.sqrt(np.pi * (df - 2))
        * np.exp(-(df + 1) / 2 * np.log1p(y**2 / (df - 2)))
    )
    density = np.where(is_normal, np.exp(-(y**2) / 2) / np.sqrt(2 * np.pi), t_density)
    tail = np.where(is_normal, ndtr(-y), stdtr(df, -y * np.sqrt(df / (df - 2))))
    return tail, density, -y * density * np.where(is_normal, 1.0, (df + 1) / (df - 2 + y**2))


def _of_beta(y: Any, kappa: Any) -> tuple[Any, ...]:
    from scipy.special import betainc, poch

    m = -2 / kappa - 2  # one coordinate of a sphere in m dimensions
    inside = (y**2 < m) & (m > 1)
    room, half = np.where(inside, 1 - y**2 / m, 1), np.where(inside, m - 1, 1) / 2
    tail = np.where(inside, betainc(half, 0.5, room), y**2 < m) / 2
    room = np.where(m < 5, np.maximum(room, LEAST_ROOM), room)
    density = inside * poch(half, 0.5) / np.sqrt(np.pi * m) * room ** (half - 1)
    return tail, density, -y * density * (m - 3) / (m * room)


def _of_users_law(y: Any, marginal: Marginal) -> tuple[Any, Any, Any]:
    from scipy.differentiate import derivative

    if not (hasattr(marginal, "sf") and hasattr(marginal, "pdf")):
        raise ValueError("marginal must have the methods sf and pdf, as a scipy.stats law has")
    if not np.isclose(variance := getattr(marginal, "var", lambda: 1.0)(), 1):
        raise ValueError(f"marginal must have the variance 1, not {variance:g}")
    if not np.allclose(marginal.sf(y) + marginal.sf(-y), 1):
        raise ValueError("marginal must be symmetric about 0")
    slope = derivative(marginal.pdf, y, initial_step=np.minimum(y, 0.02) / 2)
    return marginal.sf(y), marginal.pdf(y), slope.df
