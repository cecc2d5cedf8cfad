"""Writing the site: Sphinx runs once for the pages, and once for the slides."""

import io
from collections.abc import Iterable, Mapping
from contextlib import redirect_stderr
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from helpers.errors import WordspaceError
from helpers.plumbing.extras import EXTRAS, missing_extra
from wordspace.handout.editions import edition
from wordspace.routes import FRONT, WHOLE
from wordspace.routes.trimming import Notebooks
from wordspace.site.blocks import fenced, linked, page_name
from wordspace.site.decks import deck, list_of_decks, meetings
from wordspace.site.downloads import how_to_run, ways_to_run, write_downloads
from wordspace.site.folder import check_folder, replace_site
from wordspace.site.pages import page
from wordspace.site.recording.cache import Recordings, write_recordings
from wordspace.site.reference import reference
from wordspace.site.repository import Repository
from wordspace.temporary_folders import staging_folder

HERE = Path(__file__).parent

Pages = Mapping[str, Iterable[str]]  # Each page's name, and its blocks of Markdown.


def build_site(
    out: Path, student: bool = False, route: str = WHOLE, repository: Repository | None = None
) -> dict[str, Any]:
    """Write the site into a new or empty folder, or over an earlier site."""
    if not all(find_spec(package.replace("-", "_")) for package in EXTRAS["site"]):
        raise missing_extra("site", "The website")
    check_folder(out, student)
    notebooks = edition(student, route)
    with staging_folder(out) as scratch:
        site = scratch / "site"
        course = edition(student)  # Every route is recorded from it, and so shares its recordings.
        recordings = write_recordings(
            {path: course[path] for path in notebooks if path in course}, site
        )
        pages = _pages(notebooks, recordings, route, repository)
        decks = _decks(notebooks, recordings, student, route)
        _sphinx(pages, scratch / "pages", site, "-b", "html")
        as_slides = "-b", "revealjs", f"-Droot_doc={next(iter(decks))}"
        _sphinx(decks, scratch / "decks", site / "slides", *as_slides)
        write_downloads(site, student, route, repository)
        replace_site(site, out)
    runs = sum(len(each["takes"]) for found in recordings.values() for each in found.values())
    return {"open": str(out / "index.html"), "decks": len(decks), "runs": runs}


def _pages(
    notebooks: Notebooks,
    recordings: dict[str, Recordings],
    route: str,
    repository: Repository | None,
) -> Pages:
    pages = {"decks": list_of_decks(route), "reference": reference()}
    for path, notebook in notebooks.items():
        ways, root = ways_to_run(path, repository), "../" * path.count("/")
        pages[page_name(path)] = page(notebook.cells, ways, recordings.get(path, {}), root)
    return pages | {"index": _front_page(notebooks, route, repository)}


def _front_page(notebooks: Notebooks, route: str, repository: Repository | None) -> list[str]:
    paths = [path for path in notebooks if path != FRONT]
    lessons = [path for path in paths if path[0].isdigit()]
    assignments = [path for path in paths if path.startswith("assignments/")]
    others = [path for path in paths if path not in lessons + assignments]
    parts = {
        "Lessons": lessons,
        "Assignments": assignments,
        "More": [*others, "decks", "reference"],
    }
    running = how_to_run(lessons[0], route, repository)
    if route == WHOLE:
        blocks = [(HERE / "index.md").read_text("utf-8"), *running, "## Contents"]
    else:  # A route's front page is the handout's, whose sections assume that the reader has it.
        opening, heading, rest = linked(notebooks[FRONT].cells[0].source).partition("\n## ")
        blocks = [opening, *running, heading + rest]
    shown = ":maxdepth: 1" if route == WHOLE else ":hidden:"
    contents = [
        fenced("{toctree}", "\n".join([f":caption: {part}", shown, "", *map(page_name, members)]))
        for part, members in parts.items()
        if members
    ]
    return blocks + contents


def _decks(
    notebooks: Notebooks, recordings: dict[str, Recordings], student: bool, route: str
) -> Pages:
    # The decks on embeddings stand alone on the whole course's site too.
    editions = {"papers": notebooks, "embeddings": edition(student, "embeddings")}
    return {
        name: deck(each, editions[each.route], recordings) for name, each in meetings(route).items()
    }


def _sphinx(pages: Pages, source: Path, out: Path, *options: str) -> None:
    from sphinx.cmd.build import build_main

    for name, blocks in pages.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / f"{name}.md").write_text("\n\n".join(blocks), "utf-8")
    strict = "--quiet", "--fail-on-warning"
    arguments = [str(source), str(out), *strict, "-c", str(HERE), "-d", f"{source}.cache", *options]
    with redirect_stderr(io.StringIO()) as complaints:
        failed = build_main(arguments)
    if failed:
        raise WordspaceError(f"Sphinx failed, and nothing was written:\n{complaints.getvalue()}")
