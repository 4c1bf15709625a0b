"""The minimax linear rule of two samples, with the derived bias of order 1/n taken off."""

from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any

import numpy as np

from kolmosym.lda.data import (
    Columns,
    check_rows,
    labels,
    read_numbers,
    read_samples,
    read_table,
    square_root,
)
from kolmosym.minimax.expansion import Expansion, error_rates, expansion
from kolmosym.minimax.marginal import Marginal, tail_and_derivatives
from kolmosym.minimax.rule import Floats
from kolmosym.minimax.sample import Sample

LEAST_RATE = 1e-300


@dataclass(frozen=True, eq=False)
class Fit:
    """The sample rule puts x in class 1 if xᵀb < c, and otherwise in class 2."""

    b: Floats
    c: Any
    k: Any
    y: Any
    kappa: Any
    plug_in_error: Any  # the same for both classes
    error: Floats  # of the rule (b, c) in class 1 and in class 2, corrected for bias
    corrected_b: Floats
    corrected_c: Any
    expansion: Expansion = field(repr=False)  # at the sample's means and covariances
    columns: Columns = field(repr=False)

    def decision_function(self, x: Any, corrected: bool = False) -> Floats:
        """xᵀb - c for each row of x; with `corrected`, by the bias-corrected b and c."""
        values = read_numbers("x", x)
        one_row = values.ndim == 1 and self.columns.count > 1
        rows, columns = read_table("x", values[None] if one_row else x)
        self.columns.check(replace(columns, names=labels(x)) if one_row else columns)
        b, c = (self.corrected_b, self.corrected_c) if corrected else (self.b, self.c)
        return np.asarray(rows @ b - c)

    def predict(self, x: Any, corrected: bool = False) -> Any:
        """The class, 1 or 2, of each row of x."""
        return np.where(self.decision_function(x, corrected) < 0, 1, 2)


def fit(x1: Any, x2: Any, kappa: float | None = None, marginal: Marginal | None = None) -> Fit:
    """The linear rule that makes the larger of the two estimated error rates least.

    x1, x2: arrays or data frames, each with more rows (observations) than columns.
    kappa: the kurtosis parameter of both populations, 0 if they are normal. None estimates it.
    marginal: Ψ, a law of variance 1. By default it is the one of Pearson's system with this κ.

    >>> rule = fit([0, 1, 2], [3, 5, 7], kappa=0)
    >>> print(f"{rule.c / rule.b[0]:.4f} {rule.plug_in_error:.4f}")
    2.3333 0.0912
    """
    return fit_named({"x1": x1, "x2": x2}, kappa, marginal)


def fit_named(tables: dict[str, Any], kappa: float | None, marginal: Marginal | None) -> Fit:
    """`fit`, with the names by which errors should call the two samples."""
    if not (kappa is None or isinstance(kappa, Real)):
        raise ValueError(f"kappa must be one number or None, not {kappa!r}")
    x1, x2, columns = read_samples(**tables)
    for name, sample in zip(tables, (x1, x2), strict=True):
        check_rows(name, sample, columns.count + 1, ", or its covariance is singular")
    samples = Sample(x1), Sample(x2)
    for name, each in zip(tables, samples, strict=True):
        square_root(f"the covariance of {name}", each.covariance, columns)
    if np.array_equal(samples[0].mean, samples[1].mean):
        raise ValueError("the samples have the same mean, so no linear rule tells them apart")
    return _fitted(*samples, kappa, marginal, columns)


def fit_stacks(
    x1: Floats, x2: Floats, kappa: float | None = None, marginal: Marginal | None = None
) -> Fit:
    """`fit` on many pairs of samples at once, unchecked: the axes are (..., row, column)."""
    return _fitted(Sample(x1), Sample(x2), kappa, marginal, Columns("x1", x1.shape[-1], None))


def _fitted(
    first: Sample, second: Sample, kappa: Any, marginal: Marginal | None, columns: Columns
) -> Fit:
    n1, n2 = first.n, second.n
    psi_is_estimated = kappa is None and marginal is None
    if kappa is None:
        kappa = (n1 * first.kurtosis + n2 * second.kurtosis) / (n1 + n2)
    e = expansion(first.mean, second.mean, first.covariance, second.covariance, kappa)
    bias, variance = (
        {name: terms[0] / n1 + terms[1] / n2 for name, terms in moment.items()}
        for moment in (e.mean, e.variance)
    )
    tail, density, slope = tail_and_derivatives(e.y, e.kappa, marginal)
    centre = tail
    if psi_is_estimated:
        # In small samples and far tails the jackknife is wild; tanh keeps it below the rate itself.
        centre = tail * (1 - np.tanh(_bias_from_kappa(first, second, e) / (tail + LEAST_RATE)))
    corrections = (
        -density * (bias[z] - bias["Y"]) - slope * (variance[z] - variance["Y"]) / 2
        for z in ("Z1", "Z2")
    )
    return Fit(
        e.b,
        e.c,
        e.k,
        e.y,
        e.kappa,
        plug_in_error=np.asarray(tail)[()],
        error=np.stack(error_rates(centre, *corrections), axis=-1),
        corrected_b=e.b - bias["B"],
        corrected_c=e.c - bias["C"],
        expansion=e,
        columns=columns,
    )


def _bias_from_kappa(first: Sample, second: Sample, e: Expansion) -> Any:
    """What the noise in κ adds to 1 - Ψ(Y), by the jackknife: it rests on moments past the fourth.

    B makes Y greatest, so to first order Y follows from the samples' projections on a fixed B.
    """
    kappa, full_y, samples, bias = e.kappa[..., None], e.y[..., None], (first, second), 0.0
    tail, density, _ = tail_and_derivatives(full_y, kappa)
    projections = [sample.along(e.b) for sample in samples]
    gap = np.vecdot(e.b, second.mean - first.mean)[..., None]
    for j, (sample, sign) in enumerate(zip(samples, (-1, 1), strict=True)):
        _, shift, deviation = projections[j]
        y = np.abs(gap + sign * shift) / (deviation + projections[1 - j][0])
        change = sample.kurtosis_without_each() - sample.kurtosis[..., None]
        moved = np.maximum(kappa + change * sample.n / (first.n + second.n), -2 / (sample.p + 2))
        tails, densities, _ = tail_and_derivatives(full_y, moved)
        effects = tails - tail - (y - full_y) * (densities - density)
        bias += (sample.n - 1) * np.mean(effects, axis=-1)
    return bias
