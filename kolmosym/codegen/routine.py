"""A derived result as straight-line code, in no particular language."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count

import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra.conditions import follows, to_be_defined
from kolmosym.algebra.domain import (
    ANY,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    POSITIVE,
    RELATIONS,
    Condition,
    Domain,
)
from kolmosym.algebra.functions import Phi, phi
from kolmosym.algebra.linear import linear_parts
from kolmosym.codegen.nodes import (
    COMPOSITES,
    PRIMITIVES,
    Choose,
    Narrow,
    Wide,
    in_order_of_use,
    lowered,
    off_poles,
    rebuilt,
)
from kolmosym.codegen.stabilise import stabilised
from kolmosym.codegen.wide import WideSum, in_pairs
from kolmosym.errors import KolmosymError
from kolmosym.paper.derived import Result

LONGEST_FLAT = 12  # terms of a polynomial that is not put into Horner's form
LONGEST_STEP = 60  # nodes
OPERATORS = {"=": "==", "≤": "<=", "≥": ">=", "≠": "!="}
PREFIXES = {Wide: "wide", Phi: "cdf", phi: "pdf", sp.exp: "exp", sp.log: "log", sp.Abs: "abs"}

Test = tuple[Expr, str, Expr]


@dataclass(frozen=True)
class Routine:
    name: str
    arguments: list[Symbol]
    outputs: list[Expr]
    domain: Domain = field(default_factory=Domain)  # outside it there is no value
    notes: tuple[str, ...] = ()  # the paragraphs of its description
    rewrites: tuple[str, ...] = ()
    known: Mapping[Expr, str] = field(default_factory=dict)  # the paper's names for expressions

    @property
    def tests(self) -> list[Test]:
        conditions = filter(None, map(_testable, self.domain.conditions))
        return [compared(lowered(condition.expr), condition) for condition in conditions]

    @property
    def whole(self) -> list[Symbol]:
        return [name for name in self.arguments if name in self.domain.integers]

    @property
    def unbounded(self) -> list[Symbol]:
        """The real arguments that the tests would let be infinite."""
        return [
            name
            for name in self.arguments
            if name not in self.domain.integers and None in bounds(name, self.domain)
        ]

    @property
    def kinds(self) -> set[type]:
        sides = (side for left, _, right in self.tests for side in (left, right))
        return {node.func for node in in_order_of_use(*self.outputs, *sides)}

    def program(self) -> tuple[list[tuple[Symbol, Expr]], list[Expr]]:
        """Steps that compute each shared subexpression once, and the outputs from them."""
        steps, outputs = _in_steps(tuple(self.outputs))
        names = self._names(steps)
        return (
            [(names[name], _renamed(value, names)) for name, value in steps],
            [_renamed(output, names) for output in outputs],
        )

    def _names(self, steps: list[tuple[Symbol, Expr]]) -> dict[Expr, Symbol]:
        taken = {argument.name for argument in self.arguments}
        numbered = (f"t{number}" for number in count(1))
        names: dict[Expr, Symbol] = {}
        whole: dict[Expr, Expr] = {}
        for name, value in steps:
            if self.known:
                whole[name] = value.xreplace(whole)
            wishes = [self.known.get(whole.get(name)), _telling(_renamed(value, names))]
            chosen = next((wish for wish in wishes if wish and wish not in taken), None)
            chosen = chosen or next(other for other in numbered if other not in taken)
            taken.add(chosen)
            names[name] = Symbol(chosen)
        return names


def routine(result: Result) -> Routine:
    """The formulas as they were derived."""
    for node in in_order_of_use(*(lowered(value.expr) for value in result.values)):
        arithmetic = node.is_Add or node.is_Mul or node.is_Pow or node.is_Symbol
        constant = node.is_Rational or node in (sp.pi, sp.E, sp.nan)
        if not node.is_commutative or not (
            arithmetic or constant or node.func in (*PRIMITIVES, *COMPOSITES)
        ):
            what = "a vector or matrix" if not node.is_commutative else type(node).__name__
            raise KolmosymError(
                f"{result.label} has no closed form in real numbers (it holds {what}), "
                "so no code can be made of it"
            )
    domain = result.domain
    for need in to_be_defined(result.expr):
        if not follows(need, domain):
            domain = domain.given(need)
    domain = _pruned(replace(domain, integers=domain.integers & set(result.arguments)))
    outputs = [lowered(value.expr) for value in result.values]
    return Routine(result.label, result.arguments, outputs, domain, (sentence(result),))


def stable_routine(result: Result, compensate: bool = True) -> Routine:
    """With the rewrites that keep digits in float64."""
    plain = routine(result)
    names = tuple(plain.arguments)
    forms = [stabilised(value.expr, names, plain.domain, compensate) for value in result.values]
    rewrites = tuple(dict.fromkeys(method for _, methods in forms for method in methods))
    return replace(plain, outputs=[form for form, _ in forms], rewrites=rewrites)


def sentence(result: Result) -> str:
    text = " ".join((result.about or "").split()) or ", ".join(v.text for v in result.values)
    capital = bool(result.about) and re.match(r"[a-z]{2,} ", text)
    return (text[0].upper() + text[1:] if capital else text).rstrip(".") + "."


def compared(expr: Expr, condition: Condition) -> Test:
    """n - d - 1 > 0 as n > d + 1."""
    relation = next(text for text, signs in RELATIONS.items() if signs == condition.signs)
    terms = sp.Add.make_args(expr)
    right = -sp.Add(*(term for term in terms if term.could_extract_minus_sign()))
    left = sp.Add(*(term for term in terms if not term.could_extract_minus_sign()))
    if left.is_number:
        left, right, relation = right, left, relation.translate(str.maketrans("<>≤≥", "><≥≤"))
    elif right == 0:
        constant, left = left.as_coeff_Add()
        right = -constant
    return left, OPERATORS.get(relation, relation), right


def bounds(name: Symbol, domain: Domain) -> tuple[Expr | None, Expr | None]:
    """The ends that the domain gives a name outright."""
    lows, highs = [], []
    for condition in domain.conditions:
        if condition.expr.free_symbols == {name} and (parts := linear_parts(condition.expr, name)):
            slope, rest = parts
            signs = {sign if slope.evalf() > 0 else -sign for sign in condition.signs}
            lows += [-rest / slope] * (signs <= NONNEGATIVE)
            highs += [-rest / slope] * (signs <= NONPOSITIVE)
    return max(lows, key=float, default=None), min(highs, key=float, default=None)


def helpers(routines: list[Routine], native: set[type]) -> list[Routine]:
    """The composite functions that a target must define, each after those that it uses."""
    needed = set().union(*(each.kinds for each in routines))
    found = []
    for kind, composite in reversed(COMPOSITES.items()):
        if kind in needed and kind not in native:
            names = sp.symbols(composite.parameters, seq=True)
            method = [composite.method(*names)]
            found.append(Routine(composite.name, names, method, notes=(composite.about,)))
            needed |= found[-1].kinds
    return found[::-1]


def _testable(condition: Condition) -> Condition | None:
    """A pole must be tested for, since 1/∞ looks like a value. NaN spreads by itself."""
    if condition.signs != ANY:
        return condition
    if isinstance(condition.expr, sp.gamma):
        return Condition(off_poles(condition.expr.args[0]), POSITIVE)
    if condition.expr.is_Pow:
        return Condition(Choose(condition.expr.exp, 1, condition.expr.base), NONZERO)
    return None


def _pruned(domain: Domain) -> Domain:
    """With its polynomial conditions first, and none that the rest of those imply."""
    simple = [c for c in domain.conditions if c.expr.is_polynomial()]
    others = [c for c in domain.conditions if c not in simple]
    for condition in simple[::-1]:
        rest = [other for other in simple if other != condition]
        # A bound on one name stays unless another replaces it, since the sampling needs it.
        names = condition.expr.free_symbols
        peers = [other for other in rest if len(names) > 1 or other.expr.free_symbols == names]
        if follows(condition, Domain(tuple(peers), domain.integers)):
            simple = rest
    return replace(domain, conditions=(*simple, *others))


@lru_cache(maxsize=256)
def _in_steps(formulas: tuple[Expr, ...]) -> tuple[list[tuple[Symbol, Expr]], list[Expr]]:
    fresh = (Symbol(f"#{number}") for number in count())
    shared, outputs = sp.cse([rebuilt(output, _nested) for output in formulas], fresh)
    steps: list[tuple[Symbol, Expr]] = []

    def shortened(node: Expr) -> Expr:
        length = sum(1 for _ in sp.preorder_traversal(node))
        if not isinstance(node, sp.Add | WideSum) or length <= LONGEST_STEP:
            return node
        steps.append((next(fresh), node))
        return steps[-1][0]

    def in_parts(expr: Expr) -> Expr:
        return rebuilt(expr, lambda node: node if node is expr else shortened(node))

    for name, value in shared:
        steps.append((name, in_parts(value)))
    outputs = [in_parts(output) for output in outputs]
    used = set().union(*(output.free_symbols for output in outputs))
    for name, value in reversed(steps):  # SymPy may leave a step that nothing uses
        used |= value.free_symbols if name in used else set()
    return [(name, value) for name, value in steps if name in used], outputs


def _nested(node: Expr) -> Expr:
    """A long polynomial in Horner's form, in whatever its terms have powers of."""
    if isinstance(node, Narrow):
        return Narrow(in_pairs(node.args[0]))
    if not node.is_Add or len(node.args) <= LONGEST_FLAT:
        return node
    return _horner([dict(_powers(term)) for term in node.args])


def _powers(term: Expr) -> Iterator[tuple[Expr, int]]:
    for factor in sp.Mul.make_args(term):
        whole = factor.is_Pow and factor.exp.is_Integer and factor.exp > 0
        yield (factor.base, int(factor.exp)) if whole else (factor, 1)


def _horner(terms: list[dict[Expr, int]]) -> Expr:
    bases = [base for term in terms for base in term if not base.is_Number]
    base = max(dict.fromkeys(bases), key=bases.count, default=None)
    if base is None or bases.count(base) < 2:
        return sp.Add(*(sp.Mul(*(b**k for b, k in term.items())) for term in terms))
    # δ² and δ⁴ step by δ², which is then computed once.
    step = min(term[base] for term in terms if base in term)
    lower = [
        {b: k - step * (b == base) for b, k in term.items() if (b, k) != (base, step)}
        for term in terms
        if base in term
    ]
    return base**step * _horner(lower) + _horner([term for term in terms if base not in term])


def _renamed(expr: Expr, names: Mapping[Expr, Symbol]) -> Expr:
    return rebuilt(expr, lambda node: names.get(node, node))


def _telling(value: Expr) -> str | None:
    if value.is_Pow and value.exp == sp.S.Half and value.free_symbols:
        return f"root_{value.base}" if value.base.is_Symbol else "root"
    if value.func in PREFIXES and value.args[0].is_Symbol:
        return f"{PREFIXES[value.func]}_{value.args[0]}"
    if value.is_Pow and value.base.is_Symbol:
        return {2: f"{value.base}_sq", -1: f"per_{value.base}"}.get(value.exp)
    return None
