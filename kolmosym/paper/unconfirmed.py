"""What a claim rests on that the user has not vouched for."""

from kolmosym.paper import schema
from kolmosym.paper.latex.constructs import tendencies
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.names import Name
from kolmosym.paper.scope import Declared, Defined, Scope
from kolmosym.paper.statement import read_statement
from kolmosym.paper.vocabulary import is_order


def why_unconfirmed(formula: schema.Formula, scope: Scope) -> str | None:
    reasons = []
    if isinstance(formula, schema.ClaimEntry) and formula.unconfirmed is not None:
        reasons.append(formula.unconfirmed or "it is marked as unconfirmed")
    if suggested := _suggested(scope):
        used = _names_used(formula, scope)
        names = [str(name) for name in suggested if used is None or name in used]
        if names[1:]:
            reasons.append(
                f"the ranges of {', '.join(names[:-1])} and {names[-1]} are not confirmed"
            )
        elif names:
            reasons.append(f"the range of {names[0]} is not confirmed")
    return ", and ".join(reasons) or None


def suggested_names(scope: Scope) -> list[str]:
    return [str(name) for name in _suggested(scope)]


def _suggested(scope: Scope) -> list[Name]:
    meanings = scope.meanings.items()
    return [name for name, m in meanings if isinstance(m, Declared) and not m.range.confirmed]


def _names_used(formula: schema.Formula, scope: Scope) -> set[Name] | None:
    """Through definitions and ranges. None where a model may bring in any name."""
    used: set[Name] = set()
    regime = scope.regime[0] if scope.regime else None
    try:
        trees = [*read_statement(formula.latex, scope).chains]
        trees += (tree for latex in formula.assume for tree in scope.parse(latex))
        while trees:
            for node in trees.pop().walk():
                if regime and (node.kind == "limit" or is_order(node)):
                    trees += scope.parse(regime.grows)
                    trees += (t for latex in regime.limits for t in tendencies(scope.parser(latex)))
                    regime = None
                for name in _members(node.name, scope) - used:
                    used.add(name)
                    match scope.meanings[name]:
                        case Declared(range=range_):
                            trees += (t for latex in range_.relations for t in scope.parse(latex))
                        case Defined(latex=latex, parameters=parameters):
                            trees += scope.parse(latex, parameters)
                        case _:
                            return None
    except ReadError:
        return None
    return None if scope.perturbation else used


def _members(name: Name, scope: Scope) -> set[Name]:
    """With an index that is not its own, a name may be any of its family."""
    if name in scope.meanings:
        return {name}
    return {other for other in scope.meanings if other.stem == name.stem}
