"""Python source for routines, on NumPy arrays or on mpmath numbers."""

# ruff: noqa: RUF012  (`Printer` declares the tables as class variables)
import keyword
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

import sympy as sp
from sympy import Expr

from kolmosym.algebra.functions import OddRoot, Phi, PhiInverse, phi
from kolmosym.codegen import runtime, wide
from kolmosym.codegen.layout import GLUE, WIDTH, broken, listed, prose, statement
from kolmosym.codegen.nodes import (
    Choose,
    Expm1,
    HermiteMean,
    Log1p,
    LogGamma,
    LogPhi,
    Mills,
    MillsTail,
    Narrow,
)
from kolmosym.codegen.printer import ATOM, CHOICE, Code, Printer
from kolmosym.codegen.routine import Routine

Backend = Literal["numpy", "mpmath"]

INDENT = "    "
SPECIAL = {
    Phi: "special.ndtr({})",
    PhiInverse: "special.ndtri({})",
    LogPhi: "special.log_ndtr({})",
    LogGamma: "special.gammaln({})",
    Mills: "_mills({})",
    sp.gamma: "special.gamma({})",
    sp.erf: "special.erf({})",
}
OWN_NAMES = """
    np mp mpmath special formula inside abs all isinstance list max range slice tuple zip
    Any ArrayLike Callable Floats NDArray"""
ELEMENTARY = (sp.floor, sp.exp, sp.log, sp.sin, sp.cos, sp.tan)


class _Python(Printer):
    private = "_"
    reserved = frozenset([*keyword.kwlist, *OWN_NAMES.split()])


class NumPyPrinter(_Python):
    sqrt, choice = "np.sqrt", ("np.where({}, {}, {})", ATOM)
    ceiling = "np.ceil"
    is_whole, is_finite, condition = "_is_whole({})", "np.isfinite({})", "({})"
    constants = {sp.pi: "np.pi", sp.E: "np.e", sp.nan: "np.nan"}
    calls = (
        SPECIAL
        | {
            kind: f"np.{kind.__name__.lower()}({{}})"
            for kind in (*ELEMENTARY, sp.Abs, Log1p, Expm1)
        }
        | {
            sp.atan: "np.arctan({})",
            MillsTail: "_mills_tail({})",
            HermiteMean: "_hermite_mean({}, {})",
        }
        | wide.calls("_")
    )
    fixed = {
        Mills: runtime.NUMPY_MILLS,
        MillsTail: runtime.NUMPY_MILLS_TAIL,
        HermiteMean: runtime.NUMPY_HERMITE,
        Narrow: runtime.NUMPY_WIDE,
    }

    def module(self, routines: list[Routine], guarded: bool) -> list[str]:
        special = "from scipy import special\n" * bool(self.kinds(routines) & SPECIAL.keys())
        whole = any(routine.domain.integers for routine in routines)
        return [
            runtime.NUMPY_IMPORTS.format(special=special),
            *(self._function(routine, guarded) for routine in routines),
            *map(self._helper, self.helpers(routines)),
            *self.support(routines),
            runtime.NUMPY + (runtime.NUMPY_GUARDS + runtime.NUMPY_WHOLE * whole) * guarded,
        ]

    def _function(self, routine: Routine, guarded: bool) -> str:
        names = [self(argument) for argument in routine.arguments]
        count = len(routine.outputs)
        returns = "Floats" if count == 1 else f"tuple[{', '.join(['Floats'] * count)}]"
        steps, outputs = routine.program()
        body = [line for step in steps for line in assignment(self, *step, INDENT * 2)]
        results = [self(output) for output in outputs]
        if guarded and (tests := self.tests(routine)):
            body[:0] = statement("inside = ", f" &{GLUE}".join(tests), INDENT * 2)
            results = [f"_only(inside, {result})" for result in results]
        else:
            results = [
                result if output.free_symbols else f"np.float64({result})"
                for output, result in zip(outputs, results, strict=True)
            ]
        typed = [f"{name}:{GLUE}ArrayLike" for name in names]
        lines = [
            *listed(f"def {self.identifier(routine.name)}(", typed, f") -> {returns}:", ""),
            *docstring(routine.notes, INDENT),
            "",
            *listed(
                "def formula(", [f"{name}:{GLUE}Floats" for name in names], ") -> Any:", INDENT
            ),
            *body,
            *returned(results, INDENT * 2),
            "",
            *listed("return _evaluate(", ["formula", *names], ")", INDENT),
        ]
        return "\n".join(lines) + "\n"

    def _helper(self, routine: Routine) -> str:
        steps, (output,) = routine.program()
        typed = [f"{name}: Any" for name in routine.arguments]
        lines = [
            *listed(f"def _{routine.name}(", typed, ") -> Any:", ""),
            *docstring([routine.notes[0] + "."], INDENT),
            *(line for step in steps for line in assignment(self, *step, INDENT)),
            *returned([self(output)], INDENT),
        ]
        return "\n".join(lines) + "\n"


class MpmathPrinter(_Python):
    sqrt, choice = "mp.sqrt", ("mp.convert({1}) if {0} else mp.convert({2})", CHOICE)
    ceiling = "mp.ceil"
    is_whole, is_finite = "mp.isint({})", "mp.isfinite({})"
    constants = {sp.pi: "mp.pi", sp.E: "mp.e", sp.nan: "mp.nan"}
    calls = {
        kind: f"mp.{kind.__name__}({{}})" for kind in (*ELEMENTARY, sp.atan, sp.erf, sp.gamma)
    } | {
        sp.Abs: "mp.fabs({})",
        sp.binomial: "mp.binomial({}, {})",
        Phi: "mp.ncdf({})",
        phi: "mp.npdf({})",
        PhiInverse: "_normal_quantile({}, mp)",
        OddRoot: "mp.fmul(mp.sign({0}), mp.root(abs({0}), {1}))",
    }
    fixed = {PhiInverse: runtime.MPMATH_QUANTILE}

    def integer(self, number: int) -> str:
        return str(number)

    def power(self, base: Expr, exponent: Expr) -> Code:
        if exponent.is_Rational:
            return super().power(base, exponent)
        return f"mp.power({self(base)}, {self(exponent)})", ATOM

    def code(self, expr: Expr) -> Code:
        if expr.is_Rational and not expr.is_Integer:
            return f"mp.fdiv({expr.p},{GLUE}{expr.q})", ATOM
        return super().code(expr)

    def module(self, routines: list[Routine], guarded: bool) -> list[str]:
        functions = (self.function(routine, guarded) for routine in routines)
        return [runtime.MPMATH_IMPORTS, *functions, *self.support(routines)]

    def function(self, routine: Routine, guarded: bool) -> str:
        names = [self(argument) for argument in routine.arguments]
        body = [f"{INDENT}{name} = mp.convert({name})" for name in names]
        if guarded and (tests := self.tests(routine)):
            body += statement("inside = ", f" and{GLUE}".join(tests), INDENT)
            body += [f"{INDENT}if not inside:"]
            body += returned(["mp.nan"] * len(routine.outputs), INDENT * 2)
        # mpmath raises errors, so nothing may be computed for a branch that is not taken.
        steps, outputs = ([], routine.outputs) if Choose in routine.kinds else routine.program()
        typed = [
            *(f"{name}:{GLUE}Any" for name in names),
            "*",
            f"mp:{GLUE}Any{GLUE}={GLUE}mpmath.mp",
        ]
        results = [self(e) if e.free_symbols else f"mp.mpf({self(e)})" for e in outputs]
        lines = [
            *listed(f"def {self.identifier(routine.name)}(", typed, ") -> Any:", ""),
            *docstring(routine.notes, INDENT),
            *body,
            *(line for step in steps for line in assignment(self, *step, INDENT)),
            *returned(results, INDENT),
        ]
        return "\n".join(lines) + "\n"


PRINTERS: dict[Backend, NumPyPrinter | MpmathPrinter] = {
    "numpy": NumPyPrinter(),
    "mpmath": MpmathPrinter(),
}


def module_source(
    routines: list[Routine], backend: Backend, header: list[str], guarded: bool = True
) -> str:
    """Without `guarded`, the functions trust their caller to stay in the domain."""
    printer = PRINTERS[backend]
    printer.function_names(routines)
    return file_of(header, printer.module(routines, guarded))


def file_of(header: list[str], parts: list[str]) -> str:
    code = "\n\n".join(parts)
    # The paper's names are kept even where a linter finds them hard to tell from digits.
    waiver = "# ruff: noqa: E741, RUF100\n" * bool(
        re.search(r"(?m)^[^\"\n]*\b[lIO](:|,| =|\))", code)
    )
    return "\n".join(docstring(header, "")) + f"\n\n{waiver}{code}"


def compiled(routine: Routine, backend: Backend, guarded: bool = True) -> Callable[..., Any]:
    namespace: dict[str, Callable[..., Any]] = {}
    source = module_source([replace(routine, name="f")], backend, ["One function."], guarded)
    # The source holds only numbers, operators, ASCII identifiers and escaped docstrings.
    exec(compile(source, "<kolmosym>", "exec"), namespace)
    return namespace["f"]


def docstring(notes: list[str] | tuple[str, ...], indent: str) -> list[str]:
    start = f'{indent}"""'
    lines = prose(["..." + notes[0], *notes[1:]], indent, {"\\": "\\\\", '"': '\\"'})
    lines[0] = start + lines[0][len(start) :]
    return [lines[0] + '"""'] if len(lines) == 1 and len(lines[0]) < WIDTH - 2 else [*lines, start]


def assignment(printer: Printer, name: Expr, value: Expr, indent: str) -> list[str]:
    return statement(f"{printer(name)} = ", printer(value), indent)


def returned(results: list[str], indent: str) -> list[str]:
    lines = statement("return ", ", ".join(results), indent)
    if len(lines) == 1 or len(results) == 1:
        return lines
    each = (line for result in results for line in broken(result + ",", indent + INDENT))
    return [f"{indent}return (", *each, f"{indent})"]
