"""Elementary functions without calls or branches, so that loops over them compile to SIMD.

The kernel spends its time here, and the C library's versions take one number at a time. Each
function is a range reduction and a Taylor series, about as good as its rounded argument allows.
The error is relative for `exp` and `log_remainder`, and absolute for the rest, which is all that
an exponent needs.
"""

import math

import numpy as np

from kolmosym.chisq.compiling import inlined, polynomial

# `log_remainder` holds within this distance of zero.
SERIES_RADIUS = 0.25

_EXP = tuple(1 / math.factorial(k) for k in range(14))
_COS = tuple((-1) ** k / math.factorial(2 * k) for k in range(11))
_SIN = tuple((-1) ** k / math.factorial(2 * k + 1) for k in range(11))
_ATAN = tuple((-1) ** k / (2 * k + 1) for k in range(20))
_ATANH = tuple(1 / (2 * k + 1) for k in range(10))
_LOG_2 = math.log(2)
_TAN_EIGHTH = math.tan(math.pi / 8)
_BITS_OF_ROOT_HALF = int(np.float64(math.sqrt(0.5)).view(np.int64))


@inlined
def reciprocal(z: complex) -> complex:
    """1/z, for 1e-150 < |z| < 1e150."""
    scale = 1.0 / (z.real * z.real + z.imag * z.imag)
    return complex(z.real * scale, -z.imag * scale)


@inlined
def exp(x: float) -> float:
    """e^x, for |x| ≤ 700."""
    k = np.rint(x * (1 / _LOG_2))
    power_of_two = np.int64((np.int64(k) + 1023) << 52).view(np.float64)
    return polynomial(x - k * _LOG_2, _EXP) * power_of_two


@inlined
def cis(angle: float) -> complex:
    """e^(i·angle), as the square of its value at half the angle."""
    turns = angle * (0.5 / math.pi)
    half = math.pi * (turns - np.rint(turns))
    root = complex(polynomial(half * half, _COS), half * polynomial(half * half, _SIN))
    return root * root


@inlined
def log(z: complex) -> complex:
    """The principal logarithm, for 1e-150 < |z| < 1e150."""
    bits = np.float64(z.real * z.real + z.imag * z.imag).view(np.int64)
    k = (bits - _BITS_OF_ROOT_HALF) >> 52
    mantissa = np.int64(bits - (k << 52)).view(np.float64)
    q = (mantissa - 1.0) / (mantissa + 1.0)
    log_modulus = k * (_LOG_2 / 2) + q * polynomial(q * q, _ATANH)

    # Measure the angle of (a, b) from the nearest of the two axes and the diagonal.
    a, b = abs(z.real), abs(z.imag)
    flat, steep = b < _TAN_EIGHTH * a, a < _TAN_EIGHTH * b
    rise = b if flat else -a if steep else b - a
    run = a if flat else b if steep else b + a
    angle = 0.0 if flat else math.pi / 2 if steep else math.pi / 4
    r = rise / run
    angle += r * polynomial(r * r, _ATAN)
    return complex(log_modulus, math.copysign(math.pi - angle if z.real < 0 else angle, z.imag))


@inlined
def log_remainder(y: complex) -> complex:
    """-log(1 - y) - y, for |y| ≤ SERIES_RADIUS, from -log(1 - y) = 2 atanh(y/(2 - y))."""
    q = y * reciprocal(2.0 - y)
    r = q * q
    series = (((r * (1 / 19) + 1 / 17) * r + 1 / 15) * r + 1 / 13) * r + 1 / 11
    series = (((series * r + 1 / 9) * r + 1 / 7) * r + 1 / 5) * r + 1 / 3
    return q * (y + (r + r) * series)
