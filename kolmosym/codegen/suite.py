"""A pytest and Hypothesis file that holds an implementation to the mathematics."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from inspect import getsource
from itertools import islice

from sympy import Symbol

from kolmosym.algebra.domain import Domain
from kolmosym.algebra.points import points
from kolmosym.codegen.accuracy import PRECISIONS, Reference
from kolmosym.codegen.harness import HARNESS
from kolmosym.codegen.layout import GLUE, broken, filled, listed, statement
from kolmosym.codegen.nodes import meaning
from kolmosym.codegen.python import INDENT, MpmathPrinter, docstring, file_of
from kolmosym.codegen.relations import Relation
from kolmosym.codegen.routine import OPERATORS, bounds
from kolmosym.codegen.sampling import Row
from kolmosym.codegen.tame import tame_context

SPREAD, HARD, OUTSIDE = 12, 6, 6  # examples of each kind for a function
ABOUT = (
    "Each function is compared with its formula in mpmath, at listed and at drawn points, and must "
    "give NaN or raise an error outside its domain. The proved claims are then tried on it.",
    "To test an implementation of your own, set IMPLEMENTATION to its module name or its path. "
    "Functions that it lacks are skipped.",
)

_python = MpmathPrinter()


def suite_source(
    stem: str, references: list[Reference], relations: list[Relation], header: list[str]
) -> str:
    names = [_python.identifier(reference.code.name) for reference in references]
    parts = [HARNESS.replace("CONTEXT", getsource(tame_context))]
    parts += (_function_tests(name, each) for name, each in zip(names, references, strict=True))
    parts += _python.support([r.plain for r in references] + [each.gap for each in relations])
    seen: Counter[str] = Counter()
    for relation in relations:
        seen[label := re.sub(r"[^A-Za-z0-9]+", "_", relation.label)] += 1
        parts.append(_claim_test(label + f"__{seen[label]}" * (seen[label] > 1), relation, names))
    used = [name for name in ("example", "given") if any(f"@{name}(" in part for part in parts)]
    parts[0] = parts[0].replace("DECORATORS", "".join(f"{name}, " for name in used))
    parts[0] = parts[0].replace("MODULE", stem)
    return file_of([*header, *ABOUT], parts)


def _function_tests(name: str, reference: Reference) -> str:
    formula = reference.plain
    if reference.bits > PRECISIONS[1]:  # no fixed precision would do for the formula as derived
        formula = replace(formula, outputs=[meaning(output) for output in reference.code.outputs])
    arguments = [_python(argument) for argument in formula.arguments]
    examples = (_tuple(row, reference) + "," for row in _examples(reference))
    lines = [
        _python.function(
            replace(formula, name=f"reference_{name}", notes=formula.notes[:1]), False
        ),
        "",
        *listed(f"def domain_{name}(", arguments, "):", ""),
        *statement("return ", f" and{GLUE}".join(_python.tests(formula)) or "True", INDENT),
        "",
        "",
        f"def test_{name}_examples():",
        f"{INDENT}points = [",
        *filled(" ".join(examples), INDENT * 2),
        f"{INDENT}]",
        *listed("_check_examples(", [f'"{name}"', "points"], ")", INDENT),
    ]
    if arguments:
        lines += [
            "",
            "",
            *_given(formula.arguments, formula.domain),
            *listed(f"def test_{name}_anywhere(", arguments, "):", ""),
            *listed("_check(", [f'"{name}"', *arguments], ")", INDENT),
        ]
    return "\n".join(lines) + "\n"


def _examples(reference: Reference) -> list[Row]:
    """The edges, each branch, some spread, and points at which the plain formula loses digits."""
    usable = reference.exact.keys()
    outside = [row for row in usable if reference.exact[row] is None]
    telling = [
        row for row in reference.inside if all(abs(x) > 1e-200 for x in reference.exact[row] or ())
    ]
    chosen = [
        *reference.edges,
        *reference.branches,
        *telling[len(reference.edges) + len(reference.branches) :][:SPREAD],
        *reference.hardest(reference.plain)[:HARD],
        *outside[-OUTSIDE:],
    ]
    return [row for row in dict.fromkeys(chosen) if row in usable]


def _tuple(row: Row, reference: Reference) -> str:
    whole = (name in reference.domain.integers for name in reference.names)
    items = [_number(x, is_whole) for x, is_whole in zip(row, whole, strict=True)]
    return "(" + f",{GLUE}".join(items) + "," * (len(items) == 1) + ")"


def _number(x: float, whole: bool) -> str:
    return str(int(x)) if whole and x.is_integer() else repr(x)


def _given(names: Iterable[Symbol], domain: Domain) -> list[str]:
    strategies = []
    for name in names:
        ends = zip(("low", "high"), bounds(name, domain), strict=True)
        limits = [f"{key}={float(end):.17g}" for key, end in ends if end is not None]
        kind = "_integers" if name in domain.integers else "_reals"
        strategies.append(f"{_python(name)}={kind}({f',{GLUE}'.join(limits)})")
    return ["@_settings", *listed("@given(", strategies, ")", "")]


def _claim_test(label: str, relation: Relation, functions: list[str]) -> str:
    names, domain = [_python(name) for name in relation.names], relation.gap.domain
    lines = _given(relation.names, domain) if names else []
    simple = [tuple(p[n] for n in relation.names) for p in points(domain, relation.names, 30)]
    for row in islice(sorted(simple, key=lambda row: -len(set(row) - {0, 1})), 2 * bool(names)):
        values = (_number(float(x), x.q == 1) for x in row)
        lines += listed(
            "@example(", [f"{n}={x}" for n, x in zip(names, values, strict=True)], ")", ""
        )
    lines += listed(f"def test_claim_{label}(", names, "):", "")
    lines += docstring([f"{relation.label}: {relation.text}"], INDENT)
    lines += (f"{INDENT}{name} = mp.convert({name})" for name in names)
    if tests := _python.tests(relation.gap):
        lines += statement("inside = ", f" and{GLUE}".join(tests), INDENT)
        lines += [f"{INDENT}if not inside:", f"{INDENT * 2}return"]
    calls = []
    for call in relation.calls.values():
        number, index, *arguments = call.args
        items = [f'"{functions[number]}"', str(index), *map(_python, arguments)]
        calls += broken(f"_call({', '.join(items)}),", INDENT * 2)
    lines += [
        "",
        *listed("def _gap(", list(map(_python, relation.calls)), "):", INDENT),
        *statement("return ", _python(relation.gap.outputs[0]), INDENT * 2),
        "",
        f"{INDENT}_check_claim(",
        f'{INDENT * 2}_gap,\n{INDENT * 2}"{OPERATORS.get(relation.relation, relation.relation)}",',
        *calls,
        f"{INDENT})",
    ]
    return "\n".join(lines) + "\n"
