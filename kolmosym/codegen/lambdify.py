"""A derived result as a Python function, made from the same source that goes into a file."""

from collections.abc import Callable
from typing import Any, get_args

from kolmosym.codegen.python import Backend, identifier, module_source
from kolmosym.codegen.routine import routine
from kolmosym.paper.derived import Result


def lambdify(result: Result, backend: Backend = "numpy") -> Callable[..., Any]:
    if backend not in get_args(Backend):
        raise ValueError(f"backend must be 'numpy' or 'mpmath', not {backend!r}")
    namespace: dict[str, Any] = {}
    # The source holds only numbers, operators, ASCII identifiers and an escaped docstring.
    exec(compile(module_source([routine(result)], backend, ""), "<kolmosym>", "exec"), namespace)
    function: Callable[..., Any] = namespace[identifier(result.label)]
    return function
