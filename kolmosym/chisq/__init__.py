"""Weighted sums of independent noncentral chi-squares, Q = Σ w_j χ²(df_j, nc_j).

Both tails keep their relative accuracy, in float64 or to any number of digits.
"""

from kolmosym.chisq.contours import ConvergenceError
from kolmosym.chisq.distribution import cdf, logcdf, logsf, sf

__all__ = ["ConvergenceError", "cdf", "logcdf", "logsf", "sf"]
