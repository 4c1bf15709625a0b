"""Generated from the wakaki derivation by `python -m kolmosym.codegen.library`; do not
edit.
"""

from typing import Any

import mpmath


def bias_of_k(
    k1: Any, y: Any, kappa: Any, beta12: Any, beta112: Any, beta1122: Any, gamma1: Any,
    gamma12: Any, *, mp: Any = mpmath.mp
) -> Any:
    """The coefficient of 1/n₁ in E[K]."""
    k1 = mp.convert(k1)
    y = mp.convert(y)
    kappa = mp.convert(kappa)
    beta12 = mp.convert(beta12)
    beta112 = mp.convert(beta112)
    beta1122 = mp.convert(beta1122)
    gamma1 = mp.convert(gamma1)
    gamma12 = mp.convert(gamma12)
    t1 = beta112 * k1
    y_sq = y**2
    t2 = 12 * kappa + 12
    t3 = 4 * gamma12
    t4 = 8 * kappa + 8
    t5 = 16 * kappa + 16
    t6 = 8 * gamma12
    t7 = 24 * kappa + 16
    t8 = 4 * gamma1
    t9 = t8 - 36
    t10 = t3 - 24
    t11 = -gamma1 * t4
    t12 = 16 * gamma1
    t13 = t6 + t8
    t14 = 16 * beta1122 - 12 * beta112
    t15 = (
        beta112 * (t4 + k1 * (k1 * t4 - t5))
        + beta12 * (
            t11 + 72 * kappa + k1 * (t12 + k1 * (t11 + t7) + kappa * (t12 - 72) - 48)
            + 48
        )
        + y_sq * (kappa * (-t3 - t9) - t10 - t8) + 24 - t3 - t8
    )
    t16 = (
        beta112 * (4 * k1 + 8) + beta1122 * (16 * k1 - 32)
        + beta12
        * (t6 + t9 + k1 * t15 + y_sq * (t13 + kappa * (t13 - 60) - 40) - beta12 * t7)
        + y_sq * (
            beta112 * (t4 + k1 * (4 * kappa + 4))
            + beta1122 * (k1 * t5 - 32 * kappa - 32)
        )
    )
    t17 = (
        beta112 * (
            t1 * (12 - 12 * k1)
            + y_sq * (t1 * (t2 - k1 * t2) + y_sq * (-9 * kappa - 6) - 12)
        )
        + beta12 * (
            t14 + beta12 * (12 - t3) + k1 * t16
            + y_sq * (
                t14 + 6 * y_sq + beta12 * (16 - t3)
                + kappa * (t14 + 9 * y_sq - beta12 * t10) + 12
            )
        )
    )
    return t17 / (8 * beta12**3 * (k1 - 1))


def bias_of_scores(
    k1: Any, y: Any, kappa: Any, beta12: Any, beta112: Any, gamma1: Any, *,
    mp: Any = mpmath.mp
) -> Any:
    """The coefficients of 1/n₁ in E[Y], E[Z₁] and E[Z₂]."""
    k1 = mp.convert(k1)
    y = mp.convert(y)
    kappa = mp.convert(kappa)
    beta12 = mp.convert(beta12)
    beta112 = mp.convert(beta112)
    gamma1 = mp.convert(gamma1)
    y_sq = y**2
    t1 = 9 * kappa + 6
    t2 = y_sq * (3 * kappa + 2) + 4
    t3 = 4 * k1
    t4 = 4 * kappa + 4
    t5 = 4 * gamma1
    t6 = t5 - 4
    t7 = -t6
    t8 = t1 - gamma1 * t4
    t9 = 1 / (8 * beta12 * y)
    t10 = (
        t9 * (
            k1 * (
                beta112 * (t3 + y_sq * (k1 * t4 - t4) - 4)
                + beta12
                * (t6 + k1 * t7 + y_sq * (t5 + k1 * t8 + kappa * (t5 - 18) - 12))
            )
            + y_sq * (t2 + beta12 * t1)
        )
    )
    return (
        t10,
        t9 * (
            k1 * (
                beta112 * (t3 + y_sq * (t4 + k1 * t4) + 4)
                + beta12
                * (k1 * t7 + y_sq * (k1 * t8 + kappa * (-t5 - 12) - t5 - 8) - t5 - 4)
            )
            + t2 * y_sq
        ),
        t10,
    )


def variance_of_scores(k1: Any, y: Any, kappa: Any, *, mp: Any = mpmath.mp) -> Any:
    """The coefficients of 1/n₁ in the variances of Y, Z₁ and Z₂."""
    k1 = mp.convert(k1)
    y = mp.convert(y)
    kappa = mp.convert(kappa)
    y_sq = y**2
    t1 = y_sq / 2 + 3 * kappa * y_sq / 4 + 1
    t2 = t1 * (k1 - 1)**2
    return t2, t1 * k1**2, t2


def bias_correction(
    k1: Any, y: Any, kappa: Any, beta12: Any, beta112: Any, gamma1: Any, *,
    mp: Any = mpmath.mp
) -> Any:
    """A₁ and B₁, by which the plug-in error rate of class 1 is corrected."""
    k1 = mp.convert(k1)
    y = mp.convert(y)
    kappa = mp.convert(kappa)
    beta12 = mp.convert(beta12)
    beta112 = mp.convert(beta112)
    gamma1 = mp.convert(gamma1)
    t1 = 8 * beta112 * k1
    y_sq = y**2
    t2 = beta12 * y_sq
    t3 = kappa * y_sq
    return (
        -(
            6 * beta12 * y_sq + 8 * beta12 * gamma1 * k1 + 9 * beta12 * kappa * y_sq
            + 8 * beta12 * gamma1 * k1 * y_sq + 8 * beta12 * gamma1 * k1 * kappa * y_sq
            - t1 - t1 * t3 - t1 * y_sq - 4 * k1 * t2 - 6 * k1 * kappa * t2
        ) / (8 * beta12 * y),
        (2 * k1 - 1) * (2 * y_sq + 3 * t3 + 4) / 4,
    )


def bias_of_b(
    k1: Any, y: Any, kappa: Any, beta12: Any, beta112: Any, beta1122: Any, gamma1: Any,
    gamma12: Any, *, mp: Any = mpmath.mp
) -> Any:
    """b₁₁ to b₄₁, the coefficients of 1/n₁ in E[B]."""
    k1 = mp.convert(k1)
    y = mp.convert(y)
    kappa = mp.convert(kappa)
    beta12 = mp.convert(beta12)
    beta112 = mp.convert(beta112)
    beta1122 = mp.convert(beta1122)
    gamma1 = mp.convert(gamma1)
    gamma12 = mp.convert(gamma12)
    t1 = 12 * k1
    t2 = beta112 * k1
    y_sq = y**2
    t3 = 12 * kappa + 12
    t4 = -k1 * t3
    t5 = (
        beta112
        * (t2 * (t1 - 12) + y_sq * (t2 * (-t3 - t4) + y_sq * (9 * kappa + 6) + 12))
    )
    t6 = 4 * gamma12
    t7 = 4 * k1
    t8 = beta1122 * (32 - 16 * k1)
    t9 = 4 * kappa + 4
    t10 = -k1 * t9
    t11 = 16 * kappa + 16
    t12 = -t11
    t13 = 32 * kappa + 32
    t14 = beta1122 * (t13 + k1 * t12)
    t15 = 4 * gamma1
    t16 = 8 * gamma12
    t17 = t15 + t16
    t18 = 8 * kappa + 8
    t19 = -t18
    t20 = 8 * gamma1
    t21 = t20 - 8
    t22 = t6 - 8
    t23 = t15 + t22
    t24 = 2 * y_sq
    t25 = 3 * y_sq
    t26 = -16 * beta1122
    t27 = t26 + 12 * beta112
    t28 = k1 - 1
    t29 = 1 / (8 * beta12**3 * t28**2)
    per_k1 = 1 / k1
    t30 = t7 - 4
    t31 = gamma1 * t30 + gamma12 * (t7 - 8)
    t32 = t26 + 20 * beta112
    t33 = (
        beta12 * (24 * kappa + 16)
        + k1 * (
            t23 + beta112 * (k1 * (t11 + k1 * t19) - t18)
            + beta12 * (
                t20 + k1 * (40 * kappa + gamma1 * t12 + k1 * (t21 + kappa * t21) + 32)
                + kappa * (t20 - 56) - 40
            )
            + y_sq * (t23 + kappa * (t15 + t6 - 12))
        )
        + y_sq * (kappa * (28 - t17) + 16 - t17) + 12 - t15 - t16
    )
    t34 = (
        t32 + beta12 * (t6 + 20) + k1 * (t8 + beta112 * (t1 - 32) + beta12 * (t31 - 12))
        + y_sq * (
            t24 + t32 + beta12 * (t6 + 16)
            + k1
            * (t14 + beta112 * (-t13 - t4) + beta12 * (t31 + kappa * (t31 - 4) - 8))
            + kappa * (t25 + t32 + beta12 * (t6 + 12)) + 4
        )
    )
    return (
        t29 * (
            t5
            + beta12 * (
                t27 + beta12 * (t6 - 4)
                + k1 * (
                    t8 + beta112 * (t7 - 16) + beta12 * t33
                    + y_sq * (t14 + beta112 * (-t10 - t11))
                )
                + y_sq * (
                    t27 + beta12 * t22 + kappa * (t27 + beta12 * (t6 - 16) - t25) - t24
                    - 4
                )
            )
        ),
        -per_k1 * t29 * (
            beta12 * (y_sq * (beta12 * t19 + y_sq * (-6 * kappa - 4) - 8) - 8 * beta12)
            + k1 * (t5 + beta12 * t34)
        ),
        per_k1 * (
            4 * beta12 + k1 * (beta112 * t30 + beta12 * (8 * k1 - 12))
            + y_sq * (
                beta12 * t9 + k1 * (beta112 * (-t10 - t9) + beta12 * (k1 * t18 - t3))
                + y_sq * (3 * kappa + 2) + 4
            )
        ) / (4 * beta12**2 * t28),
        -(y_sq + kappa * y_sq + 1) / beta12,
    )


def bias_of_c(
    k1: Any, y: Any, kappa: Any, beta12: Any, beta112: Any, beta1122: Any, gamma1: Any,
    gamma12: Any, *, mp: Any = mpmath.mp
) -> Any:
    """c₁, the coefficient of 1/n₁ in E[C]."""
    k1 = mp.convert(k1)
    y = mp.convert(y)
    kappa = mp.convert(kappa)
    beta12 = mp.convert(beta12)
    beta112 = mp.convert(beta112)
    beta1122 = mp.convert(beta1122)
    gamma1 = mp.convert(gamma1)
    gamma12 = mp.convert(gamma12)
    y_sq = y**2
    t1 = 8 * beta12
    t2 = 8 * kappa + 8
    t3 = 16 * gamma1
    t4 = 16 * k1
    t5 = t4 - 48
    t6 = 20 * beta112
    t7 = 4 * gamma12
    t8 = 6 * y_sq
    t9 = t6 - 16 * beta1122
    t10 = 18 * kappa + 12
    t11 = 48 * kappa + 48
    t12 = 64 * kappa
    t13 = t12 + 64
    t14 = -t2
    t15 = 4 * gamma1 + 16 * gamma12
    t16 = 12 * gamma1
    t17 = 28 * gamma12
    t18 = 16 * kappa
    t19 = 8 * gamma1
    t20 = 8 * gamma12
    t21 = t18 + 16
    t22 = t19 + t20
    t23 = t19 + 56 - t4
    t24 = t3 + 24 * gamma12
    t25 = t16 + t17
    t26 = 112 * beta1122 - 84 * beta112
    t27 = (
        t24 + beta112 * t2 + beta12 * (kappa * (-t19 - 32) - t19 - 48)
        + k1 * (
            beta112 * (k1 * t2 - t21)
            + beta12 * (t12 + gamma1 * t21 + k1 * (-t23 - kappa * t23) + 72)
            + y_sq * (kappa * (36 - t22) + 24 - t22) + 32 - t19 - t20
        )
        + y_sq * (t24 + kappa * (t24 - 98) - 60) - 72
    )
    t28 = (
        t26 + beta12 * (beta12 * (t18 + 24) + 40 - t16 - t17)
        + k1 * (
            beta112 * (48 - 8 * k1) + beta1122 * (32 * k1 - 96) + beta12 * t27
            + y_sq * (
                beta112 * (t11 + k1 * t14)
                + beta1122 * (k1 * (32 * kappa + 32) - 96 * kappa - 96)
            )
        )
        + y_sq * (
            t26 + 4 * y_sq + beta12 * (kappa * (80 - t25) + 40 - t25)
            + kappa * (t26 + t8) + 8
        )
    )
    t29 = (
        beta112 * (
            beta112 * (k1 * (k1 * (48 - 24 * k1) - 36) + 12)
            + y_sq * (
                beta112 * (12 * kappa + 12)
                + k1 * (
                    beta112 * (k1 * (t11 + k1 * (-24 * kappa - 24)) - 36 * kappa - 36)
                    - t10 * y_sq - 24
                )
                + t10 * y_sq + 24
            )
        )
        + beta12 * (
            64 * beta112
            + beta12 * (t15 + beta12 * t14 + y_sq * (t15 + kappa * (t15 - 6) + 12) + 20)
            + k1 * t28 + y_sq * (beta112 * t13 - beta1122 * t13) - 64 * beta1122
        )
    )
    t30 = (
        beta12 * (
            16 * beta1122 + beta12 * (-t7 - 28)
            + y_sq * (
                beta12 * (-t7 - 24) + kappa * (beta12 * (-t7 - 20) - t9 - 9 * y_sq) - t8
                - t9 - 12
            )
            - t6
        )
        + k1 * t29 + beta112 * y_sq * (y_sq * (-9 * kappa - 6) - 12)
    )
    t31 = (
        k1 * (
            t30 * y_sq
            + k1 * beta12**2 * (
                k1 * (
                    24 * beta12
                    + k1 * (
                        16 * beta112 + beta12 * (-t3 - 24)
                        + k1 * (
                            beta112 * (-k1 * t5 - 48)
                            + beta12 * (gamma1 * (k1 * t5 + 48) + 8)
                        )
                    )
                )
                - t1
            )
        )
        + beta12 * y_sq * (t1 + y_sq * (beta12 * t2 + y_sq * (6 * kappa + 4) + 8))
    )
    return -t31 / (16 * beta12**3 * k1**3 * (k1 - 1)**3)
