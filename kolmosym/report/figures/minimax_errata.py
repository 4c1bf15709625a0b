"""The bias of Wakaki's estimator of the error rates: plug-in, as printed, and corrected."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from kolmosym import simulation
from kolmosym.minimax.fitting import Fit, fit_stacks
from kolmosym.minimax.marginal import tail_and_derivatives
from kolmosym.report.figures.printed import Printed
from kolmosym.report.figures.style import GREY, LINES, WIDTH, Columns, Drawing, log_axis

POPULATIONS = ([0, 0, 0], [2, 1.5, 1], np.eye(3), [[4, 1, 0], [1, 2, 0.5], [0, 0.5, 1]])
LAWS = {"normal": None, "t": 12}  # degrees of freedom
SIZES = (15, 30, 60, 120, 240)
REPLICATES = 25_000
# The OCR lost these. With them, A is off by just the sign slip in (3.4), and B by its sign.
GLYPHS = {
    "3.9/A": {r"\square_1": "2", r"\square_2": "1/4", r"\square_3": "1/8"},
    "3.9/B": {r"\square_1": "1/4"},
}
STYLES: dict[str, dict[str, Any]] = {
    "plug-in": {**LINES[3], "marker": "s", "label": "Plug-in"},
    "printed": {**LINES[2], "marker": "v", "label": "Theorem 3.1, as read"},
    "corrected": {**LINES[0], "marker": "o", "label": "Corrected"},
    "kappa estimated": {**LINES[1], "marker": "x", "label": r"Corrected, $\kappa$ estimated"},
}


def draw(rng: np.random.Generator) -> Drawing:
    figure = Figure(figsize=(WIDTH, 5.2))
    grid, series = figure.subplots(2, 2, sharex=True, sharey=True), []
    for column, (law, df) in enumerate(LAWS.items()):
        biases = scaled_biases(df, replicates=REPLICATES, rng=rng)
        for row, axes in enumerate(grid[:, column]):
            axes.axhline(0, color=GREY, linewidth=0.8)
            for name, style in STYLES.items():
                mean, error = (values[:, row] for values in biases[name])
                axes.plot(SIZES, mean, **style)
                columns: Columns = {"law": law, "df": df, "class": row + 1, "estimator": name}
                series.append(
                    {
                        **columns,
                        "n1": SIZES,
                        "n2": SIZES,
                        "n_times_bias": mean,
                        "standard_error": error,
                    }
                )
            title = f"Multivariate $t_{{{df}}}$" if df else "Normal"
            axes.set_title(f"({'abcd'[2 * row + column]}) {title}, class {row + 1}")
            axes.set_ylabel(r"$n_1 \times$ bias")
            log_axis(axes, "Sample size $n_1 = n_2$, with $p = 3$", SIZES)
            axes.label_outer()
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return Drawing(figure, series)


def scaled_biases(
    df: int | None, replicates: int, rng: Any, with_default: bool = False
) -> dict[str, tuple[Any, Any]]:
    """Of each estimator, n × bias and its standard error: a row for each size, a column a class."""
    found = [
        simulation.minimax(
            *POPULATIONS,
            n1=n,
            n2=n,
            df=df,
            estimators=partial(_estimators, df, with_default),
            control=True,
            replicates=replicates,
            rng=rng,
        )
        for n in SIZES
    ]
    sizes = np.array(SIZES)[:, None]
    return {
        name.removesuffix(" - true"): (
            sizes * [each[name].mean for each in found],
            sizes * [each[name].standard_error for each in found],
        )
        for name in found[0]
        if name.endswith(" - true")
    }


def _estimators(df: int | None, with_default: bool, x1: Any, x2: Any) -> dict[str, Any]:
    """Ψ is known, as the theorem supposes, to all but the default, which is slow to simulate."""
    from scipy import stats

    marginal = stats.t(df, scale=np.sqrt(1 - 2 / df)) if df else stats.norm()
    known = fit_stacks(x1, x2, 2 / (df - 4) if df else 0)
    return {
        "printed": _as_printed(known, np.array([x1.shape[1], x2.shape[1]])),
        "corrected": known.error,
        "kappa estimated": fit_stacks(x1, x2, None, marginal).error,
    } | ({"default": fit_stacks(x1, x2).error} if with_default else {})


def _as_printed(fit: Fit, sizes: Any) -> Any:
    """(3.8), which adds the correction."""
    rule = fit.expansion.rule
    names = {"k1": fit.k, "y": fit.y, "kappa": fit.kappa, "p": fit.columns.count}
    names |= {"beta12": rule.beta(1, 2), "beta112": rule.beta(1, 1, 2), "gamma1": rule.gamma(1)}
    a, b = (np.array(formula(**names)) for formula in _printed_terms())
    tail, density, slope = tail_and_derivatives(fit.y, fit.kappa)
    return tail[:, None] + (density * a + slope * b / 2).T / sizes


@cache
def _printed_terms() -> list[Callable[..., Any]]:
    paper = Printed("wakaki")
    return [paper.function(label, glyphs) for label, glyphs in GLYPHS.items()]
