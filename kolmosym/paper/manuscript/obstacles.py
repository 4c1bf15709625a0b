"""What keeps a side that was read from being checked."""

from collections.abc import Mapping
from pathlib import Path

from kolmosym.algebra.errors import Undecided
from kolmosym.errors import KolmosymError
from kolmosym.paper import schema
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.macros import Macro
from kolmosym.paper.latex.names import Name
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.manuscript.regime import SuggestedRegime
from kolmosym.paper.manuscript.survey import Side
from kolmosym.paper.reading import Bindings
from kolmosym.paper.scope import Scope
from kolmosym.paper.setting import Setting
from kolmosym.paper.source import Source
from kolmosym.paper.vocabulary import is_order

_PLAIN = {"number", "name", "group", "sum", "negate", "product", "fraction", "power", "root"}


class Obstacles:
    def __init__(self, macros: Mapping[str, Macro], regime: SuggestedRegime) -> None:
        self._empty, self._regime = Scope(macros=macros), regime
        self._written: dict[Name, bool] = {}
        self._found: dict[Side, str | None] = {}
        self._senses: dict[Name, str] = {}

    def of(self, side: Side) -> str | None:
        if side.tree is None:
            return side.unread
        if side not in self._found:
            hidden = next(filter(None, map(self._hidden_dependence, side.tree.walk())), None)
            self._found[side] = hidden or self._on_trial(side, side.tree)
        return self._found[side]

    def admits(self, *sides: Side) -> bool:
        """A name has one sense in a derivation file: the first sides to be admitted settle it."""
        uses = [
            (name, sense)
            for side in sides
            for sense, names in (("value", side.values), ("call", side.calls), ("", side.built_in))
            for name in names
        ]
        senses = dict(uses)
        agrees = all(self._senses.get(name, senses[name]) == sense for name, sense in uses)
        self._senses |= senses if agrees else {}
        return agrees

    def is_value(self, name: Name) -> bool:
        return self._senses.get(name) == "value"

    def needs_regime(self, side: Side) -> bool:
        return any(is_order(n) or self._is_in_regime(n) for n in side.nodes("call", "limit"))

    def _is_in_regime(self, node: Node) -> bool:
        """z → 0 has nothing to do with it."""
        if node.kind != "limit" or not self._regime.table.limits:
            return False
        moving = {part.name for tends in node.args[1:] for part in tends.args[0].walk()}
        return not moving or not moving.isdisjoint(self._regime.ranges)

    def _hidden_dependence(self, node: Node) -> str | None:
        """A name that varies with an index or a variable would be taken for a constant."""
        moving = self._regime.ranges
        if node.kind == "unspecified" and node.name.base == "^":  # F⁻¹ is not the F that is known
            return node.text
        if node.kind == "either":
            return f"the power may be of the expectation or within it; {node.text}"
        if is_order(node) and not any(part.name in moving for part in node.walk()):
            return f"{node.name}(…) needs a [regime] that says which name grows"
        if node.kind == "integral":
            names = [part.name for part in node.args[0].walk() if part.kind == "name"]
            if names and node.name not in names:
                return f"nothing says how {names[0]} depends on {node.name}"
        variables = [node.name] if node.kind in ("repeat", "integral") else []
        variables += [part.name for part in node.args[1:]] if node.kind == "derivative" else []
        if node.kind == "limit":
            variables = [part.name for tends in node.args[1:] for part in tends.args[0].walk()]
            variables = variables or [self._regime.grows]
        letters = [variable.base for variable in variables if variable == variable.stem]
        for part in node.args[0].walk() if letters else ():
            if any(map(part.name.is_indexed_by, letters)) and not (
                node.kind == "limit" and part.name in moving
            ):
                return f"it rests on the unknown sequence {part.name}"
        return None

    def _unwritable(self, name: Name) -> str | None:
        if name not in self._written:
            try:
                self._written[name] = self._empty.name(name.latex) == name
            except ReadError:
                self._written[name] = False
        return None if self._written[name] else f"{name} cannot be declared as a name"

    def _on_trial(self, side: Side, tree: Node) -> str | None:
        """Read it as an audit would, with a stand-in for each function of the author's."""
        if not side.calls and all(node.kind in _PLAIN for node in tree.walk()):
            return next(filter(None, map(self._unwritable, side.values)), None)
        counts = {node.name: len(node.args) for node in tree.walk() if node.name in side.calls}
        regime = self._regime if self.needs_regime(side) else None
        ranges = dict.fromkeys(side.values, "real") | dict.fromkeys(side.counts, "integer")
        ranges |= regime.ranges if regime else {}
        contents = schema.File(
            symbols={name.latex: text for name, text in ranges.items()},
            define={f"{name.latex}({_stand_ins(count)})": "2" for name, count in counts.items()},
            regime=regime.table if regime else None,
        )
        try:
            scope = self._empty.extended(Source(Path(), "", contents))
            Setting(scope).interpreter((), "").read(scope.parse(side.latex)[0], Bindings())
        except ReadError as error:
            return error.message
        except Undecided as error:  # a derivative needs the definitions, not stand-ins
            return None if side.nodes("derivative") else str(error)
        except KolmosymError as error:
            return str(error).partition(": ")[2].partition("\n")[0]
        return None


def _stand_ins(count: int) -> str:
    return ", ".join(rf"\square_{{{number}}}" for number in range(count))
