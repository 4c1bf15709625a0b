"""How many formulas from other fields are emitted over their whole range, and how soon."""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import kolmosym
from kolmosym.paper.derivation import load

FIELDS = Path(__file__).with_suffix(".toml")


def main(language="python"):
    names, times = [function.entry.name for function in load(FIELDS).functions], []
    for name in names:
        start = process_time()
        try:
            with TemporaryDirectory() as folder:
                kolmosym.emit(FIELDS, language, folder, functions=[name])
            times.append(process_time() - start)
        except kolmosym.KolmosymError as error:
            print(str(error).splitlines()[0])
    print(
        f"{len(times)} of {len(names)} verified; "
        f"seconds of CPU: median {median(times):.1f}, longest {max(times):.1f}"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
