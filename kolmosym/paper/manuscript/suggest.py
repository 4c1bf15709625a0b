"""A likely range for each name: from the manuscript's own words, or else from custom."""

import re
from collections import defaultdict
from dataclasses import dataclass

from kolmosym.paper.latex.names import Name
from kolmosym.paper.manuscript.conditions import LISTED, MEMBER, bare
from kolmosym.paper.manuscript.passages import Passage
from kolmosym.paper.manuscript.prose import described
from kolmosym.paper.manuscript.roles import Roles
from kolmosym.paper.manuscript.survey import Survey

_BY_NOUN = {
    "non-?negative integer": "integer >= 0",
    "positive integer|natural|sample size|dimension|degrees|^number of": "integer >= 1",
    "integer": "integer",
    "positive|variance|deviation|rate|scale|bandwidth": "> 0",
    "negative|penalty": ">= 0",
    "probabilit|proportion": "(0, 1)",
    "correlation": "(-1, 1)",
}
_BY_CUSTOM = {"n": "integer >= 1", "N": "integer >= 1", r"\sigma": "> 0"}
_NUMBER = r"-?\d+(?:\.\d+)?"
_NAMES = r"[^<>≤≥=+\-/()|]+"
_BOUND = re.compile(rf"({_NAMES})([>≥<≤])({_NUMBER})")
_TYPED = {"≥": ">=", "≤": "<="}
_BETWEEN = re.compile(rf"({_NUMBER})([<≤])({_NAMES})([<≤])({_NUMBER}|∞)")
_INTERVAL = re.compile(rf"[(\[]{_NUMBER},({_NUMBER}|∞)[)\]]")


@dataclass(frozen=True)
class Suggestion:
    range: str
    evidence: str = ""
    place: str = ""


class Suggestions:
    def __init__(self, survey: Survey, roles: Roles) -> None:
        self._survey = survey
        self._bounds: dict[Name, list[Suggestion]] = defaultdict(list)
        self._nouns: dict[Name, Suggestion] = {}
        for passage in survey.manuscript.passages:
            if passage.environment is None:
                self._note_noun(passage)
                if not re.search(r"\b(if|when|case)\s*$", passage.before[-20:], re.IGNORECASE):
                    self._note_bound(passage.text, passage.place)
        for equation in survey.manuscript.equations:
            for condition in equation.conditions:
                if (listed := LISTED.fullmatch(bare(condition))) is not None:
                    for name in survey.names(listed["names"]):
                        self._nouns[name] = Suggestion("integer", bare(condition), equation.place)
        for name in (name for role in roles.all for side in role.sides for name in side.counts):
            if not self[name].range.startswith("integer"):
                self._nouns[name] = Suggestion("integer >= 0")
        for name, range_ in roles.regime.ranges.items() if roles.regime else ():
            if range_ != "real":
                self._nouns[name] = Suggestion(range_)

    def __getitem__(self, name: Name) -> Suggestion:
        noun = self._nouns.get(name) or Suggestion(_BY_CUSTOM.get(name.base, "real"))
        bounds = self._bounds.get(name, [])
        # γ ≤ 1 alone leaves out what the author takes for granted, and beside γ > 1 it is a case.
        if len({bound.range for bound in bounds}) != 1 or bounds[0].range[0] == "<":
            return noun
        kind = "integer " * noun.range.startswith("integer")
        return Suggestion(
            kind + bounds[0].range.removeprefix(kind), bounds[0].evidence, bounds[0].place
        )

    def _note_noun(self, passage: Passage) -> None:
        if (noun := described(passage)) is None:
            return
        range_ = next((r for words, r in _BY_NOUN.items() if re.search(words, noun)), None)
        subject = re.split(r"[=<>≤≥]|\\[lg]eq?\b|\\in\b", passage.text)[0]
        if range_ and not re.search(r"[(+/-]|\\frac", subject):
            for name in self._survey.names(subject)[: subject.count(",") + 1]:
                self._nouns.setdefault(
                    name, Suggestion(range_, noun.removesuffix(" of"), passage.place)
                )

    def _note_bound(self, latex: str, place: str) -> None:
        text = "".join(t.text + " " * t.text[1:].isalpha() for t in self._survey.tokens(latex))
        text = text.rpartition("→")[2]  # d/n → γ ∈ (0, 1)
        if bound := _BOUND.fullmatch(text):
            names, range_ = bound[1], f"{_TYPED.get(bound[2], bound[2])} {bound[3]}"
        elif between := _BETWEEN.fullmatch(text):
            low, above, names, below, high = between.groups()
            range_ = f"{'(' if above == '<' else '['}{low}, {high}{')' if below == '<' else ']'}"
        elif (member := MEMBER.fullmatch(text)) and _INTERVAL.fullmatch(member["set"]):
            names, range_ = member["names"], member["set"].replace(",", ", ")
        elif member and re.fullmatch(r"\\mathbb \{?N\}?", member["set"]):
            names, range_ = member["names"], "integer >= 0"
        else:
            return
        ends = [float(end) for end in re.findall(_NUMBER, range_)]
        found = self._survey.names(names)
        if "^" not in names and len(found) == names.count(",") + 1 and ends == sorted(set(ends)):
            for name in found:
                self._bounds[name].append(Suggestion(range_, " ".join(latex.split()), place))
