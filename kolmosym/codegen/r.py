"""Vectorised R source for routines, in base R alone."""

import sympy as sp

from kolmosym.algebra.functions import Phi, PhiInverse, phi
from kolmosym.codegen import runtime, wide
from kolmosym.codegen.nodes import Expm1, Log1p, LogGamma, LogPhi, Narrow
from kolmosym.codegen.printer import ATOM, GLUE, Printer, listed, prose, statement
from kolmosym.codegen.routine import Routine

INDENT = "  "
NATIVE = (sp.Abs, sp.floor, sp.exp, sp.log, sp.sin, sp.cos, sp.tan, sp.atan, Log1p, Expm1)
KEYWORDS = """
    break else for function if in next repeat while FALSE Inf NA NA_character NA_complex
    NA_integer NA_real NaN NULL TRUE ifelse inside list pi sign sqrt"""


class RPrinter(Printer):
    sqrt, choice, raised, private = "sqrt", ("ifelse({}, {}, {})", ATOM), "^", "."
    constants = {sp.pi: "pi", sp.E: "exp(1)", sp.nan: "NaN"}  # noqa: RUF012
    calls = {kind: f"{kind.__name__.lower()}({{}})" for kind in NATIVE} | {
        sp.erf: ".erf({})",
        sp.gamma: "base::gamma({})",
        LogGamma: "base::lgamma({})",
        Phi: "stats::pnorm({})",
        phi: "stats::dnorm({})",
        PhiInverse: "stats::qnorm({})",
        LogPhi: f"stats::pnorm({{}}, log.p{GLUE}={GLUE}TRUE)",
        **wide.calls("."),
    }
    reserved = frozenset([*KEYWORDS.split(), *(kind.__name__.lower() for kind in NATIVE)])

    def files(self, stem: str, routines: list[Routine], header: list[str]) -> dict[str, str]:
        self.function_names(routines)
        parts = [
            "\n".join(prose(header, "# ")) + "\n",
            *map(self._function, routines),
            *map(self._helper, self.helpers(routines)),
            *[runtime.R_ERF] * (sp.erf in self.kinds(routines)),
            *[runtime.R_WIDE] * (Narrow in self.kinds(routines)),
            runtime.R,
        ]
        return {f"{stem}.R": "\n".join(parts)}

    def _function(self, routine: Routine) -> str:
        names = [self(argument) for argument in routine.arguments]
        whole = [self(name) for name in routine.arguments if name in routine.domain.integers]
        tests = [
            *(f"is.finite({name})" for name in names),
            *(f"{name}{GLUE}=={GLUE}floor({name})" for name in whole),
            *map(self.test, routine.tests),
        ]
        steps, outputs = self._steps(routine, INDENT * 2)
        if tests:
            steps += statement("inside <- ", f" &{GLUE}".join(tests), INDENT * 2)
            outputs = [f"ifelse(inside, {output}, NaN)" for output in outputs]
        lines = [
            *prose(routine.notes, "# "),
            *listed(f"{self.identifier(routine.name)} <- function(", names, ") {", ""),
            *listed(".formula <- function(", names, ") {", INDENT),
            *steps,
            *(
                listed("list(", outputs, ")", INDENT * 2)
                if outputs[1:]
                else statement("", outputs[0], INDENT * 2)
            ),
            INDENT + "}",
            *listed(".evaluate(", [".formula", *names], ")", INDENT),
        ]
        return "\n".join(lines) + "\n}\n"

    def _helper(self, routine: Routine) -> str:
        steps, (output,) = self._steps(routine, INDENT)
        start = f".{routine.name} <- function({', '.join(map(self, routine.arguments))}) {{"
        lines = [f"# {routine.notes[0]}.", start, *steps, *statement("", output, INDENT)]
        return "\n".join(lines) + "\n}\n"

    def _steps(self, routine: Routine, indent: str) -> tuple[list[str], list[str]]:
        steps, outputs = routine.program()
        lines = (statement(f"{self(name)} <- ", self(value), indent) for name, value in steps)
        return [line for each in lines for line in each], [self(output) for output in outputs]
