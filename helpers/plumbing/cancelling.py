"""Work that gives way: it runs on a thread of its own, and ends early if it is no longer wanted."""

from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread, current_thread


class Cancelled(BaseException):
    """Ends work that is out of date. No `except Exception` must swallow it."""


class Job(Thread):
    """Does `work` after `delay` seconds. Once cancelled, it ends at its next `give_way`."""

    def __init__(self, work: Callable[[], object], delay: float = 0) -> None:
        super().__init__(daemon=True)
        self._work, self._delay, self.cancelled = work, delay, Event()

    def run(self) -> None:
        with suppress(Cancelled):
            if not self.cancelled.wait(self._delay):
                self._work()


def give_way() -> None:
    """A point at which a cancelled `Job` may end. Each call of a compiled kernel is one."""
    thread = current_thread()
    if isinstance(thread, Job) and thread.cancelled.is_set():
        raise Cancelled
