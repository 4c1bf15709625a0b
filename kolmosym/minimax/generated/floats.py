"""Generated from the wakaki derivation by `python -m kolmosym.codegen.library`; do not
edit.
"""

# mypy: no-warn-return-any
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def bias_of_k(
    k1: ArrayLike, y: ArrayLike, kappa: ArrayLike, beta12: ArrayLike,
    beta112: ArrayLike, beta1122: ArrayLike, gamma1: ArrayLike, gamma12: ArrayLike
) -> Floats:
    """The coefficient of 1/n₁ in E[K]."""

    def formula(
        k1: Floats, y: Floats, kappa: Floats, beta12: Floats, beta112: Floats,
        beta1122: Floats, gamma1: Floats, gamma12: Floats
    ) -> Any:
        t1 = k1 - 1
        t2 = beta112 * k1
        t3 = t1 * t2
        y_sq = y**2
        t4 = 9 * kappa + 6
        t5 = 12 * kappa
        t6 = beta112 * (k1 + 3)
        t7 = beta1122 * t1
        t8 = 4 * kappa + 4
        t9 = gamma1 * k1
        t10 = -t8
        t11 = 8 * kappa + 8
        t12 = (
            4 * t6 + 16 * t7
            + beta12 * (
                24 * k1
                + t1 * (
                    gamma12 * (t10 * y_sq - 4)
                    + k1 * (beta12 * (t1 * (24 * kappa + 16) - t11 * t9) + t11 * t2)
                )
                + y_sq * (t10 * t9 + (3 * k1 - 2) * (t5 + 8)) - 4 * t9 - 12
            )
            + y_sq * (t6 * t8 + t7 * (16 * kappa + 16))
        )
        return (
            (
                beta112 * (y_sq * (t3 * (-t5 - 12) - t4 * y_sq - 12) - 12 * t3)
                + beta12 * (t1 * t12 + y_sq * (t4 * y_sq + 12))
            ) / (8 * beta12**3 * t1)
        )

    return _evaluate(formula, k1, y, kappa, beta12, beta112, beta1122, gamma1, gamma12)


def bias_of_scores(
    k1: ArrayLike, y: ArrayLike, kappa: ArrayLike, beta12: ArrayLike,
    beta112: ArrayLike, gamma1: ArrayLike
) -> tuple[Floats, Floats, Floats]:
    """The coefficients of 1/n₁ in E[Y], E[Z₁] and E[Z₂]."""

    def formula(
        k1: Floats, y: Floats, kappa: Floats, beta12: Floats, beta112: Floats,
        gamma1: Floats
    ) -> Any:
        y_sq = y**2
        t1 = 4 * y_sq
        t2 = y**4
        t3 = 3 * kappa
        t4 = k1 - 1
        t5 = 4 * k1
        t6 = t4 * t5
        t7 = beta12 * t6
        t8 = k1 * t1 * t4
        t9 = beta112 * t8
        t10 = beta12 * y_sq * t4**2
        t11 = beta12 * gamma1 * t8
        t12 = 9 * kappa
        t13 = 1 / (8 * beta12 * y)
        t14 = (
            t13 * (
                t1 + t7 + t9 + 2 * t2 + 6 * t10 + beta112 * t6 + kappa * t9 + t10 * t12
                + t2 * t3 - t11 - gamma1 * t7 - kappa * t11
            )
        )
        t15 = 4 * kappa + 4
        t16 = 4 * gamma1
        t17 = (
            k1 * (
                beta112 * (t5 + y_sq * (t15 + k1 * t15) + 4)
                + beta12 * (
                    k1 * (4 - t16)
                    + y_sq
                    * (k1 * (t12 + 6 - gamma1 * t15) + kappa * (-t16 - 12) - t16 - 8)
                    - t16 - 4
                )
            )
            + y_sq * (y_sq * (t3 + 2) + 4)
        )
        return t14, t13 * t17, t14

    return _evaluate(formula, k1, y, kappa, beta12, beta112, gamma1)


def variance_of_scores(
    k1: ArrayLike, y: ArrayLike, kappa: ArrayLike
) -> tuple[Floats, Floats, Floats]:
    """The coefficients of 1/n₁ in the variances of Y, Z₁ and Z₂."""

    def formula(k1: Floats, y: Floats, kappa: Floats) -> Any:
        y_sq = y**2
        t1 = y_sq / 2 + 3 * kappa * y_sq / 4 + 1
        t2 = t1 * (k1 - 1)**2
        return t2, t1 * k1**2, t2

    return _evaluate(formula, k1, y, kappa)


def bias_correction(
    k1: ArrayLike, y: ArrayLike, kappa: ArrayLike, beta12: ArrayLike,
    beta112: ArrayLike, gamma1: ArrayLike
) -> tuple[Floats, Floats]:
    """A₁ and B₁, by which the plug-in error rate of class 1 is corrected."""

    def formula(
        k1: Floats, y: Floats, kappa: Floats, beta12: Floats, beta112: Floats,
        gamma1: Floats
    ) -> Any:
        t1 = 8 * beta112 * k1
        y_sq = y**2
        t2 = beta12 * y_sq
        t3 = kappa * y_sq
        return (
            -(
                6 * beta12 * y_sq + 8 * beta12 * gamma1 * k1 + 9 * beta12 * kappa * y_sq
                + 8 * beta12 * gamma1 * k1 * y_sq
                + 8 * beta12 * gamma1 * k1 * kappa * y_sq - t1 - t1 * t3 - t1 * y_sq
                - 4 * k1 * t2 - 6 * k1 * kappa * t2
            ) / (8 * beta12 * y),
            (2 * k1 - 1) * (2 * y_sq + 3 * t3 + 4) / 4,
        )

    return _evaluate(formula, k1, y, kappa, beta12, beta112, gamma1)


def bias_of_b(
    k1: ArrayLike, y: ArrayLike, kappa: ArrayLike, beta12: ArrayLike,
    beta112: ArrayLike, beta1122: ArrayLike, gamma1: ArrayLike, gamma12: ArrayLike
) -> tuple[Floats, Floats, Floats, Floats]:
    """b₁₁ to b₄₁, the coefficients of 1/n₁ in E[B]."""

    def formula(
        k1: Floats, y: Floats, kappa: Floats, beta12: Floats, beta112: Floats,
        beta1122: Floats, gamma1: Floats, gamma12: Floats
    ) -> Any:
        t1 = k1 - 1
        t2 = 12 * k1
        y_sq = y**2
        t3 = beta112 * k1
        t4 = (
            beta112 * (
                y_sq * (y_sq * (9 * kappa + 6) + t1 * t3 * (12 * kappa + 12) + 12)
                + beta112 * t1 * t2
            )
        )
        t5 = 3 * kappa
        t6 = k1 - 3
        t7 = beta112 * t6
        t8 = 16 * beta1122
        t9 = 4 * kappa
        t10 = t9 + 4
        t11 = beta1122 * (-16 * kappa - 16)
        t12 = 8 * k1
        t13 = 3 * k1
        t14 = gamma12 * t10
        t15 = 8 * kappa
        t16 = t15 + 8
        t17 = beta12 * gamma1
        t18 = 1 / (8 * beta12**3 * t1**2)
        per_k1 = 1 / k1
        t19 = 4 * k1
        t20 = 2 * k1
        t21 = beta112 * (t13 - 5)
        t22 = y_sq + kappa * y_sq + 1
        t23 = (
            4 * t7
            + beta12 * (
                t1 * (
                    4 * gamma12
                    + k1 * (
                        beta12 * (16 - t12 - t15 * t6)
                        + k1 * (t16 * t17 - beta112 * t16)
                    )
                    + y_sq * (t14 - 8)
                )
                + gamma1 * k1 * (t10 * y_sq + 4) + 4 - t12 - t9 * y_sq * (t13 - 4)
            )
            + y_sq * (t1 * t11 + t10 * t7) - t1 * t8
        )
        t24 = (
            t1 * (
                beta12 * (y_sq * (8 - t12 - t9 * (k1 - 2)) + 8 - t2)
                + k1 * (
                    4 * t21 + t1 * (4 * beta12 * gamma12 - t8) + t17 * t19
                    + y_sq * (t1 * (t11 + beta12 * t14) + t10 * t21 + k1 * t10 * t17)
                )
            )
            + y_sq * (t19 + y_sq * (t20 + kappa * (t13 - 6) - 4) - 8)
        )
        return (
            t18 * (t4 + beta12 * (t1 * t23 + y_sq * (y_sq * (-t5 - 2) - 4))),
            -per_k1 * t18 * (beta12 * t24 + k1 * t4),
            per_k1 * (
                y_sq * (2 * y_sq + t5 * y_sq + 4)
                + 4 * t1 * t22 * (t3 + beta12 * t20 - beta12)
            ) / (4 * beta12**2 * t1),
            -t22 / beta12,
        )

    return _evaluate(formula, k1, y, kappa, beta12, beta112, beta1122, gamma1, gamma12)


def bias_of_c(
    k1: ArrayLike, y: ArrayLike, kappa: ArrayLike, beta12: ArrayLike,
    beta112: ArrayLike, beta1122: ArrayLike, gamma1: ArrayLike, gamma12: ArrayLike
) -> Floats:
    """c₁, the coefficient of 1/n₁ in E[C]."""

    def formula(
        k1: Floats, y: Floats, kappa: Floats, beta12: Floats, beta112: Floats,
        beta1122: Floats, gamma1: Floats, gamma12: Floats
    ) -> Any:
        t1 = k1**3
        t2 = k1 - 1
        t3 = t2**3
        k1_sq = k1**2
        t4 = beta112 * k1_sq
        t5 = gamma1 * k1_sq
        y_sq = y**2
        t6 = -2 * k1
        t7 = 2 * k1_sq
        t8 = t6 + t7 + 1
        t9 = 12 * k1
        t10 = beta112 * t2
        t11 = 6 * k1
        t12 = 6 * t1
        t13 = 3 * k1_sq
        t14 = beta1122 * t2 * t8
        t15 = 2 * t1
        t16 = beta112 * (t15 + 11 * k1 - 10 * k1_sq - 5)
        t17 = -4 * kappa - 4
        t18 = t8 * (t17 * y_sq - 4)
        t19 = 8 * kappa
        t20 = t19 + 8
        t21 = (
            16 * t14
            + beta12 * (
                k1 * (
                    gamma1 * t18
                    + t2 * (
                        beta12 * (
                            8 * k1 + 16 * t1 - 24 * k1_sq - t19 * (t13 + 1 - t15)
                            - t20 * t5 - 8
                        )
                        + t20 * t4
                    )
                )
                + gamma12 * t18 * t2
            )
            + y_sq * (t14 * (16 * kappa + 16) + t16 * t17) - 4 * t16
        )
        t22 = (
            t2 * (
                beta12 * (
                    y_sq * (
                        2 * kappa * (t11 + 9 * k1_sq + 18 * k1**4 - 31 * t1 - 4)
                        + 4 * t2 * (t12 + t6 + 2 - t13)
                    )
                    + 4 * (t7 - 1) * (4 * k1_sq + 2 - 5 * k1)
                )
                + k1 * t21
            )
            + y_sq
            * (8 * t1 + y_sq * (4 * t1 + kappa * (t12 + 6 - 9 * k1) + 4 - t11) + 8 - t9)
        )
        return (
            -(
                y_sq * (
                    beta12 * t22
                    + beta112 * k1 * t8 * (
                        y_sq
                        * (y_sq * (-9 * kappa - 6) + k1 * t10 * (-12 * kappa - 12) - 12)
                        - t10 * t9
                    )
                )
                + k1_sq * t3 * beta12**2 * (beta12 * (16 * t5 + 8) - 16 * t4)
            ) / (16 * beta12**3 * t1 * t3)
        )

    return _evaluate(formula, k1, y, kappa, beta12, beta112, beta1122, gamma1, gamma12)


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
