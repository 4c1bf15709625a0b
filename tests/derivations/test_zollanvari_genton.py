"""The audit of the first paper, against what independent numerics say of it."""

import re
import shutil
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import ndtr

import kolmosym
from kolmosym import chisq
from kolmosym.paper.derivation import bundled, load
from kolmosym.verify.claim import decision_on, judge

PAPER = "zollanvari-genton"
ROOT = "thm3.3/rho"
REFUTED = {
    "thm3.2/lambda1": [],
    ROOT: [],
    "thm3.3/nu": [],
    "thm3.3/U": [ROOT],
    "thm3.3/rho-in-proof": [ROOT],
    "thm3.3/Z1": [],
    "thm3.3/Z1-square": [],
    "thm3.3/mu1": [ROOT],
    "thm3.3/Z2": [],
    "thm3.3/mu2": [ROOT],
    "thm3.4/inequality": [],
    "thm3.4/s": [ROOT],
    "3.16/variance": [ROOT],
    "5.1/f": [],
    "5.1/line2/h": [],
    "5.1/line4/h": [ROOT],
    "sec5.2/bayes-error": [],
}
P = {"n0": 5, "n1": 8, "p": 10, "delta_p": 2, "b": 0.5}

sizes, distances = st.integers(2, 400), st.floats(0.1, 6)


@pytest.fixture(scope="module")
def report(audits):
    return audits(PAPER)


@pytest.fixture(scope="module")
def at(derivations):
    """A derived result at a point that may hold more names than it needs."""
    derivation, functions = derivations(PAPER), {}

    def evaluate(label, point):
        if label not in functions:
            functions[label] = derivation.lambdify(label)
        names = [symbol.name for symbol in derivation.result(label).arguments]
        return np.array(functions[label](**{name: point[name] for name in names}))

    return evaluate


@pytest.fixture(scope="module")
def without_errata(tmp_path_factory):
    folder = shutil.copytree(bundled()[PAPER], tmp_path_factory.mktemp("copy") / "paper")
    for path in folder.glob("*.toml"):
        text = path.read_text(encoding="utf-8")
        text = re.sub(r"(?ms)^(erratum\.\w+|expect) = ('''.*?'''|.*?)\n", "", text)
        path.write_text(text, encoding="utf-8")
    return {claim.entry.label: claim for claim in load(folder).claims}


def test_the_known_errors_are_found_with_their_causes_and_nothing_else_fails(report):
    assert {f.label: f.caused_by for f in report if f.verdict == "refuted"} == REFUTED
    unread = {f.label for f in report if f.verdict == "unread"}
    assert unread == {"thm3.2/s-as-printed", "thm3.4/s-as-printed"}
    assert all(f.verdict == "proved" for f in report if f.label not in {*REFUTED, *unread})
    assert report.as_expected


def test_each_error_has_a_small_counterexample_and_a_proved_correction(report):
    for finding in map(report.__getitem__, REFUTED):
        assert finding.repair
        assert all(abs(Fraction(x)) <= 3 for x in finding.counterexample.point.values())


def test_the_counterexample_to_rho_holds_when_worked_by_hand(report):
    example = report[ROOT].counterexample
    n0, n1, b = (float(Fraction(example.point[name])) for name in ("n_0", "n_1", "b"))
    # U = X₁ + bZ - (X̄₀ + X̄₁)/2 and V = X̄₀ - X̄₁, as weights on the independent draws.
    first, second = np.full(int(n0), 1 / n0), np.full(int(n1), 1 / n1)
    u = np.r_[np.eye(int(n0))[0] - first / 2, -second / 2, b]
    v = np.r_[first, -second, 0]
    assert float(example.left) == pytest.approx(u @ v / np.sqrt(u @ u * (v @ v)))
    printed = np.sqrt((n0 + n1) / (4 * n0 * n1 * (1 + b**2) + n0 - n1))
    assert float(example.right) == pytest.approx(printed)


def test_the_strict_inequality_fails_only_without_smoothing(report):
    assert report["thm3.4/inequality"].counterexample.point["b"] == "0"
    assert report["sec5.3/smoothing"].verdict == "proved"


def test_an_ambiguous_formula_lists_its_readings_and_the_chosen_one_is_marked(report):
    assert report["thm3.2/s-as-printed"].reason.count("√") == 4
    assert report["thm3.2/s"].as_read and not report["thm3.2/rho"].as_read


def test_every_limit_is_approached_at_the_rate_one_over_p(report):
    limits = [check for check in report.checks if check.kind == "limit"]
    assert {"3.10", "3.15", "4.1", "4.3"} <= {check.subject for check in limits}
    assert all(check.passed for check in report.checks)
    assert all("1/p^1.00" in check.detail for check in limits)


@pytest.mark.parametrize(
    ("label", "mended"),
    [
        (ROOT, "n_0 - 3n_1"),
        ("thm3.3/nu", r"n_0 - 3n_1}} \right\}^2 \delta^2"),
        ("thm3.2/lambda1", r"s(1 + \rho)"),
        ("5.1/line2/h", r"- \frac{J_0}{2n_0}"),
        ("thm3.3/Z1", "(U + V)/"),
        ("sec5.2/bayes-error", "0.1587"),
    ],
)
def test_repairs_are_found_with_no_erratum_recorded(without_errata, label, mended):
    finding = judge(without_errata[label])
    assert (finding.verdict, finding.expected) == ("refuted", None)
    assert mended in finding.repair


@pytest.mark.parametrize(
    ("file", "old", "new", "label"),
    [
        (
            "3.2-plug-in",
            r"+ \frac{1}{n_0n_1} \right) \right)",
            r"+ \frac{1}{n_1} \right) \right)",
            "3.14/limit",
        ),
        ("3.2-plug-in", r"\frac{n_0 n_1}{2(1", r"\frac{n_0 n_1}{4(1", "3.11"),
        ("3.4-smoothed-limit", r"J_1 + 2\delta^2", r"J_1 + \delta^2", "3.17"),
        ("3.4-smoothed-limit", r"\sqrt{(1 + b^2)(\delta", r"\sqrt{(1 + b)(\delta", "3.15"),
        (
            "4.2-true-error",
            r"(\delta^2 + J_1 - J_0), \delta",
            r"(\delta^2 + J_1 + J_0), \delta",
            "thm4.2/normal",
        ),
        ("2-definitions", r"e_0(n_0 - 1)", r"e_0(n_0 + 1)", "sec2.5/leave-one-out"),
        ("5.2-discussion", "< 0'''", "> 0'''", "sec5.3/bias"),
    ],
)
def test_an_edit_to_a_proved_claim_is_refuted(tmp_path, file, old, new, label):
    folder = shutil.copytree(bundled()[PAPER], tmp_path / "paper")
    path = folder / f"{file}.toml"
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
    claim = next(claim for claim in load(path).claims if claim.entry.label == label)
    assert decision_on(claim).verdict == "refuted"


def test_values_at_one_point_are_those_of_simulation_and_separate_scripts(at):
    assert at("3.16/variance", P) == pytest.approx(9.4406, abs=5e-5)
    assert at("5.1/line2/h", P) == pytest.approx(7.628, abs=5e-4)
    weights, nc = at("smoothed_lambda", P), at("smoothed_nu", P)
    assert chisq.cdf(0, weights, 10, nc) == pytest.approx(0.104945, abs=5e-7)
    unbalanced = {"n0": 10, "n1": 40, "p": 50, "delta_p": 2, "alpha0": 0.5}
    assert at("5.1/f", unbalanced) == pytest.approx(0.3026, abs=5e-5)


def test_b_opt_is_solved_for_and_equates_the_two_limits(derivations):
    j, delta = sp.symbols("J0 delta")
    b = float(derivations(PAPER)["3.17"].subs({j: sp.Rational(7, 4), delta: 2}))
    assert ndtr(-np.sqrt(7.5 / (1 + b**2)) / 2) == pytest.approx(ndtr(-2 / np.sqrt(7.5)))


@pytest.mark.parametrize(
    ("name", "mean", "variance", "scale"),
    [
        ("true_error", "thm4.2/mean", "4.4/variance", 2),
        ("resubstitution", "thm4.1/mean", "4.2/variance", 2),
        ("plug_in", "thm3.2/mean", "3.14/variance", 1),
        ("smoothed", "thm3.4/mean", "3.16/variance", 1),
    ],
)
@given(n0=sizes, n1=sizes, p=sizes, delta=distances, b=st.floats(0, 3))
def test_derived_moments_are_those_of_lambda_and_nu(
    at, name, mean, variance, scale, n0, n1, p, delta, b
):
    point = {"n0": n0, "n1": n1, "p": p, "delta_p": delta, "b": b}
    weights, nc = at(f"{name}_lambda", point) / scale, at(f"{name}_nu", point)
    assert at(mean, point) == pytest.approx(weights @ (p + nc), abs=1e-9)
    assert at(variance, point) == pytest.approx(weights**2 @ (2 * p + 4 * nc))


def test_the_normal_limit_gives_its_three_constants(derivations):
    limit = derivations(PAPER).normal_limit("4.3", "W(X)")
    j0, j1, delta = sp.symbols("J0 J1 delta")
    wanted = ((j1 - j0) / 2, delta**2 / 2, delta**2 + j0 + j1)
    assert all(
        sp.expand(a - b) == 0 for a, b in zip((limit.c1, limit.c2, limit.c3), wanted, strict=True)
    )


@pytest.mark.parametrize(
    ("statistic", "condition"),
    [("p W(X)", "c1"), ("W(X)/p", "c3 > 0"), (r"\sqrt{p} W(X) + W(X)", "c1")],
)
def test_the_normal_limit_names_the_condition_that_fails(derivations, statistic, condition):
    with pytest.raises(kolmosym.KolmosymError, match=f"condition.*{condition}"):
        derivations(PAPER).normal_limit("4.3", statistic)
