"""The verdict on one problem, and on a statement made of several."""

from dataclasses import dataclass, replace
from itertools import chain

from kolmosym.algebra.conditions import follows
from kolmosym.algebra.domain import Condition
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.regime import STEPS
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.schema import Verdict
from kolmosym.paper.statement import Link, Statement
from kolmosym.verify.glyphs import fillings
from kolmosym.verify.links import problems
from kolmosym.verify.problem import Problem
from kolmosym.verify.prove import prove
from kolmosym.verify.search import AGREED_DIGITS, Failure, Search

ENOUGH_POINTS = 25
WORST_FIRST = ("refuted", "undecided", "supported", "proved")


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    reason: str | None = None
    statement: Statement | None = None  # with its lost glyphs filled in
    link: Link | None = None
    problem: Problem | None = None
    failure: Failure | None = None
    excluded: tuple[Condition, ...] = ()  # what the sides need that the range does not give


def decide(problem: Problem) -> Decision:
    search = Search(problem)
    if not search.has_witness():
        where = "no path of the regime" if problem.regime else "no point of the range"
        return Decision("undecided", f"{where} was found on which both sides are defined")
    if (failure := search.quickly()) is None:
        try:
            prove(problem)
        except Undecided as obstacle:
            searches = chain(
                [search], (Search(problem, i) for i in range(1, len(problem.examples)))
            )
            if (failure := next(filter(None, map(Search.thoroughly, searches)), None)) is None:
                return _without_proof(problem, search, obstacle)
        else:
            return Decision("proved", "to order 1/n" if problem.truncated else None)
    return Decision("refuted", problem=problem, failure=failure)


def decide_all(statement: Statement, interpreter: Interpreter) -> Decision:
    """The best verdict that any values of its lost glyphs give."""
    decisions = []
    for filled in fillings(statement, interpreter):
        decisions.append(replace(_decide_links(filled, interpreter), statement=filled))
        if decisions[-1].verdict == "proved":
            break
    return max(decisions, key=lambda decision: WORST_FIRST.index(decision.verdict))


def is_proved(statement: Statement, interpreter: Interpreter, first: int) -> bool:
    """Spends nothing on finding out how a statement fails. Link `first` is the likeliest to."""
    links = sorted(statement.links(), key=lambda link: link.number != first)
    return all(holds(problem) for link in links for problem in problems(link, interpreter))


def holds(problem: Problem) -> bool:
    search = Search(problem, attempts=20)
    if search.quickly() or not search.has_witness():
        return False
    try:
        prove(problem)
    except Undecided:
        return False
    return True


def _decide_links(statement: Statement, interpreter: Interpreter) -> Decision:
    """The worst verdict among the links, at the first link that has it."""
    # Every link is read before any is judged, so that an unreadable claim is never refuted.
    read = [(link, _read(link, interpreter)) for link in statement.links()]
    decisions = []
    needs: list[Condition] = []
    for link, questions in read:
        if isinstance(questions, Undecided):
            decisions.append(Decision("undecided", str(questions), link=link))
            continue
        for problem in questions:
            decisions.append(replace(decide(problem), link=link))
            if decisions[-1].verdict == "refuted":
                return decisions[-1]
            needs += problem.needs
    worst = min(decisions, key=lambda decision: WORST_FIRST.index(decision.verdict))
    model = interpreter.setting.model
    needs = [
        need
        for need in dict.fromkeys(needs)
        if not (model.is_random(need.expr) or need.expr.has(STEPS))
    ]
    excluded = tuple(need for need in needs if not follows(need, interpreter.domain))
    return replace(worst, excluded=excluded, link=None if worst.verdict == "proved" else worst.link)


def _read(link: Link, interpreter: Interpreter) -> list[Problem] | Undecided:
    try:
        return problems(link, interpreter)
    except Undecided as error:
        return error


def _without_proof(problem: Problem, search: Search, obstacle: Undecided) -> Decision:
    if problem.regime is None and not problem.examples and not problem.refutable_in:
        count = search.agreements()
        if count >= ENOUGH_POINTS or (count and not search.symbols):
            seen = (
                f"the sides agree to {AGREED_DIGITS} digits"
                if len(problem.signs) == 1 and 0 in problem.signs
                else "it holds"
            )
            return Decision(
                "supported",
                f"{obstacle}, but {seen}" + (f" at {count} points" if search.symbols else ""),
            )
    return Decision("undecided", str(obstacle))
