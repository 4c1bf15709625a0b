"""Expectations of second-order terms, by the moments of elliptical samples.

For the error D of a sample mean and V of a sample covariance, to order 1/n,

    E[D_a D_b] = Σ_ab/n,    E[V_ab V_cd] = {κ Σ_ab Σ_cd + (κ + 1)(Σ_ac Σ_bd + Σ_ad Σ_bc)}/n,

and other pairs have the mean zero. So a term is cut open at its two noisy letters, and the loose
ends are joined again through Σ in each of these ways.
"""

from collections.abc import Iterator
from typing import NamedTuple

from kolmosym.moments.perturbation import words
from kolmosym.moments.perturbation.words import Closed, Letter, Word

COVARIANCE = Letter("(covariance)")  # stands for Σ, which may be a sum of words


class _Strand(NamedTuple):
    """A stretch of a word between two ends; None is an end that a vector closes."""

    start: int | None
    word: Word
    end: int | None

    def reversed(self) -> "_Strand":
        return _Strand(self.end, self.word[::-1], self.start)


def contractions(
    scalars: tuple[Closed, ...], noise: str, is_vector: bool
) -> Iterator[tuple[bool, list[Closed]]]:
    """Each way of joining, with whether its weight is κ rather than κ + 1 (or 1, for vectors)."""
    strands = _cut(scalars, noise, is_vector)
    if is_vector:
        yield False, _rejoined(strands, [(0, 2)])
        return
    yield True, _rejoined(strands, [(0, 1), (2, 3)])
    yield False, _rejoined(strands, [(0, 2), (1, 3)])
    yield False, _rejoined(strands, [(0, 3), (1, 2)])


def _cut(scalars: tuple[Closed, ...], noise: str, is_vector: bool) -> list[_Strand]:
    """The first noisy letter leaves the ends 0 and 1, and the second 2 and 3."""
    strands, ends = [], iter((0, 2))
    for scalar in scalars:
        pieces, start, word = [], None, []
        for letter in scalar.word:
            if letter.name != noise:
                word.append(letter)
                continue
            end = next(ends)
            pieces.append(_Strand(start, tuple(word), end))
            start, word = end + (not is_vector), []
        pieces.append(_Strand(start, tuple(word), None))
        if scalar.kind == "trace":
            first, last = pieces.pop(0), pieces.pop()
            pieces.append(_Strand(last.start, last.word + first.word, first.end))
        strands += [piece for piece in pieces if piece.word or None not in (piece.start, piece.end)]
    return strands


def _rejoined(strands: list[_Strand], joins: list[tuple[int, int]]) -> list[Closed]:
    strands, closed = list(strands), []
    for here, there in joins:
        left = _take(strands, here).reversed()
        if left.start == there:
            closed.append(Closed("trace", (*left.word, COVARIANCE)))
        else:
            right = _take(strands, there)
            strands.append(_Strand(left.start, (*left.word, COVARIANCE, *right.word), right.end))
    return closed + [Closed("dot", strand.word) for strand in strands]


def _take(strands: list[_Strand], end: int) -> _Strand:
    """Remove the strand that has this end, and turn it to start there."""
    strand = next(strand for strand in strands if end in (strand.start, strand.end))
    strands.remove(strand)
    return strand if strand.start == end else strand.reversed()


def with_covariance(scalar: Closed, covariance: Word) -> Closed:
    """With the first stand-in for Σ replaced by a word; in normal form once none is left."""
    index = scalar.word.index(COVARIANCE)
    word = words.joined(words.joined(scalar.word[:index], covariance), scalar.word[index + 1 :])
    if COVARIANCE in word:
        return Closed(scalar.kind, word)
    return words.trace(word) if scalar.kind == "trace" else words.dot((), word)
