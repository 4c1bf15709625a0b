"""Formulas as statisticians print them, each with its right reading or the lack of one."""

import json
from pathlib import Path

import pytest
import sympy as sp

from kolmosym.algebra.functions import Phi, phi
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.reading import Bindings

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))
BUILT_IN = {"Phi": Phi, "phi": phi}
REFUSED = {kind: kind for kind in ("ambiguous", "invalid")}


class Case:
    """Any function that is not built in is defined as arctan, on both sides."""

    def __init__(self, case, reader):
        own = {key: name for key, name in case["functions"].items() if name not in BUILT_IN}
        self.read = reader(
            dict.fromkeys(case["symbols"], "real"),
            define={rf"{key}(\square)": r"\arctan(\square)" for key in own},
            macros=case.get("macros", ""),
        )
        self._symbols = {name: self.read(key) for key, name in case["symbols"].items()}
        self._names = self._symbols | BUILT_IN | dict.fromkeys(own.values(), sp.atan)

    def sides(self, latex):
        (tree,) = self.read.scope.parse(latex)
        nodes = tree.args if tree.kind == "chain" else [tree]
        return [self.read.interpreter.read(node, Bindings()).expr for node in nodes]

    def expected(self, text):
        expr = sp.parse_expr(text, dict(self._names))
        return list(expr.args) if expr.is_Equality else [expr]

    def values(self, exprs):
        assert len(set(self._symbols.values())) == len(self._symbols)
        point = {s: sp.sqrt(sp.prime(i)) / 7 for i, s in enumerate(self._symbols.values(), 1)}
        real = (e.replace(Phi, sp.erf).replace(phi, sp.cosh) for e in exprs)
        return [complex(expr.xreplace(point)) for expr in real]


def among(kind):
    chosen = [case for case in CASES if REFUSED.get(case["expected"], "readable") == kind]
    return pytest.mark.parametrize("data", chosen, ids=lambda case: case["id"])


@among("readable")
def test_the_reading_is_right(data, reader):
    case = Case(data, reader)
    found, expected = case.sides(data["latex"]), case.expected(data["expected"])
    assert case.values(found) == pytest.approx(case.values(expected), rel=1e-12)


@among("ambiguous")
def test_an_ambiguous_formula_is_refused_with_its_readings(data, reader):
    case = Case(data, reader)
    with pytest.raises(ReadError, match="ambiguous") as caught:
        case.read(data["latex"])
    offered = case.values(caught.value.readings)
    for text in data["readings"]:
        assert pytest.approx(case.values(case.expected(text))[0], rel=1e-12) in offered


@among("invalid")
def test_an_invalid_formula_is_refused_at_its_place(data, reader):
    with pytest.raises(ReadError, match=r"at character \d+: .*▶") as caught:
        Case(data, reader).read(data["latex"])
    assert not caught.value.readings


def test_where_sympys_own_reader_goes_wrong(read):
    p, q_1, delta_p, delta_hat = map(read, ["p", "q_1", r"\delta_p", r"\hat{\delta}"])
    assert read("p(1-p)") == p * (1 - p)
    assert read(r"\delta^2_p") == delta_p**2
    assert read(r"\hat\delta") == delta_hat and delta_hat.is_Symbol
    assert read("p + {q}_{1} + 7") == p + q_1 + 7
    with pytest.raises(ReadError, match="is not closed"):
        read("(p+1)(q-1")
