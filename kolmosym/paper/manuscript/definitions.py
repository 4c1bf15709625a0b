"""Which equations define a name, and what a formula comes down to through them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import takewhile

from kolmosym.paper.latex.names import Name
from kolmosym.paper.manuscript.document import Manuscript
from kolmosym.paper.manuscript.equations import Equation
from kolmosym.paper.manuscript.obstacles import Obstacles
from kolmosym.paper.manuscript.prose import CONDITIONAL, DEFINING, SOLVING
from kolmosym.paper.manuscript.survey import Side

NAMING = {"≔", "≕", "≡", r"\equiv"}
_OPERATORS = {"E", "P", "Pr", "Var", "var", "Cov", "cov"}  # E_θ(X) = θ defines no function


@dataclass(frozen=True)
class Definition:
    name: Name
    parameters: tuple[Name, ...]
    number: int  # of the side that gives its value
    side: Side
    head: Side  # the one that names it

    @property
    def needs(self) -> list[Name]:
        return [name for name in self.side.names if name not in self.parameters]

    @property
    def key(self) -> str:
        listed = ", ".join(parameter.latex for parameter in self.parameters)
        return self.name.latex + f"({listed})" * bool(listed)


class Definitions:
    def __init__(
        self,
        manuscript: Manuscript,
        sides: Mapping[Equation, list[Side]],
        obstacles: Obstacles,
        reserved: Iterable[Name],
    ) -> None:
        self._manuscript, self._obstacles, self._reserved = manuscript, obstacles, set(reserved)
        self.at: dict[Equation, Definition] = {}
        self._places: dict[Name, list[Equation]] = defaultdict(list)
        self._needs: dict[Name, set[Name]] = defaultdict(set)  # by any of its definitions
        self._seen: set[Name] = set()
        for equation, own in sides.items():
            self._consider(equation, own)
            if not equation.is_inline:
                self._seen.update(name for side in own for name in side.values)
        while unfounded := [e for e, found in self.at.items() if self.unknown(found.side, e)]:
            for equation in unfounded:
                self._places[self.at.pop(equation).name].remove(equation)

    def meant(self, name: Name, at: Equation) -> Equation | None:
        return self._manuscript.in_force(self._places.get(name, []), at)

    def reached(self, names: Iterable[Name], at: Equation) -> tuple[list[Name], set[Equation]]:
        """The free names and the definitions that these names come down to."""
        free, used, found = [], set(), list(names)
        known = set(found)
        for name in found:
            if equation := self.meant(name, at):
                used.add(equation)
                found += (need for need in self.at[equation].needs if need not in known)
                known.update(self.at[equation].needs)
            else:
                free.append(name)
        return free, used

    def unknown(self, side: Side, at: Equation) -> str | None:
        """What the side needs a definition of, and has none."""
        for node in side.nodes("derivative"):
            body, variable = node.args[0], node.args[1].name
            if variable not in self.reached((part.name for part in body.walk()), at)[0]:
                return f"nothing says how what it differentiates depends on {variable}"
        for node in side.nodes("name", "call"):
            if node.name in side.calls:
                equation = self.meant(node.name, at)
                if not equation or len(self.at[equation].parameters) != len(node.args):
                    return f"it rests on the unknown function {node.name}"
        return None

    def _consider(self, equation: Equation, sides: list[Side]) -> None:
        relations = [relation.text for relation in equation.relations]
        if not relations or equation.implied or not all(side.is_scalar for side in sides):
            return
        backwards = relations[-1] == "≕" or (relations[-1] in NAMING and not _head(sides[0]))
        named = sides[-1 if backwards else 0]
        if not (head := _head(named)):
            return
        links = [(len(sides) - 1, relations[-1])] if backwards else list(enumerate(relations, 2))
        equal = takewhile(lambda link: link[1] in {"=", *NAMING}, links)
        options = (Definition(*head, number, sides[number - 1], named) for number, _ in equal)
        usable = [option for option in options if self._obstacles.of(option.side) is None]
        # In c(θ) = 1/p = 1 + e^θ, only the last side says how c varies.
        found = max(usable, key=lambda d: len({*d.parameters} & {*d.side.names}), default=None)
        if (
            found
            and self._defines(found, equation, explicit=links[0][1] in NAMING)
            and self._obstacles.admits(found.side, named)
        ):
            self.at[equation] = found
            self._places[found.name].append(equation)
            self._needs[found.name].update(found.needs)

    def _defines(self, found: Definition, equation: Equation, explicit: bool) -> bool:
        """A solution or a special case must not pass for one: it would stand in every claim."""
        name, side, needs = found.name, found.side, self._closure(found.needs)
        if name in needs or name in self._reserved:
            return False
        if found.parameters and not explicit and {*found.parameters}.isdisjoint(side.names):
            return False  # L(H₁) = c is one value of L
        if explicit or self._starts_anew(name, needs, equation):
            return True
        words = " ".join(equation.lead.split()[-8:])
        is_value = side.lone in found.needs or not (side.names or side.built_in)
        if is_value or SOLVING.search(words) or (CONDITIONAL.search(words) and name in self._seen):
            return False
        announced = bool(DEFINING.search(words)) or equation.explains
        if equation.is_inline:
            return announced and not CONDITIONAL.search(equation.lead) and name not in self._places
        if name in self._places:  # with no new names, it says the same thing another way
            return announced or not needs - self._places.keys() <= self._closure([name])
        return announced or name not in self._seen or bool(found.parameters)

    def _starts_anew(self, name: Name, needs: set[Name], equation: Equation) -> bool:
        """Under a new heading, with a name that is used for one thing after another."""
        *earlier, last = self._places.get(name) or [equation]
        if equation.is_inline or last.passage.section == equation.passage.section:
            return False
        changed = needs ^ self._closure(self.at[last].needs)
        return bool(earlier or (needs and changed - self._places.keys()))

    def _closure(self, names: list[Name]) -> set[Name]:
        found, waiting = set(names), list(names)
        while waiting:
            new = self._needs.get(waiting.pop(), set()) - found
            found |= new
            waiting += new
        return found


def _head(side: Side) -> tuple[Name, tuple[Name, ...]] | None:
    """The name and parameters of R, or of f(x, y)."""
    tree = side.tree
    if not tree or "+" in side.latex[: tree.start]:  # the rest of a sum from an earlier display
        return None
    if side.lone in side.values:
        return side.values[0], ()
    if tree.kind == "call" and tree.name in side.calls:
        parameters = tuple(argument.name for argument in tree.args if argument.kind == "name")
        if len(set(parameters)) == len(tree.args) and tree.name.base not in _OPERATORS:
            return tree.name, parameters
    return None
