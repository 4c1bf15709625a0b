"""What a report is made of, in any medium. Every string in it is plain text, never markup."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from kolmosym.report.maths.atoms import Row, read
from kolmosym.report.maths.marking import Span, marked, marked_spans

Tone = Literal["good", "bad", "doubtful", "plain"]


@dataclass(frozen=True)
class Math:
    """One formula as text and as atoms. In `spans` and marked atoms it differs from another."""

    text: str
    atoms: Row | None
    spans: list[Span] = field(default_factory=list)
    tone: Tone = "plain"  # of the marks

    @classmethod
    def of(cls, text: str, latex: str) -> "Math":
        return cls(text, read(latex))

    def against(self, right: "Math") -> tuple["Math", "Math"]:
        """This and its correction, each with the change marked."""
        old, new = marked(self.atoms, right.atoms) if self.atoms and right.atoms else (None, None)
        gone, come = marked_spans(self.text, right.text)
        return Math(self.text, old, gone, "bad"), Math(right.text, new, come, "good")


@dataclass(frozen=True)
class Words:
    text: str


@dataclass(frozen=True)
class Verbatim:
    """Text whose every character counts. A `program` must also keep its lines whole."""

    text: str
    program: bool = False


@dataclass(frozen=True)
class Item:
    label: str
    text: str
    status: str = ""
    tone: Tone = "plain"


@dataclass(frozen=True)
class Listing:
    items: list[Item]


@dataclass(frozen=True)
class Fields:
    """Blocks, each beside its name. One without a name goes on from the one before."""

    rows: list[tuple[str, "Block"]]


@dataclass(frozen=True)
class Entry:
    """A claim, or a derived result."""

    BEFORE_CONSEQUENCES: ClassVar[str] = "Caused by it:"

    label: str
    about: str
    fields: Fields
    tone: Tone = "plain"
    consequences: list["Entry"] = field(default_factory=list)
    status: str = ""


Block = Math | Words | Verbatim | Listing | Fields | Entry


@dataclass(frozen=True)
class Section:
    title: str
    blocks: list[Block]


@dataclass(frozen=True)
class Outline:
    BEFORE_TITLE: ClassVar[str] = "An audit of the mathematics in"

    title: str
    citation: str
    headline: str
    tone: Tone
    tally: str
    main: Listing
    sections: list[Section]
