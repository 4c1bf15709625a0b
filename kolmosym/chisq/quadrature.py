"""The trapezoid rule along the contours of `contours`, in float64, a block of nodes at a time.

With y = ζs, a term adds -h log(1 - y) + νy/(1 - y) to K(c(1 + s)) - K(c). While y is small the
part linear in s is taken out, as in `saddle`; the choice is made anew for each block, so that the
loops over nodes have no branches.
"""

import math
from typing import Any

from kolmosym.chisq import contours
from kolmosym.chisq.compiling import compiled, inlined
from kolmosym.chisq.contours import MAX_RISE, STRETCH
from kolmosym.chisq.elementary import SERIES_RADIUS, cis, exp, log, log_remainder, reciprocal
from kolmosym.chisq.saddle import CENTRED, partial_excess

# The scratch array holds these rows, end to end: at fixed offsets, LLVM sees that none overlap.
_BLOCK = 32
_S_REAL, _S_IMAG, _COSH, _K_REAL, _K_IMAG, _G_REAL, _G_IMAG = range(0, 7 * _BLOCK, _BLOCK)
SCRATCH_SIZE = 7 * _BLOCK

# The error falls like exp(-2π·strip/step), and a bend halves the strip of analyticity.
_VERTICAL_STEP = 0.08
_BENT_STEP = 0.045
_HALVINGS = 4

# The slowest decay, at two degrees of freedom in all, ends near u = 40; |s|² overflows at 350.
_FURTHEST = 200

# The rule at twice the step must already be this near, so the sum returned is far nearer.
_TOLERANCE = 1e-12
_NEGLIGIBLE = 1e-15

_bend_of_attempt = inlined(contours.bend_of_attempt)


@compiled
def integrate(terms: Any, x: float, excess: float, c: float, width: float, scratch: Any) -> float:
    """P(Q > x)/exp K(c), or NaN if no contour converges."""
    direction = 1.0 if x > 0 else -1.0 if x < 0 else 0.0
    cutoff = math.log(_NEGLIGIBLE * width)
    up = STRETCH * width
    for attempt in range(3 * _HALVINGS):
        bend = _bend_of_attempt(attempt, direction)
        step = (_BENT_STEP if bend else _VERTICAL_STEP) / (1 << attempt // 3)
        even, odd = complex(0.0, -up / 2), 0j  # the node at the saddle counts half
        start = lowest = 0.0
        risen = ended = False
        while not (risen or ended) and start < _FURTHEST:
            reach = _place_nodes(scratch, start, step, up, bend)
            _sum_terms(scratch, terms, x, excess, c, reach)
            _evaluate(scratch, start, step, up, bend)
            for i in range(0, _BLOCK, 2):
                even += complex(scratch[_G_REAL + i], scratch[_G_IMAG + i])
                odd += complex(scratch[_G_REAL + i + 1], scratch[_G_IMAG + i + 1])
                size = scratch[_K_REAL + i + 1]
                risen, ended = not size < lowest + MAX_RISE, size < cutoff
                lowest = size if size < lowest else lowest
                if risen or ended:
                    break
            start += _BLOCK * step
        total, change = float((even + odd).imag), even - odd
        if ended and abs(change.real) + abs(change.imag) < _TOLERANCE * total:
            return total * step / math.pi
    return math.nan


@inlined
def _place_nodes(scratch: Any, start: float, step: float, up: float, bend: float) -> float:
    """Set s at u = start, start + step, ..., and return a bound on |s|."""
    for i in range(_BLOCK):
        growth = exp(start + i * step)
        decay = 1.0 / growth
        scratch[_COSH + i] = cosh = 0.5 * (growth + decay)
        scratch[_S_REAL + i] = up * bend * (cosh - 1.0)
        scratch[_S_IMAG + i] = up * 0.5 * (growth - decay)
        scratch[_K_REAL + i] = scratch[_K_IMAG + i] = 0.0
    return float(scratch[_S_IMAG + _BLOCK - 1] * math.sqrt(1.0 + bend * bend))


@inlined
def _sum_terms(scratch: Any, terms: Any, x: float, excess: float, c: float, reach: float) -> None:
    """Set K(c(1 + s)) - K(c) at each node."""
    limit = SERIES_RADIUS / reach
    slope = c * partial_excess(terms, x, excess, limit if limit < CENTRED else CENTRED)
    for j in range(len(terms)):
        zeta, h, nu = terms[j].zeta, terms[j].h, terms[j].nu
        if abs(zeta) <= limit:
            slope += terms[j].slope
            for i in range(_BLOCK):
                y = complex(zeta * scratch[_S_REAL + i], zeta * scratch[_S_IMAG + i])
                central, noncentral = log_remainder(y), y * y * reciprocal(1.0 - y)
                scratch[_K_REAL + i] += nu * noncentral.real + h * central.real
                scratch[_K_IMAG + i] += nu * noncentral.imag + h * central.imag
        else:
            for i in range(_BLOCK):
                y = complex(zeta * scratch[_S_REAL + i], zeta * scratch[_S_IMAG + i])
                central, noncentral = log(1.0 - y), y * reciprocal(1.0 - y)
                scratch[_K_REAL + i] += nu * noncentral.real - h * central.real
                scratch[_K_IMAG + i] += nu * noncentral.imag - h * central.imag
    for i in range(_BLOCK):
        scratch[_K_REAL + i] += slope * scratch[_S_REAL + i]
        scratch[_K_IMAG + i] += slope * scratch[_S_IMAG + i]


@inlined
def _evaluate(scratch: Any, start: float, step: float, up: float, bend: float) -> None:
    """Set u·Re g and Im g at each node, where g = exp(K - K(c))·s′/(1 + s)."""
    for i in range(_BLOCK):
        s = complex(scratch[_S_REAL + i], scratch[_S_IMAG + i])
        tangent = complex(bend * s.imag, up * scratch[_COSH + i])
        size = scratch[_K_REAL + i]
        modulus = exp(-700.0 if size < -700.0 else 700.0 if size > 700.0 else size)
        direction = cis(scratch[_K_IMAG + i]) * tangent * reciprocal(1.0 + s)
        scratch[_G_REAL + i] = modulus * direction.real * (start + i * step)
        scratch[_G_IMAG + i] = modulus * direction.imag
