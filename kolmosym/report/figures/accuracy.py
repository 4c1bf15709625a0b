"""Where each approximation to an expected error can be trusted."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import BoundaryNorm
from matplotlib.figure import Figure

from kolmosym import lda
from kolmosym.report.figures.style import WIDTH, Columns, Drawing

ESTIMATORS = {
    "true": "True error",
    "resubstitution": "Resubstitution",
    "plug-in": "Plug-in",
    "smoothed": "Smoothed, $b = 1$",
}
APPROXIMATIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "limit": ("Kolmogorov limit", {"method": "limit"}),
    "redundant": ("(5.1), corrected", {"method": "redundant"}),
    "order1": ("Expansion, order 1", {"method": "expansion", "order": 1}),
    "order2": ("Expansion, order 2", {"method": "expansion", "order": 2}),
}
DECADES = np.arange(-7, -1)


def draw(rng: np.random.Generator) -> Drawing:
    half, p = (
        np.unique(np.geomspace(*ends, 60).round().astype(int)) for ends in ((2, 500), (1, 1000))
    )
    figure = Figure(figsize=(WIDTH, 6.9))
    grid = figure.subplots(len(ESTIMATORS), len(APPROXIMATIONS), sharex=True, sharey=True)
    shades = BoundaryNorm(DECADES, 256, extend="both")
    series: list[Columns] = []
    for row, (estimator, name) in zip(grid, ESTIMATORS.items(), strict=True):
        design: dict[str, Any] = {"n0": half, "n1": half, "p": p[:, None], "delta": 2}
        design |= {"b": 1} if estimator == "smoothed" else {}
        columns = {
            "estimator": estimator,
            **design,
            "exact": lda.expected_error(estimator, **design),
        }
        for axes, (key, (title, options)) in zip(row, APPROXIMATIONS.items(), strict=True):
            columns[key] = lda.expected_error(estimator, **design, **options)
            decades = np.log10(np.maximum(abs(columns[key] - columns["exact"]), 1e-16))
            filled = axes.contourf(
                2 * half,
                p,
                decades,
                DECADES,
                cmap=colormaps["cividis_r"],
                norm=shades,
                extend="both",
            )
            axes.contour(2 * half, p, decades, [-3], colors="white", linewidths=1, linestyles="-")
            axes.set(xscale="log", yscale="log", title=title * (not series))
        row[0].set_ylabel(f"{name}\nDimension $p$")
        series.append(columns)
    for axes in grid[-1]:
        axes.set_xlabel("Sample size $n$")
    label = r"Absolute error, at $n_0 = n_1 = n/2$ and $\delta^2 = 4$; the white line is $10^{-3}$"
    bar = figure.colorbar(
        filled, ax=grid, location="bottom", label=label, aspect=45, shrink=0.8, pad=0.02
    )
    bar.set_ticks(DECADES.tolist(), labels=[f"$10^{{{decade}}}$" for decade in DECADES])
    return Drawing(figure, series)
