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
from kolmosym.paper.manuscript.survey import Side
from kolmosym.paper.reading import Bindings
from kolmosym.paper.scope import Scope
from kolmosym.paper.setting import Setting
from kolmosym.paper.source import Source
from kolmosym.paper.vocabulary import FUNCTIONS

GROWS = Name("n")  # the only regime that a draft suggests


class Obstacles:
    def __init__(self, macros: Mapping[str, Macro]) -> None:
        self._macros = macros
        self._found: dict[Side, str | None] = {}
        self._senses: dict[Name, str] = {}

    def of(self, side: Side) -> str | None:
        if side.tree is None:
            return side.unread
        if side not in self._found:
            hidden = next(filter(None, map(_hidden_dependence, side.tree.walk())), None)
            self._found[side] = hidden or self._on_trial(side, side.tree)
        return self._found[side]

    def admits(self, *sides: Side) -> bool:
        """A name has one sense in a derivation file: the first sides to be admitted settle it."""
        senses = {
            name: sense
            for side in sides
            for sense, names in (("value", side.values), ("call", side.calls), ("", side.built_in))
            for name in names
        }
        agrees = all(self._senses.get(name, sense) == sense for name, sense in senses.items())
        self._senses |= senses if agrees else {}
        return agrees

    def is_value(self, name: Name) -> bool:
        return self._senses.get(name) == "value"

    def _on_trial(self, side: Side, tree: Node) -> str | None:
        """Read it as an audit would, with a stand-in for each function of the author's."""
        if tree.kind in ("name", "number"):
            return None
        counts = {node.name: len(node.args) for node in tree.walk() if node.name in side.calls}
        contents = schema.File(
            symbols={name.latex: "real" for name in side.values},
            define={f"{name.latex}({_stand_ins(count)})": "2" for name, count in counts.items()},
            regime=schema.RegimeTable(GROWS.latex) if has_order(side) else None,
        )
        try:
            scope = Scope(macros=self._macros).extended(Source(Path(), "", contents))
            Setting(scope).interpreter((), "").read(scope.parse(side.latex)[0], Bindings())
        except ReadError as error:
            return error.message
        except Undecided as error:
            return str(error)
        except KolmosymError as error:
            return str(error).partition(": ")[2].partition("\n")[0]
        return None


def _stand_ins(count: int) -> str:
    return ", ".join(rf"\square_{{{number}}}" for number in range(count))


def has_order(side: Side) -> bool:
    return any(FUNCTIONS.get(name) in ("O", "o") for name in side.built_in)


def _hidden_dependence(node: Node) -> str | None:
    """A name that varies with an index or a variable would be taken for a constant."""
    inside = [part for argument in node.args for part in argument.walk()]
    if node.kind == "call" and FUNCTIONS.get(node.name) in ("O", "o"):
        if not any(part.name == GROWS for part in inside):
            return f"{node.name}(…) needs a [regime] that says which name grows"
    variables = [node.name] if node.kind == "repeat" else []
    if node.kind == "limit":
        variables = [part.name for tends in node.args[1:] for part in tends.args[0].walk()]
    for variable in variables:
        for part in node.args[0].walk():
            if variable.base and part.name.mentions([variable.base]):
                return f"it rests on the unknown sequence {part.name}"
    return None
