"""An expression as LaTeX in the declared names, such that the reader gives it back."""

from collections.abc import Mapping
from typing import Any

from sympy import Expr, Symbol
from sympy.printing.latex import LatexPrinter
from sympy.printing.precedence import PRECEDENCE

FUNCTIONS = {
    "Phi": r"\Phi",
    "phi": r"\phi",
    "PhiInverse": r"\Phi^{-1}",
    "Trace": r"\operatorname{tr}",
    "gamma": r"\Gamma",
    **{name: f"\\{name}" for name in ("sin", "cos", "tan")},
    "atan": r"\arctan",
    "log": r"\log",
    "exp": r"\exp",
}


def to_latex(expr: Expr, names: Mapping[Symbol, str]) -> str:
    return str(_Printer({"symbol_names": dict(names)}).doprint(expr))


class _Printer(LatexPrinter):  # type: ignore[misc]
    def _print_Function(self, expr: Expr, exp: str | None = None) -> str:
        name = FUNCTIONS.get(expr.func.__name__, rf"\operatorname{{{expr.func.__name__}}}")
        call = rf"{name}\left({', '.join(map(self._print, expr.args))}\right)"
        return call if exp is None else rf"\left({call}\right)^{{{exp}}}"

    _print_gamma = _print_Trace = _print_log = _print_ExpBase = _print_Function

    def _print_Exp1(self, expr: Expr, exp: Any = None) -> str:
        return r"\exp(1)"

    def _print_OddRoot(self, expr: Expr, exp: str | None = None) -> str:
        root = rf"\sqrt[{expr.args[1]}]{{{self._print(expr.args[0])}}}"
        return root if exp is None else f"{root}^{{{exp}}}"

    def _print_Dot(self, expr: Expr, exp: str | None = None) -> str:
        first, second = (
            self.parenthesize(v, PRECEDENCE[level], strict=True)
            for v, level in zip(expr.args, ("Atom", "Mul"), strict=True)
        )
        product = rf"{first}^{{\top}} {second}"
        return product if exp is None else rf"\left({product}\right)^{{{exp}}}"

    def _print_Summation(self, expr: Expr, exp: str | None = None) -> str:
        body, variable, low, high = map(self._print, expr.args)
        if type(expr).__name__ == "Integration":
            text = rf"\int_{{{low}}}^{{{high}}} \left({body}\right) d{variable}"
        else:
            command = r"\sum" if type(expr).__name__ == "Summation" else r"\prod"
            text = rf"{command}_{{{variable}={low}}}^{{{high}}} \left({body}\right)"
        return rf"\left({text}\right)" + ("" if exp is None else f"^{{{exp}}}")

    _print_Integration = _print_Product = _print_Summation

    def _print_Marginal(self, expr: Expr, exp: str | None = None) -> str:
        point, order = expr.args
        name = r"\psi" + "'" * int(order - 1) if order else r"\Psi"
        call = rf"{name}\left({self._print(point)}\right)"
        return call if exp is None else rf"\left({call}\right)^{{{exp}}}"

    def _print_Pow(self, expr: Expr) -> str:
        if expr.exp.is_Rational and abs(expr.exp.p) == 1 and expr.exp.q > 2:
            # \sqrt[3]{x} would be read as the real root, which negative numbers have too.
            return str(self._helper_print_standard_power(expr, r"%s^{%s}"))
        return str(super()._print_Pow(expr))
