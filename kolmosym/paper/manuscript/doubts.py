"""Why an equation may not be meant to hold at every point of the ranges."""

from kolmosym.paper.latex.names import Name
from kolmosym.paper.manuscript.equations import Equation
from kolmosym.paper.manuscript.prose import CONDITIONAL, DEFINING, SOLVING
from kolmosym.paper.manuscript.survey import Side


def is_no_claim(
    equation: Equation,
    sides: list[Side],
    relations: list[str],
    free: list[set[Name]],
    defined: list[bool],
) -> str | None:
    """What its first link is instead, where that is plain enough to leave it out."""
    left, right = free[:2]
    lone = sides[0].lone if not defined[0] else None
    if lone and lone not in right:
        if relations[0] != "=":
            return f"a condition on {lone}"
        return f"it gives {lone} a value: a solution, a special case or a definition"
    if left and right and left.isdisjoint(right):
        return "a definition or a condition: its sides have no name in common"
    if left != right and SOLVING.search(" ".join(equation.lead.split()[-12:])):
        return "an equation to solve, or a condition"
    return None


def doubt(
    equation: Equation,
    sides: list[Side],
    relations: list[str],
    free: list[set[Name]],
    defined: list[bool],
) -> str:
    """The likeliest reason. There is always one, since any earlier page may hold a condition."""
    if cue := SOLVING.search(equation.lead):
        return f"it may be an equation to solve (“{cue[0]}”)"
    if equation.implied:
        return "it may be one step in solving an equation"
    if cue := CONDITIONAL.search(
        f"{equation.lead} {equation.passage.after.partition('.')[0][:60]}"
    ):
        return f"it may hold only under a condition in the text (“{cue[0]}”)"
    if defined[0]:
        return f"it may define {sides[0].lone} anew"
    if cue := DEFINING.search(equation.lead[-40:]):
        return f"it may be a definition (“{cue[0]}”)"
    if "=" in relations and any("." in side.latex.replace(r"\right.", "") for side in sides):
        return "its decimals may be rounded"
    if set(relations) - {"=", "≈", "≃"}:
        return "the inequality may be a condition"
    if any(names != free[0] for names in free):
        return "its names may depend on each other, or it may be an equation to solve"
    return "it may be meant only for some values"
