"""Scripts in Tcl mode beside tclsh, and how time grows with a script or a list.

Each time is a whole process, less the same program's time for an empty script.
"""

from __future__ import annotations

import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.timing import POKERCALC, Row, process_seconds

REPEATS = 5
LISTS = """
proc build {n} {
    set x 1
    for {set i 0} {$i < $n} {incr i} {
        set x [expr {($x * 1103515245 + 12345) % 2147483648}]
        lappend items $x
    }
    set sorted [lsort -integer $items]
    for {set i 0} {$i < [llength $sorted]} {incr i 100} {incr total [lindex $sorted $i]}
    return $total
}
puts [build COUNT]
"""
# Each is inside a proc, where tclsh is at its fastest.
SCRIPTS = {
    "a counting loop": """
        proc count {n} {
            set total 0
            for {set i 0} {$i < $n} {incr i} {set total [expr {$total + $i % 7}]}
            return $total
        }
        puts [count 5000000]
    """,
    "a recursive proc": """
        proc fib {n} {
            if {$n < 2} {return $n}
            return [expr {[fib [expr {$n - 1}]] + [fib [expr {$n - 2}]]}]
        }
        puts [fib 29]
    """,
    "building and sorting a list": LISTS.replace("COUNT", "1000000"),
    "a dice simulation": """
        proc roll {} {expr {int(rand() * 6) + 1}}
        proc simulate {n} {
            for {set i 0} {$i < $n} {incr i} {incr seen([expr {[roll] + [roll]}])}
            return [expr {double($seen(7)) / $n}]
        }
        expr {srand(1)}
        puts [simulate 500000]
    """,
}


def race(*runs: tuple[Sequence[str], str]) -> tuple[list[float], set[bytes]]:
    """The time that each script adds to its program's start, and the different outputs.

    The runs take turns, so that a slow spell of the machine falls on all alike.
    """
    with tempfile.TemporaryDirectory() as folder:
        commands = []
        for program, script in runs:
            for text in (script, ""):
                path = Path(folder, f"{len(commands)}.tcl")
                path.write_text(text)
                commands.append([*program, str(path)])
        outputs = {subprocess.check_output(command) for command in commands[::2]}
        rounds = [[process_seconds(command, 1) for command in commands] for _ in range(REPEATS)]
    best = [min(times) for times in zip(*rounds, strict=True)]
    return [whole - start for whole, start in zip(best[::2], best[1::2], strict=True)], outputs


def long_script(lines: int) -> str:
    return "".join(f"set v{n % 100} [expr {{{n} * 3 + 1}}]\n" for n in range(lines))


def run() -> list[Row]:
    ours, rows = [POKERCALC, "--tcl"], []
    for name, script in SCRIPTS.items():
        (time, reference), outputs = race((ours, script), (["tclsh"], script))
        if len(outputs) > 1:
            raise SystemExit(f"{name}: we and tclsh print different things: {outputs}")
        rows.append(Row(f"{name}, against tclsh", time, reference, 5))
    for name, make, size in (
        ("a script of {:,} lines against {:,}", long_script, 5_000),
        ("a list of {:,} items against {:,}", lambda n: LISTS.replace("COUNT", str(n)), 100_000),
    ):
        (long, short), _ = race(*(([POKERCALC], make(n)) for n in (10 * size, size)))
        rows.append(Row(name.format(10 * size, size), long, short, 12))
    return rows
