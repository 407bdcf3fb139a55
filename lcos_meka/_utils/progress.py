"""Progress bars for long loops. Nothing is shown unless a caller asks."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from rich.progress import Progress

Item = TypeVar("Item")
_display: ContextVar["Progress | None"] = ContextVar("progress", default=None)
_FIRST_LINE_SECONDS = 10.0  # Quick work writes nothing to a log, and long work ever less often.
_LONGEST_SILENCE_SECONDS = 600.0


@contextmanager
def show_progress() -> Iterator[None]:
    """Show progress bars on the terminal for whatever runs inside the `with` block.

    Where standard error is no terminal, long work writes a line now and then: the clock and the step at
    work, and for a study the time that it still needs.

    Examples
    --------
    >>> from lcos_meka import MLSOL, make_imbalanced, show_progress
    >>> with show_progress():
    ...     resampled = MLSOL().resample(make_imbalanced())
    """
    from rich import progress
    from rich.console import Console
    from rich.text import Text

    class Status(progress.ProgressColumn):
        def render(self, task: progress.Task) -> Text:
            if status := task.fields["status"]:
                return Text(status(), no_wrap=True, overflow="ellipsis")
            seconds = task.time_remaining
            return Text("" if seconds is None else f"about {duration(seconds)} left")

    console = Console(stderr=True)
    display = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(20),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        Status(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
        speed_estimate_period=600,
    )
    token = _display.set(display)
    ended = threading.Event()
    if display.disable:
        threading.Thread(target=_write_lines, args=(display, ended), daemon=True).start()
    try:
        # Before 14.3, Rich ends even a disabled display with an empty line.
        with nullcontext() if display.disable else display:
            yield
    finally:
        ended.set()
        _display.reset(token)


def track(
    items: Iterable[Item],
    description: str | None,
    total: int | None = None,
    status: Callable[[], str] | None = None,
) -> Iterator[Item]:
    """Yield the items, under a bar if one was asked for and there is a description.

    `status` is for long work whose items differ too much for their count to tell the time.
    """
    display = _display.get()
    if display is None or description is None:
        yield from items
        return
    if isinstance(items, Sized):
        total = len(items)
    task = display.add_task(description, total=total, status=status)
    try:
        for item in items:
            yield item
            display.advance(task)
    finally:
        display.remove_task(task)


def _write_lines(display: "Progress", ended: threading.Event) -> None:
    """By the clock, since one item can take hours. The outermost bar speaks."""
    silence = _FIRST_LINE_SECONDS
    while not ended.wait(silence):
        line = f"At work at {time.strftime('%H:%M:%S')}."
        for task in display.tasks[:1]:
            count = f"{task.completed} of {task.total} done at {time.strftime('%H:%M:%S')}"
            status = task.fields["status"]
            line = f"{task.description}: {count}. {status() if status else ''}"
        display.console.out(line.rstrip(), highlight=False)
        silence = min(2 * silence, _LONGEST_SILENCE_SECONDS)


def duration(seconds: float) -> str:
    """In the one unit that suits an estimate."""
    if seconds < 100:
        return f"{seconds:.0f} s"
    if seconds < 100 * 60:
        return f"{seconds / 60:.0f} min"
    if seconds < 48 * 3600:
        return f"{seconds / 3600:.1f} h"
    return f"{seconds / 86400:.1f} days"
