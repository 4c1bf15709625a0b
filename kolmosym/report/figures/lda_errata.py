"""What the errata of Zollanvari and Genton cost."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from kolmosym import chisq, lda
from kolmosym.report.figures.expected_errors import simulated
from kolmosym.report.figures.printed import Printed
from kolmosym.report.figures.style import BLACK, LINES, WIDTH, Columns, Drawing

STYLES: dict[str, dict[str, Any]] = {
    "exact": {**LINES[0], "label": "Exact; in (a), Theorem 3.3 corrected"},
    "simulation": {"color": BLACK, "linestyle": "none", "marker": "o", "label": "Simulation"},
    "printed": {**LINES[2], "label": "As printed"},
    "printed_with_delta": {**LINES[3], "label": r"As printed, with $\delta^2$ restored"},
    "corrected": {**LINES[1], "label": "(5.1), corrected"},
}


def draw(rng: np.random.Generator) -> Drawing:
    paper = Printed("zollanvari-genton")
    small: dict[str, Any] = {"n0": np.arange(2, 13), "n1": 8, "p": 10, "delta": 2}
    uneven: dict[str, Any] = {"n0": np.arange(5, 80, 5), "n1": 40, "p": 50, "delta": 2}
    series = [
        _theorem(paper, small | {"b": 0.5, "population": 0}, rng),
        _approximation(paper, 1, "true", uneven | {"prior": 0.5}, rng),
        _approximation(paper, 2, "resubstitution", small, rng),
        _approximation(paper, 4, "smoothed", small | {"b": 0.5}, rng),
    ]
    labels = [
        ("(a) Theorem 3.3, with $b = 1/2$", r"$E(\hat\epsilon_{sr}^0)$"),
        ("(b) (5.1), line 1, with equal priors", r"$E(\epsilon)$"),
        ("(c) (5.1), line 2", r"$E(\hat\epsilon_r)$"),
        ("(d) (5.1), line 4, with $b = 1/2$", r"$E(\hat\epsilon_{sr})$"),
    ]
    figure = Figure(figsize=(WIDTH, 5.6))
    handles: dict[str, Any] = {}
    for axes, columns, (title, symbol) in zip(
        figure.subplots(2, 2).flat, series, labels, strict=True
    ):
        handles |= _panel(axes, columns)
        axes.set(title=title, ylabel=symbol)
    figure.legend(handles=list(handles.values()), loc="outside lower center", ncols=3)
    return Drawing(figure, series)


def _theorem(paper: Printed, design: dict[str, Any], rng: np.random.Generator) -> Columns:
    rho = paper.function("thm3.3/rho")(**design)
    nu = np.stack(paper.function("thm3.3/nu", {r"\rho": paper.latex("thm3.3/rho")})(**design), -1)
    weights = np.stack([1 + rho, rho - 1], -1)
    return _columns("Theorem 3.3", "smoothed", design, rng) | {
        "printed": chisq.cdf(0, weights, design["p"], nu),
        "printed_with_delta": chisq.cdf(0, weights, design["p"], nu * design["delta"] ** 2),
    }


def _approximation(
    paper: Printed, line: int, estimator: str, design: dict[str, Any], rng: np.random.Generator
) -> Columns:
    parts = {"a": paper.latex(f"5.1/line{line}/a"), "h(n_0, n_1)": paper.latex(f"5.1/line{line}/h")}
    n0, n1 = design["n0"], design["n1"]
    return _columns(f"(5.1), line {line}", estimator, design, rng) | {
        "printed": paper.function("5.1/f", parts)(
            **design, delta_p=design["delta"], alpha0=design.get("prior", n0 / (n0 + n1))
        ),
        "corrected": lda.expected_error(estimator, **design, method="redundant"),
    }


def _columns(
    formula: str, estimator: str, design: dict[str, Any], rng: np.random.Generator
) -> dict[str, Any]:
    exact = lda.expected_error(estimator, **design)
    known = {"formula": formula, "estimator": estimator, **design, "exact": exact}
    return known | simulated(estimator, design, True, rng)


def _panel(axes: Axes, columns: Columns) -> dict[str, Any]:
    others = rf"$n_1 = {columns['n1']}$, $p = {columns['p']}$ and $\delta = {columns['delta']}$"
    axes.set_xlabel(f"$n_0$, with {others}")
    return {
        name: axes.plot(columns["n0"], columns[name].astype(float), **style)[0]
        for name, style in STYLES.items()
        if name in columns
    }
