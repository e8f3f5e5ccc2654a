"""Colouring the whole terminal, and putting it back however the console ends."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pokercalc.views.printer import RESET
from pokercalc.views.themes import Look

_DEFAULT_COLOURS = "\x1b]110\a\x1b]111\a\x1b]112\a"
_CLEAR_BELOW = "\x1b[J"


def _send(text: str) -> None:
    # Straight to the terminal: a signal may arrive while Python's own stream is being written.
    with suppress(OSError):
        os.write(sys.stdout.fileno(), text.encode())


@contextmanager
def coloured_screen(look: Look) -> Iterator[None]:
    """Ask the terminal for this ink, paper and cursor until the block ends or is suspended."""
    paint = restore = ""
    # The Linux console would print these requests.
    if look.paper and os.environ.get("TERM") != "linux":
        requests = f"\x1b]10;#{look.ink}\a\x1b]11;#{look.paper}\a\x1b]12;#{look.ink}\a"
        paint = requests + look.escape() + _CLEAR_BELOW + RESET
        restore = RESET + _DEFAULT_COLOURS + _CLEAR_BELOW

    def suspend(number: int, frame: object) -> None:
        _send(restore)
        signal.signal(number, signal.SIG_DFL)
        os.kill(os.getpid(), number)
        signal.signal(number, suspend)
        _send(paint)

    def leave(number: int, frame: object) -> None:
        sys.exit(128 + number)

    handlers = {"SIGTSTP": suspend, "SIGTERM": leave, "SIGHUP": leave, "SIGQUIT": leave}
    previous = {
        number: signal.signal(number, handler)
        for name, handler in handlers.items()
        if (number := getattr(signal, name, None))
    }
    try:
        _send(paint)
        yield
    finally:
        with suppress(OSError):
            sys.stdout.flush()
        _send(restore)
        for number, earlier in previous.items():
            signal.signal(number, earlier)
