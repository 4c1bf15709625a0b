"""What is printed reads back as itself."""

import sympy as sp
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from kolmosym.algebra.functions import Phi, phi
from kolmosym.paper.latex.typeset import typeset

NAMES = [*"pdeE", "n_0", "n_{12}", r"\delta_p", r"\hat\delta", r"\epsilon^0", "Y'", "w^*"]
NAMES += [r"b_{\text{opt}}", r"\mathrm{MSE}", r"\bar X_1", r"\gamma"]
FUNCTIONS = [sp.sqrt, sp.exp, sp.log, sp.gamma, sp.factorial, sp.erf, sp.sin, sp.atan, Phi, phi]
FUNCTIONS += [sp.floor]
EXPONENTS = [2, 3, 12, -1, -2, *map(sp.Rational, ("3/2", "-1/2", "1/3", "-2/3"))]
NUMBERS = [*map(sp.Rational, (1, 2, -1, -3, 10, 25, "1/2", "-7/3")), sp.pi]


def expressions(symbols):
    def grown(parts):
        varying = parts.filter(lambda part: part.free_symbols)
        return st.one_of(
            st.builds(sp.Add, parts, parts),
            st.builds(sp.Mul, parts, parts),
            st.builds(lambda top, bottom: top / bottom, parts, varying),
            st.builds(sp.Pow, varying, st.sampled_from(EXPONENTS) | parts),
            st.builds(lambda f, x: f(x), st.sampled_from(FUNCTIONS), varying),
            st.builds(sp.binomial, varying, varying),
            st.builds(sp.Abs, varying, evaluate=st.just(False)),
            st.builds(sp.Max, varying, parts, evaluate=st.just(False)),
        )

    return st.recursive(st.sampled_from(symbols) | st.sampled_from(NUMBERS), grown, max_leaves=8)


def rebuilt(expr):
    """SymPy's form depends on the order of building: -(a + b)c, or (-a - b)c."""
    return sp.expand(expr, power_base=False, power_exp=False, log=False, multinomial=False)


def test_an_expression_reads_back_as_itself(reader):
    read = reader(dict.fromkeys(NAMES, "real"))

    @settings(max_examples=3 * settings().max_examples)
    @given(expressions([read(name) for name in NAMES]))
    def check(expr):
        assume(not expr.has(sp.zoo, sp.nan, sp.I, sp.oo))
        latex = read.scope.latex(expr)
        back = read(latex)
        assert back == expr or rebuilt(back) == rebuilt(expr), latex
        assert read(typeset(*read.scope.parse(latex))) == back

    check()
