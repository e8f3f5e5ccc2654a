"""How soon a fresh process answers, beside the imports that it could not do without."""

from __future__ import annotations

import os
import pty
import subprocess
import tempfile
import time

from benchmarks.timing import POKERCALC, Row, import_seconds, process_seconds

REPEATS = 7


def prompt_seconds() -> float:
    """From starting the console in a pseudo-terminal to its first prompt."""
    ours, theirs = pty.openpty()
    with tempfile.TemporaryDirectory() as home:
        folders = {"XDG_CONFIG_HOME": home, "XDG_STATE_HOME": home, "TERM": "xterm-256color"}
        start = time.perf_counter()
        with subprocess.Popen(
            [POKERCALC], stdin=theirs, stdout=theirs, env=os.environ | folders
        ) as console:
            os.close(theirs)
            shown = b""
            while b"%" not in shown:
                shown += os.read(ours, 4096)
            elapsed = time.perf_counter() - start
            console.kill()
    os.close(ours)
    return elapsed


def run() -> list[Row]:
    sympy = import_seconds("sympy")
    prompt = min(prompt_seconds() for _ in range(REPEATS))
    rows = [
        Row(
            "the prompt, against `import prompt_toolkit`",
            prompt,
            import_seconds("prompt_toolkit"),
            2,
        )
    ]
    for script, target in (("evaluate AsKsQsJs9s", 0.5), ("78/1326", 1.4)):
        ours = process_seconds([POKERCALC, "-e", script], REPEATS)
        rows.append(Row(f"`-e '{script}'`, against `import sympy`", ours, sympy, target))
    return rows
