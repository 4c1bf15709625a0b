"""Samples from elliptical populations, and what is known of their fixed vectors and matrices."""

from dataclasses import dataclass

from sympy import Expr, Symbol, Tuple

from kolmosym.algebra.domain import Domain
from kolmosym.algebra.tensors import Matrix, Vector


@dataclass(frozen=True)
class Sample:
    size: Symbol
    mean: Expr
    covariance: Expr
    mean_error: Vector
    covariance_error: Matrix


@dataclass(frozen=True)
class EllipticalModel:
    dimension: Expr
    kurtosis: Expr
    samples: tuple[Sample, ...]
    given: tuple[Expr, ...]  # each is zero, and ties inner products and traces to names
    domain: Domain

    @property
    def sizes(self) -> list[Symbol]:
        return [sample.size for sample in self.samples]

    @property
    def invariants(self) -> set[Symbol]:
        """The names that `given` defines from the populations, such as β₁₂."""
        own = Tuple(*(e for sample in self.samples for e in (sample.mean, sample.covariance)))
        return {s for s in Tuple(*self.given).free_symbols - own.free_symbols if s.is_commutative}

    @property
    def noise(self) -> dict[str, Sample]:
        return {e.name: s for s in self.samples for e in (s.mean_error, s.covariance_error)}
