"""Regenerates the library's own formulas: python -m kolmosym.codegen.library"""

from pathlib import Path

from kolmosym.codegen.python import Backend, module_source
from kolmosym.codegen.routine import routine
from kolmosym.paper.derivation import load
from kolmosym.paper.derived import derive

PACKAGE = Path(__file__).parents[1]
HEADER = "Generated from the {} derivation by `python -m kolmosym.codegen.library`; do not edit."
MODULES: dict[str, dict[str, Backend]] = {
    "zollanvari-genton": {"lda/generated/floats.py": "numpy", "lda/generated/digits.py": "mpmath"},
}


def sources() -> dict[Path, str]:
    found = {}
    for paper, modules in MODULES.items():
        routines = [routine(derive(function)) for function in load(paper).functions]
        for path, backend in modules.items():
            # The wrappers check the arguments, and can say which one is wrong.
            found[PACKAGE / path] = module_source(
                routines, backend, HEADER.format(paper), guarded=False
            )
    return found


if __name__ == "__main__":
    for path, source in sources().items():
        path.write_text(source, encoding="utf-8", newline="\n")
