"""Derive the results of a paper from its definitions."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from sympy import Expr

from kolmosym.algebra.errors import Undecided
from kolmosym.codegen.lambdify import lambdify
from kolmosym.codegen.python import Backend
from kolmosym.errors import KolmosymError
from kolmosym.moments.normal_limit import NormalLimit
from kolmosym.paper import derived
from kolmosym.paper.derivation import Claim, Function, Paper, PaperName, load
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.reading import Bindings
from kolmosym.report.notebook import ShownResult, ShownResults


def derive(paper: PaperName) -> "Derivation":
    """What the definitions of a paper give, whatever it prints."""
    return Derivation(load(paper))


class UnknownLabel(KolmosymError, KeyError):
    __str__ = Exception.__str__  # KeyError would put the message in quotes


class Derivation(Mapping[str, Expr]):
    """SymPy expressions by the label of a claim or the name of a function, derived on demand.

    A claim gives its first side. Several values, as for i = 1, 2, come as a `sympy.Tuple`.
    """

    def __init__(self, paper: Paper) -> None:
        self.title = paper.title
        self.places = [claim.place for claim in paper.claims]
        self._formulas: dict[str, Claim | Function] = {c.entry.label: c for c in paper.claims}
        self._formulas |= {
            f.entry.name: f for f in paper.functions if f.entry.name not in self._formulas
        }
        self._results: dict[str, derived.Result] = {}

    def __getitem__(self, label: str) -> Expr:
        return self.result(label).expr

    def __contains__(self, label: object) -> bool:
        return label in self._formulas

    def __iter__(self) -> Iterator[str]:
        return iter(self._formulas)

    def __len__(self) -> int:
        return len(self._formulas)

    def __repr__(self) -> str:
        return f"<Derivation of {self.title!r}: {len(self)} results>"

    def _repr_html_(self) -> str:
        return self.results()._repr_html_()

    def result(self, label: str) -> derived.Result:
        if label not in self._results:
            self._results[label] = ShownResult(**vars(derived.derive(self._formula(label))))
        return self._results[label]

    def results(self, labels: str | Iterable[str] = ()) -> ShownResults:
        """Those named, with their parts; or, for no labels, all that have a closed form."""
        if labels := [labels] if isinstance(labels, str) else list(labels):
            parts = ([known for known in self if known.startswith(f"{label}/")] for label in labels)
            named = (
                [label] * (label in self or not more) + more
                for label, more in zip(labels, parts, strict=True)
            )
            return ShownResults(self.result(label) for group in named for label in group)
        found = []
        for label in self:
            with suppress(derived.Underivable):
                found.append(self.result(label))
        return ShownResults(result for result in found if result.has_closed_form)

    def lambdify(self, label: str, backend: Backend = "numpy") -> Callable[..., Any]:
        """A function with the expression's names as keyword arguments; NaN outside their ranges."""
        return lambdify(self.result(label), backend)

    def normal_limit(self, label: str, statistic: str) -> NormalLimit:
        """The central limit theorem for a statistic, given as LaTeX in the names of one claim."""
        try:
            interpreter = self._formula(label).interpreter()
            return derived.limit_in_law(
                interpreter, interpreter.scope.parse(statistic)[0], Bindings()
            )[0]
        except (ReadError, Undecided) as error:
            raise KolmosymError(f"{statistic}: {error}") from None

    def _formula(self, label: str) -> Claim | Function:
        if label not in self._formulas:
            close = [known for known in self if known.startswith(f"{label}/")] or get_close_matches(
                str(label), self, 3
            )
            raise UnknownLabel(
                f"no claim or function is called {label}"
                + f"; try {', '.join(close)}" * bool(close)
            )
        return self._formulas[label]
