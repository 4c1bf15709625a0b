"""Standard normal vectors in any dimension, at a cost that does not grow with it."""

import numpy as np

from kolmosym.simulation.monte_carlo import Array


def rotated_vectors(
    rng: np.random.Generator, size: int, count: int, dimension: int, fixed: int = 0
) -> Array:
    """`count` independent standard normal vectors, in axes chosen to make most coordinates zero.

    The first `fixed` axes stay as they are. The others turn with the sample, as in Gram–Schmidt,
    so the i-th vector has normal coordinates along the i - 1 before it and a chi length along one
    more (Bartlett's decomposition). All inner products keep their joint law.

    The shape is (vector, axis, replicate), with at most `fixed + count` axes.
    """
    axes = min(dimension, fixed + count)
    vectors = np.zeros((count, axes, size))
    for index, vector in enumerate(vectors):
        own = fixed + index
        rng.standard_normal(out=vector[:own])
        if own < axes:
            vector[own] = np.sqrt(rng.chisquare(dimension - own, size))
    return vectors
