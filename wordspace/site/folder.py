"""The folder that a site goes into: what in it is an earlier site's, and what is its owner's."""

from itertools import chain
from pathlib import Path

from helpers.errors import WordspaceError
from wordspace.handout.editions import edition
from wordspace.handout.leaks import refuse_leaks
from wordspace.routes import FRONT
from wordspace.site.blocks import page_name
from wordspace.site.downloads import BINDER
from wordspace.site.recording.cache import RECORDINGS
from wordspace.site.repository import COURSE
from wordspace.site.slides import MEETINGS
from wordspace.temporary_folders import move_in, remove_abandoned

MARK = "_static/course.css"  # A folder that has this file is a site of ours.


def check_folder(out: Path, student: bool) -> None:
    """Refuse a folder of other files, or one where the owner's would give solutions away."""
    if not (out / MARK).exists() and _holds_files(out):
        raise WordspaceError(f"{out} holds other files. Name a new folder, or an earlier site.")
    if out.is_file():
        raise WordspaceError(f"{out}: this is a file. Name a folder.")
    out.mkdir(parents=True, exist_ok=True)
    remove_abandoned(out)
    if student:
        refuse_leaks(out, ticks_too=True, but=set(_earlier_site(out)))


def replace_site(site: Path, out: Path) -> None:
    """Move a finished site in, and leave nothing of an earlier edition or route."""
    files = [path for path in site.rglob("*") if path.is_file() and path.suffix != ".map"]
    # The mark comes first, so that a move which is cut short can be done again.
    names = sorted((path.relative_to(site) for path in files), key=lambda name: name != Path(MARK))
    move_in(site, out, names, _earlier_site(out))


def _holds_files(folder: Path) -> bool:
    """Empty folders do not count, and nor does what is hidden at the top, such as `.git`."""
    visible = chain(folder.glob("[!.]*"), folder.glob("[!.]*/**/*"))
    return any(not path.is_dir() for path in visible)


def _earlier_site(out: Path) -> list[Path]:
    """The files that one site may have and the next may lack."""
    notebooks = [*edition(), FRONT]
    patterns = [
        *(f"{page_name(path)}.html" for path in notebooks),
        *(f"{COURSE}/{copies}/{path}" for copies in ("notebooks", "colab") for path in notebooks),
        *(f"slides/{name}.html" for name in MEETINGS),
        *("genindex.html", "py-modindex.html", "grid/*-*-*.js", f"{COURSE}/wordspace*"),
        *(f"{RECORDINGS}/{page_name(path)}/{'[0-9a-f]' * 12}.js" for path in notebooks),
    ]
    if any(out.glob(f"{COURSE}/*.whl")):  # Or else Binder's files are the owner's.
        patterns += [
            f"{BINDER}/{name}" for name in ("requirements.txt", "runtime.txt", "postBuild")
        ]
    return [path for pattern in patterns for path in out.glob(pattern)]
