"""Random claims, most of them nearly true, against an evaluator in mpmath that shares no code."""

import operator
from contextlib import suppress
from fractions import Fraction
from itertools import product

import mpmath
from hypothesis import given, settings
from hypothesis import strategies as st

from kolmosym import KolmosymError

mp = mpmath.mp.clone()
mp.dps = 90


class NoValue(Exception):
    pass


class Unsure(Exception):
    pass


def real(value):
    if mp.im(value) or not mp.isfinite(value):
        raise NoValue
    return mp.re(value)


def power(base, exponent):
    if abs(exponent) > 50:
        raise Unsure
    return base**exponent


def floor(x):
    if 0 < abs(x - mp.nint(x)) < 1e-40:
        raise Unsure
    return mp.floor(x)


OPERATIONS = {
    "+": (r"(%s + %s)", operator.add),
    "-": (r"(%s - %s)", operator.sub),
    "*": (r"(%s \cdot %s)", operator.mul),
    "/": (r"(\frac{%s}{%s})", operator.truediv),
    "^": (r"((%s)^{%s})", power),
    "max": (r"(\max(%s, %s))", max),
    "min": (r"(\min(%s, %s))", min),
    "sqrt": (r"(\sqrt{%s})", mp.sqrt),
    "cbrt": (r"(\sqrt[3]{%s})", lambda x: mp.sign(x) * mp.cbrt(abs(x))),
    "abs": (r"\left|%s\right|", abs),
    "exp": (r"(\exp(%s))", lambda x: power(mp.e, x)),
    "log": (r"(\log(%s))", mp.log),
    "sin": (r"(\sin(%s))", mp.sin),
    "cos": (r"(\cos(%s))", mp.cos),
    "atan": (r"(\arctan(%s))", mp.atan),
    "Phi": (r"(\Phi(%s))", lambda x: mp.ncdf(x) if abs(x) < 10 else power(x, 99)),
    "Gamma": (r"(\Gamma(%s))", mp.gamma),
    "floor": (r"\lfloor %s \rfloor", floor),
}
COMMON = ["+", "-", "*", "/", "+", "-", "*", "sqrt", "abs"]
HALF = ("/", 1, 2)

# Each holds for some arguments, and most of them not for all.
RULES = [
    lambda a, b: (("sqrt", ("^", a, 2)), a),
    lambda a, b: (("sqrt", ("^", a, 2)), ("abs", a)),
    lambda a, b: (("sqrt", ("*", a, b)), ("*", ("sqrt", ("abs", a)), ("sqrt", ("abs", b)))),
    lambda a, b: (("sqrt", ("*", ("^", a, 2), b)), ("*", a, ("sqrt", b))),
    lambda a, b: (("sqrt", ("/", a, b)), ("/", ("sqrt", ("*", a, b)), b)),
    lambda a, b: (("^", ("^", a, 2), b), ("^", a, ("*", 2, b))),
    lambda a, b: (("^", ("^", a, b), HALF), ("^", a, ("/", b, 2))),
    lambda a, b: (("^", a, ("+", b, 1)), ("*", a, ("^", a, b))),
    lambda a, b: (("^", ("*", a, b), "n"), ("*", ("^", a, "n"), ("^", b, "n"))),
    lambda a, b: (("cbrt", ("*", ("^", a, 3), b)), ("*", a, ("cbrt", b))),
    lambda a, b: (("log", ("*", a, b)), ("+", ("log", ("abs", a)), ("log", ("abs", b)))),
    lambda a, b: (("exp", ("/", ("log", ("^", a, 2)), 2)), a),
    lambda a, b: (("abs", ("+", a, b)), ("+", ("abs", a), ("abs", b))),
    lambda a, b: (("abs", ("*", a, b)), ("*", a, ("abs", b))),
    lambda a, b: (("max", a, b), ("-", ("+", a, b), ("min", a, b))),
    lambda a, b: (("max", a, b), a),
    lambda a, b: (("/", ("-", ("^", a, 2), ("^", b, 2)), ("-", a, b)), ("+", a, b)),
    lambda a, b: (
        ("/", ("-", a, b), ("+", ("sqrt", a), ("sqrt", b))),
        ("-", ("sqrt", a), ("sqrt", b)),
    ),
    lambda a, b: (("Phi", a), ("-", 1, ("Phi", ("-", 0, a)))),
    lambda a, b: (("Gamma", ("+", a, 1)), ("*", a, ("Gamma", a))),
    lambda a, b: (("sqrt", ("-", 1, ("^", ("sin", a), 2))), ("cos", a)),
    lambda a, b: (("floor", ("+", a, b)), ("+", ("floor", a), b)),
    lambda a, b: (("log", ("+", 1, a)), a),
    lambda a, b: (("+", ("^", a, 2), ("^", b, 2)), ("*", 2, ("*", a, b))),
    lambda a, b: (("exp", a), ("+", 1, a)),
    lambda a, b: (a, b),
    lambda a, b: (a, 0),
]
RANGES = {
    "real": lambda x: True,
    "> 0": lambda x: x > 0,
    ">= 0": lambda x: x >= 0,
    "< 0": lambda x: x < 0,
    "!= 0": lambda x: x != 0,
    ">= 1": lambda x: x >= 1,
    "(0, 1)": lambda x: 0 < x < 1,
    "[-1, 1]": lambda x: -1 <= x <= 1,
}
RELATIONS = {"=": {0}, "<": {-1}, ">": {1}, r"\le": {-1, 0}, r"\ge": {0, 1}, r"\ne": {-1, 1}}
GRID = [Fraction(k, 4) for k in (-29, -8, -4, -2, 0, 1, 2, 4, 5, 8, 23)]


def tree(random, depth):
    if depth == 0 or random.random() < 0.2:
        return random.choice(["x", "y", "x", "y", "n", 1, 2, 3, HALF])
    name = random.choice(COMMON if random.random() < 0.7 else list(OPERATIONS))
    return (name, *(tree(random, depth - 1) for _ in range(OPERATIONS[name][0].count("%s"))))


def latex(node):
    return (
        OPERATIONS[node[0]][0] % tuple(map(latex, node[1:])) if type(node) is tuple else str(node)
    )


def value(node, point):
    if type(node) is not tuple:
        exact = Fraction(point.get(node, node))
        return mp.mpf(exact.numerator) / exact.denominator
    try:
        result = real(OPERATIONS[node[0]][1](*(value(part, point) for part in node[1:])))
    except (ZeroDivisionError, ValueError):
        raise NoValue from None
    if result and not 1e-30 < abs(result) < 1e12:  # rounding may have hidden a zero
        raise Unsure
    return result


def sign(left, right, point):
    gap = value(left, point) - value(right, point)
    if 1e-70 < abs(gap) < 1e-40:
        raise Unsure
    return 0 if abs(gap) < 1e-70 else int(mp.sign(gap))


def check(random, decided):
    left, right = random.choice(RULES)(tree(random, 2), tree(random, random.randrange(3)))
    if random.random() < 0.4:
        name, other = random.choice(["+", "*", "/", "max"]), tree(random, 1)
        left, right = (name, left, other), (name, right, other)
    relation = random.choice(["=", "=", "=", *RELATIONS])
    ranges = {name: random.choice(list(RANGES)) for name in "xy"}
    ranges["n"] = random.choice(["real", ">= 0", ">= 1"])
    small, large = (tree(random, 1), tree(random, 1)) if random.random() < 0.4 else (0, 1)
    declared = f"x:{ranges['x']}; y:{ranges['y']}; n:integer {ranges['n'].replace('real', '')}"
    given = random.choice(list(RELATIONS)) if large != 1 else "<"
    claim = f"{declared}; assume:{latex(small)} {given} {latex(large)}"
    claim = claim, f"{latex(left)} {relation} {latex(right)}"
    try:
        decision = decided(*claim)
    except KolmosymError as error:
        assert "contradict" in str(error), claim
        decision = None
    points = [
        dict(zip("xyn", values, strict=True)) for values in product(GRID, GRID, (-1, 0, 1, 2))
    ]
    points = [p for p in points if all(RANGES[ranges[name]](p[name]) for name in p)]
    if decision and decision.verdict == "refuted" and not decision.failure.problem.replaced:
        found = {name.name: Fraction(str(x)) for name, x in decision.failure.point.items()}
        point = {**points[0], **found}
        with suppress(Unsure):
            assert all(RANGES[ranges[name]](point[name]) for name in point), claim
            assert sign(small, large, point) in RELATIONS[given], claim
            assert sign(left, right, point) not in RELATIONS[relation], claim
    elif decision is None or decision.verdict in ("proved", "supported"):
        for point in random.sample(points, min(len(points), 60)):
            with suppress(NoValue, Unsure):
                if sign(small, large, point) in RELATIONS[given]:
                    assert decision and sign(left, right, point) in RELATIONS[relation], (
                        claim,
                        point,
                    )
    return decision and decision.verdict


@settings(max_examples=15)
@given(st.randoms(use_true_random=True))
def test_random_true_and_false_claims_never_get_the_opposite_verdict(decided, random):
    check(random, decided)
