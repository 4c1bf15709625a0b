"""Regenerates the library's own formulas: python -m kolmosym.codegen.library"""

from pathlib import Path

from kolmosym.codegen.python import Backend, module_source
from kolmosym.codegen.routine import routine, stable_routine
from kolmosym.paper.derivation import load
from kolmosym.paper.derived import derive

PACKAGE = Path(__file__).parents[1]
HEADER = "Generated from the {} derivation by `python -m kolmosym.codegen.library`; do not edit."
MODULES: dict[str, dict[str, Backend]] = {
    "zollanvari-genton": {"lda/generated/floats.py": "numpy", "lda/generated/digits.py": "mpmath"},
    "wakaki": {"minimax/generated/floats.py": "numpy", "minimax/generated/digits.py": "mpmath"},
}


def sources(paper: str) -> dict[Path, str]:
    results = [derive(function) for function in load(paper).functions]
    found = {}
    for path, backend in MODULES[paper].items():
        # Near its own zeros a correction term has no need of relative accuracy, or of its cost.
        routines = [
            stable_routine(result, compensate=False) if backend == "numpy" else routine(result)
            for result in results
        ]
        # The wrappers check the arguments, and can say which one is wrong.
        source = module_source(routines, backend, [HEADER.format(paper)], guarded=False)
        found[PACKAGE / path] = source
    return found


if __name__ == "__main__":
    for paper in MODULES:
        for path, source in sources(paper).items():
            path.write_text(source, encoding="utf-8", newline="\n")
