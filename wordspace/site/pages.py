"""A notebook as a page, which says where only the running notebook can do what the text asks."""

import re
from collections.abc import Iterator
from typing import Any

from nbformat import NotebookNode

from wordspace.site.blocks import fenced, has_controls, has_map, linked, outputs
from wordspace.site.recording.cache import Recordings
from wordspace.site.recording.markup import markup
from wordspace.site.search import main_entries

FOLDED = {"solution": "Solution", "drawing": "The code that draws this"}
RUN_ALL = re.compile(r"Run\s+All")


def page(cells: list[NotebookNode], ways: str, recordings: Recordings, root: str) -> Iterator[str]:
    """A notebook's blocks of Markdown. `ways` links to where it runs, and `root` to the top."""
    opening = notice(f"This is a notebook. {ways}")
    for cell in cells:
        recording = recordings.get(cell.id)
        yield f'<div id="cell-id={cell.id}"></div>'  # As JupyterLab links to a cell.
        if terms := cell.metadata.get("glossary"):
            yield main_entries(terms)
        if cell is cells[0]:
            title, _, rest = linked(cell.source).partition("\n")
            yield from (title, opening, rest)
        elif cell.cell_type == "markdown":
            yield linked(cell.source)
        else:
            yield from _code(cell, markup(recording, root) if recording else "")
        if limit := _limit(cell, recording):
            yield notice(f"{limit} {ways}")


def notice(text: str) -> str:
    """A line of Markdown in a box."""
    return f'<div class="notice" role="note">\n\n{text}\n\n</div>'


def _code(cell: NotebookNode, recorded: str) -> tuple[str, str]:
    """A cell's code and outputs. A solution is folded together with its output."""
    code, shown = fenced("python", cell.source), outputs(cell, recorded=recorded)
    tags = cell.metadata.get("tags", [])
    if "solution" in tags:
        code, shown = f"{code}\n\n{shown}", ""
    for tag in FOLDED.keys() & tags:
        code = f"<details><summary>{FOLDED[tag]}</summary>\n\n{code}\n\n</details>"
    return code, shown


def _limit(cell: NotebookNode, recording: dict[str, Any] | None) -> str:
    """What a reader of this cell might try, and a page cannot do."""
    tags = cell.metadata.get("tags", [])
    if recording:
        settings = f"{len(recording['takes'])} settings, recorded when this site was built"
        return f"These controls choose among {settings}. For others, use the notebook:"
    if has_controls(cell) and has_map(cell):
        return (
            "Here you can click, search and zoom the map. To change its settings, or to type or"
            " drag other words, use the notebook:"
        )
    if has_controls(cell):
        return "This is a still picture. To use its controls, run the notebook:"
    if "exercise" in tags or any(tag.startswith("written:") for tag in tags):
        return "To enter your answer, use the notebook:"
    if cell.cell_type == "markdown" and RUN_ALL.search(cell.source):
        return "This page shows stored results, and has no Run All. The notebook does:"
    return ""
