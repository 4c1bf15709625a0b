"""A manuscript's equations, and the keys by which a derivation file points at them.

A label that covers one statement is its key. Any other key is `anchor@digest`: the label or the
last words before the statement, and a digest of its formula. Either half finds it again, so the
key outlasts an edit to the formula or to the prose, and any move.
"""

import difflib
import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path

from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.manuscript.equations import Equation, equations_of
from kolmosym.paper.manuscript.passages import Reader

ANCHOR_WORDS = 3
_NOT_WORDS = re.compile(r"\$[^$]*\$|\\(?:begin|end|label|\w*ref|cite\w*)\{[^{}]*\}|\\[A-Za-z]+")
_SPACING = re.compile(r"\s|&|\\[\\,;:! ]|\\q?quad|\\left|\\right")
_INLINE_DEFINITION = re.compile(r"=|\\equiv|\\triangleq|\\coloneq|[≔≡≜]")


class Manuscript:
    def __init__(self, path: Path, allowed: Iterable[Path] = ()) -> None:
        reader = Reader(path, allowed)
        self.path, self.title, self.macros = path, reader.title, reader.macros
        self.passages, self.skipped = reader.passages, reader.skipped
        self.equations: list[Equation] = []  # of displays, and those in the prose that have an =
        self._halves: dict[Equation, tuple[list[str], str]] = {}  # anchors and digest
        anchor = "start"
        for passage in self.passages:
            if passage.environment is None and not _INLINE_DEFINITION.search(passage.text):
                continue
            words = re.findall(r"[^\W\d_]+", _NOT_WORDS.sub(" ", passage.before).lower())
            anchor = "-".join(words[-ANCHOR_WORDS:]) or anchor
            changed = reader.changed.intersection(re.findall(r"\\[A-Za-z]+", passage.text))
            for equation in equations_of(passage, self.macros):
                if changed:
                    equation.trouble = f"{min(changed)} changes its meaning in the manuscript"
                self.equations.append(equation)
                self._halves[equation] = [*equation.labels, anchor], _digest(equation)
        self._give_keys()
        self._index = {equation: index for index, equation in enumerate(self.equations)}
        self._explained = list(range(len(self.equations)))  # up to here, by "where …"
        for index in reversed(range(1, len(self.equations))):
            if self.equations[index].explains:
                self._explained[index - 1] = self._explained[index]

    def in_force(self, definitions: Iterable[Equation], at: Equation) -> Equation | None:
        """Of a name's definitions, one that follows with "where", or else the last up to here."""
        here, indices = self._index[at], sorted(map(self._index.__getitem__, definitions))
        following = [i for i in indices if here <= i <= self._explained[here]]
        chosen = following[:1] or [i for i in indices if i < here][-1:]
        return self.equations[chosen[0]] if chosen else None

    def find(self, keys: Iterable[str]) -> dict[str, Equation | ReadError]:
        """All at once: where half a key must do, it is not given what another key fits better."""
        by_key, by_label = {e.key: e for e in self.equations}, defaultdict(list)
        for equation in self.equations:
            for label in equation.labels:
                by_label[label].append(equation)
        keys = list(dict.fromkeys(keys))
        found = {key: by_key[key] for key in keys if key in by_key}
        found |= {key: by_label[key][0] for key in keys if len(by_label.get(key, ())) == 1}
        halves = {key: key.rpartition("@")[::2] for key in keys if "@" in key}
        self._pair(found, {k: h[1] for k, h in halves.items()}, lambda e: [self._halves[e][1]])
        self._pair(found, {k: h[0] for k, h in halves.items()}, lambda e: self._halves[e][0])
        return {key: found.get(key) or self._missing(key, by_label) for key in keys}

    def _pair(
        self,
        found: dict[str, Equation],
        wanted: dict[str, str],
        halves: Callable[[Equation], list[str]],
    ) -> None:
        """In order, and only where as many keys as equations are left with the same half."""
        keys: dict[str, list[str]] = defaultdict(list)
        equations, taken = defaultdict(list), set(found.values())
        for key, half in wanted.items():
            keys[half] += [key] * (key not in found)
        for equation in self.equations:
            for half in halves(equation) if equation not in taken else ():
                equations[half].append(equation)
        for half, alike in keys.items():
            if len(alike) == len(equations[half]):
                found.update(zip(alike, equations[half], strict=True))

    def _missing(self, key: str, by_label: dict[str, list[Equation]]) -> ReadError:
        if several := by_label.get(key):
            keys = " or ".join(equation.key for equation in several)
            return ReadError(f"{key} covers {len(several)} statements; point at {keys}")
        close = difflib.get_close_matches(key, [equation.key for equation in self.equations], 1)
        remedy = f"did you mean {close[0]}?" if close else "`kolmosym init` lists the keys"
        return ReadError(f"{self.path.name} has no equation {key}; {remedy}")

    def _give_keys(self) -> None:
        covered = Counter(label for equation in self.equations for label in equation.labels)
        repeats: dict[str, count[int]] = defaultdict(lambda: count(1))
        for equation in self.equations:
            anchors, digest = self._halves[equation]
            own = (label for label in equation.labels if covered[label] == 1)
            key = next(own, f"{anchors[0]}@{digest}")
            equation.key = key if (number := next(repeats[key])) == 1 else f"{key}.{number}"


def _digest(equation: Equation) -> str:
    formula = _SPACING.sub("", equation.text[equation.start : equation.end])
    return hashlib.sha256(formula.encode()).hexdigest()[:4]
