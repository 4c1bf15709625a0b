"""Read every side of every equation, with no declarations: what each name is must be inferred."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import chain, repeat

from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.layout import tokenize
from kolmosym.paper.latex.names import ACCENTS, Name, Vocabulary, starts_name, takes_bare_argument
from kolmosym.paper.latex.parser import Parser
from kolmosym.paper.latex.postfix import OF_A_MOMENT
from kolmosym.paper.latex.syntax import Kind, Node
from kolmosym.paper.latex.tokens import Token
from kolmosym.paper.manuscript.document import Manuscript
from kolmosym.paper.manuscript.equations import Equation
from kolmosym.paper.manuscript.pieces import RELATIONS
from kolmosym.paper.manuscript.prose import is_a_constant, words_of
from kolmosym.paper.manuscript.shapes import Shapes, is_capital
from kolmosym.paper.manuscript.uses import Spelling, Use
from kolmosym.paper.vocabulary import BUILT_IN, CONSTANTS

_USUALLY_FUNCTIONS = {*"fghFG", r"\ell", r"\psi", r"\Psi", r"\Phi"}
_OPERATORS = {"logit", "expit", "probit", "sgn", "sign", "var", "Var"}
_AFTER_A_VALUE = {"", *"+-·*/,)]}", r"\}", *RELATIONS}
_INCREMENTS = (Name("d"), Name(r"\Delta"))
_OF_EVENTS = {Name("I"), Name("P")}
_COMMAS = {Name(r"\Gamma"): 0, Name(r"\Phi"): 0, Name(r"\phi"): 0, Name("B"): 1, Name("N"): 1}
_OFTEN_VALUES = {Name(letter) for letter in [*"EPINOoB", r"\phi", r"\varphi", r"\Phi", r"\Gamma"]}


@dataclass(frozen=True)
class Side:
    latex: str
    tree: Node | None = None
    unread: str | None = None  # why there is no tree
    values: tuple[Name, ...] = ()
    calls: tuple[Name, ...] = ()  # of functions that are not built in
    built_in: tuple[Name, ...] = ()
    is_scalar: bool = True

    def nodes(self, *kinds: Kind) -> list[Node]:
        return [node for node in self.tree.walk() if node.kind in kinds] if self.tree else []

    @property
    def names(self) -> tuple[Name, ...]:
        return self.values + self.calls

    @property
    def has_decimals(self) -> bool:
        return any("." in node.text for node in self.nodes("number"))

    @property
    def counts(self) -> list[Name]:
        """The names at the ends of sums, in factorials and below binomial coefficients."""
        parts = [end for node in self.nodes("repeat", "binomial") for end in node.args[1:]]
        parts += self.nodes("factorial")
        return [node.name for part in parts for node in part.walk() if node.name in self.values]

    @property
    def lone(self) -> Name | None:
        return self.tree.name if self.tree and self.tree.kind == "name" else None


@dataclass
class _Evidence:
    calls: int = 0
    bare: int = 0
    uses: list[Use] = field(default_factory=list)


class Survey:
    def __init__(self, manuscript: Manuscript) -> None:
        self.manuscript = manuscript
        self._tokens: dict[str, list[Token] | ReadError] = {}
        displayed = [e for e in manuscript.equations if not e.is_inline]
        texts = [
            latex for equation in displayed for latex in (*_sides(equation), *equation.conditions)
        ]
        inline = [passage for passage in manuscript.passages if passage.environment is None]
        formulas = [self.tokens(text) for text in dict.fromkeys(texts + [p.text for p in inline])]
        self.spelling = Spelling(formulas, words_of(manuscript.passages))
        self._evidence: dict[Name, _Evidence] = defaultdict(_Evidence)
        found = [list(self.spelling.uses(tokens)) for tokens in formulas]
        self.shapes = Shapes({use.name for uses in found for use in uses if use.manner == "call"})
        for tokens, uses in zip(formulas, found, strict=True):
            self.shapes.note_formula(tokens, uses, self.spelling)
            for use in uses:
                evidence = self._evidence[use.name]
                evidence.calls += use.manner == "call"
                evidence.bare += use.manner == "bare" and _is_a_number(use)
                evidence.uses.append(use)
        self._increments = {n for n in _INCREMENTS if _is_an_increment(n, self._evidence[n].uses)}
        for passage in inline:
            self.shapes.note_prose(passage, names := self.names(passage.text))
            if len(names) == 1 and is_a_constant(passage):
                self._evidence[names[0]].bare += 1
        indexed = [(name.stem, known) for name, known in self._evidence.items() if name.sub]
        called = {stem for stem, evidence in indexed if evidence.calls}
        self._numbered_values = {stem for stem, evidence in indexed if evidence.bare} - called

    def tokens(self, latex: str) -> list[Token]:
        """None at all, if it has a fault."""
        if latex not in self._tokens:
            try:
                self._tokens[latex] = tokenize(latex, self.manuscript.macros)
            except ReadError as error:
                self._tokens[latex] = error
        tokens = self._tokens[latex]
        return [] if isinstance(tokens, ReadError) else tokens

    def names(self, latex: str) -> list[Name]:
        return [use.name for use in self.spelling.uses(self.tokens(latex))]

    def values_in(self, latex: str) -> Side:
        """Only the names that are plainly numbers, of a formula that need not parse."""
        uses = self.spelling.uses(self.tokens(latex))
        names = (use.name for use in uses if use.manner == "bare" and use.name not in CONSTANTS)
        return Side(latex, values=tuple(names))

    def read(self, equation: Equation) -> list[Side]:
        if equation.trouble:
            return [Side(equation.sides().latex, unread=equation.trouble)]
        texts = _sides(equation)
        if len(texts) > 1 and not texts[0]:  # it goes on from an earlier display
            texts[0] = r"\ldots"
        uses = [list(self.spelling.uses(self.tokens(latex))) for latex in texts]
        here: dict[Name, list[Use]] = defaultdict(list)
        # In h = h(n), the first h only says that the argument will be left off.
        is_short = len(uses[0]) == 1 and len(uses) > 1 and _shortens(uses[0][0], uses[1])
        for use in (use for some in uses[is_short:] for use in some):
            here[use.name].append(use)
        return [
            replace(
                self._side(latex, [u.name for u in some], {some[0].name: some} if own else here),
                is_scalar=self.shapes.is_scalar(latex, self.tokens(latex), some, equation),
            )
            for latex, some, own in zip(texts, uses, chain([is_short], repeat(False)), strict=False)
        ]

    def _side(self, latex: str, names: list[Name], here: dict[Name, list[Use]]) -> Side:
        kinds: dict[str, dict[Name, None]] = defaultdict(dict)
        try:
            if isinstance(tokens := self._tokens[latex], ReadError):
                raise tokens
            if not tokens:
                raise ReadError("a side is empty")
            for name in names:
                kinds[self._kind(name, here[name])][name] = None
            calls = kinds["call"] | kinds["operator"]
            values, operators = frozenset(kinds["value"]), frozenset(kinds["operator"])
            known = Vocabulary(values, frozenset(calls), built_in=BUILT_IN, operators=operators)
            tree, *others = Parser(tokens, known).statements()
            if others or tree.kind == "chain":
                raise ReadError("it is a list of formulas")
            if either := next(filter(_has_no_usual_reading, tree.walk()), None):
                printed = " ".join(latex[either.start : either.end].split())
                raise ReadError(f"{printed} is ambiguous; {either.text}")
            _refuse_stray_indices(tree)
        except ReadError as error:
            return Side(latex, unread=error.message.partition("; if it is a macro")[0])
        used = _free(tree)
        return Side(
            latex,
            tree,
            values=tuple(name for name in kinds["value"] if name in used),
            calls=tuple(calls),
            built_in=tuple(kinds["built in"]),
        )

    def _kind(self, name: Name, uses: list[Use]) -> str:
        """From its uses in one equation, and failing that in the whole manuscript."""
        evidence = self._evidence[name]
        manners = {use.manner for use in uses} - {"under"} or {"bare"}
        built_in = name in BUILT_IN and all(map(_fits_built_in, uses))
        if built_in and name not in _OFTEN_VALUES and name not in CONSTANTS:
            is_applied = any(u.manner != "bare" or u.after not in _AFTER_A_VALUE for u in uses)
            return "built in" if is_applied or name.base in ("log", "ln", "exp") else "value"
        if "derivative" in manners:
            if len(manners) > 1:
                raise ReadError("d is used both as a name and for a derivative")
            return "built in"
        is_of_a_process = name == Name("d") and all(use.after in tuple("FMNW") for use in uses)
        if name in self._increments or is_of_a_process:
            return "operator"
        is_a_factor = name.base == "E" or not (name in BUILT_IN or name.base in _OPERATORS)
        if "operator" in manners and not (is_a_factor and evidence.bare > evidence.calls):
            if not (name.base in _OPERATORS or takes_bare_argument(name, Vocabulary())):
                raise ReadError(f"{name} needs its argument in brackets")
            return "built in" if name in BUILT_IN else "operator"
        if "call" in manners:
            if not all(_is_an_argument(use) for use in uses if use.manner == "bare"):
                raise ReadError(f"{name} is used both as a function and as a number")
            return "built in" if built_in and name not in CONSTANTS else "call"
        if name in CONSTANTS:
            return "built in" if _is_constant(name, evidence.uses) else "value"
        if manners & {"bare", "operator"}:
            return "value"
        if built_in and (evidence.calls or not evidence.bare or name.base[0] == "\\"):
            return "built in"
        if BUILT_IN.get(name.stem) and name.stem not in _OFTEN_VALUES:  # \log_2, Var_θ
            return "call"
        is_a_number = evidence.bare > 2 and not evidence.calls
        if (name.base in _USUALLY_FUNCTIONS and not is_a_number) or (
            evidence.calls and not evidence.bare
        ):
            return "call"
        if name.base in ("E", "P") and name.sub and not evidence.bare:  # E_θ[X + Y]
            return "call"
        if evidence.bare and all(
            "," in use.inside for use in evidence.uses if use.manner == "call"
        ):
            return "value"  # if it is ever a function, then of several arguments
        if len(name.base) > 1 and name.base[0] != "\\":
            return "call"
        if name.sub and name.stem in self._numbered_values:  # β₀ + β₁(…)
            return "value"
        if not evidence.bare and all(use.inside[:1] in (("-",), (r"\frac",)) for use in uses):
            return "call"  # as m(-z) is: a factor would need no brackets there
        raise ReadError(f"{name}(…) is ambiguous: {name} may be a function or a factor")


def _sides(equation: Equation) -> list[str]:
    return [equation.sides(side, side).latex for side in range(1, equation.side_count + 1)]


def _shortens(use: Use, other_side: list[Use]) -> bool:
    return use.manner == "bare" and [(u.name, u.manner) for u in other_side[:1]] == [
        (use.name, "call")
    ]


def _fits_built_in(use: Use) -> bool:
    """I(θ) is no indicator, and Γ(a, x) is not the gamma function."""
    if use.name in _OF_EVENTS:
        return not RELATIONS.isdisjoint(use.inside)
    return use.name not in _COMMAS or use.inside.count(",") == _COMMAS[use.name]


def _is_an_increment(name: Name, uses: list[Use]) -> bool:
    """Δx and dN(t), in a manuscript where Δ or d never stands by itself."""
    afters = {use.after for use in uses if use.manner == "bare"}
    if not (afters and all(map(starts_name, afters))):
        return False
    return name != Name("d") or any(is_capital(Name(text)) or text in ACCENTS for text in afters)


def _has_no_usual_reading(node: Node) -> bool:
    """E(X - μ)² has one. It is shown, and an audit still decides nothing by it."""
    return node.kind == "either" and (node.text != OF_A_MOMENT or len(node.args) > 2)


def _is_a_number(use: Use) -> bool:
    """Prose mentions a function by its bare name too, as in "the kernel $K$"."""
    is_alone = not (use.before or use.after or use.exponent)
    return use.name.base in ("n", "N") or not (is_alone or _is_an_argument(use))


def _is_an_argument(use: Use) -> bool:
    """As f is in R(f, g), where it may well be a function."""
    return use.before in ("(", ",") and use.after in (",", ")") and not use.exponent


def _is_constant(name: Name, uses: list[Use]) -> bool:
    if name == Name("e"):
        return any(
            use.exponent not in ((), ("2",)) or use.before in (r"\log", r"\ln") for use in uses
        )
    as_share = any(use.before == "-" and use.after == ")" for use in uses)  # (1 - π)
    return not as_share or any(use.before == "2" for use in uses)


def _refuse_stray_indices(tree: Node) -> None:
    """In ∑ₖ aₖ + bₖ, the sum may be meant to take in both terms."""
    for node in tree.walk():
        summed: set[str] = set()
        for term in node.args if node.kind == "sum" else ():
            own = {part.name.base for part in term.walk() if part.kind == "repeat"}
            for name in _free(term) if summed - own else ():
                if stray := (summed - own).intersection((name.base, *name.sub)):
                    raise ReadError(f"{min(stray)} is used beyond its sum; add brackets")
            summed |= own


def _free(node: Node) -> set[Name]:
    parts = [_free(argument) for argument in node.args]
    if node.kind in ("repeat", "integral"):
        return (parts[0] - {node.name}).union(*parts[1:])
    return {node.name}.union(*parts)
