"""The expansion of P(statistic < 0) about its normal limit, to any order, from the cumulants.

With ε = max|λ|/σ, the standardised cumulant of order r is O(ε^(r-2)), and the characteristic
function is exponentially small beyond 1/ε. So ε → 0 is all that the expansion needs.
"""

from fractions import Fraction
from math import ceil, factorial

from flint import fmpq

from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.expansion import Expander, TooShallow
from kolmosym.algebra.functions import phi
from kolmosym.algebra.series import Series
from kolmosym.moments.forms import Law

HIGHEST_CUMULANT = 24


def edgeworth(law: Law, expander: Expander) -> Series:
    lift, depth = expander.field.ring.lift, expander.depth
    scale = expander.power(expander.series(law.cumulant(2)), fmpq(-1, 2))
    z = (expander.series(law.cumulant(1)) * scale).scaled(-1)
    if z.valuation < 0:  # Chebyshev's inequality
        certain = Series.constant(lift(int(expander.sign(z) > 0)))
        return certain.truncated(-2 * z.valuation)
    smallness = expander.series(law.squared_weights()) * scale * scale
    if smallness.valuation <= 0:
        if not smallness.terms:
            raise TooShallow
        raise Undecided("the statistic has no normal limit: a weight λ does not become negligible")
    rate = Fraction(min(smallness.valuation, 2 * depth)) / 2
    if (highest := ceil(depth / rate) + 1) > HIGHEST_CUMULANT:
        raise Undecided(f"the expansion needs cumulants beyond order {HIGHEST_CUMULANT}")

    standardised, power = {}, scale * scale
    for order in range(3, highest + 1):
        power *= scale
        standardised[order] = (expander.series(law.cumulant(order)) * power).truncated(depth)

    # moments[n] is the coefficient of uⁿ in exp(Σ κᵣuʳ/r!); it multiplies -He(n-1, z)·φ(z).
    one, nothing = Series.constant(lift(1)), Series({})
    moments, correction = [one], Series({}, depth)
    previous, hermite = nothing, one
    for n in range(1, 3 * (highest - 2) + 1):
        moment = nothing
        for order, cumulant in standardised.items():
            if order <= n:
                moment += (cumulant * moments[n - order]).scaled(
                    lift(fmpq(1, n * factorial(order - 1)))
                )
        moments.append(moment.truncated(depth))
        correction += moments[n] * hermite
        previous, hermite = hermite, z * hermite + previous.scaled(1 - n)
    density = expander.exp((z * z).scaled(lift(fmpq(-1, 2)))).scaled(expander.field.convert(phi(0)))
    return expander.normal_cdf(z) + (density * correction).scaled(-1)
