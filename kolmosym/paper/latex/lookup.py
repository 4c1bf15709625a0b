"""Which declared name the next tokens spell."""

from dataclasses import replace

from kolmosym.paper.latex.cursor import Cursor
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.names import Name, Vocabulary, read_script, read_stem, starts_name
from kolmosym.paper.latex.tokens import Token

# Unicode has one everyday ε and φ, which stand for whichever form is declared.
VARIANTS = {r"\epsilon": r"\varepsilon", r"\phi": r"\varphi"}


def read_name(cursor: Cursor, vocabulary: Vocabulary) -> tuple[Name, list[Token]] | None:
    """The name, and the tokens of an exponent that stood before its subscript, as in δ^2_p."""
    first = cursor.peek()
    name = _stem(cursor, vocabulary)
    if name is None:
        return None
    if first.end - first.start == 1 and name.base in VARIANTS:
        variant = replace(name, base=VARIANTS[name.base])
        stems = {known.stem for known in vocabulary.values | vocabulary.functions}
        name = variant if variant.stem in stems and name.stem not in stems else name
    exponent: list[Token] = []
    if cursor.text in ("^", "'") and not name.sub:
        name, exponent = _superscript_first(cursor, name, vocabulary)
    if cursor.text == "_" and not name.sub and not _is_positive_part(cursor, name, vocabulary):
        name = replace(name, sub=read_script(cursor))
    name = _with_label(cursor, name, vocabulary)
    if vocabulary.is_function(name) is None:
        raise ReadError(
            f"{name.latex} is not declared; add it to [symbols] or [define]", first.start
        )
    return name, exponent


def is_transpose_mark(cursor: Cursor, vocabulary: Vocabulary) -> bool:
    """Take a prime, ^\\top, or ^T where T is not a name."""
    start = cursor.index
    if cursor.accept("'"):
        return True
    cursor.take()
    mark = [token.text for token in cursor.argument() if token.text not in "{}"]
    if mark in (["'"], [r"\top"]) or (mark == ["T"] and vocabulary.is_function(Name("T")) is None):
        return True
    cursor.index = start
    return False


def _is_positive_part(cursor: Cursor, name: Name, vocabulary: Vocabulary) -> bool:
    return cursor.is_at("_", "+") and vocabulary.is_function(replace(name, sub=("+",))) is None


def _stem(cursor: Cursor, vocabulary: Vocabulary) -> Name | None:
    if starts_name(cursor.text):
        return read_stem(cursor, vocabulary)
    if cursor.text != "{" or not starts_name(cursor.peek(1).text):
        return None
    start, inner = cursor.index, Cursor(cursor.argument())  # {q}_1, {\rm Var}
    name = read_stem(inner, vocabulary)
    if inner.text:
        cursor.index = start
        return None
    return name


def _superscript_first(
    cursor: Cursor, name: Name, vocabulary: Vocabulary
) -> tuple[Name, list[Token]]:
    start = cursor.index
    raised = [cursor.peek()] if cursor.take().text == "'" else cursor.argument()
    if cursor.text != "_":
        cursor.index = start
        return name, []
    name, end = replace(name, sub=read_script(cursor)), cursor.index
    cursor.index = start
    labelled, is_prime = replace(name, sup=read_script(cursor)), cursor.peek(-1).text == "'"
    cursor.index = end
    return (
        (labelled, [])
        if is_prime or vocabulary.is_function(labelled) is not None
        else (name, raised)
    )


def _with_label(cursor: Cursor, name: Name, vocabulary: Vocabulary) -> Name:
    """The name with as many of the next superscripts as make a declared name."""
    best, end = name, cursor.index
    while cursor.text in ("^", "'") and name.stem in vocabulary.labelled:
        name = replace(name, sup=name.sup + read_script(cursor))
        if vocabulary.is_function(name) is not None:
            best, end = name, cursor.index
    cursor.index = end
    return best
