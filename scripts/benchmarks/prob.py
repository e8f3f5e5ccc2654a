"""Each `prob` acceptance case, against the peer's exact `AA random`."""

from __future__ import annotations

import json
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

from pokerfast.equity import equity as peer_equity  # type: ignore[import-untyped]

from benchmarks.timing import POKERCALC, Row, peak_megabytes, seconds
from pokercalc import CalcError, Calculator

CASES = Path(__file__).parents[2] / "tests" / "cases" / "prob.jsonl"
MEMORY_LIMIT = 500
REPEATS = 3
# Counting gives up on this one late, with its tables at their largest, and then it is sampled.
HEAVY = "prob {opponents(30%) >= 1 and opponents(10%) >= 1} -opponents 8"


def _scripts() -> dict[str, str]:
    cases = map(json.loads, CASES.read_text(encoding="utf-8").splitlines())
    return {case["id"]: case["script"] for case in cases if "prob " in case["script"]}


def _answer(calculator: Calculator, script: str) -> None:
    with suppress(CalcError):  # two of the cases are errors, which should be quick as well
        calculator.run(script)


def run() -> list[Row]:
    reference = min(
        seconds(partial(peer_equity, ["AA", "random"], exact=True, threads=threads), 2)
        for threads in (1, 2)
    )
    scripts, calculator = _scripts(), Calculator(seed=1)
    # This loads the engine. No answer or diagram is kept, so each repeat does the whole work.
    calculator.run("prob pair")
    times = {
        name: seconds(partial(_answer, calculator, script), REPEATS)
        for name, script in scripts.items()
    }
    answered = "".join(script for script in scripts.values() if script.startswith("puts"))
    peaks = {"the cases": answered, "a question too large to count": HEAVY}
    return [
        *(Row(f"prob {name}", time, reference, 1) for name, time in times.items()),
        Row("prob, median case", median(times.values()), reference, 0.1),
        *(
            Row(
                f"prob memory, {name}",
                peak_megabytes([POKERCALC, "-e", script]),
                MEMORY_LIMIT,
                1,
                unit="MB",
            )
            for name, script in peaks.items()
        ),
    ]
