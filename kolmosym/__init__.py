"""Check the mathematics of statistics papers, and turn it into code that can be trusted."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kolmosym.errors import KolmosymError

if TYPE_CHECKING:
    from kolmosym.api.audit import audit
    from kolmosym.api.derive import derive
    from kolmosym.api.emit import emit
    from kolmosym.api.init import init

__all__ = ["KolmosymError", "audit", "derive", "emit", "init"]


def __getattr__(name: str) -> Any:
    # SymPy loads on first use, so that `kolmosym.lda` and `--help` never pay for it.
    if name in __all__:
        return getattr(import_module(f"kolmosym.api.{name}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
