"""Why an equation may not be meant to hold at every point of the ranges."""

from dataclasses import dataclass

from kolmosym.paper.latex.names import Name
from kolmosym.paper.manuscript.equations import Equation
from kolmosym.paper.manuscript.notes import short
from kolmosym.paper.manuscript.prose import CONDITIONAL, DEFINING, SOLVING
from kolmosym.paper.manuscript.survey import Side


@dataclass(frozen=True)
class Chain:
    equation: Equation
    sides: list[Side]
    relations: list[str]
    free: list[set[Name]]  # the names that each side comes down to
    starts_defined: bool  # its first side is a name that has a definition


def is_no_claim(chain: Chain) -> str | None:
    """What its first link is instead, where that is plain enough to leave it out."""
    (left, right, *_), tree = chain.free, chain.sides[0].tree
    lone = None if chain.starts_defined else chain.sides[0].lone
    if tree and tree.kind == "power" and left == {tree.args[0].name}:  # σ² = …
        lone = tree.args[0].name
    if lone in left - right:
        if chain.relations[0] != "=":
            return f"a condition on {lone}"
        return f"it gives {lone} a value: a solution, a special case or a definition"
    if left and right and left.isdisjoint(right):
        return "a definition or a condition: its sides have no name in common"
    if left != right and SOLVING.search(" ".join(chain.equation.lead.split()[-12:])):
        return "an equation to solve, or a condition"
    return None


def doubt(chain: Chain, tie: Equation | None) -> str:
    """The likeliest reason. There is always one, since any earlier page may hold a condition."""
    equation, lead = chain.equation, chain.equation.lead
    if tie:
        return f"it may rest on {' '.join(tie.sides(1, 2).latex.split())} ({short(tie.place)})"
    if cue := SOLVING.search(lead):
        return f"it may be an equation to solve (“{cue[0]}”)"
    if equation.implied:
        return "it may be one step in solving an equation"
    if cue := CONDITIONAL.search(f"{lead} {equation.sequel}"):
        return f"it may hold only under a condition in the text (“{cue[0]}”)"
    if chain.starts_defined:
        return f"it may define {chain.sides[0].lone} anew"
    if cue := DEFINING.search(" ".join(lead.split()[-8:])):
        return f"it may be a definition (“{cue[0]}”)"
    if "=" in chain.relations and any(side.has_decimals for side in chain.sides):
        return "its decimals may be rounded"
    if not {"=", "≈", "≃"}.issuperset(chain.relations):
        return "the inequality may be a condition"
    if any(names != chain.free[0] for names in chain.free):
        return "it may be an equation to solve, or rest on a relation between its names"
    return "it may be meant only for some values"
