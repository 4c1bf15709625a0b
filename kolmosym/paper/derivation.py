"""A whole derivation: one file, or a folder of them, with each claim in the setting of its file."""

import os
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from kolmosym.algebra.budget import OutOfTime, time_limit
from kolmosym.errors import KolmosymError
from kolmosym.paper import schema
from kolmosym.paper.fault import NO_FAULT, Fault
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.manuscript.conditions import assumptions
from kolmosym.paper.manuscript.link import Linked, Origin, link
from kolmosym.paper.scope import Scope
from kolmosym.paper.setting import Setting
from kolmosym.paper.source import read_source
from kolmosym.paper.unconfirmed import suggested_names, why_unconfirmed

SECONDS_FOR_RANGES = 20

PaperName = str | os.PathLike[str]
Entry = TypeVar("Entry", bound=schema.Formula)


@dataclass(frozen=True, eq=False)
class Placed(Generic[Entry]):
    """A claim or a function, where it stands."""

    entry: Entry
    place: str
    setting: Setting
    origin: Origin | None = None  # if the formula is a manuscript's

    def interpreter(self, *assume: str, fault: Fault = NO_FAULT) -> Interpreter:
        if self.origin and self.origin.trouble:
            raise ReadError(self.origin.trouble)
        setting = (
            self._own_setting if fault is NO_FAULT else Setting(self._own_setting.scope, fault)
        )
        return setting.interpreter(self.entry.assume + assume, self.place)

    @property
    def unconfirmed(self) -> str | None:
        """Why a counterexample to this claim is not to be trusted yet."""
        return why_unconfirmed(self.entry, self._own_setting.scope)

    def place_at(self, offset: int) -> str:
        """The file and line of one character of the formula."""
        return (
            self.origin.excerpt.place(offset) if self.origin and self.origin.excerpt else self.place
        )

    @cached_property
    def _own_setting(self) -> Setting:
        scope = self.setting.scope.for_formula(self.entry, self.place)
        return self.setting if scope is self.setting.scope else Setting(scope)


Claim = Placed[schema.ClaimEntry]
Function = Placed[schema.FunctionEntry]


@dataclass(frozen=True)
class Paper:
    path: Path
    title: str
    citation: str | None
    assumed: list[str]
    claims: list[Claim]
    functions: list[Function]
    remarks: list[schema.Note]
    unchecked: list[schema.Note]
    crosschecks: list[str]


def bundled() -> dict[str, Path]:
    folder = Path(str(files("kolmosym.derivations")))
    return {
        path.stem: path
        for path in sorted(folder.iterdir())
        if path.is_dir() and path.name[0] != "_"
    }


def load(paper: PaperName) -> Paper:
    """A bundled paper by its name, or a derivation file or folder by its path."""
    papers = bundled()
    path = papers[paper] if isinstance(paper, str) and paper in papers else Path(paper)
    if not os.path.exists(path):  # noqa: PTH110  (Path.exists raises on a name that is too long)
        raise KolmosymError(
            f"{path}: no such file or folder; the bundled papers are {', '.join(papers)}"
        )
    paths = sorted(p for p in path.glob("*.toml") if p.name[0] != ".") if path.is_dir() else [path]
    if not paths:
        raise KolmosymError(f"{path}: the folder holds no .toml file")
    scopes: dict[Path, tuple[Linked, Scope]] = {}
    sources = []
    suggested: dict[str, None] = {}
    claims: list[Claim] = []
    functions: list[Function] = []
    for each in paths:
        linked, scope = _scoped(each, scopes, ())
        source, setting = linked.source, Setting(scope)
        try:
            with time_limit(SECONDS_FOR_RANGES):
                setting.check(own_regime=source.contents.regime is not None)
        except (OutOfTime, RecursionError):
            raise KolmosymError(f"{each}: its ranges or its model are too large to read") from None
        sources.append(source.contents)
        claims += (
            _claim(Placed(e, source.place("claim", i), setting, linked.origins.get(i)))
            for i, e in enumerate(source.contents.claim)
        )
        suggested |= dict.fromkeys(suggested_names(scope))
        functions += (
            Placed(e, source.place("function", i), setting)
            for i, e in enumerate(source.contents.function)
        )
    _refuse_repeats("label", [(claim.entry.label, claim.place) for claim in claims])
    _refuse_repeats(
        "function name", [(function.entry.name, function.place) for function in functions]
    )
    known = [linked.source.contents for linked, _ in scopes.values()]
    assumed = [text for file in known for text in file.assumed]
    if suggested:
        assumed.append(f"The suggested ranges, not yet confirmed, of {', '.join(suggested)}.")
    return Paper(
        path,
        title=next((file.title for file in sources + known if file.title), path.stem),
        citation=next((file.citation for file in sources + known if file.citation), None),
        assumed=assumed,
        claims=claims,
        functions=functions,
        remarks=[note for file in sources for note in file.remark],
        unchecked=[note for file in sources for note in file.unchecked],
        crosschecks=[file.crosscheck for file in sources if file.crosscheck],
    )


def _claim(claim: Claim) -> Claim:
    """One from a manuscript stands there, and assumes the conditions printed beside it."""
    if claim.origin is None or claim.origin.excerpt is None:
        return claim
    entry = claim.entry
    if claim.origin.conditions:
        usable, unusable = assumptions(claim.origin.conditions, claim.interpreter)
        doubt = None
        if unusable and not entry.assume:
            doubt = f"its condition {unusable[0]} is not understood; restate it in `assume`"
        entry = msgspec.structs.replace(
            entry, assume=entry.assume + usable, unconfirmed=entry.unconfirmed or doubt
        )
    return replace(claim, entry=entry, place=claim.place_at(0))


def _scoped(
    path: Path, known: dict[Path, tuple[Linked, Scope]], heirs: tuple[Path, ...]
) -> tuple[Linked, Scope]:
    if path not in known:
        linked, inherited = link(read_source(path)), Scope()
        source = linked.source
        if (name := source.contents.extends) is not None:
            parent = path.parent / name
            if Path(name).name != name or not os.path.isfile(parent):  # noqa: PTH113
                raise KolmosymError(
                    f"{source.place('extends')}: {name} is not a file in the same folder"
                )
            if parent in (path, *heirs):
                raise KolmosymError(
                    f"{source.place('extends')}: the files extend each other in a circle"
                )
            inherited = _scoped(parent, known, (path, *heirs))[1]
        if linked.macros:
            inherited = replace(inherited, macros={**inherited.macros, **linked.macros})
        known[path] = linked, inherited.extended(source)
    return known[path]


def _refuse_repeats(what: str, entries: list[tuple[str, str]]) -> None:
    seen: dict[str, str] = {}
    for name, place in entries:
        if name in seen:
            raise KolmosymError(f"{place}: the {what} {name} is already used at {seen[name]}")
        seen[name] = place
