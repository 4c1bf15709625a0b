"""A long formula on several lines, broken where it is least deeply nested."""

from dataclasses import dataclass
from itertools import accumulate

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.text import Text

INDENT = 2


@dataclass(frozen=True)
class Wrapped:
    text: Text
    carets: bool = False  # under what is styled, for a screen that shows no style

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(1, self.text.cell_len)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lines = self.text.divide(_breaks(self.text.plain, max(options.max_width, 4 * INDENT)))
        for index, line in enumerate(lines):
            line.rstrip()
            yield (shown := Text(" " * INDENT * bool(index)) + line)
            if self.carets and (under := _carets(shown)):
                yield Text(under)


def _carets(line: Text) -> str:
    styled = {at for span in line.spans if span.style for at in range(span.start, span.end)}
    marks = (" ^"[at in styled and c != " "] * cell_len(c) for at, c in enumerate(line.plain))
    return "".join(marks).rstrip()


def _breaks(formula: str, width: int) -> list[int]:
    depths = list(accumulate((c in "([{") - (c in ")]}") for c in formula))
    columns = [0, *accumulate(map(cell_len, formula))]

    def cost(index: int) -> tuple[int, int]:
        before, after = formula[index - 1], formula[index]
        if before == " " and formula[index - 2] == ",":
            return 2 * depths[index - 1] - 1, -index
        if before == " " and after in "+-−=<>≤≥":
            return 2 * depths[index - 1], -index
        between_factors = before in ")]}/·*" and after in "([{√"
        return (2 * depths[index - 1] + 1 if between_factors else 1000 - (before == " ")), -index

    breaks, start, room = [], 0, width
    while columns[-1] - columns[start] > room:
        fitting = [
            i
            for i in range(start + 1, min(len(formula), start + 2 * room))
            if room // 3 <= columns[i] - columns[start] <= room
        ]
        start, room = min(fitting, key=cost, default=start + room), width - INDENT
        breaks.append(start)
    return breaks
