"""From one claim to its finding."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from kolmosym.algebra.budget import OutOfTime, time_limit
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.ring import CROWDED, OVERWORKED
from kolmosym.errors import KolmosymError
from kolmosym.paper.derivation import Claim
from kolmosym.paper.latex.errors import ReadError
from kolmosym.paper.latex.plain import plain
from kolmosym.paper.latex.syntax import Node
from kolmosym.paper.latex.typeset import typeset
from kolmosym.paper.scope import Scope
from kolmosym.paper.statement import Statement, read_statement
from kolmosym.verify import describe
from kolmosym.verify.decide import Decision, decide_all
from kolmosym.verify.expansions import forget_expansions
from kolmosym.verify.finding import Finding, Formula
from kolmosym.verify.repair.changes import changes
from kolmosym.verify.repair.search import repair

FAULT_OF_OURS = "kolmosym failed on it, which is a fault worth reporting"
SECONDS = 20.0  # of processor time, for a verdict; a repair has as long again


def judge(claim: Claim, seconds: float = SECONDS, glyphs: Statement | None = None) -> Finding:
    """`glyphs` is the claim's statement with its lost glyphs known, if they are."""
    finding = _judged(claim, seconds, glyphs)
    if finding.reason in (CROWDED, OVERWORKED) and claim.setting.elliptical:
        forget_expansions()  # so that no verdict depends on the claims before it
        decision_on.cache_clear()
        finding = _judged(claim, seconds, glyphs)
    return _mended(finding, claim, seconds)


def _judged(claim: Claim, seconds: float, glyphs: Statement | None) -> Finding:
    finding = _unjudged(claim)
    try:
        with time_limit(seconds):
            finding = replace(finding, claim=_formula(statement_of(claim)))
            decision = decide_all(glyphs, claim.interpreter()) if glyphs else decision_on(claim)
            finding = _decided(finding, claim, decision)
            finding = _explained(finding, claim, decision)
    except ReadError as error:
        error.within(claim.entry.latex)
        place = claim.place_at(error.start) if error.source == claim.entry.latex else claim.place
        finding = replace(finding, place=place, reason=str(error))
    except KolmosymError:
        raise
    except Exception as error:  # one claim must not end the audit of the others
        # A verdict that was reached stands, if only described in part.
        if finding.verdict == "unread":
            finding = replace(finding, verdict="undecided", reason=_reason(error, seconds))
    return finding


@lru_cache(maxsize=256)
def statement_of(claim: Claim) -> Statement:
    scope = claim.interpreter().scope
    return read_statement(claim.entry.latex, scope, claim.entry.lost)


@lru_cache(maxsize=256)
def decision_on(claim: Claim) -> Decision:
    return decide_all(statement_of(claim), claim.interpreter())


def _unjudged(claim: Claim) -> Finding:
    entry = claim.entry
    return Finding(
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


def _decided(finding: Finding, claim: Claim, decision: Decision) -> Finding:
    scope, link = claim.interpreter().scope, decision.link
    filled = (decision.statement or statement_of(claim)).glyphs
    finding = replace(
        finding,
        verdict=decision.verdict,
        reason=decision.reason,
        assumed=_texts(claim.entry.assume, scope),
        glyphs={str(name): plain(options[0]) for name, options in filled.items()},
        excluded=list(dict.fromkeys(map(scope.condition_text, decision.excluded))),
    )
    if link is None or finding.holds:
        return finding
    alone = Node.over("chain", link.left, link.right, text=link.relation)
    failing = Formula(claim.entry.latex[alone.start : alone.end], plain(alone), typeset(alone))
    finding = replace(
        finding, link=link.number, failing=failing, place=claim.place_at(link.right.start)
    )
    if decision.problem is None or decision.failure is None:
        return finding
    finding = replace(
        finding,
        reason=describe.reason(decision.problem, decision.failure, link, scope),
        counterexample=describe.counterexample(decision.failure, link, scope),
    )
    if doubt := claim.unconfirmed:
        return replace(finding, verdict="undecided", reason=f"it fails at the example, but {doubt}")
    return finding


def _explained(finding: Finding, claim: Claim, decision: Decision) -> Finding:
    if decision.problem is None or decision.link is None:
        return finding
    interpreter = claim.interpreter()
    return replace(
        finding,
        derived=describe.derived(decision.problem, decision.link, interpreter),
        terms=describe.differing_terms(decision.problem, decision.link, interpreter),
    )


def _mended(finding: Finding, claim: Claim, seconds: float) -> Finding:
    """With its recorded correction, if that is proved now; or else with any repair found."""
    erratum = claim.entry.erratum
    assume = erratum.assume if erratum else ()
    latex = (
        erratum.correction
        if erratum and erratum.correction
        else claim.entry.latex
        if assume
        else None
    )
    if latex is not None and (trouble := _trouble_with(latex, claim, assume, seconds)):
        finding, latex, assume = replace(finding, correction_trouble=trouble), None, ()
    if latex is None and finding.counterexample:
        # A search that fails, for whatever reason, only offers no repair.
        with suppress(Exception), time_limit(seconds):
            if (decision := decision_on(claim)).link and decision.problem:
                latex = repair(
                    statement_of(claim), decision.link, decision.problem, claim.interpreter()
                )
    if latex is None or finding.holds:
        return finding
    scope = claim.interpreter(*assume).scope
    return replace(
        finding,
        correction=_formula(read_statement(latex, scope)),
        correction_assumes=_texts(assume, scope),
        changes=changes(claim.entry.latex, latex),
    )


def _trouble_with(
    correction: str, claim: Claim, assume: tuple[str, ...], seconds: float
) -> str | None:
    try:
        with time_limit(seconds):
            interpreter = claim.interpreter(*assume)
            verdict = decide_all(read_statement(correction, interpreter.scope), interpreter).verdict
    except ReadError as error:
        return f"the recorded correction is unread: {error.within(correction)}"
    except KolmosymError:
        raise
    except Exception as error:
        return f"the recorded correction is undecided: {_reason(error, seconds)}"
    return None if verdict == "proved" else f"the recorded correction is {verdict}, not proved"


def _reason(error: Exception, seconds: float) -> str:
    if isinstance(error, OutOfTime):
        return f"its {seconds:g} seconds ran out"
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    return str(error) if isinstance(error, Undecided) else f"{FAULT_OF_OURS}: {error!r}"


def _formula(statement: Statement) -> Formula:
    return Formula(
        statement.latex, str(statement), r", \quad ".join(map(typeset, statement.chains))
    )


def _texts(relations: tuple[str, ...], scope: Scope) -> list[str]:
    return [", ".join(map(plain, scope.parse(latex))) for latex in relations]
