"""Verifying a whole text, in calculators of its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from pokercalc.calculator.answers import Answer, Unseen
from pokercalc.calculator.checking import Checker, Ran
from pokercalc.calculator.host import StreamHost
from pokercalc.deadline import time_limit
from pokercalc.errors import CalcError, Exit, Source, Span
from pokercalc.transcript.reader import Reader
from pokercalc.views.verification import Finding, Verification

if TYPE_CHECKING:
    from pokercalc.calculator.core import Core

# A page's code is a stranger's: an endless loop in it must not stop the check.
SECONDS_A_LINE = 30
# Any two that a page is unlikely to name itself.
_SEEDS = (2598961, 2598962)
_BY_CHANCE = 'the result depends on chance; a "seed" line would fix it'


class _Onlooker(Unseen):
    """Goes on past errors, and fixes each display before a later command changes the table."""

    def wants(self, kind: str) -> bool:
        return kind == "external"

    def present(self, answer: Answer) -> None:
        _ = answer.display

    def failed(self, span: Span, error: CalcError) -> None:
        return None


def verify(source: Source, make_core: Callable[..., Core]) -> Verification:
    """Recompute every claim. One that changes with the seed cannot be judged."""
    findings, used_chance = _findings(source, make_core, _SEEDS[0])
    if used_chance:
        others, _ = _findings(source, make_core, _SEEDS[1])
        for place, (first, second) in enumerate(zip(findings, others, strict=False)):
            if first != second and (either := first or second):
                findings[place] = either._replace(wrong=False, truth=_BY_CHANCE)
    return Verification(len(findings), [finding for finding in findings if finding])


def _findings(
    source: Source, make_core: Callable[..., Core], seed: int
) -> tuple[list[Finding | None], bool]:
    host, out, _ = StreamHost.capturing()
    core = make_core(host, seed=seed)
    core.outlives_errors = core.session.writes_files = False
    session = core.session
    fresh = session.random.state(), core.interpreter.rand_state
    reader = Reader(source, core, page=True)
    checker = Checker(core, session)
    findings: list[Finding | None] = []
    used_chance = False
    for entry in reader:
        ran = Ran()
        try:
            with time_limit(SECONDS_A_LINE):
                ran = core.run_entry(entry, _Onlooker())
        except CalcError as error:
            ran.error = error
        except Exit:
            ran.error = CalcError("it calls exit")
        out.truncate(out.seek(0))
        if session.random.seed == seed and not used_chance:
            used_chance = (session.random.state(), core.interpreter.rand_state) != fresh
        findings += checker.check(entry, ran, reader)
    return findings, used_chance
