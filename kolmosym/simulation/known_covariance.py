"""Linear discriminant analysis with a known covariance, trained on simulated samples.

The rule is affine invariant, so the covariance is I and the class means are ±δ/2 on the first axis.
Errors come as two rows, one for each class, with a column for each replicate.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any, Unpack

import numpy as np
from scipy.special import ndtr

from kolmosym.simulation.gaussian import rotated_vectors
from kolmosym.simulation.monte_carlo import Array, Estimate, Options, batch_for, read_count, run

Smoothing = float | Callable[[Array], Array]
SIDES = np.array([[1.0], [-1.0]])  # of the boundary, on which each class belongs


@dataclass(frozen=True)
class Design:
    n0: int
    n1: int
    p: int
    delta: float

    @property
    def sizes(self) -> Array:
        return np.array([[self.n0], [self.n1]], dtype=np.float64)


class Rules:
    """The rules that pairs of sample means define."""

    def __init__(self, means: Array, delta: float) -> None:
        difference = means[0] - means[1]
        self.distance = np.sqrt(_dot(difference, difference))
        self.direction = difference / self.distance
        self.boundary = _dot(means[0] + means[1], self.direction) / 2
        self.delta = delta

    @classmethod
    def drawn(cls, design: Design, sizes: Array, rng: np.random.Generator, size: int) -> "Rules":
        means = rotated_vectors(rng, size, 2, design.p, fixed=1) / np.sqrt(sizes)[..., None]
        means[:, 0] += SIDES * design.delta / 2
        return cls(means, design.delta)

    def true(self) -> Any:
        return ndtr(SIDES * self.boundary - self.direction[0] * self.delta / 2)

    def plug_in(self) -> Any:
        return np.broadcast_to(ndtr(-self.distance / 2), (2, len(self.distance)))


class SampleMeans:
    """Each estimator's mean given the sample means: all that its expectation needs."""

    def __init__(self, design: Design, rng: np.random.Generator, size: int) -> None:
        self._drawn = partial(Rules.drawn, design, rng=rng, size=size)
        self.sizes, self.rules = design.sizes, self._drawn(design.sizes)

    def smoothed(self, b: Any) -> Any:
        # A point's residual is independent of the means, and has the variance 1 - 1/n.
        return ndtr(-self.rules.distance / 2 / np.hypot(b, np.sqrt(1 - 1 / self.sizes)))

    def leave_one_out(self) -> Any:
        # To the rule that the others train, the point left out is a new one.
        fewer = (self.sizes - np.eye(2)[:, [side]] for side in (0, 1))
        return np.array([self._drawn(sizes).true()[side] for side, sizes in enumerate(fewer)])


class WholeSamples:
    """Each estimator itself, from every training point."""

    def __init__(self, design: Design, rng: np.random.Generator, size: int) -> None:
        points = rotated_vectors(rng, size, design.n0 + design.n1, design.p, fixed=1)
        self.samples = points[: design.n0], points[design.n0 :]
        for side, sample in zip(SIDES, self.samples, strict=True):
            sample[:, 0] += side * design.delta / 2
        self.means = np.array([sample.mean(axis=0) for sample in self.samples])
        self.rules = Rules(self.means, design.delta)
        self.margins = [
            side * (_dot(sample, self.rules.direction) - self.rules.boundary)
            for side, sample in zip(SIDES, self.samples, strict=True)
        ]

    def smoothed(self, b: Any) -> Any:
        with np.errstate(divide="ignore"):
            return np.array([ndtr(-margins / b).mean(axis=0) for margins in self.margins])

    def leave_one_out(self) -> Any:
        errors = []
        for sample, own, other in zip(self.samples, self.means, self.means[::-1], strict=True):
            from_own, from_other = sample - own, sample - other
            # Without the point, the mean of its class is n/(n - 1) times as far from it.
            stretch = len(sample) / (len(sample) - 1)
            wrong = stretch**2 * _dot(from_own, from_own) > _dot(from_other, from_other)
            errors.append(wrong.mean(axis=0))
        return np.array(errors)


def lda(
    *,
    n0: int,
    n1: int,
    p: int,
    delta: float,
    b: Smoothing | None = None,
    prior: float | None = None,
    population: int | None = None,
    every_point: bool = False,
    **options: Unpack[Options],
) -> dict[str, Estimate]:
    """The mean of the true error and of each estimator, by the names of `lda.expected_error`.

    b: the smoothing, or a function that chooses it from an array of estimated distances.
    every_point: draw whole samples, not only their means. It is slower, and adds each estimator's
        deviation, such as "plug-in - true", whose `mean` is its bias and `rms` its RMS error.
    options: `replicates`, `rng`, `executor` and `progress`, as for `run`.
    """
    n0, n1, p = read_count("n0", n0, 2), read_count("n1", n1, 2), read_count("p", p, 1)
    _check_range("delta", delta, 1e100)
    if b is not None and not callable(b):
        _check_range("b", b, math.inf)
    if population not in (None, 0, 1):
        raise ValueError(f"population must be None, 0 or 1, not {population!r}")
    share = n0 / (n0 + n1) if population is None else 1 - population
    if prior is not None:
        _check_range("prior", prior, 1)
        if population is not None:
            raise ValueError("prior applies only to the true error of both classes together")
    design = Design(n0, n1, p, float(delta))
    draw = partial(_errors, design, b, share, share if prior is None else prior, every_point)
    numbers = (n0 + n1) * min(p, n0 + n1) if every_point else 1
    return run(draw, batch=batch_for(numbers), **options)


def _errors(
    design: Design,
    b: Smoothing | None,
    share: float,
    prior: float,
    every_point: bool,
    rng: np.random.Generator,
    size: int,
) -> dict[str, Array]:
    drawn = (WholeSamples if every_point else SampleMeans)(design, rng, size)
    by_class = {
        "resubstitution": drawn.smoothed(0.0),
        "plug-in": drawn.rules.plug_in(),
        "leave-one-out": drawn.leave_one_out(),
    }
    if b is not None:
        by_class["smoothed"] = drawn.smoothed(b(drawn.rules.distance) if callable(b) else b)
    true = mixed(drawn.rules.true(), prior)
    estimates = {name: mixed(errors, share) for name, errors in by_class.items()}
    deviations = {f"{name} - true": e - true for name, e in estimates.items() if every_point}
    return {"true": true, **estimates, **deviations}


def mixed(errors: Array, share: float) -> Any:
    return share * errors[0] + (1 - share) * errors[1]


def _dot(first: Array, second: Array) -> Any:
    return np.einsum("...ar,...ar->...r", first, second)


def _check_range(name: str, value: Any, most: float) -> None:
    if not (isinstance(value, Real) and 0 <= float(value) <= most):
        raise ValueError(f"{name} must be one number from 0 to {most:g}, not {value!r}")
