"""Compare ways to choose the smoothing from the data, with each other and the other estimators.

    python benchmarks/smoothing.py [--replicates N] [--seed N]

Bias and RMS error are those of the estimate less the true error of the same trained rule, in
percentage points. Every estimator sees the same samples.
"""

import argparse
from functools import partial
from itertools import product

import numpy as np

from kolmosym import lda, simulation
from kolmosym.lda.estimate import smoothing_at
from kolmosym.simulation.known_covariance import Design, WholeSamples, mixed
from kolmosym.simulation.monte_carlo import batch_for

SIZES = ((10, 10), (5, 15), (40, 40), (20, 60))
RATIOS = (0.1, 0.3, 1, 3, 10)
DELTAS = (0.5, 1, 2, 3)
DEFAULT, ORACLE = "u, at least 2δ̂²/(p+2) (default)", "the true δ² (not an estimator)"
SHOWN = {
    DEFAULT: "Default",
    "u, at least 0": "u ≥ 0",
    "δ̂²": "δ̂²",
    "leave-one-out": "Leave-one-out",
    "plug-in": "Plug-in",
    "resubstitution": "Resubstitution",
}


def deviations(design, rng, size):
    n0, n1, p = design.n0, design.n1, design.p
    drawn = WholeSamples(design, rng, size)
    distance, noise = drawn.rules.distance, 1 / n0 + 1 / n1
    u, spread = distance**2 - p * noise, noise * np.sqrt(2 * p)  # of u, when δ = 0
    squares = {
        "u, at least 0": np.maximum(u, 0),
        "u, at least s/2": np.maximum(u, spread / 2),
        "u, at least s": np.maximum(u, spread),
        "(u + √(u² + s²))/2": (u + np.hypot(u, spread)) / 2,
        "δ̂²": distance**2,
        ORACLE: design.delta**2,
    }
    errors = {DEFAULT: drawn.smoothed(lda.estimated_smoothing(distance, n0=n0, n1=n1, p=p))}
    errors |= {name: drawn.smoothed(smoothing_at(s, n0, n1, p)) for name, s in squares.items()}
    errors |= {
        "leave-one-out": drawn.leave_one_out(),
        "plug-in": drawn.rules.plug_in(),
        "resubstitution": drawn.smoothed(0.0),
    }
    true = drawn.rules.true()
    return {name: 100 * mixed(error - true, n0 / (n0 + n1)) for name, error in errors.items()}


def table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |".replace("| -0.0", "| 0.0"))
    print()


def where(design):
    return f"n0 = {design.n0}, n1 = {design.n1}, p = {design.p}, δ = {design.delta}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replicates", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    designs = [
        Design(n0, n1, round(ratio * (n0 + n1)), delta)
        for (n0, n1), ratio, delta in product(SIZES, RATIOS, DELTAS)
    ]
    results = [
        simulation.run(
            partial(deviations, design),
            replicates=options.replicates,
            batch=batch_for((design.n0 + design.n1) * min(design.p, design.n0 + design.n1)),
            rng=rng,
        )
        for design in designs
    ]
    bias = {name: np.array([found[name].mean for found in results]) for name in results[0]}
    rms = {name: np.array([found[name].rms for found in results]) for name in results[0]}

    table(
        [
            "δ² from, or estimator",
            "Mean absolute bias",
            "Range of bias",
            "Mean RMS",
            "Beats the default's RMS in",
        ],
        [
            [
                name,
                f"{abs(bias[name]).mean():.2f}",
                f"{bias[name].min():.1f} to {bias[name].max():.1f}",
                f"{rms[name].mean():.2f}",
                ""
                if name == DEFAULT
                else f"{np.sum(rms[name] < 0.99 * rms[DEFAULT])} of {len(designs)}",
            ]
            for name in bias
        ],
    )
    groups = {
        f"n0 = {n0}, n1 = {n1}": [(d.n0, d.n1) == (n0, n1) for d in designs] for n0, n1 in SIZES
    }
    groups |= {f"p/n = {r}": [d.p == round(r * (d.n0 + d.n1)) for d in designs] for r in RATIOS}
    groups |= {f"δ = {delta}": [d.delta == delta for d in designs] for delta in DELTAS}
    table(
        ["Bias / RMS, mean over", *SHOWN.values()],
        [
            [
                group,
                *(
                    f"{bias[name][rows].mean():.1f} / {rms[name][rows].mean():.1f}"
                    for name in SHOWN
                ),
            ]
            for group, rows in groups.items()
        ],
    )
    for name in list(SHOWN)[1:]:
        at = np.argmax(rms[DEFAULT] / rms[name])
        both = f"{rms[DEFAULT][at]:.1f} to {rms[name][at]:.1f}"
        print(f"- Worst against {name}: RMS {both}, at {where(designs[at])}.")
    ours, theirs = bias[DEFAULT], bias["leave-one-out"]
    at = np.argmax(abs(ours))
    print(f"- Largest bias: {ours[at]:.1f} at {where(designs[at])}")
    print(f"- Leave-one-out is less biased in {np.sum(abs(theirs) < abs(ours))} designs.")
    errors = (estimate.standard_error for found in results for estimate in found.values())
    print(f"- Largest standard error: {max(errors):.2f}.")


if __name__ == "__main__":
    main()
