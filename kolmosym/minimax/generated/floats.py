"""Generated from the wakaki derivation by `python -m kolmosym.codegen.library`; do not
edit.
"""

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
        t2 = 12 * k1
        t3 = beta112 * k1
        y_sq = y**2
        t4 = 9 * kappa + 6
        t5 = -t4
        t6 = 12 * kappa
        t7 = t6 + 12
        t8 = -t7
        t9 = 4 * gamma12
        t10 = 4 * k1
        t11 = 4 * kappa + 4
        t12 = 8 * kappa + 8
        t13 = 16 * kappa + 16
        t14 = 8 * gamma12
        t15 = 24 * kappa + 16
        t16 = 4 * gamma1
        t17 = -t16
        t18 = -t12
        t19 = gamma1 * t18
        t20 = 16 * gamma1
        t21 = t15 + t19
        t22 = t16 - 36
        t23 = t9 - 24
        t24 = y_sq * (kappa * (-t22 - t9) - t16 - t23) + 24 - t9
        t25 = t14 + t16
        t26 = -12 * beta112
        t27 = t26 + 16 * beta1122
        t28 = (
            beta112 * (t10 + 8) + beta1122 * (16 * k1 - 32) + beta12 * (t14 + t22 + k1
            * (t17 + t24 + beta112 * (t12 + k1 * (k1 * t12 - t13)) + beta12 * (t19 + 72
            * kappa + k1 * (t20 + k1 * t21 + kappa * (t20 - 72) - 48) + 48)) + y_sq
            * (t25 + kappa * (t25 - 60) - 40) - beta12 * t15) + y_sq * (beta112 * (t12
            + k1 * t11) + beta1122 * (k1 * t13 - 32 * kappa - 32))
        )
        t29 = (
            beta112 * (t3 * (12 - t2) + y_sq * (t3 * (t7 + k1 * t8) + t5 * y_sq - 12))
            + beta12 * (t27 + beta12 * (12 - t9) + k1 * t28 + y_sq * (t27 + 6 * y_sq
            + beta12 * (16 - t9) + kappa * (t27 + 9 * y_sq - beta12 * t23) + 12))
        )
        t30 = (
            beta112 * (t10 + y_sq * (t13 + t1 * t11) + 12) + beta12 * (t17 + t1 * (t24
            + beta112 * t12 + gamma1 * (beta12 * t18 - 4) + t1 * (beta112 * (t13 + t1
            * t12) + beta12 * (t15 + t1 * t21 - gamma1 * t13))) + y_sq * (t6 + 8
            - gamma1 * t11) + 12) + beta1122 * t1 * (t13 * y_sq + 16)
        )
        return (
            np.where(np.abs(t1) >= np.abs(k1) / 2, t29, t1 * (beta12 * t30 + beta112**2
            * (y_sq * (t1 * t8 - t7) - t2)) + y_sq * (t26 + 12 * beta12 + y_sq
            * (beta112 * t5 + beta12 * t4))) / (8 * beta12**3 * t1)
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
        t1 = 1 - k1
        y_sq = y**2
        t2 = 9 * kappa + 6
        t3 = y_sq * (3 * kappa + 2) + 4
        t4 = 4 * k1
        t5 = 4 * kappa + 4
        t6 = 4 * gamma1
        t7 = t6 - 4
        t8 = -t7
        t9 = t2 - gamma1 * t5
        t10 = t3 * y_sq
        t11 = 1 / (8 * beta12 * y)
        t12 = (
            t11 * np.where(np.abs(t1) >= np.abs(k1) / 2, k1 * (beta112 * (t4 + y_sq
            * (k1 * t5 - t5) - 4) + beta12 * (t7 + k1 * t8 + y_sq * (t6 + k1 * t9
            + kappa * (t6 - 18) - 12))) + y_sq * (t3 + beta12 * t2), t10 + t1 * (beta112
            * (y_sq * (t1 * t5 - t5) - t4) + beta12 * (gamma1 * (t5 * y_sq + 4) + t1
            * (t9 * y_sq + 4 - t6) - 4)))
        )
        return (
            t12,
            t11 * (t10 + k1 * (beta112 * (t4 + y_sq * (t5 + k1 * t5) + 4) + beta12 * (k1
            * t8 + y_sq * (k1 * t9 + kappa * (-t6 - 12) - t6 - 8) - t6 - 4))),
            t12,
        )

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
            -(6 * beta12 * y_sq + 8 * beta12 * gamma1 * k1 + 9 * beta12 * kappa * y_sq
            + 8 * beta12 * gamma1 * k1 * y_sq + 8 * beta12 * gamma1 * k1 * kappa * y_sq
            - t1 - t1 * t3 - t1 * y_sq - 4 * k1 * t2 - 6 * k1 * kappa * t2) / (8
            * beta12 * y),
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
        t2 = np.abs(t1) - np.abs(k1) / 2
        t3 = 12 * k1
        t4 = beta112 * k1
        y_sq = y**2
        t5 = 12 * kappa + 12
        t6 = -k1 * t5
        t7 = 9 * kappa + 6
        t8 = t7 * y_sq + 12
        t9 = beta112 * (t4 * (t3 - 12) + y_sq * (t8 + t4 * (-t5 - t6)))
        t10 = 4 * gamma12
        t11 = 4 * k1
        t12 = beta1122 * (32 - 16 * k1)
        t13 = 4 * kappa
        t14 = t13 + 4
        t15 = -k1 * t14
        t16 = 16 * kappa + 16
        t17 = -t16
        t18 = 32 * kappa + 32
        t19 = beta1122 * (t18 + k1 * t17)
        t20 = 4 * gamma1
        t21 = 8 * gamma12
        t22 = 24 * kappa
        t23 = t20 + t21
        t24 = 8 * kappa + 8
        t25 = -t24
        t26 = 8 * gamma1
        t27 = t26 - 8
        t28 = t10 + t20 - 12
        t29 = t10 - 8
        t30 = t20 + t29
        t31 = 2 * y_sq
        t32 = 3 * y_sq
        t33 = 12 * beta112
        t34 = 16 * beta1122
        t35 = -t34
        t36 = t33 + t35
        t37 = 4 * beta12
        t38 = 3 * kappa + 2
        t39 = y_sq * (t33 + y_sq * (beta112 * t7 - beta12 * t38) - t37)
        t40 = t1 * t5
        t41 = 8 * k1
        t42 = beta112 * (t1 * (-t41 - 8) - 8)
        t43 = 16 * gamma1 + t1 * t27
        t44 = 1 / (8 * beta12**3 * t1**2)
        per_k1 = 1 / k1
        t45 = t11 - 4
        t46 = gamma1 * t45 + gamma12 * (t11 - 8)
        t47 = t35 + 20 * beta112
        t48 = t31 + 4
        t49 = -8 * beta112
        t50 = gamma1 * (t11 + 4) + k1 * t10
        t51 = t38 * y_sq + 4
        t52 = (
            beta12 * (t22 + 16) + k1 * (t30 + beta112 * (k1 * (t16 + k1 * t25) - t24)
            + beta12 * (t26 + k1 * (40 * kappa + gamma1 * t17 + k1 * (t27 + kappa * t27)
            + 32) + kappa * (t26 - 56) - 40) + y_sq * (t30 + kappa * t28)) + y_sq
            * (kappa * (28 - t23) + 16 - t23) + 12 - t20 - t21
        )
        t53 = (
            beta112 * (t25 * y_sq - 8) + beta12 * (gamma1 * (t14 * y_sq + 4) + t13
            * y_sq - 4) + t1 * (t35 + 4 * beta112 + beta12 * (t30 + t42 + beta12 * (t26
            + t1 * t43 + 8) + kappa * (t42 + beta12 * (t26 + t1 * (t43 + 8) + 16) + t28
            * y_sq) + t30 * y_sq) + y_sq * (beta112 * t14 + beta1122 * t17))
        )
        t54 = (
            t47 + beta12 * (t10 + 20) + k1 * (t12 + beta112 * (t3 - 32) + beta12 * (t46
            - 12)) + y_sq * (t47 + t48 + beta12 * (t10 + 16) + k1 * (t19 + beta112
            * (-t18 - t6) + beta12 * (t46 + kappa * (t46 - 4) - 8)) + kappa * (t32 + t47
            + beta12 * (t10 + 12)))
        )
        t55 = (
            t49 + beta12 * (t20 - 4) + t1 * (beta112 * (t3 - 8) + beta12 * (t50 - 12)
            + y_sq * (beta112 * (t14 + t40) + beta1122 * (t1 * t17 - t16) + beta12
            * (t50 + kappa * (t50 - 4) - 8)) - k1 * t34) + y_sq * (t48 + t49 + beta12
            * t20 + kappa * (t32 + t49 + beta12 * (t20 + 4)))
        )
        return (
            t44 * np.where(t2 >= 0, t9 + beta12 * (t36 + beta12 * (t10 - 4) + k1 * (t12
            + beta112 * (t11 - 16) + beta12 * t52 + y_sq * (t19 + beta112 * (-t15
            - t16))) + y_sq * (t36 + beta12 * t29 + kappa * (t36 + beta12 * (t10 - 16)
            - t32) - t31 - 4)), t39 + t1 * (beta12 * t53 + beta112**2 * (t3 + y_sq
            * (t40 + t5)))),
            -per_k1 * t44 * np.where(t2 >= 0, beta12 * (y_sq * (beta12 * t25 + y_sq
            * (-6 * kappa - 4) - 8) - 8 * beta12) + k1 * (t9 + beta12 * t54), t39 + t1
            * (beta112 * (beta112 * (t1 * (t3 + y_sq * (t22 + t40 + 24) + 12) + t5
            * y_sq + 12) + t8 * y_sq) + beta12 * t55)),
            per_k1 * np.where(t2 >= 0, t37 + k1 * (beta112 * t45 + beta12 * (t41 - 12))
            + y_sq * (t51 + beta12 * t14 + k1 * (beta112 * (-t14 - t15) + beta12 * (k1
            * t24 - t5))), t1 * (beta112 * t11 + beta12 * (t41 - 4) + y_sq * (beta112
            * (t14 + t1 * t14) + beta12 * (t14 + t1 * t24))) + t51 * y_sq) / (4
            * beta12**2 * t1),
            -(y_sq + kappa * y_sq + 1) / beta12,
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
        t1 = k1 - 1
        y_sq = y**2
        t2 = 8 * beta12
        t3 = 8 * kappa
        t4 = t3 + 8
        beta12_sq = beta12**2
        t5 = 16 * beta112
        t6 = 16 * gamma1
        t7 = 16 * k1
        t8 = t7 - 48
        t9 = -9 * kappa - 6
        t10 = 20 * beta112
        t11 = 16 * beta1122
        t12 = 4 * gamma12
        t13 = 9 * y_sq
        t14 = t10 - 16 * beta1122
        t15 = 6 * y_sq
        t16 = t15 + 12
        t17 = 24 * k1
        t18 = 12 * kappa + 12
        t19 = 18 * kappa + 12
        t20 = 36 * kappa
        t21 = -24 * kappa - 24
        t22 = 48 * kappa + 48
        t23 = -t19 * y_sq - 24
        t24 = 64 * beta112
        t25 = 64 * kappa
        t26 = t25 + 64
        t27 = -t4
        t28 = 4 * gamma1
        t29 = 16 * gamma12
        t30 = t28 + t29
        t31 = 12 * gamma1
        t32 = 28 * gamma12
        t33 = 16 * kappa
        t34 = 8 * k1
        t35 = 32 * k1
        t36 = 32 * kappa
        t37 = t36 + 32
        t38 = beta112 * t4
        t39 = 8 * gamma1
        t40 = t33 + 16
        t41 = t39 + 56 - t7
        t42 = t25 + 72
        t43 = -t39
        t44 = 8 * gamma12
        t45 = t39 + t44
        t46 = t43 + y_sq * (kappa * (36 - t45) + 24 - t45) + 32 - t44
        t47 = t6 + 24 * gamma12
        t48 = t31 + t32
        t49 = 112 * beta1122 - 84 * beta112
        t50 = 4 * y_sq + 8
        t51 = t7 + 48
        t52 = 8 * beta112
        t53 = -t22
        t54 = t12 + t6
        t55 = t10 + t11
        t56 = 28 * gamma1
        t57 = 12 * gamma12
        t58 = -t37
        t59 = t56 + t57
        t60 = 24 * gamma1
        t61 = t29 + t60
        t62 = t43 + t7 + 40
        t63 = 28 * beta112 + 48 * beta1122
        t64 = (
            beta112 * (48 - t34) + beta1122 * (t35 - 96) + beta12 * (t38 + t47 + beta12
            * (kappa * (-t39 - 32) - t39 - 48) + k1 * (t46 + beta112 * (k1 * t4 - t40)
            + beta12 * (t42 + gamma1 * t40 + k1 * (-t41 - kappa * t41))) + y_sq * (t47
            + kappa * (t47 - 98) - 60) - 72) + y_sq * (beta112 * (t22 + k1 * t27)
            + beta1122 * (k1 * t37 - 96 * kappa - 96))
        )
        t65 = (
            t24 + beta12 * (t30 + beta12 * t27 + y_sq * (t30 + kappa * (t30 - 6) + 12)
            + 20) + k1 * (t49 + beta12 * (beta12 * (t33 + 24) + 40 - t31 - t32) + k1
            * t64 + y_sq * (t49 + t50 + beta12 * (kappa * (80 - t48) + 40 - t48) + kappa
            * (t15 + t49))) + y_sq * (beta112 * t26 - beta1122 * t26) - 64 * beta1122
        )
        t66 = (
            beta12 * (t11 + beta12 * (-t12 - 28) + y_sq * (beta12 * (-t12 - 24) + kappa
            * (beta12 * (-t12 - 20) - t13 - t14) - t14 - t16) - t10) + k1 * (beta112
            * (beta112 * (k1 * (k1 * (48 - t17) - 36) + 12) + y_sq * (beta112 * t18 + k1
            * (t23 + beta112 * (k1 * (t22 + k1 * t21) - t20 - 36)) + t19 * y_sq + 24))
            + beta12 * t65) + beta112 * y_sq * (t9 * y_sq - 12)
        )
        t67 = (
            k1 * (t66 * y_sq + beta12_sq * k1 * (k1 * (24 * beta12 + k1 * (t5 + beta12
            * (-t6 - 24) + k1 * (beta112 * (-k1 * t8 - 48) + beta12 * (gamma1 * (k1 * t8
            + 48) + 8)))) - t2)) + beta12 * y_sq * (t2 + y_sq * (beta12 * t4 + y_sq * (6
            * kappa + 4) + 8))
        )
        t68 = (
            beta112 * t37 + beta12 * (gamma1 * t58 - t36 - 8) + t1 * (beta112 * t22
            + beta12 * (t3 + gamma1 * t53 + 32) + t1 * (t46 + beta112 * (t37 + t1 * t4)
            + beta12 * (t42 + gamma1 * t58 + t1 * (t62 + kappa * t62))) + y_sq * (kappa
            * (82 - t61) + 60 - t61) + 88 - t29 - t60) + y_sq * (kappa * (48 - t59) + 40
            - t59) + 72 - t56 - t57
        )
        t69 = (
            t55 + beta12 * (t38 + beta12 * (kappa * (-t39 - 16) - t39 - 8) + y_sq
            * (kappa * (6 - t54) + 12 - t54) + 28 - t12 - t6) + t1 * (t63 + beta12 * t68
            + t1 * (beta112 * (16 - t34) + beta1122 * (t35 + 32)) + y_sq * (t50 + t63
            + kappa * (t15 + t63) + t1 * (beta112 * (t4 + t1 * t27) + beta1122 * (t26
            + t1 * t37)))) + y_sq * (t55 + 12 * y_sq + kappa * (t55 + 18 * y_sq) + 24)
        )
        t70 = (
            beta12 * (t52 + beta12 * (4 - t28)) + t1 * (beta112 * (beta112 * (t1 * (t1
            * (-t17 - 48) - 84) - 48) + y_sq * (beta112 * t53 + t1 * (t23 + beta112
            * (t1 * (t1 * t21 - 72 * kappa - 72) - 84 * kappa - 84)) + y_sq * (-t20
            - 24) - 48)) + beta12 * t69) + y_sq * (beta112 * (y_sq * (-27 * kappa - 18)
            - beta112 * t18 - 36) + beta12 * (t16 + t52 + kappa * (t13 + t52 + beta12
            * (-t28 - 4)) - beta12 * t28)) - 12 * beta112**2
        )
        t71 = (
            t1 * (t70 * y_sq + beta12_sq * t1**2 * (beta12 * (t6 + 8) + t1 * (beta12
            * (64 * gamma1 + 16) + t1 * (beta112 * (-t1 * t51 - 96) + beta12 * (gamma1
            * (t1 * t51 + 96) + 8)) - t24) - t5)) + y**4 * (4 * beta12 + y_sq * (beta112
            * t9 + beta12 * (3 * kappa + 2)) - 12 * beta112)
        )
        return (
            -np.where(np.abs(t1) >= np.abs(k1) / 2, t67, t71) / (16 * beta12**3 * k1**3
            * t1**3)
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
