"""Error rates of linear discriminant analysis with a known covariance."""

from kolmosym.lda.estimate import estimate_error, estimated_smoothing
from kolmosym.lda.expected import expected_error
from kolmosym.lda.smoothing import optimal_smoothing

__all__ = ["estimate_error", "estimated_smoothing", "expected_error", "optimal_smoothing"]
