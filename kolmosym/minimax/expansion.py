"""The terms in 1/n₁ and 1/n₂ of the sample minimax rule, from the generated formulas."""

from dataclasses import dataclass, field
from functools import partial
from types import SimpleNamespace
from typing import Any

import mpmath
import numpy as np
from numpy.typing import ArrayLike

from kolmosym.chisq.arguments import common_shape
from kolmosym.lda.data import read_numbers
from kolmosym.lda.design import choose
from kolmosym.minimax.generated import digits, floats
from kolmosym.minimax.marginal import Marginal, tail_and_derivatives
from kolmosym.minimax.rule import Canonical, Rule, solve_rule

Pair = tuple[Any, Any]

SCORES = ("Y", "Z1", "Z2")
# With k, 1 - k or y below the first, the terms of a formula cancel beyond what float64 holds.
# With y above the second, they may overflow.
DELICATE = (0.02, 1e10)


@dataclass(frozen=True, eq=False)
class Expansion:
    """The population rule, and how its sample version departs from it.

    `mean[T]` holds the coefficients of 1/n₁ and 1/n₂ in E[T] for T = "K", "Y", "Z1", "Z2", "B"
    and "C"; `variance[T]` the same for Var[T] and T = "Y", "Z1" and "Z2". The error rate of class
    j is 1 - Ψ(Zj), and its plug-in estimate is 1 - Ψ(Y).
    """

    k: Any
    y: Any
    b: Any
    c: Any
    kappa: Any
    mean: dict[str, Pair]
    variance: dict[str, Pair]
    rule: Rule = field(repr=False)

    def error_terms(self, score: str, marginal: Marginal | None = None) -> tuple[Any, Any, Any]:
        """E[1 - Ψ(score)] without noise, and its coefficients of 1/n₁ and 1/n₂."""
        choose("score", score, SCORES)
        tail, density, slope = tail_and_derivatives(self.y, self.kappa, marginal)
        moments = zip(self.mean[score], self.variance[score], strict=True)
        first, second = (-density * mean - slope * variance / 2 for mean, variance in moments)
        return np.asarray(tail)[()], first, second

    def expected_error(
        self, n1: ArrayLike, n2: ArrayLike, marginal: Marginal | None = None
    ) -> Pair:
        """The expected error rate of each class, to order 1/n, with so many training points.

        Ψ is `marginal`; by default it is t for κ > 0, normal for κ = 0, and beta for κ < 0.
        """
        (tail, first), (_, second) = (self._expected(z, n1, n2, marginal) for z in ("Z1", "Z2"))
        return error_rates(tail, first, second)

    def expected_plug_in_error(
        self, n1: ArrayLike, n2: ArrayLike, marginal: Marginal | None = None
    ) -> Any:
        return np.clip(np.add(*self._expected("Y", n1, n2, marginal)), 0, 1 / 2)

    def _expected(
        self, score: str, n1: ArrayLike, n2: ArrayLike, marginal: Marginal | None
    ) -> Pair:
        """The error rate without noise, and what the noise adds."""
        sizes = {"n1": read_numbers("n1", n1), "n2": read_numbers("n2", n2)}
        p = self.b.shape[-1]
        for name, size in sizes.items():
            if np.any(size <= p):
                raise ValueError(f"{name} must be above p = {p}, or the sample has no such rule")
        tail, first, second = self.error_terms(score, marginal)
        common_shape(n1=sizes["n1"].shape, n2=sizes["n2"].shape, terms=np.shape(first))
        return tail, first / sizes["n1"] + second / sizes["n2"]


def error_rates(tail: Any, first: Any, second: Any) -> Pair:
    """`tail` plus each class's term of order 1/n, cut back so as to be no worse than guessing.

    The terms grow like 1/y as the classes draw together, while the true rates tend to a sum of 1.
    """
    room, total = np.maximum(1 - 2 * tail, 0), first + second
    share = np.divide(room, total, out=np.ones(np.shape(total)), where=total > room)
    return np.clip(tail + share * first, 0, 1), np.clip(tail + share * second, 0, 1)


def expansion(
    mu1: ArrayLike, mu2: ArrayLike, sigma1: ArrayLike, sigma2: ArrayLike, kappa: ArrayLike = 0
) -> Expansion:
    """The minimax linear rule of two elliptical populations, with its terms of order 1/n.

    The populations have these means and covariances, and the kurtosis parameter `kappa`: 0 if
    they are normal, and 2/(ν - 4) if they are multivariate t. Leading axes broadcast.

    >>> e = expansion([-0.5], [2], [[1]], [[4]])
    >>> print(f"{e.k:.4f} {e.y:.4f} {e.mean['K'][0]:.4f}")
    0.6667 0.8333 0.0926
    """
    rule = solve_rule(mu1, mu2, sigma1, sigma2)
    kappa, least = read_numbers("kappa", kappa), -2 / (rule.delta.shape[-1] + 2)
    common_shape(kappa=kappa.shape, **{"the populations": np.shape(rule.odds)})
    if not np.all((kappa >= least) & np.isfinite(kappa)):
        raise ValueError(
            f"kappa must be finite and at least -2/(p + 2) = {least:.4g} in an elliptical law"
        )
    k, other = rule.weights
    b, c = rule.in_callers_coordinates(rule.delta, (k * rule.beta(1) - other * rule.beta(2)) / 2)
    first, second = _terms(rule, kappa)
    for terms in (first, second):
        terms["B"], terms["C"] = rule.in_callers_coordinates(terms["B"], terms["C"])
    mean = {name: (first[name], second[name]) for name in ("K", *SCORES, "B", "C")}
    variance = {name: (first[f"Var {name}"], second[f"Var {name}"]) for name in SCORES}
    return Expansion(k, rule.y, b, c, kappa[()], mean, variance, rule)


def _terms(rule: Rule, kappa: Any) -> list[dict[str, Any]]:
    """For each sample, in the canonical coordinates."""
    with np.errstate(all="ignore"):  # only at delicate points, which are done again
        samples = [
            {n: np.array(v) for n, v in _of_sample(floats, rule, kappa, j).items()} for j in (1, 2)
        ]
    shape, (low, high) = samples[0]["K"].shape, DELICATE
    delicate = (np.minimum(*rule.weights) < low) | (rule.y < low) | (rule.y > high)
    for index in map(tuple, np.argwhere(np.broadcast_to(delicate, shape))):
        pair, its_kappa = rule.at(index, shape), float(np.broadcast_to(kappa, shape)[index])
        for terms, precise in zip(samples, _precise_terms(pair, its_kappa), strict=True):
            for name, value in precise.items():
                terms[name][index] = value
    return [{name: value[()] for name, value in terms.items()} for terms in samples]


def _precise_terms(pair: Canonical, kappa: float) -> list[dict[str, Any]]:
    mp = mpmath.mp.clone()
    mp.dps = 30 + int(5 * (abs(np.log10(pair.y)) - np.log10(min(pair.weights))))
    formulas = SimpleNamespace(
        **{name: partial(f, mp=mp) for name, f in vars(digits).items() if callable(f)}
    )
    precise = pair.precisely(mp)
    return [_of_sample(formulas, precise, kappa, j) for j in (1, 2)]


def _of_sample(formulas: Any, rule: Canonical, kappa: Any, j: int) -> dict[str, Any]:
    """The formulas are for sample 1. Exchanging the populations gives those for sample 2."""
    basic = {"k1": rule.weights[j - 1], "y": rule.y, "kappa": kappa}
    more = basic | {
        "beta12": rule.beta(1, 2),
        "beta112": rule.beta(j, 1, 2),
        "gamma1": rule.gamma(j),
    }
    every = more | {"beta1122": rule.beta(1, 1, 2, 2), "gamma12": rule.gamma(1, 2)}
    own, both = rule.variances[j - 1], rule.variances[0] * rule.variances[1]
    b1, b2, b3, b4 = (np.asarray(weight)[..., None] for weight in formulas.bias_of_b(**every))
    scores, sign = ("Y", f"Z{j}", f"Z{3 - j}"), 1 if j == 1 else -1
    return {
        "K": sign * formulas.bias_of_k(**every),
        "B": (b1 + b2 * own + (b3 + b4 * own) * both) * rule.delta,
        "C": sign * formulas.bias_of_c(**every),
        **dict(zip(scores, formulas.bias_of_scores(**more), strict=True)),
        **{
            f"Var {s}": v for s, v in zip(scores, formulas.variance_of_scores(**basic), strict=True)
        },
    }
