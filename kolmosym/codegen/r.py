"""Vectorised R source for routines, in base R alone."""

# ruff: noqa: RUF012  (`Printer` declares the tables as class variables)
from functools import partial

import sympy as sp

from kolmosym.algebra.functions import Phi, PhiInverse, phi
from kolmosym.codegen import runtime, wide
from kolmosym.codegen.layout import GLUE, listed, prose, statement
from kolmosym.codegen.nodes import Expm1, HermiteMean, Log1p, LogGamma, LogPhi, MillsTail, Narrow
from kolmosym.codegen.printer import ATOM, Printer
from kolmosym.codegen.routine import Routine

INDENT = "  "
NATIVE = (sp.Abs, sp.floor, sp.exp, sp.log, sp.sin, sp.cos, sp.tan, sp.atan, Log1p, Expm1)
KEYWORDS = """
    break else for function if in next repeat while FALSE Inf NA NA_character NA_complex
    NA_integer NA_real NaN NULL TRUE ifelse inside list pi sign sqrt"""
# A function of one of these names would mask R's own, and silently break the user's script.
EVERYDAY = ("c", "t", "q", "length", "max", "min", "sum", "mean")

_listed, _statement = partial(listed, step=len(INDENT)), partial(statement, step=len(INDENT))


class RPrinter(Printer):
    sqrt, choice, raised, private = "sqrt", ("ifelse({}, {}, {})", ATOM), "^", "."
    ceiling = "base::ceiling"
    is_whole, is_finite = ".is_whole({})", "is.finite({})"
    constants = {sp.pi: "pi", sp.E: "exp(1)", sp.nan: "NaN"}
    calls = {kind: f"{kind.__name__.lower()}({{}})" for kind in NATIVE} | {
        sp.erf: ".erf({})",
        sp.gamma: "base::gamma({})",
        LogGamma: "base::lgamma({})",
        Phi: "stats::pnorm({})",
        phi: "stats::dnorm({})",
        PhiInverse: "stats::qnorm({})",
        LogPhi: f"stats::pnorm({{}}, log.p{GLUE}={GLUE}TRUE)",
        MillsTail: ".mills_tail({})",
        HermiteMean: ".hermite_mean({}, {})",
        **wide.calls("."),
    }
    fixed = {
        sp.erf: runtime.R_ERF,
        MillsTail: runtime.R_MILLS_TAIL,
        HermiteMean: runtime.R_HERMITE,
        Narrow: runtime.R_WIDE,
    }
    reserved = frozenset([*KEYWORDS.split(), *(kind.__name__.lower() for kind in NATIVE)])

    def function_name(self, name: str) -> str:
        return self.identifier(name) + "_" * (name.rstrip("_") in EVERYDAY)

    def files(self, stem: str, routines: list[Routine], header: list[str]) -> dict[str, str]:
        self.function_names(routines)
        parts = [
            "\n".join(prose(header, "# ")) + "\n",
            *map(self._function, routines),
            *map(self._helper, self.helpers(routines)),
            *self.support(routines),
            *[runtime.R_WHOLE] * any(routine.domain.integers for routine in routines),
            runtime.R,
        ]
        return {f"{stem}.R": "\n".join(parts)}

    def _function(self, routine: Routine) -> str:
        names = [self(argument) for argument in routine.arguments]
        steps, outputs = self._steps(routine, INDENT * 2)
        tests = f" &{GLUE}".join(self.tests(routine)) or "TRUE"
        lines = [
            *prose(routine.notes, "# "),
            *_listed(f"{self.function_name(routine.name)} <- function(", names, ") {", ""),
            *_listed(".formula <- function(", names, ") {", INDENT),
            *_statement("inside <- ", tests, INDENT * 2),
            *steps,
            *_listed(".only(", ["inside", *outputs], ")", INDENT * 2),
            INDENT + "}",
            *_listed(".evaluate(", [".formula", *names], ")", INDENT),
        ]
        return "\n".join(lines) + "\n}\n"

    def _helper(self, routine: Routine) -> str:
        steps, (output,) = self._steps(routine, INDENT)
        start = f".{routine.name} <- function({', '.join(map(self, routine.arguments))}) {{"
        lines = [f"# {routine.notes[0]}.", start, *steps, *_statement("", output, INDENT)]
        return "\n".join(lines) + "\n}\n"

    def _steps(self, routine: Routine, indent: str) -> tuple[list[str], list[str]]:
        steps, outputs = routine.program()
        lines = (_statement(f"{self(name)} <- ", self(value), indent) for name, value in steps)
        return [line for each in lines for line in each], [self(output) for output in outputs]
