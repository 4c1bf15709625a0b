"""Generated from the zollanvari-genton derivation by `python -m
kolmosym.codegen.library`; do not edit.
"""

# mypy: no-warn-return-any
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

Floats = NDArray[np.float64]


def true_error_lambda(n0: ArrayLike, n1: ArrayLike) -> tuple[Floats, Floats]:
    """λ₁ and λ₂ of the true error."""

    def formula(n0: Floats, n1: Floats) -> Any:
        t1 = n0 + n1
        root = np.sqrt(t1 * (t1 + 4 * n0 * n1))
        t2 = 1 / (2 * n0 * n1)
        return t2 * (n0 + root - n1), -t2 * (n1 + root - n0)

    return _evaluate(formula, n0, n1)


def true_error_nu(
    n0: ArrayLike, n1: ArrayLike, delta_p: ArrayLike
) -> tuple[Floats, Floats]:
    """ν₁ and ν₂ of the true error."""

    def formula(n0: Floats, n1: Floats, delta_p: Floats) -> Any:
        t1 = n0 + n1
        t2 = n0 * n1
        root = np.sqrt(t1 * (t1 + 4 * t2))
        t3 = n0 * root
        t4 = n1 * root
        t5 = 2 * t2
        n0_sq = n0**2
        n1_sq = n1**2
        t6 = n0_sq + n1_sq + t5 + 4 * n0 * n1_sq + 4 * n0_sq * n1
        t7 = t1 + t5
        t8 = t2 * delta_p**2
        return t8 * (root + t7) / (t3 + t6 - t4), t8 * (t7 - root) / (t4 + t6 - t3)

    return _evaluate(formula, n0, n1, delta_p)


def true_error_moments(
    n0: ArrayLike, n1: ArrayLike, delta_p: ArrayLike
) -> tuple[Floats, Floats, Floats, Floats, Floats, Floats]:
    """The moments of U and V, where the true error is P(UᵀV < 0)."""

    def formula(n0: Floats, n1: Floats, delta_p: Floats) -> Any:
        per_n0 = 1 / n0
        per_n1 = 1 / n1
        delta_p_sq = delta_p**2
        return (
            per_n0 / 4 + per_n1 / 4 + 1,
            per_n0 + per_n1,
            per_n0 * per_n1 * (n0 - n1) / 2,
            delta_p_sq / 4,
            delta_p_sq,
            delta_p_sq / 2,
        )

    return _evaluate(formula, n0, n1, delta_p)


def true_error_limit(J0: ArrayLike, J1: ArrayLike, delta: ArrayLike) -> Floats:
    """The Kolmogorov limit of the true error."""

    def formula(J0: Floats, J1: Floats, delta: Floats) -> Any:
        t1 = J1 + delta**2
        return special.ndtr(-(t1 - J0) / (2 * np.sqrt(J0 + t1)))

    return _evaluate(formula, J0, J1, delta)


def true_error_redundant(
    n0: ArrayLike, n1: ArrayLike, p: ArrayLike, delta_p: ArrayLike
) -> Floats:
    """The normal approximation to the true error."""

    def formula(n0: Floats, n1: Floats, p: Floats, delta_p: Floats) -> Any:
        delta_p_sq = delta_p**2
        t1 = delta_p_sq * n1
        n0_sq = n0**2
        t2 = n0_sq * p
        n1_sq = n1**2
        t3 = n1_sq * p
        t4 = 2 * n0_sq
        return special.ndtr(
            -np.sqrt(2) * (n0 * t1 - p * (n1 - n0)) / (
                2 * np.sqrt(
                    t2 + t3 + t1 * t4 + 2 * n0 * t3 + 2 * n1 * t2
                    + delta_p_sq * n1_sq * t4
                )
            )
        )

    return _evaluate(formula, n0, n1, p, delta_p)


def true_error_term1(J0: ArrayLike, J1: ArrayLike, delta: ArrayLike) -> Floats:
    """The coefficient of 1/p in the true error."""

    def formula(J0: Floats, J1: Floats, delta: Floats) -> Any:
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
            J0 * (
                J0 * (15 * t5 + J0 * (-t8 - 12 * delta_sq - 8))
                + t5 * (18 * delta_sq - 8)
            )
            + J1 * (
                J1 * (
                    J0 * (6 * J0 + 28 * delta_sq + 8)
                    + J1 * (J1 + t8 + 5 * delta_sq + 4) + delta_sq * (9 * delta_sq + 16)
                )
                + delta_sq * (J0 * (18 * J0 + 24) + delta_sq * (t7 + 37 * J0 + 20))
                - 6 * J0**3
            )
            + t3 * (t4 + 8)
        )
        return (
            (
                J0 * (
                    J0 * (
                        J0 * (J0 * (-J0 - t7 - 4) + delta_sq * (t6 - 8))
                        + t5 * (t6 - 28)
                    )
                    + t3 * (t4 - 24)
                )
                + J1 * t9
            ) * _normal_pdf((t1 - J0) / (2 * np.sqrt(t2))) / (32 * t2**(7 / 2))
        )

    return _evaluate(formula, J0, J1, delta)


def true_error_term2(J0: ArrayLike, J1: ArrayLike, delta: ArrayLike) -> Floats:
    """The coefficient of 1/p² in the true error."""

    def formula(J0: Floats, J1: Floats, delta: Floats) -> Any:
        delta_sq = delta**2
        t1 = J1 + delta_sq
        t2 = J0 + t1
        t3 = t1 - J0
        t4 = -np.abs(t3)
        J0_sq = J0**2
        t5 = delta**12
        t6 = 12 * delta_sq
        t7 = delta**10
        t8 = 24 * delta_sq
        t9 = delta**8
        t10 = delta**6
        t11 = delta**4
        t12 = 3 * J0 - 28
        t13 = 39 * J0
        t14 = 141 * J0
        t15 = J0**5
        t16 = 33 * J0
        t17 = 402 * J0
        t18 = J0**3
        t19 = 3 * J1 - 28
        t20 = J0**4
        t21 = J1**6
        t22 = J1**5
        t23 = J1**4
        t24 = J1**3
        J1_sq = J1**2
        t25 = 18432 * delta_sq
        t26 = 768 * delta_sq
        t27 = 3 * delta_sq
        t28 = 120 * t11
        t29 = (
            J0 * (
                J0 * (
                    J0 * (
                        J0 * (-t12 - 39 * delta_sq) + delta_sq * (384 - 87 * delta_sq)
                        + 80
                    )
                    + delta_sq * (delta_sq * (273 * delta_sq + 3772) + 1008) + 192
                )
                + delta_sq
                * (delta_sq * (delta_sq * (816 - 33 * delta_sq) - 14496) + 1152)
            )
            + t11 * (delta_sq * (delta_sq * (-81 * delta_sq - 1436) - 13600) + 26880)
        )
        t30 = (
            J0 * (
                J0 * (
                    J0 * (
                        J0 * t29
                        + t10 * (
                            delta_sq * (delta_sq * (-93 * delta_sq - 192) + 18000)
                            + 59520
                        )
                    )
                    + t9
                    * (delta_sq * (delta_sq * (27 * delta_sq - 1932) + 17520) + 25920)
                )
                + t7 * (delta_sq * (delta_sq * (t8 - 1008) + 4608) - 23808)
            )
            + t5 * (delta_sq * (delta_sq * (t6 - 432) + 3264) - 16128)
        )
        t31 = (
            J0 * (
                J0 * (
                    J0 * (
                        J0 * (384 - t13 - 282 * delta_sq)
                        + delta_sq * (207 * delta_sq + 5864) + 1008
                    )
                    + delta_sq * (delta_sq * (1224 * delta_sq + 21168) + 7680) + 1152
                )
                + delta_sq
                * (delta_sq * (delta_sq * (4672 - 393 * delta_sq) - 47136) + 5376)
            )
            + t11 * (delta_sq * (delta_sq * (-1194 * delta_sq - 12384) - 4032) + 132480)
        )
        t32 = (
            J0 * (
                J0 * (
                    J0 * (
                        J0 * t31
                        + t10 * (
                            delta_sq * (delta_sq * (-111 * delta_sq - 17016) + 100272)
                            + 241920
                        )
                    )
                    + t9
                    * (delta_sq * (delta_sq * (324 * delta_sq - 13872) + 69696) + 88320)
                )
                + t7 * (delta_sq * (delta_sq * (240 * delta_sq - 6768) + 16512) - 39168)
            )
            + t5 * (delta_sq * (delta_sq * (t8 - 480) - 2688) - 13824)
        )
        t33 = (
            J0_sq * (J0 * (J0 * (-3933 * J0 - 76188) + 126624) + 109440)
            + delta_sq * (
                J0 * (J0 * (J0 * (-2199 * J0 - 74208) + 34848) - 6912)
                + delta_sq * (
                    J0 * (J0 * (1302 * J0 - 35400) - 9984)
                    + delta_sq
                    * (J0 * (1674 * J0 - 3600) + delta_sq * (t6 + 312 * J0 - 48) + 192)
                    + 2304
                )
            )
        )
        t34 = (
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
        t35 = (
            J0 * (J0 * (972 * J0 - 77152) - 21408)
            + J1
            * (J0 * (4884 * J0 - 12720) + J1 * (159 * J1 + 1689 * J0 - 1140) - 2208)
            + delta_sq * (
                J0 * (10500 * J0 - 25680) + J1 * (441 * J1 + 4152 * J0 - 2528)
                + delta_sq * (777 * J1 + 903 * delta_sq + 6369 * J0 - 3380) - 3040
            )
            - 1920
        )
        t36 = (
            J0_sq * (J0 * (J0 * (-4794 * J0 - 133416) - 55392) + 115200)
            + J1 * (
                J0 * (J0 * (J0 * (-7734 * J0 - 165360) - 52704) + 17280) + J1 * t35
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
        t37 = (
            J1 * (
                J1 * t36 + delta_sq * t34
                + t18 * (J0 * (J0 * (2484 * J0 - 8976) - 45408) + 249600)
            )
            + delta_sq
            * (delta_sq * t33 + t18 * (J0 * (J0 * (852 * J0 - 21168) + 50784) + 372480))
            + t20 * (J0 * (J0 * (2220 * J0 + 42048) - 56160) + 259200)
        )
        t38 = (
            J0_sq * (J0 * (J0 * (-1980 * J0 - 56976) - 37632) - 16128)
            + J1 * (
                J0 * (J0 * (J0 * (-2814 * J0 - 59136) - 26880) - 8064)
                + J1 * (
                    J0 * (J0 * (264 * J0 - 23456) - 8064)
                    + J1
                    * (J0 * (1269 * J0 - 3456) + J1 * (33 * J1 + 390 * J0 - 280) - 720)
                    - 1536
                )
            )
        )
        t39 = (
            J0_sq * (J0 * (J0 * (-330 * J0 - 9496) - 6272) - 2688)
            + J1 * (
                J0 * (J0 * (J0 * (-t17 - 8448) - 3840) - 1152)
                + J1 * (
                    J0 * (J0 * (t16 - 2932) - 1008)
                    + J1 * (J0 * (t14 - 384) + J1 * (t13 + t19) - 80) - 192
                )
            )
        )
        t40 = (
            J1 * (
                J1 * (
                    J1 * (J1 * t39 + t18 * (J0 * (330 * J0_sq - 3360) - 2688))
                    + t15 * (J0 * (t17 + 9496) + 3360)
                )
                + t15 * (J0 * (J0 * (8448 - t16) + 6272) + 2688)
            )
            + delta_sq * (
                J1 * (
                    J1 * (J1 * t38 + t18 * (J0 * (1650 * J0_sq - 16800) - 13440))
                    + t15 * (J0 * (1608 * J0 + 37984) + 13440)
                )
                + delta_sq * t37 + t15 * (J0 * (J0 * (25344 - 99 * J0) + 18816) + 8064)
            )
            + J0**6 * (J0 * (J0 * (2932 - t14) + 3840) + 2688)
        )
        t41 = (
            delta_sq * (
                delta_sq * (
                    delta_sq * (
                        delta_sq * (
                            J1_sq * (327680 * J1 + 3686400)
                            + delta_sq * (
                                J1 * (393216 * J1 + 884736)
                                + delta_sq * (16384 * delta_sq + 147456 * J1 + 73728)
                            )
                        )
                        + t24 * (7372800 - 245760 * J1)
                    )
                    + t23 * (7741440 - 638976 * J1)
                )
                + t22 * (4128768 - 425984 * J1)
            )
            + t21 * (884736 - 98304 * J1)
        )
        t42 = (
            delta_sq * (
                J1_sq * (J1 * (1548288 - 6801408 * J1) - 12427776)
                + delta_sq * (
                    J1 * (J1 * (344064 - 3796992 * J1) - 4035072)
                    + delta_sq * (
                        J1 * (-1290240 * J1 - 49152)
                        + delta_sq * (-t25 - 239616 * J1 - 6144) - 468480
                    )
                )
            )
            + t24 * (J1 * (1935360 - 7759872 * J1) - 17856000)
        )
        t43 = (
            delta_sq * (
                J1_sq * (J1 * (18904064 * J1 - 3812352) + 15171840)
                + delta_sq * (
                    J1 * (J1 * (12931072 * J1 - 3179520) + 6898176)
                    + delta_sq * (
                        J1 * (5220352 * J1 - 1115136)
                        + delta_sq * (99328 * delta_sq + 1126400 * J1 - 175104)
                        + 1095936
                    )
                )
            )
            + t24 * (J1 * (16850944 * J1 - 688128) + 14376960)
        )
        t44 = (
            J1_sq * (J1 * (J1 * (153600 * J1 - 20061184) + 1431552) - 8202240)
            + delta_sq * (
                J1 * (J1 * (J1 * (169728 * J1 - 17688064) + 3886272) - 5650560)
                + delta_sq * (
                    J1 * (J1 * (113664 * J1 - 8815104) + 2279808)
                    + delta_sq * (
                        J1 * (44544 * J1 - 2278912)
                        + delta_sq * (t26 + 9216 * J1 - 236032) + 461504
                    )
                    - 1263744
                )
            )
        )
        t45 = (
            J1_sq * (J1 * (J1 * (9974784 - 247296 * J1) + 1201152) + 1889280)
            + delta_sq * (
                J1 * (J1 * (J1 * (12236800 - 376320 * J1) - 1360896) + 2304000)
                + delta_sq * (
                    J1 * (J1 * (7946112 - 324864 * J1) - 1795008)
                    + delta_sq * (
                        J1 * (2565888 - 157440 * J1)
                        + delta_sq * (322432 - 39168 * J1 - 3840 * delta_sq) - 523200
                    )
                    + 780480
                )
            )
        )
        t46 = (
            J1 * (
                J1 * (7648 - 10656 * delta_sq - 3552 * J1)
                + delta_sq * (15296 - 9864 * delta_sq) + 1728
            )
            + delta_sq * (delta_sq * (8488 - 2760 * delta_sq) + 1728)
            + t3 * (
                J1 * (696 * J1 + 1392 * delta_sq - 664)
                + delta_sq * (642 * delta_sq - 664)
                + t3 * (-t12 - 69 * J1 - 69 * delta_sq) - 80
            )
            + 192
        )
        t47 = (
            J1_sq * (J1 * (J1 * (188864 - 19200 * J1) + 68096) + 16128)
            + delta_sq * (
                J1 * (J1 * (J1 * (755456 - 96000 * J1) + 204288) + 32256)
                + delta_sq * (
                    J1 * (J1 * (1112544 - 181056 * J1) + 9984)
                    + delta_sq * (
                        J1 * (686528 - 159168 * J1)
                        + delta_sq * (148028 - 64464 * J1 - 9552 * delta_sq) - 80128
                    )
                    + 40320
                )
            )
            + t3 * (
                J1 * (
                    J1 * (
                        J1 * (10608 * J1 + 42432 * delta_sq - 49088)
                        + delta_sq * (59448 * delta_sq - 147264) - 14784
                    )
                    + delta_sq * (delta_sq * (34032 * delta_sq - 149808) - 29568) - 2688
                )
                + delta_sq
                * (delta_sq * (delta_sq * (6651 * delta_sq - 48176) + 3552) - 2688)
                + t3 * t46
            )
        )
        t48 = (
            J1 * (
                J1 * (
                    J1 * (
                        J1 * (20736 * J1 + 124416 * delta_sq - 454016)
                        + delta_sq * (295872 * delta_sq - 2270080) - 188160
                    )
                    + delta_sq * (delta_sq * (354048 * delta_sq - 4400960) - 752640)
                    - 53760
                )
                + delta_sq * (
                    delta_sq * (delta_sq * (222624 * delta_sq - 4035008) - 271872)
                    - 161280
                )
            )
            + t11
            * (delta_sq * (delta_sq * (68928 * delta_sq - 1725112) + 549888) - 430848)
        )
        t49 = (
            delta_sq * (
                delta_sq * t45
                + t24 * (J1 * (J1 * (4128768 - 86016 * J1) + 1612800) + 430080)
            )
            + t23 * (J1 * (J1 * (688128 - 12288 * J1) + 322560) + 107520)
            + t3 * (
                J1 * t48
                + t10
                * (delta_sq * (delta_sq * (8160 * delta_sq - 275000) + 301488) - 255744)
                + t3 * t47
            )
        )
        t50 = (
            delta_sq * (
                delta_sq
                * (delta_sq * t43 + t23 * (J1 * (9007104 * J1 + 2064384) + 5437440))
                + t22 * (J1 * (2654208 * J1 + 1376256) + 516096)
            )
            + t21 * (J1 * (331776 * J1 + 196608) + 86016)
            + t3 * (
                delta_sq * (
                    delta_sq * (
                        delta_sq * t44
                        + t24
                        * (J1 * (J1 * (82944 * J1 - 12979200) - 2320896) - 4331520)
                    )
                    + t23 * (J1 * (J1 * (24576 * J1 - 4472832) - 2021376) - 645120)
                )
                + t22 * (J1 * (J1 * (3072 * J1 - 638976) - 336896) - 129024) + t3 * t49
            )
        )
        t51 = (
            delta_sq * (
                delta_sq * (
                    delta_sq
                    * (delta_sq * t42 + t23 * (J1 * (516096 - 5677056 * J1) - 12349440))
                    + t22 * (J1 * (-2580480 * J1 - 602112) - 3502080)
                )
                + t21 * (J1 * (-663552 * J1 - 393216) - 172032)
            )
            + t3 * t50 + J1**7 * (J1 * (-73728 * J1 - 49152) - 24576)
        )
        t52 = (
            J0
            * (2064 * t11 + J0 * (J0 * (10608 * J0 - 49088) - 936 * t11 - 14784) - 2688)
            + t11 * (delta_sq * (t27 - 128) + 672)
            + t3 * (
                t28 + J0 * (J0 * (3552 * J0 - 7648) - t28 - 1728)
                + t3
                * (J0 * (696 * J0 - 664) + t3 * (t19 + t27 + 69 * J0) - 6 * t11 - 80)
                - 192
            )
        )
        t53 = (
            J0 * (
                J0 * (
                    J0 * (
                        71616 * t11
                        + J0 * (J0 * (20736 * J0 - 454016) - 7488 * t11 - 188160)
                        - 53760
                    )
                    + t11 * (delta_sq * (288 * delta_sq - 12800) + 82944)
                )
                + t11 * (delta_sq * (648 * delta_sq - 18432) + 62208)
            )
            + t10 * (432 * delta_sq - 6144)
            + t3 * (
                J0 * (
                    J0 * (
                        16032 * t11
                        + J0 * (J0 * (19200 * J0 - 188864) - 3648 * t11 - 68096) - 16128
                    )
                    + t11 * (delta_sq * (48 * delta_sq - 2048) + 11520)
                )
                + t11 * (delta_sq * (36 * delta_sq - 1024) + 3456) + t3 * t52
            )
        )
        t54 = (
            2880 * t9
            + J0 * (
                J0 * (
                    J0 * (
                        J0 * (
                            190464 * t11
                            + J0 * (J0 * (12288 * J0 - 688128) - 7680 * t11 - 322560)
                            - 107520
                        )
                        + t11 * (delta_sq * (t26 - 38912) + 304128)
                    )
                    + t11 * (delta_sq * (3456 * delta_sq - 110592) + 414720)
                )
                + t10 * (8640 * delta_sq - 122880)
            )
            + t3 * t53
        )
        t55 = (
            63360 * t9
            + J0 * (
                J0 * (
                    J0 * (
                        J0 * (
                            291840 * t11
                            + J0 * (J0 * (3072 * J0 - 638976) - 3072 * t11 - 336896)
                            - 129024
                        )
                        + t11 * (delta_sq * (t26 - 57344) + 582144)
                    )
                    + t11 * (delta_sq * (4608 * delta_sq - 270336) + 1382400)
                )
                + t10 * (43200 * delta_sq - 737280)
            )
        )
        t56 = (
            J0_sq * (
                311040 * t9
                + J0 * (
                    J0 * (
                        J0 * (
                            J0 * (233472 * t11 + J0 * (-331776 * J0 - 196608) - 86016)
                            + t11 * (516096 - 32768 * delta_sq)
                        )
                        + t11 * (delta_sq * (-9216 * delta_sq - 196608) + 2488320)
                    )
                    + t10 * (46080 * delta_sq - 1966080)
                )
            )
            + t3 * (J0 * t55 + t3 * t54)
        )
        t57 = (
            t3 * (
                t18 * (
                    576000 * t9
                    + J0 * (
                        J0 * (
                            J0 * (
                                86016 * t11
                                + J0
                                * (73728 * t11 + J0 * (-73728 * J0 - 49152) - 24576)
                            )
                            + t11 * (delta_sq * (196608 - t25) + 2322432)
                        )
                        + t10 * (-92160 * delta_sq - 2457600)
                    )
                )
                + t3 * t56
            )
            + t11 * t20 * (
                368640 * t11
                + J0 * (
                    J0 * (884736 - 98304 * J0)
                    + delta_sq * (262144 * J0 - 147456 * delta_sq - 1179648)
                )
            )
        )
        return (
            np.where(
                t4 + np.abs(J1) / 2 <= 0,
                np.where(
                    t4 + np.abs(J0) / 2 <= 0,
                    J0_sq * t30 + J1 * (J0 * t32 + J1 * t40),
                    t11 * t41 + t3 * t51
                ),
                t57
            ) * _normal_pdf(t3 / (2 * np.sqrt(t2))) / (12288 * t2**(15 / 2))
        )

    return _evaluate(formula, J0, J1, delta)


def resubstitution_lambda(n0: ArrayLike, n1: ArrayLike) -> tuple[Floats, Floats]:
    """λ₁ and λ₂ of resubstitution."""

    def formula(n0: Floats, n1: Floats) -> Any:
        t1 = n0 + n1
        root = np.sqrt(t1 * (n0 + 4 * n0 * n1 - 3 * n1))
        t2 = 1 / (2 * n0 * n1)
        return t2 * (root + t1), t2 * (t1 - root)

    return _evaluate(formula, n0, n1)


def resubstitution_nu(
    n0: ArrayLike, n1: ArrayLike, delta_p: ArrayLike
) -> tuple[Floats, Floats]:
    """ν₁ and ν₂ of resubstitution."""

    def formula(n0: Floats, n1: Floats, delta_p: Floats) -> Any:
        t1 = n0 + n1
        t2 = n0 * n1
        t3 = n0 + 4 * t2 - 3 * n1
        root = np.sqrt(t1 * t3)
        t4 = t2 * delta_p**2 / (2 * t1 * t3)
        return t4 * (root + t3), -t4 * (root - t3)

    return _evaluate(formula, n0, n1, delta_p)


def resubstitution_moments(
    n0: ArrayLike, n1: ArrayLike, delta_p: ArrayLike
) -> tuple[Floats, Floats, Floats, Floats, Floats, Floats]:
    """The moments of U and V, where resubstitution is P(UᵀV < 0)."""

    def formula(n0: Floats, n1: Floats, delta_p: Floats) -> Any:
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

    return _evaluate(formula, n0, n1, delta_p)


def resubstitution_limit(J0: ArrayLike, J1: ArrayLike, delta: ArrayLike) -> Floats:
    """The Kolmogorov limit of resubstitution."""

    def formula(J0: Floats, J1: Floats, delta: Floats) -> Any:
        return special.ndtr(-np.sqrt(J0 + J1 + delta**2) / 2)

    return _evaluate(formula, J0, J1, delta)


def resubstitution_redundant(
    n0: ArrayLike, n1: ArrayLike, p: ArrayLike, delta_p: ArrayLike
) -> Floats:
    """The normal approximation to resubstitution."""

    def formula(n0: Floats, n1: Floats, p: Floats, delta_p: Floats) -> Any:
        delta_p_sq = delta_p**2
        t1 = delta_p_sq * n1
        n0_sq = n0**2
        t2 = n0_sq * p
        n1_sq = n1**2
        t3 = n1_sq * p
        t4 = 2 * n0_sq
        return special.ndtr(
            -np.sqrt(2) * (n0 * p + n0 * t1 + n1 * p) / (
                2 * np.sqrt(
                    t2 + t1 * t4 + 2 * n0 * t3 + 2 * n1 * t2 + delta_p_sq * n1_sq * t4
                    - t3
                )
            )
        )

    return _evaluate(formula, n0, n1, p, delta_p)


def resubstitution_term1(J0: ArrayLike, J1: ArrayLike, delta: ArrayLike) -> Floats:
    """The coefficient of 1/p in resubstitution."""

    def formula(J0: Floats, J1: Floats, delta: Floats) -> Any:
        delta_sq = delta**2
        t1 = J0 + J1 + delta_sq
        return (
            (
                J0 * (J0 * (4 - 13 * delta_sq - 7 * J0) + delta_sq * (8 - 6 * delta_sq))
                + J1 * (
                    J0 * (8 - 13 * J0 - 10 * delta_sq)
                    + J1 * (J1 + 3 * delta_sq + 4 - 5 * J0)
                    + delta_sq * (2 * delta_sq + 8)
                )
            ) * _normal_pdf(np.sqrt(t1) / 2) / (32 * t1**(3 / 2))
        )

    return _evaluate(formula, J0, J1, delta)


def resubstitution_term2(J0: ArrayLike, J1: ArrayLike, delta: ArrayLike) -> Floats:
    """The coefficient of 1/p² in resubstitution."""

    def formula(J0: Floats, J1: Floats, delta: Floats) -> Any:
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
                J1 * (3195 * J1 - 20808)
                + delta_sq * (1227 * delta_sq + 3357 * J1 - 10668) + 2672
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
                + delta_sq
                * (delta_sq * (delta_sq * (2064 - 288 * delta_sq) + 3456) - 2304)
            )
            + t2 * (delta_sq * (delta_sq * (672 - 72 * delta_sq) + 1920) + 4608)
        )
        return (
            (J0 * (J0 * t5 + J1 * t6) + J1_sq * t3) * _normal_pdf(np.sqrt(t1) / 2)
            / (12288 * t1**(7 / 2))
        )

    return _evaluate(formula, J0, J1, delta)


def plug_in_lambda(n0: ArrayLike, n1: ArrayLike) -> tuple[Floats, Floats]:
    """λ₁ and λ₂ of the plug-in estimator."""

    def formula(n0: Floats, n1: Floats) -> Any:
        t1 = n0 + n1
        root = np.sqrt(t1 * (t1 + 4 * n0 * n1))
        t2 = 1 / (4 * n0 * n1)
        return t2 * (root + t1), t2 * (t1 - root)

    return _evaluate(formula, n0, n1)


def plug_in_nu(
    n0: ArrayLike, n1: ArrayLike, delta_p: ArrayLike
) -> tuple[Floats, Floats]:
    """ν₁ and ν₂ of the plug-in estimator."""

    def formula(n0: Floats, n1: Floats, delta_p: Floats) -> Any:
        t1 = n0 + n1
        t2 = n0 * n1
        t3 = t1 + 4 * t2
        root = np.sqrt(t1 * t3)
        t4 = t2 * delta_p**2 / (2 * t1 * t3)
        return t4 * (root + t3), t4 * (t3 - root)

    return _evaluate(formula, n0, n1, delta_p)


def plug_in_moments(
    n0: ArrayLike, n1: ArrayLike, delta_p: ArrayLike
) -> tuple[Floats, Floats, Floats, Floats, Floats, Floats]:
    """The moments of U and V, where the plug-in estimator is P(UᵀV < 0)."""

    def formula(n0: Floats, n1: Floats, delta_p: Floats) -> Any:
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

    return _evaluate(formula, n0, n1, delta_p)


def plug_in_limit(J0: ArrayLike, J1: ArrayLike, delta: ArrayLike) -> Floats:
    """The Kolmogorov limit of the plug-in estimator."""

    def formula(J0: Floats, J1: Floats, delta: Floats) -> Any:
        return special.ndtr(-np.sqrt(J0 + J1 + delta**2) / 2)

    return _evaluate(formula, J0, J1, delta)


def plug_in_redundant(
    n0: ArrayLike, n1: ArrayLike, p: ArrayLike, delta_p: ArrayLike
) -> Floats:
    """The normal approximation to the plug-in estimator."""

    def formula(n0: Floats, n1: Floats, p: Floats, delta_p: Floats) -> Any:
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
        return special.ndtr(
            -np.sqrt(2) * (t1 + n1 * p + n1 * t2) / (
                2 * np.sqrt(
                    t3 + t4 + t1 * t5 + t2 * t6 + t3 * t5 + t5 * t7 + t6 * t7
                    + 2 * n0 * t4
                )
            )
        )

    return _evaluate(formula, n0, n1, p, delta_p)


def plug_in_term1(J0: ArrayLike, J1: ArrayLike, delta: ArrayLike) -> Floats:
    """The coefficient of 1/p in the plug-in estimator."""

    def formula(J0: Floats, J1: Floats, delta: Floats) -> Any:
        t1 = J0 + J1
        delta_sq = delta**2
        t2 = delta_sq + t1
        return (
            t1 * (t2 + 4) * (t1 + 2 * delta_sq) * _normal_pdf(np.sqrt(t2) / 2)
            / (32 * t2**(3 / 2))
        )

    return _evaluate(formula, J0, J1, delta)


def plug_in_term2(J0: ArrayLike, J1: ArrayLike, delta: ArrayLike) -> Floats:
    """The coefficient of 1/p² in the plug-in estimator."""

    def formula(J0: Floats, J1: Floats, delta: Floats) -> Any:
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
        return -t8 * t1**2 * _normal_pdf(np.sqrt(t2) / 2) / (12288 * t2**(7 / 2))

    return _evaluate(formula, J0, J1, delta)


def smoothed_lambda(
    n0: ArrayLike, n1: ArrayLike, b: ArrayLike
) -> tuple[Floats, Floats]:
    """λ₁ and λ₂ of smoothed resubstitution."""

    def formula(n0: Floats, n1: Floats, b: Floats) -> Any:
        t1 = n0 + n1
        t2 = 4 * n0 * n1
        root = np.sqrt(t1 * (n0 + t2 + t2 * b**2 - 3 * n1))
        t3 = 1 / (4 * n0 * n1)
        return t3 * (root + t1), t3 * (t1 - root)

    return _evaluate(formula, n0, n1, b)


def smoothed_nu(
    n0: ArrayLike, n1: ArrayLike, delta_p: ArrayLike, b: ArrayLike
) -> tuple[Floats, Floats]:
    """ν₁ and ν₂ of smoothed resubstitution."""

    def formula(n0: Floats, n1: Floats, delta_p: Floats, b: Floats) -> Any:
        t1 = n0 + n1
        t2 = n0 * n1
        t3 = 4 * t2
        t4 = n0 + t3 + t3 * b**2 - 3 * n1
        root = np.sqrt(t1 * t4)
        t5 = t2 * delta_p**2 / (2 * t1 * t4)
        return t5 * (root + t4), t5 * (t4 - root)

    return _evaluate(formula, n0, n1, delta_p, b)


def smoothed_moments(
    n0: ArrayLike, n1: ArrayLike, delta_p: ArrayLike, b: ArrayLike
) -> tuple[Floats, Floats, Floats, Floats, Floats, Floats]:
    """The moments of U and V, where smoothed resubstitution is P(UᵀV < 0)."""

    def formula(n0: Floats, n1: Floats, delta_p: Floats, b: Floats) -> Any:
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

    return _evaluate(formula, n0, n1, delta_p, b)


def smoothed_limit(
    J0: ArrayLike, J1: ArrayLike, delta: ArrayLike, b: ArrayLike
) -> Floats:
    """The Kolmogorov limit of smoothed resubstitution."""

    def formula(J0: Floats, J1: Floats, delta: Floats, b: Floats) -> Any:
        return special.ndtr(-np.sqrt(J0 + J1 + delta**2) / (2 * np.sqrt(b**2 + 1)))

    return _evaluate(formula, J0, J1, delta, b)


def smoothed_redundant(
    n0: ArrayLike, n1: ArrayLike, p: ArrayLike, delta_p: ArrayLike, b: ArrayLike
) -> Floats:
    """The normal approximation to smoothed resubstitution."""

    def formula(n0: Floats, n1: Floats, p: Floats, delta_p: Floats, b: Floats) -> Any:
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
        return special.ndtr(
            -np.sqrt(2) * (n0 * p + n0 * t1 + n1 * p) / (
                2 * np.sqrt(
                    t2 + t4 + t5 + t7 + b_sq * t4 + b_sq * t5 + b_sq * t7 + t1 * t6 - t3
                )
            )
        )

    return _evaluate(formula, n0, n1, p, delta_p, b)


def smoothed_term1(
    J0: ArrayLike, J1: ArrayLike, delta: ArrayLike, b: ArrayLike
) -> Floats:
    """The coefficient of 1/p in smoothed resubstitution."""

    def formula(J0: Floats, J1: Floats, delta: Floats, b: Floats) -> Any:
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
            t4 * _normal_pdf(np.sqrt(t2) / (2 * np.sqrt(t1)))
            / (32 * t1**(3 / 2) * t2**(3 / 2))
        )

    return _evaluate(formula, J0, J1, delta, b)


def smoothed_term2(
    J0: ArrayLike, J1: ArrayLike, delta: ArrayLike, b: ArrayLike
) -> Floats:
    """The coefficient of 1/p² in smoothed resubstitution."""

    def formula(J0: Floats, J1: Floats, delta: Floats, b: Floats) -> Any:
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
                            b_sq * (-t4 - 384)
                            + delta_sq * (48 * b_sq + 48 - 12 * delta_sq) - 192
                        )
                    )
                )
            ) * _normal_pdf(np.sqrt(t2) / (2 * np.sqrt(t1)))
            / (12288 * t1**(7 / 2) * t2**(7 / 2))
        )

    return _evaluate(formula, J0, J1, delta, b)


def leave_one_out_lambda(n0: ArrayLike, n1: ArrayLike) -> tuple[Floats, Floats]:
    """λ₁ and λ₂ of leave-one-out."""

    def formula(n0: Floats, n1: Floats) -> Any:
        t1 = n0 - 1
        root = np.sqrt((n1 + t1) * (t1 + 4 * n0 * n1 - 3 * n1))
        t2 = 1 / (2 * n1 * t1)
        return t2 * (root + t1 - n1), -t2 * (n1 + root + 1 - n0)

    return _evaluate(formula, n0, n1)


def leave_one_out_nu(
    n0: ArrayLike, n1: ArrayLike, delta_p: ArrayLike
) -> tuple[Floats, Floats]:
    """ν₁ and ν₂ of leave-one-out."""

    def formula(n0: Floats, n1: Floats, delta_p: Floats) -> Any:
        t1 = n0 - 1
        t2 = n0 * n1
        root = np.sqrt((n1 + t1) * (t1 + 4 * t2 - 3 * n1))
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

    return _evaluate(formula, n0, n1, delta_p)


def leave_one_out_moments(
    n0: ArrayLike, n1: ArrayLike, delta_p: ArrayLike
) -> tuple[Floats, Floats, Floats, Floats, Floats, Floats]:
    """The moments of U and V, where leave-one-out is P(UᵀV < 0)."""

    def formula(n0: Floats, n1: Floats, delta_p: Floats) -> Any:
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

    return _evaluate(formula, n0, n1, delta_p)


def leave_one_out_redundant(
    n0: ArrayLike, n1: ArrayLike, p: ArrayLike, delta_p: ArrayLike
) -> Floats:
    """The normal approximation to leave-one-out."""

    def formula(n0: Floats, n1: Floats, p: Floats, delta_p: Floats) -> Any:
        delta_p_sq = delta_p**2
        t1 = 2 * n1
        t2 = 2 * n0 - 4
        return special.ndtr(
            np.sqrt(2) * (p * (n1 + 1 - n0) - delta_p_sq * n1 * (n0 - 1)) / (
                2 * np.sqrt(
                    n1 * (
                        delta_p_sq * (t1 + 2)
                        + n0 * (delta_p_sq * (t2 + n1 * t2) + p * (t1 + t2))
                        + p * (2 - n1)
                    )
                    + p * (n0 * (n0 - 2) + 1)
                )
            )
        )

    return _evaluate(formula, n0, n1, p, delta_p)


def b_opt(J0: ArrayLike, delta: ArrayLike) -> Floats:
    """The smoothing that removes the bias in the limit, for equal sample sizes."""

    def formula(J0: Floats, delta: Floats) -> Any:
        delta_sq = delta**2
        return 2 * np.sqrt(J0 * (J0 + delta_sq)) / delta_sq

    return _evaluate(formula, J0, delta)


def b_opt_unbalanced(
    J0: ArrayLike, J1: ArrayLike, delta: ArrayLike, alpha0: ArrayLike
) -> Floats:
    """The smoothing that removes the bias in the limit, for any sample sizes and
    priors.
    """

    def formula(J0: Floats, J1: Floats, delta: Floats, alpha0: Floats) -> Any:
        delta_sq = delta**2
        t1 = J1 + delta_sq
        t2 = J0 + t1
        t3 = 1 / (2 * np.sqrt(t2))
        t4 = alpha0 * special.ndtr(-t3 * (t1 - J0))
        t5 = special.ndtr(-t3 * (J0 + delta_sq - J1))
        t6 = t4 + t5 * (1 - alpha0)
        t7 = t4 + t5 - alpha0 * t5
        t8 = np.where(
            t6 >= 3 / 4,
            -special.ndtri(1 - t7),
            np.where(t6 >= 1 / 4, _central_quantile(t7 - 1 / 2), special.ndtri(t6))
        )
        return -np.sqrt(t2 - 4 * t8**2) / (2 * t8)

    return _evaluate(formula, J0, J1, delta, alpha0)


def _normal_pdf(x: Any) -> Any:
    """The normal density."""
    return np.sqrt(2) * np.exp(-x**2 / 2) / (2 * np.sqrt(np.pi))


def _central_quantile(x: Any) -> Any:
    """The normal quantile of 1/2 + x."""
    t1 = np.pi * x**2
    t2 = 2 * t1
    return np.where(
        np.abs(x) >= 1 / 100,
        special.ndtri(x + 1 / 2),
        np.sqrt(2) * np.sqrt(np.pi) * x
        * (t2 * (t2 * (t2 * (4369 * t1 / 181440 + 127 / 5040) + 7 / 120) + 1 / 6) + 1)
    )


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
