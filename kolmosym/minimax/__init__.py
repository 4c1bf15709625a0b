"""The minimax linear rule for two elliptical populations."""

from typing import TYPE_CHECKING, Any

from kolmosym.minimax.expansion import Expansion, expansion
from kolmosym.minimax.fitting import Fit, fit

if TYPE_CHECKING:
    from kolmosym.minimax.classifier import MinimaxClassifier as MinimaxClassifier

__all__ = ["Expansion", "Fit", "expansion", "fit"]


def __getattr__(name: str) -> Any:
    if name == "MinimaxClassifier":  # scikit-learn is optional, and slow to import
        from kolmosym.minimax.classifier import MinimaxClassifier

        return MinimaxClassifier
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
