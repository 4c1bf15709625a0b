"""Values for the lost glyphs of a formula that make it hold, or come nearest to it.

A long formula has too many combinations to try. But each glyph touches few terms of the normal
form, so the terms fall into small groups that are fitted one at a time.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import count, filterfalse, product
from math import inf, prod
from random import Random

import sympy as sp
from flint import fmpq
from sympy import Expr, Symbol

from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.ring import Poly
from kolmosym.moments.perturbation.calculus import needs_expanding
from kolmosym.moments.perturbation.nodes import Matched, Mean
from kolmosym.paper.asymptotics import without_orders
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.latex.names import Name
from kolmosym.paper.notation import Notation
from kolmosym.paper.reading import Bindings
from kolmosym.paper.statement import Link, Statement

MOST_TRIED = 128  # combinations, where they must be tried one by one
MOST_STEPS = 300_000
POINT_BITS = 60

Choice = dict[Name, int]
Numbers = dict[Expr, fmpq]  # the coefficient of each term, at one arbitrary point


def fillings(statement: Statement, interpreter: Interpreter) -> Iterator[Statement]:
    """The statement with its glyphs filled in. If none of these holds, no filling does."""
    glyphs = statement.glyphs
    if (
        glyphs
        and interpreter.setting.elliptical
        and not interpreter.domain.conditions[len(interpreter.setting.domain.conditions) :]
    ):
        choices: list[Choice] = [_Fit(statement, interpreter).best()]
    elif prod(map(len, glyphs.values())) > MOST_TRIED:
        raise Undecided(f"its lost glyphs have more than {MOST_TRIED} combinations")
    else:
        choices = [
            dict(zip(glyphs, picks, strict=True))
            for picks in product(*(range(len(o)) for o in glyphs.values()))
        ]
    for choice in choices:
        filled = {name: (options[choice.get(name, 0)],) for name, options in glyphs.items()}
        cases = [
            replace(
                case, parameters={n: interpreter.read(o[0], case).expr for n, o in filled.items()}
            )
            for case in statement.cases
        ]
        yield replace(statement, glyphs=filled, cases=cases)


@dataclass(eq=False)
class _Piece:
    """One product in the expanded difference of the sides: each factor's value by its glyphs."""

    factors: list[tuple[list[Name], dict[tuple[int, ...], Numbers]]]

    def __post_init__(self) -> None:
        self.glyphs = list(dict.fromkeys(name for names, _ in self.factors for name in names))
        self._at = cache(self._value)

    def at(self, choice: Choice) -> Numbers:
        return self._at(tuple(choice[name] for name in self.glyphs))

    def terms(self) -> set[Expr]:
        return set(
            _product(
                [
                    {t: fmpq(1) for value in table.values() for t in value}
                    for _, table in self.factors
                ]
            )
        )

    def _value(self, picks: tuple[int, ...]) -> Numbers:
        choice = dict(zip(self.glyphs, picks, strict=True))
        return _product(
            [table[tuple(choice[name] for name in names)] for names, table in self.factors]
        )


@dataclass(frozen=True, eq=False)
class _Group:
    """Terms that the same pieces add to; each should come to zero."""

    terms: list[Expr]
    pieces: tuple[_Piece, ...]
    glyphs: tuple[Name, ...]

    def misfit(self, choice: Choice) -> float:
        """1 for each term that differs, and a little more the less simply it differs."""
        values, total = [piece.at(choice) for piece in self.pieces], 0.0
        for term in self.terms:
            if gap := sum(value.get(term, 0) for value in values):
                fixed = sum(
                    v.get(term, 0) for v, p in zip(values, self.pieces, strict=True) if not p.glyphs
                )
                ratio = fmpq(gap - fixed) / (fixed or gap)
                degree = round(ratio.height_bits() / POINT_BITS)
                total += 1 + (2 * degree + (abs(ratio) != 1)) / 1024
        return total


class _Fit:
    def __init__(self, statement: Statement, interpreter: Interpreter) -> None:
        self._options, self._interpreter = statement.glyphs, interpreter
        self._steps = 0
        self._groups = [group for link in statement.links() for group in self._groups_of(link)]

    def best(self) -> Choice:
        # Most formulas hold or nearly do, and a low bound cuts the search short.
        attempts = (self._search(self._groups, {}, 2.0**doubling) for doubling in count())
        return next(choice for misfit, choice in attempts if misfit < inf)

    def _search(self, groups: list[_Group], choice: Choice, bound: float) -> tuple[float, Choice]:
        """The least misfit over the glyphs not yet chosen; infinity if it reaches `bound`."""
        total, best = 0.0, dict(choice)
        for component in sorted(_components(groups, choice), key=len):
            self._steps += 1
            if self._steps > MOST_STEPS:
                raise Undecided("its lost glyphs have too many combinations")
            counts = Counter(
                name for group in component for name in group.glyphs if name not in choice
            )
            if counts:
                glyph, least = counts.most_common(1)[0][0], bound - total
                for pick in range(len(self._options[glyph])):
                    misfit, picks = self._search(component, {**choice, glyph: pick}, least)
                    if misfit < least:
                        least, best = misfit, best | picks
                    if least == 0:
                        break
                total += least
            else:
                total += sum(group.misfit(choice) for group in component)
            if total >= bound - 1e-9:
                return inf, best
        return total, best

    def _groups_of(self, link: Link) -> Iterator[_Group]:
        interpreter, notation = (
            self._interpreter,
            Notation.of(self._interpreter, link.bindings.indices, finest=True),
        )
        values = {
            name: [interpreter.read(o, link.bindings).expr for o in options]
            for name, options in self._options.items()
        }
        stand_ins = {
            name: type(options[0])(f"({name})")
            if not options[0].is_commutative
            else sp.Symbol(f"({name})")
            for name, options in values.items()
        }
        bindings = Bindings(link.bindings.indices, stand_ins)
        left, right = (
            without_orders(interpreter.read(side, bindings).expr)[0]
            for side in (link.left, link.right)
        )
        if link.relation != "=" or not (left - right).is_commutative:
            raise Undecided("lost glyphs are fitted only in an equation between numbers")

        @cache
        def table(factor: Expr) -> tuple[list[Name], dict[tuple[int, ...], Numbers]]:
            names = [name for name, symbol in stand_ins.items() if factor.has(symbol)]
            filled = {
                picks: factor.xreplace(
                    {stand_ins[n]: values[n][i] for n, i in zip(names, picks, strict=True)}
                )
                for picks in product(*(range(len(values[name])) for name in names))
            }
            return names, {picks: self._numbers(expr, notation) for picks, expr in filled.items()}

        pieces = [
            _Piece(list(map(table, factors)))
            for factors in _products(left - right, list(stand_ins.values()))
        ]
        adding: dict[Expr, list[_Piece]] = {}
        for piece in pieces:
            for term in sorted(piece.terms(), key=sp.default_sort_key):
                adding.setdefault(term, []).append(piece)
        terms: dict[tuple[_Piece, ...], list[Expr]] = {}
        for term, members in adding.items():
            terms.setdefault(tuple(members), []).append(term)
        for together, shared in terms.items():
            yield _Group(
                shared,
                together,
                tuple(dict.fromkeys(n for piece in together for n in piece.glyphs)),
            )

    def _numbers(self, expr: Expr, notation: Notation) -> Numbers:
        def number(poly: Poly) -> fmpq:
            used = notation.field.ring.used_by(poly)
            if any(g.kind != "name" or g.expr in notation.grouping for g in used):
                raise Undecided("lost glyphs are fitted only where the terms have a normal form")
            point: dict[str | int, fmpq] = {
                g.slot: fmpq(Random(g.expr.name).getrandbits(POINT_BITS), 2**POINT_BITS)
                for g in used
            }
            return poly.subs(point).leading_coefficient()

        return {
            term: number(part.top) / number(part.bottom)
            for term, part in notation.parts(expr).items()
        }


def _products(expr: Expr, glyphs: list[Symbol]) -> list[list[Expr]]:
    """The terms of `expr` as lists of factors, multiplied out only where a sum holds a glyph."""
    if isinstance(expr, Matched | Mean) and expr.has(*glyphs):  # both are linear
        pieces = _products(expr.args[0], glyphs)
        return [
            [*filterfalse(needs_expanding, p), expr.func(sp.Mul(*filter(needs_expanding, p)))]
            for p in pieces
        ]
    if not (expr.is_Add or expr.is_Mul) or not expr.has(*glyphs):
        return [[expr]]
    plain = expr.func(*(argument for argument in expr.args if not argument.has(*glyphs)))
    parts = [
        [[plain]],
        *(_products(argument, glyphs) for argument in expr.args if argument.has(*glyphs)),
    ]
    if expr.is_Add:
        return [factors for part in parts for factors in part]
    return [[factor for factors in picks for factor in factors] for picks in product(*parts)]


def _product(factors: list[Numbers]) -> Numbers:
    total = {sp.S.One: fmpq(1)}
    for factor in sorted(factors, key=len):
        previous, total = total, {}
        for (first, a), (second, b) in product(previous.items(), factor.items()):
            term = second if first is sp.S.One else first if second is sp.S.One else first * second
            total[term] = total.get(term, 0) + a * b
    return total


def _components(groups: list[_Group], choice: Choice) -> list[list[_Group]]:
    """The groups, parted into sets that share no glyph still to be chosen."""
    components: list[tuple[set[Name], list[_Group]]] = []
    for group in groups:
        names, members = {name for name in group.glyphs if name not in choice}, [group]
        for other in [other for other in components if other[0] & names]:
            components.remove(other)
            names, members = names | other[0], other[1] + members
        components.append((names, members))
    return [members for _, members in components]
