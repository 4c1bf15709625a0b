"""A paper's formulas as printed, errata and all, as functions. The engine reads their LaTeX."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from inspect import signature
from typing import Any

from msgspec.structs import replace as replace_keys

from kolmosym.codegen.lambdify import lambdify
from kolmosym.paper.derivation import load
from kolmosym.paper.derived import derive
from kolmosym.paper.statement import read_statement


class Printed:
    def __init__(self, paper: str) -> None:
        self._claims = {claim.entry.label: claim for claim in load(paper).claims}

    def latex(self, label: str) -> str:
        """The right side of the claim."""
        claim = self._claims[label]
        statement = read_statement(claim.entry.latex, claim.interpreter().scope, claim.entry.lost)
        side = next(statement.links()).right
        return claim.entry.latex[side.start : side.end]

    def function(self, label: str, using: Mapping[str, str] = {}) -> Callable[..., Any]:
        """Of that side. `using` gives LaTeX for lost glyphs, and for names that would be derived.

        The function takes keywords, and ignores those that the formula does not hold.
        """
        claim = self._claims[label]
        entry = replace_keys(
            claim.entry, latex=self.latex(label), lost={}, define={**claim.entry.define, **using}
        )
        function = lambdify(derive(replace(claim, entry=entry)))
        return lambda **values: function(*(values[name] for name in signature(function).parameters))
