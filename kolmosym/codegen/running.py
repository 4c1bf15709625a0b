"""Emitted files, run in their own language at given points."""

import os
import shutil
import subprocess
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from kolmosym.codegen.c import CPrinter
from kolmosym.codegen.python import NumPyPrinter
from kolmosym.codegen.r import RPrinter
from kolmosym.codegen.rounding import Floats
from kolmosym.codegen.routine import Routine
from kolmosym.errors import KolmosymError

C_FLAGS = ("-std=c99", "-O2", "-Wall", "-Wextra", "-Werror")
PATIENCE = 300  # seconds

# A routine with its arguments, a point to a row. Its outputs come back in the same way.
Job = tuple[Routine, Floats]


def c_compiler() -> str | None:
    return next(filter(None, map(shutil.which, ("gcc", "cc", "clang"))), None)


def rscript() -> str | None:
    return shutil.which("Rscript")


def run_python(files: Mapping[str, str], stem: str, jobs: list[Job]) -> list[Floats]:
    namespace: dict[str, Any] = {}
    exec(compile(files[f"{stem}.py"], f"{stem}.py", "exec"), namespace)
    return [
        np.reshape(namespace[NumPyPrinter().identifier(routine.name)](*rows.T), (-1, len(rows))).T
        for routine, rows in jobs
    ]


def run_c(files: Mapping[str, str], stem: str, jobs: list[Job]) -> list[Floats]:
    loops = []
    for routine, rows in jobs:
        width, count = rows.shape[1], len(routine.outputs)
        arguments = [f"_x[{k}]" for k in range(width)] + ["_y"] * (count > 1)
        call = f"{'_y[0] = ' * (count == 1)}{CPrinter().identifier(routine.name)}"
        loops.append(
            f"for (int _k = 0; _k < {len(rows)}; _k++) {{ double _x[{width + 1}], _y[{count}];\n"
            f"if (fread(_x, 8, {width}, _in) != {width}) return 1;\n"
            f"{call}({', '.join(arguments)}); fwrite(_y, 8, {count}, _out); }}\n"
        )
    driver = (
        f'#include <stdio.h>\n#include "{stem}.h"\nint main(void) {{\n'
        'FILE *_in = fopen("in", "rb"), *_out = fopen("out", "wb");\n'
        f"{''.join(loops)}return fclose(_out); }}\n"
    )
    build = [str(c_compiler()), *C_FLAGS, f"{stem}.c", "the-driver.c", "-o", "the-driver", "-lm"]
    commands = [build, [os.path.join(os.curdir, "the-driver")]]  # noqa: PTH118  (Path drops ./)
    return _through_files({**files, "the-driver.c": driver}, commands, jobs)


def run_r(files: Mapping[str, str], stem: str, jobs: list[Job]) -> list[Floats]:
    calls = (
        f"run(code${RPrinter().function_name(routine.name)}, {len(rows)}, {rows.shape[1]})\n"
        for routine, rows in jobs
    )
    driver = f"""\
options(warn = 2)
code <- new.env()
eval(parse("{stem}.R", keep.source = FALSE), code)
input <- file("in", "rb")
output <- file("out", "wb")
run <- function(f, rows, width) {{
  x <- matrix(readBin(input, "double", rows * width), rows, byrow = TRUE)
  y <- do.call(f, lapply(seq_len(width), function(k) x[, k]))
  writeBin(as.double(t(matrix(unlist(y), rows))), output)
}}
{"".join(calls)}close(output)
"""
    command = [str(rscript()), "--vanilla", "--default-packages=stats", "the-driver.R"]
    return _through_files({**files, "the-driver.R": driver}, [command], jobs)


def _through_files(
    files: Mapping[str, str], commands: list[list[str]], jobs: list[Job]
) -> list[Floats]:
    with TemporaryDirectory(prefix="kolmosym-") as name:
        folder = Path(name)
        for file, text in files.items():
            (folder / file).write_text(text, encoding="utf-8")
        (folder / "in").write_bytes(b"".join(rows.tobytes() for _, rows in jobs))
        try:
            for command in commands:
                subprocess.run(
                    command, cwd=folder, capture_output=True, check=True, timeout=PATIENCE
                )
            values = np.fromfile(folder / "out")
        except (OSError, subprocess.SubprocessError) as error:
            said = (getattr(error, "stderr", None) or b"").decode(errors="replace")[:2000]
            raise KolmosymError(f"the code could not be run: {error}\n{said}".strip()) from None
    ends = np.cumsum([len(rows) * len(routine.outputs) for routine, rows in jobs])
    parts = np.split(values, ends[:-1])
    return [part.reshape(len(rows), -1) for part, (_, rows) in zip(parts, jobs, strict=True)]


@dataclass(frozen=True)
class Runner:
    language: str
    run: Callable[[Mapping[str, str], str, list[Job]], list[Floats]]
    toolchain: str = ""
    find: Callable[[], str | None] = lambda: "built in"


RUNNERS = {
    "python": Runner("Python", run_python),
    "c": Runner("C", run_c, "C compiler (gcc, cc or clang)", c_compiler),
    "r": Runner("R", run_r, "Rscript", rscript),
}
