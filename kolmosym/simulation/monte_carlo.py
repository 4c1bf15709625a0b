"""The mean of any random statistic, in bounded memory, on one core or on an executor.

Each batch has its own random stream, and batches are merged in order, so a seed gives the same
numbers to the last bit whichever workers draw them.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice, permutations
from numbers import Real
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Draw = Callable[[np.random.Generator, int], Mapping[str, Array]]
Progress = bool | Callable[[int, int], None]

LARGEST_BATCH = 2**14
NUMBERS_IN_A_BATCH = 2**20
TASKS_IN_FLIGHT = 256


class Options(TypedDict, total=False):
    """What each study passes on to `run`."""

    replicates: int
    rng: Any
    executor: Executor | None
    progress: Progress


@dataclass(frozen=True)
class Estimate:
    mean: Any
    variance: Any  # of one replicate
    replicates: int

    @property
    def standard_error(self) -> Any:
        return np.sqrt(self.variance / self.replicates)

    @property
    def rms(self) -> Any:
        """The root mean square of the statistic."""
        return np.sqrt(self.mean**2 + self.variance * (1 - 1 / self.replicates))

    def score(self, value: Any) -> Any:
        """By how many standard errors `value` lies above the mean."""
        return (value - self.mean) / self.standard_error

    def merged(self, other: "Estimate") -> "Estimate":
        count, gap = self.replicates + other.replicates, other.mean - self.mean
        within = sum(part.variance * (part.replicates - 1) for part in (self, other))
        between = gap**2 * (self.replicates * other.replicates / count)
        mean = self.mean + gap * (other.replicates / count)
        return Estimate(mean, (within + between) / (count - 1), count)

    def __repr__(self) -> str:
        show = partial(np.array2string, formatter={"float_kind": "{:.6g}".format})
        return f"{show(np.asarray(self.mean))} ± {show(_two_digits(self.standard_error))}"


def run(
    draw: Draw,
    *,
    replicates: int = 100_000,
    batch: int = LARGEST_BATCH,
    rng: Any = None,
    executor: Executor | None = None,
    progress: Progress = False,
) -> dict[str, Estimate]:
    """Estimate the mean of each statistic that `draw(rng, size)` returns `size` replicates of.

    batch: about how many replicates are drawn at a time.
    executor: any `concurrent.futures.Executor`; `draw` must be able to travel to its workers.
    progress: True for a bar on standard error, or a function of the count so far and the total.

    >>> run(lambda rng, size: {"square": rng.normal(size=size) ** 2}, rng=0)["square"].replicates
    100000
    """
    replicates, batch = read_count("replicates", replicates, 2), read_count("batch", batch, 2)
    entropy = np.random.default_rng(rng).integers(2**63, size=2).tolist()
    count = max(replicates // batch, 1)
    tasks = (
        partial(_summarised, draw, entropy, index, (replicates + index) // count)
        for index in range(count)
    )
    totals: dict[str, Estimate] = {}
    with reporter(progress, "Simulating") as report:
        for summary in _in_order(tasks, executor):
            totals = {name: totals[name].merged(summary[name]) for name in totals} or summary
            report(next(iter(totals.values())).replicates, replicates)
    return totals


def controlled(values: Array, controls: Array) -> Array:
    """`values` less their regression on `controls`, whose mean must be 0. Rows are replicates.

    Each half takes its slopes from the other, so the mean stays exactly what it was.
    """
    half, columns = len(values) // 2, values.reshape(len(values), -1)
    if half < 4 * controls.shape[1]:  # the slopes would add more noise than they remove
        return values
    parts = []
    for own, other in permutations((slice(half), slice(half, None))):
        centred = controls[other] - controls[other].mean(axis=0)
        slopes = np.linalg.lstsq(centred.T @ centred, centred.T @ columns[other])[0]
        parts.append(columns[own] - controls[own] @ slopes)
    return np.concatenate(parts).reshape(values.shape)


def batch_for(numbers: int) -> int:
    """The batch that suits replicates of so many numbers each."""
    return min(max(NUMBERS_IN_A_BATCH // numbers, 2), LARGEST_BATCH)


def read_count(name: str, value: Any, least: int) -> int:
    """A whole number of any type, so that 1e6 will do."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and least <= value < np.inf and value % 1 == 0):
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")
    return int(value)


@contextmanager
def reporter(progress: Progress, title: str) -> Iterator[Callable[[int, int], None]]:
    if callable(progress):
        yield progress
    elif not progress:
        yield lambda done, total: None
    else:
        from rich.console import Console
        from rich.progress import Progress as Bar

        with Bar(console=Console(stderr=True)) as bar:
            task = bar.add_task(title, total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)


def _summarised(draw: Draw, entropy: list[int], index: int, size: int) -> dict[str, Estimate]:
    rng = np.random.default_rng(np.random.SeedSequence(entropy, spawn_key=(index,)))
    summary = {}
    for name, drawn in draw(rng, size).items():
        values = np.asarray(drawn, dtype=np.float64)
        if values.shape[:1] != (size,):
            raise ValueError(
                f"{name!r} has the shape {values.shape}; its first axis must be `size`, {size}"
            )
        summary[name] = Estimate(values.mean(axis=0), values.var(axis=0, ddof=1), size)
    if not summary:
        raise ValueError("draw returned no statistic")
    return summary


def _in_order(tasks: Iterable[Callable[[], Any]], executor: Executor | None) -> Iterator[Any]:
    """Unlike `Executor.map`, this submits only a few tasks ahead."""
    if executor is None:
        yield from (task() for task in tasks)
        return
    futures = map(executor.submit, tasks)
    pending: deque[Future[Any]] = deque(islice(futures, TASKS_IN_FLIGHT))
    try:
        while pending:
            yield pending.popleft().result()
            pending.extend(islice(futures, 1))
    finally:
        for future in pending:
            future.cancel()


def _two_digits(values: Any) -> Array:
    return np.asarray(np.char.mod("%.2g", values)).astype(float)
