"""The regime that a manuscript's limits suggest: p/n → γ, or just n → ∞."""

import re
from collections import Counter
from dataclasses import dataclass, field

from kolmosym.paper.latex.names import Name
from kolmosym.paper.manuscript.survey import Survey
from kolmosym.paper.schema import RegimeTable

_NAME = r"(?:\\[A-Za-z]+|[A-Za-z])(?:_(?:\w|\{\w+\}))?"
_TENDS = re.compile(
    rf"(?:(?:^|[,{{]|\\\\)\s*({_NAME})(?:\s*/\s*({_NAME}))?|\\frac\{{({_NAME})\}}\{{({_NAME})\}})"
    rf"\s*(?:\\to|\\(?:long)?rightarrow|→)\s*({_NAME})\s*(?=$|[,}}<>]|\\\\|\\in\b)"
)
_NAMED = re.compile(r"\\lim_\{(?:\\\w+\{)?([A-Za-z. ]{3,20})\}")


@dataclass(frozen=True)
class SuggestedRegime:
    table: RegimeTable
    grows: Name
    ranges: dict[Name, str] = field(default_factory=dict)  # of all its names


def suggest_regime(survey: Survey) -> SuggestedRegime:
    texts = [passage.text for passage in survey.manuscript.passages]
    ratios: dict[tuple[Name, ...], Name] = {}
    sequences: dict[Name, Name] = {}
    for found in (found for text in texts for found in _TENDS.findall(text.strip())):
        names = [name for part in found for name in survey.names(part)]
        if len(set(names)) == len(names) == sum(map(bool, found)):
            if len(names) == 3:
                ratios.setdefault(tuple(names[:2]), names[2])
            elif names[0].stem == names[1].stem:
                sequences.setdefault(*names)
    grows = max(
        counts := Counter(n for ratio in ratios for n in ratio[::-1]),
        key=counts.__getitem__,
        default=Name("n"),
    )
    limits, ranges = [], {grows: "integer >= 1"}
    for (top, bottom), target in ratios.items():
        if grows in (top, bottom) and len({top, bottom, target} - {*ranges}) == 2:
            limits.append(rf"{top.latex}/{bottom.latex} \to {target.latex}")
            ranges |= {top: "integer >= 1", bottom: "integer >= 1", target: "> 0"}
    for term, target in sequences.items():
        if term.mentions([grows.base]) and ranges.keys().isdisjoint((term, target)):
            limits.append(rf"{term.latex} \to {target.latex}")
            ranges |= {term: "real", target: "real"}
    name = next((found[1] for text in texts if (found := _NAMED.search(text))), "")
    return SuggestedRegime(
        RegimeTable(grows.latex, tuple(limits), name if limits else ""), grows, ranges
    )
