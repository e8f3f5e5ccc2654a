"""A framed console session, and the results of its nine commands."""

from pathlib import Path

BOX_FILE = Path(__file__).parent / "data" / "box.txt"
BOX = BOX_FILE.read_text()
BOX_RESULTS = [
    "2598960",
    "1326",
    "1/221",
    "1/17",
    "4/17",
    "3/216580",
    "216580/3",
    "1/649740",
    "120",
]
