"""From the claims of a paper to findings."""

from collections.abc import Iterator
from dataclasses import replace

from kolmosym.algebra.errors import Undecided
from kolmosym.paper.derivation import Claim, Paper
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.plain import plain
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.scope import Scope
from kolmosym.paper.statement import read_statement
from kolmosym.verify import describe
from kolmosym.verify.causes import Causes, Refuted
from kolmosym.verify.decide import decide_all
from kolmosym.verify.finding import Finding, Formula


def judge_all(paper: Paper) -> Iterator[Finding]:
    causes = Causes()
    for claim in paper.claims:
        yield _with_correction(_judge(claim, causes), claim)


def _judge(claim: Claim, causes: Causes) -> Finding:
    entry = claim.entry
    finding = Finding(
        entry.label,
        claim.place,
        "unread",
        Formula(entry.latex, " ".join(entry.latex.split())),
        expected=entry.expected,
        about=entry.about,
        main=entry.main,
        raw=entry.raw,
        note=entry.erratum.note if entry.erratum else None,
    )
    try:
        interpreter = claim.interpreter()
        scope = interpreter.scope
        statement = read_statement(entry.latex, scope, entry.lost)
        decision, caused_by = decide_all(statement, interpreter), {}
        if decision.link and decision.problem and not claim.unconfirmed:
            caused_by = causes.of(Refuted(claim, statement, decision.link, decision.problem))
        if caused_by and statement.glyphs:  # the cause tells what the lost glyphs were
            decision = decide_all(next(iter(caused_by.values())), interpreter)
    except ReadError as error:
        return replace(finding, reason=str(error.within(entry.latex)))
    except Undecided as error:
        return replace(finding, verdict="undecided", reason=str(error))
    link, problem, failure = decision.link, decision.problem, decision.failure
    finding = replace(
        finding,
        verdict=decision.verdict,
        claim=Formula(entry.latex, str(statement)),
        glyphs={str(n): plain(o[0]) for n, o in (decision.statement or statement).glyphs.items()},
        assumed=_texts(entry.assume, scope),
        reason=decision.reason,
        excluded=[scope.condition_text(condition) for condition in decision.excluded],
    )
    if link is None or decision.verdict == "supported":
        return finding
    alone = plain(Node.over("chain", link.left, link.right, text=link.relation))
    finding = replace(
        finding,
        link=link.number,
        failing=Formula(entry.latex[link.left.start : link.right.end], alone),
    )
    if problem is None or failure is None:
        return finding
    return replace(
        finding,
        reason=describe.reason(problem, failure, link, scope),
        counterexample=describe.counterexample(failure, link, scope),
        derived=describe.derived(problem, link, scope),
        terms=describe.differing_terms(problem, link, interpreter),
        caused_by=list(caused_by),
    )


def _with_correction(finding: Finding, claim: Claim) -> Finding:
    """A recorded correction is shown only if it is proved now."""
    erratum = claim.entry.erratum
    if erratum is None or (erratum.correction is None and not erratum.assume):
        return finding
    latex = erratum.correction or claim.entry.latex
    try:
        interpreter = claim.interpreter(*erratum.assume)
        statement = read_statement(latex, interpreter.scope)
        decision = decide_all(statement, interpreter)
    except ReadError as error:
        return replace(
            finding, correction_trouble=f"the recorded correction is unread: {error.within(latex)}"
        )
    except Undecided as error:
        return replace(finding, correction_trouble=f"the recorded correction is undecided: {error}")
    if decision.verdict != "proved":
        return replace(
            finding, correction_trouble=f"the recorded correction is {decision.verdict}, not proved"
        )
    if finding.holds:
        return finding
    assumes = _texts(erratum.assume, interpreter.scope)
    return replace(finding, correction=Formula(latex, str(statement)), correction_assumes=assumes)


def _texts(relations: tuple[str, ...], scope: Scope) -> list[str]:
    return [", ".join(map(plain, scope.parse(latex))) for latex in relations]
