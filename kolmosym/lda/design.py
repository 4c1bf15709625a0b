"""The arguments that describe a problem, read and checked."""

from collections.abc import Collection
from typing import Any

import numpy as np

from kolmosym.chisq.arguments import Array, common_shape, read

MINIMA = {"n0": 2, "n1": 2, "p": 1, "delta": 0, "distance": 0, "b": 0, "prior": 0}
COUNTS = ("n0", "n1", "p")
LARGEST = 1e20  # far beyond any data, and well within what the formulas hold in float64


def read_design(exactly: bool, **values: Any) -> tuple[dict[str, Array], tuple[int, ...]]:
    """The arguments that are not None, as fractions or as float64, and their common shape."""
    design = {}
    for name, value in values.items():
        if value is None and name in ("b", "prior"):
            continue
        array = read(name, value, exactly=exactly, minimum=MINIMA[name])
        top = 1 if name == "prior" else LARGEST
        with np.errstate(invalid="ignore", over="ignore"):
            _refuse(name, array, array > top, f"at most {top}")
            if name in COUNTS and array.dtype.kind not in "iu":
                _refuse(name, array, array % 1 > 0, "a whole number")
        design[name] = array if exactly else array.astype(np.float64, copy=False)
    return design, common_shape(**{name: array.shape for name, array in design.items()})


def choose(name: str, value: Any, choices: Collection[object]) -> None:
    if isinstance(value, bool) or np.ndim(value) or value not in list(choices):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def _refuse(name: str, array: Array, broken: Any, rule: str) -> None:
    if np.count_nonzero(broken):
        raise ValueError(f"{name} must be {rule}, not {array[np.asarray(broken, dtype=bool)][0]}")
