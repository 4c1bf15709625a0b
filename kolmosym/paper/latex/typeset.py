"""A formula's tree as LaTeX again. Only what the reader understood comes out, never raw text."""

from kolmosym.paper.latex.syntax import IN_LAW, OPAQUE, Node

BRACKETS = {
    "(": (r"\left(", r"\right)"),
    "[": (r"\left[", r"\right]"),
    r"\{": (r"\left\{", r"\right\}"),
}
RELATIONS = {
    "≤": r"\le",
    "≥": r"\ge",
    "≠": r"\ne",
    "≈": r"\approx",
    "≃": r"\simeq",
    IN_LAW: r"\xrightarrow{D}",
}


def typeset(node: Node) -> str:
    parts = [typeset(argument) for argument in node.args]
    match node.kind:
        case "number":
            return node.text
        case "infinity":
            return r"\infty"
        case "illegible":
            return r"[\ldots]"
        case "unspecified":
            return OPAQUE[node.name.base].latex % ", ".join(parts)
        case "name":
            return node.name.latex
        case "call":
            return rf"{node.name.latex}\left({', '.join(parts)}\right)"
        case "group":
            opener, closer = BRACKETS.get(node.text, ("{", "}"))
            return f"{opener}{parts[0]}{closer}"
        case "sum":
            return parts[0] + "".join(
                f" {p}" if a.kind in ("negate", "plus or minus") else f" + {p}"
                for a, p in zip(node.args[1:], parts[1:], strict=True)
            )
        case "negate":
            return f"- {parts[0]}"
        case "product":
            return parts[0] + "".join(
                rf" \cdot {p}"
                if p[0] in "-.0123456789" or (p.startswith(r"\frac") and parts[0][0].isdigit())
                else f" {p}"
                for p in parts[1:]
            )
        case "fraction":
            top, bottom = (typeset(part.bare if node.text else part) for part in node.args)
            return rf"\frac{{{top}}}{{{bottom}}}"
        case "power":
            return f"{_base(node.args[0])}^{{{typeset(node.args[1].bare)}}}"
        case "root":
            return r"\sqrt" + "".join(f"[{order}]" for order in parts[1:]) + f"{{{parts[0]}}}"
        case "absolute":
            return rf"\left|{parts[0]}\right|"
        case "transpose":
            return rf"{_base(node.args[0])}^{{\top}}"
        case "norm":
            return rf"\left\|{parts[0]}\right\|"
        case "factorial":
            return parts[0] + "!"
        case "binomial":
            return rf"\binom{{{parts[0]}}}{{{parts[1]}}}"
        case "positive part":
            return f"{_base(node.args[0])}^{{+}}"
        case "plus or minus":
            return f"{node.text} {parts[0]}"
        case "cases":
            return r"\begin{cases} " + r" \\ ".join(parts) + r" \end{cases}"
        case "case":
            return f"{parts[0]} & " + (", ".join(parts[1:]) or r"\text{otherwise}")
        case "derivative":
            return (
                "".join(rf"\frac{{\partial}}{{\partial {name}}} " for name in parts[1:])
                + rf"\left[{typeset(node.args[0].bare)}\right]"
            )
        case "primed":
            return parts[0].replace(r"\left(", node.text + r"\left(", 1)
        case "integral":
            return rf"\int_{{{parts[1]}}}^{{{parts[2]}}} {parts[0]} \, d{node.name.latex}"
        case "at":
            return rf"\left. {parts[0]} \right|_{{{', '.join(parts[1:])}}}"
        case "repeat":
            ends = (
                f"_{{{node.name.latex}={parts[1]}}}^{{{parts[2]}}}"
                if parts[1:]
                else f"_{node.name.latex}"
            )
            return f"{node.text}{ends} {parts[0]}"
        case "limit":
            return rf"\lim{f'_{{{parts[1]}}}' if len(parts) == 2 else ''} {parts[0]}"
        case "tends":
            return rf"{parts[0]} \to {parts[1]}" + f"^{node.text}" * bool(node.text)
        case "chain":
            return parts[0] + "".join(
                f" {RELATIONS.get(r, r)} {p}" for r, p in zip(node.text, parts[1:], strict=True)
            )
        case "given":
            return rf"{parts[0]} \mid {', '.join(parts[1:])}"
        case "either":
            return parts[0]


def _base(node: Node) -> str:
    raised = node.kind in ("power", "transpose") or (node.kind == "name" and node.name.sup)
    return f"{{{typeset(node)}}}" if raised else typeset(node)
