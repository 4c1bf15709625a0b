"""Samples and covariances as users hold them, arrays or data frames, read and checked."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from kolmosym.chisq.arguments import Array

# Of a correlation matrix. Beyond this, fewer than four digits of a solution are right.
WORST_CONDITION = 1e12
ASYMMETRY = 1e-6  # admits a matrix that was computed in float32
LARGEST = 1e150  # so that squares are finite


@dataclass(frozen=True)
class Columns:
    """Those of the table called `owner`, which other tables must share."""

    owner: str
    count: int
    names: list[Any] | None

    def label(self, index: Any) -> str:
        return f"column {self.names[index]!r}" if self.names else f"column {index}"

    def check(self, other: "Columns") -> None:
        if other.count != self.count:
            raise ValueError(
                f"the columns do not match: {self.owner} has {self.count}"
                f" and {other.owner} has {other.count}"
            )
        for mine, theirs in zip(self.names or (), other.names or (), strict=False):
            if mine != theirs:
                raise ValueError(
                    f"the columns do not match: {self.owner} has {mine!r} where {other.owner}"
                    f" has {theirs!r}; give both the same columns in the same order"
                )


def read_table(name: str, table: Any) -> tuple[Array, Columns]:
    """One row for each observation. A flat sequence is one variable."""
    values = _numbers(name, table)
    if values.ndim not in (1, 2) or values.shape[1:] == (0,):
        raise ValueError(
            f"{name} must have a row for each observation and a column for each variable,"
            f" not the shape {values.shape}"
        )
    values = values[:, None] if values.ndim == 1 else values
    names = list(table.columns) if hasattr(table, "columns") else None
    columns = Columns(name, values.shape[1], names)
    if values.size and not -LARGEST < values.min() <= values.max() < LARGEST:
        row, column = np.argwhere(~(np.abs(values) < LARGEST))[0]
        found = "NaN" if np.isnan(value := values[row, column]) else f"{value:g}"
        raise ValueError(
            f"{name} has {found} in row {row}, {columns.label(column)};"
            " every value must be present and finite"
        )
    return values, columns


def read_samples(**tables: Any) -> tuple[Array, Array, Columns]:
    (first, columns), (second, others) = (read_table(*item) for item in tables.items())
    columns.check(others)
    return first, second, others if others.names and not columns.names else columns


def check_rows(name: str, sample: Array, least: int, why: str = "") -> None:
    if len(sample) < least:
        raise ValueError(f"{name} has too few rows: {len(sample)}, where {least} are needed{why}")


def read_covariance(covariance: Any, columns: Columns) -> Array:
    """A symmetric matrix, or the diagonal of one."""
    dimensions = _numbers("covariance", covariance).ndim
    matrix, own = read_table("covariance", covariance if dimensions else [covariance])
    if dimensions < 2:
        labels = list(covariance.keys()) if hasattr(covariance, "keys") else None
        columns.check(Columns("covariance", len(matrix) if dimensions else columns.count, labels))
        return np.broadcast_to(matrix[:, 0], columns.count)
    if len(matrix) != own.count:
        raise ValueError(f"covariance must be square, not of the shape {matrix.shape}")
    columns.check(own)
    scale = np.sqrt(np.abs(np.diag(matrix)))
    if np.any(np.abs(matrix - matrix.T) > ASYMMETRY * np.outer(scale, scale)):
        raise ValueError("covariance is not symmetric")
    return matrix


def square_root(name: str, covariance: Array, columns: Columns) -> Array:
    """The lower Cholesky factor, or of a diagonal its root. Units do not make it singular."""
    from scipy.linalg.lapack import dpocon, dpotrf

    variances = covariance if covariance.ndim == 1 else np.diag(covariance)
    trouble = f"{name} is singular or not positive definite"
    for index in np.flatnonzero(variances <= 0)[:1]:
        raise ValueError(f"{trouble}: {columns.label(index)} has the variance {variances[index]:g}")
    scale: Array = np.sqrt(variances)
    if covariance.ndim == 1:
        return scale
    correlation = covariance / scale / scale[:, None]
    factor, failed_at = dpotrf(correlation, lower=True)
    norm = np.abs(correlation).sum(axis=0).max()
    if failed_at or dpocon(factor, norm, uplo="L")[0] < 1 / WORST_CONDITION:
        column = columns.label(failed_at - 1 if failed_at else np.argmin(np.diag(factor)))
        raise ValueError(f"{trouble}: {column} has no variance beyond that of the columns before")
    return np.asarray(scale[:, None] * factor)


def _numbers(name: str, table: Any) -> Array:
    try:
        values = np.ma.filled(table.astype(float), np.nan) if np.ma.isMA(table) else table
        if np.asarray(values).dtype.kind in "cmM":
            raise TypeError(f"found {np.asarray(values).dtype}")
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must be a table of real numbers, with no missing value or NaN ({error})"
        ) from None
