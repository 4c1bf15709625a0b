"""No finding depends on how Python happens to hash, or on the claims judged before it."""

import os
import subprocess
import sys
from pathlib import Path

import kolmosym

SCRIPT = """
import sys, kolmosym
for f in kolmosym.audit(sys.argv[1]):
    print(f.verdict, f.reason, f.excluded, f.repair, f.derived, f.counterexample)
"""
CLAIMS = [
    r"\max(a, b) + |c| = a + |b - c|",
    r"\sqrt{ab}\sqrt{bc} = b\sqrt{ac}",
    r"\lim_{a \to 0} \frac{|a|}{a} = \lim_{b \to 0} \frac{b}{|b|}",
]


def test_the_hash_seed_changes_nothing(written):
    claims = (f"[[claim]]\nlabel = '{i}'\nlatex = '{latex}'\n" for i, latex in enumerate(CLAIMS))
    path = written("[symbols]\n'a, b, c' = 'real'\n" + "".join(claims))
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", SCRIPT, path], env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second and first.count(b"refuted") == len(CLAIMS)


def test_earlier_expansions_leave_room_for_later_ones(written):
    setting = (Path(__file__).parent / "claims" / "elliptical.toml").read_text("utf-8")
    setting = setting.replace("[symbols]", "[symbols]\n'p' = 'integer >= 1'")
    claim = "[[claim]]\nlabel = '%d'\nlatex = 'E[\\Phi(c + %d) \\mu^T D] = 0'\n"
    claims = (claim % (k, k) for k in range(70))
    assert {f.verdict for f in kolmosym.audit(written(setting + "".join(claims)))} == {"proved"}
