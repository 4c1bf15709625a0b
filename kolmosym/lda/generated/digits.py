"""Generated from the zollanvari-genton derivation by `python -m
kolmosym.codegen.library`; do not edit.
"""

from typing import Any

import mpmath


def true_error_lambda(n0: Any, n1: Any, *, mp: Any = mpmath.mp) -> Any:
    """λ₁ and λ₂ of the true error."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    t1 = n0 + n1
    root = mp.sqrt(t1 * (t1 + 4 * n0 * n1))
    t2 = 1 / (2 * n0 * n1)
    return t2 * (n0 + root - n1), -t2 * (n1 + root - n0)


def true_error_nu(n0: Any, n1: Any, delta_p: Any, *, mp: Any = mpmath.mp) -> Any:
    """ν₁ and ν₂ of the true error."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    t1 = n0 + n1
    t2 = n0 * n1
    root = mp.sqrt(t1 * (t1 + 4 * t2))
    t3 = n0 * root
    t4 = n1 * root
    t5 = 2 * t2
    n0_sq = n0**2
    n1_sq = n1**2
    t6 = n0_sq + n1_sq + t5 + 4 * n0 * n1_sq + 4 * n0_sq * n1
    t7 = t1 + t5
    t8 = t2 * delta_p**2
    return t8 * (root + t7) / (t3 + t6 - t4), t8 * (t7 - root) / (t4 + t6 - t3)


def true_error_moments(n0: Any, n1: Any, delta_p: Any, *, mp: Any = mpmath.mp) -> Any:
    """The moments of U and V, where the true error is P(UᵀV < 0)."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    per_n0 = 1 / n0
    per_n1 = 1 / n1
    delta_p_sq = delta_p**2
    return (
        per_n0 / 4 + per_n1 / 4 + 1,
        per_n0 + per_n1,
        per_n1 / 2 - per_n0 / 2,
        delta_p_sq / 4,
        delta_p_sq,
        delta_p_sq / 2,
    )


def true_error_limit(J0: Any, J1: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The Kolmogorov limit of the true error."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    t1 = J1 + delta**2
    return mp.ncdf(-(t1 - J0) / (2 * mp.sqrt(J0 + t1)))


def true_error_redundant(
    n0: Any, n1: Any, p: Any, delta_p: Any, *, mp: Any = mpmath.mp
) -> Any:
    """The normal approximation to the true error."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    p = mp.convert(p)
    delta_p = mp.convert(delta_p)
    delta_p_sq = delta_p**2
    t1 = delta_p_sq * n1
    n0_sq = n0**2
    t2 = n0_sq * p
    n1_sq = n1**2
    t3 = n1_sq * p
    t4 = 2 * n0_sq
    return mp.ncdf(
        -mp.sqrt(2) * (n0 * p + n0 * t1 - n1 * p) / (
            2 * mp.sqrt(
                t2 + t3 + t1 * t4 + 2 * n0 * t3 + 2 * n1 * t2 + delta_p_sq * n1_sq * t4
            )
        )
    )


def true_error_term1(J0: Any, J1: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The coefficient of 1/p in the true error."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    delta_sq = delta**2
    t1 = J1 + delta_sq
    t2 = J0 + t1
    t3 = delta**6
    t4 = 2 * delta_sq
    t5 = delta**4
    t6 = 3 * delta_sq
    t7 = 7 * delta_sq
    t8 = 7 * J0
    t9 = (
        J0
        * (J0 * (15 * t5 + J0 * (-t8 - 12 * delta_sq - 8)) + t5 * (18 * delta_sq - 8))
        + J1 * (
            J1 * (
                J0 * (6 * J0 + 28 * delta_sq + 8) + J1 * (J1 + t8 + 5 * delta_sq + 4)
                + delta_sq * (9 * delta_sq + 16)
            )
            + delta_sq * (J0 * (18 * J0 + 24) + delta_sq * (t7 + 37 * J0 + 20))
            - 6 * J0**3
        )
        + t3 * (t4 + 8)
    )
    return (
        (
            J0 * (
                J0 * (J0 * (J0 * (-J0 - t7 - 4) + delta_sq * (t6 - 8)) + t5 * (t6 - 28))
                + t3 * (t4 - 24)
            )
            + J1 * t9
        ) * mp.npdf((t1 - J0) / (2 * mp.sqrt(t2))) / (32 * t2**mp.fdiv(7, 2))
    )


def true_error_term2(J0: Any, J1: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The coefficient of 1/p² in the true error."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    delta_sq = delta**2
    t1 = J1 + delta_sq
    t2 = J0 + t1
    J0_sq = J0**2
    t3 = delta**12
    t4 = 12 * delta_sq
    t5 = delta**10
    t6 = 24 * delta_sq
    t7 = delta**8
    t8 = delta**6
    t9 = delta**4
    t10 = 39 * J0
    t11 = 141 * J0
    t12 = J0**5
    t13 = 33 * J0
    t14 = 402 * J0
    t15 = J0**3
    t16 = (
        J0 * (
            J0 * (
                J0 * (
                    J0 * (28 - 39 * delta_sq - 3 * J0)
                    + delta_sq * (384 - 87 * delta_sq) + 80
                )
                + delta_sq * (delta_sq * (273 * delta_sq + 3772) + 1008) + 192
            )
            + delta_sq * (delta_sq * (delta_sq * (816 - 33 * delta_sq) - 14496) + 1152)
        )
        + t9 * (delta_sq * (delta_sq * (-81 * delta_sq - 1436) - 13600) + 26880)
    )
    t17 = (
        J0 * (
            J0 * (
                J0 * (
                    J0 * t16
                    + t8
                    * (delta_sq * (delta_sq * (-93 * delta_sq - 192) + 18000) + 59520)
                )
                + t7 * (delta_sq * (delta_sq * (27 * delta_sq - 1932) + 17520) + 25920)
            )
            + t5 * (delta_sq * (delta_sq * (t6 - 1008) + 4608) - 23808)
        )
        + t3 * (delta_sq * (delta_sq * (t4 - 432) + 3264) - 16128)
    )
    t18 = (
        J0 * (
            J0 * (
                J0 * (
                    J0 * (384 - t10 - 282 * delta_sq)
                    + delta_sq * (207 * delta_sq + 5864) + 1008
                )
                + delta_sq * (delta_sq * (1224 * delta_sq + 21168) + 7680) + 1152
            )
            + delta_sq
            * (delta_sq * (delta_sq * (4672 - 393 * delta_sq) - 47136) + 5376)
        )
        + t9 * (delta_sq * (delta_sq * (-1194 * delta_sq - 12384) - 4032) + 132480)
    )
    t19 = (
        J0 * (
            J0 * (
                J0 * (
                    J0 * t18
                    + t8 * (
                        delta_sq * (delta_sq * (-111 * delta_sq - 17016) + 100272)
                        + 241920
                    )
                )
                + t7
                * (delta_sq * (delta_sq * (324 * delta_sq - 13872) + 69696) + 88320)
            )
            + t5 * (delta_sq * (delta_sq * (240 * delta_sq - 6768) + 16512) - 39168)
        )
        + t3 * (delta_sq * (delta_sq * (t6 - 480) - 2688) - 13824)
    )
    t20 = (
        J0_sq * (J0 * (J0 * (-3933 * J0 - 76188) + 126624) + 109440)
        + delta_sq * (
            J0 * (J0 * (J0 * (-2199 * J0 - 74208) + 34848) - 6912)
            + delta_sq * (
                J0 * (J0 * (1302 * J0 - 35400) - 9984)
                + delta_sq
                * (J0 * (1674 * J0 - 3600) + delta_sq * (t4 + 312 * J0 - 48) + 192)
                + 2304
            )
        )
    )
    t21 = (
        J0_sq * (J0 * (J0 * (-5976 * J0 - 147040) + 37504) + 261120)
        + delta_sq * (
            J0 * (J0 * (J0 * (-7269 * J0 - 183264) + 22752) + 57600)
            + delta_sq * (
                J0 * (J0 * (2580 * J0 - 94288) - 17088)
                + delta_sq * (
                    J0 * (5754 * J0 - 12336)
                    + delta_sq * (96 * delta_sq + 1524 * J0 - 400) + 640
                )
                + 8448
            )
        )
    )
    t22 = (
        J0 * (J0 * (972 * J0 - 77152) - 21408)
        + J1 * (J0 * (4884 * J0 - 12720) + J1 * (159 * J1 + 1689 * J0 - 1140) - 2208)
        + delta_sq * (
            J0 * (10500 * J0 - 25680) + J1 * (441 * J1 + 4152 * J0 - 2528)
            + delta_sq * (777 * J1 + 903 * delta_sq + 6369 * J0 - 3380) - 3040
        )
        - 1920
    )
    t23 = (
        J0_sq * (J0 * (J0 * (-4794 * J0 - 133416) - 55392) + 115200)
        + J1 * (
            J0 * (J0 * (J0 * (-7734 * J0 - 165360) - 52704) + 17280) + J1 * t22
            + delta_sq * (
                J0 * (J0 * (2136 * J0 - 137728) - 27840)
                + delta_sq * (
                    J0 * (13797 * J0 - 31680)
                    + delta_sq * (693 * delta_sq + 6294 * J0 - 2808) - 1680
                )
                + 3840
            )
        )
        + delta_sq * (
            J0 * (J0 * (J0 * (-10530 * J0 - 236592) - 28512) + 74880)
            + delta_sq * (
                J0 * (J0 * (2973 * J0 - 146324) - 23280)
                + delta_sq * (
                    J0 * (11361 * J0 - 24864)
                    + delta_sq * (339 * delta_sq + 3975 * J0 - 1420) + 240
                )
                + 10560
            )
        )
    )
    t24 = (
        J1 * (
            J1 * t23 + delta_sq * t21
            + t15 * (J0 * (J0 * (2484 * J0 - 8976) - 45408) + 249600)
        )
        + delta_sq
        * (delta_sq * t20 + t15 * (J0 * (J0 * (852 * J0 - 21168) + 50784) + 372480))
        + J0**4 * (J0 * (J0 * (2220 * J0 + 42048) - 56160) + 259200)
    )
    t25 = (
        J0_sq * (J0 * (J0 * (-1980 * J0 - 56976) - 37632) - 16128)
        + J1 * (
            J0 * (J0 * (J0 * (-2814 * J0 - 59136) - 26880) - 8064)
            + J1 * (
                J0 * (J0 * (264 * J0 - 23456) - 8064)
                + J1 * (J0 * (1269 * J0 - 3456) + J1 * (33 * J1 + 390 * J0 - 280) - 720)
                - 1536
            )
        )
    )
    t26 = (
        J0_sq * (J0 * (J0 * (-330 * J0 - 9496) - 6272) - 2688)
        + J1 * (
            J0 * (J0 * (J0 * (-t14 - 8448) - 3840) - 1152)
            + J1 * (
                J0 * (J0 * (t13 - 2932) - 1008)
                + J1 * (J0 * (t11 - 384) + J1 * (t10 + 3 * J1 - 28) - 80) - 192
            )
        )
    )
    t27 = (
        J1 * (
            J1 * (
                J1 * (J1 * t26 + t15 * (J0 * (330 * J0_sq - 3360) - 2688))
                + t12 * (J0 * (t14 + 9496) + 3360)
            )
            + t12 * (J0 * (J0 * (8448 - t13) + 6272) + 2688)
        )
        + delta_sq * (
            J1 * (
                J1 * (J1 * t25 + t15 * (J0 * (1650 * J0_sq - 16800) - 13440))
                + t12 * (J0 * (1608 * J0 + 37984) + 13440)
            )
            + delta_sq * t24 + t12 * (J0 * (J0 * (25344 - 99 * J0) + 18816) + 8064)
        )
        + J0**6 * (J0 * (J0 * (2932 - t11) + 3840) + 2688)
    )
    return (
        (J0_sq * t17 + J1 * (J0 * t19 + J1 * t27))
        * mp.npdf((t1 - J0) / (2 * mp.sqrt(t2))) / (12288 * t2**mp.fdiv(15, 2))
    )


def resubstitution_lambda(n0: Any, n1: Any, *, mp: Any = mpmath.mp) -> Any:
    """λ₁ and λ₂ of resubstitution."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    t1 = n0 + n1
    root = mp.sqrt(t1 * (n0 + 4 * n0 * n1 - 3 * n1))
    t2 = 1 / (2 * n0 * n1)
    return t2 * (root + t1), t2 * (t1 - root)


def resubstitution_nu(n0: Any, n1: Any, delta_p: Any, *, mp: Any = mpmath.mp) -> Any:
    """ν₁ and ν₂ of resubstitution."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    t1 = n0 + n1
    t2 = n0 * n1
    t3 = n0 + 4 * t2 - 3 * n1
    root = mp.sqrt(t1 * t3)
    t4 = t2 * delta_p**2 / (2 * t1 * t3)
    return t4 * (root + t3), -t4 * (root - t3)


def resubstitution_moments(
    n0: Any, n1: Any, delta_p: Any, *, mp: Any = mpmath.mp
) -> Any:
    """The moments of U and V, where resubstitution is P(UᵀV < 0)."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    per_n0 = 1 / n0
    per_n1 = 1 / n1
    delta_p_sq = delta_p**2
    return (
        per_n1 / 4 + 1 - 3 * per_n0 / 4,
        per_n0 + per_n1,
        per_n0 * per_n1 * (n0 + n1) / 2,
        delta_p_sq / 4,
        delta_p_sq,
        delta_p_sq / 2,
    )


def resubstitution_limit(J0: Any, J1: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The Kolmogorov limit of resubstitution."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    return mp.ncdf(-mp.sqrt(J0 + J1 + delta**2) / 2)


def resubstitution_redundant(
    n0: Any, n1: Any, p: Any, delta_p: Any, *, mp: Any = mpmath.mp
) -> Any:
    """The normal approximation to resubstitution."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    p = mp.convert(p)
    delta_p = mp.convert(delta_p)
    delta_p_sq = delta_p**2
    t1 = delta_p_sq * n1
    n0_sq = n0**2
    t2 = n0_sq * p
    n1_sq = n1**2
    t3 = n1_sq * p
    t4 = 2 * n0_sq
    return mp.ncdf(
        -mp.sqrt(2) * (n0 * p + n0 * t1 + n1 * p) / (
            2 * mp.sqrt(
                t2 + t1 * t4 + 2 * n0 * t3 + 2 * n1 * t2 + delta_p_sq * n1_sq * t4 - t3
            )
        )
    )


def resubstitution_term1(J0: Any, J1: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The coefficient of 1/p in resubstitution."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    delta_sq = delta**2
    t1 = J0 + J1 + delta_sq
    return (
        (
            J0 * (J0 * (4 - 13 * delta_sq - 7 * J0) + delta_sq * (8 - 6 * delta_sq))
            + J1 * (
                J0 * (8 - 13 * J0 - 10 * delta_sq)
                + J1 * (J1 + 3 * delta_sq + 4 - 5 * J0) + delta_sq * (2 * delta_sq + 8)
            )
        ) * mp.npdf(mp.sqrt(t1) / 2) / (32 * t1**mp.fdiv(3, 2))
    )


def resubstitution_term2(J0: Any, J1: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The coefficient of 1/p² in resubstitution."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    delta_sq = delta**2
    t1 = J0 + J1 + delta_sq
    J1_sq = J1**2
    t2 = delta**4
    t3 = (
        J1 * (
            J1 * (
                J1 * (
                    J1 * (3 * J1 + 21 * delta_sq - 28)
                    + delta_sq * (57 * delta_sq - 168) - 80
                )
                + delta_sq * (delta_sq * (75 * delta_sq - 300) - 400) - 192
            )
            + delta_sq * (delta_sq * (delta_sq * (48 * delta_sq - 208) - 128) - 768)
        )
        + t2 * (delta_sq * (delta_sq * (12 * delta_sq - 48) + 192) + 2304)
    )
    t4 = (
        J0 * (
            J0 * (147 * J0 + 693 * J1 + 693 * delta_sq - 1948)
            + J1 * (1263 * J1 + 2526 * delta_sq - 7464)
            + delta_sq * (1305 * delta_sq - 7464) + 688
        )
        + J1 * (J1 * (1065 * J1 - 10404) + 2672)
        + delta_sq * (
            J1 * (3195 * J1 - 20808) + delta_sq * (1227 * delta_sq + 3357 * J1 - 10668)
            + 2672
        )
        - 192
    )
    t5 = (
        J0 * (
            J0 * t4 + J1 * (J1 * (J1 * (345 * J1 - 5936) + 3808) - 768)
            + delta_sq * (
                J1 * (J1 * (1380 * J1 - 17808) + 7616)
                + delta_sq * (
                    J1 * (2298 * J1 - 18480)
                    + delta_sq * (576 * delta_sq + 1836 * J1 - 6736) + 3712
                )
                - 768
            )
        )
        + J1_sq * (J1 * (J1 * (-33 * J1 - 804) + 2272) - 1152)
        + delta_sq * (
            J1 * (J1 * (J1 * (-165 * J1 - 3216) + 6816) - 2304)
            + delta_sq * (
                J1 * (J1 * (-198 * J1 - 5256) + 7296)
                + delta_sq * (
                    J1 * (66 * J1 - 4464)
                    + delta_sq * (108 * delta_sq + 240 * J1 - 1584) + 1728
                )
                + 2304
            )
        )
    )
    t6 = (
        J1 * (
            J1 * (
                J1 * (
                    J1 * (216 - 162 * delta_sq - 27 * J1)
                    + delta_sq * (1080 - 387 * delta_sq) + 368
                )
                + delta_sq * (delta_sq * (2256 - 468 * delta_sq) + 1472) - 768
            )
            + delta_sq * (delta_sq * (delta_sq * (2064 - 288 * delta_sq) + 3456) - 2304)
        )
        + t2 * (delta_sq * (delta_sq * (672 - 72 * delta_sq) + 1920) + 4608)
    )
    return (
        (J0 * (J0 * t5 + J1 * t6) + J1_sq * t3) * mp.npdf(mp.sqrt(t1) / 2)
        / (12288 * t1**mp.fdiv(7, 2))
    )


def plug_in_lambda(n0: Any, n1: Any, *, mp: Any = mpmath.mp) -> Any:
    """λ₁ and λ₂ of the plug-in estimator."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    t1 = n0 + n1
    root = mp.sqrt(t1 * (t1 + 4 * n0 * n1))
    t2 = 1 / (4 * n0 * n1)
    return t2 * (root + t1), t2 * (t1 - root)


def plug_in_nu(n0: Any, n1: Any, delta_p: Any, *, mp: Any = mpmath.mp) -> Any:
    """ν₁ and ν₂ of the plug-in estimator."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    t1 = n0 + n1
    t2 = n0 * n1
    t3 = t1 + 4 * t2
    root = mp.sqrt(t1 * t3)
    t4 = t2 * delta_p**2 / (2 * t1 * t3)
    return t4 * (root + t3), t4 * (t3 - root)


def plug_in_moments(n0: Any, n1: Any, delta_p: Any, *, mp: Any = mpmath.mp) -> Any:
    """The moments of U and V, where the plug-in estimator is P(UᵀV < 0)."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    per_n0 = 1 / n0
    per_n1 = 1 / n1
    delta_p_sq = delta_p**2
    return (
        per_n0 / 4 + per_n1 / 4 + 1,
        per_n0 + per_n1,
        per_n0 * per_n1 * (n0 + n1) / 2,
        delta_p_sq / 4,
        delta_p_sq,
        delta_p_sq / 2,
    )


def plug_in_limit(J0: Any, J1: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The Kolmogorov limit of the plug-in estimator."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    return mp.ncdf(-mp.sqrt(J0 + J1 + delta**2) / 2)


def plug_in_redundant(
    n0: Any, n1: Any, p: Any, delta_p: Any, *, mp: Any = mpmath.mp
) -> Any:
    """The normal approximation to the plug-in estimator."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    p = mp.convert(p)
    delta_p = mp.convert(delta_p)
    t1 = n0 * p
    delta_p_sq = delta_p**2
    t2 = delta_p_sq * n0
    n0_sq = n0**2
    t3 = n0_sq * p
    n1_sq = n1**2
    t4 = n1_sq * p
    t5 = 2 * n1
    t6 = 2 * n1_sq
    t7 = delta_p_sq * n0_sq
    return mp.ncdf(
        -mp.sqrt(2) * (t1 + n1 * p + n1 * t2) / (
            2 * mp.sqrt(
                t3 + t4 + t1 * t5 + t2 * t6 + t3 * t5 + t5 * t7 + t6 * t7 + 2 * n0 * t4
            )
        )
    )


def plug_in_term1(J0: Any, J1: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The coefficient of 1/p in the plug-in estimator."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    t1 = J0 + J1
    delta_sq = delta**2
    t2 = delta_sq + t1
    return (
        t1 * (t2 + 4) * (t1 + 2 * delta_sq) * mp.npdf(mp.sqrt(t2) / 2)
        / (32 * t2**mp.fdiv(3, 2))
    )


def plug_in_term2(J0: Any, J1: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The coefficient of 1/p² in the plug-in estimator."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    t1 = J0 + J1
    delta_sq = delta**2
    t2 = delta_sq + t1
    t3 = 15 * J1
    t4 = 30 * J1
    t5 = 84 * J1
    t6 = 171 * J1
    t7 = (
        J0 * (J0 * (300 - t6 - 57 * J0) + J1 * (600 - t6) + 128)
        + J1 * (J1 * (300 - 57 * J1) + 128)
        + delta_sq * (
            J0 * (208 - 150 * J1 - 75 * J0) + J1 * (208 - 75 * J1)
            + delta_sq * (48 - 48 * J0 - 48 * J1 - 12 * delta_sq) - 192
        )
        - 2304
    )
    t8 = (
        J0 * (
            J0 * (
                J0 * (J0 * (28 - t3 - 3 * J0) + J1 * (112 - t4) + 80)
                + J1 * (J1 * (168 - t4) + 240) + 192
            )
            + J1 * (J1 * (J1 * (112 - t3) + 240) + 384)
        )
        + delta_sq * (
            J0 * (
                J0 * (J0 * (168 - t5 - 21 * J0) + J1 * (504 - 126 * J1) + 400)
                + J1 * (J1 * (504 - t5) + 800) + 768
            )
            + J1 * (J1 * (J1 * (168 - 21 * J1) + 400) + 768) + delta_sq * t7
        )
        + J1**2 * (J1 * (J1 * (28 - 3 * J1) + 80) + 192)
    )
    return -t8 * t1**2 * mp.npdf(mp.sqrt(t2) / 2) / (12288 * t2**mp.fdiv(7, 2))


def smoothed_lambda(n0: Any, n1: Any, b: Any, *, mp: Any = mpmath.mp) -> Any:
    """λ₁ and λ₂ of smoothed resubstitution."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    b = mp.convert(b)
    t1 = n0 + n1
    t2 = 4 * n0 * n1
    root = mp.sqrt(t1 * (n0 + t2 + t2 * b**2 - 3 * n1))
    t3 = 1 / (4 * n0 * n1)
    return t3 * (root + t1), t3 * (t1 - root)


def smoothed_nu(n0: Any, n1: Any, delta_p: Any, b: Any, *, mp: Any = mpmath.mp) -> Any:
    """ν₁ and ν₂ of smoothed resubstitution."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    b = mp.convert(b)
    t1 = n0 + n1
    t2 = n0 * n1
    t3 = 4 * t2
    t4 = n0 + t3 + t3 * b**2 - 3 * n1
    root = mp.sqrt(t1 * t4)
    t5 = t2 * delta_p**2 / (2 * t1 * t4)
    return t5 * (root + t4), t5 * (t4 - root)


def smoothed_moments(
    n0: Any, n1: Any, delta_p: Any, b: Any, *, mp: Any = mpmath.mp
) -> Any:
    """The moments of U and V, where smoothed resubstitution is P(UᵀV < 0)."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    b = mp.convert(b)
    per_n0 = 1 / n0
    per_n1 = 1 / n1
    delta_p_sq = delta_p**2
    return (
        b**2 + per_n1 / 4 + 1 - 3 * per_n0 / 4,
        per_n0 + per_n1,
        per_n0 * per_n1 * (n0 + n1) / 2,
        delta_p_sq / 4,
        delta_p_sq,
        delta_p_sq / 2,
    )


def smoothed_limit(J0: Any, J1: Any, delta: Any, b: Any, *, mp: Any = mpmath.mp) -> Any:
    """The Kolmogorov limit of smoothed resubstitution."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    b = mp.convert(b)
    return mp.ncdf(-mp.sqrt(J0 + J1 + delta**2) / (2 * mp.sqrt(b**2 + 1)))


def smoothed_redundant(
    n0: Any, n1: Any, p: Any, delta_p: Any, b: Any, *, mp: Any = mpmath.mp
) -> Any:
    """The normal approximation to smoothed resubstitution."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    p = mp.convert(p)
    delta_p = mp.convert(delta_p)
    b = mp.convert(b)
    delta_p_sq = delta_p**2
    t1 = delta_p_sq * n1
    n0_sq = n0**2
    t2 = n0_sq * p
    n1_sq = n1**2
    t3 = n1_sq * p
    t4 = 2 * n0 * t3
    t5 = 2 * n1 * t2
    t6 = 2 * n0_sq
    b_sq = b**2
    t7 = delta_p_sq * n1_sq * t6
    return mp.ncdf(
        -mp.sqrt(2) * (n0 * p + n0 * t1 + n1 * p) / (
            2 * mp.sqrt(
                t2 + t4 + t5 + t7 + b_sq * t4 + b_sq * t5 + b_sq * t7 + t1 * t6 - t3
            )
        )
    )


def smoothed_term1(J0: Any, J1: Any, delta: Any, b: Any, *, mp: Any = mpmath.mp) -> Any:
    """The coefficient of 1/p in smoothed resubstitution."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    b = mp.convert(b)
    b_sq = b**2
    t1 = b_sq + 1
    delta_sq = delta**2
    t2 = J0 + J1 + delta_sq
    t3 = 8 * b_sq + 8
    t4 = (
        J0 * (
            J0 * (4 * b_sq + 4 - 13 * delta_sq - 7 * J0)
            + delta_sq * (t3 - 6 * delta_sq)
        )
        + J1 * (
            J0 * (8 * b_sq + 8 - 13 * J0 - 10 * delta_sq)
            + J1 * (J1 + 3 * delta_sq + 4 * b_sq + 4 - 5 * J0)
            + delta_sq * (t3 + 2 * delta_sq)
        )
    )
    return (
        t4 * mp.npdf(mp.sqrt(t2) / (2 * mp.sqrt(t1)))
        / (32 * t1**mp.fdiv(3, 2) * t2**mp.fdiv(3, 2))
    )


def smoothed_term2(J0: Any, J1: Any, delta: Any, b: Any, *, mp: Any = mpmath.mp) -> Any:
    """The coefficient of 1/p² in smoothed resubstitution."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    b = mp.convert(b)
    b_sq = b**2
    t1 = b_sq + 1
    delta_sq = delta**2
    t2 = J0 + J1 + delta_sq
    J1_sq = J1**2
    t3 = delta**4
    t4 = 192 * b_sq
    t5 = 2304 * b_sq + 6912
    t6 = b_sq * (-b_sq * t5 - 6912) - 2304
    t7 = b_sq * (b_sq * (768 * b_sq + 2304) + 2304) + 768
    t8 = b_sq * (b_sq * (t4 + 576) + 576) + 192
    t9 = b_sq * (b_sq * t5 + 6912) + 2304
    t10 = 2672 * b_sq + 5344
    t11 = (
        J1 * (
            t8
            + J1 * (
                J1 * (28 * b_sq + 28 - 21 * delta_sq - 3 * J1)
                + b_sq * (80 * b_sq + 160)
                + delta_sq * (168 * b_sq + 168 - 57 * delta_sq) + 80
            )
            + delta_sq * (
                b_sq * (400 * b_sq + 800)
                + delta_sq * (300 * b_sq + 300 - 75 * delta_sq) + 400
            )
        )
        + delta_sq * (
            t7
            + delta_sq * (
                b_sq * (128 * b_sq + 256)
                + delta_sq * (208 * b_sq + 208 - 48 * delta_sq) + 128
            )
        )
    )
    t12 = (
        J1 * (
            t9
            + J1 * (
                J1 * (165 * J1 + 3216 * b_sq + 3216) + b_sq * (-6816 * b_sq - 13632)
                - 6816
            )
        )
        + delta_sq * (
            t6
            + J1 * (
                J1 * (198 * J1 + 5256 * b_sq + 5256) + b_sq * (-7296 * b_sq - 14592)
                - 7296
            )
            + delta_sq * (
                J1 * (4464 - 66 * J1) + b_sq * (4464 * J1 - 1728 * b_sq - 3456)
                + delta_sq * (1584 * b_sq + 1584 - 240 * J1 - 108 * delta_sq) - 1728
            )
        )
    )
    t13 = (
        t8
        + J0 * (
            J0 * (1948 * b_sq + 1948 - 693 * J1 - 693 * delta_sq - 147 * J0)
            + J1 * (7464 - 1263 * J1)
            + b_sq * (7464 * J1 + 7464 * delta_sq - 688 * b_sq - 1376)
            + delta_sq * (7464 - 2526 * J1 - 1305 * delta_sq) - 688
        )
        + J1 * (
            J1 * (10404 * b_sq + 10404 - 3195 * delta_sq - 1065 * J1)
            + b_sq * (20808 * delta_sq - t10) + delta_sq * (20808 - 3357 * delta_sq)
            - 2672
        )
        + delta_sq
        * (delta_sq * (10668 * b_sq + 10668 - 1227 * delta_sq) - b_sq * t10 - 2672)
    )
    t14 = (
        J0 * t13
        + J1 * (
            t7
            + J1 * (
                J1 * (5936 * b_sq + 5936 - 1380 * delta_sq - 345 * J1)
                + b_sq * (17808 * delta_sq - 3808 * b_sq - 7616)
                + delta_sq * (17808 - 2298 * delta_sq) - 3808
            )
            + delta_sq * (
                b_sq * (-7616 * b_sq - 15232)
                + delta_sq * (18480 * b_sq + 18480 - 1836 * delta_sq) - 7616
            )
        )
        + delta_sq * (
            t7
            + delta_sq * (
                b_sq * (-3712 * b_sq - 7424)
                + delta_sq * (6736 * b_sq + 6736 - 576 * delta_sq) - 3712
            )
        )
    )
    t15 = (
        J1 * (
            t7
            + J1 * (
                J1 * (27 * J1 + 162 * delta_sq - 216 * b_sq - 216)
                + b_sq * (-368 * b_sq - 736)
                + delta_sq * (387 * delta_sq - 1080 * b_sq - 1080) - 368
            )
            + delta_sq * (
                b_sq * (-1472 * b_sq - 2944)
                + delta_sq * (468 * delta_sq - 2256 * b_sq - 2256) - 1472
            )
        )
        + delta_sq * (
            t9
            + delta_sq * (
                b_sq * (-3456 * b_sq - 6912)
                + delta_sq * (288 * delta_sq - 2064 * b_sq - 2064) - 3456
            )
        )
    )
    t16 = (
        J0 * (
            J0 * t14
            + J1_sq * (
                J1 * (
                    J1 * (33 * J1 + 804 * b_sq + 804) + b_sq * (-2272 * b_sq - 4544)
                    - 2272
                )
                + b_sq * (b_sq * (1152 * b_sq + 3456) + 3456) + 1152
            )
            + delta_sq * t12
        )
        + J1 * (
            J1 * t15
            + t3 * (
                b_sq * (b_sq * (-4608 * b_sq - 13824) - 13824)
                + delta_sq * (
                    b_sq * (-1920 * b_sq - 3840)
                    + delta_sq * (72 * delta_sq - 672 * b_sq - 672) - 1920
                )
                - 4608
            )
        )
    )
    return (
        -(
            J0 * t16
            + J1_sq * (
                J1 * t11
                + t3 * (
                    t6
                    + delta_sq * (
                        b_sq * (-t4 - 384) + delta_sq * (48 * b_sq + 48 - 12 * delta_sq)
                        - 192
                    )
                )
            )
        ) * mp.npdf(mp.sqrt(t2) / (2 * mp.sqrt(t1)))
        / (12288 * t1**mp.fdiv(7, 2) * t2**mp.fdiv(7, 2))
    )


def leave_one_out_lambda(n0: Any, n1: Any, *, mp: Any = mpmath.mp) -> Any:
    """λ₁ and λ₂ of leave-one-out."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    t1 = n0 - 1
    root = mp.sqrt((n1 + t1) * (t1 + 4 * n0 * n1 - 3 * n1))
    t2 = 1 / (2 * n1 * t1)
    return t2 * (root + t1 - n1), -t2 * (n1 + root + 1 - n0)


def leave_one_out_nu(n0: Any, n1: Any, delta_p: Any, *, mp: Any = mpmath.mp) -> Any:
    """ν₁ and ν₂ of leave-one-out."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    t1 = n0 - 1
    t2 = n0 * n1
    root = mp.sqrt((n1 + t1) * (t1 + 4 * t2 - 3 * n1))
    t3 = n0 * root
    t4 = n1 * root
    n0_sq = n0**2
    n1_sq = n1**2
    t5 = 2 * n0
    t6 = n0_sq + 2 * n1 + 4 * n0 * n1_sq + 4 * n0_sq * n1 - t5 - 6 * t2 - 3 * n1_sq
    t7 = n1 * t5
    t8 = n1 * t1 * delta_p**2
    t9 = root + 1
    return (
        t8 * (root + t1 + t7 - n1) / (t3 + t6 + 1 - root - t4),
        -t8 * (n1 + t9 - n0 - t7) / (t4 + t6 + t9 - t3),
    )


def leave_one_out_moments(
    n0: Any, n1: Any, delta_p: Any, *, mp: Any = mpmath.mp
) -> Any:
    """The moments of U and V, where leave-one-out is P(UᵀV < 0)."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    t1 = n0 - 1
    t2 = 1 / (n1 * t1)
    delta_p_sq = delta_p**2
    return (
        t2 * (t1 + 4 * n0 * n1 - 3 * n1) / 4,
        t2 * (n1 + t1),
        -t2 * (n1 + 1 - n0) / 2,
        delta_p_sq / 4,
        delta_p_sq,
        delta_p_sq / 2,
    )


def leave_one_out_redundant(
    n0: Any, n1: Any, p: Any, delta_p: Any, *, mp: Any = mpmath.mp
) -> Any:
    """The normal approximation to leave-one-out."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    p = mp.convert(p)
    delta_p = mp.convert(delta_p)
    delta_p_sq = delta_p**2
    t1 = delta_p_sq * n1
    t2 = 2 * n1
    t3 = 2 * n0 - 4
    return mp.ncdf(
        mp.sqrt(2) * (p + t1 + n1 * p - n0 * p - n0 * t1) / (
            2 * mp.sqrt(
                n1 * (
                    delta_p_sq * (t2 + 2)
                    + n0 * (delta_p_sq * (t3 + n1 * t3) + p * (t2 + t3)) + p * (2 - n1)
                )
                + p * (n0 * (n0 - 2) + 1)
            )
        )
    )


def b_opt(J0: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The smoothing that removes the bias in the limit, for equal sample sizes."""
    J0 = mp.convert(J0)
    delta = mp.convert(delta)
    delta_sq = delta**2
    return 2 * mp.sqrt(J0 * (J0 + delta_sq)) / delta_sq


def b_opt_unbalanced(
    J0: Any, J1: Any, delta: Any, alpha0: Any, *, mp: Any = mpmath.mp
) -> Any:
    """The smoothing that removes the bias in the limit, for any sample sizes and
    priors.
    """
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    alpha0 = mp.convert(alpha0)
    delta_sq = delta**2
    t1 = J1 + delta_sq
    t2 = J0 + t1
    t3 = 1 / (2 * mp.sqrt(t2))
    t4 = _normal_quantile(
        alpha0 * mp.ncdf(-t3 * (t1 - J0))
        + (1 - alpha0) * mp.ncdf(-t3 * (J0 + delta_sq - J1)),
        mp
    )
    return -mp.sqrt(t2 - 4 * t4**2) / (2 * t4)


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
