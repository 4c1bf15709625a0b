"""Figures 1 to 3 of Zollanvari and Genton, with the exact curves added."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from scipy.special import ndtr

from kolmosym import lda, simulation
from kolmosym.report.figures.style import BLACK, GREY, LINES, WIDTH, Columns, Drawing, log_axis

DELTA = 2
DIMENSIONS = (3, 10, 30, 100)
SIZES = np.arange(10, 502, 2)
MARKED = (10, 16, 24, 36, 52, 76, 110, 160, 240, 340, 500)
BAYES = {"color": GREY, "linewidth": 2.5, "alpha": 0.6, "zorder": 0, "label": "Bayes error"}
MARKS: dict[str, dict[str, Any]] = {
    "simulation": {"marker": "o", "markersize": 6, "label": "Simulation"},
    "redundant": {"marker": "^", "label": "(5.1), corrected"},
    "limit": {"marker": "+", "markersize": 6, "label": "Kolmogorov limit"},
}


@dataclass(frozen=True)
class Panel:
    title: str
    symbol: str
    estimator: str
    smoothing: Callable[[Any, Any, int], Any] | None = None


def snapinn_knoke(n0: Any, n1: Any, p: int) -> Any:
    """Their b for class 0, as recalled: it was not checked against their paper of 1985."""
    spare = np.where(n0 + n1 >= p + 4, n0 + n1 - p - 3, np.nan)
    return np.sqrt(((p + 2) * (n0 - 1) + n1 - 1) / (n0 * spare))


def _optimal(n0: Any, n1: Any, p: int) -> Any:
    return lda.optimal_smoothing(n0=n0, n1=n1, p=p, delta=DELTA, method="limit")


def figure1(rng: np.random.Generator) -> Drawing:
    return _drawing(
        rng,
        Panel("(a) True error", r"\epsilon", "true"),
        Panel("(b) Resubstitution", r"\hat\epsilon_r", "resubstitution"),
    )


def figure2(rng: np.random.Generator) -> Drawing:
    return _drawing(
        rng,
        Panel("(a) Plug-in", r"\hat\epsilon_p", "plug-in"),
        Panel("(b) Smoothed, with $b$ from (3.17)", r"\hat\epsilon_{sr}", "smoothed", _optimal),
    )


def figure3(rng: np.random.Generator) -> Drawing:
    title = r"Smoothed, with Snapinn and Knoke’s $b$, for $n \geq p + 4$"
    return _drawing(rng, Panel(title, r"\hat\epsilon_{sr}", "smoothed", snapinn_knoke))


def _drawing(rng: np.random.Generator, *panels: Panel) -> Drawing:
    figure = Figure(figsize=(WIDTH if panels[1:] else 0.75 * WIDTH, 3.7))
    series = []
    for axes, panel in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True):
        series += _panel(axes, panel, rng)
    handles = [
        Line2D([], [], label=f"Exact, $p = {p}$", **line)
        for p, line in zip(DIMENSIONS, LINES, strict=True)
    ]
    handles += [Line2D([], [], color=BLACK, linestyle="none", **mark) for mark in MARKS.values()]
    handles.append(Line2D([], [], **BAYES))  # type: ignore[arg-type]
    order = [handles[column + row] for column in range(4) for row in (0, 4)]
    figure.legend(
        handles=order, loc="outside lower center", ncols=4, columnspacing=1, handletextpad=0.4
    )
    return Drawing(figure, series)


def _panel(axes: Axes, panel: Panel, rng: np.random.Generator) -> list[Columns]:
    series = []
    axes.axhline(ndtr(-DELTA / 2), **BAYES)  # type: ignore[arg-type]
    for p, line in zip(DIMENSIONS, LINES, strict=True):
        columns = _curves(panel, p, rng)
        n = columns["n0"] + columns["n1"]
        axes.plot(n, columns["exact"], **line)
        marked = np.isin(n, MARKED)
        for name, mark in MARKS.items():
            values = columns[name][marked].astype(float)
            axes.plot(n[marked], values, color=line["color"], linestyle="none", **mark)
        series.append(columns)
    axes.set(title=panel.title, ylabel=f"$E({panel.symbol})$")
    log_axis(
        axes,
        r"Sample size $n$, with $n_0 = n_1 = n/2$ and $\delta^2 = 4$",
        (10, 20, 50, 100, 200, 500),
    )
    return series


def _curves(panel: Panel, p: int, rng: np.random.Generator) -> Columns:
    half = SIZES // 2
    smoothing = {}
    if panel.smoothing:
        half = half[np.isfinite(panel.smoothing(half, half, p))]
        smoothing = {"b": panel.smoothing(half, half, p)}
    design = {"n0": half, "n1": half, "p": p, "delta": DELTA, **smoothing}
    columns = {"estimator": panel.estimator, **design, "bayes": ndtr(-DELTA / 2)}
    for method in ("exact", "limit", "redundant"):
        columns[method] = lda.expected_error(panel.estimator, method=method, **design)
    return columns | simulated(panel.estimator, design, np.isin(2 * half, MARKED), rng)


def simulated(
    estimator: str, design: Columns, where: Any, rng: np.random.Generator
) -> dict[str, Any]:
    """Two columns, which are empty except `where`."""
    *arrays, where = np.broadcast_arrays(*design.values(), where)
    means, errors = np.full((2, len(where)), None)
    for index in np.flatnonzero(where):
        at = {name: array[index].item() for name, array in zip(design, arrays, strict=True)}
        estimate = simulation.lda(**at, rng=rng)[estimator]
        means[index], errors[index] = float(estimate.mean), float(estimate.standard_error)
    return {"simulation": means, "standard_error": errors}
