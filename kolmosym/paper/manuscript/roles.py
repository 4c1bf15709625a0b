"""Tell a manuscript's definitions from its claims, and both from what cannot be checked."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.names import Name
from kolmosym.paper.manuscript.conditions import relations
from kolmosym.paper.manuscript.doubts import doubt, is_no_claim
from kolmosym.paper.manuscript.equations import Equation
from kolmosym.paper.manuscript.link import Order
from kolmosym.paper.manuscript.obstacles import Obstacles
from kolmosym.paper.manuscript.prose import CONDITIONAL, DEFINING, SOLVING
from kolmosym.paper.manuscript.survey import Side, Survey

CHECKED = {"=", "<", ">", "≤", "≥", "≠"}
NAMING = {"≔", "≕", "≡", r"\equiv"}
EQUATING = {*CHECKED, *NAMING, "≈", "≃"}
_RANDOM = {"E", "P", "Pr", "Var", "var", "Cov", "cov"}


@dataclass(frozen=True)
class Definition:
    name: Name
    parameters: tuple[Name, ...]
    number: int  # of the side that gives its value
    side: Side

    @property
    def needs(self) -> list[Name]:
        return [n for n in (*self.side.values, *self.side.calls) if n not in self.parameters]

    @property
    def key(self) -> str:
        listed = ", ".join(parameter.latex for parameter in self.parameters)
        return self.name.latex + f"({listed})" * bool(listed)


@dataclass(frozen=True)
class Claim:
    first: int
    last: int
    doubt: str


@dataclass(eq=False)
class Role:
    equation: Equation
    sides: list[Side]
    definition: Definition | None = None
    claims: list[Claim] = field(default_factory=list)
    left_out: str | None = None  # why some or all of it is not checked

    @property
    def relations(self) -> list[str]:
        return [relation.text for relation in self.equation.relations]

    @property
    def is_equation(self) -> bool:
        return bool(self.equation.trouble) or not EQUATING.isdisjoint(self.relations)

    @property
    def is_scalar(self) -> bool:
        return all(side.is_scalar for side in self.sides)

    @property
    def used(self) -> list[Side]:
        """The sides that an audit will read."""
        sides = [side for claim in self.claims for side in self.sides[claim.first - 1 : claim.last]]
        return [*sides, self.definition.side] if self.definition else sides

    @property
    def unread(self) -> str | None:
        return next((side.unread for side in self.sides if side.unread), None)


class Roles:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._order = survey, Order(survey.manuscript)
        self.obstacles = Obstacles(survey.manuscript.macros)
        self._defined: dict[Name, dict[Equation, Definition]] = defaultdict(dict)
        self._needs: dict[Name, set[Name]] = defaultdict(set)  # by any of its definitions
        self.symbols: dict[Name, None] = {}  # the free names
        roles = [Role(e, survey.read(e)) for e in survey.manuscript.equations]
        seen: set[Name] = set()
        for role in roles:
            self._find_definition(role, seen)
            if not role.equation.is_inline:
                seen.update(name for side in role.sides for name in side.values)
        self._drop_unfounded(roles)
        needed: set[Equation] = set()
        for role in roles:
            if not role.equation.is_inline:
                self._find_claims(role)
                needed |= self._declare(role)
        self.all = [r for r in roles if not r.equation.is_inline or r.equation in needed]

    def _find_definition(self, role: Role, seen: set[Name]) -> None:
        equation, sides, relations = role.equation, role.sides, role.relations
        if not relations or not role.is_scalar or equation.implied:
            return
        backwards = relations[-1] == "≕" or (relations[-1] in NAMING and not _head(sides[0]))
        if not (head := _head(sides[-1 if backwards else 0])):
            return
        numbers = [len(sides) - 1] if backwards else range(2, len(sides) + 1)
        explicit = relations[-1 if backwards else 0] in NAMING
        for number in numbers:
            if relations[number - 1 if backwards else number - 2] not in {"=", *NAMING}:
                return
            definition = Definition(*head, number, sides[number - 1])
            if self.obstacles.of(definition.side) is None and (
                number == 1 or sides[number - 1] != sides[0]
            ):
                break
        else:
            return
        if self._is_defining(definition, equation, explicit, seen) and self.obstacles.admits(
            definition.side, sides[-1 if backwards else 0]
        ):
            role.definition = self._defined[definition.name][equation] = definition
            self._needs[definition.name].update(definition.needs)

    def _is_defining(
        self, definition: Definition, equation: Equation, explicit: bool, seen: set[Name]
    ) -> bool:
        """A solution or a special case must not pass for one: it would stand in every claim."""
        name, side, lead = definition.name, definition.side, equation.lead
        needs = self._closure(definition.needs)
        if name in needs:
            return False
        if explicit:
            return True
        last_words = " ".join(lead.split()[-8:])
        announced = DEFINING.search(last_words) or equation.explains
        is_value = side.lone or not (side.values or side.calls or side.built_in)
        if (
            is_value
            or SOLVING.search(last_words)
            or (CONDITIONAL.search(last_words) and name in seen)
        ):
            return False
        if equation.is_inline:
            return bool(announced) and not CONDITIONAL.search(lead) and name not in self._defined
        if announced:
            return True
        if name in self._defined:  # with no new names, it says the same thing another way
            return not needs <= self._closure([name])
        return name not in seen or bool(definition.parameters)

    def _drop_unfounded(self, roles: list[Role]) -> None:
        """Those that call a function which no definition gives."""
        while unfounded := [
            r for r in roles if r.definition and self._unknown(r.definition.side, r)
        ]:
            for role in unfounded:
                assert role.definition
                del self._defined[role.definition.name][role.equation]
                role.definition = None

    def _unknown(self, side: Side, role: Role) -> str | None:
        for node in side.tree.walk() if side.tree else ():
            if node.name in side.calls:
                definition = self._meant(node.name, role.equation)
                if not definition or len(definition.parameters) != len(node.args):
                    return f"it rests on the unknown function {node.name}"
        return None

    def _meant(self, name: Name, at: Equation) -> Definition | None:
        versions = self._defined.get(name, {})
        equation = self._order.in_force(list(versions), at)
        return versions[equation] if equation else None

    def _find_claims(self, role: Role) -> None:
        if not role.is_equation or not role.is_scalar or role.equation.trouble:
            role.left_out = role.equation.trouble or (
                "it holds vectors or matrices"
                if role.is_equation
                else "it is no equation or inequality"
            )
            return
        sides, definition = role.sides, role.definition
        reasons = [self.obstacles.of(side) or self._unknown(side, role) for side in sides]
        if definition:  # the name only repeats its value
            reasons[0 if definition.number > 1 else -1] = ""
        links = [
            reasons[i] is None
            and reasons[i + 1] is None
            and _is_checked(relation, sides[i : i + 2])
            for i, relation in enumerate(role.relations)
        ]
        for is_checked, group in groupby(range(len(links)), links.__getitem__):
            run = list(group)
            if is_checked:
                self._add_claim(role, run[0] + 1, run[-1] + 2)
        if reason := role.unread or next(filter(None, reasons), None):
            role.left_out = reason
        elif not (definition or role.claims or role.left_out):
            role.left_out = (
                "an approximation with no stated accuracy"
                if {"≈", "≃"} & set(role.relations)
                else "it names a quantity"
            )

    def _add_claim(self, role: Role, first: int, last: int) -> None:
        sides, equation = role.sides[first - 1 : last], role.equation
        free = [set(self._reached(side, equation)[0]) for side in sides]
        defined = [bool(side.lone and self._meant(side.lone, equation)) for side in sides]
        links = role.relations[first - 1 : last - 1]
        if reason := is_no_claim(equation, sides, links, free, defined):
            if first + 1 < last:  # the rest of the chain may still be one
                self._add_claim(role, first + 1, last)
            role.left_out = reason
        elif not self.obstacles.admits(*sides):
            role.left_out = "it uses a name in another sense than an earlier equation"
        else:
            role.claims.append(Claim(first, last, doubt(equation, sides, links, free, defined)))

    def _declare(self, role: Role) -> set[Equation]:
        """Note the free names that it needs, and give the definitions that it needs."""
        sides = role.used
        for condition in role.equation.conditions if role.claims else ():
            with suppress(ReadError):
                side = self._survey.values_in(", ".join(relations(condition)))
                sides += [side] * self.obstacles.admits(side)
        needed: set[Equation] = set()
        for side in sides:
            free, definitions = self._reached(side, role.equation)
            self.symbols |= dict.fromkeys(filter(self.obstacles.is_value, free))
            needed |= definitions
        return needed

    def _reached(self, side: Side, at: Equation) -> tuple[list[Name], set[Equation]]:
        """The free names and the definitions that a side comes down to."""
        free, used, names = [], set(), [*side.values, *side.calls]
        for name in names:
            versions = self._defined.get(name, {})
            if (equation := self._order.in_force(list(versions), at)) is None:
                free.append(name)
            else:
                used.add(equation)
                names += (need for need in versions[equation].needs if need not in names)
        return free, used

    def _closure(self, names: list[Name]) -> set[Name]:
        found = list(names)
        for name in found:
            found += self._needs.get(name, set()).difference(found)
        return set(found)


def _head(side: Side) -> tuple[Name, tuple[Name, ...]] | None:
    """The name and parameters of R, or of f(x, y)."""
    tree = side.tree
    if tree and tree.kind == "name" and tree.name in side.values:
        return tree.name, ()
    if tree and tree.kind == "call" and tree.name in side.calls and tree.name.base not in _RANDOM:
        parameters = tuple(argument.name for argument in tree.args if argument.kind == "name")
        if len(set(parameters)) == len(tree.args):
            return tree.name, parameters
    return None


def _is_checked(relation: str, sides: list[Side]) -> bool:
    return relation in CHECKED or (
        relation in "≈≃" and any("." in side.latex and not side.values for side in sides)
    )
