"""A time limit that stops anything."""

from __future__ import annotations

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager

from pokercalc.errors import CalcError, Timeout

# The alarm repeats, in case the first one lands in code that cannot raise, such as a finaliser.
_REPEAT_SECONDS = 0.5


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Turn a block that runs too long into a CalcError. An outer limit that ends sooner rules."""
    if seconds is None or not hasattr(signal, "setitimer"):
        yield
        return
    outer_seconds, _ = signal.getitimer(signal.ITIMER_REAL)
    expired = Timeout()

    def expire(number: int, frame: object) -> None:
        raise expired

    outer_handler = None
    if not 0 < outer_seconds <= seconds:
        try:
            outer_handler = signal.signal(signal.SIGALRM, expire)
        except ValueError:  # only the main thread has signals
            outer_handler = None
    if outer_handler is None:
        yield
        return
    start = time.monotonic()
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, seconds, _REPEAT_SECONDS)
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    except Timeout:
        message = f"timed out: past the time limit of {seconds:g} s"
        raise CalcError(message, span=expired.span) from None
    finally:
        signal.signal(signal.SIGALRM, outer_handler)
        if outer_seconds:
            left = max(outer_seconds - (time.monotonic() - start), 0.001)
            signal.setitimer(signal.ITIMER_REAL, left, _REPEAT_SECONDS)
