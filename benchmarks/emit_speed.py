"""Emitted Python beside SymPy's lambdify on the formulas as printed: digits kept, and time."""

import timeit
from pathlib import Path
from time import process_time

import mpmath
import numpy as np
import sympy as sp

from kolmosym.algebra.functions import Phi
from kolmosym.codegen.python import compiled
from kolmosym.codegen.routine import routine, stable_routine
from kolmosym.paper.derivation import load
from kolmosym.paper.derived import derive
from kolmosym.paper.reading import Bindings
from kolmosym.paper.statement import read_statement

# Each function, and the claim whose right side prints it (as corrected, where it is wrong).
PRINTED = {
    "true_error_lambda": "thm4.2/lambda",
    "true_error_nu": "thm4.2/nu",
    "resubstitution_lambda": "thm4.1/lambda",
    "resubstitution_nu": "thm4.1/nu",
    "plug_in_nu": "3.11",
    "smoothed_nu": "thm3.3/nu",
    "resubstitution_limit": "4.1",
    "smoothed_limit": "3.15",
}
TEXTBOOK = Path(__file__).with_name("emit_textbook.toml")
MILLION = 1_000_000


def cases():
    paper = load("zollanvari-genton")
    functions = {function.entry.name: function for function in paper.functions}
    claims = {claim.entry.label: claim for claim in paper.claims}
    for name, label in PRINTED.items():
        entry, interpreter = claims[label].entry, claims[label].interpreter()
        latex = entry.erratum.correction if entry.erratum else entry.latex
        links = read_statement(latex, interpreter.scope).links()
        yield derive(functions[name]), [interpreter.read(k.right, k.bindings).expr for k in links]
    for function in load(TEXTBOOK).functions:
        printed = function.interpreter().read_latex(function.entry.latex, Bindings())
        yield derive(function), [printed.expr]


def column(name, size, rng):
    if name in ("n0", "n1", "n"):
        return np.round(10 ** rng.uniform(0.3, 6, size))
    if name == "x":
        return rng.uniform(-30, 30, size)
    low, high = {"u": (-9, 1), "q": (-12, -1)}.get(name, (-2, 1.5))
    return 10 ** rng.uniform(low, high, size)


def digits_kept(function, exact, columns):
    """At the worst of the points."""
    with np.errstate(all="ignore"):
        values = np.reshape(function(*columns), (-1, len(exact))).T
    errors = [
        abs(float(value) / right - 1) if np.isfinite(value) else 1
        for row, rights in zip(values, exact, strict=True)
        for value, right in zip(row, rights, strict=True)
    ]
    return max(0.0, -float(mpmath.log10(max(*errors, 1e-16))))


def seconds(functions, arguments, number):
    """The best of several rounds, taken in turn so that all meet the same load."""
    rounds = [
        [
            timeit.timeit(lambda f=f: f(*arguments), timer=process_time, number=number)
            for f in functions
        ]
        for _ in range(9)
    ]
    return np.min(rounds, axis=0) / number


def main():
    mpmath.mp.dps = 300
    rng = np.random.default_rng(1)
    print(
        "| Function | Digits: lambdify | emitted | ms for 10⁶: lambdify | unchecked | checked "
        "| Speed-up unchecked | µs for one: lambdify | unchecked | checked |"
    )
    print("|---" * 10 + "|")
    for result, printed in cases():
        in_erf = [e.replace(Phi, lambda z: (1 + sp.erf(z / sp.sqrt(2))) / 2) for e in printed]
        plain = sp.lambdify(result.arguments, in_erf, ["scipy", "numpy"])
        code, precise = stable_routine(result), compiled(routine(result), "mpmath")
        three = [plain, compiled(code, "numpy", guarded=False), compiled(code, "numpy")]
        columns = [column(name.name, MILLION, rng) for name in result.arguments]
        few = [each[:300] for each in columns]
        exact = [np.ravel(precise(*map(float, row))) for row in zip(*few, strict=True)]
        kept = [digits_kept(function, exact, few) for function in three[::2]]
        many = seconds(three, columns, 1) * 1e3
        one = seconds(three, [float(each[0]) for each in columns], 300) * 1e6
        cells = [*kept, *many, many[0] / many[1], *one]
        print(f"| {result.label} | " + " | ".join(f"{cell:.1f}" for cell in cells) + " |")


if __name__ == "__main__":
    main()
