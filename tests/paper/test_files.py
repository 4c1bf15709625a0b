"""Trouble with what the claims rest on is an error in the file, with its place."""

import pytest

import kolmosym

CLAIM = "[[claim]]\nlabel = '1'\nlatex = 'a = a'\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[symbols]\n'a' = 'big'\n" + CLAIM, r":2: 'big' is not a range"),
        ("[symbols]\n'a' = ''\n" + CLAIM, r":2: '' is not a range"),
        ("[symbols]\n'a' = 'vector > 0'\n" + CLAIM, r":2: .* is not a range"),
        ("[symbols]\n'a' = '> c'\n" + CLAIM, r":2: c is not declared"),
        ("[symbols]\n'a' = '(1, 0)'\n" + CLAIM, r":2: .*contradict"),
        ("[symbols]\n'a' = '(0, 0]'\n" + CLAIM, r":2: .*contradict"),
        ("[symbols]\n'a' = 'integer (0, 1)'\n" + CLAIM, r":2: .*contradict"),
        ("[symbols]\n'a' = '> \\infty'\n" + CLAIM, r":2: .*contradict"),
        ("[symbols]\n'a' = '> 1/0'\n" + CLAIM, r":2: .*contradict"),
        ("[symbols]\n'a' = '> b'\n'b' = '> a'\n" + CLAIM, r":3: .*contradict"),
        ("[symbols]\n'a' = 'real'\n[define]\n'a' = '1'\n" + CLAIM, r":4: a is already declared"),
        ("[define]\n'a' = 'a + 1'\n" + CLAIM, r":2: .*circle: a → a"),
        ("[define]\n'a' = 'b'\n'b' = '2a'\n" + CLAIM, r":2: .*circle: a → b → a"),
        ("[define]\n'a' = 'f(1)'\n'f(x)' = 'f(x + 1)'\n" + CLAIM, r":3: .*circle: f → f"),
        ("[define]\n'a' = '1'\n" + CLAIM + CLAIM, r":6: the label 1 is already used at .*:3"),
        ("[symbols]\n'a' = '> 0'\n" + CLAIM + "assume = ['a < 0']", r":3: .*contradict"),
        ("[symbols]\n'a' = 'real'\n" + CLAIM + "assume = ['a^2 < 0']", r":3: .*contradict"),
        ("[symbols]\n'a' = 'real'\n" + CLAIM + "assume = ['a = 1, a = 2']", r":3: .*contradict"),
        ("[symbols]\n'a' = 'integer'\n" + CLAIM + "assume = ['2a = 1']", r":3: .*contradict"),
        ("[symbols]\n'a' = 'real'\n" + CLAIM + "assume = ['1 > 2']", r":3: .*contradict"),
    ],
)
def test_an_unusable_file_is_refused_with_the_place(written, text, message):
    with pytest.raises(kolmosym.KolmosymError, match=message):
        kolmosym.audit(written(text))


def test_a_call_with_the_wrong_kind_of_argument_spoils_that_claim_alone(judged):
    finding = judged("f(x) = 1", {"x": "real"}, define={"f(v)": "v^T v"})
    assert finding.verdict == "unread" and "cannot take these arguments" in finding.reason


def test_an_order_waits_only_for_the_ranges_that_it_uses(judged):
    claim, regime = r"\frac{n}{n+1} = 1 + \frac{1}{n} + O(n^{-2})", "[regime]\ngrows = 'n'"
    verdicts = [
        judged(claim, {"n": range_, "a": "real?"}, tables=regime).verdict
        for range_ in ("integer >= 1", "integer >= 1?")
    ]
    assert verdicts == ["refuted", "undecided"]
