"""What an audit says of one claim."""

from dataclasses import dataclass, field

from sympy import Expr, Symbol

from kolmosym.paper.schema import Verdict

HOLDS = ("proved", "supported")


@dataclass(frozen=True)
class Formula:
    latex: str
    text: str  # for a terminal
    typeset: str | None = None  # LaTeX made from what the reader understood, and so safe to set


@dataclass(frozen=True)
class Change:
    """A stretch of the printed LaTeX, and the stretch of the repair that takes its place."""

    printed: tuple[int, int]
    mended: tuple[int, int]


@dataclass(frozen=True)
class Difference:
    """One term of an expansion, with its derived and its printed coefficient."""

    term: Formula
    derived: Formula
    printed: Formula


@dataclass(frozen=True)
class Counterexample:
    point: dict[str, str]  # exact values, by declared name
    left: str
    right: str
    path: dict[str, str] | None = None  # where a limit depends on how it is approached
    sides: tuple[Expr, Expr] | None = field(default=None, repr=False)  # with limits taken
    values: dict[Symbol, Expr] = field(default_factory=dict, repr=False)  # of the names in them
    text: str = ""  # the point and the path, for a terminal


@dataclass(frozen=True)
class Finding:
    label: str
    place: str
    verdict: Verdict
    claim: Formula
    expected: Verdict | None = None
    about: str | None = None
    main: bool = False
    raw: str | None = None
    assumed: list[str] = field(default_factory=list)
    reason: str | None = None
    link: int | None = None
    failing: Formula | None = None  # that link alone
    counterexample: Counterexample | None = None
    derived: Formula | None = None  # its left side, or its error, from the definitions
    terms: list[Difference] = field(default_factory=list)
    glyphs: dict[str, str] = field(default_factory=dict)  # the lost ones, as best filled in
    correction: Formula | None = None  # proved: the recorded one, or a repair that was found
    changes: list[Change] = field(default_factory=list)
    correction_assumes: list[str] = field(default_factory=list)
    correction_trouble: str | None = None
    note: str | None = None
    excluded: list[str] = field(default_factory=list)
    caused_by: list[str] = field(default_factory=list)

    @property
    def as_read(self) -> bool:
        return self.raw is not None

    @property
    def repair(self) -> str | None:
        return self.correction.latex if self.correction else None

    @property
    def holds(self) -> bool:
        return self.verdict in HOLDS

    @property
    def as_expected(self) -> bool:
        recorded = self.verdict == self.expected if self.expected else self.holds
        return recorded and self.correction_trouble is None
