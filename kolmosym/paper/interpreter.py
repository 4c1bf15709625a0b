"""From the tree of a formula to its value, with the conditions under which it has one.

SymPy cancels x/x as it builds an expression, so the conditions are noted from the tree as printed.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

import sympy as sp
from sympy import Expr

from kolmosym.algebra import tensors
from kolmosym.algebra.binders import with_fresh_variables
from kolmosym.algebra.budget import check_time
from kolmosym.algebra.building import built, refuse_long, substituted
from kolmosym.algebra.conditions import asked_by, for_power, is_real, nonzero
from kolmosym.algebra.domain import NONNEGATIVE, RELATIONS, Condition, Domain, in_order
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.functions import OddRoot
from kolmosym.algebra.limits import settled
from kolmosym.algebra.regime import Limit, Regime
from kolmosym.errors import KolmosymError
from kolmosym.moments.gaussian import ChiSquare, Gram
from kolmosym.paper import asymptotics, calculus, operations
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.names import Name
from kolmosym.paper.latex.syntax import SIGN, Node
from kolmosym.paper.reading import Bindings, Reading
from kolmosym.paper.scope import Declared, Defined, Random, member
from kolmosym.paper.vocabulary import CONSTANTS, FUNCTIONS

if TYPE_CHECKING:
    from kolmosym.paper.setting import Setting

DEEPEST_DEFINITION = 40


class Interpreter:
    def __init__(self, setting: "Setting", domain: Domain) -> None:
        self.setting, self.scope, self.domain = setting, setting.scope, domain
        self.conditions: list[Condition] = []
        self.regime: Regime | None = None
        self._defined: dict[tuple[Name, tuple[Expr, ...]], Reading] = {}
        self._open: list[Name] = []
        self.terms = 0  # written out so far, in the sums and products of one formula

    def read(self, node: Node, bindings: Bindings) -> Reading:
        self.terms = 0
        return self.apart(lambda: self.value(node, bindings))

    def read_latex(self, latex: str, bindings: Bindings) -> Reading:
        nodes = self.scope.parse(latex, tuple(bindings.parameters))
        try:
            if len(nodes) > 1:
                raise ReadError("expected one formula", nodes[1].start)
            return self.apart(lambda: self.value(nodes[0], bindings))
        except ReadError as error:
            raise error.within(latex) from None

    def difference(self, left: Node, right: Node, bindings: Bindings) -> Reading:
        return self.apart(lambda: self.scalar(left, bindings) - self.scalar(right, bindings))

    def apart(self, evaluate: Callable[[], Expr]) -> Reading:
        """What `evaluate` gives and needs, kept out of the formula around it."""
        outside = self.conditions, self.regime
        self.conditions, self.regime = [], None
        try:
            return Reading(evaluate(), tuple(dict.fromkeys(self.conditions)), self.regime)
        finally:
            self.conditions, self.regime = outside

    def use(self, reading: Reading) -> Expr:
        self.conditions += reading.conditions
        if reading.regime:
            if self.regime not in (None, reading.regime):
                raise Undecided("it mixes limits in different regimes")
            self.regime = reading.regime
        return reading.expr

    def substituted(self, reading: Reading, values: Mapping[Expr, Expr]) -> Reading:
        reading = self.with_limits_taken(reading)
        values = {name: with_fresh_variables(v) for name, v in values.items() if name != v}
        self.refuse_hidden_dependence(reading.expr, values)
        conditions = (replace(c, expr=substituted(c.expr, values)) for c in reading.conditions)
        return Reading(substituted(reading.expr, values), tuple(conditions), reading.regime)

    def refuse_hidden_dependence(self, expr: Expr, names: Iterable[Expr]) -> None:
        """A vector depends on its sample size or its given length, though it does not show it."""
        if not expr.has(tensors.Vector, tensors.Matrix, Gram):
            return
        if hidden := in_order(self.setting.behind(expr).intersection(names)):
            name = self.scope.text(hidden[0])
            raise Undecided(f"its vectors depend on {name}, which cannot be varied inside them")

    def with_limits_taken(self, reading: Reading) -> Reading:
        if not reading.expr.has(Limit):
            return reading
        expr = settled(reading.expr, self.domain.given(*reading.conditions))
        relied_on = self.domain.about(reading.expr.free_symbols).conditions
        return Reading(expr, reading.conditions + relied_on, reading.regime)

    def value(self, node: Node, bindings: Bindings) -> Expr:
        check_time()
        try:
            value = self._value(node, bindings)
        except tensors.ShapeError as error:
            raise ReadError(str(error), node.start) from None
        refuse_long(value)
        return value

    def scalar(self, node: Node, bindings: Bindings) -> Expr:
        if not (value := self.value(node, bindings)).is_commutative:
            raise ReadError(f"expected a number here, not a {tensors.shape(value)}", node.start)
        return value

    def _value(self, node: Node, bindings: Bindings) -> Expr:
        args = node.args
        match node.kind:
            case "number":
                if len(node.text) > 1000:
                    raise ReadError("a number has more than 1000 digits", node.start)
                return sp.Rational(Fraction(node.text))
            case "infinity":
                return sp.oo
            case "unspecified" if node.name.base in operations.OF_INTEGERS:
                return operations.OF_INTEGERS[node.name.base](self, self.scalar(args[0], bindings))
            case "unspecified":
                raise Undecided(node.text)
            case "illegible":
                raise ReadError("illegible", node.start)
            case "name" | "call":
                return self._named(node, bindings)
            case "group":
                return self.value(args[0], bindings)
            case "sum":
                return tensors.add([self.value(term, bindings) for term in args])
            case "negate" | "product" | "fraction":
                return tensors.multiply(list(self._factors(node, bindings)))
            case "power":
                base = self.value(args[0], bindings)
                if not base.is_commutative and args[1].name == Name("T"):
                    return tensors.transpose(base)
                return self.power(base, self.scalar(args[1], bindings))
            case "root":
                order = self.scalar(args[1], bindings) if args[1:] else sp.Integer(2)
                radicand = self.value(args[0], bindings)
                if order.is_Integer and order > 1 and order % 2 and radicand.is_commutative:
                    return OddRoot(radicand, order)
                return self.power(radicand, self.power(order, sp.S.NegativeOne))
            case "absolute":
                return built(sp.Abs, self.scalar(args[0], bindings))
            case "transpose":
                if (inner := self.value(args[0], bindings)).is_commutative:
                    raise ReadError(
                        "a prime or ^T follows a number; to use it in a name, declare that name",
                        node.start,
                    )
                return tensors.transpose(inner)
            case "plus or minus":
                if SIGN not in bindings.indices:
                    raise ReadError(r"± needs a name that carries it, such as x_\pm", node.start)
                return (
                    bindings.indices[SIGN]
                    * (1 if node.text == SIGN else -1)
                    * self.value(args[0], bindings)
                )
            case "factorial":
                return self.applied(sp.factorial, self.scalar(args[0], bindings))
            case "binomial":
                return self.applied(sp.binomial, *(self.scalar(part, bindings) for part in args))
            case "positive part":
                return sp.Max(self.scalar(args[0], bindings), 0, evaluate=False)
            case "norm":
                if tensors.shape(inner := self.value(args[0], bindings)) != "vector":
                    raise ReadError("a norm is read only of a vector", node.start)
                return sp.sqrt(tensors.multiply([tensors.transpose(inner), inner]))
            case kind if kind in calculus.RULES:
                return calculus.RULES[kind](self, node, bindings)
            case "limit":
                return asymptotics.limit(self, node, bindings)
            case "either":
                return self._only_reading(node, bindings)
            case _:
                raise ReadError("expected a value here, not a relation", node.start)

    def applied(self, function: Callable[..., Expr], *arguments: Expr) -> Expr:
        if isinstance(function, sp.FunctionClass):
            self.conditions += asked_by(function(*arguments, evaluate=False))
        return built(function, *arguments)

    def power(self, base: Expr, exponent: Expr) -> Expr:
        if not base.is_commutative:
            if tensors.shape(base) != "matrix" or not exponent.is_Integer:
                raise tensors.ShapeError("only a matrix has powers, and only whole ones")
        elif exponent.is_Rational:
            self.conditions += for_power(base, exponent)
        elif base is sp.E:
            return self.applied(sp.exp, exponent)
        else:
            self.conditions.append(is_real(base, exponent))
        return built(sp.Pow, base, exponent)

    def _factors(self, node: Node, bindings: Bindings) -> Iterator[Expr]:
        """All at once, since SymPy multiplies out 2(x + 1) if it meets the two alone."""
        if node.kind == "negate":
            yield sp.S.NegativeOne
        if node.kind in ("negate", "product"):
            for factor in node.args:
                yield from self._factors(factor, bindings)
        elif node.kind == "fraction":
            yield from self._factors(node.args[0], bindings)
            below = list(self._factors(node.args[1], bindings))
            for divisor in (
                below
                if all(f.is_commutative for f in below)
                else [self.scalar(node.args[1], bindings)]
            ):
                self.conditions += nonzero(divisor)
                yield 1 / divisor
        else:
            yield self.value(node, bindings)

    def _named(self, node: Node, bindings: Bindings) -> Expr:
        name, meanings = node.name, self.scope.meanings
        if name in bindings.parameters:
            return bindings.parameters[name]
        if name == Name(name.base) and name.base in bindings.indices:
            return sp.Integer(bindings.indices[name.base])
        if name.mentions(bindings.varying):
            raise Undecided(
                f"{name.latex} is a sequence; only a formula in its index is worked out"
            )
        filled = member(name, bindings.indices, self.scope.indices)
        match meanings.get(filled):
            case Declared(symbol=symbol):
                return symbol
            case Random() as random:
                return self._random(random)
            case Defined() as definition:
                return self._called(filled, definition, node, bindings)
        if name in CONSTANTS:
            return CONSTANTS[name]
        if name in FUNCTIONS and node.kind == "call":
            return operations.apply(FUNCTIONS[name], self, node, bindings)
        if name.base in self.scope.indices or name.mentions(
            self.scope.indices.keys() - bindings.indices.keys()
        ):
            raise ReadError(f"the index in {name.latex} has no value here", node.start)
        raise ReadError(
            f"{filled.latex} is not declared; declare it, or put its index in [indices]",
            node.start,
        )

    def _random(self, random: Random) -> Expr:
        if random.entry.chi_square is None:
            return random.symbol
        texts = random.entry.chi_square, random.entry.noncentrality
        df, shift = (self.use(self.read_latex(text, Bindings(random.indices))) for text in texts)
        self.conditions += (Condition(df, RELATIONS[">"]), Condition(shift, NONNEGATIVE))
        return ChiSquare(random.symbol, df, shift)

    def _called(self, name: Name, definition: Defined, node: Node, bindings: Bindings) -> Expr:
        """A parameter that is a declared name is replaced even in the definitions used."""
        if node.args and node.args[0].kind == "given":  # f(x | θ)
            node = replace(node, args=node.args[0].args)
        if node.kind == "call" and len(node.args) != len(definition.parameters):
            raise ReadError(
                f"{name.latex} takes {len(definition.parameters)} arguments", node.start
            )
        bare = [replace(node, kind="name", name=parameter) for parameter in definition.parameters]
        values = [self.value(argument, bindings) for argument in node.args or bare]
        local, replaced = {}, {}
        for parameter, value in zip(definition.parameters, values, strict=True):
            meaning = self.scope.meanings.get(parameter)
            if isinstance(meaning, Declared) and meaning.symbol.is_commutative:
                replaced[meaning.symbol] = value
            else:
                local[parameter] = value
        try:
            reading = self._definition(name, definition, local)
        except ReadError as error:
            if not local:
                raise KolmosymError(f"{definition.place}: {error}") from None
            message = f"{name.latex}, defined at {definition.place}, cannot take these arguments"
            raise ReadError(f"{message}: {error.message}", node.start) from None
        return self.use(self.substituted(reading, replaced) if replaced else reading)

    def _definition(self, name: Name, definition: Defined, local: dict[Name, Expr]) -> Reading:
        key = (name, tuple(local.values()))
        if key not in self._defined:
            if name in self._open:
                cycle = " → ".join(n.latex for n in [*self._open[self._open.index(name) :], name])
                raise KolmosymError(
                    f"{definition.place}: the definitions go round in a circle: {cycle}"
                )
            if len(self._open) > DEEPEST_DEFINITION:
                raise Undecided(f"definitions nest more than {DEEPEST_DEFINITION} deep")
            self._open.append(name)
            try:
                reading = self.read_latex(definition.latex, Bindings(definition.indices, local))
            finally:
                self._open.pop()
            self._defined[key] = replace(
                reading, expr=self.setting.fault.planted(name, reading.expr)
            )
        return self._defined[key]

    def _only_reading(self, node: Node, bindings: Bindings) -> Expr:
        readings = [self.apart(partial(self.value, option, bindings)) for option in node.args]
        if len(values := list(dict.fromkeys(reading.expr for reading in readings))) > 1:
            listed = "".join(f"\n  {self.scope.text(value)}" for value in values)
            raise ReadError(
                f"ambiguous; {node.text}. It can be read as{listed}", node.start, values
            )
        return self.use(readings[0])
