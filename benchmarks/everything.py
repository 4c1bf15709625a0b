"""The time and peak memory of every command and public function, on small and large inputs.

    python benchmarks/everything.py [WORD]

WORD keeps the rows that hold it. Each row runs in a process of its own. A command's time is the
wall time of that process; a function's is its best call after one to warm up. Memory is the peak of
the largest process, imports included. It needs Linux.
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import kolmosym

CLAIMS = (  # K is a number that differs from claim to claim
    r"\frac{a + K}{a + b + K} = 1 - \frac{b}{a + b + K}",
    r"\sqrt{a^2 + Kb} - a = \frac{Kb}{\sqrt{a^2 + Kb} + a}",
    r"\lim \left( \sqrt{n^2 + K a n} - n \right) = \frac{Ka}{2}",
    r"\sum_{j=1}^{n} (j + K) = \frac{n(n + 1)}{2} + Kn",
    r"\int_0^\infty x e^{-Kax} dx = \frac{1}{(Ka)^2}",
    r"\frac{n}{n + Ka} = 1 - \frac{Ka}{n} + O(n^{-2})",
    r"\Phi(Ka) + \Phi(-Ka) = 1",
    r"a^2 + (Kb)^2 \ge 2 \cdot K a b",
    r"\log(K a b) = \log(Ka) + \log(b)",
    r"(a - Kb)^2 = a^2 + 2 \cdot K a b + (Kb)^2",  # to be refuted and repaired
)
HEAD = "[symbols]\n'a, b' = '> 0'\nn = 'integer >= 1'\n[regime]\ngrows = 'n'\n"
COMMANDS = (
    "--help",
    "audit zollanvari-genton",
    "audit wakaki",
    "audit",
    "audit --format html",
    "audit --simulate",
    "audit 10.toml",
    "audit 100.toml",
    "audit 1000.toml",
    "derive zollanvari-genton thm3.3/rho",
    "derive zollanvari-genton",
    "derive wakaki",
    "emit zollanvari-genton b_opt --language r",
    "emit zollanvari-genton --language python",
    "emit zollanvari-genton --language c",
    "emit wakaki --language r",
    "init 100.tex --out draft100.toml",
    "init 1000.tex --out draft1000.toml",
    "figures --out figures",
)
SETUP = """
import sys, timeit, numpy as np, kolmosym
from kolmosym import chisq, lda, minimax, simulation
N = int(sys.argv[2])
rng = np.random.default_rng(0)
spread = rng.uniform(1, 3, N) if N > 1 else 2.0
design = dict(n0=20, n1=30, p=25)
def rows(shift): return rng.normal(shift, 1 + shift, (N, 30))
def covariance(): return np.cov(rng.normal(size=(N, 2 * N)))
"""
FUNCTIONS = (  # what N counts, its values, what is made first, and the call
    ("points", (1, 10**6), "", "chisq.sf(spread, [1, -2, 3], df=4, nc=1)"),
    ("points", (1,), "", "chisq.sf(spread, [1, -2, 3], df=4, nc=1, digits=30)"),
    ("points", (1, 10**6), "", "lda.expected_error('true', **design, delta=spread)"),
    (
        "points",
        (1, 10**6),
        "",
        "lda.expected_error('true', **design, delta=spread, method='expansion', order=2)",
    ),
    ("points", (1, 10**5), "", "lda.optimal_smoothing(**design, delta=spread)"),
    ("rows", (100, 10**5), "a = rows(0), rows(1), np.eye(30)", "lda.estimate_error(*a)"),
    ("rows", (100, 10**5), "a = rows(0), rows(1)", "minimax.fit(*a)"),
    (
        "columns",
        (3, 1000),
        "a = np.zeros(N), spread, covariance(), covariance()",
        "minimax.expansion(*a)",
    ),
    ("replicates", (1000, 10**6), "", "simulation.lda(**design, delta=2, replicates=N)"),
    (
        "replicates",
        (1000, 10**5),
        "a = [0, 0], [1, 2], np.eye(2), [[2, 1], [1, 3]]",
        "simulation.minimax(*a, n1=30, n2=40, replicates=N)",
    ),
    (
        "points",
        (1, 10**6),
        "rho = kolmosym.derive('zollanvari-genton').lambdify('thm3.3/rho')",
        "rho(n0=20, n1=30, b=spread)",
    ),
)
TIMING = """
{call}
count, total = timeit.Timer(lambda: {call}).autorange()
print(min(total, timeit.timeit(lambda: {call}, number=count)) / count)
"""


def write_inputs(folder):
    for count in (10, 100, 1000):
        claims = [CLAIMS[i % 10].replace("K", f" {i + 2} ") for i in range(count)]
        entries = (f"[[claim]]\nlabel = '{i}'\nlatex = '{c}'\n" for i, c in enumerate(claims))
        (folder / f"{count}.toml").write_text(HEAD + "".join(entries))
        displays = (f"Then\n\\begin{{equation}}\n{c}.\n\\end{{equation}}\n" for c in claims)
        (folder / f"{count}.tex").write_text("Let $a > 0$ and $b > 0$.\n" + "".join(displays))


def run(folder, *arguments):
    """Its output, wall time and peak megabytes."""
    start = time.perf_counter()
    child = subprocess.Popen([sys.executable, *arguments], cwd=folder, stdout=subprocess.PIPE)
    output = child.stdout.read()
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"{arguments[-1]} failed")
    return output, time.perf_counter() - start, usage.ru_maxrss / 1024


def duration(seconds):
    scale, unit = next((s, u) for s, u in ((1, "s"), (1e3, "ms"), (1e6, "µs")) if seconds * s >= 1)
    return f"{seconds * scale:.3g} {unit}"


def main(word=""):
    compileall.compile_dir(Path(kolmosym.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        write_inputs(Path(folder))
        print("| Command | Time | MB |\n|---|--:|--:|")
        for command in (command for command in COMMANDS if word in command):
            _, seconds, memory = run(folder, "-m", "kolmosym", *command.split())
            print(f"| `{command}` | {duration(seconds)} | {memory:.0f} |", flush=True)
        print("\n| Call | Size | Time | MB |\n|---|---|--:|--:|")
        for unit, sizes, made, call in (row for row in FUNCTIONS if word in row[3]):
            for size in sizes:
                program = SETUP + made + TIMING.format(call=call)
                output, _, memory = run(folder, "-c", program, "N", str(size))
                row = f"`{call}` | {unit}: {size:,} | {duration(float(output))} | {memory:.0f}"
                print(f"| {row} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
