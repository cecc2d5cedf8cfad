"""The decks of slides, and the page that lists them, as the Markdown that Sphinx reads."""

from collections.abc import Iterator

from nbformat import NotebookNode

from wordspace.routes import WHOLE
from wordspace.routes.trimming import Notebooks
from wordspace.site.blocks import fenced, linked, outputs, page_name
from wordspace.site.recording.cache import Recordings
from wordspace.site.recording.markup import markup
from wordspace.site.slides import MEETINGS, PAPERS, Meeting, on_slides, slide_text

SERIES = {
    "lecture": "The two papers in one lecture",
    "unit": "The two papers in four meetings",
    "embeddings": "Embeddings in four meetings",
}


def meetings(route: str) -> dict[str, Meeting]:
    """The decks of a route, by the names of their files."""
    return {name: each for name, each in MEETINGS.items() if route in (WHOLE, each.route)}


def deck(
    meeting: Meeting, notebooks: Notebooks, recordings: dict[str, Recordings]
) -> Iterator[str]:
    """The meeting's question and papers, a slide for each of its cells, and what was learnt."""
    numbered = {path[:2]: path for path in notebooks}
    numbers = [number for number in meeting.numbers.split() if number in numbered]
    yield f"# {meeting.question}"
    papers = [paper for number in numbers for paper in PAPERS if number in PAPERS[paper].split()]
    yield _bullets(list(dict.fromkeys(papers)))
    findings = []
    for path in (numbered[number] for number in numbers):
        cells = notebooks[path].cells
        findings.append(cells[-1].metadata.slideshow.title)
        for cell in on_slides(cells, lecture=meeting.short):
            yield from _slide(cell, path, recordings[path])
    yield "## What we learnt"
    yield f"**{meeting.question}**"
    yield _bullets(findings)


def list_of_decks(route: str) -> Iterator[str]:
    """The page that leads to the decks."""
    yield "# Slides"
    yield (
        "Space goes on, **S** opens the speaker's view, **F** fills the screen, and **Esc** shows"
        " every slide."
    )
    for series, heading in SERIES.items():
        decks = {name: each for name, each in meetings(route).items() if name.startswith(series)}
        if decks:
            yield f"## {heading}"
            yield "\n".join(f"1. [{decks[name].question}](slides/{name}.html)" for name in decks)


def _slide(cell: NotebookNode, path: str, recordings: Recordings) -> Iterator[str]:
    slide = cell.metadata.slideshow
    yield f"## {slide.title}"
    yield linked(slide_text(cell), "../")
    if slide.get("code"):
        yield fenced("python", cell.source)
    else:
        place = f"../{page_name(path)}.html#cell-id={cell.id}"
        link = f'<a href="{place}">notebook {path[:2]}</a>'
        recorded = markup(recordings[cell.id], "../", link) if cell.id in recordings else ""
        yield outputs(cell, f"(the controls are in {link})", recorded)
    if "notes" in slide:
        yield f'<aside class="notes">\n\n{slide.notes}\n\n</aside>'


def _bullets(lines: list[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)
