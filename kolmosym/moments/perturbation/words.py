"""Products of symmetric matrices and vectors as words, in which no two letters commute."""

from typing import Literal, NamedTuple


class Letter(NamedTuple):
    name: str
    power: int = 1  # or -1


Word = tuple[Letter, ...]


class Closed(NamedTuple):
    """A scalar: a word between two vectors, the trace of a word, or a small number of its own."""

    kind: Literal["dot", "trace", "small"]
    word: Word


def joined(first: Word, second: Word) -> Word:
    """The product, in which a matrix cancels its inverse."""
    while first and second and first[-1] == (second[0].name, -second[0].power):
        first, second = first[:-1], second[1:]
    return first + second


def inverse(word: Word) -> Word:
    return tuple(Letter(letter.name, -letter.power) for letter in reversed(word))


def dot(first: Word, second: Word) -> Closed:
    """Of two words that each end in a vector. A scalar is its own transpose."""
    word = joined(first[::-1], second)
    return Closed("dot", min(word, word[::-1]))


def trace(word: Word) -> Closed:
    while len(word) > 1 and word[:1] == inverse(word[-1:]):
        word = word[1:-1]
    turns = (way[i:] + way[:i] for way in (word, word[::-1]) for i in range(len(word)))
    return Closed("trace", min(turns, default=()))
