"""Generated from the zollanvari-genton derivation by `python -m kolmosym.codegen.library`; do not edit."""

from typing import Any

import mpmath


def ndtri(probability: Any, mp: Any) -> Any:
    """The normal quantile, with enough digits that 2p - 1 keeps those of p."""
    with mp.extraprec(20 - mp.mag(probability)):
        return mp.sqrt(2) * mp.erfinv(2 * probability - 1)


def true_error_lambda(n0: Any, n1: Any, *, mp: Any = mpmath.mp) -> Any:
    """Λ₁ and λ₂ of the true error."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    t0 = n0 + n1
    t1 = mp.sqrt(t0*(4*n0*n1 + t0))
    t2 = 1/(2*n0*n1)
    return t2*(n0 - n1 + t1), -t2*(-n0 + n1 + t1)


def true_error_nu(n0: Any, n1: Any, delta_p: Any, *, mp: Any = mpmath.mp) -> Any:
    """Ν₁ and ν₂ of the true error."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    t0 = n0 + n1
    t1 = n0*n1
    t2 = mp.sqrt(t0*(t0 + 4*t1))
    t3 = n0*t2
    t4 = n1*t2
    t5 = 2*t1
    t6 = n0**2
    t7 = n1**2
    t8 = 4*n0*t7 + 4*n1*t6 + t5 + t6 + t7
    t9 = t0 + t5
    t10 = delta_p**2*t1
    return t10*(t2 + t9)/(t3 - t4 + t8), t10*(-t2 + t9)/(-t3 + t4 + t8)


def true_error_moments(n0: Any, n1: Any, delta_p: Any, *, mp: Any = mpmath.mp) -> Any:
    """The moments of U and V, where the true error is P(UᵀV < 0)."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    t0 = 1/n0
    t1 = 1/n1
    t2 = delta_p**2
    return t0/4 + t1/4 + 1, t0 + t1, -t0/2 + t1/2, t2/4, t2, t2/2


def true_error_limit(J0: Any, J1: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The Kolmogorov limit of the true error."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    t0 = J1 + delta**2
    return mp.ncdf(-(-J0 + t0)/(2*mp.sqrt(J0 + t0)))


def true_error_redundant(n0: Any, n1: Any, p: Any, delta_p: Any, *, mp: Any = mpmath.mp) -> Any:
    """The normal approximation to the true error."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    p = mp.convert(p)
    delta_p = mp.convert(delta_p)
    t0 = delta_p**2
    t1 = n1*t0
    t2 = n0**2
    t3 = p*t2
    t4 = n1**2
    t5 = p*t4
    t6 = 2*t2
    return mp.ncdf(-mp.sqrt(2)*(n0*p + n0*t1 - n1*p)/(2*mp.sqrt(2*n0*t5 + 2*n1*t3 + t0*t4*t6 + t1*t6 + t3 + t5)))


def true_error_term1(J0: Any, J1: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The coefficient of 1/p in the true error."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    t0 = delta**2
    t1 = J1 + t0
    t2 = J0 + t1
    t3 = J0**4
    t4 = J1**4
    t5 = J1**3
    t6 = 8*J0
    t7 = delta**6
    t8 = J0*t7
    t9 = 2*delta**8
    t10 = J0**3
    t11 = 8*t10
    t12 = 7*t3
    t13 = delta**4
    t14 = J0**2
    t15 = t13*t14
    t16 = J1**2
    t17 = t13*t16
    t18 = t0*t5
    t19 = t0*t16
    return (-J0**5 + 37*J0*t17 + 28*J0*t18 + 24*J0*t19 + 7*J0*t4 + J0*t9 + J1**5 - 12*J1*t0*t10 - J1*t11 - J1*t12 - J1*t13*t6 + 15*J1*t15 + 8*J1*t7 + 18*J1*t8 + J1*t9 - t0*t11 - t0*t12 + 5*t0*t4 + 3*t10*t13 - 6*t10*t16 + 9*t13*t5 + 18*t14*t19 + 6*t14*t5 + 3*t14*t7 - 28*t15 + 7*t16*t7 + 20*t17 + 16*t18 - 4*t3 + 4*t4 + t5*t6 - 24*t8)*mp.npdf((-J0 + t1)/(2*mp.sqrt(t2)))/(32*t2**(mp.mpf(7)/2))


def true_error_term2(J0: Any, J1: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The coefficient of 1/p² in the true error."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    t0 = delta**2
    t1 = J1 + t0
    t2 = J0 + t1
    t3 = J0**8
    t4 = J0**9
    t5 = J0**10
    t6 = J1**8
    t7 = J1**9
    t8 = J1**10
    t9 = J1**7
    t10 = J0*t6
    t11 = J0**7
    t12 = 39*t5
    t13 = delta**12
    t14 = J0*J1
    t15 = delta**14
    t16 = delta**16
    t17 = delta**18
    t18 = J0**2
    t19 = J1**6
    t20 = t18*t19
    t21 = t18*t9
    t22 = t13*t18
    t23 = J0**3
    t24 = J1**5
    t25 = t23*t24
    t26 = t19*t23
    t27 = delta**10
    t28 = t23*t27
    t29 = J0**4
    t30 = t24*t29
    t31 = t19*t29
    t32 = delta**8
    t33 = t13*t29
    t34 = J0**5
    t35 = J1**3
    t36 = J1**4
    t37 = delta**6
    t38 = t27*t34
    t39 = J0**6
    t40 = J1**2
    t41 = delta**4
    t42 = t32*t39
    t43 = t24*t32
    t44 = t19*t41
    t45 = t19*t37
    t46 = t0*t9
    t47 = t41*t9
    t48 = J0*t27
    t49 = t32*t36
    t50 = t24*t37
    t51 = 8064*J0
    t52 = t18*t27
    t53 = t27*t29
    t54 = t34*t37
    t55 = t32*t34
    t56 = t18*t24
    t57 = t23*t36
    t58 = t29*t32
    t59 = t29*t35
    t60 = t29*t36
    t61 = t34*t35
    return (-3*J0**11 + 24*J0*J1*t17 + 390*J0*t0*t7 - 12336*J0*t13*t35 + 3975*J0*t13*t36 - 9984*J0*t13*t40 + 1524*J0*t15*t35 - 3600*J0*t15*t40 + 312*J0*t16*t40 + 6369*J0*t19*t32 + 6294*J0*t24*t27 + 17280*J0*t24*t41 - 24864*J0*t27*t36 + 57600*J0*t32*t35 + 74880*J0*t36*t37 + 4152*J0*t37*t9 + 1689*J0*t41*t6 - 31680*J0*t43 - 21408*J0*t44 - 25680*J0*t45 - 12720*J0*t47 - 23280*J0*t49 - 27840*J0*t50 - 384*J0*t7 + 39*J0*t8 - 1152*J0*t9 + 3*J1**11 + 7680*J1*t0*t11 + 5864*J1*t0*t3 + 5376*J1*t0*t39 - 282*J1*t0*t4 + 1224*J1*t11*t37 + 21168*J1*t11*t41 + 1152*J1*t11 - J1*t12 + 16512*J1*t13*t18 - 13872*J1*t13*t23 - 6768*J1*t15*t18 + 324*J1*t15*t23 + 240*J1*t16*t18 + 69696*J1*t23*t27 + 88320*J1*t23*t32 + 100272*J1*t29*t32 + 241920*J1*t29*t37 + 207*J1*t3*t41 + 1008*J1*t3 - 111*J1*t33 + 132480*J1*t34*t41 + 4672*J1*t37*t39 - 1194*J1*t38 - 47136*J1*t39*t41 + 384*J1*t4 - 393*J1*t42 - 39168*J1*t52 - 17016*J1*t53 - 4032*J1*t54 - 12384*J1*t55 - 3456*t0*t10 + 1608*t0*t11*t35 + 25344*t0*t11*t40 + 1152*t0*t11 - t0*t12 + 1269*t0*t18*t6 - t0*t19*t51 - 26880*t0*t20 - 23456*t0*t21 + 264*t0*t23*t9 - 1980*t0*t24*t34 - 37632*t0*t25 - 59136*t0*t26 - 99*t0*t3*t40 + 1008*t0*t3 - 56976*t0*t30 - 2814*t0*t31 + 13440*t0*t34*t35 + 8064*t0*t34*t40 + 37984*t0*t35*t39 + 1650*t0*t36*t39 + 18816*t0*t39*t40 + 384*t0*t4 - 16128*t0*t56 - 13440*t0*t57 - 720*t0*t6 - 16800*t0*t60 - 280*t0*t7 + 33*t0*t8 - 1008*t10 - 33*t11*t32 + 8448*t11*t35 + 402*t11*t36 + 816*t11*t37 + 2220*t11*t40*t41 + 3840*t11*t40 - 14496*t11*t41 - 13824*t13*t14 + 5754*t13*t18*t35 + 1302*t13*t23*t40 + 4608*t13*t23 + 693*t13*t24 - 93*t13*t34 + 640*t13*t35 - 1420*t13*t36 + 2304*t13*t40 - 2688*t14*t15 - 480*t14*t16 + 1674*t15*t18*t40 + 3264*t15*t18 - 1008*t15*t23 + 27*t15*t29 - 400*t15*t35 + 339*t15*t36 + 192*t15*t40 - 432*t16*t18 + 24*t16*t23 + 96*t16*t35 - 48*t16*t40 + 12*t17*t18 + 12*t17*t40 + 10500*t18*t19*t37 + 13797*t18*t24*t32 + 11361*t18*t27*t36 + 34848*t18*t27*t40 + 22752*t18*t32*t35 + 109440*t18*t32*t40 + 261120*t18*t35*t37 - 28512*t18*t36*t37 + 115200*t18*t36*t41 + 4884*t18*t41*t9 - 146324*t18*t49 - 137728*t18*t50 - 2932*t18*t6 + 141*t18*t7 + 972*t19*t23*t41 + 903*t19*t27 - 3380*t19*t32 - 330*t19*t34 - 77152*t20*t41 - 2688*t20 - 3840*t21 - 35400*t22*t40 - 16128*t22 + 2136*t23*t24*t37 + 2580*t23*t27*t35 - 183264*t23*t32*t35 + 2973*t23*t32*t36 + 126624*t23*t32*t40 + 37504*t23*t35*t37 + 249600*t23*t35*t41 + 372480*t23*t37*t40 + 33*t23*t6 - 8448*t23*t9 - 2808*t24*t27 + 3840*t24*t37 + 330*t24*t39 - 165360*t25*t41 - 2688*t25 - 6272*t26 + 17520*t27*t29 + 8448*t27*t35 + 240*t27*t36 - 81*t27*t39 - 74208*t28*t40 - 23808*t28 + 25920*t29*t32 + 50784*t29*t37*t40 + 259200*t29*t40*t41 - 402*t29*t9 - 33*t3*t35 + 273*t3*t37 + 2932*t3*t40 + 3772*t3*t41 + 192*t3 - 7734*t30*t41 - 3360*t30 - 9496*t31 + 18000*t32*t34 + 10560*t32*t36 + 777*t32*t9 - 1932*t33 + 2688*t34*t35 - 4794*t34*t36*t41 + 3360*t34*t36 + 59520*t34*t37 - 56160*t34*t40*t41 + 2484*t35*t39*t41 + 6272*t35*t39 - 17088*t35*t48 - 94288*t35*t52 - 7269*t35*t58 + 9496*t36*t39 + 852*t37*t39*t40 - 13600*t37*t39 - 236592*t37*t57 - 147040*t37*t59 + 441*t37*t6 - 10530*t37*t60 - 5976*t37*t61 - 2528*t37*t9 - 192*t38 + 42048*t39*t40*t41 + 2688*t39*t40 + 26880*t39*t41 - 141*t4*t40 - 87*t4*t41 + 80*t4 - 6912*t40*t48 - 2199*t40*t53 - 21168*t40*t54 - 3933*t40*t55 - 76188*t40*t58 - 52704*t41*t56 - 55392*t41*t57 - 45408*t41*t59 - 1140*t41*t6 - 133416*t41*t60 - 8976*t41*t61 + 159*t41*t7 - 1436*t42 - 1680*t43 - 1920*t44 - 3040*t45 - t46*t51 - 1536*t46 - 2208*t47 + 28*t5 - 192*t6 - 80*t7 - 28*t8)*mp.npdf((-J0 + t1)/(2*mp.sqrt(t2)))/(12288*t2**(mp.mpf(15)/2))


def resubstitution_lambda(n0: Any, n1: Any, *, mp: Any = mpmath.mp) -> Any:
    """Λ₁ and λ₂ of resubstitution."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    t0 = n0 + n1
    t1 = mp.sqrt(t0*(4*n0*n1 + n0 - 3*n1))
    t2 = 1/(2*n0*n1)
    return t2*(t0 + t1), t2*(t0 - t1)


def resubstitution_nu(n0: Any, n1: Any, delta_p: Any, *, mp: Any = mpmath.mp) -> Any:
    """Ν₁ and ν₂ of resubstitution."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    t0 = n0 + n1
    t1 = n0*n1
    t2 = n0 - 3*n1 + 4*t1
    t3 = mp.sqrt(t0*t2)
    t4 = delta_p**2*t1/(2*t0*t2)
    return t4*(t2 + t3), -t4*(-t2 + t3)


def resubstitution_moments(n0: Any, n1: Any, delta_p: Any, *, mp: Any = mpmath.mp) -> Any:
    """The moments of U and V, where resubstitution is P(UᵀV < 0)."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    t0 = 1/n0
    t1 = 1/n1
    t2 = delta_p**2
    return -3*t0/4 + t1/4 + 1, t0 + t1, t0*t1*(n0 + n1)/2, t2/4, t2, t2/2


def resubstitution_limit(J0: Any, J1: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The Kolmogorov limit of resubstitution."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    return mp.ncdf(-mp.sqrt(J0 + J1 + delta**2)/2)


def resubstitution_redundant(n0: Any, n1: Any, p: Any, delta_p: Any, *, mp: Any = mpmath.mp) -> Any:
    """The normal approximation to resubstitution."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    p = mp.convert(p)
    delta_p = mp.convert(delta_p)
    t0 = delta_p**2
    t1 = n1*t0
    t2 = n0**2
    t3 = p*t2
    t4 = n1**2
    t5 = p*t4
    t6 = 2*t2
    return mp.ncdf(-mp.sqrt(2)*(n0*p + n0*t1 + n1*p)/(2*mp.sqrt(2*n0*t5 + 2*n1*t3 + t0*t4*t6 + t1*t6 + t3 - t5)))


def resubstitution_term1(J0: Any, J1: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The coefficient of 1/p in resubstitution."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    t0 = delta**2
    t1 = J0 + J1 + t0
    t2 = 8*J0
    t3 = J0**2
    t4 = J1**2
    t5 = delta**4
    t6 = 13*t3
    t7 = J1*t0
    return (-7*J0**3 - 5*J0*t4 - 6*J0*t5 - 10*J0*t7 + J1**3 + J1*t2 + 2*J1*t5 - J1*t6 + t0*t2 + 3*t0*t4 - t0*t6 + 4*t3 + 4*t4 + 8*t7)*mp.npdf(mp.sqrt(t1)/2)/(32*t1**(mp.mpf(3)/2))


def resubstitution_term2(J0: Any, J1: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The coefficient of 1/p² in resubstitution."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    t0 = delta**2
    t1 = J0 + J1 + t0
    t2 = J0**4
    t3 = J0**5
    t4 = J0**6
    t5 = J1**4
    t6 = J1**5
    t7 = J1**6
    t8 = J1**3
    t9 = 768*t8
    t10 = J0**3
    t11 = 768*t10
    t12 = 2672*t2
    t13 = 7464*t3
    t14 = 693*t4
    t15 = delta**4
    t16 = J0*J1
    t17 = delta**6
    t18 = delta**8
    t19 = delta**10
    t20 = J1**2
    t21 = J0**2
    t22 = t20*t21
    t23 = t21*t8
    t24 = t21*t5
    t25 = 2304*t15
    t26 = t17*t21
    t27 = t18*t21
    t28 = t10*t20
    t29 = t10*t8
    t30 = t10*t15
    t31 = t10*t17
    t32 = t2*t20
    t33 = t15*t2
    t34 = t17*t20
    t35 = 48*t18
    t36 = t15*t8
    t37 = t17*t8
    t38 = t0*t5
    t39 = t15*t5
    t40 = t0*t6
    t41 = J0*t20
    t42 = J1*t0
    return (147*J0**7 + 1472*J0*t0*t8 + 2064*J0*t34 + 2256*J0*t36 - 468*J0*t37 + 1080*J0*t38 - 387*J0*t39 - 162*J0*t40 + 368*J0*t5 + 216*J0*t6 - 27*J0*t7 - J0*t9 + 3*J1**7 - J1*t11 + J1*t12 - J1*t13 + J1*t14 + 7296*J1*t15*t21 - 4464*J1*t26 + 240*J1*t27 - 18480*J1*t30 + 1836*J1*t31 + 3357*J1*t33 - t0*t11 + t0*t12 - t0*t13 + t0*t14 + 6816*t0*t22 - 3216*t0*t23 - 165*t0*t24 - 17808*t0*t28 + 1380*t0*t29 + 3195*t0*t32 - 2304*t0*t41 + 21*t0*t7 - t0*t9 + 576*t10*t18 + 7616*t10*t42 + 345*t10*t5 + 4608*t15*t16 - 5256*t15*t22 + 1305*t15*t3 + 3456*t15*t41 + 57*t15*t6 + 1920*t16*t17 + 672*t16*t18 - 72*t16*t19 + 1227*t17*t2 + 66*t17*t22 + 75*t17*t5 - 288*t18*t41 + 12*t19*t20 + 108*t19*t21 - 20808*t2*t42 + 1065*t2*t8 - 192*t2 + t20*t25 + 1263*t20*t3 + 2298*t20*t30 - t20*t35 + t21*t25 - 198*t21*t36 - 2304*t21*t42 - 33*t21*t6 - 1152*t22 + 2272*t23 - 804*t24 + 1728*t26 - 1584*t27 + 3808*t28 - 5936*t29 + 2526*t3*t42 + 688*t3 + 3712*t30 - 6736*t31 - 10404*t32 - 10668*t33 + 192*t34 + t35*t8 - 128*t36 - 208*t37 - 400*t38 - 300*t39 - 1948*t4 - 168*t40 - 192*t5 - 80*t6 - 28*t7)*mp.npdf(mp.sqrt(t1)/2)/(12288*t1**(mp.mpf(7)/2))


def plug_in_lambda(n0: Any, n1: Any, *, mp: Any = mpmath.mp) -> Any:
    """Λ₁ and λ₂ of the plug-in estimator."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    t0 = n0 + n1
    t1 = mp.sqrt(t0*(4*n0*n1 + t0))
    t2 = 1/(4*n0*n1)
    return t2*(t0 + t1), t2*(t0 - t1)


def plug_in_nu(n0: Any, n1: Any, delta_p: Any, *, mp: Any = mpmath.mp) -> Any:
    """Ν₁ and ν₂ of the plug-in estimator."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    t0 = n0 + n1
    t1 = n0*n1
    t2 = t0 + 4*t1
    t3 = mp.sqrt(t0*t2)
    t4 = delta_p**2*t1/(2*t0*t2)
    return t4*(t2 + t3), t4*(t2 - t3)


def plug_in_moments(n0: Any, n1: Any, delta_p: Any, *, mp: Any = mpmath.mp) -> Any:
    """The moments of U and V, where the plug-in estimator is P(UᵀV < 0)."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    t0 = 1/n0
    t1 = 1/n1
    t2 = delta_p**2
    return t0/4 + t1/4 + 1, t0 + t1, t0*t1*(n0 + n1)/2, t2/4, t2, t2/2


def plug_in_limit(J0: Any, J1: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The Kolmogorov limit of the plug-in estimator."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    return mp.ncdf(-mp.sqrt(J0 + J1 + delta**2)/2)


def plug_in_redundant(n0: Any, n1: Any, p: Any, delta_p: Any, *, mp: Any = mpmath.mp) -> Any:
    """The normal approximation to the plug-in estimator."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    p = mp.convert(p)
    delta_p = mp.convert(delta_p)
    t0 = n0*p
    t1 = delta_p**2
    t2 = n0*t1
    t3 = n0**2
    t4 = p*t3
    t5 = n1**2
    t6 = p*t5
    t7 = 2*n1
    t8 = 2*t5
    t9 = t1*t3
    return mp.ncdf(-mp.sqrt(2)*(n1*p + n1*t2 + t0)/(2*mp.sqrt(2*n0*t6 + t0*t7 + t2*t8 + t4*t7 + t4 + t6 + t7*t9 + t8*t9)))


def plug_in_term1(J0: Any, J1: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The coefficient of 1/p in the plug-in estimator."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    t0 = J0 + J1
    t1 = delta**2
    t2 = t0 + t1
    return t0*(t0 + 2*t1)*(t2 + 4)*mp.npdf(mp.sqrt(t2)/2)/(32*t2**(mp.mpf(3)/2))


def plug_in_term2(J0: Any, J1: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The coefficient of 1/p² in the plug-in estimator."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    t0 = J0 + J1
    t1 = delta**2
    t2 = t0 + t1
    t3 = J0*J1
    t4 = J0**2
    t5 = J0**3
    t6 = J0**4
    t7 = J1**2
    t8 = J1**3
    t9 = J1**4
    t10 = delta**4
    t11 = delta**6
    t12 = 48*delta**8
    t13 = J0*t7
    t14 = J0*t8
    t15 = 768*t1
    t16 = 128*t10
    t17 = 208*t11
    t18 = J1*t4
    t19 = J1*t5
    t20 = t4*t7
    t21 = 400*t1
    t22 = 300*t10
    t23 = 75*t11
    t24 = 168*t1
    t25 = 57*t10
    t26 = 21*t1
    t27 = 504*t1
    t28 = 171*t10
    t29 = 84*t1
    return -t0**2*(-3*J0**5 - J0*t12 + J0*t15 + J0*t16 + J0*t17 - 15*J0*t9 - 3*J1**5 - J1*t12 + J1*t15 + J1*t16 + J1*t17 - 15*J1*t6 - 12*delta**10 - 126*t1*t20 + 800*t1*t3 + 600*t10*t3 - 2304*t10 - 150*t11*t3 - 192*t11 + t12 + t13*t27 - t13*t28 + 240*t13 - t14*t29 + 112*t14 + t18*t27 - t18*t28 + 240*t18 - t19*t29 + 112*t19 + 168*t20 + t21*t4 + t21*t7 + t22*t4 + t22*t7 - t23*t4 - t23*t7 + t24*t5 + t24*t8 - t25*t5 - t25*t8 - t26*t6 - t26*t9 + 384*t3 - 30*t4*t8 + 192*t4 - 30*t5*t7 + 80*t5 + 28*t6 + 192*t7 + 80*t8 + 28*t9)*mp.npdf(mp.sqrt(t2)/2)/(12288*t2**(mp.mpf(7)/2))


def smoothed_lambda(n0: Any, n1: Any, b: Any, *, mp: Any = mpmath.mp) -> Any:
    """Λ₁ and λ₂ of smoothed resubstitution."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    b = mp.convert(b)
    t0 = n0 + n1
    t1 = 4*n0*n1
    t2 = mp.sqrt(t0*(b**2*t1 + n0 - 3*n1 + t1))
    t3 = 1/(4*n0*n1)
    return t3*(t0 + t2), t3*(t0 - t2)


def smoothed_nu(n0: Any, n1: Any, delta_p: Any, b: Any, *, mp: Any = mpmath.mp) -> Any:
    """Ν₁ and ν₂ of smoothed resubstitution."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    b = mp.convert(b)
    t0 = n0 + n1
    t1 = n0*n1
    t2 = 4*t1
    t3 = b**2*t2 + n0 - 3*n1 + t2
    t4 = mp.sqrt(t0*t3)
    t5 = delta_p**2*t1/(2*t0*t3)
    return t5*(t3 + t4), t5*(t3 - t4)


def smoothed_moments(n0: Any, n1: Any, delta_p: Any, b: Any, *, mp: Any = mpmath.mp) -> Any:
    """The moments of U and V, where smoothed resubstitution is P(UᵀV < 0)."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    b = mp.convert(b)
    t0 = 1/n0
    t1 = 1/n1
    t2 = delta_p**2
    return b**2 - 3*t0/4 + t1/4 + 1, t0 + t1, t0*t1*(n0 + n1)/2, t2/4, t2, t2/2


def smoothed_limit(J0: Any, J1: Any, delta: Any, b: Any, *, mp: Any = mpmath.mp) -> Any:
    """The Kolmogorov limit of smoothed resubstitution."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    b = mp.convert(b)
    return mp.ncdf(-mp.sqrt(J0 + J1 + delta**2)/(2*mp.sqrt(b**2 + 1)))


def smoothed_redundant(n0: Any, n1: Any, p: Any, delta_p: Any, b: Any, *, mp: Any = mpmath.mp) -> Any:
    """The normal approximation to smoothed resubstitution."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    p = mp.convert(p)
    delta_p = mp.convert(delta_p)
    b = mp.convert(b)
    t0 = delta_p**2
    t1 = n1*t0
    t2 = n0**2
    t3 = p*t2
    t4 = n1**2
    t5 = p*t4
    t6 = 2*n0*t5
    t7 = 2*n1*t3
    t8 = 2*t2
    t9 = b**2
    t10 = t0*t4*t8
    return mp.ncdf(-mp.sqrt(2)*(n0*p + n0*t1 + n1*p)/(2*mp.sqrt(t1*t8 + t10*t9 + t10 + t3 - t5 + t6*t9 + t6 + t7*t9 + t7)))


def smoothed_term1(J0: Any, J1: Any, delta: Any, b: Any, *, mp: Any = mpmath.mp) -> Any:
    """The coefficient of 1/p in smoothed resubstitution."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    b = mp.convert(b)
    t0 = b**2
    t1 = t0 + 1
    t2 = delta**2
    t3 = J0 + J1 + t2
    t4 = 8*J0
    t5 = J1*t4
    t6 = J0**2
    t7 = 4*t6
    t8 = J1**2
    t9 = 4*t8
    t10 = t2*t4
    t11 = delta**4
    t12 = 13*t6
    t13 = J1*t2
    t14 = 8*t13
    return (-7*J0**3 - 6*J0*t11 - 10*J0*t13 - 5*J0*t8 + J1**3 + 2*J1*t11 - J1*t12 + t0*t10 + t0*t14 + t0*t5 + t0*t7 + t0*t9 + t10 - t12*t2 + t14 + 3*t2*t8 + t5 + t7 + t9)*mp.npdf(mp.sqrt(t3)/(2*mp.sqrt(t1)))/(32*t1**(mp.mpf(3)/2)*t3**(mp.mpf(3)/2))


def smoothed_term2(J0: Any, J1: Any, delta: Any, b: Any, *, mp: Any = mpmath.mp) -> Any:
    """The coefficient of 1/p² in smoothed resubstitution."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    b = mp.convert(b)
    t0 = b**2
    t1 = t0 + 1
    t2 = delta**2
    t3 = J0 + J1 + t2
    t4 = J0**4
    t5 = 192*t4
    t6 = J0**5
    t7 = 688*t6
    t8 = J0**6
    t9 = 1948*t8
    t10 = J1**4
    t11 = 192*t10
    t12 = J1**5
    t13 = 80*t12
    t14 = J1**6
    t15 = 28*t14
    t16 = J1**3
    t17 = 768*t16
    t18 = J0*t17
    t19 = J0*t10
    t20 = 368*t19
    t21 = J0*t12
    t22 = 216*t21
    t23 = J0**3
    t24 = 768*t23
    t25 = J1*t24
    t26 = 2672*t4
    t27 = J1*t26
    t28 = 7464*t6
    t29 = 693*t8
    t30 = delta**4
    t31 = J0*J1
    t32 = t30*t31
    t33 = 4608*t32
    t34 = delta**6
    t35 = 1920*t31*t34
    t36 = delta**8
    t37 = 672*t36
    t38 = delta**10
    t39 = J1**2
    t40 = J0**2
    t41 = t39*t40
    t42 = 1152*t41
    t43 = t16*t40
    t44 = 2272*t43
    t45 = 804*t10*t40
    t46 = 2304*t30
    t47 = t40*t46
    t48 = t34*t40
    t49 = 1728*t48
    t50 = t36*t40
    t51 = 1584*t50
    t52 = t23*t39
    t53 = 3808*t52
    t54 = t16*t23
    t55 = 5936*t54
    t56 = t2*t24
    t57 = t23*t30
    t58 = 3712*t57
    t59 = t23*t34
    t60 = 6736*t59
    t61 = t39*t4
    t62 = 10404*t61
    t63 = 576*t4
    t64 = b**4
    t65 = b**6
    t66 = t2*t26
    t67 = t30*t4
    t68 = 10668*t67
    t69 = t0*t6
    t70 = t39*t46
    t71 = t34*t39
    t72 = 192*t71
    t73 = 48*t36
    t74 = t39*t73
    t75 = t17*t2
    t76 = t16*t30
    t77 = 128*t76
    t78 = t16*t34
    t79 = 208*t78
    t80 = 576*t10
    t81 = t10*t2
    t82 = 400*t81
    t83 = 300*t10*t30
    t84 = t0*t12
    t85 = 168*t2
    t86 = J0*t2
    t87 = t39*t86
    t88 = 2304*t87
    t89 = t30*t39
    t90 = 3456*J0
    t91 = 2064*J0*t71
    t92 = 2304*t16
    t93 = J0*t92
    t94 = 1472*t16*t86
    t95 = 2256*J0*t76
    t96 = 1080*t19
    t97 = J1*t2
    t98 = t40*t97
    t99 = 2304*t98
    t100 = t30*t40
    t101 = J1*t100
    t102 = 7296*t101
    t103 = 4464*t48
    t104 = J1*t0
    t105 = 2304*t23
    t106 = t105*t64
    t107 = t23*t97
    t108 = 7616*t107
    t109 = 18480*J1
    t110 = 5344*t4
    t111 = 20808*t4*t97
    t112 = 7464*t69
    t113 = J0*t104
    t114 = 3456*t0
    t115 = t2*t41
    t116 = 6816*t115
    t117 = 5256*t30*t41
    t118 = 3216*t43
    t119 = 6912*t100
    t120 = t0*t52
    t121 = 17808*t2
    t122 = t0*t2
    t123 = t0*t57
    t124 = 6912*t0
    t125 = t124*t89
    t126 = t64*t89
    t127 = 6912*t64
    return -(-147*J0**7 - 2944*J0*t122*t16 - J0*t125 + 27*J0*t14 + 288*J0*t36*t39 + 468*J0*t78 - 3*J1**7 + J1*t103 + J1*t106 + J1*t112 + J1*t28 - J1*t29 - 240*J1*t50 - 1836*J1*t59 - 3357*J1*t67 - 14592*t0*t101 - 15232*t0*t107 + t0*t111 - 13632*t0*t115 + t0*t117 - t0*t119 + t0*t15 - 736*t0*t19 - t0*t22 - 4544*t0*t43 + t0*t45 + t0*t51 + t0*t55 + t0*t60 + t0*t62 + t0*t63 + t0*t68 - 384*t0*t71 + t0*t74 + 256*t0*t76 + t0*t79 + t0*t80 + 800*t0*t81 + t0*t83 + t0*t9 - t0*t91 + t0*t93 - t0*t95 - 345*t10*t23 - 75*t10*t34 - t102*t64 - t102 + t103*t104 + t104*t105 - t104*t110 + t105*t122 + t106*t2 - t108*t64 - t108 + t109*t123 + t109*t57 + t11*t65 + t11 - t110*t122 + t111 + t112*t2 - 13824*t113*t30 - 3840*t113*t34 - t113*t37 + t114*t41 - t114*t48 - t116*t64 - t116 + t117 + t118*t122 + t118*t2 - t119*t64 - 57*t12*t30 + 33*t12*t40 + t12*t85 + t120*t121 - 7616*t120 + t121*t52 + t122*t92 - t122*t96 - 7424*t123 + t124*t87 + t124*t98 - t125 - t126*t90 - 6912*t126 + t127*t87 + t127*t98 + t13*t64 + t13 - 21*t14*t2 + t15 - 1065*t16*t4 - t16*t73 + t18*t65 + t18 + 387*t19*t30 + 162*t2*t21 + t2*t28 - t2*t29 - 1380*t2*t54 - 3195*t2*t61 + t2*t64*t92 - t2*t96 - t20*t64 - t20 - t22 - 576*t23*t36 + t25*t65 + t25 - t27*t64 - t27 + 198*t30*t43 - 2298*t30*t52 - 1305*t30*t6 - t31*t37 + 72*t31*t38 - 13824*t32*t64 - t33*t65 - t33 - 1227*t34*t4 - t35*t64 - t35 - 12*t38*t39 - 108*t38*t40 - 66*t39*t48 - 1263*t39*t6 + 165*t40*t81 + 3456*t41*t64 + t42*t65 + t42 - t44*t64 - t44 + t45 - t47*t65 - t47 - t49*t64 - t49 + t5*t65 + t5 + t51 - t53*t64 - t53 + t55 + t56*t65 + t56 - t58*t64 - t58 - 2526*t6*t97 + t60 + t62 + t63*t64 - t64*t66 - t64*t7 - t64*t72 + t64*t77 + t64*t80 + t64*t82 + t64*t93 - t64*t94 - t65*t70 + t65*t75 + t65*t88 + t65*t99 - t66 + t68 - 1376*t69 - t7 - t70 - t72 + t74 + t75 + t77 + t79 + t82 + t83 + t84*t85 + 160*t84 + t88 - t89*t90 + t9 - t91 - t94 - t95 + t99)*mp.npdf(mp.sqrt(t3)/(2*mp.sqrt(t1)))/(12288*t1**(mp.mpf(7)/2)*t3**(mp.mpf(7)/2))


def leave_one_out_lambda(n0: Any, n1: Any, *, mp: Any = mpmath.mp) -> Any:
    """Λ₁ and λ₂ of leave-one-out."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    t0 = n0 - 1
    t1 = mp.sqrt((n1 + t0)*(4*n0*n1 - 3*n1 + t0))
    t2 = 1/(2*n1*t0)
    return t2*(-n1 + t0 + t1), -t2*(-n0 + n1 + t1 + 1)


def leave_one_out_nu(n0: Any, n1: Any, delta_p: Any, *, mp: Any = mpmath.mp) -> Any:
    """Ν₁ and ν₂ of leave-one-out."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    t0 = n0 - 1
    t1 = n0*n1
    t2 = mp.sqrt((n1 + t0)*(-3*n1 + t0 + 4*t1))
    t3 = n0*t2
    t4 = n1*t2
    t5 = n0**2
    t6 = n1**2
    t7 = 2*n0
    t8 = 4*n0*t6 + 4*n1*t5 + 2*n1 - 6*t1 + t5 - 3*t6 - t7
    t9 = n1*t7
    t10 = delta_p**2*n1*t0
    t11 = t2 + 1
    return t10*(-n1 + t0 + t2 + t9)/(-t2 + t3 - t4 + t8 + 1), -t10*(-n0 + n1 + t11 - t9)/(t11 - t3 + t4 + t8)


def leave_one_out_moments(n0: Any, n1: Any, delta_p: Any, *, mp: Any = mpmath.mp) -> Any:
    """The moments of U and V, where leave-one-out is P(UᵀV < 0)."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    delta_p = mp.convert(delta_p)
    t0 = n0 - 1
    t1 = 1/(n1*t0)
    t2 = delta_p**2
    return t1*(4*n0*n1 - 3*n1 + t0)/4, t1*(n1 + t0), -t1*(-n0 + n1 + 1)/2, t2/4, t2, t2/2


def leave_one_out_redundant(n0: Any, n1: Any, p: Any, delta_p: Any, *, mp: Any = mpmath.mp) -> Any:
    """The normal approximation to leave-one-out."""
    n0 = mp.convert(n0)
    n1 = mp.convert(n1)
    p = mp.convert(p)
    delta_p = mp.convert(delta_p)
    t0 = n1*p
    t1 = n0*p
    t2 = delta_p**2
    t3 = n1*t2
    t4 = n0*t3
    t5 = n0**2
    t6 = p*t5
    t7 = 4*n0
    t8 = 2*t3
    t9 = n1**2
    t10 = p*t9
    t11 = t2*t9
    t12 = 2*t11
    return mp.ncdf(mp.sqrt(2)*(p + t0 - t1 + t3 - t4)/(2*mp.sqrt(2*n0*t10 + 2*n1*t6 + p - t0*t7 + 2*t0 - 2*t1 - t10 - t11*t7 + t12*t5 + t12 - 4*t4 + t5*t8 + t6 + t8)))


def b_opt(J0: Any, delta: Any, *, mp: Any = mpmath.mp) -> Any:
    """The smoothing that removes the bias in the limit, for equal sample sizes."""
    J0 = mp.convert(J0)
    delta = mp.convert(delta)
    t0 = delta**2
    return 2*mp.sqrt(J0*(J0 + t0))/t0


def b_opt_unbalanced(J0: Any, J1: Any, delta: Any, alpha0: Any, *, mp: Any = mpmath.mp) -> Any:
    """The smoothing that removes the bias in the limit, for any sample sizes and priors."""
    J0 = mp.convert(J0)
    J1 = mp.convert(J1)
    delta = mp.convert(delta)
    alpha0 = mp.convert(alpha0)
    t0 = delta**2
    t1 = J1 + t0
    t2 = J0 + t1
    t3 = 1/(2*mp.sqrt(t2))
    t4 = ndtri(alpha0*mp.ncdf(-t3*(-J0 + t1)) + (1 - alpha0)*mp.ncdf(-t3*(J0 - J1 + t0)), mp)
    return -mp.sqrt(t2 - 4*t4**2)/(2*t4)
