"""The integral behind every probability here, and the contours along which it is tried.

With K the cumulant generating function of Q - x, and any c > 0 at which it is finite,

    P(Q > x) = 1/(2πi) ∫ exp K(t) dt/t,        along a contour that runs upwards through c.

Imhof and Davies take c = 0, where a small tail is the difference of two halves. We take the
saddle point of the integrand for the smaller tail (the lower tail of Q is the upper tail of -Q).
Nothing cancels there, so the error is relative. With t = c(1 + s), the contour is the hyperbola

    s(u) = STRETCH · width · (i sinh u + bend · (cosh u - 1)),

where `width` is that of the peak at the saddle. The sinh turns the algebraic decay at few degrees
of freedom into an exponential one, so that the trapezoid rule in u converges geometrically.

The bend turns the oscillation of exp(-xt) into decay. It normally points the way of x, but a term
with a small weight and a large mean acts as a shift of x and can reverse that. Every contour gives
the same integral, so they are tried in turn, until one gives the same sum at two steps.

The answer sums the imaginary part of the integrand g(u). Where g oscillates too fast for the step,
two such sums can still agree by an accident of phase. So the sums of u·Re g, which is as smooth
and a quarter of a turn out of phase, must agree too.
"""

# Larger reaches further with fewer nodes, but past 2 the pole at t = 0 slows the convergence.
STRETCH = 2.0

# About tan(π/8): midway between the vertical and the diagonal, past which a Gaussian peak grows.
BEND = 0.4

# A contour on which log |exp K| climbs this far above its lowest so far bends the wrong way.
MAX_RISE = 2.0


class ConvergenceError(ArithmeticError):
    """No contour gave the probability to the promised accuracy."""


def bend_of_attempt(attempt: int, direction: float) -> float:
    """Cycle through the three contours, the likeliest first; `direction` is the sign of x."""
    return BEND * ((direction + 1 + attempt * (direction or 1)) % 3 - 1)
