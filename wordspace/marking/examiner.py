"""The process that holds the checks and judges the answers. No student's code runs in it.

It reads its job from a file, takes one call at a time from the `examinee`, and writes what it finds
as lines of JSON. It has a sandbox of its own, since it computes with what a student sends.
"""

import errno
import json
import os
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from multiprocessing.connection import Connection, Listener
from pathlib import Path
from threading import Thread
from types import ModuleType
from typing import Any

from helpers.course.check_files import fingerprint, load_checks
from helpers.course.verdicts import (
    Unsolved,
    Verdict,
    WrongAnswer,
    judging,
    raised_by_answer,
    verdict,
)
from helpers.errors import WordspaceError
from wordspace.marking import check_loading
from wordspace.marking.limits import limit_this_process
from wordspace.marking.remote import errors
from wordspace.marking.remote.link import Disconnected, LinkToKernel
from wordspace.marking.remote.plain import SHARED_PACKAGES

MAX_TEXT = 2000
MAX_REMARKS = 200
MAX_CALL_BYTES = 1 << 16
MAX_HONEST_TRIES = 50  # An answer that improves only after more may have been searched for.


class Examiner:
    def __init__(self, job: dict[str, Any], write: Callable[[dict[str, Any]], None]) -> None:
        self.write, self.sources = write, job["sources"]
        self.load = cache(lambda name: check_loading.load(name, self.sources))
        self.sets = {name: self.load(name) for name in job["sets"]}
        self.tries: Counter[str] = Counter()  # The student's calls of `check`.
        self.reported: set[tuple] = set()
        self.remarks = 0

    def describe(self) -> None:
        """Before any marking: report each set's exercises, or stop at a fault in its checks."""
        for name, found in self.sets.items():
            if fault := next(check_loading.faults(found), None):
                raise WordspaceError(f"{fault}.")
            self.write({"set": name, **found.summary()})

    def serve(self, connection: Connection) -> None:
        link = LinkToKernel(connection, self._modules())
        outcome = None
        match json.loads(connection.recv_bytes(MAX_CALL_BYTES)):
            case {"check": str(exercise), "called": bool(called)}:
                self._mark(link, exercise, called)
            case {"working": str(exercise)}:
                outcome = self._is_ticked(link, exercise)
            case {"error": dict(description)} if self.remarks < MAX_REMARKS:
                self.remarks += 1
                error = errors.rebuild(description)
                self.write({"error": f"{type(error).__name__}: {error}"[:300]})
                if doubt := _doubt(error):
                    self.write({"doubt": doubt})
        link.finish(outcome)

    def _modules(self) -> dict[str, ModuleType]:
        return {name: load_checks(name, self.sources.get(name, "")) for name in self.sets}

    def _is_ticked(self, link: LinkToKernel, exercise: str) -> bool | None:
        """For `working`, which may name a set that is not being marked. None if it is unknown."""
        name = exercise.rpartition(".")[0]
        judge = self.load(name).shown.get(exercise) if name in self.sources else None
        return not _verdict(link, judge, True).failures if judge else None

    def _mark(self, link: LinkToKernel, exercise: str, called: bool) -> None:
        found = self.sets[exercise.rpartition(".")[0]]
        self.tries[exercise] += called
        verdicts: dict[str, Verdict] = {}
        # The tick is written down first, so that a hidden case that never ends cannot cost it.
        if exercise in found.shown:
            verdicts[""] = _verdict(link, found.shown[exercise], True)
            self._report(exercise, verdicts, called)
        if exercise in found.hidden:
            verdicts["Hidden cases: "] = _verdict(link, found.hidden[exercise], False)
            self._report(exercise, verdicts, called)

    def _report(self, exercise: str, verdicts: dict[str, Verdict], called: bool) -> None:
        first = next(iter(verdicts.values()))
        failures = [failure for each in verdicts.values() for failure in each.failures]
        mistakes = [(label, error) for label, error in failures if not isinstance(error, Unsolved)]
        points = sum(each.points for each in verdicts.values())
        doubts = [_doubt(error) or _fault_in_check(exercise, error) for _, error in mistakes]
        # A check in a loop says nothing new after its first few turns.
        ticked = not first.failures
        gist = exercise, called, points, ticked, len(verdicts), len(mistakes), any(doubts)
        if gist in self.reported:
            return
        self.reported.add(gist)
        attempt = {
            "exercise": exercise,
            "points": points,
            "called": called,
            "ticked": ticked,
            "lines": [f"{label}{each}"[:MAX_TEXT] for label, each in verdicts.items()],
            "mistakes": [_kind_of_mistake(label, error) for label, error in mistakes],
        }
        self.write({"attempt": attempt})
        if called and points and self.tries[exercise] > MAX_HONEST_TRIES:
            doubts.append(f"many tries: {exercise} changed after {MAX_HONEST_TRIES} checks")
        # Once an answer has been checked, the student is free to use its name for anything.
        if called or not self.tries[exercise]:
            for doubt in filter(None, doubts):
                self.write({"doubt": doubt})


def _verdict(link: LinkToKernel, judge: Callable, is_shown: bool) -> Verdict:
    """The verdict that `check` would give in the notebook. A hidden check gets no context."""
    with judging(judge) as failed:
        own_code = fingerprint(judge) if is_shown else None
        is_borrowed, answer, *context = link.offered(own_code, is_shown)
        # The check is itself refused as borrowed, in the words that the student has seen.
        found = verdict(judge, judge if is_borrowed else answer, *context)
        if found.failures and (lost := link.lost_change()):
            found.failures.append(("", lost))
        return found
    return failed


def _doubt(error: BaseException) -> str:
    """Why this error may be the marking's, and not the student's."""
    if isinstance(error, errors.CannotCross):
        return f"cannot cross: {error}"[:200]
    if isinstance(error, ImportError):
        return f"missing package: {error.name or error}"[:200]
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"out of disk space: {error}"[:200]
    if isinstance(error, OSError):
        return f"missing file or network: {error}"[:200]
    if isinstance(error, WordspaceError):  # As for a download, or a grammar that was not handed in.
        return f"stopped: {error}"[:200]
    if type(error).__name__ == "StdinNotImplementedError":
        return "asks for typed input"
    return ""


def _fault_in_check(exercise: str, error: Exception) -> str:
    if isinstance(error, WrongAnswer | AssertionError) or raised_by_answer(error):
        return ""
    return f"check failed: {exercise} raised {type(error).__name__} outside the answer"


def _kind_of_mistake(label: str, error: Exception) -> str:
    kind = error.kind if isinstance(error, WrongAnswer) else f"Raises {type(error).__name__}."
    return (f"{label}: {kind}" if label else kind)[:200]


def _end_with_the_marker(pid: int) -> None:
    if os.name == "nt":  # There, a thread that waits on a pipe can hold up the loading of SciPy.
        import psutil

        psutil.Process(pid).wait()
    else:
        os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main(job_file: str) -> None:
    job = json.loads(Path(job_file).read_bytes())
    journal = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # A check may print.
    Thread(target=_end_with_the_marker, args=[job["marker"]], daemon=True).start()
    limit_this_process(**job["limits"])
    SHARED_PACKAGES.update(job["modules"])
    sys.path.append(job["lecturers_folder"])  # And never the student's.
    os.chdir(job["folder"])

    def write(entry: dict[str, Any]) -> None:
        os.write(journal, f"{json.dumps(entry)}\n".encode())

    try:
        examiner = Examiner(job, write)
        if job["is_trial"]:
            examiner.describe()
    except WordspaceError as error:
        write({"refusal": str(error)})
        return
    with Listener(job["address"]) as listener:
        write({"ready": True})
        while True:
            # A call that is cut off, or makes no sense, earns nothing.
            with listener.accept() as connection, suppress(Disconnected, Exception):
                examiner.serve(connection)


if __name__ == "__main__":
    main(sys.argv[1])
