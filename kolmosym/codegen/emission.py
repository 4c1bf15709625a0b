"""The files for one language, with what running them showed."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from sympy import Expr

from kolmosym.codegen.accuracy import DIGITS, EPSILON, FLOOR, Accuracy, Miss, Reference
from kolmosym.codegen.c import CPrinter
from kolmosym.codegen.claims import UNREADABLE, Judged, operations
from kolmosym.codegen.latex import latex_source
from kolmosym.codegen.python import module_source
from kolmosym.codegen.r import RPrinter
from kolmosym.codegen.relations import relations
from kolmosym.codegen.routine import OPERATORS, Routine, routine, stable_routine
from kolmosym.codegen.running import RUNNERS
from kolmosym.codegen.suite import suite_source
from kolmosym.codegen.vetting import Vetting
from kolmosym.codegen.wording import conditions
from kolmosym.errors import KolmosymError
from kolmosym.paper.derivation import Function, Paper
from kolmosym.paper.derived import Result
from kolmosym.paper.reading import Bindings
from kolmosym.paper.scope import Defined

Language = Literal["python", "c", "r", "latex"]

MARK = "Written by `kolmosym emit`, which overwrites it."
BAR = "max(1e-13, 10 * epsilon * condition number)"


class Inaccurate(KolmosymError):
    """The code was run, and missed the bar."""


@dataclass(frozen=True)
class Emitted:
    name: str
    corrections: list[str]
    points: int = 0  # at which it was run
    error: float | None = None  # the worst relative error
    condition: float | None = None  # the condition number there, if that error is above 1e-13

    @property
    def accuracy(self) -> str:
        where = f", where the condition number is {self.condition:.1e}" if self.condition else ""
        return f"worst relative error {self.error:.1e}{where}"


@dataclass(frozen=True)
class Sources:
    files: dict[str, str]
    functions: list[Emitted]
    not_run: str | None = None  # why


def sources(paper: Paper, functions: list[Function], language: Language) -> Sources:
    stem = re.sub(
        r"[^A-Za-z0-9_]", "_", paper.path.resolve().stem if paper.path.is_dir() else paper.path.stem
    )
    claims = [Judged(paper, claim) for claim in paper.claims]
    vetting = Vetting(claims)
    results, corrections = zip(*map(vetting.vetted, functions), strict=True)
    header = [MARK, paper.title, *filter(None, [paper.citation])]
    codes = []
    for function, result, notes in zip(functions, results, corrections, strict=True):
        try:
            code = routine(result) if language == "latex" else stable_routine(result)
        except KolmosymError as error:
            raise KolmosymError(f"{function.place}: {error}") from None
        notes = (*code.notes, *_origin(function), *notes)
        codes.append(replace(code, notes=notes, known=_known_names(function)))
    unrun = [Emitted(c.name, notes) for c, notes in zip(codes, corrections, strict=True)]
    if language == "latex":
        return Sources(
            {f"{stem}.tex": latex_source(list(zip(results, codes, strict=True)), header)}, unrun
        )

    codes = [
        _with(code, *_usage(result, code)) for result, code in zip(results, codes, strict=True)
    ]
    runner = RUNNERS[language]
    if runner.find() is None:
        reason = f"no {runner.toolchain} was found"
        warning = f"NOT VERIFIED: this code was not run, because {reason}."
        codes = [_with(code, warning) for code in codes]
        return Sources(_files(language, stem, codes, [*header, warning]), unrun, reason)

    references = [Reference(result, code) for result, code in zip(results, codes, strict=True)]
    jobs = [(r.code, np.array(list(r.exact)).reshape(len(r.exact), -1)) for r in references]
    computed = runner.run(_files(language, stem, codes, header), stem, jobs)
    found = [r.judge(values.tolist()) for r, values in zip(references, computed, strict=True)]
    _refuse_misses(functions, references, found, runner.language)
    verified = (
        f"Verified by running it in {runner.language} against mpmath at {DIGITS} digits. At every "
        f"point tried, the relative error is within {BAR}."
    )
    emitted = [_measured(*each) for each in zip(unrun, references, found, strict=True)]
    codes = [_with(r.code, _verified(r, each)) for r, each in zip(references, emitted, strict=True)]
    files = _files(language, stem, codes, [*header, verified])
    if language == "python":
        related = list(relations(claims, list(results)))
        files[f"test_{stem}.py"] = suite_source(stem, references, related, header)
    return Sources(files, emitted)


def _files(
    language: Language, stem: str, codes: list[Routine], header: list[str]
) -> dict[str, str]:
    if language == "python":
        return {f"{stem}.py": module_source(codes, "numpy", header)}
    return (CPrinter() if language == "c" else RPrinter()).files(stem, codes, header)


def _with(code: Routine, *notes: str) -> Routine:
    return replace(code, notes=(*code.notes, *notes))


def _origin(function: Function) -> list[str]:
    entry = function.entry
    source = [f"Source: {entry.source.rstrip('.')}."] if entry.source else []
    return source + ["Derived from the definitions; not in the paper."] * entry.new


def _usage(result: Result, code: Routine) -> list[str]:
    scope, notes = result.scope, []
    if result.about or len(result.values) > 1:
        values = (value.text + f" for {value.case}" * bool(value.case) for value in result.values)
        notes.append(f"Returns {'; '.join(values)}.")
    whole = list(map(scope.text, code.whole))
    clauses = conditions(code, scope.text, {operator: sign for sign, operator in OPERATORS.items()})
    clauses += [f"{', '.join(whole)} whole"] * bool(whole)
    if code.arguments:
        notes.append(f"Domain: {'; '.join(clauses) or 'all real numbers'}. NaN elsewhere.")
    if code.rewrites:
        notes.append(f"Rewritten to keep digits, and proved equal, by {'; '.join(code.rewrites)}.")
    return notes


def _known_names(function: Function) -> dict[Expr, str]:
    """The paper's own names for expressions, which shared steps may then bear."""
    interpreter, known = function.interpreter(), {}
    scope = interpreter.scope
    for name, defined in scope.meanings.items():
        if isinstance(defined, Defined) and not defined.parameters:
            with suppress(*UNREADABLE):
                if not operations(scope.parse(defined.latex)[0], scope, defined.indices):
                    value = interpreter.read_latex(defined.latex, Bindings(defined.indices)).expr
                    known[value] = re.sub(r"[^A-Za-z0-9_]", "", name.identifier)
    return known


def _measured(function: Emitted, reference: Reference, accuracy: Accuracy) -> Emitted:
    worst = accuracy.worst
    condition = worst.allowed / (10 * EPSILON) or None
    return replace(function, points=len(reference.inside), error=worst.error, condition=condition)


def _verified(reference: Reference, function: Emitted) -> str:
    ranges = (
        f", {name} in [{min(column):.10g}, {max(column):.10g}]"
        for name, column in zip(reference.names, zip(*reference.inside, strict=True), strict=True)
    )
    points = f" at {function.points} points" * bool(reference.names)
    return f"Verified{points}{''.join(ranges)}: {function.accuracy}."


def _refuse_misses(
    functions: list[Function], references: list[Reference], found: list[Accuracy], language: str
) -> None:
    missed = [
        f"{function.place}: {_misses_text(reference, accuracy.failures)}"
        for function, reference, accuracy in zip(functions, references, found, strict=True)
        if accuracy.failures
    ]
    if missed:
        raise Inaccurate(
            "\n".join(missed) + f"\nNo form was found that meets {BAR} in {language}, so nothing "
            "was written. Narrow the function's range with `within`, or restate it."
        )


def _misses_text(reference: Reference, misses: list[Miss]) -> str:
    """The worst, and the one that shows how far the range would have to be narrowed."""
    mildest = min(
        misses, key=lambda miss: max((abs(math.log(abs(x) or 1)) for x in miss.row), default=0)
    )
    texts = dict.fromkeys(_miss_text(reference, miss) for miss in (misses[0], mildest))
    return f"\n  Of {len(misses)} misses, the one at the most moderate arguments: ".join(texts)


def _miss_text(reference: Reference, miss: Miss) -> str:
    point = ", ".join(f"{name}={x!r}" for name, x in zip(reference.names, miss.row, strict=True))
    call = f"{reference.code.name}({point})" + f"[{miss.output}]" * (
        len(reference.code.outputs) > 1
    )
    if math.isnan(miss.exact):
        return f"{call} gives {miss.value!r} outside its domain"
    return (
        f"{call} gives {miss.value!r}, not {miss.exact!r}: a relative error of {miss.error:.1e}, "
        f"where {max(miss.allowed, FLOOR):.1e} is allowed"
    )
