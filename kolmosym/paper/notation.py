"""An expansion term by term, in the names that the paper uses for one value of its index."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra.domain import Domain
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.express import written_out
from kolmosym.algebra.field import Field
from kolmosym.algebra.linear import linear_parts
from kolmosym.algebra.ring import Poly, Quotient, coefficients
from kolmosym.moments.perturbation import nodes
from kolmosym.moments.perturbation.calculus import Abbreviations, Calculus, calculus
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.latex.printer import to_latex
from kolmosym.paper.reading import Bindings
from kolmosym.paper.scope import Indices

Terms = dict[Expr, Expr]  # the coefficient of each product of noise and of grouping names


class Notation:
    """With j = 2, a result in k and β₁₁₂ is rewritten in kⱼ and βⱼ₁₂."""

    def __init__(self, interpreter: Interpreter, indices: Indices, finest: bool = False) -> None:
        scope, setting = interpreter.scope, interpreter.setting
        if scope.perturbation is None or setting.elliptical is None:
            raise Undecided("the file has no [perturbation]")
        table, self._model = scope.perturbation[0], setting.elliptical
        self.spellings = dict(scope.spellings)
        self._renamed: dict[Symbol, Expr] = {}
        self._meanings: dict[Symbol, Expr] = {}
        self._shorthand: dict[Expr, Symbol] = {}
        self._abbreviations: list[tuple[nodes.Root, int, Symbol]] = []
        first = {letter: values[0] for letter, values in scope.indices.items()}
        for latex in table.notation:
            name = scope.name(latex)
            values = [
                interpreter.read_latex(latex, Bindings(at)).expr
                for at in (first, {**first, **indices})
            ]
            if name.mentions(first.keys() - indices.keys()):
                name = scope.member(name, first)
            self.spellings[symbol := Symbol(f"({name.identifier})")] = name.latex
            self._adopt(symbol, *values)
        grouping = (
            interpreter.read_latex(latex, Bindings({**first, **indices})).expr
            for latex in table.grouped_by
        )
        grouped = [sp.cancel(expr.xreplace(self._renamed)) for expr in grouping]
        self._outer = grouped[0] if grouped else sp.Dummy()
        self.grouping = sp.Tuple(*self._model.sizes, *grouped).free_symbols
        self.field = Field(Domain(), self._renamed)
        self._parts: dict[tuple[Expr, Abbreviations], dict[Expr, Quotient]] = {}
        if finest:
            invariants = sp.Tuple(self._model.kurtosis, *self._model.invariants)
            self.grouping |= invariants.free_symbols - self._renamed.keys()

    @classmethod
    def of(cls, interpreter: Interpreter, indices: Indices, finest: bool = False) -> "Notation":
        return notation_of(interpreter, tuple(indices.items()), finest)

    def terms(self, expr: Expr, abbreviations: Abbreviations = frozenset()) -> Terms:
        engine, parts = calculus(self._model, abbreviations), self.parts(expr, abbreviations)
        return {term: self._short(self.field.express(part), engine) for term, part in parts.items()}

    def parts(self, expr: Expr, abbreviations: Abbreviations = frozenset()) -> dict[Expr, Quotient]:
        """The same, with each coefficient still in normal form."""
        if (expr, abbreviations) not in self._parts:
            engine = calculus(self._model, abbreviations)
            jet, ring = engine.algebra.truncated(engine.jet(expr)), engine.field.ring
            self._parts[expr, abbreviations] = {
                group * engine.spelled(monomial, jet.shape): part
                for monomial, value in jet.terms.items()
                for group, part in self._groups(
                    self.field.convert(
                        written_out(ring, value.top) / written_out(ring, value.bottom)
                    )
                )
            }
        return self._parts[expr, abbreviations]

    def shortest(self, expr: Expr) -> Terms:
        return self.terms(expr, self._best_abbreviations(expr))

    def differences(self, left: Expr, right: Expr) -> list[tuple[Expr, Expr, Expr]]:
        """Each term whose coefficients differ, with the two coefficients."""
        abbreviations = self._best_abbreviations(left - right)
        first, second, gaps = (self.terms(e, abbreviations) for e in (left, right, left - right))
        return [(t, first.get(t, sp.S.Zero), second.get(t, sp.S.Zero)) for t in self._sorted(gaps)]

    def restored(self, expr: Expr) -> Expr:
        """In the file's own symbols again."""
        return expr.xreplace(self._meanings)

    def latex(self, terms: Terms) -> str:
        """By powers of the first grouping name, as in β⁻²{…} + β⁻¹{…} + …"""
        outer, blocks = self._outer, []
        for exponent, groups in groupby(self._sorted(terms), self._pole):
            parts = [self._term(terms[group], group / outer**exponent) for group in groups]
            inner = " + ".join(parts).replace("+ -", "-")
            blocks.append(
                rf"{self.print(outer)}^{{{exponent}}} \left\{{{inner}\right\}}"
                if exponent
                else inner
            )
        return " + ".join(blocks).replace("+ -", "-") or "0"

    def print(self, expr: Expr) -> str:
        return to_latex(expr, self.spellings)

    def _pole(self, term: Expr) -> int:
        return min(int(term.as_powers_dict().get(self._outer, 0)), 0)

    def _sorted(self, terms: Terms) -> list[Expr]:
        return sorted(
            terms, key=lambda term: (self._pole(term), len(text := self.print(term)), text)
        )

    def _best_abbreviations(self, expr: Expr) -> Abbreviations:
        """A root's terms are kept as names, such as K_f, where that is shorter."""
        usable = [a for a in self._abbreviations if expr.has(a[0])]
        if isinstance(expr, nodes.Order) and isinstance(expr.args[0], nodes.Root):
            usable = [a for a in usable if a[1] < expr.args[1]]
        options = (
            [frozenset(), frozenset(usable)]
            if usable and not expr.has(nodes.Mean, nodes.Matched)
            else [frozenset()]
        )
        return min(options, key=lambda abbreviations: len(self.parts(expr, abbreviations)))

    def _term(self, coefficient: Expr, group: Expr) -> str:
        sign = "- " if coefficient.could_extract_minus_sign() and not coefficient.is_Add else ""
        coefficient = -coefficient if sign else coefficient
        scale = self.print(coefficient)
        scale = rf"\left({scale}\right)" if coefficient.is_Add and (sign or group != 1) else scale
        if group == 1:
            return sign + scale
        return f"{sign}{'' if coefficient == 1 else scale} {self.print(group)}"

    def _adopt(self, symbol: Symbol, at_first: Expr, value: Expr) -> None:
        self._meanings[symbol] = value
        if isinstance(value, nodes.Order) and isinstance(value.args[0], nodes.Root):
            self._abbreviations.append((value.args[0], int(value.args[1]), symbol))
        elif value.is_Symbol and at_first.is_Symbol and value != at_first:
            self.spellings[value] = self.spellings[symbol]
        elif at_first.is_Symbol and at_first not in self._renamed:
            slope, rest = linear_parts(value, at_first) or (sp.S.One, sp.S.Zero)
            self._renamed[at_first] = ((symbol - rest) / slope).xreplace(self._renamed)
        else:
            self._shorthand[sp.expand(value.xreplace(self._renamed))] = symbol

    def _short(self, coefficient: Expr, engine: Calculus) -> Expr:
        coefficient = coefficient.xreplace(
            {name: engine.algebra.spelled(c) for name, c in engine.algebra.closed.items()}
        )
        return sp.factor_terms(coefficient).xreplace(
            self._shorthand | {-e: -symbol for e, symbol in self._shorthand.items()}
        )

    def _groups(self, value: Quotient) -> Iterator[tuple[Expr, Quotient]]:
        ring, below = value.ring, value.bottom.term_content()
        others = ring.used_by(value.bottom / below)
        parts: dict[Expr, Poly] = {sp.S.One: value.top}
        bottom = value.bottom
        for generator in value.generators:
            if generator not in others and (
                generator.expr in self.grouping or generator.kind in ("special", "Phi", "exp")
            ):
                shift = int(below.degrees()[generator.slot])
                bottom /= generator.poly**shift
                parts = {
                    group * generator.expr ** (power - shift): c
                    for group, part in parts.items()
                    for power, c in enumerate(coefficients(part, generator))
                    if not c.is_zero()
                }
        return ((group, ring.quotient(part, bottom)) for group, part in parts.items())


@lru_cache(maxsize=32)
def notation_of(
    interpreter: Interpreter, indices: tuple[tuple[str, int], ...], finest: bool
) -> Notation:
    return Notation(interpreter, dict(indices), finest)
