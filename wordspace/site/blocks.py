"""What pages and slides share: a cell's links, code and stored outputs as Sphinx reads them."""

import re
from html import escape

from nbformat import NotebookNode

from helpers.plots.interactive_map import standalone
from wordspace.routes import FRONT

# An explorer's caption ends in advice that only holds in a notebook.
ADVICE = re.compile(r'(class="wordspace-caption".*?)<i>.*?</i>', re.S)


def page_name(notebook: str) -> str:
    """The page that shows a notebook, without its suffix. A route's front page is the site's."""
    return notebook.replace(FRONT, "index").removesuffix(".ipynb")


def linked(text: str, root: str = "") -> str:
    """The text with each link to a notebook turned into one to its page."""
    return re.sub(r"\]\(([\w./-]+\.ipynb)", lambda link: f"]({root}{page_name(link[1])}.html", text)


def fenced(kind: str, text: str) -> str:
    """A block of code, or a directive. Its fence is longer than any that the text may hold."""
    return f"``````{kind}\n{text}\n``````"


def has_controls(cell: NotebookNode) -> bool:
    """Whether the cell's output has sliders, boxes or buttons in a running notebook."""
    return any(ADVICE.search(_html(output)) for output in cell.get("outputs", []))


def has_map(cell: NotebookNode) -> bool:
    """Whether the cell's output has a word map, which stays alive on the site."""
    return any(map(standalone, cell.get("outputs", [])))


def outputs(cell: NotebookNode, advice: str = "", recorded: str = "") -> str:
    """The cell's stored outputs, with `advice` in the place of an explorer's own.

    An explorer that is `recorded` has that in the place of its caption and picture.
    """
    parts = [_html(output) for output in cell.get("outputs", [])]
    if recorded:
        caption = next(place for place, part in enumerate(parts) if ADVICE.search(part))
        parts[caption : caption + 2] = [recorded]
    shown = "".join(ADVICE.sub(lambda caption: caption[1] + advice, part) for part in parts)
    return fenced("{raw} html", f'<div class="output">{shown}</div>') if shown else ""


def _html(output: NotebookNode) -> str:
    data = output.get("data", {})
    text = output.get("text") or data.get("text/plain", "")
    if "image/png" not in data:
        return data.get("text/html", f"<pre>{escape(text)}</pre>")
    alt = escape(output.metadata["image/png"]["alt"])
    picture = f'<img alt="{alt}" src="data:image/png;base64,{data["image/png"]}">'
    return standalone(output) or picture
