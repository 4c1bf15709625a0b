"""A formula's tree as one line of Unicode text, in the author's order."""

from kolmosym.paper.latex.names import as_script
from kolmosym.paper.latex.syntax import IN_LAW, OPAQUE, SIGN, Node

BRACKETS = {"(": ("(", ")"), "[": ("[", "]"), r"\{": ("{", "}")}
TIGHT = (
    "number",
    "infinity",
    "name",
    "call",
    "absolute",
    "transpose",
    "norm",
    "factorial",
    "binomial",
    "cases",
    "primed",
)


def plain(node: Node) -> str:
    args = node.args
    match node.kind:
        case "number":
            return node.text
        case "infinity":
            return "∞"
        case "illegible":
            return "[…]"
        case "unspecified":
            return OPAQUE[node.name.base].plain % ", ".join(map(plain, args))
        case "name":
            return str(node.name)
        case "call":
            return f"{node.name}({', '.join(map(plain, args))})"
        case "group":
            opener, closer = BRACKETS.get(node.text, ("", ""))
            return opener + plain(args[0]) + closer
        case "sum":
            return plain(args[0]) + "".join(map(_signed, args[1:]))
        case "negate":
            return "−" + _term(args[0])
        case "product":
            return _product(args)
        case "fraction":
            top = _wrapped(
                args[0], _visible(args[0]).kind in ("sum", "fraction", "limit", "repeat")
            )
            return f"{top}/{_tight(args[1], 'power', 'root')}"
        case "power":
            return _tight(args[0]) + as_script(
                "^", plain(args[1].bare).replace(" ", "").replace("−", "-")
            )
        case "root":
            return (as_script("^", plain(args[1])) if args[1:] else "") + "√" + _tight(args[0])
        case "absolute":
            return f"|{plain(args[0])}|"
        case "transpose":
            return _tight(args[0]) + "ᵀ"
        case "norm":
            return f"‖{plain(args[0])}‖"
        case "factorial":
            return _tight(args[0]) + "!"
        case "binomial":
            return f"C({plain(args[0])}, {plain(args[1])})"
        case "positive part":
            return _tight(args[0]) + "₊"
        case "plus or minus":
            return ("± " if node.text == SIGN else "∓ ") + _term(args[0])
        case "cases":
            return "{" + "; ".join(map(plain, args)) + "}"
        case "case":
            return plain(args[0]) + (
                f" if {', '.join(map(plain, args[1:]))}" if args[1:] else " otherwise"
            )
        case "derivative":
            return "".join(f"∂/∂{plain(name)} " for name in args[1:]) + _tight(args[0], "power")
        case "primed":
            name = str(args[0].name)
            return plain(args[0]).replace(name, name + "′" * len(node.text), 1)
        case "integral":
            return f"∫[{plain(args[1])}..{plain(args[2])}] {_term(args[0])} d{node.name}"
        case "at":
            return f"{_tight(args[0])}|[{', '.join(map(plain, args[1:]))}]"
        case "repeat":
            span = f"={plain(args[1])}..{plain(args[2])}" if args[1:] else ""
            return f"{'∑' if 'sum' in node.text else '∏'}[{node.name}{span}] {plain(args[0])}"
        case "limit":
            under = f"[{plain(args[1])}]" if len(args) == 2 else ""
            return f"lim{under} {_wrapped(args[0], args[0].kind == 'sum')}"
        case "tends":
            return f"{plain(args[0])} → {plain(args[1])}{node.text}"
        case "chain":
            relations = ("→ in law" if text == IN_LAW else text for text in node.text)
            return plain(args[0]) + "".join(
                f" {r} {plain(a)}" for r, a in zip(relations, args[1:], strict=True)
            )
        case "given":
            return f"{plain(args[0])} | {', '.join(map(plain, args[1:]))}"
        case "either":
            return plain(args[0])


def _signed(term: Node) -> str:
    if term.kind == "negate":
        return f" − {_term(term.args[0])}"
    return f" {plain(term)}" if term.kind == "plus or minus" else f" + {plain(term)}"


def _product(factors: tuple[Node, ...]) -> str:
    text = ""
    for index, factor in enumerate(factors):
        part = _wrapped(factor, _visible(factor).kind in ("sum", "negate", "fraction"))
        loose = index and (
            factors[index - 1].kind == "root" or "^" in text[-2:] or "_" in text[-2:]
        )
        text += ("·" if index and (part[0].isdigit() or loose) else "") + part
    return text


def _term(node: Node) -> str:
    return _wrapped(node, _visible(node).kind in ("sum", "negate"))


def _tight(node: Node, *also: str) -> str:
    return _wrapped(node, _visible(node).kind not in (*TIGHT, "group", *also))


def _visible(node: Node) -> Node:
    return _visible(node.args[0]) if node.kind == "group" and node.text == "{" else node


def _wrapped(node: Node, needed: bool) -> str:
    return f"({plain(node)})" if needed else plain(node)
