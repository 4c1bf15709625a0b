"""Each snippet is run, and held against the values that interval arithmetic reported."""

import ast
import contextlib
import io
from decimal import Decimal
from fractions import Fraction

import mpmath
import pytest


def run(code):
    names = {}
    with mpmath.workdps(15), contextlib.redirect_stdout(printed := io.StringIO()):
        exec(code, names)
    return printed.getvalue().split()


def agree(printed, reported):
    if "inf" in reported:
        return printed.lstrip("+") == reported
    last_digit = 10 ** Fraction(Decimal(printed).as_tuple().exponent)
    exact = "." not in reported
    allowed = min(last_digit, abs(Fraction(reported)) / 10**9) if exact else 0
    return abs(Fraction(printed) - Fraction(reported)) <= allowed


@pytest.mark.parametrize(("paper", "least"), [(0, 17), (1, 13), (2, 14)])
def test_every_counterexample_is_reproduced(bundled, awkward, paper, least):
    findings = [finding for finding in [*bundled, awkward][paper] if finding.counterexample]
    assert len(findings) >= least
    for finding in findings:
        code, example = finding.reproduction, finding.counterexample
        imports = [
            n for n in ast.walk(ast.parse(code)) if isinstance(n, ast.Import | ast.ImportFrom)
        ]
        assert [node.module for node in imports] == ["mpmath"]
        assert code.isascii() and code.count("\n") <= 25
        left, right = run(code)
        assert agree(left, example.left) and agree(right, example.right), finding.label


def test_it_says_what_was_derived(bundled, awkward):
    def as_printed(report):
        examples = (finding for finding in report if finding.counterexample)
        return {f.label for f in examples if "not as printed" not in f.reproduction}

    assert as_printed(bundled[0]) == {"sec5.2/bayes-error"}
    assert as_printed(bundled[1]) == set()
    assert {"names", "cases", "close"} <= as_printed(awkward)
    assert not {"path", "order", "tail"} & as_printed(awkward)


def test_names_do_not_hide_functions(judged):
    symbols = {r"\gamma, \lambda, \mathrm{mp}": "> 0"}
    finding = judged(r"\Gamma(\gamma + 1/2) = \lambda + \mathrm{mp} + 7", symbols)
    left, right = run(finding.reproduction)
    assert agree(left, finding.counterexample.left) and agree(right, finding.counterexample.right)


def test_a_claim_that_holds_has_none(awkward):
    assert awkward["derivative"].reproduction is None
