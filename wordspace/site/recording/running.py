"""Running a notebook in this process, to get hold of its explorers."""

from collections.abc import Sequence

from IPython.core.interactiveshell import InteractiveShell
from nbformat import NotebookNode
from traitlets.config import Config

from helpers.explorers import Explorer
from helpers.plots.figure import NotebookFigure
from wordspace.site.blocks import has_controls


def cells_to_run(cells: Sequence[NotebookNode]) -> list[NotebookNode]:
    """The code up to the last explorer. No later cell uses what an exercise defines."""
    code = [
        cell
        for cell in cells
        if cell.cell_type == "code"
        and not {"exercise", "solution"} & set(cell.metadata.get("tags", []))
    ]
    while code and not has_controls(code[-1]):
        code.pop()
    return code


def explorers_of(cells: Sequence[NotebookNode]) -> dict[str, Explorer]:
    """Run the cells, and return each explorer that they show, by its cell's id."""
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shown: list[Explorer] = []
    assert shell.display_formatter
    display = shell.display_formatter.ipython_display_formatter
    display.for_type(Explorer, shown.append)
    display.for_type(NotebookFigure, lambda figure: None)  # Drawing it would only take time.
    found = {}
    for cell in cells_to_run(cells):
        shown.clear()
        shell.run_cell(cell.source).raise_error()
        if len(shown) == 1 and has_controls(cell):
            found[cell.id] = shown[0]
    return found
