"""Where names range: sets of signs, conditions made of them, and domains made of conditions."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from sympy import And, Expr, Or, Piecewise, S, Symbol, floor, ordered, to_dnf

from kolmosym.algebra.errors import Undecided

Signs = frozenset[int]

NEGATIVE: Signs = frozenset({-1})
ZERO: Signs = frozenset({0})
POSITIVE: Signs = frozenset({1})
NONNEGATIVE = ZERO | POSITIVE
NONPOSITIVE = ZERO | NEGATIVE
NONZERO = NEGATIVE | POSITIVE
ANY = NONZERO | ZERO

RELATIONS = {
    "=": ZERO,
    "<": NEGATIVE,
    ">": POSITIVE,
    "≤": NONPOSITIVE,
    "≥": NONNEGATIVE,
    "≠": NONZERO,
}
_OPERATORS = {"==": "=", "<=": "≤", ">=": "≥", "!=": "≠"}


def times(first: Signs, second: Signs) -> Signs:
    return frozenset(a * b for a in first for b in second)


def plus(first: Signs, second: Signs) -> Signs:
    if any(a * b < 0 for a in first for b in second):
        return ANY
    return frozenset(a or b for a in first for b in second)


def is_strict(signs: Signs) -> bool:
    return signs in (POSITIVE, NEGATIVE)


@dataclass(frozen=True)
class Condition:
    """The sign of `expr` is one of `signs`."""

    expr: Expr
    signs: Signs


class Regular(Condition):
    """One that a derivation needs, though the quantity derived has a value without it."""


@dataclass(frozen=True)
class Domain:
    """The real points that meet every condition and are whole in the `integers`."""

    conditions: tuple[Condition, ...] = ()
    integers: frozenset[Symbol] = frozenset()

    def given(self, *conditions: Condition) -> "Domain":
        return replace(self, conditions=tuple(dict.fromkeys(self.conditions + conditions)))

    def without(self, symbols: Iterable[Symbol]) -> "Domain":
        """The larger domain left when the conditions on `symbols` are dropped."""
        dropped = set(symbols)
        kept = (c for c in self.conditions if not c.expr.free_symbols & dropped)
        return replace(self, conditions=tuple(kept))

    def about(self, symbols: Iterable[Symbol]) -> "Domain":
        """The part that bears on `symbols`, directly or through other names."""
        reached = set(symbols)
        mentions = [condition.expr.free_symbols for condition in self.conditions]
        while more := [names for names in mentions if names & reached and names - reached]:
            reached.update(*more)
        kept = (c for c, names in zip(self.conditions, mentions, strict=True) if names <= reached)
        return Domain(tuple(kept), self.integers & reached)

    @property
    def symbols(self) -> set[Symbol]:
        return {symbol for c in self.conditions for symbol in c.expr.free_symbols}

    def is_whole(self, expr: Expr) -> bool:
        """Whether `expr` is an integer at every point, by its form alone."""
        if expr.is_Add or expr.is_Mul:
            return all(map(self.is_whole, expr.args))
        if expr.is_Pow:
            return bool(expr.exp.is_Integer and expr.exp > 0 and self.is_whole(expr.base))
        return bool(expr.is_Integer or expr in self.integers or isinstance(expr, floor))


def rows(cases: Piecewise) -> list[tuple[Expr, list[Condition]]]:
    """Each value with comparisons that choose it. SymPy joins the cases that have one value."""
    return [
        (value, comparisons(part))
        for value, test in cases.args
        for part in ordered(Or.make_args(to_dnf(test.to_nnf(False))))
    ]


def comparisons(test: Expr) -> list[Condition]:
    """A case's test as conditions that must all hold."""
    if test is S.true:
        return []
    if not all(part.is_Relational for part in And.make_args(test)):
        raise Undecided("a case is chosen only by comparisons")
    return [
        Condition(p.lhs - p.rhs, RELATIONS[_OPERATORS.get(p.rel_op, p.rel_op)])
        for p in sorted(And.make_args(test), key=str)
    ]


def in_order(symbols: Iterable[Symbol]) -> list[Symbol]:
    """A fixed order, so that no result depends on how a set happens to be hashed."""
    return sorted(symbols, key=lambda symbol: (symbol.name, getattr(symbol, "dummy_index", 0)))
