"""Reading and checking arguments, for float64 and for exact arithmetic."""

import math
import sys
from collections.abc import Callable
from fractions import Fraction
from numbers import Integral, Rational
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# A float stands only for NaN or an infinity.
Exact = Fraction | float

# The digits to ask for when the answer is to be rounded to float64.
FLOAT_DIGITS = 15


def check_digits(digits: int | None) -> None:
    if digits is None:
        return
    if isinstance(digits, bool) or not isinstance(digits, Integral) or digits < 1:
        raise ValueError(f"digits must be a positive integer or None, not {digits!r}")


def exact(value: Any) -> Exact:
    """The value of an integer, string, fraction, float or mpmath number, without rounding."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if hasattr(value, "_mpf_"):
        negative, mantissa, exponent, _ = value._mpf_
        if not mantissa and exponent:
            return float(value)
        return (-1 if negative else 1) * int(mantissa) * Fraction(2) ** int(exponent)
    if not (isinstance(value, str) or hasattr(value, "as_integer_ratio")):
        raise TypeError(f"found {value!r:.40}")
    try:
        return Fraction(value) if isinstance(value, str) else Fraction(*value.as_integer_ratio())
    except (ValueError, OverflowError):
        return float(value)


def read(
    name: str, value: Any, *, exactly: bool, minimum: float = -math.inf, finite: bool = True
) -> Array:
    """An array of real numbers within their domain. NaN is let through.

    A numeric array is neither copied nor converted, so that large inputs cost no memory.
    """
    try:
        array = (_exact_array if exactly else _lossless_array)(unmasked(value))
    except (TypeError, ValueError, ArithmeticError) as error:
        raise ValueError(f"{name} must hold real numbers ({error})") from None
    for extreme in _extremes(array) if finite else ():
        if extreme < minimum:
            raise ValueError(f"{name} must be at least {minimum}, not {extreme}")
        if abs(extreme) == math.inf:
            raise ValueError(f"{name} must be finite, not {extreme}")
    return array


def unmasked(value: Any) -> Any:
    """NumPy would read the number under a mask; here a masked entry is NaN."""
    return np.where(value.mask, np.nan, value.data) if np.ma.isMA(value) else value


def common_shape(**shapes: tuple[int, ...]) -> tuple[int, ...]:
    if len(distinct := set(shapes.values()) - {()}) <= 1:
        return distinct.pop() if distinct else ()
    try:
        return np.broadcast_shapes(*shapes.values())
    except ValueError:
        listed = ", ".join(f"{name} {shape}" for name, shape in shapes.items())
        raise ValueError(f"these shapes do not broadcast: {listed}") from None


def spread(array: Array, shape: tuple[int, ...]) -> Array:
    """A broadcast view. NumPy takes microseconds over one, even when there is nothing to do."""
    return array if array.shape == shape else np.broadcast_to(array, shape)


def fit_float64(*arrays: Array) -> bool:
    """Whether float64 holds these results of `read` without rounding."""
    return all(array.dtype != object for array in arrays)


def at_each_point(
    function: Callable[..., Any], digits: int | None, shape: tuple[int, ...], *arrays: Array
) -> Any:
    """Map a many-digit function over the leading axes. Without `digits`, round it to float64."""
    result = np.empty(shape, dtype=object if digits else np.float64)
    for index in np.ndindex(shape):
        value = function(*(array[index] for array in arrays), digits=int(digits or FLOAT_DIGITS))
        result[index] = value if digits else float(value)
    return result[()]


def _exact_array(value: Any) -> Array:
    array = np.asarray(value, dtype=object)
    return np.array([exact(item) for item in array.flat], dtype=object).reshape(array.shape)


def _lossless_array(value: Any) -> Array:
    """A numeric array if float64 holds every value, and otherwise an array of fractions.

    Rounding is not harmless: at df = 10²⁰ + 1, the nearest float64 has another tenth digit.
    """
    array = np.asarray(value)
    kind, typed = array.dtype.kind, hasattr(value, "dtype") or isinstance(value, float)
    if kind in "biuf" and array.itemsize <= 8:
        if (typed and kind == "f") or not any(abs(v) >= 2**53 for v in _extremes(array)):
            return array
        if typed and all(float(item) == int(item) for item in array.flat):
            return array
    array = _exact_array(value)
    lossless = all(_is_float(item) for item in array.flat)
    return array.astype(np.float64) if lossless else array


def _is_float(value: Exact) -> bool:
    return isinstance(value, float) or (abs(value) <= sys.float_info.max and float(value) == value)


def _extremes(array: Array) -> list[Any]:
    """Some of the values, the least and the greatest among them."""
    if array.dtype == object or array.size <= 16:
        return array.ravel().tolist()
    return [np.fmin.reduce(array, axis=None).item(), np.fmax.reduce(array, axis=None).item()]
