"""Ψ as a smooth function of κ: t above 0, normal at 0, and Pearson's type II below."""

from typing import Any

import numpy as np

from kolmosym.minimax.marginal import tail_and_derivatives


def pearson(y: Any, kappa: Any) -> tuple[Any, ...]:
    """1 - Ψ(y), ψ(y) and ψ′(y), for y ≥ 0."""
    from scipy.special import betainc, poch

    light = kappa < -1e-9
    m = -2 / np.where(light, kappa, -0.1) - 2  # one coordinate of a sphere in m dimensions
    inside = (y**2 < m) & (m > 1)
    room, half = np.where(inside, 1 - y**2 / m, 1), np.where(inside, m - 1, 1) / 2
    tail = np.where(inside, betainc(half, 0.5, room), y**2 < m) / 2
    density = inside * poch(half, 0.5) / np.sqrt(np.pi * m) * room ** (half - 1)
    below = tail, density, -y * density * (m - 3) / (m * room)
    above = tail_and_derivatives(y, np.maximum(kappa, 0))
    return tuple(np.where(light, *pair) for pair in zip(below, above, strict=True))
