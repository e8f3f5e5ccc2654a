"""In Tcl mode a script gives what tclsh gives, errors included."""

import random
from pathlib import Path

import pytest

from tests.tcl.oracle import differences, needs_tclsh, tclsh
from tests.tcl.random_calls import KINDS

pytestmark = needs_tclsh

HERE = Path(__file__).parent
PROGRAMS = sorted((HERE / "programs").glob("*.tcl"))
NEED_TCL_ARITHMETIC = ("integer_division", "precision")
INPUT = "Ann\n12\n220:1\nx y\n30"


@pytest.mark.parametrize("path", sorted((HERE / "snippets").glob("*.txt")), ids=lambda p: p.stem)
def test_snippets(path, tmp_path):
    assert differences(path.read_text("utf-8").splitlines(), tmp_path) == []


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_random_calls(kind, tmp_path):
    source = random.Random(1)
    assert differences([kind(source) for _ in range(500)], tmp_path, fresh=False) == []


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_programs(path, cli):
    arguments = str(path), "a", "b c"
    expected = tclsh(*arguments, stdin=INPUT)
    if path.stem == "statistics" and not expected:
        pytest.skip("tcllib is not installed")
    assert cli("--tcl", *arguments, stdin=INPUT.encode()) == (0, expected, "")
    if path.stem not in NEED_TCL_ARITHMETIC:
        assert cli(*arguments, stdin=INPUT.encode())[:2] == (0, expected)
