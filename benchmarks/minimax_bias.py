"""n × bias of the estimators of the minimax rule's error rates, and the time of `minimax.fit`.

    python benchmarks/minimax_bias.py [--replicates N] [--seed N]

The exit status is 1 if a target is missed.
"""

import argparse
import sys
import time
import timeit
from functools import partial

import numpy as np

from kolmosym import lda, minimax
from kolmosym.report.figures.minimax_errata import LAWS, SIZES, scaled_biases

CORRECTED = ("corrected", "kappa estimated", "default")


def misses(biases):
    size = {name: abs(mean) for name, (mean, _) in biases.items()}
    if max(error.max() for _, error in biases.values()) > 0.01:
        yield "a standard error is above 0.01"
    for name in CORRECTED:
        if np.any(size[name][-1] > size["plug-in"][-1] / 10):
            yield f"{name} is not under a tenth of the plug-in's"
        if np.any(size[name][-1] > size[name][0] / 2):
            yield f"{name} does not fall"
    if size["printed"][-1].max() < 0.1:
        yield "the printed estimator's bias vanishes"


def times(rng):
    print("| Rows a class | Columns | `minimax.fit`, ms | `lda.estimate_error`, ms |")
    print("|---|---|---|---|")
    for n, p in ((30, 3), (1000, 30), (100_000, 30), (2000, 500)):
        x1, x2 = rng.normal(size=(n, p)), rng.normal(1, 2, (n, p))
        calls = partial(minimax.fit, x1, x2), partial(lda.estimate_error, x1, x2, np.eye(p))
        best = [min(timeit.repeat(call, timer=time.process_time, number=1)) for call in calls]
        print(f"| {n:,} | {p} | {1000 * best[0]:.1f} | {1000 * best[1]:.1f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replicates", type=int, default=60_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, missed = np.random.default_rng(options.seed), []
    for law, df in LAWS.items():
        biases = scaled_biases(df, options.replicates, rng, with_default=True)
        print(f"| {law}: n × bias, class 1 / class 2 | {' | '.join(f'n = {n}' for n in SIZES)} |")
        print("|---" * (len(SIZES) + 1) + "|")
        for name, (mean, _) in biases.items():
            print(f"| {name} | {' | '.join(f'{one:.3f} / {two:.3f}' for one, two in mean)} |")
        print(f"\nLargest standard error: {max(e.max() for _, e in biases.values()):.4f}\n")
        missed += [f"Missed, {law}: {miss}" for miss in misses(biases)]
    times(rng)
    print(*missed, sep="\n")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(int(main()))
