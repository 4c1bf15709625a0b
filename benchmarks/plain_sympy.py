"""Means, variances and limits from the λ and ν of four statistics, beside plain SymPy.

    python benchmarks/plain_sympy.py [SECONDS]

The λ and ν are those that Zollanvari and Genton print, with their misprints mended. Times are CPU
seconds, after imports, with SymPy's cache emptied for each statistic. Ours starts from LaTeX and
covers every path of the regime; SymPy starts from an expression, and is given the one path n = p/J.
A call that takes over SECONDS is stopped, and left out of SymPy's total.
"""

import signal
import sys
import tempfile
import time
from pathlib import Path

import sympy as sp

from kolmosym.algebra.functions import Phi
from kolmosym.algebra.regime import Limit
from kolmosym.paper.derivation import load
from kolmosym.verify.claim import judge, statement_of

HEAD = r"""
[indices]
i = [1, 2]
[symbols]
'n_0, n_1, p' = 'integer >= 2'
'J_0, J_1, \delta, b' = '> 0'
[regime]
grows = 'p'
limits = ['p/n_0 \to J_0', 'p/n_1 \to J_1']
[define]
'u_i' = '(-1)^{i+1}'
'n' = 'n_0 + n_1'
'M' = '\lambda_1(p + \nu_1) + \lambda_2(p + \nu_2)'
'V' = '\lambda_1^2(2p + 4\nu_1) + \lambda_2^2(2p + 4\nu_2)'
'\rho' = '\sqrt{n/R}'
"""
WEIGHT = r"u_i \frac{\sqrt{nR}}{4n_0n_1} (1 + u_i\rho)"
SHIFT = r"\frac{n_0n_1}{2(1 + u_i\rho)} (\frac{1}{\sqrt{n}} + u_i\frac{1}{\sqrt{R}})^2 \delta^2"
SPREAD = r"\delta^2(c + \frac{1}{n_1}) + p(\frac{c}{n_0} + \frac{c}{n_1} + \frac{1}{2n_1^2} {})"
STATISTICS = {  # R, λ, ν, the sign of J₀ in the mean, c, and what the variance has beyond SPREAD
    "plug-in": (
        "n + 4n_0n_1",
        WEIGHT,
        SHIFT,
        "+",
        "1",
        r"+ \frac{1}{2n_0^2} + \frac{1}{n_0n_1} + \frac{\delta^2}{pn_0}",
    ),
    "smoothed": ("4n_0n_1c + n_0 - 3n_1", WEIGHT, SHIFT, "+", "1 + b^2", r"- \frac{1}{2n_0^2}"),
    "resubstitution": (
        "4n_0n_1 + n_0 - 3n_1",
        r"\frac{1}{4n_0n_1} (n + u_i\sqrt{nR})",
        r"\frac{n_0n_1}{2n} (1 + u_i\rho) \delta^2",
        "+",
        "1",
        r"- \frac{1}{2n_0^2}",
    ),
    "true error": (
        "4n_0n_1 + n",
        r"\frac{1}{4n_0n_1} (n_0 - n_1 + u_i\sqrt{nR})",
        r"\frac{n_0n_1 + n_1}{2(n + 1)} (1 + u_i\rho + u_i\frac{2n_0n_1}{(n_0 + 1)\sqrt{nR}})"
        r"\delta^2",
        "-",
        "1",
        r"+ \frac{1}{2n_0^2}",
    ),
}


def derivation(root, weight, shift, sign, c, more):
    mean, variance = rf"\frac{{\delta^2 + J_1 {sign} J_0}}{{2}}", r"c(\delta^2 + J_0 + J_1)"
    claims = [
        rf"M = \frac{{\delta^2 + p/n_1 {sign} p/n_0}}{{2}}",
        "V = " + SPREAD.replace("{})", more + ")"),
        r"\lim \lambda_1 = 0",
        rf"\lim (\lambda_1 + \lambda_2)p = \frac{{J_1 {sign} J_0}}{{2}}",
        r"\lim (\lambda_1\nu_1 + \lambda_2\nu_2) = \frac{\delta^2}{2}",
        rf"\lim M = {mean}",
        rf"\lim V = {variance}",
        rf"\lim \Phi(-M/\sqrt{{V}}) = \Phi(-{mean} \cdot \frac{{1}}{{\sqrt{{{variance}}}}})",
    ]
    defined = {"R": root, r"\lambda_i": weight, r"\nu_i": shift, "c": c}
    lines = [f"'{name}' = '{latex}'" for name, latex in defined.items()]
    lines += [f"[[claim]]\nlabel = '{i}'\nlatex = '{latex}'" for i, latex in enumerate(claims)]
    return HEAD + "\n".join(lines), len(claims)


def ours(path):
    """How many are right, and the seconds."""
    sp.core.cache.clear_cache()
    start = time.process_time()
    right = sum(judge(claim).verdict == "proved" for claim in load(path).claims)
    return right, time.process_time() - start


def theirs(claim, most):
    """Whether it is right, and the seconds; None if it is stopped."""
    link = next(statement_of(claim).links())
    left, right = (claim.interpreter().read(s, link.bindings).expr for s in (link.left, link.right))
    is_limit = isinstance(left, Limit)
    if is_limit:
        grows, regime = left.args[1], left.regime
        left = left.args[0].xreplace(regime.every_path).xreplace(regime.drift)
    positive = {s: sp.Symbol(s.name, positive=True) for s in (left + right).free_symbols}
    left, right = (
        side.replace(Phi, lambda x: (1 + sp.erf(x / sp.sqrt(2))) / 2).xreplace(positive)
        for side in (left, right)
    )
    signal.setitimer(signal.ITIMER_PROF, most)
    start = time.process_time()
    try:
        found = sp.limit(left, positive[grows], sp.oo) if is_limit else sp.simplify(left - right)
    except Stopped:
        return None
    except Exception:
        return False, time.process_time() - start
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    seconds = time.process_time() - start
    if not is_limit:
        return found == 0, seconds
    point = {name: sp.Rational(3 + i, 4) for i, name in enumerate(positive.values())}
    gap = (found - right).xreplace(point)
    return bool(not found.has(sp.Limit) and gap.is_finite and abs(gap.n(30)) < 1e-20), seconds


class Stopped(BaseException):
    """Not an Exception, which SymPy might catch."""


def stop(*_):
    raise Stopped


def main(seconds=60.0):
    print(f"{'':16}{'questions':>10}{'ours right':>12}{'seconds':>9}", end="")
    print(f"{'SymPy right':>13}{'stopped':>9}{'seconds':>9}")
    signal.signal(signal.SIGPROF, stop)
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "statistic.toml"
        for name, parts in STATISTICS.items():
            text, count = derivation(*parts)
            path.write_text(text, encoding="utf-8")
            mine = ours(path)
            sp.core.cache.clear_cache()
            plain = [theirs(claim, seconds) for claim in load(path).claims]
            right, spent = map(sum, zip(*filter(None, plain), strict=True))
            rows.append((count, *mine, right, plain.count(None), spent))
            _show(name, rows[-1])
    count, right, spent, _, stopped, peer = total = tuple(map(sum, zip(*rows, strict=True)))
    _show("all", total)
    print(f"{peer / spent:.0f} times as fast (target 20)")
    print(f"With the stopped calls, over {(peer + stopped * seconds) / spent:.0f} times")
    return right < count or peer < 20 * spent


def _show(name, row):
    print("{:16}{:10}{:12}{:9.2f}{:13}{:9}{:9.1f}".format(name, *row), flush=True)


if __name__ == "__main__":
    sys.exit(main(*map(float, sys.argv[1:])))
