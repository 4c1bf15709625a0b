"""Time the simulation beside a plain NumPy loop over raw samples, and measure its memory.

    python benchmarks/simulation.py

Times are CPU times, the best of three. The exit status is 1 if a target is missed.
"""

import sys
import time
import tracemalloc
from functools import partial

import numpy as np
from scipy.special import ndtr

from kolmosym import lda, simulation

DESIGN = {"n0": 50, "n1": 50, "p": 200, "delta": 2}
B = 1.0
NAMES = ("true", "resubstitution", "plug-in", "smoothed", "leave-one-out")


def plain_loop(replicates, n0, n1, p, delta):
    """The standard error of each mean. Leave-one-out is in closed form, not refitted."""
    rng, shift, rows = np.random.default_rng(0), np.eye(p)[0] * delta, []
    for _ in range(replicates):
        x0, x1 = rng.standard_normal((n0, p)), rng.standard_normal((n1, p)) + shift
        m0, m1 = x0.mean(axis=0), x1.mean(axis=0)
        normal, centre = m0 - m1, (m0 + m1) / 2
        distance = np.sqrt(normal @ normal)
        margins = np.r_[x0 @ normal - centre @ normal, centre @ normal - x1 @ normal]
        pulls = [
            ((x - m) ** 2).sum(1) * (len(x) - 0.5) / (len(x) - 1) ** 2
            for x, m in ((x0, m0), (x1, m1))
        ]
        true = ndtr(np.array([centre, shift - centre]) @ normal / distance).mean()
        smoothed = ndtr(-margins / (B * distance)).mean()
        left_out = np.mean(margins < np.concatenate(pulls))
        rows.append((true, np.mean(margins < 0), ndtr(-distance / 2), smoothed, left_out))
    return np.std(rows, axis=0)


def ours(replicates, **design):
    found = simulation.lda(**design, b=B, replicates=replicates, rng=0)
    return np.sqrt([found[name].variance for name in NAMES])


def timed(study, replicates):
    """Microseconds a replicate, and the result."""
    times = []
    for _ in range(3):
        start = time.process_time()
        result = study(replicates)
        times.append(time.process_time() - start)
    return min(times) / replicates * 1e6, result


def main():
    slow, slow_spread = timed(partial(plain_loop, **DESIGN), 3000)
    print("| Study, n0 = n1 = 50 | µs a replicate | Times faster |\n|---|---|---|")
    print(f"| Plain loop, p = 200 | {slow:.0f} | 1 |")
    fast, spread = timed(partial(ours, **DESIGN), 10**6)
    print(f"| `simulation.lda`, p = 200 | {fast:.2f} | {slow / fast:.0f} |")
    by_p = [timed(partial(ours, **DESIGN | {"p": p}), 10**6)[0] for p in (10, 100_000)]
    for p, cost in zip((10, 100_000), by_p, strict=True):
        print(f"| `simulation.lda`, p = {p:,} | {cost:.2f} | |")
    for p in (200, 100_000):
        cost, _ = timed(partial(ours, **DESIGN | {"p": p}, every_point=True), 2000)
        print(
            f"| with `every_point`, p = {p:,} | {cost:.0f} | {f'{slow / cost:.1f}' * (p == 200)} |"
        )

    gains = slow / fast * (slow_spread / spread) ** 2
    print("\nTimes faster to the same standard error:", end=" ")
    print(", ".join(f"{name} {gain:.0f}" for name, gain in zip(NAMES, gains, strict=True)))
    for replicates in (10**5, 10**7):
        tracemalloc.start()
        ours(replicates, **DESIGN)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        print(f"Peak memory, {replicates:,} replicates: {peak:.1f} MB")
        tracemalloc.stop()

    found = simulation.lda(**DESIGN, b=B, replicates=10**7, rng=1)
    exact = {n: lda.expected_error(n, **DESIGN, b=B if n == "smoothed" else None) for n in NAMES}
    worst = max(abs(found[name].score(value)) for name, value in exact.items())
    print(f"Furthest from its exact value, of 10,000,000 replicates: {worst:.1f} standard errors")
    return min(slow / fast, *gains) < 100 or max(by_p) > 1.5 * min(by_p) or worst > 4


if __name__ == "__main__":
    sys.exit(int(main()))
