"""Samples and covariances as users hold them, arrays or data frames, read and checked."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from kolmosym.chisq.arguments import Array, unmasked

# Of a correlation matrix. Beyond this, fewer than four digits of a solution are right.
WORST_CONDITION = 1e12
ASYMMETRY = 1e-6  # admits a matrix that was computed in float32
LARGEST = 1e150  # so that squares are finite
LEAST_VARIANCE = 1e-300  # below this, squares have lost digits to underflow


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
    values = read_numbers(name, table)
    if values.ndim not in (1, 2) or values.shape[1:] == (0,):
        raise ValueError(
            f"{name} must have a row for each observation and a column for each variable,"
            f" not the shape {values.shape}"
        )
    values = values[:, None] if values.ndim == 1 else values
    columns = Columns(name, values.shape[1], labels(table) if np.ndim(table) == 2 else None)
    if values.size and not -LARGEST < values.min() <= values.max() < LARGEST:
        row, column = np.argwhere(~(np.abs(values) < LARGEST))[0]
        found = "NaN" if np.isnan(value := values[row, column]) else f"{value:g}"
        rule = f"below {LARGEST:g} in size" if np.isfinite(value) else "present and finite"
        raise ValueError(
            f"{name} has {found} in row {row}, {columns.label(column)}; every value must be {rule}"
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
    dimensions = read_numbers("covariance", covariance).ndim
    matrix, own = read_table("covariance", covariance if dimensions else [covariance])
    if dimensions < 2:
        count = len(matrix) if dimensions else columns.count
        columns.check(Columns("covariance", count, labels(covariance)))
        return np.broadcast_to(matrix[:, 0], columns.count)
    if len(matrix) != own.count:
        raise ValueError(f"covariance must be square, not of the shape {matrix.shape}")
    columns.check(own)
    check_symmetric("covariance", matrix)
    return matrix


def check_symmetric(name: str, matrices: Array) -> None:
    scale = np.sqrt(np.abs(np.diagonal(matrices, axis1=-2, axis2=-1)))
    if np.any(np.abs(matrices - matrices.mT) > ASYMMETRY * scale[..., None] * scale[..., None, :]):
        raise ValueError(f"{name} is not symmetric")


def square_root(name: str, covariance: Array, columns: Columns) -> Array:
    """The lower Cholesky factor, or of a diagonal its root. Units do not make it singular."""
    from scipy.linalg.lapack import dpocon, dpotrf

    variances = covariance if covariance.ndim == 1 else np.diag(covariance)
    trouble = f"{name} is singular or not positive definite"
    for index in np.flatnonzero(variances < LEAST_VARIANCE)[:1]:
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


def labels(table: Any) -> list[Any] | None:
    """The names along the last axis of a data frame or a series."""
    if hasattr(table, "columns"):
        return list(table.columns)
    return list(table.keys()) if hasattr(table, "keys") else None


def read_numbers(name: str, table: Any) -> Array:
    """In float64, with NaN for what is masked."""
    try:
        values = np.asarray(unmasked(table))
        if values.dtype.kind in "cmM":
            raise TypeError(f"found {values.dtype}")
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be an array of real numbers ({error})") from None
    try:
        return values.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(_first_fault(name, values, labels(table))) from None


def _first_fault(name: str, values: Array, names: list[Any] | None) -> str:
    rule = "real numbers, with no missing value or NaN"
    for index, value in np.ndenumerate(values.astype(object)) if values.ndim in (1, 2) else ():
        try:
            float(value)
        except (TypeError, ValueError, OverflowError):
            column = f", {Columns(name, 0, names).label(index[1])}" if index[1:] else ""
            return f"{name} has {value!r:.40} in row {index[0]}{column}; it must hold {rule}"
    return f"{name} must be a dense array or a data frame of {rule}"
