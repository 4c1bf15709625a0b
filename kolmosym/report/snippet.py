"""A counterexample as a few lines of Python that need mpmath, and not kolmosym."""

import keyword
import re
import textwrap
from itertools import count

import mpmath
import sympy as sp
from sympy import Expr, Symbol
from sympy.printing.precedence import PRECEDENCE
from sympy.printing.pycode import MpmathPrinter

from kolmosym.algebra.binders import Binder
from kolmosym.algebra.domain import Domain
from kolmosym.algebra.field import Field
from kolmosym.moments.perturbation.populations import Entry
from kolmosym.moments.probability import Negative
from kolmosym.report.maths.atoms import LETTERS, Atom, Row, read
from kolmosym.verify.finding import Counterexample, Finding

WIDTH = 80
LONGEST_WHOLE = 100  # operations; in longer sides, what repeats gets a name
SPARE_DIGITS = 40
INFINITE = {"inf": sp.oo, "-inf": -sp.oo}

AS_PRINTED = "Both sides are those of the claim, rearranged at most."
DERIVED = (
    "These sides are not as printed: kolmosym put in the definitions, and derived every "
    "expectation, limit and expansion. This repeats the arithmetic, not that derivation."
)
WITH_NUMBERS = "The example's vectors and matrices are already put in."
BELOW_ZERO = '''\
def below_zero(constant, *terms):
    """P(constant + sum of weight * chi2(df, nc) < 0), by Poisson mixtures."""
    laws = [
        [(exp(-nc / 2) * (nc / 2) ** i / gamma(i + 1), df / 2 + i) for i in range(int(nc) + 70)]
        for _, df, nc in (map(mpf, term) for term in terms)
    ]
    a, b = mpf(terms[0][0]), mpf(terms[-1][0])
    if len(terms) == 1:
        end = max(-constant / a / 2, 0)
        below = fsum(p * gammainc(m, 0, end, regularized=True) for p, m in laws[0])
    else:  # two weights of opposite signs and no constant; or all of one sign
        pairs = ((p * q, m, n) for p, m in laws[0] for q, n in laws[1] if a * b < 0)
        below = fsum(p * betainc(m, n, 0, b / (b - a), regularized=True) for p, m, n in pairs)
    return below if a > 0 else 1 - below
'''
_CALLS = {"Phi": "ncdf", "phi": "npdf", "Abs": "abs", "Max": "max", "Min": "min"}
_TAKEN = {*keyword.kwlist, "left", "right", "print", "below_zero", "mp", "mpf", "nstr", "int"}


def snippet(finding: Finding) -> str | None:
    """It leaves the two values in `left` and `right`, and prints them."""
    example = finding.counterexample
    if example is None or example.sides is None:
        return None
    entries = {name: value for name, value in example.values.items() if isinstance(name, Entry)}
    sides = (
        # No quadrature or summation reproduces a divergence.
        INFINITE.get(value, _with_numbers(side, entries) if entries else side)
        for side, value in zip(example.sides, (example.left, example.right), strict=True)
    )
    try:
        code = _code(example, sp.Tuple(*sides))
    except NotImplementedError:  # a function that mpmath does not have
        return None
    notes = [AS_PRINTED if _is_as_printed(finding, example) else DERIVED]
    notes += [WITH_NUMBERS] * bool(entries)
    comment = textwrap.wrap(" ".join(notes), WIDTH, initial_indent="# ", subsequent_indent="# ")
    return "\n".join([*comment, *code]) + "\n"


def _with_numbers(side: Expr, entries: dict[Symbol, Expr]) -> Expr:
    """Entry by entry, an expansion would run to pages."""
    side = side.xreplace(entries)
    if not side.is_rational_function():
        return side
    field = Field(Domain())
    return field.express(field.convert(side))


def _code(example: Counterexample, sides: sp.Tuple) -> list[str]:
    helper = [BELOW_ZERO] * sides.has(Negative)
    calls = {_CALLS.get(name := f.func.__name__, name) for f in sides.atoms(sp.Function)}
    taken = _TAKEN | calls | _functions("".join(helper)) | {"pi", "sqrt", "inf", "range"}
    taken |= {"e"} if sides.has(sp.E) else set()
    names = {s: _fresh(s.name, taken) for s in sorted(sides.atoms(Symbol), key=str)}
    shared: list[tuple[Symbol, Expr]] = []
    if not sides.has(Binder, Negative, sp.Piecewise) and _is_long(sides):
        shared, sides = sp.cse(list(sides), (Symbol(_fresh(f"t{i}", taken)) for i in count()))
    printer = _Printer(names)
    given = [f"{names[s]} = {_exact(v)}" for s, v in example.values.items() if s in names]
    steps = [f"{name} = {printer.doprint(expr)}" for name, expr in shared]
    ends = [f"{n} = {printer.doprint(e)}" for n, e in zip(("left", "right"), sides, strict=True)]
    decimals = (re.search(r"[1-9][\d.]*", side) for side in (example.left, example.right))
    digits = max([10, *(len(found[0].replace(".", "")) for found in decimals if found)])
    longest = max((len(str(number)) for number in example.values.values()), default=0)
    used = printer.imports | _functions("".join([*helper, *given])) | {"mp", "nstr"}
    return [
        f"from mpmath import {', '.join(sorted(used))}",
        f"mp.dps = {digits + SPARE_DIGITS + 10 * (longest // 5)}",
        *helper,
        *_packed(sorted(given)),
        *_packed(steps),
        *map(_folded, ends),
        f"print(nstr(left, {digits}), nstr(right, {digits}))  # {example.left} and {example.right}",
    ]


def _is_long(sides: sp.Tuple) -> bool:
    nodes = (node for node in sp.preorder_traversal(sides) if node.args)
    return any(index > LONGEST_WHOLE for index, _ in enumerate(nodes))


def _functions(code: str) -> set[str]:
    return {name for name in re.findall(r"\b\w+(?=\()", code) if hasattr(mpmath, name)}


def _fresh(name: str, taken: set[str]) -> str:
    name = re.sub(r"[^A-Za-z0-9_]+", "_", name).strip("_") or "x"
    while name in taken or not name.isidentifier():
        name = f"{name}_" if name.isidentifier() else f"x{name}"
    taken.add(name)
    return name


def _exact(number: sp.Rational) -> str:
    return f"mpf({number.p})" if number.q == 1 else f"mpf({number.p})/{number.q}"


def _packed(statements: list[str]) -> list[str]:
    lines: list[str] = []
    for statement in statements:
        if lines and len(lines[-1]) + len(statement) + 2 <= WIDTH:
            lines[-1] += f"; {statement}"
        else:
            lines.append(_folded(statement))
    return lines


def _folded(statement: str) -> str:
    if len(statement) <= WIDTH:
        return statement
    name, _, value = statement.partition(" = ")
    lines = textwrap.wrap(
        f"{name}\0=\0({value})".replace(" + ", " +\0").replace(" - ", " -\0"),
        WIDTH,
        subsequent_indent="    ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return "\n".join(lines).replace("\0", " ")


def _is_as_printed(finding: Finding, example: Counterexample) -> bool:
    """Whether the failing link names nothing but what the point gives a value to."""
    typeset = finding.failing and finding.failing.typeset
    given = {(a.head, a.args, a.sub) for name in example.point for a in read(name) or ()}

    def is_plain(row: Row) -> bool:
        return all(map(is_plain_atom, row))

    def is_plain_atom(atom: Atom) -> bool:
        if (atom.head, atom.args, atom.sub) in given:
            return is_plain(atom.sup)
        named = atom.head in ("word", r"\pm", r"\mp", *LETTERS) or len(atom.head) == 1
        if named and (atom.head.isalpha() or atom.head[0] == "\\"):
            return atom.head == r"\Phi" or atom.text in ("log", "exp")
        return all(map(is_plain, (atom.sub, atom.sup, *atom.args)))

    return bool(typeset and (row := read(typeset)) and is_plain(row))


class _Printer(MpmathPrinter):  # type: ignore[misc]
    def __init__(self, names: dict[Symbol, str]) -> None:
        super().__init__({"fully_qualified_modules": False, "order": "none", "strict": True})
        self._names = names

    @property
    def imports(self) -> set[str]:
        return set(self.module_imports["mpmath"])

    def _print(self, expr: Expr, **settings: object) -> str:
        if isinstance(expr, Symbol):
            return self._names.get(expr, str(expr.name))
        if (name := type(expr).__name__) in ("Phi", "phi"):
            return self._call(_CALLS[name], expr.args[0])
        return str(super()._print(expr, **settings))

    def _call(self, name: str, *arguments: Expr | str) -> str:
        texts = (a if isinstance(a, str) else self._print(a) for a in arguments)
        return f"{self._module_format(f'mpmath.{name}')}({', '.join(texts)})"

    def _print_Rational(self, number: sp.Rational) -> str:
        return f"{'-' * bool(number < 0)}{self._call('mpf', str(abs(number.p)))}/{number.q}"

    _print_Half = _print_Rational

    def _print_Pow(self, expr: Expr, rational: bool = False) -> str:
        if expr.base.is_Integer and expr.exp != sp.S.Half:  # Python's own power gives a float
            exponent = self.parenthesize(expr.exp, PRECEDENCE["Pow"])
            return f"{self._call('mpf', expr.base)}**{exponent}"
        return str(super()._print_Pow(expr, rational))

    def _print_PhiInverse(self, expr: Expr) -> str:
        return f"({self._call('sqrt', '2')}*{self._call('erfinv', 2 * expr.args[0] - 1)})"

    def _print_OddRoot(self, expr: Expr) -> str:
        radicand, order = expr.args
        root = self._call("root", f"abs({self._print(radicand)})", order)
        return f"({self._call('sign', radicand)}*{root})"

    def _print_polygamma(self, expr: Expr) -> str:
        return self._call("polygamma", *expr.args)

    def _print_binomial(self, expr: Expr) -> str:
        return self._call("binomial", *expr.args)

    def _print_Summation(self, expr: Binder) -> str:
        body, variable, low, high = map(self._print, expr.args)
        kind = {"Summation": "sum", "Product": "prod"}.get(type(expr).__name__)
        if kind and not any(end.is_infinite for end in expr.args[2:]):
            counted = self._call("arange", low, expr.args[3] + 1)
            return self._call(f"f{kind}", f"{body} for {variable} in {counted}")
        function = f"lambda {variable}: {body}"
        return self._call(f"n{kind}" if kind else "quad", function, f"[{low}, {high}]")

    _print_Product = _print_Integration = _print_Summation

    def _print_Negative(self, expr: Negative) -> str:
        terms = (f"({', '.join(map(self._print, term.args))})" for term in expr.law.terms())
        return f"below_zero({self._print(expr.args[0])}, {', '.join(terms)})"
