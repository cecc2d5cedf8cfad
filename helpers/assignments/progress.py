"""What a student has so far: the points that the checks showed, and the questions still blank."""

import os
from contextlib import suppress
from inspect import isfunction
from pathlib import Path

from IPython.core.getipython import get_ipython

from helpers.course.check_files import course_sets, find_checks
from helpers.course.exercises import SHOWN_POINTS, YOUR_ANSWER, Written
from helpers.course.verdicts import worth_of


def steps_of(assignment: str) -> dict[str, float]:
    """The points that each step is worth."""
    names = vars(find_checks(assignment))
    checks = {name: check for name, check in names.items() if isfunction(check)}
    return {name: worth_of(check) for name, check in checks.items() if hasattr(check, "points")}


def questions_of(assignment: str) -> dict[str, Written]:
    """The written questions, in order."""
    names = vars(find_checks(assignment))
    return {name: question for name, question in names.items() if isinstance(question, Written)}


def progress(assignment: str) -> None:
    """Print your points for code, and the written questions that your saved file leaves blank."""
    if not course_sets():  # In marking, where the checks are out of reach.
        return
    steps, questions = steps_of(assignment), questions_of(assignment)
    earned = {
        step: max(SHOWN_POINTS.get(f"{assignment}.{step}", {}).values(), default=0)
        for step in steps
    }
    print(f"Code: {sum(earned.values()):g} of {sum(steps.values()):g} points.")
    for number, (step, worth) in enumerate(steps.items(), 1):
        if earned[step] < worth:
            print(f"    Step {number}, {step}: {earned[step]:g} of {worth:g}")

    worth = sum(question.points for question in questions.values())
    print(f"Written answers: {worth:g} more points, which your lecturer marks.")
    path = _running_notebook() or Path(f"{assignment}.ipynb")
    answered = _answered(path)
    if answered is None:
        print(f"    {path.name} cannot be read from here. See that no “Your answer here” is left.")
        return
    tags = (f"written:{assignment}.{question}" for question in questions)
    blank = [f"Question {number}" for number, tag in enumerate(tags, 1) if tag not in answered]
    print(f"    Still blank in {path.name}, as last saved: {', '.join(blank) or 'none'}.")


def _running_notebook() -> Path | None:
    """The file, if VS Code or Jupyter says which it is."""
    names = getattr(get_ipython(), "user_ns", {})
    name = names.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME")
    return Path(Path(name).name) if name else None  # A kernel starts in its notebook's folder.


def _answered(path: Path) -> set[str] | None:
    """The tags of the cells that hold more than the placeholder."""
    import nbformat  # It takes over a second, which the assignment's first cell should not.

    with suppress(OSError, ValueError):
        cells = nbformat.read(path, as_version=4).cells
        filled = [cell for cell in cells if cell.source.replace(YOUR_ANSWER, "").strip()]
        return {tag for cell in filled for tag in cell.metadata.get("tags", [])}
    return None
