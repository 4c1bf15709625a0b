"""What the words around a formula say of it. These are only hints."""

import re
from collections.abc import Iterable

from kolmosym.paper.manuscript.folder import Text
from kolmosym.paper.manuscript.passages import Passage

_MATH = r"(?:\$[^$]{1,80}\$|\\\([^()]{1,80}\\\))"
ARRAY_NOUNS = r"matri(?:x|ces)|vectors?|operators?|tensors?|hessian|jacobian|gradient"
_NOUNS = (
    rf"{ARRAY_NOUNS}|random variables?|sample sizes?|integers?"
    r"|dimensions?|degrees of freedom|probabilit(?:y|ies)|proportions?|correlations?|variances?"
    r"|standard deviations?|rates?|scales?|bandwidths?|penalty|numbers?|constants?|reals?"
)
_NOUN = rf"((?:(?:positive|non-?negative|natural)[\s~]+)?(?:{_NOUNS}))"
_OTHERS = rf"(?:{_MATH}(?:,|[\s~]|and)+){{0,4}}"
_BEFORE = re.compile(rf"\b{_NOUN}[\s~,]*{_OTHERS}\Z")
_AFTER = re.compile(
    rf"(?:(?:,|[\s~]|and)+{_MATH}){{0,4}}[\s~]+(?:is|are|be|denotes?)[\s~]+"
    rf"(?:(?!(?:of|in|and|for|with|to)\b)(?:[\w-]+|{_MATH})[\s~]+){{0,5}}?{_NOUN}\b(?![\s~]+(?:{_NOUNS}))(\s+of\b)?"
)
_CONSTANT = r"(?:parameter|coefficient|constant|scalar)s?"
_CONSTANT_BEFORE = re.compile(rf"\b{_CONSTANT}[\s~]+{_OTHERS}\Z")
_CONSTANT_AFTER = re.compile(
    rf"[\s~]+(?:is|are)\s+(?:(?!(?:of|in|for|with|to)\b)[\w-]+\s+){{0,3}}{_CONSTANT}\b(?!\s+function)"
)

DEFINING = re.compile(
    r"\b(defin\w+|denot\w+|let|put|write|writing|introduc\w+|where|with|in which|call|notation)\b",
    re.I,
)
SOLVING = re.compile(
    r"\b(solv\w+|solutions?|roots?|zeros?|satisf\w+|subject to|constraints?|such that|so that"
    r"|requir\w+|equating|fixed.point|first.order conditions?|(estimating|score|normal) equations?"
    r"|must|to zero|if and only if|hypothes[ie]s)\b",
    re.I,
)
CONDITIONAL = re.compile(
    r"\b(if|when(ever)?|suppos\w+|assum\w+|provided|case|under|unless|at|setting|substituting)\b",
    re.I,
)


def words_of(passages: Iterable[Passage]) -> set[str]:
    """Those outside the formulas: in one, "age" or "CD" is then no product, but "at" may be."""
    ends: dict[Text, int] = {}
    stretches = []
    for passage in passages:
        stretches.append(passage.file.text[ends.get(passage.file, 0) : passage.start])
        ends[passage.file] = passage.start + len(passage.text)
    stretches += (file.text[end:] for file, end in ends.items())
    return set(
        re.findall(
            r"(?<![^\s(])(?:[A-Za-z]{3,}|[A-Z]{2}|[^\W\d_aeiouyAEIOU]{2})(?![^\s.,;:)])",
            "$".join(stretches),
        )
    )


def is_a_constant(passage: Passage) -> bool:
    """As in "the parameter $a$" or "$a$ is a positive constant"."""
    return bool(
        _CONSTANT_BEFORE.search(passage.before[-200:]) or _CONSTANT_AFTER.match(passage.after)
    )


def described(passage: Passage) -> str | None:
    """The noun in "the sample size $n$" or "$A$ is a square matrix"."""
    if before := _BEFORE.search(passage.before[-200:].lower()):
        return " ".join(before[1].split())
    if after := _AFTER.match(passage.after[:200].lower()):
        return " ".join(after[1].split()) + " of" * bool(after[2] and after[1] == "number")
    return None
