"""Blank out what a manuscript does not print as mathematics, leaving each line where it is."""

import re
from pathlib import Path

MARKDOWN = {".md", ".markdown", ".rmd", ".qmd"}

_COMMENT = r"%[^\n]*"
_HIDDEN_IN_TEX = re.compile(
    r"\\begin\s*\{(?P<code>[Vv]erbatim\*?|lstlisting|minted|comment|alltt|Sinput|Soutput|Code\w*"
    r"|filecontents\*?)\}.*?(?:\\end\s*\{(?P=code)\}|\Z)"
    r"|^<<[^\n]{0,500}>>=.*?(?:^@|\Z)"  # Sweave and knitr
    r"|\\verb\*?(?P<mark>[^A-Za-z\s])[^\n]{0,500}?(?P=mark)"
    r"|\\(?:url|Sexpr)\{[^{}\n]*\}"
    rf"|(?P<escape>\\[\\%])|{_COMMENT}",
    re.DOTALL | re.MULTILINE,
)
_CONDITIONAL = re.compile(
    r"\\(?:newif|let)\s*\\if\w+(?:\s*=?\s*\\if\w+)?"
    r"|\\(?P<word>if(?!f\b|thenelse|toggle|bool)[a-zA-Z@]*|else\b|fi\b)"
)
_HIDDEN_IN_MARKDOWN = re.compile(
    r"<!--.*?(?:-->|\Z)|(?P<escape>\\[\\`])|(?<!`)(`+)[^`\n]+\2", re.DOTALL
)
_COMMENT_IN_MATH = re.compile(rf"(?P<escape>\\[\\%])|{_COMMENT}")


def blank(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


def blanked(text: str, start: int, end: int) -> str:
    return text[:start] + blank(text[start:end]) + text[end:]


def is_markdown(path: Path) -> bool:
    return path.suffix.lower() in MARKDOWN


def visible(text: str, path: Path) -> str:
    if is_markdown(path):
        return _hide(_HIDDEN_IN_MARKDOWN, _without_fences(text))
    return _without_false_branches(_hide(_HIDDEN_IN_TEX, text))


def without_comments(formula: str) -> str:
    return _hide(_COMMENT_IN_MATH, formula)


def _hide(pattern: re.Pattern[str], text: str) -> str:
    def hidden(match: re.Match[str]) -> str:
        if match[0].startswith((r"\Sexpr", "`r ")):  # it prints a value that is not known here
            return "…" + blank(match[0][1:])
        return match["escape"] or blank(match[0])

    return pattern.sub(hidden, text)


def _without_false_branches(text: str) -> str:
    parts: list[str] = []
    kept_from = hidden_from = depth = 0
    for match in _CONDITIONAL.finditer(text):
        word = match["word"] or ""
        if not depth:
            hidden_from, depth = match.start(), int(word == "iffalse")
        elif word.startswith("if"):
            depth += 1
        elif (word == "fi" or (word == "else" and depth == 1)) and not (depth := depth - 1):
            parts += text[kept_from:hidden_from], blank(text[hidden_from : match.end()])
            kept_from = match.end()
    return "".join(parts) + text[kept_from:]


def _without_fences(text: str) -> str:
    """Code goes, ```math becomes $$, and a quotation loses the > before each line."""
    from markdown_it import MarkdownIt

    lines = text.split("\n")
    parser = MarkdownIt("commonmark").disable(["inline", "html_block"])
    for block in parser.parse(text) if "```" in text or "~~~" in text else ():
        if block.type == "fence" and block.map:
            first, last = block.map[0], min(block.map[1], len(lines)) - 1
            is_math = block.info.strip() in ("math", "{math}")
            for number in (first, last) if is_math else range(first, last + 1):
                lines[number] = ("$$" * is_math).ljust(len(lines[number]))
    in_display = quoted = False
    for number, line in enumerate(lines):
        marks = re.match(r"\s*(>\s*)+", line)
        quoted = quoted if in_display else bool(marks)
        if marks and quoted:  # elsewhere, a line of a formula may start with >
            lines[number] = blanked(line, 0, marks.end())
        in_display ^= line.count("$$") % 2 == 1
    return "\n".join(lines)
