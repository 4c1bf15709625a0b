"""Tell a manuscript's claims from its definitions, and both from what cannot be checked."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.names import Name
from kolmosym.paper.manuscript.conditions import relations
from kolmosym.paper.manuscript.definitions import NAMING, Definition, Definitions
from kolmosym.paper.manuscript.doubts import Chain, doubt, is_no_claim
from kolmosym.paper.manuscript.equations import Equation
from kolmosym.paper.manuscript.obstacles import Obstacles
from kolmosym.paper.manuscript.regime import suggest_regime
from kolmosym.paper.manuscript.shapes import is_capital
from kolmosym.paper.manuscript.survey import Side, Survey

CHECKED = {"=", "<", ">", "≤", "≥", "≠"}
APPROXIMATE = {"≈", "≃"}
EQUATING = CHECKED | NAMING | APPROXIMATE
MOST_TIES = 30
OF_ARRAYS = "it holds vectors or matrices"


@dataclass(frozen=True)
class Claim:
    first: int
    last: int
    doubt: str
    tie: "Role | None"  # an equation such as q = 1 - p, on which it may rest


@dataclass(eq=False)
class Role:
    equation: Equation
    sides: list[Side]
    definition: Definition | None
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
    def unread(self) -> str | None:
        return next((side.unread for side in self.sides if side.unread), None)


class Roles:
    def __init__(self, survey: Survey) -> None:
        manuscript, regime = survey.manuscript, suggest_regime(survey)
        self._survey = survey
        self._obstacles = obstacles = Obstacles(manuscript.macros, regime)
        sides = {equation: survey.read(equation) for equation in manuscript.equations}
        displayed = (side for e, own in sides.items() if not e.is_inline for side in own)
        is_used = any(obstacles.needs_regime(s) and not obstacles.of(s) for s in displayed)
        self.regime = regime if is_used else None
        self.symbols = dict.fromkeys(regime.ranges if is_used else ())  # the free names
        self.claimed = set(self.symbols)  # those that a claim rests on
        obstacles.admits(Side("", values=tuple(self.symbols)))
        self._definitions = Definitions(manuscript, sides, obstacles, reserved=self.symbols)
        roles = [Role(e, own, self._definitions.at.get(e)) for e, own in sides.items()]
        needed: set[Equation] = set()
        self._valued: list[Role] = []  # so far; each gives a name a value, and is no definition
        for role in roles:
            if not role.equation.is_inline:
                role.left_out = self._find_claims(role)
                needed |= self._declare(role)
            is_valued = role.sides[0].lone and role.relations[:1] == ["="]
            if is_valued and not role.definition and role.is_scalar:
                self._valued.append(role)
        self.all = [r for r in roles if not r.equation.is_inline or r.equation in needed]

    def _find_claims(self, role: Role) -> str | None:
        """Each run of the chain that can be checked is one. Gives why the rest is left out."""
        if role.equation.trouble:
            return role.equation.trouble
        if not role.is_equation:
            return "it is no equation or inequality"
        sides, equation, links = role.sides, role.equation, role.relations
        # Beside a vector or a matrix, any capital may be a matrix too.
        reasons = [
            OF_ARRAYS
            if not side.is_scalar or (not role.is_scalar and any(map(is_capital, side.values)))
            else self._definitions.unknown(side, equation) or self._obstacles.of(side)
            for side in sides
        ]
        for index, relation in enumerate(links, 1):
            if relation not in EQUATING:
                reasons[index] = "a draft checks no convergence, order or law"
        if role.definition:  # the name only repeats its value
            reasons[0 if role.definition.head is sides[0] else -1] = ""
        usable = [
            reasons[i : i + 2] == [None, None] and _is_checked(relation, sides[i : i + 2])
            for i, relation in enumerate(links)
        ]
        for is_usable, group in groupby(range(len(links)), usable.__getitem__):
            if is_usable and (run := list(group)):
                reasons.append(self._add_claim(role, run[0] + 1, run[-1] + 2))
        if any(r in APPROXIMATE and not ok for r, ok in zip(links, usable, strict=True)):
            reasons.append("an approximation with no stated accuracy")
        if not (role.definition or role.claims):
            reasons.append("it names a quantity")
        return (role.unread if role.is_scalar else OF_ARRAYS) or next(filter(None, reasons), None)

    def _add_claim(self, role: Role, first: int, last: int) -> str | None:
        sides, equation = role.sides[first - 1 : last], role.equation
        lone = sides[0].lone
        definition = lone and self._definitions.meant(lone, equation)
        chain = Chain(
            equation,
            sides,
            role.relations[first - 1 : last - 1],
            free=[self._free(side, equation) for side in sides],
            starts_defined=bool(definition),
        )
        reason = is_no_claim(chain)
        # A first link that is in doubt must not hide a slip in the rest of the chain.
        is_far = definition and definition.passage.section != equation.passage.section
        if first + 1 < last and (reason or is_far):
            reason = reason or self._add_claim(role, first, first + 1)
            self._add_claim(role, first + 1, last)
            return reason
        if reason:
            return reason
        if not self._obstacles.admits(*sides):
            return "it uses a name in another sense than an earlier equation"
        tie = self._tie(chain)
        role.claims.append(Claim(first, last, doubt(chain, tie.equation if tie else None), tie))
        return None

    def _tie(self, chain: Chain) -> Role | None:
        """The last equation before it that ties one of its names to others of them."""
        names = set().union(*chain.free)
        if all(free == names for free in chain.free):
            return None
        for role in reversed(self._valued[-MOST_TIES:]):
            name, value = role.sides[:2]
            others = self._free(value, chain.equation)
            if name.lone in names - others and others and others <= names and not value.calls:
                return role
        return None

    def _free(self, side: Side, at: Equation) -> set[Name]:
        moving = self.regime.ranges if self.regime and self._obstacles.needs_regime(side) else ()
        return {*self._definitions.reached(side.names, at)[0], *moving}

    def _declare(self, role: Role) -> set[Equation]:
        """Note the free names that it needs, and give the definitions that it needs."""
        sides = [side for claim in role.claims for side in role.sides[claim.first - 1 : claim.last]]
        for condition in role.equation.conditions if role.claims else ():
            with suppress(ReadError):
                side = self._survey.values_in(", ".join(relations(condition)))
                sides += [side] * self._obstacles.admits(side)
        names = [name for side in sides for name in side.names]
        self.claimed.update(self._definitions.reached(names, role.equation)[0])
        names += role.definition.side.names if role.definition else ()
        free, needed = self._definitions.reached(dict.fromkeys(names), role.equation)
        self.symbols |= dict.fromkeys(filter(self._obstacles.is_value, free))
        return needed


def _is_checked(relation: str, sides: list[Side]) -> bool:
    is_rounded = any(side.has_decimals and not side.values for side in sides)
    return relation in CHECKED or (relation in APPROXIMATE and is_rounded)
