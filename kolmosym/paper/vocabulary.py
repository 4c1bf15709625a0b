"""The names that mean something without being declared."""

import sympy as sp

from kolmosym.paper.latex.names import Name
from kolmosym.paper.latex.syntax import Node

CONSTANTS = {Name(r"\pi"): sp.pi, Name("e"): sp.E}

_SPELLINGS = {
    "log": [Name("log"), Name("ln")],
    "log2": [Name("log", sub=("2",))],
    "log10": [Name("log", sub=("1", "0"))],
    "Gamma": [Name(r"\Gamma")],
    "Beta": [Name("B"), Name("Beta")],
    "Phi": [Name(r"\Phi")],
    "phi": [Name(r"\phi"), Name(r"\varphi")],
    "PhiInverse": [Name(r"\Phi", sup=("-", "1"))],
    "E": [Name("E"), Name("E", (r"\mathbb",)), Name("E", (r"\mathbf",))],
    "P": [Name("P"), Name("Pr"), Name("P", (r"\mathbb",)), Name("P", (r"\mathbf",))],
    "Var": [Name("Var"), Name("var")],
    "Cov": [Name("Cov"), Name("cov")],
    "I": [Name("I"), Name("I", (r"\mathbb",))],
    "N": [Name("N"), Name("N", (r"\mathcal",))],
    "O_p": [Name("O", sub=("p",)), Name("O", sub=("P",))],
    "O": [Name("O"), Name("O", (r"\mathcal",))],
}
_PLAIN = "exp sqrt o cumulant weight noncentrality correlation scale swap solve coefficient"
_PLAIN += " min max erf sin cos tan arcsin arccos arctan sinh cosh tanh"
_PLAIN += " tr order matched part root slope component marginal"

# Each spelling of a built-in function, with the operation that it stands for.
FUNCTIONS = {name: operation for operation, names in _SPELLINGS.items() for name in names}
FUNCTIONS |= {Name(operation): operation for operation in _PLAIN.split()}

BUILT_IN = dict.fromkeys(CONSTANTS, False) | dict.fromkeys(FUNCTIONS, True)


def is_order(node: Node) -> bool:
    """O(·) or o(·), which take their meaning from the regime."""
    return node.kind == "call" and FUNCTIONS.get(node.name) in ("O", "o")
