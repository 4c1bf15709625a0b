"""Forms of one node that may keep more digits. Each is only a proposal until it is proved."""

from collections.abc import Iterator
from itertools import combinations, permutations

import sympy as sp
from sympy import Expr

from kolmosym.algebra.conditions import follows
from kolmosym.algebra.domain import NONNEGATIVE, POSITIVE, Condition, Domain
from kolmosym.algebra.functions import Phi, PhiInverse, phi
from kolmosym.algebra.linear import linear_parts
from kolmosym.algebra.tidy import factored
from kolmosym.codegen.nodes import (
    HALF,
    MILLS_TAIL_FROM,
    CentralQuantile,
    Choose,
    ExpCubicTail,
    Expm1,
    ExpTail,
    Log1p,
    Log1pTail,
    LogGamma,
    LogKernel,
    LogPhi,
    LogRising,
    Mills,
    MillsTail,
    PhiSpan,
    in_order_of_use,
    meaning,
    size,
)
from kolmosym.codegen.shapes import (
    collected,
    exponent_of,
    exponentials,
    factors_of_kind,
    first_branches,
    grows_fast,
    is_root,
    joined_logs,
    normal,
    opposite_calls,
    powers_of,
)

MOST_PAIRED = 6  # terms of a sum in which every pair is tried


class Rewrites:
    """Each rule gives forms of a node, which is a part of `whole`."""

    def __init__(self, whole: Expr, domain: Domain) -> None:
        self.whole, self.domain = whole, domain

    def rules(self, node: Expr) -> Iterator[tuple[str, Iterator[Expr]]]:
        if node.is_Add:
            yield "exact cancellation", self.cancelled(node)
            yield "a conjugate", self.conjugates(node)
            yield "expansion about a point", self.about_a_point(node)
            yield "the smaller tail of Φ", self.tails(node)
            yield "a difference taken as a ratio", self.differences(node)
            yield "a ratio of gamma functions", self.gamma_ratios(node)
            yield "Mills' ratio", self.mills(node)
            yield "Mills' ratio", self.one_density(node)
            yield "factored coefficients", self.regrouped(node)
            yield "a change of variables", self.changed_variables(node)
        if isinstance(node, sp.log) or (node.is_Pow and not node.exp.is_Number):
            yield "log1p or log Φ", self.logarithms(node)
        if isinstance(node, Log1p):
            yield "log1p or log Φ", self.near_minus_one(node)
        if isinstance(node, PhiInverse):
            yield "the quantile from its nearer end", self.quantiles(node)
        if isinstance(node, sp.log | Log1p) or node.is_Mul:
            yield "rescaling", self.rescaled(node)
        if node.is_Mul:
            yield "Mills' ratio", self.mills(node)
            yield "a sum of logarithms", self.through_logarithms(node)
            yield "the saddle-point form", self.saddle_point(node)

    def cancelled(self, total: Expr) -> Iterator[Expr]:
        yield normal(total)
        if not total.has(sp.Function) and not total.is_polynomial():
            yield factored(total, self.domain)

    def conjugates(self, total: Expr) -> Iterator[Expr]:
        """a + b = (a² - b²)/(a - b), where their signs differ."""
        roots = [f for term in total.args for f in sp.Mul.make_args(term) if is_root(f)]
        for root in dict.fromkeys(roots):
            multiple = sp.Add(*(t / root for t in total.args if root in sp.Mul.make_args(t)))
            rest = sp.Add(*(t for t in total.args if root not in sp.Mul.make_args(t)))
            top = normal(rest**2 - multiple**2 * root**2)
            for sign in (1, -1):
                if self.is_positive(sign * rest, or_zero=True) and self.is_positive(
                    -sign * multiple
                ):
                    yield sign * top / (sign * rest - sign * multiple * root)
                    return
            signed = [f for f in (rest, multiple) if not self.is_positive(f)]
            yield Choose(sp.Mul(*signed), total, -top / (multiple * root - rest))

    def about_a_point(self, total: Expr) -> Iterator[Expr]:
        """A function as its leading terms, which may cancel exactly, and a small rest."""
        for kind in (sp.exp, sp.log, Log1p, sp.cos):
            calls = factors_of_kind(total, kind)
            expansions = [_expansions(call) for call in calls]
            for forms in zip(*(forms for _, forms in expansions), strict=True):
                near = normal(total.xreplace(dict(zip(calls, forms, strict=True))))
                yield near
                reach = 2 if near.has(ExpCubicTail) else HALF
                yield Choose(sp.Add(*(size(x) for x, _ in expansions)) - reach, total, near)

    def tails(self, total: Expr) -> Iterator[Expr]:
        total = total.xreplace({call: meaning(call) for call in factors_of_kind(total, sp.erf)})
        if not (calls := factors_of_kind(total, Phi)):
            return
        points = [call.args[0] for call in calls]
        upper = normal(total.xreplace({Phi(x): 1 - Phi(-x) for x in points}))
        central = normal(total.xreplace({Phi(x): (1 + sp.erf(x / sp.sqrt(2))) / 2 for x in points}))
        middle = normal(sp.Add(*points))
        yield from (upper, central, Choose(middle, upper, total))
        for a, b in combinations(calls[:MOST_PAIRED], 2):
            (x,), (y,) = a.args, b.args
            yield normal(total.xreplace({a: b + PhiSpan(x, y, normal(x - y))}))

    def quantiles(self, call: Expr) -> Iterator[Expr]:
        (p,) = call.args
        upper, central = -PhiInverse(normal(1 - p)), CentralQuantile(normal(p - HALF))
        yield from (upper, central, Choose(p - HALF, upper, call))
        for lower in (central, Choose(p - HALF / 2, central, call)):
            yield Choose(p - 3 * HALF / 2, upper, lower)

    def differences(self, total: Expr) -> Iterator[Expr]:
        """log a - log b as log(a/b), and a - b as b·expm1(log(a/b))."""
        total = total.xreplace({call: call.elementary() for call in factors_of_kind(total, phi)})
        for a, b in permutations(total.args if len(total.args) <= MOST_PAIRED else (), 2):
            rest = total - a - b
            if pair := opposite_calls(a, b, sp.log):
                multiple, x, y = pair
                yield rest + multiple * sp.log(x / y)
            powers = (f for f in sp.Mul.make_args(a * b) if f.is_Pow or isinstance(f, sp.exp))
            if any(not f.as_base_exp()[1].is_Integer for f in powers) and (
                (t := self._log_of(-a / b)) is not None
            ):
                t = joined_logs(t)
                yield rest - b * Expm1(t)
                yield rest - Choose(t, a * Expm1(-t), b * Expm1(t))

    def gamma_ratios(self, total: Expr) -> Iterator[Expr]:
        """log Γ(x) - log Γ(y) as one call; of two partners for x, the larger is the nearer."""
        for a in total.args[:MOST_PAIRED]:
            forms = []
            for b in total.args[:MOST_PAIRED]:
                if pair := opposite_calls(a, b, LogGamma):
                    multiple, x, y = pair
                    forms.append((y, total - a - b + multiple * LogRising(y, normal(x - y))))
            yield from (form for _, form in forms)
            for (y, first), (z, second) in combinations(forms, 2):
                yield Choose(y - z, first, second)

    def regrouped(self, total: Expr) -> Iterator[Expr]:
        """With factored coefficients: polynomials in one of its names, or in all the others."""
        names = sorted(total.free_symbols, key=str)
        for name in sorted(names, key=lambda name: -len(powers_of(name, total)))[:3]:
            if total.is_polynomial():
                yield collected(total, {name})
            if len(total.args) <= MOST_PAIRED:
                yield collected(total, set(names) - {name})

    def changed_variables(self, total: Expr) -> Iterator[Expr]:
        """A polynomial in terms of a difference that the formula has elsewhere, or of 1 - x."""
        if len(total.args) < 4 or not total.is_polynomial():
            return
        names = sorted(total.free_symbols, key=str)
        sums = [n for n in in_order_of_use(self.whole) if n.is_Add and len(n.args) <= 4]
        sums = [s for s in sums if any(term.could_extract_minus_sign() for term in s.args)]
        new = sp.Symbol("#")
        for difference in sums or [1 - name for name in names]:
            for name in names if difference != total and difference.is_polynomial() else ():
                if (parts := linear_parts(difference, name)) and abs(parts[0]) == 1:
                    moved = total.xreplace({name: (new - parts[1]) / parts[0]})
                    near = normal(moved).xreplace({new: difference})
                    yield from (near, Choose(size(difference) - size(name) / 2, total, near))

    def logarithms(self, node: Expr) -> Iterator[Expr]:
        x = node.args[0]
        forms = []
        if any(map(grows_fast, sp.Mul.make_args(x))) and (parts := self._log_of(x)) is not None:
            forms.append(parts)
        if x.has(Phi) and isinstance(single := normal(x.replace(Phi, lambda y: 1 - Phi(-y))), Phi):
            forms.append(LogPhi(*single.args))
        elif isinstance(x, Phi):
            forms.append(LogPhi(*x.args))
        elif not x.is_Symbol and (self.is_positive(x) or isinstance(node, sp.log)):
            near = Log1p(normal(first_branches(x) - 1))
            # Where x is tiny, x - 1 would round to -1.
            if 1 in sp.Add.make_args(x) or self.is_positive(first_branches(x) - HALF):
                forms.append(near)
            forms.append(Choose(first_branches(x) - HALF, near, sp.log(x)))
        yield from (sp.exp(node.exp * form) if node.is_Pow else form for form in forms)

    def near_minus_one(self, call: Expr) -> Iterator[Expr]:
        total = normal(1 + first_branches(call.args[0]))
        for form in (total, *(self.conjugates(total) if total.is_Add else ())):
            yield Choose(call.args[0] + HALF, call, sp.log(form))

    def rescaled(self, node: Expr) -> Iterator[Expr]:
        """With an exponential taken out of each sum, before it can overflow."""
        parts = [1 + node.args[0]] if isinstance(node, Log1p) else node.args
        bases = (part.as_base_exp()[0] for part in parts)
        sums = {base: meaning(base) for base in bases if base.is_Add or isinstance(base, Expm1)}
        large = [call for total in sums.values() for call in exponentials(total)]
        for call in dict.fromkeys(large):
            scaled = {}
            for base, total in sums.items():
                for own in [call] if total.has(call) else exponentials(total)[:1]:
                    scaled[base] = own, sp.Add(*(sp.powsimp(term / own) for term in total.args))
            if node.is_Mul:
                form = sp.powsimp(node.xreplace({s: a * b for s, (a, b) in scaled.items()}))
            else:
                form = exponent_of(call) + sp.log(next(iter(scaled.values()))[1])
            yield form
            for rival in (0, *(exponent_of(other) for other in large if other != call)):
                yield Choose(exponent_of(call) - rival, form, node)

    def mills(self, node: Expr) -> Iterator[Expr]:
        calls = factors_of_kind(node, Phi, any_power=True) if node.has(phi, sp.exp) else []
        for call in calls:
            (x,) = call.args
            form = _exponentials_joined(node.xreplace({call: Mills(-x) * phi(x)}))
            yield from (form, Choose(x, node, form))
            if node.is_Add and len(calls) == 1:  # the leading terms of the ratio cancel too
                fraction = phi(x) / (1 / (MillsTail(-x) - x) - x)
                form = _exponentials_joined(node.xreplace({call: fraction}))
                yield Choose(x + MILLS_TAIL_FROM, node, form)

    def one_density(self, total: Expr) -> Iterator[Expr]:
        """AΦ(a) + BΦ(b) with Aφ(a) taken out, where φ(b)/φ(a) is simple: an option's price."""
        calls = [factors_of_kind(term, Phi) for term in total.args]
        if list(map(len, calls)) != [1, 1]:
            return
        terms = [(term / call, *call.args) for term, (call,) in zip(total.args, calls, strict=True)]
        for (first, a), (second, b) in permutations(terms):
            exponent = sp.expand(normal(a * a - b * b) / 2, log=False)
            if not (ratio := sp.powsimp(second / first * sp.exp(exponent))).has(sp.exp):
                one = first * (Phi(a) + phi(a) * ratio * Mills(-b))
                both = first * phi(a) * (Mills(-a) + ratio * Mills(-b))
                yield from (Choose(b, total, both), Choose(b, total, Choose(a, one, both)))

    def through_logarithms(self, product: Expr) -> Iterator[Expr]:
        """For factors that overflow though their product does not."""
        tame, wild = _by_growth(product)
        if len(wild) > 1 and (logarithm := self._log_of(sp.Mul(*wild))) is not None:
            yield tame * sp.exp(joined_logs(logarithm))

    def saddle_point(self, product: Expr) -> Iterator[Expr]:
        """Each xᵏ/Γ(k) as a kernel, in which the large logarithms have cancelled."""
        tame, wild = _by_growth(product)
        if (rest := self._log_of(sp.Mul(*wild))) is None:
            return
        powers = [factor.as_base_exp() for factor in wild]
        above, below = (
            [base.args[0] for base, power in powers if isinstance(base, sp.gamma) and power == sign]
            for sign in (1, -1)
        )
        kernels = [-LogKernel(n, n) for n in above]
        for k in below:
            bases = (b**s for b, power in powers for s in (1, -1) if (s * power - k).is_number)
            kernels.append(LogKernel(k, sp.Mul(*above, *bases)))
        if len(above) < min(len(below), 2):
            rest = sp.expand(sp.expand_log(meaning(rest - sp.Add(*kernels)), force=True))
            yield tame * sp.exp(sp.Add(*kernels) + rest)

    def is_positive(self, expr: Expr, or_zero: bool = False) -> bool:
        condition = Condition(meaning(expr), NONNEGATIVE if or_zero else POSITIVE)
        return follows(condition, self.domain)

    def _log_of(self, product: Expr) -> Expr | None:
        terms = []
        for factor in sp.Mul.make_args(product):
            base, exponent = factor.as_base_exp()
            inner = base.args[0] if isinstance(base, sp.gamma) else base
            # A power with any other exponent has no value at a negative base.
            if not self.is_positive(inner, or_zero=not exponent.is_Integer):
                return None
            terms.append(exponent * (sp.log(base) if inner is base else LogGamma(inner)))
        return sp.Add(*terms)


def _by_growth(product: Expr) -> tuple[Expr, list[Expr]]:
    """The product of the factors that grow slowly, and the others."""
    product = product.replace(sp.binomial, lambda n, k: sp.binomial(n, k).rewrite(sp.gamma))
    wild, tame = sp.sift(sp.Mul.make_args(product), grows_fast, binary=True)
    return sp.Mul(*tame), wild


def _exponentials_joined(expr: Expr) -> Expr:
    return sp.powsimp(normal(expr.replace(phi, lambda y: phi(y).elementary())))


def _expansions(call: Expr) -> tuple[Expr, list[Expr]]:
    """What is small near the point of expansion, and the call in terms of it."""
    (x,) = call.args
    if isinstance(call, sp.exp):
        return x, [1 + Expm1(x), 1 + x + ExpTail(x), 1 + x + x**2 / 2 + ExpCubicTail(x)]
    if isinstance(call, sp.cos):
        return (1 - call) / 2, [1 - 2 * sp.sin(x / 2) ** 2, 1 - sp.sin(x) ** 2 / (1 + call)]
    x = normal(x - 1) if isinstance(call, sp.log) else x
    return x, [x + Log1pTail(x)]
