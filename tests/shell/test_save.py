from contextlib import suppress
from pathlib import Path

from pokercalc import CalcError, Calculator

DATA = Path(__file__).parent.parent / "data"
STATE = "list [deck] [evaluate] $n [expr {rand()}] [deal 3]"


def test_a_saved_session_replays_to_the_same_state(folder):
    first = Calculator()
    for line in [
        "% set n [lpick {1 2 3 4 5 6}]\n",
        "deal -players 3; flop",
        "chose 52 5",
        "expr {rand() / 0 + $nope}",
        "foreach k {1 2} {incr n; turn}",
        "proc twice {x} {\n  expr {2 * $x}\n}",
        "n = [twice $n] --> 0",
        "report -to case.md",
        "save session.pkc",
    ]:
        with suppress(CalcError):
            first.run(line)
    saved = (folder / "session.pkc").read_text()
    assert [word for word in ("chose", "nope", "save", "case.md", "-->") if word in saved] == []
    second = Calculator()
    second.run(saved)
    assert second.run(STATE).value == first.run(STATE).value


def test_tcl_mode_is_saved(cli, folder):
    cli("--tcl", "-e", "puts [expr {7/2}]; save s.pkc")
    assert cli("--quiet", "s.pkc").out == "3\n"


def test_a_saved_script_needs_no_arguments(cli, folder):
    (folder / "a.pkc").write_text("puts [expr {[lindex $argv 0] * 2}]; save s.pkc")
    assert cli("--quiet", "a.pkc", "21").out == cli("--quiet", "s.pkc").out == "42\n"


def test_save_keeps_an_existing_file(cli, folder):
    (folder / "s.pkc").write_text("mine")
    assert "-force" in cli("-e", "save s.pkc").err
    assert (folder / "s.pkc").read_text() == "mine"


def test_a_session_saved_in_format_1_still_replays(cli):
    expected = (DATA / "session-format-1.out").read_text()
    assert cli("--quiet", str(DATA / "session-format-1.pkc")) == (0, expected, "")
