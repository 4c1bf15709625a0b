"""The shape of a derivation file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

FORMAT = 1

Verdict = Literal["proved", "refuted", "supported", "undecided", "unread"]
Side = Annotated[int, Meta(ge=1)]  # of a chain: a = b = c has three


class Table(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


class RegimeTable(Table):
    grows: str
    limits: tuple[str, ...] = ()
    name: str = ""  # as it stands under \lim


class GaussianTable(Table):
    dimension: str
    covariance: str = "1"
    given: tuple[str, ...] = ()


class RandomEntry(Table):
    """A Gaussian vector, the average of a sample of them, or a chi-square variable."""

    mean: str | None = None
    average_of: str = "1"
    including: tuple[str, ...] = ()
    chi_square: str | None = None
    noncentrality: str = "0"


class SampleEntry(Table):
    """One elliptical population, and the errors of its sample's mean and covariance."""

    size: str
    mean: str
    covariance: str
    mean_error: str
    covariance_error: str


class PerturbationTable(Table):
    dimension: str
    samples: tuple[SampleEntry, ...]
    kurtosis: str = "0"
    given: tuple[str, ...] = ()
    notation: tuple[str, ...] = ()  # defined names in which results are shown
    grouped_by: tuple[str, ...] = ()  # names whose powers tell the terms of a result apart


class Erratum(Table):
    correction: str | None = None
    assume: tuple[str, ...] = ()
    note: str | None = None


class Formula(Table, kw_only=True):
    latex: str
    assume: tuple[str, ...] = ()
    define: dict[str, str] = field(default_factory=dict)
    indices: dict[str, tuple[int, ...]] = field(default_factory=dict)
    about: str | None = None


class ClaimEntry(Formula, kw_only=True):
    latex: str = ""  # or else `equation`
    label: str = ""  # by default, `equation`
    equation: str | None = None  # its key in the manuscript
    from_side: Side = 1
    to_side: Side | None = None
    unconfirmed: str | None = None  # why a counterexample would be only a hint
    main: bool = False
    raw: str | None = None  # the damaged or ambiguous text of which `latex` is a reading
    lost: dict[str, tuple[str, ...]] = field(default_factory=dict)  # what each glyph may have been
    expect: Verdict | None = None
    erratum: Erratum | None = None

    @property
    def expected(self) -> Verdict | None:
        return self.expect or ("refuted" if self.erratum else None)


class FunctionEntry(Formula, kw_only=True):
    name: str
    arguments: tuple[str, ...]
    source: str | None = None  # the equation that it is, or corrects
    within: tuple[str, ...] = ()  # narrows the range of emitted code alone
    new: bool = False  # derived here, and not in the paper


class DefinitionEntry(Table):
    """A name that the manuscript defines."""

    name: str
    equation: str
    side: Side = 2


class Note(Table, kw_only=True):
    place: str = ""
    equation: str | None = None  # in the manuscript, which then gives the place
    text: str


class File(Table):
    format: int = FORMAT
    title: str | None = None
    citation: str | None = None
    extends: str | None = None
    manuscript: str | None = None
    allow: tuple[str, ...] = ()  # other folders that the manuscript may \input from
    macros: str = ""
    assumed: tuple[str, ...] = ()
    symbols: dict[str, str] = field(default_factory=dict)
    indices: dict[str, tuple[int, ...]] = field(default_factory=dict)
    regime: RegimeTable | None = None
    gaussian: GaussianTable | None = None
    perturbation: PerturbationTable | None = None
    random: dict[str, RandomEntry] = field(default_factory=dict)
    define: dict[str, str] = field(default_factory=dict)
    definition: tuple[DefinitionEntry, ...] = ()
    claim: tuple[ClaimEntry, ...] = ()
    function: tuple[FunctionEntry, ...] = ()
    crosscheck: Literal["minimax"] | None = None  # a module of ours that these results make
    remark: tuple[Note, ...] = ()
    unchecked: tuple[Note, ...] = ()
