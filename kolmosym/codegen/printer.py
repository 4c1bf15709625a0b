"""What the numeric targets share: names, precedence, line breaks and text.

SymPy's own printers overflow on integer arrays, truncate in C and lose the tail of Φ.
"""

import re
import textwrap
from collections.abc import Iterable, Mapping
from typing import ClassVar

import sympy as sp
from sympy import Expr, Symbol

from kolmosym.algebra.domain import NONNEGATIVE, Condition
from kolmosym.codegen.nodes import COMPOSITES, Choose
from kolmosym.codegen.routine import Routine, Test, compared, helpers
from kolmosym.errors import KolmosymError

WIDTH = 88
CHOICE, SUM, PRODUCT, POWER, ATOM = range(5)
GLUE = "\0"  # a space at which no line is broken

Code = tuple[str, int]  # with how tightly it binds


class Printer:
    calls: ClassVar[Mapping[type, str]]
    constants: ClassVar[Mapping[Expr, str]]
    reserved: ClassVar[frozenset[str]]
    sqrt: ClassVar[str]
    choice: ClassVar[Code]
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

    def __call__(self, expr: Expr, at_least: int = CHOICE) -> str:
        text, binding = self.code(expr)
        return text if binding >= at_least else f"({text})"

    def test(self, test: Test) -> str:
        return f"{self(test[0], SUM)}{GLUE}{test[1]}{GLUE}{self(test[2], SUM)}"

    def code(self, expr: Expr) -> Code:
        if isinstance(expr, Symbol):
            return self.identifier(expr.name), ATOM
        if expr in self.constants:
            return self.constants[expr], ATOM
        if expr.is_Integer and expr >= 0:
            return self.integer(expr.p), ATOM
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


def statement(start: str, code: str, indent: str, end: str = "") -> list[str]:
    """On one line if it fits; otherwise in brackets, which every target continues."""
    if len(line := f"{indent}{start}{code}{end}") <= WIDTH:
        return [line.replace(GLUE, " ")]
    return [f"{indent}{start}(", *filled(code, indent + "    "), f"{indent}){end}"]


def listed(start: str, items: list[str], end: str, indent: str) -> list[str]:
    """A call or a signature."""
    if len(line := f"{indent}{start}{', '.join(items)}{end}") <= WIDTH:
        return [line.replace(GLUE, " ")]
    return [indent + start, *filled(", ".join(items), indent + "    "), indent + end]


def filled(text: str, indent: str) -> list[str]:
    lines = textwrap.wrap(
        text,
        WIDTH,
        initial_indent=indent,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace(GLUE, " ") for line in lines]


def prose(notes: Iterable[str], indent: str, escapes: Mapping[str, str] | None = None) -> list[str]:
    """Users' text as paragraphs of printable characters, which cannot end a comment."""
    lines: list[str] = []
    for note in notes:
        text = "".join(c if c.isprintable() else "\ufffd" for c in " ".join(note.split()))
        for old, new in (escapes or {}).items():
            text = text.replace(old, new)
        lines += [indent.rstrip(), *filled(text, indent)]
    return lines[1:]
