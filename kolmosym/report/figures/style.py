"""How every figure looks. Colour is never the only cue: each series has its own dashes or mark."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

Columns = Mapping[str, Any]  # which broadcast against each other

WIDTH = 7.0  # inches: two columns of a journal
# Okabe and Ito's colours, which colour-blind readers tell apart.
BLACK, BLUE, VERMILION, GREEN, GREY = "#000000", "#0072B2", "#D55E00", "#009E73", "#999999"
LINES: list[dict[str, Any]] = [
    {"color": BLACK, "linestyle": "-"},
    {"color": BLUE, "linestyle": (0, (5, 2))},
    {"color": VERMILION, "linestyle": (0, (5, 1.5, 1, 1.5))},
    {"color": GREEN, "linestyle": (0, (1, 1.2))},
]
SETTINGS: dict[Any, Any] = {
    "font.family": "STIXGeneral",  # comes with Matplotlib
    "mathtext.fontset": "stix",
    "font.size": 10,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "lines.linewidth": 1.2,
    "lines.markersize": 5,
    "lines.markeredgewidth": 0.8,
    "lines.markerfacecolor": "none",
    "legend.frameon": False,
    "legend.fontsize": 9,
    "legend.handlelength": 2.6,
    "figure.constrained_layout.use": True,
    "savefig.dpi": 300,
    "pdf.fonttype": 42,  # journals refuse the default, Type 3
}


@dataclass(frozen=True)
class Drawing:
    figure: Figure
    series: Sequence[Columns]

    def csv(self) -> str:
        rows = list(_rows(self.series))
        text = io.StringIO()
        names = dict.fromkeys(name for columns in self.series for name in columns)
        writer = csv.DictWriter(text, list(names), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
        return text.getvalue()


def log_axis(axes: Axes, label: str, ticks: Iterable[int]) -> None:
    axes.set(xscale="log", xlabel=label)
    axes.set_xticks(marked := list(ticks), list(map(str, marked)))
    axes.xaxis.set_minor_locator(NullLocator())


def _rows(series: Sequence[Columns]) -> Iterator[dict[str, Any]]:
    for columns in series:
        arrays = (array.ravel().tolist() for array in np.broadcast_arrays(*columns.values()))
        yield from (dict(zip(columns, row, strict=True)) for row in zip(*arrays, strict=True))
