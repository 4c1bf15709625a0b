"""Python source for routines, on NumPy arrays or on mpmath numbers.

SymPy's own printers overflow on integer arrays and compute Φ through erf, which loses its tail.
"""

import keyword
import re
from collections.abc import Iterator
from typing import Literal

import sympy as sp
from sympy import Expr, Symbol
from sympy.printing.precedence import PRECEDENCE
from sympy.printing.str import StrPrinter

from kolmosym.algebra.domain import RELATIONS, Condition
from kolmosym.codegen.routine import Routine

Backend = Literal["numpy", "mpmath"]

RESERVED = {
    "np",
    "mp",
    "mpmath",
    "ndtr",
    "ndtri",
    "inside",
    "abs",
    "map",
    "Any",
    "ArrayLike",
    "Floats",
}
OPERATORS = {"=": "==", "≤": "<=", "≥": ">=", "≠": "!="}

PREAMBLES = {
    "numpy": """\
import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtr, ndtri

Floats = NDArray[np.float64]
""",
    "mpmath": '''\
from typing import Any

import mpmath


def ndtri(probability: Any, mp: Any) -> Any:
    """The normal quantile, with enough digits that 2p - 1 keeps those of p."""
    with mp.extraprec(20 - mp.mag(probability)):
        return mp.sqrt(2) * mp.erfinv(2 * probability - 1)
''',
}


def module_source(
    routines: list[Routine], backend: Backend, header: str, guarded: bool = True
) -> str:
    functions = (function_source(routine, backend, guarded) for routine in routines)
    return "\n\n".join([f"{_docstring(header)}\n\n{PREAMBLES[backend]}", *functions])


def function_source(routine: Routine, backend: Backend, guarded: bool = True) -> str:
    printer = _NumPyPrinter() if backend == "numpy" else _MpmathPrinter()
    names = [printer.doprint(argument) for argument in routine.arguments]
    body = printer.body(routine, names, guarded)
    lines = [_docstring(routine.about[0].upper() + routine.about[1:] + "."), *body]
    signature = printer.signature(names, len(routine.outputs))
    return f"def {identifier(routine.name)}{signature}:\n" + "".join(
        f"    {line}\n" for line in lines
    )


def identifier(name: str) -> str:
    name = re.sub(r"[^A-Za-z0-9_]", "_", name)
    name = name if re.match(r"[A-Za-z]", name) else f"f_{name}"
    return (
        f"{name}_" if keyword.iskeyword(name.rstrip("_")) or name.rstrip("_") in RESERVED else name
    )


def _docstring(text: str) -> str:
    escaped = "".join(
        c if c.isprintable() and c not in '\\"' else ascii(c)[1:-1].replace('"', '\\"')
        for c in text
    )
    return f'"""{escaped}"""'


class _Printer(StrPrinter):  # type: ignore[misc]
    library: str
    calls: dict[str, str]

    def _print_Symbol(self, symbol: Symbol) -> str:
        return identifier(symbol.name)

    def _print_Function(self, call: Expr) -> str:
        arguments = (self.parenthesize(a, 0) for a in call.args)
        return self.calls[call.func.__name__].format(*arguments)

    def _print_Pow(self, power: Expr, rational: bool = False) -> str:
        if power.exp == sp.S.Half:
            return f"{self.library}.sqrt({self._print(power.base)})"
        if power.exp.is_Rational and power.exp < 0:
            return f"1/{self.parenthesize(sp.Pow(power.base, -power.exp), PRECEDENCE['Mul'])}"
        base, exponent = (self.parenthesize(part, PRECEDENCE["Pow"]) for part in power.args)
        return f"{base}**{exponent}"

    def _print_Pi(self, _: Expr) -> str:
        return f"{self.library}.pi"

    def _print_Exp1(self, _: Expr) -> str:
        return f"{self.library}.e"

    def tests(self, routine: Routine) -> Iterator[str]:
        yield from (f"{self._print(name)} % 1 == 0" for name in routine.integers)
        yield from map(self._test, routine.conditions)

    def steps(self, routine: Routine) -> list[str]:
        return [f"{self._print(name)} = {self._print(value)}" for name, value in routine.steps]

    def _test(self, condition: Condition) -> str:
        relation = next(text for text, signs in RELATIONS.items() if signs == condition.signs)
        constant, rest = condition.expr.as_coeff_Add()
        return f"{self._print(rest)} {OPERATORS.get(relation, relation)} {self._print(-constant)}"


class _NumPyPrinter(_Printer):
    library = "np"
    calls = {  # noqa: RUF012
        "Abs": "np.abs({})",
        "exp": "np.exp({})",
        "log": "np.log({})",
        "Phi": "ndtr({})",
        "PhiInverse": "ndtri({})",
        "phi": "(np.exp(-np.square({})/2)/np.sqrt(2*np.pi))",
        "OddRoot": "np.copysign(np.abs({0})**(1/{1}), {0})",
    }

    def _print_Integer(self, number: Expr) -> str:
        # Beyond int64, NumPy would make an array of objects.
        return str(number.p) if abs(number.p) < 2**53 else f"{number.p}.0"

    def signature(self, names: list[str], outputs: int) -> str:
        returns = "Floats" if outputs == 1 else f"tuple[{', '.join(['Floats'] * outputs)}]"
        return f"({', '.join(f'{name}: ArrayLike' for name in names)}) -> {returns}"

    def body(self, routine: Routine, names: list[str], guarded: bool) -> list[str]:
        lines = [f"{name} = np.asarray({name}, dtype=np.float64)" for name in names]
        outputs = [self._print(output) for output in routine.outputs]
        if not guarded:
            typed = (f"np.asarray({output}, dtype=np.float64)" for output in outputs)
            return [*lines, *self.steps(routine), f"return {', '.join(typed)}"]
        tests = [
            *(f"np.isfinite({name})" for name in names),
            *(f"({test})" for test in self.tests(routine)),
        ]
        masked = (f"np.where(inside, {output}, np.nan)[()]" for output in outputs)
        inner = [
            f"inside = {' & '.join(tests) or True}",
            *self.steps(routine),
            f"return {', '.join(masked)}",
        ]
        return [
            *lines,
            'with np.errstate(divide="ignore", invalid="ignore"):',
            *(f"    {line}" for line in inner),
        ]


class _MpmathPrinter(_Printer):
    library = "mp"
    calls = {  # noqa: RUF012
        "Abs": "abs({})",
        "exp": "mp.exp({})",
        "log": "mp.log({})",
        "Phi": "mp.ncdf({})",
        "PhiInverse": "ndtri({}, mp)",
        "phi": "mp.npdf({})",
        "OddRoot": "(mp.sign({0})*mp.root(abs({0}), {1}))",
    }

    def _print_Rational(self, number: Expr) -> str:
        return f"mp.mpf({number.p})/{number.q}"

    def _print_Pow(self, power: Expr, rational: bool = False) -> str:
        if power.base.is_Integer and not power.exp.is_Rational:
            return f"mp.power({power.base}, {self._print(power.exp)})"
        return super()._print_Pow(power)

    def signature(self, names: list[str], outputs: int) -> str:
        return f"({''.join(f'{name}: Any, ' for name in names)}*, mp: Any = mpmath.mp) -> Any"

    def body(self, routine: Routine, names: list[str], guarded: bool) -> list[str]:
        lines = [f"{name} = mp.convert({name})" for name in names]
        if guarded and (tests := list(self.tests(routine))):
            nothing = ", ".join(["mp.nan"] * len(routine.outputs))
            lines += [f"if not ({' and '.join(tests)}):", f"    return {nothing}"]
        outputs = (
            self._print(e) if e.free_symbols else f"mp.mpf({self._print(e)})"
            for e in routine.outputs
        )
        return [*lines, *self.steps(routine), f"return {', '.join(outputs)}"]
