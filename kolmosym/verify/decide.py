"""The verdict on one problem, and on a statement made of several."""

from dataclasses import dataclass, replace
from itertools import chain

from kolmosym.algebra.conditions import follows
from kolmosym.algebra.domain import Condition, Regular
from kolmosym.algebra.errors import Undecided
from kolmosym.algebra.regime import STEPS, Side
from kolmosym.paper.interpreter import Interpreter
from kolmosym.paper.schema import Verdict
from kolmosym.paper.statement import Link, Statement
from kolmosym.verify.glyphs import fillings
from kolmosym.verify.links import problems
from kolmosym.verify.problem import Problem
from kolmosym.verify.prove import open_cases, prove
from kolmosym.verify.search import CASE_ATTEMPTS, Failure, Search
from kolmosym.verify.support import support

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
    if failure := search.quickly():
        return Decision("refuted", problem=problem, failure=failure)
    unproved = open_cases(problem)
    if (first := next(unproved, None)) is None:
        return Decision("proved", "to order 1/n" if problem.truncated else None)
    examples = (Search(problem, i) for i in range(1, len(problem.examples)))
    if failure := next(filter(None, map(Search.thoroughly, chain([search], examples))), None):
        return Decision("refuted", problem=problem, failure=failure)
    obstacle, cases = first[1], []
    for case, _ in () if problem.examples else chain([first], unproved):
        cases.append(case)
        if case is not problem and (failure := Search(case, attempts=CASE_ATTEMPTS).briefly()):
            return Decision("refuted", problem=problem, failure=failure)
    if problem.regime or problem.examples or problem.refutable_in:
        return Decision("undecided", str(obstacle))
    try:
        return Decision("supported", f"{obstacle}, but {support(search, cases)}")
    except Undecided as doubt:
        return Decision("undecided", f"{obstacle}, and {doubt}")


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
        if not (model.is_random(need.expr) or need.expr.has(STEPS, Side))
    ]
    excluded = tuple(need for need in needs if not follows(need, interpreter.domain))
    defined = interpreter.domain.given(*(c for c in excluded if not isinstance(c, Regular)))
    for need in excluded if worst.verdict != "undecided" else ():
        if isinstance(need, Regular) and not follows(need, defined):
            text = interpreter.scope.condition_text(need)
            return Decision("undecided", f"the law of its statistic is derived only where {text}")
    return replace(worst, excluded=excluded, link=None if worst.verdict == "proved" else worst.link)


def _read(link: Link, interpreter: Interpreter) -> list[Problem] | Undecided:
    try:
        return problems(link, interpreter)
    except Undecided as error:
        return error
