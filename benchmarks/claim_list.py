"""The claims of claims/statistics.txt, each as the text of a derivation file."""

from pathlib import Path

LIST = Path(__file__).parent / "claims" / "statistics.txt"


def listed():
    """Pairs of a file's text, which ends before the claim's LaTeX, and that LaTeX."""
    lines = (line for line in LIST.read_text(encoding="utf-8").splitlines() if line[:1] not in "#")
    for line in lines:
        ranges, latex = line.split(" | ", 1)
        symbols, definitions, regime, assume = [], [], "", []
        for names, _, value in (part.strip().partition(":") for part in ranges.split(";")):
            if names == "regime":
                limits = f"'{value}'" if value else ""
                regime = f"[regime]\ngrows = 'n'\nlimits = [{limits}]"
            elif names == "assume":
                assume.append(f"'{value}'")
            elif value.startswith("="):
                definitions.append(f"'{names}' = '{value[1:]}'")
            else:
                symbols.append(f"'{names}' = '{value}'")
        claim = f"[[claim]]\nlabel = 'claim'\nassume = [{', '.join(assume)}]"
        yield "\n".join(["[symbols]", *symbols, "[define]", *definitions, regime, claim]), latex


def derivation(head, latex):
    return f"{head}\nlatex = '''{latex} '''\n"
