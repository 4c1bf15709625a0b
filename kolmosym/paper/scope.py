"""The names of one derivation file: what each is, and how formulas in them are parsed."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra.domain import RELATIONS, Condition
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.tensors import Matrix, Vector
from kolmosym.errors import KolmosymError
from kolmosym.paper import schema
from kolmosym.paper.latex.cursor import Cursor
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.layout import tokenize
from kolmosym.paper.latex.macros import Macro, read_macros
from kolmosym.paper.latex.names import Name, Vocabulary, read_declared
from kolmosym.paper.latex.parser import Parser
from kolmosym.paper.latex.plain import plain
from kolmosym.paper.latex.printer import to_latex
from kolmosym.paper.latex.syntax import SIGN, Node
from kolmosym.paper.ranges import Range, read_range
from kolmosym.paper.source import Source
from kolmosym.paper.vocabulary import BUILT_IN

Indices = Mapping[str, int]


@dataclass(frozen=True)
class Declared:
    symbol: Symbol
    range: Range
    place: str


@dataclass(frozen=True)
class Defined:
    latex: str
    parameters: tuple[Name, ...]
    indices: Indices
    place: str


@dataclass(frozen=True)
class Random:
    symbol: Symbol
    entry: schema.RandomEntry
    indices: Indices
    place: str


Meaning = Declared | Defined | Random


@contextmanager
def at(place: str) -> Iterator[None]:
    """Trouble with what the claims rest on makes the whole file unusable."""
    try:
        yield
    except (ReadError, Undecided) as error:
        raise KolmosymError(f"{place}: {error}") from None


@dataclass(frozen=True, eq=False)
class Scope:
    meanings: Mapping[Name, Meaning] = field(default_factory=dict)
    indices: Mapping[str, tuple[int, ...]] = field(default_factory=lambda: {SIGN: (1, -1)})
    macros: Mapping[str, Macro] = field(default_factory=dict)
    regime: tuple[schema.RegimeTable, str] | None = None  # each with its place
    gaussian: tuple[schema.GaussianTable, str] | None = None
    perturbation: tuple[schema.PerturbationTable, str] | None = None
    cases: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # one formula's own
    _parsed: dict[object, list[Node]] = field(default_factory=dict, init=False, repr=False)

    def extended(self, source: Source) -> "Scope":
        """With the names of `source`, which replace any that they repeat."""
        contents = source.contents
        with at(source.place("macros")):
            macros = {**self.macros, **read_macros(contents.macros)}
        scope = Scope(
            dict(self.meanings),
            {**self.indices, **contents.indices},
            macros,
            (contents.regime, source.place("regime")) if contents.regime else self.regime,
            (contents.gaussian, source.place("gaussian")) if contents.gaussian else self.gaussian,
            (contents.perturbation, source.place("perturbation"))
            if contents.perturbation
            else self.perturbation,
        )
        own: dict[Name, Meaning] = {}
        for table in ("symbols", "random", "define"):
            for key, entry in getattr(contents, table).items():
                with at(place := source.place(table, key)):
                    for name, meaning in scope._entries(table, key, entry, place, own):
                        if name in own:
                            raise ReadError(
                                f"{name.latex} is already declared at {own[name].place}"
                            )
                        own[name] = meaning
        return replace(scope, meanings={**self.meanings, **own})

    def for_formula(self, formula: schema.Formula, place: str) -> "Scope":
        """With the names that one claim or function has for itself."""
        definitions = formula.define
        entries = (
            self._entries("define", key, latex, place, {}) for key, latex in definitions.items()
        )
        own = {name: meaning for entry in entries for name, meaning in entry}
        if not own and not formula.indices:
            return self
        return replace(
            self, meanings={**self.meanings, **own}, cases={**self.cases, **formula.indices}
        )

    def member(self, family: Name, indices: Indices) -> Name:
        return member(family, indices, self.indices)

    def parse(
        self, latex: str, local: tuple[Name, ...] = (), indices: tuple[str, ...] = ()
    ) -> list[Node]:
        key = (latex, local, indices)
        if key not in self._parsed:
            try:
                self._parsed[key] = self.parser(*key).statements()
            except ReadError as error:
                raise error.within(latex) from None
        return self._parsed[key]

    def parser(
        self, latex: str, local: tuple[Name, ...] = (), indices: tuple[str, ...] = ()
    ) -> Parser:
        known = self.vocabulary
        if local or indices:
            known = replace(
                known, values=known.values.union(local), indices=known.indices.union(indices)
            )
        return Parser(tokenize(latex, self.macros), known)

    def name(self, latex: str) -> Name:
        names, parameters = self.read_key(latex)
        if len(names) != 1 or parameters:
            raise ReadError("expected one name").within(latex)
        return names[0]

    def latex(self, expr: Expr) -> str:
        return to_latex(expr, self.spellings)

    def text(self, expr: Expr) -> str:
        """An expression for the terminal, in the file's names."""
        return self.plain(self.latex(expr))

    def plain(self, latex: str) -> str:
        try:
            return ", ".join(map(plain, self.parse(latex)))
        except ReadError:  # it holds something of the engine's that has no notation
            return latex

    def condition_text(self, condition: Condition) -> str:
        relation = next(
            (text for text, signs in RELATIONS.items() if signs == condition.signs), None
        )
        if relation is None:
            return f"{self.text(condition.expr)} is real"
        constant, rest = condition.expr.as_coeff_Add()
        return f"{self.text(rest)} {relation} {self.text(-constant)}"

    @cached_property
    def vocabulary(self) -> Vocabulary:
        functions = {n for n, m in self.meanings.items() if isinstance(m, Defined) and m.parameters}
        values = frozenset(self.meanings) - functions
        return Vocabulary(
            values, frozenset(functions), frozenset({*self.indices, *self.cases}), BUILT_IN
        )

    @cached_property
    def names(self) -> dict[Symbol, Name]:
        return {m.symbol: name for name, m in self.meanings.items() if not isinstance(m, Defined)}

    @cached_property
    def spellings(self) -> dict[Symbol, str]:
        return {symbol: name.latex for symbol, name in self.names.items()}

    def _entries(
        self,
        table: str,
        key: str,
        entry: str | schema.RandomEntry,
        place: str,
        own: Mapping[Name, Meaning],
    ) -> Iterator[tuple[Name, Meaning]]:
        families, parameters = self.read_key(key)
        if parameters and table != "define":
            raise ReadError(f"a function such as {key} belongs in [define]")
        for family in families:
            letters = family.mentions(self.indices)
            for values in product(*(self.indices[letter] for letter in letters)):
                indices = dict(zip(letters, values, strict=True))
                name = member(family, indices, self.indices)
                if isinstance(entry, schema.RandomEntry):
                    kind = sp.Symbol if entry.chi_square else Vector
                    yield name, Random(kind(self._identifier(name, own)), entry, indices, place)
                elif table == "define":
                    yield name, Defined(entry, parameters, indices, place)
                else:
                    range_ = read_range(entry, name.latex)
                    kind = {"vector": Vector, "matrix": Matrix}.get(range_.kind, sp.Symbol)
                    yield name, Declared(kind(self._identifier(name, own)), range_, place)

    def _identifier(self, name: Name, own: Mapping[Name, Meaning]) -> str:
        others = ((n, m) for n, m in {**self.meanings, **own}.items() if n != name)
        taken = {meaning.symbol.name for _, meaning in others if not isinstance(meaning, Defined)}
        identifier = name.identifier or "x"
        while identifier in taken:
            identifier += "_"
        return identifier

    def read_key(self, key: str) -> tuple[list[Name], tuple[Name, ...]]:
        """Names between commas, or one name with its parameters."""
        try:
            cursor = Cursor(tokenize(key, self.macros))
            names, parameters = _names(cursor), []
            if len(names) == 1 and cursor.accept("("):
                parameters = _names(cursor)
                cursor.expect(")")
            if cursor.text:
                hint = (
                    "write a subscript with _"
                    if cursor.text.isdigit()
                    else "put commas between names"
                )
                raise cursor.error(f"this is not a name; {hint}")
        except ReadError as error:
            raise error.within(key) from None
        return names, tuple(parameters)


def member(family: Name, indices: Indices, ranges: Mapping[str, tuple[int, ...]]) -> Name:
    """The name with values for its indices. ⟨j⟩ is the other of two values; j+1 is worked out."""

    def filled(script: tuple[str, ...]) -> tuple[str, ...]:
        if indices.keys().isdisjoint(script):
            return script
        if script == (SIGN,):
            return ("+" if indices[SIGN] > 0 else "-",)
        text = " ".join(script)
        for letter, value in indices.items():
            others = [other for other in ranges.get(letter, ()) if other != value]
            if len(others) == 1:
                text = text.replace(f"⟨ {letter} ⟩", str(others[0]))
        parts = [str(indices.get(part, part)) for part in text.split()]
        if re.fullmatch(r"\w+( [+-] \w+)+", text) and all(p in "+-" or p.isdigit() for p in parts):
            parts = [str(sum(map(int, re.findall(r"[+-]?\d+", "".join(parts)))))]
        return tuple(piece for part in parts for piece in (part if part[-1].isdigit() else [part]))

    return replace(family, sub=filled(family.sub), sup=filled(family.sup))


def _names(cursor: Cursor) -> list[Name]:
    names = [read_declared(cursor)]
    while cursor.accept(","):
        names.append(read_declared(cursor))
    return names
