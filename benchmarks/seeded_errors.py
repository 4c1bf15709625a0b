"""Plant one typo at a time in true claims, and count how many are refuted and repaired.

    python benchmarks/seeded_errors.py [TYPOS_A_CLAIM [SEED]]

The claims are those of claims/statistics.txt and the bundled ones that hold. Typos are made on the
text, by rules that share nothing with the search for repairs. Every verdict is put to oracle.py.
The exit status is 1 if a target is missed.
"""

import random
import re
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from itertools import islice
from pathlib import Path

import msgspec
from claim_list import derivation, listed
from oracle import fails

from kolmosym.algebra.budget import OutOfTime, time_limit
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.points import points
from kolmosym.paper.derivation import bundled, load
from kolmosym.verify.claim import decision_on, judge, statement_of
from kolmosym.verify.links import problems
from kolmosym.verify.search import Search

GREEK = "alpha|beta|gamma|delta|kappa|lambda|mu|nu|rho|sigma|tau|theta|xi|ell|Delta"
NAME = rf"(?:\\(?:{GREEK})|(?<![\\A-Za-z_^{{])[a-cf-z])(?:_\w)?(?![A-Za-z_^('])"
TYPOS = {
    "sign": (r"[+-]", lambda m, rng: "+-"[m[0] == "+"]),
    "coefficient": (r"(?<![\^_\d.])\d+(?![\d.])", lambda m, rng: str(int(m[0]) + 1)),
    "exponent": (r"\^([2-4])", lambda m, rng: rng.choice(["", f"^{int(m[1]) + 1}"])),
    "index": (r"(?<=_)[012]", lambda m, rng: "101"[int(m[0])]),
    "name": (NAME, lambda m, rng: f" {rng.choice(re.findall(NAME, m.string))} "),
    "lost factor": (rf"(?<=[\d)]) ?{NAME}|{NAME}(?= ?\()", lambda m, rng: ""),
    "lost brackets": (r"(?<![A-Za-z'])\(([^()\\]*[+-][^()\\]*)\)", lambda m, rng: f" {m[1]} "),
}


def true_claims(folder):
    for number, (head, latex) in enumerate(listed()):
        path = folder / f"{number}.toml"
        path.write_text(derivation(head, latex), encoding="utf-8")
        yield "other fields", load(path).claims[0]
    for paper in bundled():
        for claim in load(paper).claims:
            if not claim.entry.expected and not claim.entry.lost:
                yield "bundled", claim


def with_typos(claim, rng):
    """In random order, each kind as likely as any other."""
    latex = claim.entry.latex
    while places := {
        k: found for k, (p, _) in TYPOS.items() if (found := [*re.finditer(p, latex)])
    }:
        kind = rng.choice(list(places))
        match = rng.choice(places[kind])
        text = latex[: match.start()] + TYPOS[kind][1](match, rng) + latex[match.end() :]
        yield kind, replace(claim, entry=msgspec.structs.replace(claim.entry, latex=text))


def seen_to_fail(claim):
    """At a few points of the range; None if the oracle can tell at none."""
    answers = set()
    for link in statement_of(claim).links():
        for problem in problems(link, claim.interpreter()):
            search = Search(problem)
            for point in islice(points(search.domain, search.symbols, 60), 1, 40, 6):
                if all(abs(x) < 30 and (x == 0 or abs(x) * 30 > 1) for x in point.values()):
                    answers.add(fails(search.problem, point))
            answers.add(fails(search.problem, next(iter(search.typical_points(1)), {})))
    return True if True in answers else False if False in answers else None


def oracle_on(claim, verdict):
    try:
        with time_limit(20):
            if verdict != "refuted":
                return seen_to_fail(claim)
            decision = decision_on(claim)
            failure = decision.failure
            problem = failure.problem if decision.problem.examples else decision.problem
            return fails(problem, failure.point, failure.path)
    except (OutOfTime, Undecided):
        return None


def tally(claim, counts):
    finding = judge(claim)
    if finding.verdict == "unread":
        return finding, None
    false = oracle_on(claim, finding.verdict)
    if finding.verdict != "undecided":
        counts["verdicts"] += 1
        counts["put to the oracle"] += false is not None
        if false is finding.holds:
            counts["false proved" if finding.holds else "false refuted"] += 1
            print(f"FALSE {finding.verdict}: {claim.entry.latex}", file=sys.stderr)
    return finding, false


def study(claim, each, rng):
    counts = Counter(claims=1)
    counts[tally(claim, counts)[0].verdict] += 1
    tried = {"".join(claim.entry.latex.split())}
    for kind, mutant in islice(with_typos(claim, rng), 5 * each):
        if counts["typos"] == each:
            break
        if (text := "".join(mutant.entry.latex.split())) in tried:
            continue
        tried.add(text)
        finding, false = tally(mutant, counts)
        if finding.verdict == "unread":
            counts["typos that are refused as unreadable"] += 1
        elif finding.holds and not false:
            counts["typos that leave the claim true"] += 1
        else:  # an undecided one counts against us, whatever the oracle says
            counts["undecided, with no value in mpmath"] += (finding.verdict, false) == (
                "undecided",
                None,
            )
            counts.update(typos=1, caught=finding.verdict == "refuted")
            counts["repaired"] += finding.repair is not None
            if finding.repair is None:
                miss = "unrepaired" if finding.verdict == "refuted" else finding.verdict
                print(f"{miss} ({kind}): {' '.join(mutant.entry.latex.split())}", file=sys.stderr)
    return counts


def main(each=3, seed=0):
    totals = {"other fields": Counter(), "bundled": Counter()}
    with tempfile.TemporaryDirectory() as folder:
        for source, claim in true_claims(Path(folder)):
            totals[source] += study(claim, each, random.Random(f"{seed}{claim.entry.latex}"))
    totals["all"] = all_ = sum(totals.values(), Counter())
    print(f"{'':38}" + "".join(f"{source:>14}" for source in totals))
    for row in dict.fromkeys([*all_, "false proved", "false refuted"]):
        print(f"{row:38}" + "".join(f"{counts[row]:14}" for counts in totals.values()))
    shares = [("proved", "claims", 0.9), ("caught", "typos", 0.99), ("repaired", "typos", 0.9)]
    for part, whole, target in shares:
        print(f"{part}: {all_[part] / all_[whole]:.1%} (target {target:.0%})")
    missed = any(all_[part] < target * all_[whole] for part, whole, target in shares)
    return missed or bool(all_["false proved"] + all_["false refuted"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
