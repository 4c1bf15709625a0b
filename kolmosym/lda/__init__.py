"""Error rates of linear discriminant analysis with a known covariance."""

from kolmosym.lda.expected import expected_error
from kolmosym.lda.smoothing import optimal_smoothing

__all__ = ["expected_error", "optimal_smoothing"]
