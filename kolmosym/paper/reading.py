"""What reading a formula takes, and what it gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sympy import Expr

from kolmosym.algebra.domain import Condition
from kolmosym.algebra.regime import Regime
from kolmosym.paper.latex.names import Name
from kolmosym.paper.scope import Indices


@dataclass(frozen=True)
class Reading:
    """A value, where `conditions` hold. `regime` is that of any limit taken on the way."""

    expr: Expr
    conditions: tuple[Condition, ...] = ()
    regime: Regime | None = None


@dataclass(frozen=True)
class Bindings:
    indices: Indices = field(default_factory=dict)
    parameters: Mapping[Name, Expr] = field(default_factory=dict)
    varying: frozenset[str] = frozenset()  # the variables of the sums and integrals around it
