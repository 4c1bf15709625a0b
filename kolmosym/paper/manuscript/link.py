"""Fill in a derivation file from the manuscript that it points at, as that reads now."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from msgspec import structs

from kolmosym.errors import KolmosymError
from kolmosym.paper import schema
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.layout import tokenize
from kolmosym.paper.latex.macros import Macro
from kolmosym.paper.latex.names import Name
from kolmosym.paper.manuscript.document import Manuscript
from kolmosym.paper.manuscript.equations import Equation, Excerpt
from kolmosym.paper.manuscript.notes import unchecked
from kolmosym.paper.scope import Scope, at
from kolmosym.paper.source import Source

_MARKS = {*"{}()[],;|^_", r"\{", r"\}", r"\mid"}


@dataclass(frozen=True)
class Origin:
    excerpt: Excerpt | None = None
    conditions: tuple[str, ...] = ()
    trouble: str | None = None


@dataclass(frozen=True)
class Linked:
    source: Source
    macros: Mapping[str, Macro] = field(default_factory=dict)
    origins: Mapping[int, Origin] = field(default_factory=dict)  # by the claim's index


def link(source: Source) -> Linked:
    file = source.contents
    pointers: list[schema.DefinitionEntry | schema.ClaimEntry | schema.Note]
    pointers = [*file.definition, *file.claim, *file.unchecked]
    keys = [entry.equation for entry in pointers if entry.equation is not None]
    if file.manuscript is None:
        if keys:
            raise KolmosymError(
                f"{source.path}: `equation` points into a manuscript; name it at the top of the "
                "file, as in manuscript = 'paper.tex'"
            )
        return Linked(source)
    path, *allowed = (source.path.parent / name for name in (file.manuscript, *file.allow))
    if not os.path.isfile(path):  # noqa: PTH113
        raise KolmosymError(f"{source.place('manuscript')}: the manuscript {path} is not found")
    manuscript = Manuscript(path, allowed)
    found = manuscript.find(keys)
    definitions = _Definitions(source, manuscript, found)
    claims, origins = list(file.claim), {}
    for index, claim in enumerate(claims):
        if claim.equation is not None:
            equation = found[claim.equation]
            origins[index] = origin = _origin(claim, equation)
            own = definitions.own_to(equation) if isinstance(equation, Equation) else {}
            claims[index] = structs.replace(
                claim,
                label=claim.label or claim.equation,
                latex=origin.excerpt.latex if origin.excerpt else "",
                define=own | claim.define,
            )
    contents = structs.replace(
        file,
        claim=tuple(claims),
        define=file.define | {key: excerpt.latex for key, excerpt in definitions.shared.items()},
        unchecked=tuple(unchecked(file.unchecked, manuscript, found)),
    )
    places = {key: excerpt.place() for key, excerpt in definitions.shared.items()}
    return Linked(replace(source, contents=contents, defined_at=places), manuscript.macros, origins)


class _Definitions:
    def __init__(
        self, source: Source, manuscript: Manuscript, found: Mapping[str, Equation | ReadError]
    ) -> None:
        self._manuscript = manuscript
        self._versions: dict[str, dict[Equation, tuple[str, Excerpt]]] = defaultdict(dict)
        names = Scope(macros=manuscript.macros)
        for index, entry in enumerate(source.contents.definition):
            with at(source.place("definition", index)):
                if isinstance(equation := found[entry.equation], ReadError):
                    raise equation
                if entry.name in source.contents.define:
                    raise ReadError(f"{entry.name} is in [define] too; keep one of them")
                excerpt = _defining_side(entry, equation, manuscript.macros)
                name = names.name(re.sub(r"(?<![\^_{])\(.*\)\s*$", "", entry.name))
                self._versions[name.latex][equation] = entry.name, excerpt
        # A name in [symbols] is free until the manuscript defines it.
        free = {name.latex for name in _declared(source, manuscript)}
        firsts = {name: next(iter(versions.values())) for name, versions in self._versions.items()}
        self.shared = dict(first for name, first in firsts.items() if name not in free)

    def own_to(self, claim: Equation) -> dict[str, str]:
        own = {}
        for versions in self._versions.values():
            if equation := self._manuscript.in_force(versions, claim):
                key, excerpt = versions[equation]
                if self.shared.get(key) != excerpt:
                    own[key] = excerpt.latex
        return own


def _declared(source: Source, manuscript: Manuscript) -> Iterable[Name]:
    file = source.contents
    symbols = schema.File(symbols=file.symbols, indices=file.indices, macros=file.macros)
    return Scope(macros=manuscript.macros).extended(replace(source, contents=symbols)).meanings


def _defining_side(
    entry: schema.DefinitionEntry, equation: Equation, macros: Mapping[str, Macro]
) -> Excerpt:
    def letters(latex: str) -> list[str]:
        return sorted("".join(t.text for t in tokenize(latex, macros) if t.text not in _MARKS))

    if equation.trouble:
        raise ReadError(equation.trouble)
    ends = {1, equation.side_count} - {entry.side}  # R = …, or … =: R
    named = (letters(equation.sides(end, end).latex) for end in ends)
    if entry.side > equation.side_count or letters(entry.name) not in named:
        raise ReadError(f"the equation at {equation.place} no longer defines {entry.name}")
    return equation.sides(entry.side, entry.side)


def _origin(claim: schema.ClaimEntry, equation: Equation | ReadError) -> Origin:
    if isinstance(equation, ReadError):
        return Origin(trouble=equation.message)
    last = claim.to_side or equation.side_count
    if equation.trouble:
        return Origin(equation.sides(), trouble=equation.trouble)
    if not claim.from_side < last <= equation.side_count:
        trouble = f"it has {equation.side_count} side{'s' * (equation.side_count > 1)}"
        return Origin(
            equation.sides(),
            trouble=f"{trouble}, and the claim needs side {max(last, claim.from_side + 1)}",
        )
    return Origin(equation.sides(claim.from_side, last), tuple(equation.conditions))
