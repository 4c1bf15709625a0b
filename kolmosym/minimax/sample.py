"""The moments of a sample, and what they would be without each of its rows."""

from functools import cached_property
from typing import Any

import numpy as np

from kolmosym.minimax.rule import Floats

# A row with less of its direction's scatter left to the others cannot be taken out.
LEAST_SCATTER = 1e-9


class Sample:
    """The axes are (..., row, column)."""

    def __init__(self, rows: Floats) -> None:
        self.n, self.p = rows.shape[-2:]
        # From the first row, so that a constant column has exactly no variance.
        self.residuals = rows - rows[..., :1, :]
        shift = self.residuals.mean(axis=-2, keepdims=True)
        self.residuals -= shift
        self.mean = rows[..., 0, :] + shift[..., 0, :]
        self.covariance = self.residuals.mT @ self.residuals / (self.n - 1)

    @cached_property
    def kurtosis(self) -> Any:
        """κ from Mardia's fourth moment, scaled to be unbiased for a normal sample."""
        return np.sum(self._leverages**2, axis=-1) / self._if_normal(self.n) - 1

    def kurtosis_without_each(self) -> Any:
        """In time linear in n: the other rows' third and fourth moments along the row that is
        left out are taken to be those of an elliptical law, and the rest is exact."""
        n, p, z, h = self.n, self.p, self._whitened, self._leverages
        if n < p + 3:  # with p + 1 rows, every sample has the same kurtosis
            return np.broadcast_to(self.kurtosis[..., None], h.shape)
        # Without row i, row j has the leverage h_j + share t_j² + 2 w t_j/(n - 1) - shift/(n - 1),
        # where t_j is its whitened coordinate along row i, and w² = h_i (1 - share).
        share, shift, others = n / (n - 1) * h, h / (n - 1), p - h
        linear = np.vecdot(z, np.sum(h[..., None] * z, axis=-2, keepdims=True)) - h**2
        square = np.vecdot(z @ (z.mT @ (h[..., None] * z)), z) - h**3
        removable = 1 - share > LEAST_SCATTER
        left = np.where(removable, 1 - share, 1)
        along = (square + shift * (2 * linear + shift * others)) / left
        fourth = (
            np.sum(h**2, axis=-1, keepdims=True)
            - h**2
            + (2 * n * along + 4 * linear + shift * (2 * others + 4 * left - 2 * share + shift))
            / (n - 1)
        ) / (1 - 3 * (removable * share) ** 2 / (p * (p + 2)))
        least = p**2 / (n - 1)
        kurtosis = np.clip(fourth, least, p) / self._if_normal(n - 1) - 1
        return np.where(removable, kurtosis, self.kurtosis[..., None])

    def along(self, direction: Floats) -> tuple[Any, Any, Any]:
        """The projection's deviation; and without each row, its mean's shift and its deviation."""
        n, offsets = self.n, np.vecdot(self.residuals, direction[..., None, :])
        scatter = np.sum(offsets**2, axis=-1, keepdims=True)
        left = np.maximum(scatter - n / (n - 1) * offsets**2, 0)
        return np.sqrt(scatter / (n - 1)), -offsets / (n - 1), np.sqrt(left / max(n - 2, 1))

    @cached_property
    def _whitened(self) -> Any:
        root = np.linalg.cholesky((self.n - 1) * self.covariance)
        return self.residuals @ np.linalg.inv(root).mT

    @cached_property
    def _leverages(self) -> Any:
        return np.vecdot(self._whitened, self._whitened)

    def _if_normal(self, n: int) -> Any:
        return self.p * (self.p + 2) * (n - 1) / (n * (n + 1))
