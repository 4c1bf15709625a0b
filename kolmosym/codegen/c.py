"""C99 source and a header for routines."""

# ruff: noqa: RUF012  (`Printer` declares the tables as class variables)
import sympy as sp
from sympy import Expr

from kolmosym.algebra.functions import Phi, PhiInverse
from kolmosym.codegen import runtime, wide
from kolmosym.codegen.layout import GLUE, listed, prose, statement
from kolmosym.codegen.nodes import (
    COMPOSITES,
    Expm1,
    HermiteMean,
    Log1p,
    LogGamma,
    MillsTail,
    Narrow,
)
from kolmosym.codegen.printer import ATOM, CHOICE, PRODUCT, Code, Printer
from kolmosym.codegen.routine import Routine

INDENT = "    "
KEYWORDS = """
    alignas alignof and asm auto bitand bitor bool break case catch char class compl const
    constexpr continue default delete do double else enum explicit export extern false float for
    friend goto if inline int long mutable namespace new not nullptr operator or private protected
    public register restrict return short signed sizeof static struct switch template this throw
    true try typedef typename typeof union unsigned using virtual void volatile while xor
    linux unix i386 main out hermite_mean mills_tail normal_cdf normal_quantile
    narrow wide wide_product wide_sum wide_t
    EOF FILE HUGE HUGE_VAL INFINITY NAN NULL M_E M_PI errno signgam stdin stdout stderr"""
MATH = """
    acos acosh asin asinh atan atan2 atanh cabs carg cbrt ceil cimag conj copysign cos cosh creal
    drem erf erfc exp exp2 exp10 expm1 fabs fdim finite floor fma fmax fmin fmod fpclassify frexp
    gamma hypot ilogb isfinite isinf isnan isnormal j0 j1 jn ldexp lgamma llrint llround log log10
    log1p log2 logb lrint lround modf nan nearbyint nextafter pow remainder rint round scalb
    scalbn signbit significand sin sincos sinh sqrt tan tanh tgamma trunc y0 y1 yn"""
LIBRARY = """
    abort abs calloc clock close div exit fclose ffs fopen fork fprintf fread free fwrite getc
    index labs link malloc memcpy memset open printf putc puts raise rand random read realloc
    remove rename rewind rindex scanf signal step strlen system time tolower toupper write"""


class CPrinter(Printer):
    sqrt, choice = "sqrt", (f"{{}} ?{GLUE}{{}} :{GLUE}{{}}", CHOICE)
    ceiling = "ceil"
    is_whole, is_finite = "{0} - floor({0}) == 0.0".replace(" ", GLUE), "isfinite({})"
    constants = {sp.pi: "3.141592653589793", sp.E: "2.718281828459045", sp.nan: "NAN"}
    calls = {
        kind: f"{kind.__name__.lower()}({{}})"
        for kind in (sp.exp, sp.log, sp.sin, sp.cos, sp.tan, sp.atan, sp.erf, Log1p, Expm1)
    } | {
        sp.Abs: "fabs({})",
        sp.floor: "floor({})",
        sp.gamma: "tgamma({})",
        LogGamma: "lgamma({})",
        Phi: "normal_cdf({})",
        PhiInverse: "normal_quantile({})",
        MillsTail: "mills_tail({})",
        HermiteMean: "hermite_mean({}, {})",
        **wide.calls(""),
    }
    fixed = {
        Phi: runtime.C_CDF,
        PhiInverse: runtime.C_QUANTILE,
        MillsTail: runtime.C_MILLS_TAIL,
        HermiteMean: runtime.C_HERMITE,
        Narrow: runtime.C_WIDE,
    }
    reserved = frozenset(
        [*KEYWORDS.split(), *LIBRARY.split(), *(each.name for each in COMPOSITES.values())]
        + [name + suffix for name in MATH.split() for suffix in ("", "f", "l")]
    )

    def integer(self, number: int) -> str:
        text = super().integer(number)
        return f"{text}.0" if text.isdigit() else text

    def power(self, base: Expr, exponent: Expr) -> Code:
        if base.is_Symbol and exponent == 2:
            return f"{self(base)} *{GLUE}{self(base)}", PRODUCT
        return f"pow({self(base)}, {self(exponent)})", ATOM

    def files(self, stem: str, routines: list[Routine], header: list[str]) -> dict[str, str]:
        self.function_names(routines)
        guard = f"KOLMOSYM_{stem.upper()}_H"
        declarations = (
            _text(*_comment(routine.notes), *self._signature(routine, ";")) for routine in routines
        )
        interface = [
            _text(*_comment(header)),
            _text(f"#ifndef {guard}", f"#define {guard}"),
            _text("#ifdef __cplusplus", 'extern "C" {', "#endif"),
            *declarations,
            _text("#ifdef __cplusplus", "}", "#endif"),
            _text("#endif"),
        ]
        source = [
            _text(*_comment([*header, "Link with -lm. Do not compile with -ffast-math."])),
            _text(f'#include "{stem}.h"', "", "#include <math.h>"),
            *self.support(routines),
            *map(self._helper, self.helpers(routines)),
            *map(self._function, routines),
        ]
        return {f"{stem}.c": "\n".join(source), f"{stem}.h": "\n".join(interface)}

    def _signature(self, routine: Routine, end: str = "") -> list[str]:
        count = len(routine.outputs)
        parameters = [f"double{GLUE}{self(name)}" for name in routine.arguments]
        parameters += [f"double{GLUE}out[{count}]"] * (count > 1)
        start = f"{'double' if count == 1 else 'void'} {self.identifier(routine.name)}("
        return listed(start, parameters or ["void"], ")" + end, "")

    def _function(self, routine: Routine) -> str:
        count, guard = len(routine.outputs), []
        if tests := self.tests(routine):
            leave = [f"out[{k}] = NAN;" for k in range(count)] + ["return;"]
            guard = [
                *listed("if (!(", [f" &&{GLUE}".join(tests)], ")) {", INDENT),
                *(INDENT * 2 + line for line in (leave if count > 1 else ["return NAN;"])),
                INDENT + "}",
            ]
        body = self._body(routine)
        return _text(*_comment(routine.notes), *self._signature(routine), "{", *guard, *body, "}")

    def _helper(self, routine: Routine) -> str:
        parameters = ", ".join(f"double {name}" for name in routine.arguments)
        signature = f"static double {routine.name}({parameters})"
        return _text(f"/* {routine.notes[0]}. */", signature, "{", *self._body(routine), "}")

    def _body(self, routine: Routine) -> list[str]:
        steps, outputs = routine.program()
        starts = [
            f"const {'wide_t' if isinstance(value, wide.PAIRS) else 'double'} {self(name)} = "
            for name, value in steps
        ]
        starts += [f"out[{k}] = " for k in range(len(outputs))] if outputs[1:] else ["return "]
        values = [*(value for _, value in steps), *outputs]
        return [
            line
            for start, value in zip(starts, values, strict=True)
            for line in statement(start, self(value), INDENT, ";")
        ]


def _comment(notes: list[str] | tuple[str, ...]) -> list[str]:
    # ??/ is a trigraph for a backslash.
    return ["/*", *prose(notes, " * ", {"*/": "* /", "/*": "/ *", "??": "? ? "}), " */"]


def _text(*lines: str) -> str:
    return "\n".join(lines) + "\n"
