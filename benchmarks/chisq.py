"""Time `kolmosym.chisq` beside its peers on freshly drawn LDA problems, then check its scaling.

    pip install fastlmmclib gx2     # and, for R: install.packages("CompQuadForm")
    python benchmarks/chisq.py [--seed N] [--problems N]

Times are the best of several runs, on one core unless said. The exit status is 1 if a target is
missed. A missing peer is named, and its targets are left unjudged.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
import tracemalloc
import warnings
from functools import partial
from pathlib import Path

import mpmath
import numpy as np

from kolmosym import chisq
from kolmosym.chisq.inner_product import negative_probability

ACCURACY = 1e-13  # asked of the peers
DAVIES, DAVIES_BARE, IMHOF, GX2 = "Davies, `qf`", "Davies, bare C call", "R's `imhof`", "`gx2`"


class MissingPeer(Exception):
    pass


def draw_moments(rng, count, deltas):
    """Arguments of `negative_probability` for the true error and resubstitution, half each."""

    def log_uniform(low, high):
        return np.exp(rng.uniform(np.log(low), np.log(high), count))

    n0, n1, p = (np.rint(log_uniform(*span)) for span in ((3, 5000), (3, 5000), (1, 20000)))
    square, true = log_uniform(*deltas) ** 2, rng.random(count) < 0.5
    var_u = 1 + np.where(true, 1, -3) / (4 * n0) + 1 / (4 * n1)
    cov = np.where(true, -1, 1) / (2 * n0) + 1 / (2 * n1)
    return p, var_u, 1 / n0 + 1 / n1, cov, square / 4, square, square / 2


def as_terms(p, var_u, var_v, cov, uu, vv, _uv):
    sign, scale = np.array([[1], [-1]]), np.sqrt(var_u * var_v)
    nc = (np.sqrt(uu / var_u) + sign * np.sqrt(vv / var_v)) ** 2 / (2 * (1 + sign * cov / scale))
    return [np.ascontiguousarray(a.T) for a in ((cov + sign * scale) / 2, np.array([p, p]), nc)]


def timed(call, repeat=5, budget=0.05):
    """The result of a call and its least time, repeating it only while that is cheap."""
    times = []
    while len(times) < repeat and sum(times) < budget:
        start = time.perf_counter()
        value = call()
        times.append(time.perf_counter() - start)
    return value, min(times)


def one_by_one(function, terms):
    return np.array([timed(partial(function, *row)) for row in zip(*terms, strict=True)]).T


def ours_in_a_batch(terms):
    values, seconds = timed(partial(chisq.cdf, 0, *terms), repeat=20)
    return values, np.full(len(values), seconds / len(values))


def ours_one_by_one(terms):
    return one_by_one(partial(chisq.cdf, 0), terms)


def davies(terms):
    from fastlmmclib.quadform import qf

    def cdf(w, df, nc):
        return 1 - qf(0.0, w, df, nc, lim=10**7, acc=ACCURACY)[0]

    return one_by_one(cdf, (terms[0], terms[1].astype(np.int32), terms[2]))


def davies_bare(terms):
    from fastlmmclib.quadform.qfc_src.wrap_qfc import qf

    trace, fault = np.zeros(7), np.zeros(1, np.int32)

    def cdf(w, df, nc):
        return qf(w, nc, df, 0.0, 0.0, 10**7, ACCURACY, trace, fault)

    return one_by_one(cdf, (terms[0], terms[1].astype(np.int32), terms[2]))


def imhof(terms):
    if not (rscript := shutil.which("Rscript")):
        raise MissingPeer("Rscript is not on PATH")
    rows = "".join(" ".join(map(repr, row)) + "\n" for row in np.hstack(terms).tolist())
    script = Path(__file__).with_name("chisq_imhof.R")
    run = subprocess.run([rscript, script], input=rows, capture_output=True, text=True)
    if run.returncode:
        raise MissingPeer(run.stderr.strip())
    return np.loadtxt(run.stdout.splitlines(), ndmin=2).T


def gx2(terms):
    from gx2 import cdf

    def one(w, df, nc):
        return np.ravel(cdf(0.0, w, df, nc, 0, 0, AbsTol=ACCURACY, RelTol=ACCURACY))[0]

    with warnings.catch_warnings(action="ignore"):
        return one_by_one(one, terms)


def mpmath_quad(weights, df, nc):
    """Imhof's integral for P(Q ≤ 0) at 30 digits, scaled so that `quad` finds its peak."""
    with mpmath.workdps(30):
        sd = mpmath.sqrt(np.sum(weights**2 * (df + 2 * nc)))
        terms = [(w / sd, k, d) for w, k, d in np.column_stack([weights, df, nc]).tolist()]

        def integrand(u):
            angle = decay = 0
            for w, k, d in terms:
                y = w * u
                norm = 1 + y * y
                angle += k * mpmath.atan(y) + d * y / norm
                decay += k * mpmath.log(norm) / 2 + d * y * y / norm
            return mpmath.sin(angle / 2) * mpmath.exp(-decay / 2) / u

        return 0.5 - mpmath.quad(integrand, [0, mpmath.inf]) / mpmath.pi


def compare(rng, count):
    """Print the table of peers, and return (what, ratio, most allowed) for each target."""
    main = as_terms(*draw_moments(rng, count, (0.2, 8)))
    tail = as_terms(*draw_moments(rng, count // 5, (10, 60)))
    truths = [chisq.cdf(0, *terms, digits=20).astype(float) for terms in (main, tail)]
    methods = {"ours, in a batch": ours_in_a_batch, "ours, one call a point": ours_one_by_one}
    methods |= {DAVIES: davies, DAVIES_BARE: davies_bare, IMHOF: imhof, GX2: gx2}
    print("| Method | Median µs | Mean µs | Relative error over 1e-10 | The same, in tails |")
    print("|---|--:|--:|--:|--:|")
    medians = {}
    for name, method in methods.items():
        try:
            (values, times), (tail_values, _) = method(main), method(tail)
        except (ImportError, MissingPeer) as error:
            print(f"| {name} | MISSING: {error} |")
            continue
        medians[name] = np.median(times)
        wrong = [
            f"{np.mean(~np.isclose(found, truth, rtol=1e-10, atol=1e-300)):.0%}"
            for found, truth in zip((values, tail_values), truths, strict=True)
        ]
        micro = [f"{1e6 * average(times):,.2f}" for average in (np.median, np.mean)]
        print("|", " | ".join([name, *micro, *wrong]), "|")

    few = [array[:40] for array in main]
    ours, quad = (
        np.mean(one_by_one(function, few)[1])
        for function in (partial(chisq.cdf, 0, digits=30), mpmath_quad)
    )
    print(f"\n30 digits: {1e3 * ours:.1f} ms a point; mpmath.quad: {1e3 * quad:.1f} ms")
    moments = draw_moments(rng, 10_000, (0.2, 8))
    _, seconds = timed(partial(negative_probability, *moments))
    print(f"negative_probability, in a batch: {100 * seconds:.2f} µs a point")

    batch, single = (medians[name] for name in list(methods)[:2])
    pairs = [
        ("batch mean", batch, DAVIES, 1 / 2),
        ("batch mean", batch, DAVIES_BARE, 1 / 2),
        ("batch mean", batch, IMHOF, 1 / 10),
        ("one call", single, GX2, 1 / 20),
        ("one call", single, DAVIES, None),
    ]
    return [
        (f"{what} / median of {peer}", seconds / medians[peer] if peer in medians else None, most)
        for what, seconds, peer, most in pairs
    ] + [("30 digits / `mpmath.quad`", ours / quad, 1 / 2)]


def scaling_in_terms(rng):
    each = {}
    for count in (10, 100, 1000, 10_000):
        weights, nc = rng.normal(size=count), rng.exponential(size=count)
        x = weights @ (1 + nc) + np.linspace(-5, 5, 50) * np.sqrt(weights**2 @ (2 + 4 * nc))
        each[count] = timed(partial(chisq.cdf, x, weights, 1, nc), budget=1)[1] / len(x) / count
        print(f"{count:,} terms: {1e9 * each[count]:.0f} ns a term")
    return [("time a term, 10,000 terms / 100 terms", each[10_000] / each[100], 1.5)]


def scaling_in_points(rng):
    terms = as_terms(*draw_moments(rng, 10_000, (0.2, 8)))
    x = np.linspace(-1, 1, 1000)[:, None]
    tracemalloc.start()
    wall, cpu = time.perf_counter(), time.process_time()
    values = chisq.cdf(x, *terms)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    extra = tracemalloc.get_traced_memory()[1] - values.nbytes
    tracemalloc.stop()
    print(f"{values.size:,} points, all cores: {wall:.1f} s, with {cpu / wall:.2f} cores busy")
    print(f"memory beyond the output: {extra / 1e6:.1f} MB")


def main():
    parser = argparse.ArgumentParser(description="Time kolmosym.chisq beside its peers.")
    parser.add_argument("--seed", type=int, default=int.from_bytes(os.urandom(4)))
    parser.add_argument("--problems", type=int, default=300)
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    print(f"seed {options.seed}")
    chisq.cdf(0, [1, -1], 1)  # compiles, or loads the cache
    scaling_in_points(rng)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    else:
        print("This system cannot pin a process to one core: set NUMBA_NUM_THREADS=1.")
    targets = scaling_in_terms(rng)
    print()
    targets = compare(rng, options.problems) + targets

    print("\n| Ratio of times | Measured | Target |\n|---|--:|---|")
    missed = False
    for what, ratio, most in targets:
        if ratio is None:
            print(f"| {what} | | not judged: the peer is missing |")
        elif most is None:
            print(f"| {what} | {ratio:.3g} | none |")
        else:
            missed |= ratio > most
            print(f"| {what} | {ratio:.3g} | ≤ {most}: {'MISSED' if ratio > most else 'met'} |")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
