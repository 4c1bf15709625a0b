"""How much of a folder of manuscripts `init` reads, and what an audit of each draft says.

    python benchmarks/manuscripts.py FOLDER [--reasons] [--readings]

A display counts if it holds an equation or an inequality. It is scalar if none of its statements
has a vector or a matrix, and read if every side of every statement parses in exactly one way.
"""

import argparse
import re
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import kolmosym
from kolmosym.paper.latex.plain import plain
from kolmosym.paper.manuscript.document import Manuscript
from kolmosym.paper.manuscript.roles import Roles
from kolmosym.paper.manuscript.survey import Survey

SECONDS = 5  # for each claim
SUFFIXES = {".tex", ".rnw", ".md", ".rmd", ".qmd"}
VERDICTS = ["proved", "supported", "undecided", "unread", "refuted"]
COLUMNS = ["displays", "scalar", "read", "definitions", "claims", *VERDICTS, "init, ms"]


def displays(path):
    found = defaultdict(list)
    for role in Roles(Survey(Manuscript(path))).all:
        if role.is_equation and not role.equation.is_inline:
            found[role.equation.passage].append(role)
    return list(found.values())


def measure(path, every, scalar):
    row = Counter(displays=len(every), scalar=len(scalar))
    row["read"] = sum(not any(role.unread for role in roles) for roles in scalar)
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        draft = kolmosym.init(path, Path(folder) / "draft.toml")
        row["init, ms"] = round(1000 * (time.process_time() - start))
        row.update(definitions=len(draft.definitions), claims=len(draft.claims))
        if draft.claims:
            row.update(finding.verdict for finding in kolmosym.audit(draft.path, seconds=SECONDS))
    return row


def show_reading(role):
    print(f"\n{Path(role.equation.place).name}")
    for side in role.sides:
        functions = ", ".join(map(str, side.calls))
        print("  printed", " ".join(side.latex.split()))
        print("  read   ", plain(side.tree), f"  [functions: {functions}]" * bool(functions))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--reasons", action="store_true", help="count why sides are not read")
    parser.add_argument("--readings", action="store_true", help="show each reading, to check it")
    arguments = parser.parse_args()
    rows, statements = {}, []
    for path in sorted(arguments.folder.iterdir()):
        if path.suffix.lower() in SUFFIXES and (every := displays(path)):
            scalar = [roles for roles in every if all(role.is_scalar for role in roles)]
            rows[path.name] = measure(path, every, scalar)
            statements += (role for roles in scalar for role in roles)
    rows["all"] = total = sum(rows.values(), Counter())
    print("| manuscript |", " | ".join(COLUMNS), "|\n|---|" + "---:|" * len(COLUMNS))
    for name, row in rows.items():
        print(f"| {name} |", " | ".join(str(row[column]) for column in COLUMNS), "|")
    print(f"\nScalar displays read: {total['read'] / max(total['scalar'], 1):.0%}")
    if arguments.reasons:
        reasons = (
            re.sub(r"^\S+ (?=is used|is ambig)", "… ", r.unread) for r in statements if r.unread
        )
        for reason, count in Counter(reasons).most_common():
            print(f"{count:5}  {reason}")
    for role in statements if arguments.readings else ():
        if not role.unread:
            show_reading(role)


if __name__ == "__main__":
    main()
