"""The central limit theorem for weighted sums of noncentral chi-squares, as an operation."""

from dataclasses import dataclass

import sympy as sp
from sympy import Expr

from kolmosym.algebra.conditions import follows
from kolmosym.algebra.domain import POSITIVE, ZERO, Condition, Domain
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.limits import limit
from kolmosym.algebra.regime import Regime
from kolmosym.algebra.tidy import tidy
from kolmosym.moments.forms import Law


@dataclass(frozen=True)
class NormalLimit:
    """Σ λᵢχ²(pᵢ, νᵢ) + constant tends in law to N(mean, variance)."""

    c1: Expr  # lim Σ λᵢpᵢ, with any constant that centres it
    c2: Expr  # lim Σ λᵢνᵢ
    c3: Expr  # lim Σ λᵢ²(2pᵢ + 4νᵢ)
    mean: Expr

    @property
    def variance(self) -> Expr:
        return self.c3


def normal_limit(law: Law, regime: Regime, domain: Domain) -> NormalLimit:
    """The limit, or Undecided with the name of the condition that fails.

    c3 weighs p and ν as the variance does. With other weights it can converge while the variance
    does not. The λᵢ → 0 and c3 > 0 already force p or some νᵢ to grow.
    """

    def finite(name: str, expr: Expr) -> Expr:
        try:
            value = limit(expr, regime, domain)
        except Undecided as error:
            raise Undecided(f"the condition that {name} converges is not shown: {error}") from None
        if value.is_infinite:
            raise Undecided(f"the condition that {name} is finite fails: it tends to {value}")
        return value

    central = sp.Add(*(part.central_mean() for part in law.parts))
    try:
        centring, constant = sp.S.Zero, finite("the constant", law.constant)
    except Undecided:  # as in (χ² - p)/√p
        centring, constant = law.constant, sp.S.Zero
    c1 = finite("c1 = lim Σ λp", central + centring)
    c2 = finite("c2 = lim Σ λν", law.cumulant(1) - law.constant - central)
    c3 = finite("c3 = lim Σ λ²(2p + 4ν)", law.cumulant(2))
    weights = finite("lim Σ λ²", law.squared_weights())
    if not follows(Condition(weights, ZERO), domain):
        raise Undecided(f"the condition that each λ tends to 0 fails: Σ λ² tends to {weights}")
    if not follows(Condition(c3, POSITIVE), domain):
        raise Undecided(f"the condition c3 > 0 is not met: c3 = {c3}")
    return NormalLimit(c1, c2, c3, tidy(c1 + c2 + constant, domain))
