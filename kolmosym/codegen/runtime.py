"""The fixed text that emitted files carry, so that they stand alone."""

NUMPY_IMPORTS = """\
# mypy: no-warn-return-any
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
{special}
Floats = NDArray[np.float64]
"""

NUMPY = '''\
@np.errstate(all="ignore")
def _evaluate(formula: Callable[..., Any], *arguments: ArrayLike) -> Any:
    """Apply a formula in float64; to large arrays, in blocks that stay in the cache."""
    block, largest, arrays = 8192, 0, []
    for argument in arguments:
        array = np.asarray(argument, dtype=np.float64)
        largest = max(largest, array.size)
        arrays.append(array[()])
    if largest <= block:
        return formula(*arrays)
    shape = np.broadcast_shapes(*(array.shape for array in arrays))
    flat = [np.broadcast_to(a, shape).reshape(-1) if a.ndim else a for a in arrays]
    results: list[Floats] = []
    for start in range(0, np.prod(shape), block):
        part = slice(start, start + block)
        values = formula(*(a[part] if a.ndim else a for a in flat))
        outputs = values if isinstance(values, tuple) else (values,)
        results = results or [np.empty(shape) for _ in outputs]
        for result, output in zip(results, outputs, strict=True):
            result.reshape(-1)[part] = output
    return tuple(results) if isinstance(values, tuple) else results[0]
'''

NUMPY_GUARDS = '''

def _only(inside: Any, value: Any) -> Any:
    """The value inside the domain, and NaN outside it."""
    if inside is np.True_:
        return np.float64(value)
    return np.where(inside, value, np.nan)[()]
'''

NUMPY_WHOLE = """

def _is_whole(x: Floats) -> Any:
    return x - np.floor(x) == 0
"""

NUMPY_HERMITE = '''\
def _hermite_mean(a: Any, v: Any) -> Any:
    """The mean of exp(-a s - v s^2/2) over |s| < 1, by Hermite's series."""
    odd, even, total = 0.0, 1.0, 1.0
    for k in range(2, 16, 2):
        odd = (a * even - v * odd) / (k - 1)
        even = (a * odd - v * even) / k
        total = total + even / (k + 1)
    return total
'''

NUMPY_MILLS = '''\
def _mills(x: Any) -> Any:
    """Mills' ratio."""
    return np.sqrt(np.pi / 2) * special.erfcx(x / np.sqrt(2))
'''

NUMPY_MILLS_TAIL = '''\
def _mills_tail(x: Any) -> Any:
    """The continued fraction 2/(x + 3/(x + ...)), for x >= 2."""
    tail = 0.0
    for k in range(110, 1, -1):
        tail = k / (x + tail)
    return tail
'''

MPMATH_IMPORTS = """\
from typing import Any

import mpmath
"""

MPMATH_QUANTILE = '''\
def _normal_quantile(p: Any, mp: Any) -> Any:
    """In the tails by Newton's method, since 2p - 1 has lost the digits of p there."""
    if p > 0.5:
        return -_normal_quantile(1 - p, mp)
    if p > 1e-6:
        return mp.sqrt(2) * mp.erfinv(2 * p - 1)
    if not p > 0:
        return -mp.inf if p == 0 else mp.nan
    x = -mp.sqrt(-2 * mp.log(p))
    with mp.extraprec(2 * mp.mag(x) + 10):  # the tail magnifies a rounding of x by x**2
        for _ in range(mp.prec.bit_length() + 2):
            tail = mp.ncdf(x)
            x -= mp.log(tail / p) * tail / mp.npdf(x)
    return +x
'''

C_CDF = """\
static double normal_cdf(double x)
{
    return erfc(-x / sqrt(2.0)) / 2.0;
}
"""

C_HERMITE = """\
/* The mean of exp(-a s - v s^2/2) over |s| < 1, by Hermite's series. */
static double hermite_mean(double a, double v)
{
    double odd = 0.0, even = 1.0, total = 1.0;
    for (int k = 2; k < 16; k += 2) {
        odd = (a * even - v * odd) / (k - 1);
        even = (a * odd - v * even) / k;
        total += even / (k + 1);
    }
    return total;
}
"""

C_MILLS_TAIL = """\
/* The continued fraction 2/(x + 3/(x + ...)), for x >= 2. */
static double mills_tail(double x)
{
    double tail = 0.0;
    for (int k = 110; k > 1; k--) {
        tail = k / (x + tail);
    }
    return tail;
}
"""

C_QUANTILE = """\
/* Halley's method, from the approximation 26.2.22 of Abramowitz and Stegun. */
static double normal_quantile(double p)
{
    const double tail = fmin(p, 1.0 - p);
    const double t = sqrt(-2.0 * log(tail));
    double x = (2.30753 + 0.27061 * t) / (1.0 + t * (0.99229 + 0.04481 * t)) - t;
    for (int k = 0; k < 4; k++) {
        const double excess = tail > 0.25 ? erf(x / sqrt(2.0)) / 2.0 - (tail - 0.5)
                                          : erfc(-x / sqrt(2.0)) / 2.0 - tail;
        const double step = excess / (0.3989422804014327 * exp(-x * x / 2.0));
        x -= step / (1.0 + x * step / 2.0);
    }
    return p == 0.5 ? 0.0 : p < 0.5 ? x : -x;
}
"""

R = """\
# Apply a formula to doubles of one length. Branches that are not taken may warn of NaNs.
.evaluate <- function(formula, ...) {
  arguments <- base::list(...)
  zeros <- base::lapply(arguments, function(x) 0 * base::is.na(x))
  zero <- base::Reduce(`+`, zeros, 0)
  base::suppressWarnings(base::do.call(formula, base::lapply(arguments, `+`, zero)))
}

# The value inside the domain, and NaN outside it; several values make a list.
.only <- function(inside, ...) {
  inside <- inside & !base::is.na(inside)
  values <- base::lapply(base::list(...), function(value) ifelse(inside, value, NaN))
  if (base::length(values) == 1) values[[1]] else values
}
"""

R_WHOLE = """\
.is_whole <- function(x) is.finite(x) & x == floor(x)
"""

R_HERMITE = """\
# The mean of exp(-a s - v s^2/2) over |s| < 1, by Hermite's series.
.hermite_mean <- function(a, v) {
  odd <- 0
  even <- total <- 1
  for (k in 2 * 1:7) {
    odd <- (a * even - v * odd) / (k - 1)
    even <- (a * odd - v * even) / k
    total <- total + even / (k + 1)
  }
  total
}
"""

R_MILLS_TAIL = """\
# The continued fraction 2/(x + 3/(x + ...)), for x >= 2.
.mills_tail <- function(x) {
  tail <- 0
  for (k in 110:2) tail <- k / (x + tail)
  tail
}
"""

R_ERF = """\
.erf <- function(x) {
  ifelse(abs(x) < 1e-9, 2 * x / sqrt(pi), sign(x) * stats::pchisq(2 * x^2, 1))
}
"""

# Knuth's exact sum and Dekker's exact product. C has fma, and may fuse Dekker's steps wrongly.
NUMPY_WIDE = '''\
def _wide(x: Any) -> Any:
    """A pair of floats that stands for their sum, and so has about 32 digits."""
    return x, 0.0


def _narrow(a: Any) -> Any:
    return a[0] + a[1]


def _wide_sum(a: Any, b: Any) -> Any:
    total = a[0] + b[0]
    share = total - a[0]
    return total, (a[0] - (total - share)) + (b[0] - share) + (a[1] + b[1])


def _wide_product(a: Any, b: Any) -> Any:
    product, x, y = a[0] * b[0], a[0] * 134217729.0, b[0] * 134217729.0
    x, y = x - (x - a[0]), y - (y - b[0])
    u, v = a[0] - x, b[0] - y
    error = x * y - product + x * v + u * y + u * v
    return product, error + (a[0] * b[1] + a[1] * (b[0] + b[1]))
'''

C_WIDE = """\
/* A pair of doubles that stands for their sum, and so has about 32 digits. */
typedef struct { double high, low; } wide_t;

static inline wide_t wide(double x) { return (wide_t){x, 0.0}; }

static inline double narrow(wide_t a) { return a.high + a.low; }

static inline wide_t wide_sum(wide_t a, wide_t b)
{
    const double total = a.high + b.high, share = total - a.high;
    return (wide_t){total, (a.high - (total - share)) + (b.high - share) + (a.low + b.low)};
}

static inline wide_t wide_product(wide_t a, wide_t b)
{
    const double product = fma(a.high, b.high, 0.0), error = fma(a.high, b.high, -product);
    return (wide_t){product, error + (a.high * b.low + a.low * (b.high + b.low))};
}
"""

R_WIDE = """\
# A pair of doubles that stands for their sum, and so has about 32 digits.
.wide <- function(x, low = 0) list(high = x, low = low)

.narrow <- function(a) a$high + a$low

.wide_sum <- function(a, b) {
  total <- a$high + b$high
  share <- total - a$high
  .wide(total, (a$high - (total - share)) + (b$high - share) + (a$low + b$low))
}

.wide_product <- function(a, b) {
  product <- a$high * b$high
  x <- a$high * 134217729 - (a$high * 134217729 - a$high)
  y <- b$high * 134217729 - (b$high * 134217729 - b$high)
  u <- a$high - x
  v <- b$high - y
  error <- x * y - product + x * v + u * y + u * v
  .wide(product, error + (a$high * b$low + a$low * (b$high + b$low)))
}
"""
