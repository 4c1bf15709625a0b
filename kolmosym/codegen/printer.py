"""What the numeric targets share: names, precedence and the tests of a domain.

SymPy's own printers overflow on integer arrays, truncate in C and lose the tail of Φ.
"""

import re
from collections.abc import Iterable, Mapping
from typing import ClassVar

import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra.domain import NONNEGATIVE, Condition
from kolmosym.codegen.layout import GLUE
from kolmosym.codegen.nodes import COMPOSITES, Choose
from kolmosym.codegen.routine import Routine, Test, compared, helpers
from kolmosym.errors import KolmosymError

CHOICE, SUM, PRODUCT, POWER, ATOM = range(5)

Code = tuple[str, int]  # with how tightly it binds


class Printer:
    calls: ClassVar[Mapping[type, str]]
    fixed: ClassVar[Mapping[type, str]]  # the source of those calls that the target lacks
    constants: ClassVar[Mapping[Expr, str]]
    reserved: ClassVar[frozenset[str]]
    sqrt: ClassVar[str]
    ceiling: ClassVar[str]
    choice: ClassVar[Code]
    is_whole: ClassVar[str]  # and finite
    is_finite: ClassVar[str]
    condition: ClassVar[str] = "{}"
    private: ClassVar[str] = ""  # what the name of a helper starts with
    raised: ClassVar[str] = "**"

    def identifier(self, name: str) -> str:
        """Names that differ by closing underscores still differ afterwards."""
        name = re.sub(r"[^A-Za-z0-9_]", "_", name)
        name = name if re.match(r"[A-Za-z]", name) else f"f_{name}"
        return f"{name}_" if name.rstrip("_") in self.reserved else name

    def function_names(self, routines: Iterable[Routine]) -> dict[str, str]:
        labels: dict[str, str] = {}
        for routine in routines:
            if (
                other := labels.setdefault(self.identifier(routine.name), routine.name)
            ) != routine.name:
                raise KolmosymError(
                    f"the functions {other} and {routine.name} would have one name in code; "
                    "rename one, in ASCII letters, digits and _"
                )
        return {label: name for name, label in labels.items()}

    def helpers(self, routines: list[Routine]) -> list[Routine]:
        return helpers(routines, set(self.calls))

    def kinds(self, routines: list[Routine]) -> set[type]:
        return set().union(*(each.kinds for each in (*routines, *self.helpers(routines))))

    def support(self, routines: list[Routine]) -> list[str]:
        kinds = self.kinds(routines)
        return [source for kind, source in self.fixed.items() if kind in kinds]

    def __call__(self, expr: Expr, at_least: int = CHOICE) -> str:
        text, binding = self.code(expr)
        return text if binding >= at_least else f"({text})"

    def tests(self, routine: Routine) -> list[str]:
        """What must all hold for the arguments to be in the domain."""
        return [
            *(self.is_whole.format(self(name)) for name in routine.whole),
            *(self.is_finite.format(self(name)) for name in routine.unbounded),
            *(self.condition.format(self.test(test)) for test in routine.tests),
        ]

    def test(self, test: Test) -> str:
        return f"{self(test[0], SUM)}{GLUE}{test[1]}{GLUE}{self(test[2], SUM)}"

    def code(self, expr: Expr) -> Code:
        if isinstance(expr, Symbol):
            return self.identifier(expr.name), ATOM
        if expr in self.constants:
            return self.constants[expr], ATOM
        if expr.is_Integer and expr >= 0:
            return self.integer(expr.p), ATOM
        if expr.is_Mul and expr.args[0] == -1 and isinstance(floor := -expr, sp.floor):
            return f"{self.ceiling}({self(-floor.args[0])})", ATOM
        if expr.is_Add:
            return self._sum(expr), SUM
        if expr.is_Mul or expr.is_Rational or (expr.is_Pow and _is_below(expr)):
            return self._product(expr)
        if expr.is_Pow:
            if expr.exp == sp.S.Half:
                return f"{self.sqrt}({self(expr.base)})", ATOM
            return self.power(expr.base, expr.exp)
        if isinstance(expr, Choose):
            test = self.test(compared(expr.args[0], Condition(expr.args[0], NONNEGATIVE)))
            text, binding = self.choice
            return text.format(test, self(expr.args[1], SUM), self(expr.args[2], SUM)), binding
        arguments = [self(argument) for argument in expr.args]
        if expr.func in self.calls:
            return self.calls[expr.func].format(*arguments), ATOM
        return f"{self.private}{COMPOSITES[expr.func].name}({', '.join(arguments)})", ATOM

    def integer(self, number: int) -> str:
        if number.bit_length() > 1023:
            raise KolmosymError("a formula holds a whole number that is too large for float64")
        return str(number) if number < 2**53 else repr(float(number))

    def power(self, base: Expr, exponent: Expr) -> Code:
        return f"{self(base, ATOM)}{self.raised}{self(exponent, ATOM)}", POWER

    def _sum(self, total: Expr) -> str:
        terms = [(term.as_coeff_Mul()[0].is_negative, term) for term in total.args]
        (_, first), *rest = sorted(terms, key=lambda pair: (bool(pair[0]), pair[1].is_number))
        following = (
            f" -{GLUE}{self(-term, PRODUCT)}" if minus else f" +{GLUE}{self(term, SUM)}"
            for minus, term in rest
        )
        return self(first, SUM) + "".join(following)

    def _product(self, product: Expr) -> Code:
        coefficient, factors = product.as_coeff_mul()
        above = [self(f, PRODUCT) for f in _simplest_first(factors) if not _is_below(f)]
        below = [f.base**-f.exp for f in _simplest_first(factors) if _is_below(f)]
        below = [sp.Integer(coefficient.q)] * (coefficient.q != 1) + below
        if abs(coefficient.p) != 1 or not above:
            above.insert(0, self.integer(abs(coefficient.p)))
        text = f" *{GLUE}".join(above)
        if len(below) == 1:
            text += f" /{GLUE}{self(below[0], POWER)}"
        elif below:
            text += f" /{GLUE}(" + f" *{GLUE}".join(self(f, PRODUCT) for f in below) + ")"
        return (f"-{text}", SUM) if coefficient < 0 else (text, PRODUCT)


def _is_below(factor: Expr) -> bool:
    return bool(factor.is_Pow and factor.exp.is_Rational and factor.exp < 0)


def _simplest_first(factors: Iterable[Expr]) -> list[Expr]:
    return sorted(factors, key=lambda f: (not f.is_number, not f.as_base_exp()[0].is_Symbol))
