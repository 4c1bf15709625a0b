"""A derived result as a Python function, made from the same source that goes into a file."""

from collections.abc import Callable
from typing import Any, get_args

from kolmosym.codegen.python import Backend, compiled
from kolmosym.codegen.routine import routine, stable_routine
from kolmosym.paper.derived import Result


def lambdify(result: Result, backend: Backend = "numpy") -> Callable[..., Any]:
    """Its arguments are named as the symbols are; outside their domain it gives NaN."""
    if backend not in get_args(Backend):
        raise ValueError(f"backend must be 'numpy' or 'mpmath', not {backend!r}")
    return compiled(stable_routine(result) if backend == "numpy" else routine(result), backend)
