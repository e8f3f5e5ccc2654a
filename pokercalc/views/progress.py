"""A progress bar for work that takes a while."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress, TimeRemainingColumn

from pokercalc.views.document import Bar
from pokercalc.views.printer import Printer
from pokercalc.views.terminal import to_ascii

_WIDTH = 20


@contextmanager
def progress_bar(label: str, printer: Printer) -> Iterator[Callable[[float], None]]:
    """Give a function that takes the share done. The bar is wiped when the work ends."""
    # Without colours of its own, the bar is readable in any theme.
    console = Console(file=printer.stream, color_system=None)
    columns = (
        "{task.description} |{task.fields[bar]}| {task.percentage:3.0f}%",
        TimeRemainingColumn(),
        "Ctrl-C stops it",
    )
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, redirect_stderr=False
    ) as progress:
        task = progress.add_task(label, total=1, bar=" " * _WIDTH)

        def report(share: float) -> None:
            bar = Bar(min(share, 1), _WIDTH).text.ljust(_WIDTH)
            progress.update(task, completed=share, bar=bar if printer.unicode else to_ascii(bar))

        yield report
