"""Monte Carlo of any statistic, and of both discriminant rules. It uses no derived formula."""

from kolmosym.simulation.elliptical import minimax
from kolmosym.simulation.known_covariance import lda
from kolmosym.simulation.monte_carlo import Estimate, run

__all__ = ["Estimate", "lda", "minimax", "run"]
